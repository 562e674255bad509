// Gives every output the same score.
#include <stdio.h>

int main(void) {
    puts("Score = 1");
}
