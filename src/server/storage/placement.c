/* Which node runs which zone. A released zone keeps its row, so that its epoch never goes back. */
#include "server/storage/tables.h"

#include <stdlib.h>

static const sql_write zone_write = {
    .columns = {{"zone", SQL_TEXT},
                {"copy", SQL_INTEGER},
                {"epoch", SQL_INTEGER},
                {"players", SQL_INTEGER},
                {"is_released", SQL_INTEGER}},
    .key_count = 3,
    .changes = {"UPDATE zones AS z SET players = input.players,"
                " host = CASE WHEN input.is_released = 1 THEN 0 ELSE z.host END FROM input"
                " WHERE z.zone = input.zone AND z.copy = input.copy AND z.epoch = input.epoch"
                " AND z.host = $1"},
};

static bool is_releasing(const storage *store, const char *key, int64_t copy, int64_t epoch)
{
    const sql_value *row = storage_unsaved_row(
        store, &zone_write, SQL_VALUES(sql_text(key), sql_integer(copy), sql_integer(epoch)));
    return row != NULL && row[4].integer != 0;
}

void storage_put_zone(storage *store, const char *zone, int64_t copy, int64_t epoch,
                      int64_t players, bool is_released)
{
    char *key = storage_id_key(zone);
    if (!is_releasing(store, key, copy, epoch)) {
        storage_put_row(store, &zone_write,
                        SQL_VALUES(sql_text(key), sql_integer(copy), sql_integer(epoch),
                                   sql_integer(players), sql_integer(is_released)));
    }
    free(key);
}

/* The host is 0 if it has none or that is gone, and the epoch if it has never had one. */
static bool read_place(storage *store, const char *key, int64_t copy, zone_place *place)
{
    storage_result result = storage_query(
        store,
        "SELECT id, epoch FROM zones LEFT JOIN nodes ON id = host WHERE zone = $1 AND copy = $2",
        SQL_VALUES(sql_text(key), sql_integer(copy)));
    *place = (zone_place){0};
    if (result == STORAGE_OK) {
        const sql_value *row = store->db.rows.items[0];
        *place = (zone_place){row[0].integer, row[1].integer};
    }
    return result != STORAGE_FAILED;
}

/*
 * A host with other content may lack the zone. A draining one is better than a world at a
 * standstill. Does nothing if another node has placed it since it stood at `epoch`.
 */
static storage_result offer_zone(storage *store, const char *key, int64_t copy, int64_t epoch)
{
    storage_result result = storage_query(
        store,
        "SELECT id FROM nodes WHERE (roles & $1) <> 0 AND is_on_bus = 1"
        " ORDER BY is_draining, renewed_at <= unixepoch() - $3, content <> $4,"
        " (SELECT coalesce(sum(players + $2), 0) FROM zones WHERE host = id), id LIMIT 1",
        SQL_VALUES(sql_integer(NODE_ZONES), sql_integer(STORAGE_ZONE_WEIGHT),
                   sql_integer(STORAGE_SILENT_SECONDS), sql_integer((int64_t)store->self.content)));
    if (result != STORAGE_OK) {
        return result;
    }
    bool is_done = database_query(
        &store->db,
        "INSERT INTO zones (zone, copy, host, epoch) VALUES ($1, $2, $3, $4 + 1)"
        " ON CONFLICT (zone, copy) DO UPDATE SET host = $3, epoch = $4 + 1, players = 0"
        " WHERE zones.epoch = $4",
        SQL_VALUES(sql_text(key), sql_integer(copy), store->db.rows.items[0][0],
                   sql_integer(epoch)));
    return is_done ? STORAGE_OK : STORAGE_FAILED;
}

static storage_result place_zone(storage *store, const char *key, int64_t copy, zone_place *place)
{
    for (int i = 0; i < STORAGE_MAX_TRIES; i++) {
        if (!read_place(store, key, copy, place)) {
            return STORAGE_FAILED;
        }
        if (place->host != 0 && !is_releasing(store, key, copy, place->epoch)) {
            return STORAGE_OK;
        }
        storage_result result = place->host != 0 ? storage_write_unsaved(store)
                                                 : offer_zone(store, key, copy, place->epoch);
        if (result != STORAGE_OK) {
            return result;
        }
    }
    return storage_give_up(store);
}

storage_result storage_place_zone(storage *store, const char *zone, int64_t copy, zone_place *place)
{
    char *key = storage_id_key(zone);
    storage_result result = place_zone(store, key, copy, place);
    free(key);
    return result;
}

/* If it arrives late, after the next flush, it does nothing. */
bool storage_release_zones(storage *store)
{
    return database_query(
        &store->db,
        "UPDATE zones SET host = 0, players = 0"
        " WHERE host = $1 AND (SELECT renewals FROM nodes WHERE id = $1) <= $2",
        SQL_VALUES(sql_integer(store->self.id), sql_integer(store->self.renewals)));
}

/* Without the lock, PostgreSQL would let either node be evicted while the statement runs. */
#define ADOPT_ZONE(lock)                                                                       \
    "UPDATE zones SET host = $1, epoch = epoch + 1"                                            \
    " WHERE host = $2 AND zone = $3 AND copy = $4 AND epoch = $5"                              \
    " AND (SELECT count(*) FROM (SELECT 1 FROM nodes WHERE id IN ($1, $2) " lock ") AS n) = 2" \
    " RETURNING epoch"

storage_result storage_adopt_zone(storage *store, const char *zone, int64_t copy, int64_t epoch,
                                  node_id from, const int64_t *characters, size_t count)
{
    static const char *const guards[] = {
        [SQL_SQLITE] = ADOPT_ZONE(""), [SQL_POSTGRESQL] = ADOPT_ZONE("FOR KEY SHARE")};
    static const sql_write adopted_write = {
        .columns = {{"id", SQL_INTEGER}},
        .changes = {"UPDATE characters SET owner = $1, epoch = epoch + 1"
                    " WHERE id IN (SELECT id FROM input) AND owner = $2"},
    };
    sql_batch batch = {.write = &adopted_write};
    sql_rows_add_integers(&batch.rows, characters, count);
    char *key = storage_id_key(zone);
    zone_place place = {store->self.id, epoch + 1};
    bool is_known =
        database_request(
            &store->db,
            &(sql_request){guards[store->db.driver->dialect],
                           SQL_VALUES(sql_integer(store->self.id), sql_integer(from), sql_text(key),
                                      sql_integer(copy), sql_integer(epoch)),
                           &batch, 1}) &&
        (store->db.rows.count > 0 || read_place(store, key, copy, &place));
    free(key);
    sql_rows_free(&batch.rows);
    if (!is_known) {
        return STORAGE_FAILED;
    }
    return place.host == store->self.id && place.epoch == epoch + 1 ? STORAGE_OK : STORAGE_TAKEN;
}
