/* The tokens with which clients resume a character. */
#include "server/storage/tables.h"

#include <sodium.h>
#include <string.h>

#define REPLACE_TOKEN                                                          \
    " ON CONFLICT (character) DO UPDATE SET token_hash = excluded.token_hash," \
    " password_version = excluded.password_version, issued_at = unixepoch()"

enum {
    TOKEN_CHARACTER,
    TOKEN_HASH,
    TOKEN_PASSWORD_VERSION,
    TOKEN_ENDED /* unless null, the row only ends this token */
};

static const sql_write token_write = {
    .columns = {{"id", SQL_INTEGER},
                {"token_hash", SQL_BLOB},
                {"password_version", SQL_INTEGER},
                {"ended", SQL_BLOB}},
    .key_count = 1,
    .changes = {"INSERT INTO logins (character, token_hash, password_version)"
                " SELECT id, token_hash, password_version FROM input WHERE ended IS NULL"
                " AND EXISTS (SELECT 1 FROM characters AS c WHERE c.id = input.id)" REPLACE_TOKEN,
                "UPDATE logins AS l SET token_hash = NULL FROM input"
                " WHERE l.character = input.id AND l.token_hash = input.ended"},
};

static sql_value hash_value(const token_hash *token)
{
    bool is_none = sodium_is_zero(token->bytes, sizeof token->bytes) != 0;
    return sql_blob(token->bytes, is_none ? 0 : sizeof token->bytes);
}

static const sql_value *unsaved_token(const storage *store, int64_t character)
{
    return storage_unsaved_row(store, &token_write, SQL_VALUES(sql_integer(character)));
}

void storage_put_token(storage *store, int64_t character, const token_hash *token)
{
    storage_put_row(store, &token_write,
                    SQL_VALUES(sql_integer(character), hash_value(token),
                               sql_integer(token->password_version), sql_blob(NULL, 0)));
}

/* Alone, the token itself may not have been written yet. */
static void put_end(storage *store, int64_t character, sql_value hash)
{
    sql_value none = sql_blob(NULL, 0);
    storage_put_row(
        store, &token_write,
        SQL_VALUES(sql_integer(character), none, sql_integer(0), store->is_shared ? hash : none));
}

void storage_end_token(storage *store, int64_t character, const token_hash *token)
{
    put_end(store, character, hash_value(token));
}

static bool is_token(const sql_value *hash, const token_hash *token)
{
    return hash->size == sizeof token->bytes && memcmp(hash->bytes, token->bytes, hash->size) == 0;
}

/* A token ends when its account's password changes. */
static storage_result read_holder(storage *store, int64_t character, int64_t password_version,
                                  stored_character *found)
{
    storage_result result = storage_read_character(store, character, found);
    return result == STORAGE_OK && found->password_version != password_version ? STORAGE_ABSENT
                                                                               : result;
}

/* A token that waits to be written replaces the one in the database. */
storage_result storage_find_by_token(storage *store, const token_hash *token,
                                     stored_character *found)
{
    const sql_rows *unsaved = storage_unsaved_rows(store, &token_write);
    for (size_t i = 0; i < unsaved->count; i++) {
        const sql_value *row = unsaved->items[i];
        if (is_token(&row[TOKEN_HASH], token)) {
            return read_holder(store, row[TOKEN_CHARACTER].integer,
                               row[TOKEN_PASSWORD_VERSION].integer, found);
        }
    }
    storage_result result = storage_query(
        store,
        "SELECT id, password_version FROM logins AS l JOIN characters ON id = l.character"
        " WHERE token_hash = $1 AND (played_at > unixepoch() - $2 OR issued_at > unixepoch() - $2)",
        SQL_VALUES(sql_blob(token->bytes, sizeof token->bytes),
                   sql_integer(STORAGE_TOKEN_SECONDS)));
    if (result != STORAGE_OK) {
        return result;
    }
    const sql_value *row = store->db.rows.items[0];
    const sql_value *put = unsaved_token(store, row[0].integer);
    bool has_ended =
        put != NULL && (put[TOKEN_ENDED].size == 0 || is_token(&put[TOKEN_ENDED], token));
    return has_ended ? STORAGE_ABSENT : read_holder(store, row[0].integer, row[1].integer, found);
}

/*
 * STORAGE_TAKEN if another login has come between. Without that check, one that had been given up
 * for lost could land late, and throw out the session that its player began in its place.
 */
static storage_result try_login(storage *store, int64_t character, const token_hash *token,
                                int64_t *login)
{
    storage_result result =
        storage_query(store,
                      "SELECT coalesce(number, 0) + 1 FROM characters"
                      " LEFT JOIN logins AS l ON l.character = id WHERE id = $1",
                      SQL_VALUES(sql_integer(character)));
    if (result != STORAGE_OK) {
        return result;
    }
    *login = store->db.rows.items[0]->integer;
    result = storage_query(store,
                           "INSERT INTO logins (character, number, token_hash, password_version)"
                           " SELECT id, $4, $2, $3 FROM characters WHERE id = $1" REPLACE_TOKEN
                           ", number = $4 WHERE logins.number < $4 RETURNING number",
                           SQL_VALUES(sql_integer(character), hash_value(token),
                                      sql_integer(token->password_version), sql_integer(*login)));
    return result == STORAGE_ABSENT ? STORAGE_TAKEN : result;
}

storage_result storage_begin_login(storage *store, int64_t character, const token_hash *token,
                                   int64_t *login)
{
    /* An older token must not be written over this one. */
    storage_result result =
        unsaved_token(store, character) != NULL ? storage_write_unsaved(store) : STORAGE_OK;
    if (result != STORAGE_OK) {
        return result;
    }
    for (int i = 0; i < STORAGE_MAX_TRIES; i++) {
        result = try_login(store, character, token, login);
        if (result != STORAGE_TAKEN) {
            return result;
        }
    }
    return storage_give_up(store);
}

bool storage_end_tokens(storage *store, int64_t account)
{
    bool is_read = database_query(&store->db,
                                  "SELECT id, token_hash FROM characters"
                                  " LEFT JOIN logins AS l ON l.character = id WHERE account = $1",
                                  SQL_VALUES(sql_integer(account)));
    for (size_t i = 0; i < store->db.rows.count; i++) {
        const sql_value *row = store->db.rows.items[i];
        if (row[1].size > 0 || !store->is_shared) {
            put_end(store, row[0].integer, row[1]);
        }
    }
    return is_read;
}
