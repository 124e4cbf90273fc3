/* All that the content library asks of the operating system, through POSIX. */
#include "content/base/disk.h"

#include "content/base/dict.h"
#include "content/base/path.h"
#include "content/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const fr_path_entry *)a)->path, ((const fr_path_entry *)b)->path);
}

void fr_paths_sort(fr_paths *paths)
{
    if (paths->count > 1) {
        qsort(paths->items, paths->count, sizeof(fr_path_entry), compare_paths);
    }
}

bool fr_disk_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void close_folder(void *folder)
{
    closedir(folder);
}

/* Hidden files, and the lock and autosave files of editors. Backups have other extensions. */
static bool is_hidden_or_temporary(const char *name)
{
    return strchr(".#~", name[0]) != NULL;
}

/* Returns 0 or an errno value. */
static int read_names(fr_arena *arena, const char *folder, fr_paths *names)
{
    DIR *handle = opendir(folder);
    if (!handle) {
        return errno;
    }
    fr_arena_hold(arena, close_folder, handle);
    for (const struct dirent *entry = readdir(handle); entry; entry = readdir(handle)) {
        if (!is_hidden_or_temporary(entry->d_name)) {
            const char *name = fr_arena_copy(arena, entry->d_name, strlen(entry->d_name));
            *FR_ARENA_PUSH(arena, names) = (fr_path_entry){.path = name};
        }
    }
    fr_arena_release(arena);
    fr_paths_sort(names);
    return 0;
}

typedef struct walk {
    fr_arena *arena;
    fr_paths folders; /* a queue, for a breadth-first walk */
    fr_dict seen;     /* links may lead to one folder twice, or round in a loop */
    fr_paths files;
} walk;

static void visit(walk *state, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        if (fr_text_ends_with(path, ".toml")) {
            *FR_ARENA_PUSH(state->arena, &state->files) = (fr_path_entry){.path = path};
        }
        return;
    }
    char *identity = fr_arena_format(state->arena, "%jx:%jx", (uintmax_t)status.st_dev,
                                     (uintmax_t)status.st_ino);
    if (!fr_dict_find(&state->seen, identity)) {
        fr_dict_put(state->arena, &state->seen, identity, identity);
        *FR_ARENA_PUSH(state->arena, &state->folders) = (fr_path_entry){.path = path};
    }
}

fr_paths fr_disk_list(fr_arena *arena, const char *folder)
{
    walk state = {.arena = arena, .seen.is_exact = true};
    visit(&state, folder);
    for (size_t next = 0; next < state.folders.count; next++) {
        const char *path = state.folders.items[next].path;
        fr_paths names = {0};
        int error = read_names(arena, path, &names);
        if (error) {
            *FR_ARENA_PUSH(arena, &state.files) = (fr_path_entry){path, error};
        }
        for (size_t i = 0; i < names.count; i++) {
            visit(&state, fr_path_join(arena, path, names.items[i].path));
        }
    }
    fr_paths_sort(&state.files);
    return state.files;
}

int fr_disk_read(fr_arena *arena, fray_file *file, size_t limit)
{
    struct stat status;
    if (stat(file->path, &status) != 0) {
        return errno;
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
    }
    if ((uintmax_t)status.st_size > limit) {
        return EFBIG;
    }
    char *data = fr_arena_allocate(arena, (size_t)status.st_size + 1, 1);
    FILE *stream = fopen(file->path, "rb");
    if (!stream) {
        return errno;
    }
    file->data = data;
    file->size = fread(data, 1, (size_t)status.st_size, stream);
    int error = ferror(stream) ? EIO : 0;
    fclose(stream);
    return error;
}

const char *fr_disk_error_text(int error)
{
    switch (error) {
    case ENOENT:
        return "there is no such file or folder";
    case EISDIR:
        return "it is a folder";
    case ENODEV:
        return "it is not an ordinary file";
    default:
        return strerror(error);
    }
}

const char *fr_disk_find_ending(fr_arena *arena, const char *folder, const char *ending)
{
    fr_paths names = {0};
    read_names(arena, folder, &names);
    *FR_ARENA_PUSH(arena, &names) = (fr_path_entry){.path = ending}; /* it may count as hidden */
    for (size_t i = 0; i < names.count; i++) {
        if (fr_text_ends_with(names.items[i].path, ending)) {
            const char *path = fr_path_join(arena, folder, names.items[i].path);
            if (fr_disk_stamp(path).size > 0 && !fr_disk_is_folder(path)) {
                return path;
            }
        }
    }
    return NULL;
}

const char *fr_disk_suggest(fr_arena *arena, const char *path)
{
    fr_paths names = {0};
    read_names(arena, fr_path_folder(arena, path), &names);
    fray_suggestion suggestion = {.wanted = fr_path_name(path)};
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i].path, suggestion.wanted) != 0) {
            fray_suggestion_offer(&suggestion, names.items[i].path);
        }
    }
    /* Extensions are long enough to make any two short names look alike. */
    return suggestion.distance <= 2 ? suggestion.best : NULL;
}

fr_file_stamp fr_disk_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (fr_file_stamp){.path = path};
    }
    return (fr_file_stamp){path, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                           status.st_ctim.tv_nsec};
}

bool fr_disk_has_changed(const fr_file_stamp *stamp)
{
    fr_file_stamp now = fr_disk_stamp(stamp->path);
    return now.inode != stamp->inode || now.size != stamp->size || now.seconds != stamp->seconds ||
           now.nanoseconds != stamp->nanoseconds;
}
