/* The bosses that are dead in each copy, and the characters that are bound to it. */
#include "server/storage/instances.h"
#include "server/storage/tables.h"

#include <math.h>
#include <stdlib.h>

static const sql_write defeat_write = {
    .columns = {{"zone", SQL_TEXT},
                {"copy", SQL_INTEGER},
                {"flag", SQL_TEXT},
                {"deaths", SQL_INTEGER},
                {"seconds", SQL_INTEGER}},
    .key_count = 3,
    .changes = {"INSERT INTO defeats (zone, copy, flag, deaths, ends_at)"
                " SELECT zone, copy, flag, deaths, unixepoch() + seconds FROM input WHERE true"
                " ON CONFLICT (zone, copy, flag)"
                " DO UPDATE SET deaths = excluded.deaths, ends_at = excluded.ends_at"},
};

static const sql_write lockout_write = {
    .columns = {{"id", SQL_INTEGER},
                {"zone", SQL_TEXT},
                {"copy", SQL_INTEGER},
                {"seconds", SQL_INTEGER}},
    .key_count = 2,
    .changes = {"INSERT INTO lockouts (character, zone, copy, ends_at)"
                " SELECT id, zone, copy, unixepoch() + seconds FROM input WHERE true"
                " ON CONFLICT (character, zone) DO UPDATE SET"
                " copy = excluded.copy, ends_at = excluded.ends_at"},
};

void storage_put_defeat(storage *store, const char *zone, int64_t copy, const char *flag,
                        int64_t deaths, double lockout)
{
    char *zone_key = storage_id_key(zone);
    char *flag_key = storage_id_key(flag);
    storage_put_row(store, &defeat_write,
                    SQL_VALUES(sql_text(zone_key), sql_integer(copy), sql_text(flag_key),
                               sql_integer(deaths), sql_integer((int64_t)ceil(lockout))));
    free(zone_key);
    free(flag_key);
}

void storage_put_lockout(storage *store, const char *zone, int64_t copy, int64_t character,
                         double lockout)
{
    char *key = storage_id_key(zone);
    storage_put_row(store, &lockout_write,
                    SQL_VALUES(sql_integer(character), sql_text(key), sql_integer(copy),
                               sql_integer((int64_t)ceil(lockout))));
    free(key);
}

bool storage_write_lockouts(storage *store)
{
    return storage_write_if_queued(store, &defeat_write) &&
           storage_write_if_queued(store, &lockout_write);
}

/* The query gives a zone, a name and a value. */
static bool read_as_flags(storage *store, const char *sql, const sql_value *parameters,
                          size_t count, zone_flag_list *flags)
{
    if (!storage_write_lockouts(store) || !database_query(&store->db, sql, parameters, count)) {
        return false;
    }
    for (size_t i = 0; i < store->db.rows.count; i++) {
        const sql_value *row = store->db.rows.items[i];
        zone_flags_put(flags, row[0].text, row[1].text, row[2].integer);
    }
    return true;
}

bool storage_read_defeats(storage *store, const char *zone, int64_t copy, zone_flag_list *flags)
{
    char *key = storage_id_key(zone);
    bool is_read = read_as_flags(
        store, "SELECT zone, flag, deaths FROM defeats WHERE zone = $1 AND copy = $2 ORDER BY flag",
        SQL_VALUES(sql_text(key), sql_integer(copy)), flags);
    free(key);
    return is_read;
}

bool storage_read_lockouts(storage *store, int64_t character, zone_flag_list *flags)
{
    return read_as_flags(store,
                         "SELECT zone, flag, l.ends_at - unixepoch()"
                         " FROM lockouts AS l JOIN defeats USING (zone, copy)"
                         " WHERE l.character = $1 AND l.ends_at >= unixepoch() ORDER BY zone, flag",
                         SQL_VALUES(sql_integer(character)), flags);
}
