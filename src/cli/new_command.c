/* fray new: writes the starter world into a folder. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "fray/content.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

/* The files of worlds/starter, which the build embeds. Ends with a null path. */
extern const fray_file new_starter_files[];

/* Hidden files do not count, so that a fresh git repository will do. */
static bool has_files(const char *folder)
{
    DIR *handle = opendir(folder);
    if (!handle) {
        return false;
    }
    const struct dirent *entry = readdir(handle);
    while (entry && entry->d_name[0] == '.') {
        entry = readdir(handle);
    }
    closedir(handle);
    return entry != NULL;
}

/* Makes each folder on the way to a file. */
static bool make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool is_there = mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!is_there) {
            return false;
        }
    }
    return true;
}

/* Without data, it is the JSON Schema. Returns 0 or an errno value. It never overwrites. */
static int write_file(const char *folder, const fray_file *file)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, file->path) >= (int)sizeof path) {
        return ENAMETOOLONG;
    }
    FILE *out = make_folders(path) ? fopen(path, "wbx") : NULL;
    if (!out) {
        return errno;
    }
    bool is_written = file->data ? fwrite(file->data, 1, file->size, out) == file->size
                                 : fray_content_write_json_schema(FRAY_KIND_WORLD, out) == FRAY_OK;
    is_written &= fclose(out) == 0;
    return is_written ? 0 : errno ? errno : EIO;
}

static int write_world(const char *folder)
{
    int error = write_file(folder, &(fray_file){.path = "fray.schema.json"});
    for (const fray_file *file = new_starter_files; file->path && !error; file++) {
        error = write_file(folder, file);
    }
    return error ? cli_failure("cannot write in %s: %s", folder, strerror(error)) : CLI_EXIT_OK;
}

int new_command(int argc, char **argv)
{
    const cli_syntax syntax = {
        .command = "new",
        .operands = "DIR",
        .description = "Writes a small, commented world to start from: a map, a class, monsters, "
                       "an errand and\n"
                       "their tests. DIR must be new or empty.",
        .examples = "fray new myworld",
        .min_operands = 1,
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    const char *folder = arguments.operands[0];
    if (!*folder) {
        return cli_usage_error("new", "the folder needs a name");
    }
    if (has_files(folder)) {
        return cli_failure("%s already has files in it; name a new or empty folder", folder);
    }
    int status = write_world(folder);
    if (status == CLI_EXIT_OK) {
        puts("Wrote a new world; world.toml is the place to start. In its folder:\n"
             "  fray check .           finds mistakes\n"
             "  fray test .            plays its scenarios\n"
             "  fray serve . --watch   lets you play it while you edit");
    }
    return status;
}
