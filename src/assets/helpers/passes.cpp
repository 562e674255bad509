// Judges each pass. Status 0 accepts it, 1 rejects it, and 3 says that the checker is at fault.
// To ask for another pass, accept and write its input to nextpass.in. Other files that are written
// here are still there in the next call.

#include <fstream>
#include <iostream>
#include <string>

int main(int, char** argv) {
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    // std::string pass, secret, said;
    // input >> pass;
    // if (!(output >> said)) return 1;
    // if (pass == "first") {
    //     input >> secret;
    //     std::ofstream("secret.txt") << secret;
    //     std::ofstream("nextpass.in") << "second\n" << said << "\n";
    //     return 0;
    // }
    // std::ifstream("secret.txt") >> secret;
    // return said == secret ? 0 : 1;
    std::cerr << "the checker is not written yet\n";
    return 3;
}
