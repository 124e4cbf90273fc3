/* Statements, their parameters and their rows, in a form that both databases take. */
#ifndef SERVER_STORAGE_SQL_H
#define SERVER_STORAGE_SQL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SQL_MAX_COLUMNS = 24,
    SQL_MAX_CHANGES = 3
};

typedef enum sql_type {
    SQL_NULL,
    SQL_INTEGER, /* also for truth values, as 0 or 1 */
    SQL_REAL,
    SQL_TEXT,
    SQL_BLOB
} sql_type;

/* In a row, a null reads as 0 or as an empty text, and every text has a terminator. */
typedef struct sql_value {
    sql_type type;
    union {
        int64_t integer;
        double real;
    };
    union {
        const char *text;
        const void *bytes;
    };
    size_t size;
} sql_value;

/* These do not copy. A null pointer, or a blob of no bytes, makes a null. */
sql_value sql_integer(int64_t integer);
sql_value sql_real(double real);
sql_value sql_text(const char *text);
sql_value sql_blob(const void *bytes, size_t size);

/* Expands to two arguments: an array of the values, and its length. */
#define SQL_VALUES(...) \
    (const sql_value[]){__VA_ARGS__}, sizeof((const sql_value[]){__VA_ARGS__}) / sizeof(sql_value)

/* Copies the values and their bytes into one block, which is freed with free(). */
sql_value *sql_row_copy(const sql_value *values, size_t count);

/* Start from all zeros. It owns its rows. */
typedef struct sql_rows {
    sql_value **items;
    size_t count, capacity;
} sql_rows;

void sql_rows_add(sql_rows *rows, const sql_value *values, size_t count);

/* Adds a row of one column for each. */
void sql_rows_add_integers(sql_rows *rows, const int64_t *integers, size_t count);
void sql_rows_free(sql_rows *rows);

typedef struct sql_column {
    const char *name;
    sql_type type;
} sql_column;

/*
 * A way of writing many rows at once. Its statements read the rows from a table called `input`,
 * and must do nothing when that is empty.
 *
 * SQLite runs them once for each row. PostgreSQL runs all of a request's as parts of one statement,
 * so they must not depend on each other's effects, nor change the same row twice.
 */
typedef struct sql_write {
    sql_column columns[SQL_MAX_COLUMNS];  /* of `input` */
    size_t key_count;                     /* how many of the first ones identify a row */
    const char *changes[SQL_MAX_CHANGES]; /* each an INSERT, UPDATE or DELETE */
    const char *query;                    /* optional: a SELECT of one integer column */
} sql_write;

size_t sql_write_width(const sql_write *write);

typedef struct sql_batch {
    const sql_write *write;
    sql_rows rows;
} sql_batch;

/*
 * What a database does as a whole or not at all: a statement, whose parameters are $1, $2 and so
 * on, and any number of batches, which may use those parameters too.
 *
 * With batches, the statement is their guard: it gives one row with one integer, or none, and then
 * they are skipped. The result is the guard's row followed by the rows of their queries.
 */
typedef struct sql_request {
    const char *sql;
    const sql_value *parameters;
    size_t parameter_count;
    const sql_batch *batches;
    size_t batch_count;
} sql_request;

#endif
