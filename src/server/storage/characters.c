/* Reading and deleting characters, and the lives of guests. */
#include "server/storage/tables.h"

#include <stdio.h>

enum {
    GUEST_GRACE_SECONDS = 60 /* for another host to claim one whose own has gone */
};

#define SELECT_CHARACTER                                                                \
    "SELECT c.id, c.account, coalesce(a.role, 'player'), a.password_version, c.name,"   \
    " c.class, n.id, c.epoch, c.revision, l.number, c.copy, unixepoch() - c.played_at," \
    " c.state FROM characters AS c LEFT JOIN accounts AS a ON a.id = c.account"         \
    " LEFT JOIN logins AS l ON l.character = c.id LEFT JOIN nodes AS n ON n.id = c.owner "

void storage_read_label(const sql_value *name_and_class, character_label *label)
{
    snprintf(label->name, sizeof label->name, "%s", name_and_class[0].text);
    snprintf(label->class_id, sizeof label->class_id, "%s", name_and_class[1].text);
}

static storage_result take_character(storage *store, storage_result result, stored_character *found)
{
    if (result != STORAGE_OK) {
        return result;
    }
    const sql_value *row = store->db.rows.items[0];
    /* Both times are whole seconds, and it must never count more than have passed. */
    int64_t absence = row[11].integer - 1;
    *found = (stored_character){
        .id = row[0].integer,
        .account = row[1].integer,
        .role = role_named(row[2].text),
        .password_version = row[3].integer,
        .owner = row[6].integer,
        .epoch = row[7].integer,
        .revision = row[8].integer,
        .login = row[9].integer,
        .copy = row[10].integer,
        .absence = absence > 0 ? (double)absence : 0,
        .state = found->state,
    };
    storage_read_label(&row[4], &found->label);
    found->state.size = 0;
    buffer_add(&found->state, row[12].bytes, row[12].size);
    storage_apply_unsaved(store, found);
    return STORAGE_OK;
}

storage_result storage_find_character(storage *store, const char *name, stored_character *found)
{
    const char *sql = SELECT_CHARACTER "WHERE c.id = " ID_BY_NAME("characters");
    return take_character(store, storage_query_by_name(store, sql, name, NULL, 0), found);
}

storage_result storage_read_character(storage *store, int64_t character, stored_character *found)
{
    const char *sql = SELECT_CHARACTER "WHERE c.id = $1";
    return take_character(store, storage_query(store, sql, SQL_VALUES(sql_integer(character))),
                          found);
}

storage_result storage_add_guest(storage *store, const char *name, const char *class_id,
                                 stored_character *added)
{
    if (!storage_delete_old_guests(store)) {
        return STORAGE_FAILED;
    }
    storage_result result = storage_add_character(store, 0, name, class_id);
    return result == STORAGE_OK ? storage_find_character(store, name, added) : result;
}

/* The grace runs from when the owner is found gone, as an idle guest's last save may be old. */
bool storage_delete_old_guests(storage *store)
{
    return database_run(&store->db, "UPDATE characters SET owner = 0, abandoned_at = unixepoch()"
                                    " WHERE (id, epoch) IN (SELECT id, epoch FROM characters AS c"
                                    " WHERE account IS NULL AND owner <> 0 AND NOT" NODE_EXISTS(
                                        "c.owner") ")") &&
           database_query(&store->db,
                          "DELETE FROM characters"
                          " WHERE account IS NULL AND owner = 0"
                          " AND coalesce(abandoned_at, played_at) < unixepoch() - $1",
                          SQL_VALUES(sql_integer(GUEST_GRACE_SECONDS)));
}

/* Ids are never used again, so a save of it that still waits will change nothing. */
storage_result storage_delete_character(storage *store, int64_t character)
{
    storage_result result =
        storage_query(store,
                      "DELETE FROM characters WHERE (id, epoch) IN"
                      " (SELECT id, epoch FROM characters AS c"
                      " WHERE id = $1 AND ($2 = 0 OR NOT" NODE_EXISTS("c.owner") ")) RETURNING id",
                      SQL_VALUES(sql_integer(character), sql_integer(store->is_shared)));
    if (result != STORAGE_ABSENT) {
        return result;
    }
    result = storage_query(store, "SELECT 1 FROM characters WHERE id = $1",
                           SQL_VALUES(sql_integer(character)));
    return result == STORAGE_OK ? STORAGE_TAKEN : result;
}
