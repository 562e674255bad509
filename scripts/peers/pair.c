// A generator: two small numbers, from the seed.
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    srand(count > 1 ? atoi(words[1]) : 0);
    printf("%d %d\n", rand() % 20, rand() % 20);
}
