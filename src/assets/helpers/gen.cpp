// Prints one small random input. `grundy stress` gives it a seed as its last argument.

#include <cstdint>
#include <iostream>
#include <random>
#include <string>

int main(int argc, char** argv) {
    std::mt19937_64 rng(std::stoull(argv[argc - 1]));
    auto within = [&](int64_t low, int64_t high) { return low + int64_t(rng() % (high - low + 1)); };
    int64_t n = within(1, 8);
    std::cout << n << '\n';
    for (int64_t i = 1; i <= n; i++) std::cout << within(1, 10) << (i < n ? ' ' : '\n');
}
