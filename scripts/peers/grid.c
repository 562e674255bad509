#include <stdio.h>
#include <string.h>

int main(void) {
    int count;
    static char row[5001];
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%5000s", row) == 1) printf("%zu\n", strlen(row));
}
