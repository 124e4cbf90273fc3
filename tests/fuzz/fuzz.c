/* libFuzzer's entry points, and the writing of seeds. */
#include "fuzz/fuzz.h"

#include "support/files.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *seed_folder;

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    static const char option[] = "--seeds=";
    for (int i = 1; i < *argument_count; i++) {
        if (strncmp((*arguments)[i], option, sizeof option - 1) == 0) {
            seed_folder = (*arguments)[i] + sizeof option - 1;
            mkdir(seed_folder, S_IRWXU);
            fuzz_sow();
        }
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_one(data, size);
    return 0;
}

static void write_seed(const void *data, size_t size)
{
    static int count;
    buffer path = {0};
    buffer_print(&path, "%s/seed-%d", seed_folder, ++count);
    file_replace(buffer_text(&path), data, size);
    buffer_free(&path);
}

void fuzz_add_seed(const void *data, size_t size)
{
    write_seed(data, size);
    REQUIRE(fuzz_one(data, size));
}

static bool add_if_accepted(const char *path)
{
    buffer bytes = {0};
    file_append(&bytes, path);
    bool is_accepted = fuzz_one(bytes.data, bytes.size);
    if (is_accepted) {
        write_seed(bytes.data, bytes.size);
    }
    buffer_free(&bytes);
    return is_accepted;
}

void fuzz_add_seed_files(const char *pattern)
{
    buffer whole = {0};
    glob_t found;
    buffer_print(&whole, "%s/%s", FRAY_SOURCE_DIR, pattern);
    REQUIRE(glob(buffer_text(&whole), 0, NULL, &found) == 0);
    size_t accepted = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        accepted += add_if_accepted(found.gl_pathv[i]);
    }
    REQUIRE(accepted > 0);
    globfree(&found);
    buffer_free(&whole);
}
