// Karatsuba, down to a table of 8-bit products.
#include <cstdio>

typedef unsigned long long u64;

static unsigned char table[256][256];

template <int bits, int base> u64 product(u64 a, u64 b) {
    if constexpr (bits == base) {
        return base == 1 ? a & b : table[a][b];
    } else {
        constexpr int half = bits / 2;
        constexpr u64 mask = (1ULL << half) - 1;
        u64 low = product<half, base>(a & mask, b & mask);
        u64 mixed = product<half, base>((a >> half) ^ (a & mask), (b >> half) ^ (b & mask));
        u64 high = product<half, base>(a >> half, b >> half);
        return ((mixed ^ low) << half) ^ low ^ product<half, base>(high, 1ULL << (half - 1));
    }
}

int main() {
    for (int a = 0; a < 256; a++)
        for (int b = 0; b < 256; b++) table[a][b] = product<8, 1>(a, b);
    int count;
    u64 a, b;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%llu %llu", &a, &b) == 2) printf("%llu\n", product<64, 8>(a, b));
}
