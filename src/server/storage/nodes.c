/* The nodes that are using the database. */
#include "server/storage/tables.h"

#include <stdio.h>

#define IS_JOINING " EXISTS (SELECT 1 FROM input) "

/* $1 is the last id that was given out, $2 the node's former id, and $3 whether it is alone. */
static const sql_write departed_write = {
    .columns = {{"id", SQL_INTEGER}},
    .changes = {"DELETE FROM nodes WHERE" IS_JOINING "AND (id = $2 OR is_alone = 1 OR $3 = 1)",
                "DELETE FROM zones WHERE" IS_JOINING "AND $3 = 1",
                "DELETE FROM characters WHERE" IS_JOINING "AND $3 = 1 AND account IS NULL"},
};

static const sql_write joined_write = {
    .columns = {{"name", SQL_TEXT},
                {"roles", SQL_INTEGER},
                {"content", SQL_INTEGER},
                {"simulation", SQL_INTEGER},
                {"is_on_bus", SQL_INTEGER},
                {"clock_origin", SQL_REAL}},
    .changes = {"INSERT INTO nodes (id, is_alone, name, roles, content, simulation, is_on_bus,"
                " clock_origin) SELECT $1 + 1, $3, input.* FROM input"},
};

/* STORAGE_TAKEN if another node has joined meanwhile, whose clock this one must then follow. */
static storage_result try_joining(storage *store)
{
    node_record *self = &store->self;
    if (storage_query(store,
                      "SELECT last_node, (SELECT min(clock_origin) FROM nodes WHERE is_alone = 0)"
                      " FROM cluster",
                      NULL, 0) != STORAGE_OK) {
        return STORAGE_FAILED;
    }
    const sql_value *row = store->db.rows.items[0];
    node_id last = row[0].integer;
    double origin = store->is_shared && row[1].type != SQL_NULL ? row[1].real : self->clock_origin;
    sql_batch batches[] = {{.write = &departed_write},
                           {.write = &joined_write},
                           {.write = &storage_fresh_start_write}};
    sql_rows_add(&batches[0].rows, SQL_VALUES(sql_integer(last + 1)));
    sql_rows_add(&batches[1].rows,
                 SQL_VALUES(sql_text(self->name), sql_integer(self->roles),
                            sql_integer((int64_t)self->content), sql_integer(self->simulation),
                            sql_integer(self->is_on_bus), sql_real(origin)));
    sql_rows_add(&batches[2].rows, SQL_VALUES(sql_integer(last + 1)));
    bool is_done = database_request(
        &store->db,
        &(sql_request){
            "UPDATE cluster SET last_node = $1 + 1 WHERE last_node = $1 RETURNING last_node",
            SQL_VALUES(sql_integer(last), sql_integer(self->id), sql_integer(!store->is_shared)),
            batches, 3});
    sql_rows_free(&batches[0].rows);
    sql_rows_free(&batches[1].rows);
    sql_rows_free(&batches[2].rows);
    if (store->db.rows.count == 0) {
        return is_done ? STORAGE_TAKEN : STORAGE_FAILED;
    }
    self->id = last + 1;
    self->clock_origin = origin;
    self->is_alone = !store->is_shared;
    self->is_draining = false;
    self->renewals = 0;
    return STORAGE_OK;
}

bool storage_join(storage *store)
{
    storage_drop_unsaved(store);
    store->lost.size = 0;
    for (int i = 0; i < STORAGE_MAX_TRIES; i++) {
        storage_result result = try_joining(store);
        if (result != STORAGE_TAKEN) {
            return result == STORAGE_OK;
        }
    }
    return storage_give_up(store) == STORAGE_OK;
}

bool storage_leave(storage *store)
{
    return database_query(&store->db, "DELETE FROM nodes WHERE id = $1",
                          SQL_VALUES(sql_integer(store->self.id)));
}

bool storage_evict(storage *store, node_id node, int64_t renewals)
{
    return database_query(&store->db, "DELETE FROM nodes WHERE id = $1 AND renewals = $2",
                          SQL_VALUES(sql_integer(node), sql_integer(renewals))) &&
           storage_delete_old_guests(store);
}

storage_result storage_drain(storage *store, node_id node, bool is_draining)
{
    return storage_query(store, "UPDATE nodes SET is_draining = $2 WHERE id = $1 RETURNING id",
                         SQL_VALUES(sql_integer(node), sql_integer(is_draining)));
}

bool storage_list_nodes(storage *store, buffer *node_records)
{
    bool is_read = database_run(
        &store->db, "SELECT id, name, roles, content, simulation, is_on_bus, connections,"
                    " is_draining, is_alone, renewals, unixepoch() - renewed_at, count(host),"
                    " CAST(sum(players) AS bigint), clock_origin"
                    " FROM nodes LEFT JOIN zones ON host = id GROUP BY id ORDER BY id");
    for (size_t i = 0; i < store->db.rows.count; i++) {
        const sql_value *row = store->db.rows.items[i];
        node_record node = {
            .id = row[0].integer,
            .roles = (unsigned)row[2].integer,
            .content = (uint64_t)row[3].integer,
            .simulation = (uint32_t)row[4].integer,
            .is_on_bus = row[5].integer != 0,
            .connections = row[6].integer,
            .is_draining = row[7].integer != 0,
            .is_alone = row[8].integer != 0,
            .renewals = row[9].integer,
            .silence = row[10].integer,
            .zones = row[11].integer,
            .players = row[12].integer,
            .clock_origin = row[13].real,
        };
        snprintf(node.name, sizeof node.name, "%s", row[1].text);
        buffer_add(node_records, &node, sizeof node);
    }
    return is_read;
}
