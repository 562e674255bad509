#include <stdio.h>

int main(void) {
    int count;
    long long a, b;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%lld %lld", &a, &b) == 2) printf("%lld\n", a + b);
}
