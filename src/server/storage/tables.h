/* What the files that each look after a table have in common. Only storage/ includes it. */
#ifndef SERVER_STORAGE_TABLES_H
#define SERVER_STORAGE_TABLES_H

#include "server/storage/storage.h"

enum {
    /* How often a compare-and-swap is tried while other nodes get there first. */
    STORAGE_MAX_TRIES = 64
};

/* SQL for whether the node with this id still has its row. */
#define NODE_EXISTS(id) " EXISTS (SELECT 1 FROM nodes WHERE nodes.id = " id ") "

/* STORAGE_OK if it gives any rows, which are in store->db.rows; else ABSENT or FAILED. */
storage_result storage_query(storage *store, const char *sql, const sql_value *parameters,
                             size_t count);

/* Says that a compare-and-swap has run out of tries, and returns STORAGE_FAILED. */
storage_result storage_give_up(storage *store);

/* The key under which an id from the content is stored. The caller frees it. */
char *storage_id_key(const char *id);

/*
 * Queues a row for the next flush, in place of one with the same key. The write may be repeated, so
 * it must be idempotent, and it must not break a constraint, which would fail every flush. Its
 * statements can use $1, this node's id.
 */
void storage_put_row(storage *store, const sql_write *write, const sql_value *values, size_t count);

/* The queued rows of a write, by rising key; and the one with this key, or null. */
const sql_rows *storage_unsaved_rows(const storage *store, const sql_write *write);
const sql_value *storage_unsaved_row(const storage *store, const sql_write *write,
                                     const sql_value *key, size_t count);

/* Flushes, and leaves lost characters for the next storage_flush to report. */
storage_result storage_write_unsaved(storage *store);

/* The same, but only if rows of that write are queued. False if it fails. */
bool storage_write_if_queued(storage *store, const sql_write *write);
void storage_drop_unsaved(storage *store);

/* Between the files of characters, accounts, ownership and nodes. */

/* SQL for the id of the row with a name, given the parameters of storage_query_by_name. Its legacy
 * key comes first, so that an old name finds what it did. */
#define ID_BY_NAME(table) \
    "(SELECT id FROM " table " WHERE name_key IN ($1, $2) ORDER BY name_key = $2 DESC LIMIT 1)"

/* $1 to $4 are the name's key, legacy key, skeleton and normal form; `more` follow. */
storage_result storage_query_by_name(storage *store, const char *sql, const char *name,
                                     const sql_value *more, size_t count);

void storage_read_label(const sql_value *name_and_class, character_label *label);

/* Brings a character that was read from the database up to date with its unsaved put. */
void storage_apply_unsaved(const storage *store, stored_character *character);

bool storage_delete_old_guests(storage *store);

/* These flush if any defeat or lockout is unsaved, or any change to a party. */
bool storage_write_lockouts(storage *store);
bool storage_write_members(storage *store);

/* For a node that joins. A lone server's copies and guests end with its process. */
extern const sql_write storage_fresh_start_write;

#endif
