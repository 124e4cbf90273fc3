/* A simulated disk, as SQLite's default file system. It knows what has been synced. */
#ifndef TESTS_MACHINE_DISK_H
#define TESTS_MACHINE_DISK_H

#include <stdbool.h>

typedef enum disk_fault {
    DISK_OK,
    DISK_FULL,   /* every write fails */
    DISK_FLAKY,  /* some writes stop halfway, and some syncs fail */
    DISK_LOCKED, /* as by another program's transaction */
    DISK_FAULT_COUNT
} disk_fault;

void disk_open(void);
void disk_close(void);

/* Until the next call. */
void disk_set_fault(disk_fault fault);

/* The process dies after this many more writes and syncs, which may be inside a transaction. */
void disk_crash_after(unsigned operations);
void disk_crash(void);
bool disk_has_crashed(void);

/* Restores the files as they were at the crash. A power cut also loses some unsynced sectors. */
void disk_recover(bool has_lost_power);

#endif
