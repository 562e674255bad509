// Talks to the solution on stdin and stdout; flush each line with std::endl. Status 0 accepts it,
// 1 rejects it, and 3 says that the interactor is at fault.

#include <fstream>
#include <iostream>

int main(int, char** argv) {
    std::ifstream input(argv[1]);
    std::cerr << "the interactor is not written yet\n";
    return 3;
}
