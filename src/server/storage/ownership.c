/*
 * Claiming and saving characters. Owner, epoch and revision are on the character's own row: a
 * statement that has waited for a row checks that row again, but reads other tables as they were.
 */
#include "server/storage/tables.h"

enum {
    SAVE_CHARACTER,
    SAVE_EPOCH,
    SAVE_REVISION,
    SAVE_OWNER,
    SAVE_ZONE,
    SAVE_COPY,
    SAVE_IS_AWAY,
    SAVE_STATE
};

#define SAVE_APPLIES " c.id = input.id AND c.epoch = input.epoch AND c.revision < input.revision "

static const sql_write save_write = {
    .columns = {{"id", SQL_INTEGER},
                {"epoch", SQL_INTEGER},
                {"revision", SQL_INTEGER},
                {"owner", SQL_INTEGER},
                {"zone", SQL_TEXT},
                {"copy", SQL_INTEGER},
                {"is_away", SQL_INTEGER},
                {"state", SQL_BLOB}},
    .key_count = 1,
    .changes = {"UPDATE characters AS c SET owner = input.owner,"
                " epoch = c.epoch + CASE WHEN input.owner IN (0, $1) THEN 0 ELSE 1 END,"
                " revision = input.revision, zone = input.zone, copy = input.copy,"
                " is_away = input.is_away, state = coalesce(input.state, c.state),"
                " played_at = CASE WHEN input.state IS NULL THEN c.played_at ELSE unixepoch() END"
                " FROM input"
                " WHERE" SAVE_APPLIES "AND (input.owner <> 0 OR c.account IS NOT NULL)",

                "DELETE FROM characters WHERE (id, epoch) IN"
                " (SELECT c.id, c.epoch FROM input, characters AS c"
                " WHERE" SAVE_APPLIES "AND input.owner = 0 AND c.account IS NULL)"},
    .query = "SELECT id FROM input WHERE owner = $1 AND NOT EXISTS"
             " (SELECT 1 FROM characters AS c WHERE c.id = input.id AND c.epoch = input.epoch)",
};

static const sql_value *unsaved_save(const storage *store, int64_t character)
{
    return storage_unsaved_row(store, &save_write, SQL_VALUES(sql_integer(character)));
}

void storage_put_character(storage *store, const character_save *save)
{
    sql_value state = sql_blob(save->state, save->size);
    const sql_value *held = unsaved_save(store, save->character);
    if (held != NULL && held[SAVE_EPOCH].integer > save->epoch) {
        return;
    }
    if (held != NULL && held[SAVE_EPOCH].integer == save->epoch) {
        if (held[SAVE_REVISION].integer >= save->revision) {
            return;
        }
        state = save->size > 0 ? state : held[SAVE_STATE];
    }
    storage_put_row(store, &save_write,
                    SQL_VALUES(sql_integer(save->character), sql_integer(save->epoch),
                               sql_integer(save->revision), sql_integer(save->owner),
                               sql_text(save->zone), sql_integer(save->copy),
                               sql_integer(save->is_away), state));
}

size_t storage_count_unsaved_characters(const storage *store)
{
    return storage_unsaved_rows(store, &save_write)->count;
}

void storage_apply_unsaved(const storage *store, stored_character *character)
{
    const sql_value *save = unsaved_save(store, character->id);
    if (save == NULL || save[SAVE_EPOCH].integer != character->epoch ||
        save[SAVE_REVISION].integer <= character->revision) {
        return;
    }
    character->revision = save[SAVE_REVISION].integer;
    character->copy = save[SAVE_COPY].integer;
    if (save[SAVE_STATE].size > 0) {
        character->absence = 0;
        character->state.size = 0;
        buffer_add(&character->state, save[SAVE_STATE].bytes, save[SAVE_STATE].size);
    }
}

/* An evicted node should hear that, and not that the character is another's. */
static storage_result check_self(storage *store)
{
    storage_result result = storage_query(store, "SELECT 1 FROM nodes WHERE id = $1",
                                          SQL_VALUES(sql_integer(store->self.id)));
    return result == STORAGE_ABSENT ? STORAGE_EVICTED : result;
}

/* Absent if the row has changed since it was read, or this node has been evicted. */
static storage_result take_unowned(storage *store, stored_character *found)
{
    storage_result result = storage_query(
        store,
        "UPDATE characters SET owner = $2, epoch = epoch + 1"
        " WHERE id = $1 AND epoch = $3 AND revision = $4"
        " AND NOT" NODE_EXISTS("characters.owner") "AND" NODE_EXISTS("$2") "RETURNING epoch",
        SQL_VALUES(sql_integer(found->id), sql_integer(store->self.id), sql_integer(found->epoch),
                   sql_integer(found->revision)));
    if (result == STORAGE_OK) {
        found->owner = store->self.id;
        found->epoch++;
    }
    return result;
}

static storage_result claim_shared(storage *store, int64_t character, stored_character *found)
{
    for (int i = 0; i < STORAGE_MAX_TRIES; i++) {
        storage_result result = storage_read_character(store, character, found);
        bool is_own = result == STORAGE_OK && found->owner != 0 && found->owner == store->self.id;
        if (result != STORAGE_OK || is_own) {
            return result;
        }
        result = found->owner == 0 ? take_unowned(store, found) : STORAGE_ABSENT;
        if (result != STORAGE_ABSENT) {
            return result;
        }
        result = check_self(store);
        if (result != STORAGE_OK || found->owner != 0) {
            return result == STORAGE_OK ? STORAGE_TAKEN : result;
        }
    }
    return storage_give_up(store);
}

storage_result storage_claim(storage *store, int64_t character, stored_character *found)
{
    if (!store->is_shared) {
        storage_result result = storage_read_character(store, character, found);
        found->owner = store->self.id;
        return result;
    }
    storage_result result =
        unsaved_save(store, character) != NULL ? storage_write_unsaved(store) : STORAGE_OK;
    return result == STORAGE_OK ? claim_shared(store, character, found) : result;
}

void storage_claim_ahead(storage *store, const int64_t *characters, size_t count)
{
    static const sql_write claim_write = {
        .columns = {{"id", SQL_INTEGER}},
        .changes = {"UPDATE characters SET owner = $1, epoch = epoch + 1"
                    " WHERE (id, epoch) IN (SELECT c.id, c.epoch FROM input, characters AS c"
                    " WHERE c.id = input.id AND NOT" NODE_EXISTS("c.owner") ")"},
    };
    sql_batch batch = {.write = &claim_write};
    sql_rows_add_integers(&batch.rows, characters, count);
    database_request(&store->db,
                     &(sql_request){"SELECT id FROM nodes WHERE id = $1",
                                    SQL_VALUES(sql_integer(store->self.id)), &batch, 1});
    sql_rows_free(&batch.rows);
}

bool storage_list_owned(storage *store, buffer *releases)
{
    bool is_read = database_query(
        &store->db, "SELECT id, epoch, revision, copy FROM characters WHERE owner = $1 ORDER BY id",
        SQL_VALUES(sql_integer(store->self.id)));
    for (size_t i = 0; i < store->db.rows.count; i++) {
        const sql_value *row = store->db.rows.items[i];
        character_save release = {.character = row[0].integer,
                                  .epoch = row[1].integer,
                                  .revision = row[2].integer + 1,
                                  .zone = "",
                                  .copy = row[3].integer};
        buffer_add(releases, &release, sizeof release);
    }
    return is_read;
}

int64_t storage_each_online(storage *store, int64_t limit,
                            void (*visit)(void *context, const online_character *character),
                            void *context)
{
    if (!database_query(&store->db,
                        "SELECT count(*) OVER (), c.name, class, zone, coalesce(role, 'player'),"
                        " account, is_away FROM nodes AS n JOIN characters AS c ON owner = n.id"
                        " LEFT JOIN accounts AS a ON a.id = account ORDER BY c.id LIMIT $1",
                        SQL_VALUES(sql_integer(limit)))) {
        return -1;
    }
    const sql_rows *rows = &store->db.rows;
    for (size_t i = 0; i < rows->count; i++) {
        const sql_value *row = rows->items[i];
        online_character character = {.zone = row[3].text,
                                      .role = role_named(row[4].text),
                                      .is_guest = row[5].integer == 0,
                                      .is_away = row[6].integer != 0};
        storage_read_label(&row[1], &character.label);
        visit(context, &character);
    }
    return rows->count > 0 ? rows->items[0][0].integer : 0;
}
