/* Runs the `fray` program in tests/tools/data, and keeps what it printed. */
#ifndef TESTS_TOOLS_PROGRAM_H
#define TESTS_TOOLS_PROGRAM_H

#include "support/test.h"

#include <jansson.h>
#include <string.h>

/* Its texts last until the next run. */
typedef struct outcome {
    int status;
    const char *out;
    const char *err;
} outcome;

/* The arguments are separated by single spaces; no shell sees them. */
outcome program_run(const char *arguments);

/* The whole of a stream, from its start, until the next call. */
const char *program_read(FILE *file);

/* Follows a path such as "variants/0/runs". The test fails if it leads nowhere. */
const json_t *json_at(const json_t *root, const char *path);

#define assert_contains(text, part)                          \
    do {                                                     \
        const char *whole_ = (text);                         \
        if (!strstr(whole_, part)) {                         \
            fail_msg("`%s` is not in:\n%s", (part), whole_); \
        }                                                    \
    } while (0)

#define assert_number_at(root, path, expected) \
    assert_float_equal((float)json_number_value(json_at(root, path)), (float)(expected), 1e-4F)
#define assert_text_at(root, path, expected) \
    assert_string_equal(json_string_value(json_at(root, path)), expected)

#endif
