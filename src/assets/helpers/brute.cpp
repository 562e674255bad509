// Prints the right answer, in the simplest way. It only meets small inputs.

#include <iostream>

int main() {
    std::cerr << "the brute force is not written yet\n";
    return 3;
}
