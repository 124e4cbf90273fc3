/* Checks, opens and closes the files that commands write. */
#include "cli/output.h"

#include "cli/report.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool begins_with(const char *path, const char *signature)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    while (*signature && getc(file) == (unsigned char)*signature) {
        signature++;
    }
    fclose(file);
    return !*signature;
}

bool cli_may_write(const char *path, cli_file_kind kind)
{
    struct stat status;
    bool holds_data = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    if (holds_data && !begins_with(path, kind.signature)) {
        cli_failure("cannot write %s: it exists, and is not %s", path, kind.name);
        return false;
    }
    return true;
}

FILE *cli_open_output(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        cli_failure("cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

bool cli_close_output(FILE *file, const char *path)
{
    bool has_failed = ferror(file);
    if (fclose(file) != 0 || has_failed) {
        cli_failure("cannot write %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}
