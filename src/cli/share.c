/* Locates share/fray from the running program. */
#include "cli/share.h"

#include "cli/report.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* With links followed, so that a link in ~/bin leads to the real installation. */
static bool find_program(char path[PATH_MAX])
{
#ifdef __APPLE__
    char invoked[PATH_MAX];
    uint32_t size = sizeof invoked;
    return _NSGetExecutablePath(invoked, &size) == 0 && realpath(invoked, path);
#else
    return realpath("/proc/self/exe", path) != NULL;
#endif
}

char *cli_share_path(const char *name)
{
    char program[PATH_MAX];
    char wanted[2 * PATH_MAX];
    const char *chosen = getenv("FRAY_SHARE");
    if (chosen && *chosen) {
        snprintf(wanted, sizeof wanted, "%s/%s", chosen, name);
    } else if (find_program(program)) {
        int folder_length = (int)(strrchr(program, '/') - program);
        snprintf(wanted, sizeof wanted, "%.*s/../share/fray/%s", folder_length, program, name);
    } else {
        cli_failure("cannot tell where this program is; set FRAY_SHARE to its share/fray folder");
        return NULL;
    }
    char *path = realpath(wanted, NULL);
    if (!path) {
        cli_failure("cannot find the program's own files at %s: %s", wanted, strerror(errno));
    }
    return path;
}
