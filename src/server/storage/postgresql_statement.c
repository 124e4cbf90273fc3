/* Requests and rows, in PostgreSQL's forms. Parameters go in binary, and results come as text. */
#include "server/storage/postgresql_statement.h"

#include "memory/buffer.h"
#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

/* The numbers of the built-in types, which never change. */
enum {
    OID_BOOL = 16,
    OID_BYTEA = 17,
    OID_INT8 = 20,
    OID_INT2 = 21,
    OID_INT4 = 23,
    OID_TEXT = 25,
    OID_FLOAT8 = 701,
    OID_BYTEA_ARRAY = 1001,
    OID_TEXT_ARRAY = 1009,
    OID_INT8_ARRAY = 1016,
    OID_FLOAT8_ARRAY = 1022,
    OID_NUMERIC = 1700
};

/* A null has no type, and the server infers one. */
static const struct {
    Oid one, array;
} oids[] = {
    [SQL_NULL] = {0, 0},
    [SQL_INTEGER] = {OID_INT8, OID_INT8_ARRAY},
    [SQL_REAL] = {OID_FLOAT8, OID_FLOAT8_ARRAY},
    [SQL_TEXT] = {OID_TEXT, OID_TEXT_ARRAY},
    [SQL_BLOB] = {OID_BYTEA, OID_BYTEA_ARRAY},
};

typedef struct parameter {
    Oid type; /* 0 for a null */
    buffer bytes;
} parameter;

typedef struct draft {
    buffer sql;
    parameter *parameters;
    size_t count, capacity;
} draft;

static void add_big_endian(buffer *out, uint64_t number, size_t size)
{
    uint8_t *bytes = buffer_room(out, size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> 8 * (size - 1 - i));
    }
    out->size += size;
}

static bool is_number(const sql_value *value)
{
    return value->type == SQL_INTEGER || value->type == SQL_REAL;
}

/* A real goes as its bits, which the union gives as an integer. */
static void add_value(buffer *out, const sql_value *value)
{
    if (is_number(value)) {
        add_big_endian(out, (uint64_t)value->integer, sizeof value->integer);
    } else {
        buffer_add(out, value->bytes, value->size);
    }
}

static void add_array(buffer *out, const sql_rows *rows, size_t column, sql_type type)
{
    /* Dimensions, whether it may hold nulls, the elements' type, their count, the first index. */
    const uint64_t header[] = {1, 1, oids[type].one, rows->count, 1};
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        add_big_endian(out, header[i], sizeof(uint32_t));
    }
    for (size_t i = 0; i < rows->count; i++) {
        const sql_value *value = &rows->items[i][column];
        size_t size = is_number(value) ? sizeof value->integer : value->size;
        add_big_endian(out, value->type == SQL_NULL ? UINT32_MAX : size, sizeof(uint32_t));
        add_value(out, value);
    }
}

static buffer *add_parameter(draft *out, Oid type)
{
    HEAP_RESERVE(out->parameters, out->capacity, out->count + 1);
    out->parameters[out->count].type = type;
    return &out->parameters[out->count++].bytes;
}

/* A batch's rows are a table that is empty unless the guard has given a row. */
static void add_batch(draft *out, const sql_batch *batch, size_t index)
{
    const sql_write *write = batch->write;
    size_t width = sql_write_width(write);
    buffer_print(&out->sql, ", batch_%zu AS (SELECT * FROM unnest", index);
    for (size_t i = 0; i < width; i++) {
        sql_type type = write->columns[i].type;
        add_array(add_parameter(out, oids[type].array), &batch->rows, i, type);
        buffer_print(&out->sql, "%c$%zu", i == 0 ? '(' : ',', out->count);
    }
    buffer_add_text(&out->sql, ") AS given");
    for (size_t i = 0; i < width; i++) {
        buffer_print(&out->sql, "%c%s", i == 0 ? '(' : ',', write->columns[i].name);
    }
    buffer_add_text(&out->sql, ") WHERE EXISTS (SELECT FROM guard))");
    for (size_t i = 0; i < SQL_MAX_CHANGES && write->changes[i] != NULL; i++) {
        buffer_print(&out->sql, ", change_%zu_%zu AS (WITH input AS (TABLE batch_%zu) %s)", index,
                     i, index, write->changes[i]);
    }
}

/* One statement needs no open transaction, in which a frozen client would keep its locks. */
static void add_batches(draft *out, const sql_request *request)
{
    buffer queries = {0};
    buffer_print(&out->sql, "WITH guard AS (%s)", request->sql);
    for (size_t i = 0; i < request->batch_count; i++) {
        const sql_batch *batch = &request->batches[i];
        if (batch->rows.count == 0) {
            continue;
        }
        add_batch(out, batch, i);
        if (batch->write->query != NULL) {
            buffer_print(
                &queries,
                " UNION ALL SELECT 1, * FROM (WITH input AS (TABLE batch_%zu) %s) AS query", i,
                batch->write->query);
        }
    }
    buffer_print(&out->sql,
                 " SELECT value FROM (SELECT 0, * FROM guard%s) AS results (rank, value)"
                 " ORDER BY rank",
                 buffer_text(&queries));
    buffer_free(&queries);
}

/* Takes over the draft's memory. */
static postgresql_statement finish(draft *made)
{
    enum {
        BINARY_FORMAT = 1
    };
    postgresql_statement statement = {
        .sql = buffer_text(&made->sql),
        .count = (int)made->count,
        .types = heap_zeroed(made->count, sizeof(Oid)),
        .values = heap_zeroed(made->count, sizeof(char *)),
        .sizes = heap_zeroed(made->count, sizeof(int)),
        .formats = heap_zeroed(made->count, sizeof(int)),
    };
    for (size_t i = 0; i < made->count; i++) {
        parameter *each = &made->parameters[i];
        statement.types[i] = each->type;
        statement.values[i] = each->type != 0 ? buffer_text(&each->bytes) : NULL;
        statement.sizes[i] = (int)each->bytes.size;
        statement.formats[i] = BINARY_FORMAT;
    }
    free(made->parameters);
    return statement;
}

postgresql_statement postgresql_statement_of(const sql_request *request)
{
    draft out = {0};
    for (size_t i = 0; i < request->parameter_count; i++) {
        const sql_value *value = &request->parameters[i];
        buffer *bytes = add_parameter(&out, oids[value->type].one);
        if (value->type != SQL_NULL) {
            add_value(bytes, value);
        }
    }
    if (request->batch_count == 0) {
        buffer_add_text(&out.sql, request->sql);
    } else {
        add_batches(&out, request);
    }
    return finish(&out);
}

void postgresql_statement_free(postgresql_statement *statement)
{
    for (int i = 0; i < statement->count; i++) {
        free(statement->values[i]);
    }
    free(statement->sql);
    free(statement->types);
    free((void *)statement->values);
    free(statement->sizes);
    free(statement->formats);
}

/* `decoded` receives what the caller must give to PQfreemem. */
static sql_value read_value(const char *text, Oid type, unsigned char **decoded)
{
    size_t size = 0;
    switch (type) {
    case OID_BOOL:
        return sql_integer(text[0] == 't');
    case OID_INT2:
    case OID_INT4:
    case OID_INT8:
    case OID_NUMERIC: /* a sum of integers */
        return sql_integer(strtoll(text, NULL, 10));
    case OID_FLOAT8:
        return sql_real(strtod(text, NULL));
    case OID_BYTEA:
        *decoded = heap_required(PQunescapeBytea((const unsigned char *)text, &size));
        return sql_blob(*decoded, size);
    default:
        return sql_text(text);
    }
}

bool postgresql_read_rows(database *db, const PGresult *result)
{
    int width = PQnfields(result);
    if (width > SQL_MAX_COLUMNS) {
        return database_fail(db, "a result has more than %d columns", SQL_MAX_COLUMNS);
    }
    for (int row = 0; row < PQntuples(result); row++) {
        sql_value values[SQL_MAX_COLUMNS] = {0};
        unsigned char *decoded[SQL_MAX_COLUMNS] = {0};
        for (int i = 0; i < width; i++) {
            if (PQgetisnull(result, row, i) == 0) {
                values[i] = read_value(PQgetvalue(result, row, i), PQftype(result, i), &decoded[i]);
            }
        }
        sql_rows_add(&db->rows, values, (size_t)width);
        for (int i = 0; i < width; i++) {
            PQfreemem(decoded[i]);
        }
    }
    return true;
}
