// Grundy's game from its definition: the sum of the values of heaps 0 to n.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    static int seen[1024];
    int n;
    if (scanf("%d", &n) != 1) return 1;
    unsigned short *value = calloc(n + 1, sizeof *value);
    long long sum = 0;
    for (int heap = 1; heap <= n; heap++) {
        for (int part = 1; 2 * part < heap; part++) seen[value[part] ^ value[heap - part]] = heap;
        while (seen[value[heap]] == heap) value[heap]++;
        sum += value[heap];
    }
    printf("%lld\n", sum);
    return 0;
}
