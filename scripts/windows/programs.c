// Small programs for check-windows.sh, chosen by the first argument. As C programs on Windows do,
// they end their lines with CRLF.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

// Adds two numbers. A sum above `most` comes out wrong.
static int add(int most) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 2;
    printf("%d\n", a + b > most ? 0 : a + b);
    return 0;
}

static int generate(const char *seed) {
    srand(atoi(seed));
    printf("%d %d\n", rand() % 100, rand() % 100);
    return 0;
}

static int add_in_files(void) {
    freopen("sum.in", "r", stdin);
    freopen("sum.out", "w", stdout);
    return add(1000);
}

// Compares byte for byte, so that a CR would be a wrong answer.
static int check(const char *output, const char *answer) {
    char found[64] = "", expected[64] = "";
    fread(found, 1, 63, fopen(output, "rb"));
    fread(expected, 1, 63, fopen(answer, "rb"));
    if (!strcmp(found, expected)) return 0;
    fputs("the bytes differ\n", stderr);
    return 1;
}

// Hides a number up to 1000, and answers ten guesses.
static int interact(const char *input) {
    int hidden, guess;
    if (fscanf(fopen(input, "r"), "%d", &hidden) != 1) return 3;
    for (int round = 0; round < 10 && scanf("%d", &guess) == 1; round++) {
        printf("%d\n", (hidden > guess) - (hidden < guess));
        fflush(stdout);
        if (guess == hidden) return 0;
    }
    return 1;
}

enum Manner { HALVING, COUNTING, SILENT };

static int guess(enum Manner manner) {
    int low = 1, high = 1000, reply = 1;
    while (reply != 0) {
        int middle = manner == COUNTING ? low : (low + high) / 2;
        if (manner != SILENT) printf("%d\n", middle);
        fflush(stdout);
        if (scanf("%d", &reply) != 1) break;
        if (reply > 0) low = middle + 1;
        if (reply < 0) high = middle - 1;
    }
    return 0;
}

// Wine does not report a real one, so this raises the exception that Windows would.
static int overflow(void) {
    RaiseException(STATUS_STACK_OVERFLOW, EXCEPTION_NONCONTINUABLE, 0, NULL);
    return 0;
}

// It starts before the text is copied, since Wine drops a clipboard that no program has open.
static int print_clipboard(void) {
    GetDesktopWindow();
    for (int tries = 0; tries < 300 && !IsClipboardFormatAvailable(CF_UNICODETEXT); tries++) {
        Sleep(100);
    }
    Sleep(500);
    if (!OpenClipboard(NULL)) return 1;
    printf("%ls", (wchar_t *)GlobalLock(GetClipboardData(CF_UNICODETEXT)));
    return 0;
}

int main(int count, char **arguments) {
    const char *name = count > 1 ? arguments[1] : "";
    if (!strcmp(name, "add")) return add(1000);
    if (!strcmp(name, "add-badly")) return add(150);
    if (!strcmp(name, "add-in-files")) return add_in_files();
    if (!strcmp(name, "generate")) return generate(arguments[2]);
    if (!strcmp(name, "check")) return check(arguments[3], arguments[4]);
    if (!strcmp(name, "interact")) return interact(arguments[2]);
    if (!strcmp(name, "halve")) return guess(HALVING);
    if (!strcmp(name, "count")) return guess(COUNTING);
    if (!strcmp(name, "keep-silent")) return guess(SILENT);
    if (!strcmp(name, "overflow")) return overflow();
    // Stands in for Python: gives its own path as the interpreter's, and finds no syntax error.
    if (!strcmp(name, "-I")) return 0;
    if (!strcmp(name, "-Xutf8")) return puts("C:\\my 题目\\programs.exe") < 0;
    if (!strcmp(name, "paste")) return print_clipboard();
    return 2;
}
