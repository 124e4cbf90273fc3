/* Values and rows. */
#include "server/storage/sql.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

sql_value sql_integer(int64_t integer)
{
    return (sql_value){.type = SQL_INTEGER, .integer = integer};
}

sql_value sql_real(double real)
{
    return (sql_value){.type = SQL_REAL, .real = real};
}

sql_value sql_text(const char *text)
{
    return text == NULL ? (sql_value){0}
                        : (sql_value){.type = SQL_TEXT, .text = text, .size = strlen(text)};
}

sql_value sql_blob(const void *bytes, size_t size)
{
    return size == 0 ? (sql_value){0} : (sql_value){.type = SQL_BLOB, .bytes = bytes, .size = size};
}

sql_value *sql_row_copy(const sql_value *values, size_t count)
{
    size_t size = count * sizeof *values;
    for (size_t i = 0; i < count; i++) {
        size += values[i].size + 1;
    }
    sql_value *row = heap_zeroed(1, size);
    char *bytes = (char *)(row + count);
    for (size_t i = 0; i < count; i++) {
        row[i] = values[i];
        row[i].text = bytes;
        if (values[i].size > 0) {
            memcpy(bytes, values[i].bytes, values[i].size);
        }
        bytes += values[i].size + 1;
    }
    return row;
}

void sql_rows_add(sql_rows *rows, const sql_value *values, size_t count)
{
    rows->items = heap_grow(rows->items, &rows->capacity, rows->count + 1, sizeof(sql_value *));
    rows->items[rows->count++] = sql_row_copy(values, count);
}

void sql_rows_add_integers(sql_rows *rows, const int64_t *integers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sql_rows_add(rows, SQL_VALUES(sql_integer(integers[i])));
    }
}

void sql_rows_free(sql_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        free(rows->items[i]);
    }
    free(rows->items);
    *rows = (sql_rows){0};
}

size_t sql_write_width(const sql_write *write)
{
    size_t width = 0;
    while (width < SQL_MAX_COLUMNS && write->columns[width].name != NULL) {
        width++;
    }
    return width;
}
