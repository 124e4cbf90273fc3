/* All that the content library asks of the operating system. */
#ifndef FR_CONTENT_DISK_H
#define FR_CONTENT_DISK_H

#include "content/base/arena.h"
#include "fray/content.h"

typedef struct fr_path_entry {
    const char *path;
    int error; /* an errno value if this is a folder that could not be listed; else 0 */
} fr_path_entry;

typedef FR_ARENA_LIST(fr_path_entry) fr_paths;

/* Enough about a file to tell that it was saved again; all zeros for one that is not there. */
typedef struct fr_file_stamp {
    const char *path;
    uint64_t inode;
    int64_t size, seconds, nanoseconds;
} fr_file_stamp;

void fr_paths_sort(fr_paths *paths);

bool fr_disk_is_folder(const char *path);

/* The TOML files below a folder, sorted, without hidden ones and those that editors leave. */
fr_paths fr_disk_list(fr_arena *arena, const char *folder);

/* Fills in the file at `file->path`. Returns 0 or an errno value, which is EFBIG past `limit`. */
int fr_disk_read(fr_arena *arena, fray_file *file, size_t limit);
const char *fr_disk_error_text(int error);

/* The first file in a folder, not below it, whose name ends so or is just that; or null. */
const char *fr_disk_find_ending(fr_arena *arena, const char *folder, const char *ending);

/* For a missing file: a similar name in the same folder, or null. */
const char *fr_disk_suggest(fr_arena *arena, const char *path);

fr_file_stamp fr_disk_stamp(const char *path);
bool fr_disk_has_changed(const fr_file_stamp *stamp);

#endif
