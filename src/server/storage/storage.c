/* Accounts and characters. */
#include "server/storage/storage.h"

#include "memory/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SELECT_CHARACTER                                        \
    "SELECT c.id, c.account, a.role, c.name, c.class, c.state " \
    "FROM characters AS c JOIN accounts AS a ON a.id = c.account WHERE "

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

/* A statement whose first parameter is the key of this name. */
static sqlite3_stmt *prepare_named(storage *store, const char *sql, const char *name)
{
    buffer key = {0};
    text_add_folded(&key, name);
    sqlite3_stmt *statement = database_prepare(&store->db, sql);
    sqlite3_bind_text(statement, 1, buffer_text(&key), -1, SQLITE_TRANSIENT);
    buffer_free(&key);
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
    sqlite3_stmt *query = database_prepare(
        &store->db, "SELECT name, class FROM characters WHERE account = ? ORDER BY id");
    sqlite3_bind_int64(query, 1, account->id);
    storage_result result = first_row(store, query);
    while (result == STORAGE_OK && account->character_count < STORAGE_MAX_CHARACTERS) {
        read_label(query, 0, &account->characters[account->character_count++]);
        result = first_row(store, query);
    }
    sqlite3_finalize(query);
    return result == STORAGE_FAILED ? result : STORAGE_OK;
}

storage_result storage_find_account(storage *store, const char *name, stored_account *account)
{
    sqlite3_stmt *query = prepare_named(
        store, "SELECT id, name, password_hash, role FROM accounts WHERE name_key = ?", name);
    storage_result result = first_row(store, query);
    if (result == STORAGE_OK) {
        *account = (stored_account){.id = sqlite3_column_int64(query, 0),
                                    .role = role_named(text_at(query, 3))};
        snprintf(account->name, sizeof account->name, "%s", text_at(query, 1));
        snprintf(account->password_hash, sizeof account->password_hash, "%s", text_at(query, 2));
    }
    sqlite3_finalize(query);
    return result == STORAGE_OK ? list_characters(store, account) : result;
}

storage_result storage_add_account(storage *store, const char *name, const char *hash)
{
    sqlite3_stmt *insert = prepare_named(
        store, "INSERT INTO accounts (name_key, name, password_hash) VALUES (?, ?, ?)", name);
    sqlite3_bind_text(insert, 2, name, -1, SQLITE_STATIC);
    sqlite3_bind_text(insert, 3, hash, -1, SQLITE_STATIC);
    return change(store, insert, STORAGE_FAILED);
}

storage_result storage_set_role(storage *store, const char *name, enum role role)
{
    sqlite3_stmt *update =
        prepare_named(store, "UPDATE accounts SET role = ?2 WHERE name_key = ?1", name);
    sqlite3_bind_text(update, 2, role_name(role), -1, SQLITE_STATIC);
    return change(store, update, STORAGE_ABSENT);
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
        read_label(query, 3, &found->label);
        const unsaved *newer = find_unsaved(store, found->id);
        found->state.size = 0;
        if (newer != NULL && newer->state.size > 0) {
            buffer_add(&found->state, newer->state.data, newer->state.size);
        } else {
            const void *state = sqlite3_column_blob(query, 5);
            buffer_add(&found->state, state, (size_t)sqlite3_column_bytes(query, 5));
        }
    }
    sqlite3_finalize(query);
    return result;
}

storage_result storage_find_character(storage *store, const char *name, stored_character *found)
{
    return read_character(store, prepare_named(store, SELECT_CHARACTER "c.name_key = ?", name),
                          found);
}

storage_result storage_find_by_token(storage *store, const token_hash *token,
                                     stored_character *found)
{
    int64_t holder = 0;
    for (size_t i = 0; i < store->unsaved_count; i++) {
        if (memcmp(&store->unsaved[i].token, token, sizeof *token) == 0) {
            holder = store->unsaved[i].character;
        }
    }
    sqlite3_stmt *query =
        database_prepare(&store->db, SELECT_CHARACTER
                         "c.id = ? OR (c.token_hash = ? AND c.played_at > unixepoch() - ?)");
    sqlite3_bind_int64(query, 1, holder);
    sqlite3_bind_blob(query, 2, token->bytes, sizeof token->bytes, SQLITE_STATIC);
    sqlite3_bind_int(query, 3, STORAGE_TOKEN_SECONDS);
    storage_result result = read_character(store, query, found);
    bool is_replaced =
        result == STORAGE_OK && holder == 0 && find_unsaved(store, found->id) != NULL;
    return is_replaced ? STORAGE_ABSENT : result;
}

storage_result storage_add_character(storage *store, int64_t account, const character_label *label)
{
    sqlite3_stmt *insert = prepare_named(
        store,
        "INSERT INTO characters (name_key, name, class, account) SELECT ?1, ?2, ?3, ?4 "
        "WHERE (SELECT count(*) FROM characters WHERE account = ?4) < ?5",
        label->name);
    sqlite3_bind_text(insert, 2, label->name, -1, SQLITE_STATIC);
    sqlite3_bind_text(insert, 3, label->class_id, -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 4, account);
    sqlite3_bind_int(insert, 5, STORAGE_MAX_CHARACTERS);
    return change(store, insert, STORAGE_FULL);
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

static bool write_unsaved(storage *store)
{
    sqlite3_stmt *update = database_prepare(
        &store->db, "UPDATE characters SET state = coalesce(?2, state), played_at = unixepoch(), "
                    "revision = revision + (?2 IS NOT NULL), token_hash = nullif(?3, zeroblob(32)) "
                    "WHERE id = ?1");
    bool is_written = true;
    for (size_t i = 0; is_written && i < store->unsaved_count; i++) {
        const unsaved *entry = &store->unsaved[i];
        sqlite3_bind_int64(update, 1, entry->character);
        sqlite3_bind_blob64(update, 2, entry->state.data, entry->state.size, SQLITE_STATIC);
        sqlite3_bind_blob(update, 3, entry->token.bytes, sizeof entry->token.bytes, SQLITE_STATIC);
        is_written = database_step(&store->db, update) == SQLITE_DONE;
        sqlite3_reset(update);
    }
    sqlite3_finalize(update);
    return is_written;
}

bool storage_flush(storage *store)
{
    if (database_run(&store->db, "BEGIN IMMEDIATE") && write_unsaved(store) &&
        database_run(&store->db, "COMMIT")) {
        forget_unsaved(store);
        return true;
    }
    /* Some failures have rolled back already, so this may fail too; the first reason stands. */
    sqlite3_exec(store->db.handle, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
