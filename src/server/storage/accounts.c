/* Accounts, and the rules for names, which characters share. */
#include "server/storage/tables.h"

#include "memory/heap.h"
#include "text/name.h"

#include <stdio.h>

#define SELECT_ACCOUNT "SELECT id, name, password_hash, role, password_version FROM accounts "

/* Whether the name is taken, and whether one that looks like it is. */
#define CHECK_NAME(table)                                                  \
    "SELECT EXISTS (SELECT 1 FROM " table " WHERE name_key IN ($1, $2)), " \
    "EXISTS (SELECT 1 FROM " table " WHERE name_skeleton = $3)"

storage_result storage_query_by_name(storage *store, const char *sql, const char *name,
                                     const sql_value *more, size_t count)
{
    static void (*const add_form[])(buffer *, const char *) = {
        name_add_key, name_add_legacy_key, name_add_skeleton, name_add_normalized};
    buffer forms[COUNT_OF(add_form)] = {0};
    sql_value parameters[SQL_MAX_COLUMNS];
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        add_form[i](&forms[i], name);
        parameters[i] = sql_text(buffer_text(&forms[i]));
    }
    for (size_t i = 0; i < count; i++) {
        parameters[COUNT_OF(forms) + i] = more[i];
    }
    storage_result result = storage_query(store, sql, parameters, COUNT_OF(forms) + count);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        buffer_free(&forms[i]);
    }
    return result;
}

static storage_result check_name(storage *store, const char *sql, const char *name)
{
    if (storage_query_by_name(store, sql, name, NULL, 0) != STORAGE_OK) {
        return STORAGE_FAILED;
    }
    const sql_value *row = store->db.rows.items[0];
    if (row[0].integer != 0) {
        return STORAGE_TAKEN;
    }
    return row[1].integer != 0 ? STORAGE_LOOKALIKE : STORAGE_OK;
}

storage_result storage_check_account_name(storage *store, const char *name)
{
    return check_name(store, CHECK_NAME("accounts"), name);
}

storage_result storage_check_character_name(storage *store, const char *name)
{
    return check_name(store, CHECK_NAME("characters"), name);
}

/* Reads the account that a query has just found, and then lists its characters. */
static storage_result take_account(storage *store, stored_account *account)
{
    const sql_rows *rows = &store->db.rows;
    const sql_value *row = rows->items[0];
    *account = (stored_account){
        .id = row[0].integer, .role = role_named(row[3].text), .password_version = row[4].integer};
    snprintf(account->name, sizeof account->name, "%s", row[1].text);
    snprintf(account->password_hash, sizeof account->password_hash, "%s", row[2].text);
    if (!database_query(&store->db,
                        "SELECT name, class FROM characters WHERE account = $1 ORDER BY id",
                        SQL_VALUES(sql_integer(account->id)))) {
        return STORAGE_FAILED;
    }
    for (size_t i = 0; i < rows->count && i < STORAGE_MAX_CHARACTERS; i++) {
        storage_read_label(rows->items[i], &account->characters[account->character_count++]);
    }
    return STORAGE_OK;
}

storage_result storage_find_account(storage *store, const char *name, stored_account *account)
{
    storage_result result = storage_query_by_name(
        store, SELECT_ACCOUNT "WHERE id = " ID_BY_NAME("accounts"), name, NULL, 0);
    return result == STORAGE_OK ? take_account(store, account) : result;
}

storage_result storage_read_account(storage *store, int64_t id, stored_account *account)
{
    storage_result result =
        storage_query(store, SELECT_ACCOUNT "WHERE id = $1", SQL_VALUES(sql_integer(id)));
    return result == STORAGE_OK ? take_account(store, account) : result;
}

storage_result storage_add_account(storage *store, const char *name, const char *hash)
{
    storage_result result = storage_check_account_name(store, name);
    if (result != STORAGE_OK) {
        return result;
    }
    result =
        storage_query_by_name(store,
                              "INSERT INTO accounts (name_key, name_skeleton, name, password_hash)"
                              " VALUES ($1, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING id",
                              name, SQL_VALUES(sql_text(hash)));
    return result == STORAGE_ABSENT ? STORAGE_TAKEN : result;
}

storage_result storage_set_role(storage *store, const char *name, enum role role)
{
    return storage_query_by_name(
        store, "UPDATE accounts SET role = $5 WHERE id = " ID_BY_NAME("accounts") " RETURNING id",
        name, SQL_VALUES(sql_text(role_name(role))));
}

storage_result storage_set_password(storage *store, stored_account *account)
{
    storage_result result =
        storage_query(store,
                      "UPDATE accounts SET password_hash = $2"
                      " WHERE id = $1 AND password_version = $3 RETURNING id",
                      SQL_VALUES(sql_integer(account->id), sql_text(account->password_hash),
                                 sql_integer(account->password_version)));
    if (result == STORAGE_OK) {
        account->password_version++; /* as the table's trigger has */
    }
    return result;
}

bool storage_list_statuses(storage *store, buffer *statuses)
{
    bool is_read =
        database_run(&store->db, "SELECT id, password_version, role FROM accounts"
                                 " WHERE role <> 'player' OR password_version > 0 ORDER BY id");
    for (size_t i = 0; i < store->db.rows.count; i++) {
        const sql_value *row = store->db.rows.items[i];
        account_status status = {row[0].integer, row[1].integer, role_named(row[2].text)};
        buffer_add(statuses, &status, sizeof status);
    }
    return is_read;
}

bool storage_statuses_changed(storage *store, int64_t *version)
{
    int64_t current = database_number(&store->db, "SELECT status_version FROM cluster");
    if (current < 0 || current == *version) {
        return false;
    }
    *version = current;
    return true;
}

bool storage_each_privileged(storage *store,
                             void (*visit)(void *context, int64_t account, const char *name,
                                           enum role role),
                             void *context)
{
    bool is_read = database_run(
        &store->db, "SELECT id, name, role FROM accounts WHERE role <> 'player' ORDER BY name_key");
    for (size_t i = 0; i < store->db.rows.count; i++) {
        const sql_value *row = store->db.rows.items[i];
        visit(context, row[0].integer, row[1].text, role_named(row[2].text));
    }
    return is_read;
}
