#include <stdio.h>

int main(void) {
    int count;
    unsigned long long a, b;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%llu %llu", &a, &b) == 2) printf("%llu\n", a + b);
    return 0;
}
