/*
 * An archive from the inside: the bytes under the walk.
 *
 * A saved string is four bytes that say what it is, a format version, the walk's numbers as
 * varints (zigzag if signed), and a 64-bit checksum of all that.
 */
#ifndef FR_ARCHIVE_STREAM_H
#define FR_ARCHIVE_STREAM_H

#include "archive/archive.h"
#include "fray/save.h"

typedef enum fr_archive_mode {
    FR_ARCHIVE_WRITING,
    FR_ARCHIVE_HASHING,
    FR_ARCHIVE_LOADING
} fr_archive_mode;

typedef FR_LIST(const char *) fr_id_list;

struct fr_archive {
    fr_archive_mode mode;
    fray_status status;
    uint32_t version; /* loading: the format of the bytes */
    fray_world *world;
    bool has_heights;        /* the walk is of a host zone, or the bytes were saved from one */
    fray_buffer *buffer;     /* writing */
    uint64_t hash;           /* hashing */
    const uint8_t *at, *end; /* loading, as are the rest */
    fr_id_list defs[FR_KIND_COUNT];
    fr_id_list stats;
    const char *lost_id;
};

/* Each `magic` is four letters. */
fr_archive fr_archive_write(const fray_world *world, fray_buffer *buffer, const char *magic,
                            uint32_t version);
/* Appends the checksum. After a failure the buffer is empty. */
fray_status fr_archive_seal(fr_archive *archive);

/* Checks the magic, the checksum and that the version is no newer; see the result's status. */
fr_archive fr_archive_read(const void *bytes, size_t size, const char *magic, uint32_t version);

/* Reads the lists of ids that a world in format 1 begins with. Later formats have none. */
void fr_archive_read_ids(fr_archive *archive);
void fr_archive_free_ids(fr_archive *archive);

#endif
