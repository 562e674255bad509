// A heuristic solution that thinks for 50 ms.
#include <stdio.h>
#include <time.h>

int main(void) {
    while (clock() < CLOCKS_PER_SEC / 20) {
    }
    puts("1");
}
