/* The report for a terminal. What matters most comes last, where it stays on the screen. */
#include "tools/sim/report.h"

#include "tools/print.h"
#include "tools/sim/tables.h"

#include <string.h>

enum {
    MAX_COLUMNS = 48,
    LINE_SIZE = MAX_COLUMNS * (2 * TABLE_CELL_SIZE + 2)
};

/* In characters. */
static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text++) {
        width += (*text & 0xC0) != 0x80;
    }
    return width;
}

/* Line 0 is the headings. */
static table_cell cell_of(const table *t, size_t line, size_t column)
{
    return line == 0 ? table_heading(t, column) : table_cell_at(t, line - 1, column);
}

static void write_line(const table *t, size_t line, const int *widths, size_t columns, FILE *out)
{
    char text[LINE_SIZE] = "";
    for (size_t column = 0; column < columns; column++) {
        table_cell cell = cell_of(t, line, column);
        int padding = widths[column] - width_of(cell.text);
        size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "  %*s%s%*s", cell.is_number ? padding : 0,
                 "", cell.text, cell.is_number ? 0 : padding, "");
    }
    print_line(out, "%s", text);
}

static void write_table(const table *t, FILE *out)
{
    size_t rows = json_array_size(t->rows);
    size_t columns = t->column_count < MAX_COLUMNS ? t->column_count : MAX_COLUMNS;
    if (rows == 0) {
        return;
    }
    int widths[MAX_COLUMNS] = {0};
    for (size_t column = 0; column < columns; column++) {
        for (size_t line = 0; line <= rows; line++) {
            table_cell cell = cell_of(t, line, column);
            widths[column] =
                width_of(cell.text) > widths[column] ? width_of(cell.text) : widths[column];
        }
    }
    fprintf(out, "\n%s\n", t->title);
    for (size_t line = 0; line <= rows; line++) {
        write_line(t, line, widths, columns, out);
    }
    if (columns < t->column_count) {
        fputs("  Further columns are in the JSON and HTML reports.\n", out);
    }
}

static void write_variant(const json_t *variant, FILE *out)
{
    char sentence[TABLE_SENTENCE_SIZE];
    table_describe_variant(variant, sentence);
    if (*sentence) {
        putc('\n', out);
        print_line(out, "== %s ==", sentence);
    }
    table t;
    for (size_t i = 0; table_of_variant(variant, i, &t); i++) {
        write_table(&t, out);
    }
    table_describe_time(variant, sentence);
    fprintf(out, "\n%s\n", sentence);
    table_describe_examples(variant, sentence);
    print_line(out, "%s", sentence);
}

void report_write_text(const json_t *report, FILE *out)
{
    char sentence[TABLE_SENTENCE_SIZE];
    table_describe_runs(report, sentence);
    print_line(out, "%s: %s", json_string_value(json_object_get(report, "scenario")), sentence);
    table overview = table_of_overview(report);
    for (size_t i = 0; i < json_array_size(overview.rows); i++) {
        if (table_shows_variant(report, i)) {
            write_variant(json_array_get(overview.rows, i), out);
        }
    }
    write_table(&overview, out);
    if (json_object_get(report, "solution")) {
        table_describe_solution(json_object_get(report, "solution"), sentence);
        putc('\n', out);
        print_line(out, "%s", sentence);
    }
}
