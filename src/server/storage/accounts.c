/* Accounts. */
#include "server/storage/tables.h"

#include <stdio.h>

#define SELECT_ACCOUNT "SELECT id, name, password_hash, role, password_version FROM accounts "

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
