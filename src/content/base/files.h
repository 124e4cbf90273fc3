/* The files of a load, from the disk or from memory, with time stamps to detect later edits. */
#ifndef FR_CONTENT_FILES_H
#define FR_CONTENT_FILES_H

#include "content/base/dict.h"
#include "content/base/disk.h"
#include "fray/content.h"

typedef struct fr_loader fr_loader;

typedef struct fr_files {
    FR_ARENA_LIST(fray_file) given; /* if there are any, they stand in for the disk */
    fr_dict given_by_path;
    FR_ARENA_LIST(fray_file) read;
    fr_dict read_by_path;
    FR_ARENA_LIST(fr_file_stamp) stamps; /* of each path that was tried, found or not */
    const char *folder;                  /* the one that was listed, or null */
    fr_paths listed;
} fr_files;

/* `given` must last until the load ends. */
void fr_files_start(fr_loader *loader, const fray_file *given, size_t count);

bool fr_files_is_folder(fr_loader *loader, const char *path);

/* The TOML files below a folder, sorted. A null folder is every one that was given. */
fr_paths fr_files_list(fr_loader *loader, const char *folder);

/* Its data is followed by a terminator. On failure it reports at `wanted_at` and returns null. */
const fray_file *fr_files_read(fr_loader *loader, const char *path, size_t limit,
                               fray_place wanted_at);

/* The first file in a folder, not below it, whose name ends so; or null. */
const char *fr_files_find_ending(fr_loader *loader, const char *folder, const char *ending);

/* Makes a change to a file on the disk count as a change to the content. */
fr_file_stamp fr_files_watch(fr_loader *loader, const char *path);

/* One that has been read, or null. */
const fray_file *fr_files_find(const fr_files *files, const char *path);

bool fr_files_are_stale(const fr_files *files);

#endif
