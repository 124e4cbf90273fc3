/* Opening the database, and the rows that wait to be flushed to it together. */
#include "server/storage/tables.h"

#include "fray/base.h"
#include "memory/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool storage_open(storage *store, const char *location, database_use use)
{
    *store = (storage){.is_shared = use == DATABASE_SHARE};
    if (!database_open(&store->db, location, use)) {
        return false;
    }
    storage_result result = storage_query(store, "SELECT id FROM cluster", NULL, 0);
    if (result == STORAGE_ABSENT) {
        return database_fail(&store->db, "its table `cluster` has been emptied");
    }
    if (result == STORAGE_OK) {
        snprintf(store->cluster_id, sizeof store->cluster_id, "%s", store->db.rows.items[0]->text);
    }
    return result == STORAGE_OK;
}

void storage_close(storage *store)
{
    storage_drop_unsaved(store);
    free(store->unsaved);
    store->unsaved = NULL;
    buffer_free(&store->lost);
    database_close(&store->db);
}

storage_result storage_query(storage *store, const char *sql, const sql_value *parameters,
                             size_t count)
{
    if (!database_query(&store->db, sql, parameters, count)) {
        return STORAGE_FAILED;
    }
    return store->db.rows.count > 0 ? STORAGE_OK : STORAGE_ABSENT;
}

storage_result storage_give_up(storage *store)
{
    database_fail(&store->db, "other nodes keep changing the same row");
    return STORAGE_FAILED;
}

char *storage_id_key(const char *id)
{
    char *key = heap_text(id);
    fray_id_fold(key);
    return key;
}

/* Keys are integers and texts. */
static int compare_keys(const sql_value *a, const sql_value *b, size_t count)
{
    int order = 0;
    for (size_t i = 0; order == 0 && i < count; i++) {
        order = a[i].type == SQL_TEXT && b[i].type == SQL_TEXT
                    ? strcmp(a[i].text, b[i].text)
                    : (a[i].integer > b[i].integer) - (a[i].integer < b[i].integer);
    }
    return order;
}

/* Whether a row has this key. `index` is where it is, or would be inserted. */
static bool find_key(const sql_rows *rows, const sql_value *key, size_t count, size_t *index)
{
    size_t low = 0;
    for (size_t high = rows->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_keys(rows->items[middle], key, count) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *index = low;
    return low < rows->count && compare_keys(rows->items[low], key, count) == 0;
}

static sql_batch *find_batch(const storage *store, const sql_write *write)
{
    for (size_t i = 0; i < store->unsaved_count; i++) {
        if (store->unsaved[i].write == write) {
            return &store->unsaved[i];
        }
    }
    return NULL;
}

void storage_put_row(storage *store, const sql_write *write, const sql_value *values, size_t count)
{
    sql_batch *batch = find_batch(store, write);
    if (batch == NULL) {
        HEAP_RESERVE(store->unsaved, store->unsaved_capacity, store->unsaved_count + 1);
        batch = &store->unsaved[store->unsaved_count++];
        *batch = (sql_batch){.write = write};
    }
    sql_rows *rows = &batch->rows;
    size_t index = 0;
    bool replaces = find_key(rows, values, write->key_count, &index);
    sql_rows_add(rows, values, count);
    size_t last = rows->count - 1;
    sql_value *added = rows->items[last];
    if (replaces) {
        free(rows->items[index]);
        rows->count--;
    } else {
        memmove(&rows->items[index + 1], &rows->items[index], (last - index) * sizeof(sql_value *));
    }
    rows->items[index] = added;
}

const sql_rows *storage_unsaved_rows(const storage *store, const sql_write *write)
{
    static const sql_rows none = {0};
    const sql_batch *batch = find_batch(store, write);
    return batch != NULL ? &batch->rows : &none;
}

const sql_value *storage_unsaved_row(const storage *store, const sql_write *write,
                                     const sql_value *key, size_t count)
{
    const sql_rows *rows = storage_unsaved_rows(store, write);
    size_t index = 0;
    return find_key(rows, key, count, &index) ? rows->items[index] : NULL;
}

void storage_drop_unsaved(storage *store)
{
    for (size_t i = 0; i < store->unsaved_count; i++) {
        sql_rows_free(&store->unsaved[i].rows);
    }
    store->unsaved_count = 0;
}

/*
 * The guard locks this node's row, so an eviction comes wholly before the flush or after it. Each
 * try has a higher number, so one that was given up for lost does nothing if it arrives late.
 */
static bool renew_and_write(storage *store)
{
    node_record *self = &store->self;
    self->renewals++;
    return database_request(
        &store->db,
        &(sql_request){"UPDATE nodes SET renewals = $2, renewed_at = unixepoch(), is_on_bus = $3,"
                       " content = $4, connections = $5"
                       " WHERE id = $1 AND renewals < $2 RETURNING id",
                       SQL_VALUES(sql_integer(self->id), sql_integer(self->renewals),
                                  sql_integer(self->is_on_bus), sql_integer((int64_t)self->content),
                                  sql_integer(self->connections)),
                       store->unsaved, store->unsaved_count});
}

/* The empty batch makes it a transaction, which finds out whether a SQLite file is locked. */
static bool try_database(storage *store)
{
    static const sql_write nothing = {.columns = {{"id", SQL_INTEGER}}};
    return database_request(&store->db, &(sql_request){"SELECT id FROM nodes WHERE id = $1",
                                                       SQL_VALUES(sql_integer(store->self.id)),
                                                       &(sql_batch){.write = &nothing}, 1});
}

storage_result storage_write_unsaved(storage *store)
{
    bool writes = store->is_shared || store->unsaved_count > 0;
    if (!(writes ? renew_and_write(store) : try_database(store))) {
        return STORAGE_FAILED;
    }
    const sql_rows *rows = &store->db.rows;
    if (rows->count == 0) {
        database_fail(&store->db, "another server has taken this one's place");
        return STORAGE_EVICTED;
    }
    for (size_t i = 1; i < rows->count; i++) {
        buffer_add(&store->lost, &rows->items[i]->integer, sizeof(int64_t));
    }
    storage_drop_unsaved(store);
    return STORAGE_OK;
}

bool storage_write_if_queued(storage *store, const sql_write *write)
{
    return storage_unsaved_rows(store, write)->count == 0 ||
           storage_write_unsaved(store) == STORAGE_OK;
}

storage_result storage_flush(storage *store, buffer *lost)
{
    storage_result result = storage_write_unsaved(store);
    if (lost != NULL) {
        buffer_add(lost, store->lost.data, store->lost.size);
    }
    store->lost.size = 0;
    return result;
}
