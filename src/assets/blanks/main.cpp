// {{title}}
// {{url}}

#include <algorithm>
#include <cstdio>
#include <vector>

using namespace std;

int main() {
    return 0;
}
