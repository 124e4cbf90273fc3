/*
 * A gateway's copy of every party's rows. Parties outlast logouts and restarts.
 *
 * When all but one have left, that one keeps the party, though players are shown none. So a pair
 * that loses a member and gains another still has its id, and with it its copy of a dungeon.
 */
#ifndef SERVER_SESSIONS_PARTY_TABLE_H
#define SERVER_SESSIONS_PARTY_TABLE_H

#include "server/base/id_map.h"
#include "server/base/queue.h"
#include "server/storage/parties.h"

enum {
    PARTY_MAX_SIZE = 8
};

struct session_table;

struct party_member {
    struct party *party;
    int64_t character, seniority;
    char *name, *class_id;
    bool is_guest;
    bool was_missing; /* from the directory, when guests were last counted */
};

struct party {
    int64_t id;                                   /* never used again */
    struct party_member *members[PARTY_MAX_SIZE]; /* by seniority */
    size_t size;
    int64_t announced_leader;
    bool has_changed; /* since its members at this gateway were shown it */
};

struct party_table {
    int64_t version; /* see storage/parties.h */
    id_map parties;  /* by id */
    id_map members;  /* by character */

    /* See party_request.h. */
    queue requests;
    bool is_busy, must_read;
    double next_guest_count;
};

/* Reads every row, before the storage thread has started. Logs why if it cannot. */
bool party_table_open(struct session_table *sessions);
void party_table_close(struct party_table *table);

/* Takes rows that bring it to `version`, unless it is there already, and tells those concerned. */
void party_table_apply(struct session_table *sessions, int64_t version, const party_row *rows,
                       size_t count);
void party_table_update(struct session_table *sessions, const party_update *update);

/* Null unless it is in a party of two or more. */
struct party *party_of(const struct session_table *sessions, int64_t character);

/* These two count a party of one. Null or 0 if it is in none. */
struct party_member *party_member_of(const struct session_table *sessions, int64_t character);
int64_t party_id_of(const struct session_table *sessions, int64_t character);

/* The most senior member who is in the world, so that no party waits for one who never returns. */
const struct party_member *party_leader(const struct session_table *sessions,
                                        const struct party *party);

#endif
