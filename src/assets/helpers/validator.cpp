// Ends with status 0 only if stdin is a valid input.

#include <iostream>

int main() {
    std::cerr << "the validator is not written yet\n";
    return 3;
}
