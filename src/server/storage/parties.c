/* The members of parties. */
#include "server/storage/parties.h"

#include "server/storage/tables.h"

enum {
    PURGE_AFTER_SECONDS = 30 * 24 * 60 * 60
};

static const sql_write member_write = {
    .columns = {{"id", SQL_INTEGER},
                {"party", SQL_INTEGER},
                {"seniority", SQL_INTEGER},
                {"version", SQL_INTEGER}},
    .key_count = 1,
    .changes = {"INSERT INTO party_members (character, party, seniority, version)"
                " SELECT id, party, seniority, version FROM input WHERE true"
                " ON CONFLICT (character) DO UPDATE SET party = excluded.party,"
                " seniority = excluded.seniority, version = excluded.version,"
                " changed_at = unixepoch()"},
};

/* It has no key, so only the latest is queued. */
static const sql_write version_write = {
    .columns = {{"version", SQL_INTEGER}},
    .changes = {"UPDATE cluster SET party_version = input.version FROM input"},
};

#define MEMBER_VALUES(row, version)                                      \
    SQL_VALUES(sql_integer((row)->character), sql_integer((row)->party), \
               sql_integer((row)->seniority), sql_integer(version))

/* One statement, so that the version and the rows are of one moment. */
bool storage_read_parties(storage *store, int64_t since, party_update *update)
{
    if (storage_query(store,
                      "SELECT party_version, m.character, CASE WHEN c.id NOTNULL THEN party END,"
                      " seniority, account, name, class FROM cluster"
                      " LEFT JOIN party_members AS m ON version > $1"
                      " LEFT JOIN characters AS c ON c.id = m.character ORDER BY party, seniority",
                      SQL_VALUES(sql_integer(since))) != STORAGE_OK) {
        return false;
    }
    const sql_rows *rows = &store->db.rows;
    update->version = rows->items[0][0].integer;
    update->rows.size = 0;
    for (size_t i = 0; i < rows->count && rows->items[i][1].type != SQL_NULL; i++) {
        const sql_value *values = rows->items[i];
        party_row row = {.character = values[1].integer,
                         .party = values[2].integer,
                         .seniority = values[3].integer,
                         .is_guest = values[4].integer == 0};
        storage_read_label(&values[5], &row.label);
        buffer_add(&update->rows, &row, sizeof row);
    }
    return true;
}

/*
 * The last member of a party keeps its copies of instances, as if it had been in them alone. That
 * is true of it already, so this need not be one write with the change.
 */
static bool inherit_copies(storage *store, const party_change *change)
{
    return change->ended_party == 0 ||
           database_query(&store->db,
                          "UPDATE seats AS s SET party = 0 WHERE s.character = $1 AND party = $2",
                          SQL_VALUES(sql_integer(change->rows[change->count - 1].character),
                                     sql_integer(change->ended_party)));
}

storage_result storage_change_parties(storage *store, const party_change *change)
{
    if (!inherit_copies(store, change)) {
        return STORAGE_FAILED;
    }
    sql_batch batch = {.write = &member_write};
    for (size_t i = 0; i < change->count; i++) {
        sql_rows_add(&batch.rows, MEMBER_VALUES(&change->rows[i], change->version));
    }
    bool is_done = database_request(
        &store->db, &(sql_request){"UPDATE cluster SET party_version = $1"
                                   " WHERE party_version = $1 - 1 RETURNING party_version",
                                   SQL_VALUES(sql_integer(change->version)), &batch, 1});
    sql_rows_free(&batch.rows);
    if (!is_done) {
        return STORAGE_FAILED;
    }
    return store->db.rows.count > 0 ? STORAGE_OK : STORAGE_TAKEN;
}

/* A guest's row is only for choosing copies, until the next start. */
void storage_put_parties(storage *store, const party_change *change)
{
    inherit_copies(store, change);
    storage_put_row(store, &version_write, SQL_VALUES(sql_integer(change->version)));
    for (size_t i = 0; i < change->count; i++) {
        storage_put_row(store, &member_write, MEMBER_VALUES(&change->rows[i], change->version));
    }
}

bool storage_write_members(storage *store)
{
    return storage_write_if_queued(store, &member_write);
}

bool storage_purge_parties(storage *store)
{
    return database_query(&store->db,
                          "DELETE FROM party_members WHERE changed_at < unixepoch() - $1"
                          " AND (party = 0 OR NOT EXISTS"
                          " (SELECT 1 FROM characters WHERE id = party_members.character))",
                          SQL_VALUES(sql_integer(PURGE_AFTER_SECONDS)));
}
