/* What is common to the databases' drivers. */
#include "server/storage/database.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool database_fail(database *db, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(db->error, sizeof db->error, format, arguments);
    va_end(arguments);
    return false;
}

bool database_open(database *db, const char *location, database_use use)
{
    *db = (database){.name = database_display_name(location)};
    const char *problem = location_problem(location);
    if (problem != NULL) {
        return database_fail(db, "%s", problem);
    }
    db->driver = location_is_postgresql(location) ? &postgresql_driver : &sqlite_driver;
    if (!db->driver->open(db, location, use)) {
        return false;
    }
    db->error[0] = '\0';
    return true;
}

void database_close(database *db)
{
    if (db->driver != NULL) {
        db->driver->close(db);
    }
    sql_rows_free(&db->rows);
    free(db->name);
    db->name = NULL;
    db->driver = NULL;
    db->connection = NULL;
}

bool database_request(database *db, const sql_request *request)
{
    /* The parameters may point into the last result. */
    sql_rows last = db->rows;
    db->rows = (sql_rows){0};
    bool is_done = db->driver->run(db, request);
    if (!is_done) {
        sql_rows_free(&db->rows);
    }
    sql_rows_free(&last);
    return is_done;
}

bool database_query(database *db, const char *sql, const sql_value *parameters, size_t count)
{
    return database_request(
        db, &(sql_request){.sql = sql, .parameters = parameters, .parameter_count = count});
}

bool database_run(database *db, const char *sql)
{
    return database_query(db, sql, NULL, 0);
}

int64_t database_number(database *db, const char *sql)
{
    return database_run(db, sql) && db->rows.count > 0 ? db->rows.items[0][0].integer : -1;
}
