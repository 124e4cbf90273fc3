/*
 * Who is in which party. Every change raises one counter, the version, and stamps the rows that it
 * writes with it. So a gateway keeps its copy up to date by reading the rows past its own version.
 */
#ifndef SERVER_STORAGE_PARTIES_H
#define SERVER_STORAGE_PARTIES_H

#include "server/storage/storage.h"

enum {
    PARTY_MAX_CHANGED_ROWS = 2
};

typedef struct party_row {
    int64_t character;
    int64_t party;     /* 0 for one who has left a party, or has been deleted */
    int64_t seniority; /* the lowest comes first */

    /* From the character's own row. */
    bool is_guest;
    character_label label;
} party_row;

typedef struct party_change {
    int64_t version; /* that it makes */
    party_row rows[PARTY_MAX_CHANGED_ROWS];
    size_t count;
    int64_t ended_party; /* if not 0, the last row's character leaves it, as its last member */
} party_change;

typedef struct party_update {
    int64_t version;
    buffer rows; /* of party_row; the caller frees it */
} party_update;

/* Reads the rows changed after version `since`, by party. It does not see what has been put. */
bool storage_read_parties(storage *store, int64_t since, party_update *update);

/* Writes it at once. It is STORAGE_TAKEN, and does nothing, unless it makes the next version. */
storage_result storage_change_parties(storage *store, const party_change *change);

/* Alone only. Queues it for the next flush. */
void storage_put_parties(storage *store, const party_change *change);

/* Deletes the rows of those who left or were deleted a month ago, which all have read by now. */
bool storage_purge_parties(storage *store);

#endif
