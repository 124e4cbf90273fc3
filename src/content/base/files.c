/* The files of a load, from the disk or from memory. */
#include "content/base/files.h"

#include "content/base/loader.h"
#include "content/base/path.h"
#include "content/base/text.h"

#include <errno.h>
#include <string.h>

void fr_files_start(fr_loader *loader, const fray_file *given, size_t count)
{
    fr_files *files = &loader->files;
    files->given_by_path.is_exact = true;
    files->read_by_path.is_exact = true;
    for (size_t i = 0; i < count; i++) {
        *FR_ARENA_PUSH(&loader->arena, &files->given) = (fray_file){
            fr_path_normalize(&loader->arena, given[i].path), given[i].data, given[i].size};
    }
    for (size_t i = 0; i < count; i++) {
        fray_file *file = &files->given.items[i];
        fr_dict_put(&loader->arena, &files->given_by_path, file->path, file);
    }
}

bool fr_files_is_folder(fr_loader *loader, const char *path)
{
    const fr_files *files = &loader->files;
    for (size_t i = 0; i < files->given.count; i++) {
        if (fr_path_relative_to(path, files->given.items[i].path)) {
            return true;
        }
    }
    return files->given.count == 0 && fr_disk_is_folder(path);
}

static fr_paths list_given(fr_loader *loader, const char *folder)
{
    fr_paths paths = {0};
    for (size_t i = 0; i < loader->files.given.count; i++) {
        const char *path = loader->files.given.items[i].path;
        if ((!folder || fr_path_relative_to(folder, path)) && fr_text_ends_with(path, ".toml")) {
            *FR_ARENA_PUSH(&loader->arena, &paths) = (fr_path_entry){.path = path};
        }
    }
    fr_paths_sort(&paths);
    return paths;
}

fr_paths fr_files_list(fr_loader *loader, const char *folder)
{
    fr_files *files = &loader->files;
    if (files->given.count > 0) {
        return list_given(loader, folder);
    }
    files->folder = folder;
    files->listed = fr_disk_list(&loader->arena, folder);
    return files->listed;
}

/* Returns 0 or an errno value, as fr_disk_read does. */
static int read_given(fr_loader *loader, fray_file *file, size_t limit)
{
    const fray_file *given = fr_dict_find(&loader->files.given_by_path, file->path);
    if (!given || given->size > limit) {
        return given ? EFBIG : ENOENT;
    }
    file->data = fr_arena_copy(&loader->arena, given->data, given->size);
    file->size = given->size;
    return 0;
}

static void report_failure(fr_loader *loader, const char *path, size_t limit, fray_place wanted_at,
                           int error)
{
    const char *what = strcmp(path, wanted_at.file) == 0
                           ? "this file"
                           : fr_arena_format(&loader->arena, "`%s`", path);
    if (error == EFBIG) {
        fr_report_error(loader, wanted_at, "%s is larger than the limit of %zu MiB", what,
                        limit >> 20);
        return;
    }
    bool is_missing_from_disk = error == ENOENT && loader->files.given.count == 0;
    const char *suggestion = is_missing_from_disk ? fr_disk_suggest(&loader->arena, path) : NULL;
    fr_report_error(loader, wanted_at, "cannot read %s: %s", what, fr_disk_error_text(error))
        ->suggestion = suggestion;
}

const char *fr_files_find_ending(fr_loader *loader, const char *folder, const char *ending)
{
    const fr_files *files = &loader->files;
    for (size_t i = 0; i < files->given.count; i++) {
        const char *path = files->given.items[i].path;
        if (fr_text_ends_with(path, ending) &&
            strcmp(fr_path_folder(&loader->arena, path), folder) == 0) {
            return path;
        }
    }
    return files->given.count > 0 ? NULL : fr_disk_find_ending(&loader->arena, folder, ending);
}

fr_file_stamp fr_files_watch(fr_loader *loader, const char *path)
{
    fr_file_stamp stamp = fr_disk_stamp(path);
    *FR_ARENA_PUSH(&loader->arena, &loader->files.stamps) = stamp;
    return stamp;
}

const fray_file *fr_files_read(fr_loader *loader, const char *path, size_t limit,
                               fray_place wanted_at)
{
    fr_files *files = &loader->files;
    const fray_file *known = fr_files_find(files, path);
    if (known) {
        return known;
    }
    fray_file *file = FR_ARENA_NEW(&loader->arena, fray_file, 1);
    file->path = path;
    if (files->given.count == 0) {
        /* Stamped first, so that an edit during the read counts as a change. */
        fr_files_watch(loader, path);
    }
    int error = files->given.count > 0 ? read_given(loader, file, limit)
                                       : fr_disk_read(&loader->arena, file, limit);
    if (error) {
        report_failure(loader, path, limit, wanted_at, error);
        return NULL;
    }
    *FR_ARENA_PUSH(&loader->arena, &files->read) = *file;
    fr_dict_put(&loader->arena, &files->read_by_path, path, file);
    return file;
}

const fray_file *fr_files_find(const fr_files *files, const char *path)
{
    return fr_dict_find(&files->read_by_path, path);
}

typedef struct folder_rescan {
    const fr_files *files;
    fr_arena arena;
    bool differs;
} folder_rescan;

static void rescan_folder(void *context)
{
    folder_rescan *again = context;
    const fr_paths *before = &again->files->listed;
    fr_paths now = fr_disk_list(&again->arena, again->files->folder);
    again->differs = now.count != before->count;
    for (size_t i = 0; i < now.count && !again->differs; i++) {
        again->differs = strcmp(now.items[i].path, before->items[i].path) != 0;
    }
}

bool fr_files_are_stale(const fr_files *files)
{
    for (size_t i = 0; i < files->stamps.count; i++) {
        if (fr_disk_has_changed(&files->stamps.items[i])) {
            return true;
        }
    }
    folder_rescan again = {.files = files};
    if (files->folder) {
        fr_arena_run(&again.arena, rescan_folder, &again);
        fr_arena_destroy(&again.arena);
    }
    return again.differs;
}
