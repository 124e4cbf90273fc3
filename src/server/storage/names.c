/* The names of accounts and characters: finding a row by one, and adding a row with a new one. */
#include "server/storage/tables.h"

#include "memory/heap.h"
#include "text/name.h"

enum {
    FORM_COUNT = 4
};

/* A name's forms, followed by the other parameters of a statement. */
typedef struct name_parameters {
    buffer forms[FORM_COUNT];
    sql_value values[SQL_MAX_COLUMNS];
    size_t count;
} name_parameters;

typedef struct named_table {
    const char *check; /* gives the columns of CHECK_NAME */
    const char *guard; /* its last parameter is the counter that the check gave */
    sql_write insert;
} named_table;

/* Whether the name is taken, or looks like one that is; whether there is no room; and a counter. */
#define CHECK_NAME(table, is_full)                                                         \
    "SELECT EXISTS (SELECT 1 FROM " table " WHERE name_key IN ($1, $2)),"                  \
    " EXISTS (SELECT 1 FROM " table " WHERE name_skeleton = $3), " is_full ", names_added" \
    " FROM cluster"

#define COUNT_NAME(counter) \
    "UPDATE cluster SET names_added = names_added + 1 WHERE names_added = " counter " RETURNING 1"

/* $5 is the password's hash. */
static const named_table accounts = {
    CHECK_NAME("accounts", "0"),
    COUNT_NAME("$6"),
    {.columns = {{"names_added", SQL_INTEGER}},
     .changes = {"INSERT INTO accounts (name_key, name_skeleton, name, password_hash)"
                 " SELECT $1, $3, $4, $5 FROM input"}},
};

/* $5 is the class, $6 the account, and $7 how many characters that may have. */
static const named_table characters = {
    CHECK_NAME("characters", "(SELECT count(*) FROM characters WHERE account = $6) >= $7"),
    COUNT_NAME("$8"),
    {.columns = {{"names_added", SQL_INTEGER}},
     .changes = {"INSERT INTO characters (name_key, name_skeleton, name, class, account)"
                 " SELECT $1, $3, $4, $5, nullif($6, 0) FROM input"}},
};

static name_parameters parameters_of(const char *name, const sql_value *more, size_t count)
{
    static void (*const add_form[FORM_COUNT])(buffer *, const char *) = {
        name_add_key, name_add_legacy_key, name_add_skeleton, name_add_normalized};
    name_parameters parameters = {0};
    for (size_t i = 0; i < FORM_COUNT; i++) {
        add_form[i](&parameters.forms[i], name);
        parameters.values[parameters.count++] = sql_text(buffer_text(&parameters.forms[i]));
    }
    for (size_t i = 0; i < count; i++) {
        parameters.values[parameters.count++] = more[i];
    }
    return parameters;
}

static void free_parameters(name_parameters *parameters)
{
    for (size_t i = 0; i < FORM_COUNT; i++) {
        buffer_free(&parameters->forms[i]);
    }
}

storage_result storage_query_by_name(storage *store, const char *sql, const char *name,
                                     const sql_value *more, size_t count)
{
    name_parameters parameters = parameters_of(name, more, count);
    storage_result result = storage_query(store, sql, parameters.values, parameters.count);
    free_parameters(&parameters);
    return result;
}

static storage_result check_name(storage *store, const named_table *table, const char *name,
                                 const sql_value *more, size_t count)
{
    static const storage_result refusals[] = {STORAGE_TAKEN, STORAGE_LOOKALIKE, STORAGE_FULL};
    if (storage_query_by_name(store, table->check, name, more, count) != STORAGE_OK) {
        return STORAGE_FAILED;
    }
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        if (store->db.rows.items[0][i].integer != 0) {
            return refusals[i];
        }
    }
    return STORAGE_OK;
}

storage_result storage_check_account_name(storage *store, const char *name)
{
    return check_name(store, &accounts, name, NULL, 0);
}

storage_result storage_check_character_name(storage *store, const char *name)
{
    return check_name(store, &characters, name,
                      SQL_VALUES(sql_text(""), sql_integer(0), sql_integer(1)));
}

/*
 * No constraint can keep out a lookalike, since old names may be alike. So the row is added only
 * if no name has been since the check, as counted in `names_added`. Otherwise it is STORAGE_ABSENT.
 */
static storage_result insert_checked(storage *store, const named_table *table,
                                     name_parameters *parameters)
{
    sql_batch batch = {.write = &table->insert};
    sql_value counter = sql_integer(store->db.rows.items[0][3].integer);
    sql_rows_add(&batch.rows, &counter, 1);
    parameters->values[parameters->count] = counter;
    bool is_done = database_request(&store->db, &(sql_request){table->guard, parameters->values,
                                                               parameters->count + 1, &batch, 1});
    sql_rows_free(&batch.rows);
    if (!is_done) {
        return STORAGE_FAILED;
    }
    return store->db.rows.count > 0 ? STORAGE_OK : STORAGE_ABSENT;
}

static storage_result add_named(storage *store, const named_table *table, const char *name,
                                const sql_value *more, size_t count)
{
    name_parameters parameters = parameters_of(name, more, count);
    storage_result result = STORAGE_ABSENT;
    for (int i = 0; result == STORAGE_ABSENT && i < STORAGE_MAX_TRIES; i++) {
        result = check_name(store, table, name, more, count);
        result = result == STORAGE_OK ? insert_checked(store, table, &parameters) : result;
    }
    free_parameters(&parameters);
    return result == STORAGE_ABSENT ? storage_give_up(store) : result;
}

storage_result storage_add_account(storage *store, const char *name, const char *hash)
{
    return add_named(store, &accounts, name, SQL_VALUES(sql_text(hash)));
}

storage_result storage_add_character(storage *store, int64_t account, const char *name,
                                     const char *class_id)
{
    return add_named(
        store, &characters, name,
        SQL_VALUES(sql_text(class_id), sql_integer(account), sql_integer(STORAGE_MAX_CHARACTERS)));
}
