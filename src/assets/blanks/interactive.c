// {{title}}
// {{url}}

#include <stdio.h>

int main(void) {
    // Each query is sent at once.
    setvbuf(stdout, NULL, _IONBF, 0);
    return 0;
}
