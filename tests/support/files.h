/* Whole files, for the test programs that do without cmocka. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "memory/buffer.h"
#include "support/require.h"

static inline void file_append(buffer *bytes, const char *path)
{
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    for (size_t size = 1; size > 0; bytes->size += size) {
        size = fread(buffer_room(bytes, BUFSIZ), 1, BUFSIZ, file);
    }
    fclose(file);
}

static inline void file_replace(const char *path, const void *bytes, size_t size)
{
    remove(path); /* to truncate a file is far slower on some file systems */
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

#endif
