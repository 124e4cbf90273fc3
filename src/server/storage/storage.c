/* Accounts, characters and zones' flags. */
#include "server/storage/storage.h"

#include "memory/heap.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SELECT_ACCOUNT "SELECT id, name, password_hash, role, password_version FROM accounts "
#define SELECT_CHARACTER                                                             \
    "SELECT c.id, c.account, a.role, c.name, c.class, c.state, a.password_version, " \
    "unixepoch() - c.played_at "                                                     \
    "FROM characters AS c JOIN accounts AS a ON a.id = c.account "

/* The row that has the name ?1. Its legacy key comes first, so an old name finds what it did. */
#define ID_BY_NAME(table)                                                         \
    "(SELECT id FROM " table " WHERE name_key IN (key_of(?1), legacy_key_of(?1))" \
    " ORDER BY name_key = legacy_key_of(?1) DESC LIMIT 1)"

/* Whether the name ?1 is taken, and whether one that looks like it is. */
#define CHECK_NAME(table)                                       \
    "SELECT " ID_BY_NAME(table) " IS NOT NULL,"                 \
                                " EXISTS (SELECT 1 FROM " table \
                                " WHERE name_skeleton = skeleton_of(?1))"

typedef struct unsaved {
    int64_t character;
    token_hash token;
    buffer state;
} unsaved;

static void forget_unsaved(storage *store)
{
    for (size_t i = 0; i < store->unsaved_count; i++) {
        buffer_free(&store->unsaved[i].state);
    }
    store->unsaved_count = 0;
    zone_flags_free(&store->unsaved_flags);
}

bool storage_open(storage *store, const char *path, database_use use)
{
    *store = (storage){0};
    return database_open(&store->db, path, use);
}

void storage_close(storage *store)
{
    forget_unsaved(store);
    free(store->unsaved);
    store->unsaved = NULL;
    database_close(&store->db);
}

/* A statement whose first parameter is this name. */
static sqlite3_stmt *prepare_named(storage *store, const char *sql, const char *name)
{
    sqlite3_stmt *statement = database_prepare(&store->db, sql);
    sqlite3_bind_text(statement, 1, name, -1, SQLITE_STATIC);
    return statement;
}

static sqlite3_stmt *prepare_with_id(storage *store, const char *sql, int64_t id)
{
    sqlite3_stmt *statement = database_prepare(&store->db, sql);
    sqlite3_bind_int64(statement, 1, id);
    return statement;
}

static const char *text_at(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return text == NULL ? "" : (const char *)text;
}

static storage_result first_row(storage *store, sqlite3_stmt *query)
{
    int result = database_step(&store->db, query);
    if (result == SQLITE_ROW) {
        return STORAGE_OK;
    }
    return result == SQLITE_DONE ? STORAGE_ABSENT : STORAGE_FAILED;
}

/* Runs a statement that changes one row, and finalizes it. */
static storage_result change(storage *store, sqlite3_stmt *statement, storage_result if_unchanged)
{
    int result = database_step(&store->db, statement);
    sqlite3_finalize(statement);
    if (result == SQLITE_DONE) {
        return sqlite3_changes(store->db.handle) > 0 ? STORAGE_OK : if_unchanged;
    }
    return result == SQLITE_CONSTRAINT ? STORAGE_TAKEN : STORAGE_FAILED;
}

static void read_label(sqlite3_stmt *row, int column, character_label *label)
{
    snprintf(label->name, sizeof label->name, "%s", text_at(row, column));
    snprintf(label->class_id, sizeof label->class_id, "%s", text_at(row, column + 1));
}

static storage_result list_characters(storage *store, stored_account *account)
{
    sqlite3_stmt *query = prepare_with_id(
        store, "SELECT name, class FROM characters WHERE account = ? ORDER BY id", account->id);
    storage_result result = first_row(store, query);
    while (result == STORAGE_OK && account->character_count < STORAGE_MAX_CHARACTERS) {
        read_label(query, 0, &account->characters[account->character_count++]);
        result = first_row(store, query);
    }
    sqlite3_finalize(query);
    return result == STORAGE_FAILED ? result : STORAGE_OK;
}

/* Finalizes the query. */
static storage_result read_account(storage *store, sqlite3_stmt *query, stored_account *account)
{
    storage_result result = first_row(store, query);
    if (result == STORAGE_OK) {
        *account = (stored_account){.id = sqlite3_column_int64(query, 0),
                                    .role = role_named(text_at(query, 3)),
                                    .password_version = sqlite3_column_int64(query, 4)};
        snprintf(account->name, sizeof account->name, "%s", text_at(query, 1));
        snprintf(account->password_hash, sizeof account->password_hash, "%s", text_at(query, 2));
    }
    sqlite3_finalize(query);
    return result == STORAGE_OK ? list_characters(store, account) : result;
}

storage_result storage_find_account(storage *store, const char *name, stored_account *account)
{
    const char *sql = SELECT_ACCOUNT "WHERE id = " ID_BY_NAME("accounts");
    return read_account(store, prepare_named(store, sql, name), account);
}

storage_result storage_read_account(storage *store, int64_t id, stored_account *account)
{
    return read_account(store, prepare_with_id(store, SELECT_ACCOUNT "WHERE id = ?", id), account);
}

static storage_result check_name(storage *store, const char *sql, const char *name)
{
    sqlite3_stmt *query = prepare_named(store, sql, name);
    storage_result result = first_row(store, query);
    if (result == STORAGE_OK && sqlite3_column_int(query, 0) != 0) {
        result = STORAGE_TAKEN;
    } else if (result == STORAGE_OK && sqlite3_column_int(query, 1) != 0) {
        result = STORAGE_LOOKALIKE;
    }
    sqlite3_finalize(query);
    return result;
}

storage_result storage_check_account_name(storage *store, const char *name)
{
    return check_name(store, CHECK_NAME("accounts"), name);
}

storage_result storage_check_character_name(storage *store, const char *name)
{
    return check_name(store, CHECK_NAME("characters"), name);
}

storage_result storage_add_account(storage *store, const char *name, const char *hash)
{
    storage_result result = storage_check_account_name(store, name);
    if (result != STORAGE_OK) {
        return result;
    }
    sqlite3_stmt *insert =
        prepare_named(store,
                      "INSERT INTO accounts (name, name_key, name_skeleton, password_hash) "
                      "VALUES (normal_form_of(?1), key_of(?1), skeleton_of(?1), ?2)",
                      name);
    sqlite3_bind_text(insert, 2, hash, -1, SQLITE_STATIC);
    return change(store, insert, STORAGE_FAILED);
}

storage_result storage_set_role(storage *store, const char *name, enum role role)
{
    sqlite3_stmt *update = prepare_named(
        store, "UPDATE accounts SET role = ?2 WHERE id = " ID_BY_NAME("accounts"), name);
    sqlite3_bind_text(update, 2, role_name(role), -1, SQLITE_STATIC);
    return change(store, update, STORAGE_ABSENT);
}

storage_result storage_set_password(storage *store, stored_account *account)
{
    sqlite3_stmt *update = prepare_with_id(
        store, "UPDATE accounts SET password_hash = ?2 WHERE id = ?1 AND password_version = ?3",
        account->id);
    sqlite3_bind_text(update, 2, account->password_hash, -1, SQLITE_STATIC);
    sqlite3_bind_int64(update, 3, account->password_version);
    storage_result result = change(store, update, STORAGE_ABSENT);
    if (result == STORAGE_OK) {
        account->password_version++; /* as the table's trigger has */
        store->has_changed_password = true;
    }
    return result;
}

bool storage_list_statuses(storage *store, buffer *statuses)
{
    sqlite3_stmt *query =
        database_prepare(&store->db, "SELECT id, password_version, role FROM accounts "
                                     "WHERE role <> 'player' OR password_version > 0 ORDER BY id");
    storage_result result = first_row(store, query);
    for (; result == STORAGE_OK; result = first_row(store, query)) {
        account_status status = {sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1),
                                 role_named(text_at(query, 2))};
        buffer_add(statuses, &status, sizeof status);
    }
    sqlite3_finalize(query);
    return result != STORAGE_FAILED;
}

bool storage_each_privileged(storage *store,
                             void (*visit)(void *context, int64_t account, const char *name,
                                           enum role role),
                             void *context)
{
    sqlite3_stmt *query = database_prepare(
        &store->db, "SELECT id, name, role FROM accounts WHERE role <> 'player' ORDER BY name_key");
    storage_result result = first_row(store, query);
    for (; result == STORAGE_OK; result = first_row(store, query)) {
        visit(context, sqlite3_column_int64(query, 0), text_at(query, 1),
              role_named(text_at(query, 2)));
    }
    sqlite3_finalize(query);
    return result != STORAGE_FAILED;
}

/* The index of the character in `unsaved`, or where it would be inserted. */
static size_t index_of(const storage *store, int64_t character)
{
    size_t low = 0;
    for (size_t high = store->unsaved_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (store->unsaved[middle].character < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static unsaved *find_unsaved(const storage *store, int64_t character)
{
    size_t index = index_of(store, character);
    bool is_there = index < store->unsaved_count && store->unsaved[index].character == character;
    return is_there ? &store->unsaved[index] : NULL;
}

/* Finalizes the query. */
static storage_result read_character(storage *store, sqlite3_stmt *query, stored_character *found)
{
    storage_result result = first_row(store, query);
    if (result == STORAGE_OK) {
        found->id = sqlite3_column_int64(query, 0);
        found->account = sqlite3_column_int64(query, 1);
        found->role = role_named(text_at(query, 2));
        found->password_version = sqlite3_column_int64(query, 6);
        read_label(query, 3, &found->label);
        const unsaved *newer = find_unsaved(store, found->id);
        found->state.size = 0;
        found->absence = 0;
        if (newer != NULL && newer->state.size > 0) {
            buffer_add(&found->state, newer->state.data, newer->state.size);
        } else {
            /* Both times are whole seconds, and it must never count more than have passed. */
            found->absence = fmax(sqlite3_column_double(query, 7) - 1, 0);
            const void *state = sqlite3_column_blob(query, 5);
            buffer_add(&found->state, state, (size_t)sqlite3_column_bytes(query, 5));
        }
    }
    sqlite3_finalize(query);
    return result;
}

storage_result storage_find_character(storage *store, const char *name, stored_character *found)
{
    return read_character(
        store,
        prepare_named(store, SELECT_CHARACTER "WHERE c.id = " ID_BY_NAME("characters"), name),
        found);
}

/* A token that waits to be written replaces the one in the file. */
storage_result storage_find_by_token(storage *store, const token_hash *token,
                                     stored_character *found)
{
    for (size_t i = 0; i < store->unsaved_count; i++) {
        const unsaved *entry = &store->unsaved[i];
        if (memcmp(entry->token.bytes, token->bytes, sizeof token->bytes) == 0) {
            sqlite3_stmt *query =
                prepare_with_id(store, SELECT_CHARACTER "WHERE c.id = ? AND a.password_version = ?",
                                entry->character);
            sqlite3_bind_int64(query, 2, entry->token.password_version);
            return read_character(store, query, found);
        }
    }
    sqlite3_stmt *query = database_prepare(
        &store->db, SELECT_CHARACTER "WHERE c.token_hash = ? AND c.played_at > unixepoch() - ?");
    sqlite3_bind_blob(query, 1, token->bytes, sizeof token->bytes, SQLITE_STATIC);
    sqlite3_bind_int(query, 2, STORAGE_TOKEN_SECONDS);
    storage_result result = read_character(store, query, found);
    return result == STORAGE_OK && find_unsaved(store, found->id) != NULL ? STORAGE_ABSENT : result;
}

storage_result storage_add_character(storage *store, int64_t account, const char *name,
                                     const char *class_id)
{
    storage_result result = storage_check_character_name(store, name);
    if (result != STORAGE_OK) {
        return result;
    }
    sqlite3_stmt *insert =
        prepare_named(store,
                      "INSERT INTO characters (name, name_key, name_skeleton, class, account) "
                      "SELECT normal_form_of(?1), key_of(?1), skeleton_of(?1), ?2, ?3 "
                      "WHERE (SELECT count(*) FROM characters WHERE account = ?3) < ?4",
                      name);
    sqlite3_bind_text(insert, 2, class_id, -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 3, account);
    sqlite3_bind_int(insert, 4, STORAGE_MAX_CHARACTERS);
    return change(store, insert, STORAGE_FULL);
}

/* Ids are never used again, so a save of it that still waits will change nothing. */
storage_result storage_delete_character(storage *store, int64_t character)
{
    return change(store, prepare_with_id(store, "DELETE FROM characters WHERE id = ?", character),
                  STORAGE_ABSENT);
}

void storage_put(storage *store, int64_t character, const token_hash *token, const void *state,
                 size_t size)
{
    unsaved *entry = find_unsaved(store, character);
    if (entry == NULL) {
        size_t index = index_of(store, character);
        HEAP_RESERVE(store->unsaved, store->unsaved_capacity, store->unsaved_count + 1);
        entry = &store->unsaved[index];
        memmove(entry + 1, entry, (store->unsaved_count++ - index) * sizeof *entry);
        *entry = (unsaved){.character = character};
    }
    entry->token = *token;
    if (size > 0) {
        entry->state.size = 0;
        buffer_add(&entry->state, state, size);
    }
}

bool storage_end_tokens(storage *store, int64_t account)
{
    sqlite3_stmt *query =
        prepare_with_id(store, "SELECT id FROM characters WHERE account = ?", account);
    storage_result result = first_row(store, query);
    for (; result == STORAGE_OK; result = first_row(store, query)) {
        storage_put(store, sqlite3_column_int64(query, 0), &(token_hash){0}, NULL, 0);
    }
    sqlite3_finalize(query);
    return result != STORAGE_FAILED;
}

static bool write_unsaved(storage *store)
{
    sqlite3_stmt *update = database_prepare(
        &store->db, "UPDATE characters SET state = coalesce(?2, state), played_at = unixepoch(), "
                    "revision = revision + (?2 IS NOT NULL), "
                    "token_hash = (SELECT nullif(?3, zeroblob(32)) FROM accounts "
                    "WHERE id = account AND password_version = ?4) "
                    "WHERE id = ?1");
    bool is_written = true;
    for (size_t i = 0; is_written && i < store->unsaved_count; i++) {
        const unsaved *entry = &store->unsaved[i];
        sqlite3_bind_int64(update, 1, entry->character);
        sqlite3_bind_blob64(update, 2, entry->state.data, entry->state.size, SQLITE_STATIC);
        sqlite3_bind_blob(update, 3, entry->token.bytes, sizeof entry->token.bytes, SQLITE_STATIC);
        sqlite3_bind_int64(update, 4, entry->token.password_version);
        is_written = database_step(&store->db, update) == SQLITE_DONE;
        sqlite3_reset(update);
    }
    sqlite3_finalize(update);
    return is_written;
}

/* If the content has changed how it spells a name, the row that was written last counts. */
bool storage_read_flags(storage *store, zone_flag_list *flags)
{
    sqlite3_stmt *query =
        database_prepare(&store->db, "SELECT zone, name, value FROM zone_flags ORDER BY rowid");
    storage_result result = first_row(store, query);
    for (; result == STORAGE_OK; result = first_row(store, query)) {
        zone_flags_put(flags, text_at(query, 0), text_at(query, 1), sqlite3_column_int64(query, 2));
    }
    sqlite3_finalize(query);
    return result != STORAGE_FAILED;
}

void storage_put_flag(storage *store, const char *zone, const char *name, int64_t value)
{
    zone_flags_put(&store->unsaved_flags, zone, name, value);
}

static bool write_unsaved_flags(storage *store)
{
    bool is_written = true;
    for (size_t i = 0; is_written && i < store->unsaved_flags.count; i++) {
        const zone_flag *flag = &store->unsaved_flags.items[i];
        sqlite3_stmt *insert =
            prepare_named(store, "REPLACE INTO zone_flags VALUES (?1, ?2, ?3)", flag->zone);
        sqlite3_bind_text(insert, 2, flag->name, -1, SQLITE_STATIC);
        sqlite3_bind_int64(insert, 3, flag->value);
        is_written = change(store, insert, STORAGE_FAILED) == STORAGE_OK;
    }
    return is_written;
}

bool storage_flush(storage *store)
{
    if (database_run(&store->db, "BEGIN IMMEDIATE") && write_unsaved(store) &&
        write_unsaved_flags(store) && database_run(&store->db, "COMMIT")) {
        forget_unsaved(store);
        return true;
    }
    /* Some failures have rolled back already, so this may fail too; the first reason stands. */
    sqlite3_exec(store->db.handle, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
