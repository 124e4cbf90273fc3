/* Copying every table. Which there are is read from a new SQLite database of the same format. */
#include "server/storage/copy.h"

#include "memory/buffer.h"
#include "memory/heap.h"
#include "server/storage/location.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PAGE_ROWS "500"

typedef struct table {
    const char *name;
    bool has_sequence;  /* its first column is an id that is never used again */
    sql_rows columns;   /* each a name and a type */
    sql_write insert;   /* refers to those */
    buffer column_list; /* for SQL */
} table;

typedef struct copier {
    database *source, *target;
    database model; /* empty, but for the rows that migrations make */
    buffer sql;
} copier;

__attribute__((format(printf, 2, 3))) static const char *sql_of(copier *copy, const char *format,
                                                                ...)
{
    va_list arguments;
    va_start(arguments, format);
    copy->sql.size = 0;
    buffer_print_list(&copy->sql, format, arguments);
    va_end(arguments);
    return buffer_text(&copy->sql);
}

static bool is_sqlite(const database *db)
{
    return db->driver->dialect == SQL_SQLITE;
}

static sql_rows take_rows(database *db)
{
    sql_rows rows = db->rows;
    db->rows = (sql_rows){0};
    return rows;
}

static sql_type type_named(const char *name)
{
    static const char *const names[] = {
        [SQL_INTEGER] = "INTEGER", [SQL_REAL] = "REAL", [SQL_TEXT] = "TEXT", [SQL_BLOB] = "BLOB"};
    for (sql_type type = SQL_INTEGER; type < COUNT_OF(names); type++) {
        if (strcmp(name, names[type]) == 0) {
            return type;
        }
    }
    return SQL_NULL;
}

/* The copy gets a cluster id of its own, or its nodes and the source's would hear each other. */
static bool describe(copier *copy, table *each)
{
    bool is_read = database_query(&copy->model,
                                  "SELECT name, type FROM pragma_table_info($1)"
                                  " WHERE ($1, name) <> ('cluster', 'id') ORDER BY cid",
                                  SQL_VALUES(sql_text(each->name)));
    each->columns = take_rows(&copy->model);
    for (size_t i = 0; i < each->columns.count && i < SQL_MAX_COLUMNS; i++) {
        const sql_value *column = each->columns.items[i];
        each->insert.columns[i] = (sql_column){column[0].text, type_named(column[1].text)};
        buffer_print(&each->column_list, "%s%s", i == 0 ? "" : ", ", column[0].text);
    }
    return is_read;
}

/* On success, the source's rows are the page, and each ends in the position after it. */
static bool read_page(copier *copy, table *each, int64_t position)
{
    if (!is_sqlite(copy->source)) {
        return database_run(copy->source, "FETCH " PAGE_ROWS " FROM page");
    }
    const char *sql =
        sql_of(copy, "SELECT %s, rowid FROM %s WHERE rowid > $1 ORDER BY rowid LIMIT " PAGE_ROWS,
               buffer_text(&each->column_list), each->name);
    return database_query(copy->source, sql, SQL_VALUES(sql_integer(position)));
}

static bool write_page(copier *copy, table *each)
{
    each->insert.changes[0] = sql_of(copy, "INSERT INTO %s (%s) SELECT * FROM input", each->name,
                                     buffer_text(&each->column_list));
    sql_batch page = {&each->insert, copy->source->rows};
    return database_request(copy->target,
                            &(sql_request){.sql = "SELECT 1", .batches = &page, .batch_count = 1});
}

static bool copy_rows(copier *copy, table *each)
{
    database *source = copy->source;
    bool is_valid =
        is_sqlite(source) ||
        database_run(source, sql_of(copy, "DECLARE page CURSOR FOR SELECT %s, 0 FROM %s",
                                    buffer_text(&each->column_list), each->name));
    int64_t position = INT64_MIN;
    while (is_valid && (is_valid = read_page(copy, each, position)) && source->rows.count > 0) {
        position = source->rows.items[source->rows.count - 1][each->columns.count].integer;
        is_valid = write_page(copy, each);
    }
    return is_valid && (is_sqlite(source) || database_run(source, "CLOSE page"));
}

/* Ids go on from the last that was given out, which may be that of a deleted row. */
static bool copy_sequence(copier *copy, const table *each)
{
    static const char *const reads[] = {
        [SQL_SQLITE] = "SELECT max(seq) FROM sqlite_sequence WHERE name = $1",
        [SQL_POSTGRESQL] = "SELECT pg_sequence_last_value(pg_get_serial_sequence($1, $2))",
    };
    static const char *const writes[] = {
        [SQL_SQLITE] = "REPLACE INTO sqlite_sequence (rowid, name, seq)"
                       " SELECT (SELECT rowid FROM sqlite_sequence WHERE name = $1), $1, $3"
                       " WHERE $4 = 1",
        [SQL_POSTGRESQL] = "SELECT setval(pg_get_serial_sequence($1, $2), $3)",
    };
    const sql_column *id = &each->insert.columns[0];
    if (id->type != SQL_INTEGER) {
        return true;
    }
    sql_value name = sql_text(each->name);
    if (!database_query(copy->source, reads[copy->source->driver->dialect],
                        SQL_VALUES(name, sql_text(id->name)))) {
        return false;
    }
    int64_t last = copy->source->rows.items[0]->integer;
    if (!database_run(copy->source, sql_of(copy, "SELECT max(%s) FROM %s", id->name, each->name))) {
        return false;
    }
    int64_t highest = copy->source->rows.items[0]->integer;
    last = highest > last ? highest : last;
    return last <= 0 || database_query(copy->target, writes[copy->target->driver->dialect],
                                       SQL_VALUES(name, sql_text(id->name), sql_integer(last),
                                                  sql_integer(each->has_sequence)));
}

/* These tell of servers that have run on a database, which do not go with the copy. */
static bool is_transient(const char *name)
{
    return strcmp(name, "nodes") == 0 || strcmp(name, "zones") == 0;
}

static bool copy_table(copier *copy, const sql_value *listed)
{
    table each = {.name = listed[0].text, .has_sequence = listed[1].integer != 0};
    bool is_copied = database_run(copy->target, sql_of(copy, "DELETE FROM %s", each.name)) &&
                     (is_transient(each.name) || (describe(copy, &each) && copy_rows(copy, &each) &&
                                                  copy_sequence(copy, &each)));
    sql_rows_free(&each.columns);
    buffer_free(&each.column_list);
    return is_copied;
}

static bool check_empty(copier *copy, const char *name)
{
    if (is_transient(name)) {
        return true;
    }
    const char *sql = sql_of(copy, "SELECT count(*) FROM %s", name);
    int64_t count = database_number(copy->target, sql);
    return count >= 0 && (count <= database_number(&copy->model, sql) ||
                          database_fail(copy->target, "it is not empty: it has %s", name));
}

static bool begin(database *db)
{
    if (is_sqlite(db)) {
        return database_run(db, "BEGIN");
    }
    return database_run(db, "BEGIN ISOLATION LEVEL REPEATABLE READ") &&
           database_run(db, "SET LOCAL statement_timeout = 0");
}

/* Closing the target undoes a copy that has failed. */
static bool copy_tables(database *source, database *target)
{
    copier copy = {.source = source, .target = target};
    /* In the order of their making, so that a row comes after those that it refers to. */
    bool is_valid =
        sqlite_create(&copy.model, NULL, source->format) &&
        database_run(&copy.model,
                     "SELECT name, sql LIKE '%AUTOINCREMENT%' FROM sqlite_schema"
                     " WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid");
    sql_rows tables = take_rows(&copy.model);
    is_valid = is_valid && begin(source) && begin(target);
    for (size_t i = 0; is_valid && i < tables.count; i++) {
        is_valid = check_empty(&copy, tables.items[i]->text);
    }
    for (size_t i = 0; is_valid && i < tables.count; i++) {
        is_valid = copy_table(&copy, tables.items[i]);
    }
    is_valid = is_valid && database_run(source, "COMMIT") && database_run(target, "COMMIT");
    if (copy.model.error[0] != '\0') {
        database_fail(target, "%s", copy.model.error);
    }
    sql_rows_free(&tables);
    database_close(&copy.model);
    buffer_free(&copy.sql);
    return is_valid;
}

static bool fill_file(database *source, database *target, const char *path)
{
    if (is_sqlite(source)) {
        bool is_copied = database_query(source, "VACUUM INTO $1", SQL_VALUES(sql_text(path)));
        return is_copied || database_fail(target, "%s", source->error);
    }
    bool is_copied = sqlite_create(target, path, source->format) && copy_tables(source, target);
    database_close(target);
    return is_copied;
}

/* It gets its name only when it is whole, so that a cut-off copy is never taken for one. */
static bool copy_to_file(database *source, database *target, const char *path)
{
    if (access(path, F_OK) == 0) {
        return database_fail(target, "it exists already");
    }
    buffer partial = {0};
    buffer_print(&partial, "%s%s.partial-XXXXXX", path[0] == '/' ? "" : "./", path);
    int descriptor = mkstemp(buffer_text(&partial));
    bool is_copied = descriptor >= 0 || database_fail(target, "%s", strerror(errno));
    if (is_copied) {
        is_copied = fill_file(source, target, buffer_text(&partial)) &&
                    ((fsync(descriptor) == 0 && rename(buffer_text(&partial), path) == 0) ||
                     database_fail(target, "%s", strerror(errno)));
        close(descriptor);
        unlink(buffer_text(&partial));
    }
    buffer_free(&partial);
    return is_copied;
}

bool database_copy(database *source, const char *target)
{
    database written = {0};
    source->error[0] = '\0';
    bool is_copied =
        location_is_postgresql(target) || location_problem(target) != NULL
            ? database_open(&written, target, DATABASE_SERVE) && copy_tables(source, &written)
            : copy_to_file(source, &written, target);
    database_close(&written);
    if (!is_copied) {
        bool was_reading = written.error[0] == '\0';
        char *name = was_reading ? heap_text(source->name) : database_display_name(target);
        char *reason = heap_text(was_reading ? source->error : written.error);
        database_fail(source, "cannot %s %s: %s", was_reading ? "read" : "write", name, reason);
        free(name);
        free(reason);
    }
    return is_copied;
}
