/* A temporary folder to work in, and commands to run there. */
#ifndef TESTS_CONTENT_SCRATCH_H
#define TESTS_CONTENT_SCRATCH_H

#include "content/loading.h"

/* A test that runs inside a new, empty folder. */
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

/* Adds to the end of a file, making it and its folders if need be. */
void scratch_append(const char *path, const char *text);

/* All that a stream has left. The caller frees it. */
char *scratch_read(FILE *stream);

typedef struct command_result {
    int status;
    const char *output; /* standard output; it lasts until the next command */
} command_result;

/* Runs a line of shell, with the folder `programs` first on its PATH. */
command_result scratch_run(const char *programs, const char *command);

#endif
