/* A pretended disk, as SQLite's default file system. It knows what has been synced. */
#ifndef TESTS_MACHINE_DISK_H
#define TESTS_MACHINE_DISK_H

#include <stdbool.h>

typedef enum disk_fault {
    DISK_SOUND,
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
void disk_light_fuse(unsigned operations);
void disk_blow(void);
bool disk_has_blown(void);

/* Puts the files back as they were when it blew; without power, less any of what was unsynced. */
void disk_recover(bool has_lost_power);

#endif
