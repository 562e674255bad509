#include <stdio.h>

int main(void) {
    int count;
    double a, b;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%lf %lf", &a, &b) == 2) printf("%.6f\n", a + b);
}
