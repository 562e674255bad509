// {{title}}
// {{url}}

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <vector>

using namespace std;

int main() {
    // Each query is sent at once, from printf and from cout.
    setvbuf(stdout, NULL, _IONBF, 0);
    cout << unitbuf;
    return 0;
}
