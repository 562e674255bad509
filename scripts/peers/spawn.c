// The least that a judge can do: spawn PROGRAM FOLDER COUNT runs it on each FOLDER/N.in.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    for (int number = 0; number < atoi(argv[3]); number++) {
        char input[4096];
        snprintf(input, sizeof input, "%s/%d.in", argv[2], number);
        if (fork() == 0) {
            dup2(open(input, O_RDONLY), 0);
            dup2(open("spawn.out", O_WRONLY | O_CREAT | O_TRUNC, 0644), 1);
            execl(argv[1], argv[1], (char *)NULL);
            _exit(127);
        }
        int status;
        if (wait(&status) < 0 || status != 0) return 1;
    }
    return 0;
}
