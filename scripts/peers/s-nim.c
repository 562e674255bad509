// Memoised recursion.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int count, moves[100], known[10001];

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int value(int heap) {
    if (known[heap] >= 0) return known[heap];
    char seen[101] = {0};
    for (int i = 0; i < count && moves[i] <= heap; i++) seen[value(heap - moves[i])] = 1;
    int mex = 0;
    while (seen[mex]) mex++;
    return known[heap] = mex;
}

static int next(void) {
    int number;
    return scanf("%d", &number) == 1 ? number : 0;
}

int main(void) {
    while ((count = next())) {
        for (int i = 0; i < count; i++) moves[i] = next();
        qsort(moves, count, sizeof *moves, ascending);
        memset(known, -1, sizeof known);
        for (int positions = next(); positions--;) {
            int total = 0;
            for (int heaps = next(); heaps--;) total ^= value(next());
            putchar(total ? 'W' : 'L');
        }
        putchar('\n');
    }
    return 0;
}
