#include <stdio.h>

int main(void) {
    int count;
    char word[64];
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%63s", word) == 1) printf("%s\n", word);
}
