/* Linked into a C or C++ solution that opens files, in place of the library's own functions. It
   reads input.txt and writes output.txt, whatever names it asks for, and lists those in opened.txt. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

static void record(const char *path, const char *mode) {
    int list = open("opened.txt", O_WRONLY | O_CREAT | O_APPEND, 0600);
    write(list, mode[0] == 'r' ? "r " : "w ", 2);
    write(list, path, strlen(path));
    write(list, "\n", 1);
    close(list);
}

FILE *fopen(const char *path, const char *mode) {
    record(path, mode);
    if (mode[0] == 'r') return fdopen(open("input.txt", O_RDONLY), "r");
    return fdopen(open("output.txt", O_WRONLY | O_CREAT | O_APPEND, 0600), "a");
}

/* The standard streams are already where they should be. */
FILE *freopen(const char *path, const char *mode, FILE *stream) {
    if (path) record(path, mode);
    return stream;
}

#ifdef __GLIBC__
/* This is what `ifstream` calls. */
FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }
#endif

#ifdef __cplusplus
}
#endif
