// Linked into checked builds. `cin >> n` fails in silence on a number too large for an `int`, and
// the sanitizers do not see that.

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <locale>

namespace {

long last_number;

// The stream reads an `int` as a `long`, and only then finds that it does not fit.
struct Remembering : std::num_get<char> {
    iter_type do_get(iter_type from, iter_type to, std::ios_base& stream,
                     std::ios_base::iostate& state, long& number) const {
        iter_type end = std::num_get<char>::do_get(from, to, stream, state, number);
        last_number = number;
        return end;
    }
};

struct Check {
    Check() { std::cin.imbue(std::locale(std::cin.getloc(), new Remembering)); }

    ~Check() {
        bool is_too_large = last_number > INT_MAX || last_number < INT_MIN;
        if (std::cin.fail() && !std::cin.eof() && is_too_large) {
            std::fprintf(stderr, "cin: runtime error: overflow: it read %ld into an int\n", last_number);
            std::_Exit(1);
        }
    }
} check;

}
