/* A file system for SQLite, in memory, for one connection at a time. */
#include "machine/disk.h"

#include "machine/machine.h"
#include "memory/heap.h"

#include <sqlite3.h>
#include <string.h>

enum {
    SECTOR_SIZE = 512,
    MAX_REGIONS = 8 /* of the index that SQLite keeps in shared memory */
};

typedef struct versions {
    buffer written, synced;
} versions;

/* The database, its journal and its write-ahead log. An empty one does not exist. */
typedef struct stored_file {
    versions now, at_crash;
} stored_file;

typedef struct open_file {
    sqlite3_file base;
    versions *bytes;
    void *regions[MAX_REGIONS];
} open_file;

static struct disk_state {
    stored_file files[3];
    disk_fault fault;
    unsigned crash_countdown; /* writes and syncs until the crash; 0 if none is planned */
    bool has_crashed;
} disk;

static void copy_bytes(buffer *to, const buffer *from)
{
    to->size = 0;
    buffer_add(to, from->data, from->size);
}

static void resize(buffer *bytes, size_t size)
{
    if (size > bytes->size) {
        memset(buffer_room(bytes, size - bytes->size), 0, size - bytes->size);
    }
    bytes->size = size;
}

void disk_set_fault(disk_fault fault)
{
    disk.fault = fault;
}

void disk_crash_after(unsigned operations)
{
    disk.crash_countdown = operations;
}

bool disk_has_crashed(void)
{
    return disk.has_crashed;
}

void disk_crash(void)
{
    for (size_t i = 0; !disk.has_crashed && i < COUNT_OF(disk.files); i++) {
        copy_bytes(&disk.files[i].at_crash.written, &disk.files[i].now.written);
        copy_bytes(&disk.files[i].at_crash.synced, &disk.files[i].now.synced);
    }
    disk.has_crashed = true;
    disk.crash_countdown = 0;
}

/* Each sector has its old bytes or its new, and the file its old length or its new. */
static void lose_unsynced(versions *file)
{
    fr_random random = {draw_below(&machine.random, UINT32_MAX)};
    double kept = draw_between(&random, -0.5, 1.2);
    size_t size = draw_chance(&random, kept) ? file->written.size : file->synced.size;
    resize(&file->synced, size);
    size = size < file->written.size ? size : file->written.size;
    for (size_t at = 0; at < size; at += SECTOR_SIZE) {
        if (draw_chance(&random, kept)) {
            memcpy(file->synced.data + at, file->written.data + at,
                   size - at < SECTOR_SIZE ? size - at : SECTOR_SIZE);
        }
    }
    copy_bytes(&file->written, &file->synced);
}

void disk_recover(bool has_lost_power)
{
    for (stored_file *file = disk.files; file < disk.files + COUNT_OF(disk.files); file++) {
        copy_bytes(&file->now.written, &file->at_crash.written);
        copy_bytes(&file->now.synced, &file->at_crash.synced);
        if (has_lost_power) {
            lose_unsynced(&file->now);
        }
    }
    disk.has_crashed = false;
}

/* Counts an operation that changes the disk, and returns whether it fails. */
static bool is_failing(void)
{
    if (disk.crash_countdown > 0 && --disk.crash_countdown == 0) {
        disk_crash();
    }
    return disk.fault == DISK_FLAKY && draw_chance(&machine.random, 0.2);
}

static versions *versions_of(sqlite3_file *file)
{
    return ((open_file *)file)->bytes;
}

static int read_file(sqlite3_file *file, void *out, int size, sqlite3_int64 offset)
{
    const buffer *bytes = &versions_of(file)->written;
    size_t left = (size_t)offset < bytes->size ? bytes->size - (size_t)offset : 0;
    memset(out, 0, (size_t)size);
    if (left > 0) {
        memcpy(out, bytes->data + offset, left < (size_t)size ? left : (size_t)size);
    }
    return left < (size_t)size ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
}

static int write_file(sqlite3_file *file, const void *in, int size, sqlite3_int64 offset)
{
    if (disk.fault == DISK_FULL) {
        return SQLITE_FULL;
    }
    bool fails = is_failing();
    buffer *bytes = &versions_of(file)->written;
    size_t end = (size_t)offset + (size_t)(fails ? (size + 1) / 2 : size);
    resize(bytes, end > bytes->size ? end : bytes->size);
    memcpy(bytes->data + offset, in, end - (size_t)offset);
    return fails ? SQLITE_IOERR_WRITE : SQLITE_OK;
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    resize(&versions_of(file)->written, (size_t)size);
    return SQLITE_OK;
}

static int sync_file(sqlite3_file *file, int flags)
{
    (void)flags;
    if (is_failing()) {
        return SQLITE_IOERR_FSYNC;
    }
    copy_bytes(&versions_of(file)->synced, &versions_of(file)->written);
    return SQLITE_OK;
}

static int measure_file(sqlite3_file *file, sqlite3_int64 *size)
{
    *size = (sqlite3_int64)versions_of(file)->written.size;
    return SQLITE_OK;
}

static int map_region(sqlite3_file *file, int region, int size, int extends, volatile void **out)
{
    void **regions = ((open_file *)file)->regions;
    REQUIRE(region < MAX_REGIONS);
    if (regions[region] == NULL && extends) {
        regions[region] = heap_zeroed(1, (size_t)size);
    }
    *out = regions[region];
    return SQLITE_OK;
}

static int unmap_regions(sqlite3_file *file, int deletes)
{
    (void)deletes;
    for (void **region = ((open_file *)file)->regions, **end = region + MAX_REGIONS; region < end;
         region++) {
        free(*region);
        *region = NULL;
    }
    return SQLITE_OK;
}

/* The first of these locks is the writer's. */
static int lock_region(sqlite3_file *file, int first, int count, int flags)
{
    (void)file;
    (void)count;
    bool is_refused = disk.fault == DISK_LOCKED && first == 0 && (flags & SQLITE_SHM_LOCK) != 0;
    return is_refused ? SQLITE_BUSY : SQLITE_OK;
}

/* The rest of what SQLite asks of a file needs nothing done. */

static int agree(sqlite3_file *file)
{
    (void)file;
    return SQLITE_OK;
}

static int agree_to_lock(sqlite3_file *file, int level)
{
    (void)level;
    return agree(file);
}

static int deny_other_writers(sqlite3_file *file, int *is_reserved)
{
    *is_reserved = false;
    return agree(file);
}

static int know_no_control(sqlite3_file *file, int operation, void *argument)
{
    (void)file;
    (void)operation;
    (void)argument;
    return SQLITE_NOTFOUND;
}

static int sector_size(sqlite3_file *file)
{
    (void)file;
    return SECTOR_SIZE;
}

static void pass_barrier(sqlite3_file *file)
{
    (void)file;
}

static versions *find_file(const char *name)
{
    const char *ending = strrchr(name, '.');
    return &disk.files[strstr(ending, "-wal") != NULL ? 2 : strstr(ending, "-journal") != NULL].now;
}

static int open_by_name(sqlite3_vfs *system, const char *name, sqlite3_file *file, int flags,
                        int *granted)
{
    static const sqlite3_io_methods methods = {
        .iVersion = 2,
        .xClose = agree,
        .xRead = read_file,
        .xWrite = write_file,
        .xTruncate = truncate_file,
        .xSync = sync_file,
        .xFileSize = measure_file,
        .xLock = agree_to_lock,
        .xUnlock = agree_to_lock,
        .xCheckReservedLock = deny_other_writers,
        .xFileControl = know_no_control,
        .xSectorSize = sector_size,
        .xDeviceCharacteristics = agree,
        .xShmMap = map_region,
        .xShmLock = lock_region,
        .xShmBarrier = pass_barrier,
        .xShmUnmap = unmap_regions,
    };
    (void)system;
    REQUIRE(name != NULL);
    *(open_file *)file = (open_file){.base = {&methods}, .bytes = find_file(name)};
    if (granted != NULL) {
        *granted = flags;
    }
    return SQLITE_OK;
}

static int delete_by_name(sqlite3_vfs *system, const char *name, int syncs)
{
    (void)system;
    (void)syncs;
    find_file(name)->written.size = 0;
    find_file(name)->synced.size = 0;
    return SQLITE_OK;
}

static int look_for(sqlite3_vfs *system, const char *name, int flags, int *exists)
{
    (void)system;
    (void)flags;
    *exists = find_file(name)->written.size > 0;
    return SQLITE_OK;
}

static int skip_sleep(sqlite3_vfs *system, int microseconds)
{
    (void)system;
    return microseconds;
}

static int tell_time(sqlite3_vfs *system, sqlite3_int64 *julian_milliseconds)
{
    (void)system;
    const sqlite3_int64 in_2023 = INT64_C(2460000) * 86400000;
    *julian_milliseconds = in_2023 + (sqlite3_int64)(machine.now * 1000);
    return SQLITE_OK;
}

void disk_open(void)
{
    static sqlite3_vfs system;
    if (system.zName == NULL) {
        system = *sqlite3_vfs_find(NULL);
        system.zName = "simulated";
        system.szOsFile = sizeof(open_file);
        system.xOpen = open_by_name;
        system.xDelete = delete_by_name;
        system.xAccess = look_for;
        system.xSleep = skip_sleep;
        system.xCurrentTimeInt64 = tell_time;
        REQUIRE(sqlite3_vfs_register(&system, true) == SQLITE_OK);
    }
}

void disk_close(void)
{
    for (stored_file *file = disk.files; file < disk.files + COUNT_OF(disk.files); file++) {
        buffer_free(&file->now.written);
        buffer_free(&file->now.synced);
        buffer_free(&file->at_crash.written);
        buffer_free(&file->at_crash.synced);
    }
    disk = (struct disk_state){0};
}
