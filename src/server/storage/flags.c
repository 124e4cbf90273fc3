/* The flags that zones keep across restarts. */
#include "server/storage/tables.h"

#include <stdlib.h>
#include <string.h>

static const sql_write flag_write = {
    .columns = {{"zone", SQL_TEXT}, {"name", SQL_TEXT}, {"value", SQL_INTEGER}},
    .key_count = 2,
    /* SQLite needs the WHERE to tell that ON from a join's. */
    .changes = {"INSERT INTO zone_flags (zone, name, value) SELECT * FROM input WHERE true"
                " ON CONFLICT (zone, name) DO UPDATE SET value = excluded.value"},
};

void storage_put_flag(storage *store, const char *zone, const char *name, int64_t value)
{
    char *zone_key = storage_id_key(zone);
    char *name_key = storage_id_key(name);
    storage_put_row(store, &flag_write,
                    SQL_VALUES(sql_text(zone_key), sql_text(name_key), sql_integer(value)));
    free(zone_key);
    free(name_key);
}

/* With no key, those of every zone. */
static void add_flags(const sql_rows *rows, const char *zone_key, zone_flag_list *flags)
{
    for (size_t i = 0; i < rows->count; i++) {
        const sql_value *row = rows->items[i];
        if (zone_key == NULL || strcmp(row[0].text, zone_key) == 0) {
            zone_flags_put(flags, row[0].text, row[1].text, row[2].integer);
        }
    }
}

bool storage_read_flags(storage *store, zone_flag_list *flags)
{
    bool is_read = database_run(&store->db, "SELECT zone, name, value FROM zone_flags");
    add_flags(&store->db.rows, NULL, flags);
    add_flags(storage_unsaved_rows(store, &flag_write), NULL, flags);
    return is_read;
}

bool storage_read_zone_flags(storage *store, const char *zone, zone_flag_list *flags)
{
    char *key = storage_id_key(zone);
    bool is_read =
        database_query(&store->db, "SELECT zone, name, value FROM zone_flags WHERE zone = $1",
                       SQL_VALUES(sql_text(key)));
    add_flags(&store->db.rows, key, flags);
    add_flags(storage_unsaved_rows(store, &flag_write), key, flags);
    free(key);
    return is_read;
}
