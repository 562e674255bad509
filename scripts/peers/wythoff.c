// The usual floating-point program.
#include <math.h>
#include <stdio.h>

int main(void) {
    const double phi = (1 + sqrt(5.0)) / 2;
    int a, b;
    while (scanf("%d %d", &a, &b) == 2) {
        int low = a < b ? a : b, high = a < b ? b : a;
        printf("%d\n", low != (int)((high - low) * phi));
    }
    return 0;
}
