// Reads its input and does nothing with it: the least that any solver must spend.
#include <unistd.h>

int main(void) {
    static _Alignas(64) char block[1 << 16];
    while (read(0, block, sizeof block) > 0) {}
}
