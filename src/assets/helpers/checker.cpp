// Judges an output. Status 0 accepts it, 1 rejects it, and 3 says that the checker is at fault.

#include <fstream>
#include <iostream>

int main(int, char** argv) {
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    // long long n, factor;
    // input >> n;
    // if (!(output >> factor) || factor < 2 || n % factor != 0) return 1;
    // return 0;
    std::cerr << "the checker is not written yet\n";
    return 3;
}
