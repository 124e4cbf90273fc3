/* The report as tables and sentences, which the text and the page lay out each in its own way. */
#ifndef TOOLS_SIM_TABLES_H
#define TOOLS_SIM_TABLES_H

#include <jansson.h>
#include <stdbool.h>

enum {
    TABLE_MAX_FIXED_COLUMNS = 12,
    TABLE_CELL_SIZE = 256,
    TABLE_SENTENCE_SIZE = 1024
};

typedef struct table_cell {
    char text[TABLE_CELL_SIZE];
    bool is_number; /* so it is set flush right */
    double bar;     /* how much of the cell a bar fills, from 0 to 1 */
} table_cell;

typedef struct table {
    const char *title;
    const json_t *rows; /* an array */
    size_t column_count;
    const struct table_column *columns;        /* null for the overview, whose columns vary */
    const json_t *sides;                       /* the overview's: an array of every faction */
    double full_bars[TABLE_MAX_FIXED_COLUMNS]; /* the value that fills a cell of each column */
} table;

/* A variant's tables, of its actors, abilities and so on, from 0. False past the last. */
bool table_of_variant(const json_t *variant, size_t index, table *t);
/* A row for each variant. */
table table_of_overview(const json_t *report);

table_cell table_heading(const table *t, size_t column);
table_cell table_cell_at(const table *t, size_t row, size_t column);

double table_number(const json_t *object, const char *key);
/* The key of an object's member at a position, or null. */
const char *table_key_at(const json_t *object, size_t position);
/* A swept value as it was written. */
table_cell table_value(const json_t *value);
/* "48.2% (45.1-51.3)" */
table_cell table_win_rate(const json_t *variant, const char *faction);

/* "mob.wolf.armor=25, actor.hero.hp=80"; empty if nothing is set. */
void table_describe_variant(const json_t *variant, char text[TABLE_SENTENCE_SIZE]);
void table_describe_runs(const json_t *report, char text[TABLE_SENTENCE_SIZE]);
void table_describe_time(const json_t *variant, char text[TABLE_SENTENCE_SIZE]);
void table_describe_examples(const json_t *variant, char text[TABLE_SENTENCE_SIZE]);
void table_describe_solution(const json_t *solution, char text[TABLE_SENTENCE_SIZE]);

/* Whether its details are shown: in a search, only those of the value that came nearest. */
bool table_shows_variant(const json_t *report, size_t index);

#endif
