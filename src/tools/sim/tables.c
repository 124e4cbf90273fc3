/* Which figures are shown, and how each is worded. */
#include "tools/sim/tables.h"

#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

typedef enum cell_format {
    FORMAT_TEXT,
    FORMAT_NUMBER,
    FORMAT_SECONDS,
    FORMAT_PERCENT
} cell_format;

typedef struct table_column {
    const char *heading;
    const char *key;
    cell_format format;
    bool has_bar;
} table_column;

static const table_column actor_columns[] = {
    {"Actor", "id", FORMAT_TEXT, false},
    {"Faction", "faction", FORMAT_TEXT, false},
    {"Falls", "fall_rate", FORMAT_PERCENT, true},
    {"Falls at", "fall_time", FORMAT_SECONDS, false},
    {"Damage", "damage", FORMAT_NUMBER, true},
    {"Healing", "healing", FORMAT_NUMBER, true},
    {"Taken", "damage_taken", FORMAT_NUMBER, true},
    {"Absorbed", "absorbed", FORMAT_NUMBER, false},
    {"MP starved", "mp_starved", FORMAT_SECONDS, true},
    {"EP starved", "ep_starved", FORMAT_SECONDS, true},
};

static const table_column ability_columns[] = {
    {"Actor", "actor", FORMAT_TEXT, false},
    {"With", "id", FORMAT_TEXT, false},
    {"Kind", "kind", FORMAT_TEXT, false},
    {"Casts", "casts", FORMAT_NUMBER, false},
    {"Hits", "hits", FORMAT_NUMBER, false},
    {"Crits", "crits", FORMAT_NUMBER, false},
    {"Misses", "misses", FORMAT_NUMBER, false},
    {"Damage", "damage", FORMAT_NUMBER, true},
    {"Share", "damage_share", FORMAT_PERCENT, false},
    {"Healing", "healing", FORMAT_NUMBER, true},
};

static const table_column aura_columns[] = {
    {"On", "actor", FORMAT_TEXT, false},
    {"Aura", "id", FORMAT_TEXT, false},
    {"Uptime", "uptime", FORMAT_PERCENT, true},
    {"Time", "seconds", FORMAT_SECONDS, false},
};

static const table_column outcome_columns[] = {
    {"Attacker", "actor", FORMAT_TEXT, false},  {"Outcome", "id", FORMAT_TEXT, false},
    {"Count", "count", FORMAT_NUMBER, false},   {"Of attacks", "rate", FORMAT_PERCENT, true},
    {"Damage", "damage", FORMAT_NUMBER, false},
};

static const table_column resource_columns[] = {
    {"Actor", "actor", FORMAT_TEXT, false},       {"Resource", "id", FORMAT_TEXT, false},
    {"Average", "average", FORMAT_NUMBER, false}, {"Gained", "gained", FORMAT_NUMBER, false},
    {"Full", "full", FORMAT_SECONDS, true},       {"Starved", "starved", FORMAT_SECONDS, true},
};

/* These follow the swept values and the win rates. */
static const table_column overview_columns[] = {
    {"Draws", "draw_rate", FORMAT_PERCENT, false},
    {"Timeouts", "timeout_rate", FORMAT_PERCENT, false},
    {"Time to kill", "time_to_kill", FORMAT_SECONDS, false},
};

static double greatest_in(const table *t, const table_column *column)
{
    double greatest = column->format == FORMAT_PERCENT ? 1 : 0;
    for (size_t row = 0; row < json_array_size(t->rows); row++) {
        double value = table_number(json_array_get(t->rows, row), column->key);
        greatest = value > greatest ? value : greatest;
    }
    return greatest;
}

bool table_of_variant(const json_t *variant, size_t index, table *t)
{
    static const struct {
        const char *title;
        const char *key;
        const table_column *columns;
        size_t count;
    } tables[] = {
        {"Actors, per run", "actors", actor_columns, COUNT(actor_columns)},
        {"Damage and healing by ability, per run", "abilities", ability_columns,
         COUNT(ability_columns)},
        {"Aura uptime", "auras", aura_columns, COUNT(aura_columns)},
        {"The attack table, per run", "outcomes", outcome_columns, COUNT(outcome_columns)},
        {"Resources, per run", "resources", resource_columns, COUNT(resource_columns)},
    };
    if (index >= COUNT(tables)) {
        return false;
    }
    *t = (table){tables[index].title,
                 json_object_get(variant, tables[index].key),
                 tables[index].count,
                 tables[index].columns,
                 NULL,
                 {0}};
    for (size_t column = 0; column < t->column_count; column++) {
        t->full_bars[column] = greatest_in(t, &t->columns[column]);
    }
    return true;
}

static const json_t *swept_values(const table *overview, size_t row)
{
    return json_object_get(json_array_get(overview->rows, row), "set");
}

table table_of_overview(const json_t *report)
{
    table t = {.title = "Win rates, with 95% intervals",
               .rows = json_object_get(report, "variants")};
    t.sides = json_object_get(report, "factions");
    t.column_count =
        json_object_size(swept_values(&t, 0)) + json_array_size(t.sides) + COUNT(overview_columns);
    return t;
}

double table_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const char *table_key_at(const json_t *object, size_t position)
{
    json_t *unchanged = (json_t *)object; /* jansson's iterators take no const */
    void *member = json_object_iter(unchanged);
    for (; member && position > 0; position--) {
        member = json_object_iter_next(unchanged, member);
    }
    return json_object_iter_key(member);
}

static table_cell text_cell(const char *text, bool is_number)
{
    table_cell cell = {.is_number = is_number};
    size_t length = strlen(text);
    if (length >= sizeof cell.text) {
        for (length = sizeof cell.text - 1; length > 0 && (text[length] & 0xC0) == 0x80;) {
            length--;
        }
    }
    memcpy(cell.text, text, length);
    return cell;
}

table_cell table_value(const json_t *value)
{
    table_cell cell = text_cell(json_is_string(value) ? json_string_value(value) : "", true);
    if (json_is_number(value)) {
        snprintf(cell.text, sizeof cell.text, "%.15g", json_number_value(value));
    }
    return cell;
}

table_cell table_win_rate(const json_t *variant, const char *faction)
{
    const json_t *interval = json_object_get(json_object_get(variant, "win_interval"), faction);
    table_cell cell = text_cell("-", true);
    if (interval) {
        cell.bar = table_number(json_object_get(variant, "win_rate"), faction);
        snprintf(cell.text, sizeof cell.text, "%.1f%% (%.1f-%.1f)", 100 * cell.bar,
                 100 * json_number_value(json_array_get(interval, 0)),
                 100 * json_number_value(json_array_get(interval, 1)));
    }
    return cell;
}

static table_cell format_cell(const json_t *value, cell_format format)
{
    static const char *const units[] = {
        [FORMAT_NUMBER] = "", [FORMAT_SECONDS] = " s", [FORMAT_PERCENT] = "%"};
    if (format == FORMAT_TEXT) {
        return text_cell(json_is_string(value) ? json_string_value(value) : "-", false);
    }
    table_cell cell = text_cell("-", true);
    if (json_number_value(value) != 0) {
        snprintf(cell.text, sizeof cell.text, "%.1f%s",
                 json_number_value(value) * (format == FORMAT_PERCENT ? 100 : 1), units[format]);
    }
    return cell;
}

table_cell table_heading(const table *t, size_t column)
{
    if (t->columns) {
        return text_cell(t->columns[column].heading, t->columns[column].format != FORMAT_TEXT);
    }
    size_t keys = json_object_size(swept_values(t, 0));
    size_t sides = json_array_size(t->sides);
    if (column < keys) {
        return text_cell(table_key_at(swept_values(t, 0), column), true);
    }
    if (column < keys + sides) {
        return text_cell(json_string_value(json_array_get(t->sides, column - keys)), true);
    }
    return text_cell(overview_columns[column - keys - sides].heading, true);
}

static table_cell overview_cell(const table *t, size_t row, size_t column)
{
    const json_t *variant = json_array_get(t->rows, row);
    const json_t *set = swept_values(t, row);
    size_t keys = json_object_size(set);
    size_t sides = json_array_size(t->sides);
    if (column < keys) {
        return table_value(json_object_get(set, table_key_at(set, column)));
    }
    if (column < keys + sides) {
        return table_win_rate(variant, json_string_value(json_array_get(t->sides, column - keys)));
    }
    const table_column *fixed = &overview_columns[column - keys - sides];
    const json_t *value = json_object_get(variant, fixed->key);
    return format_cell(json_is_object(value) ? json_object_get(value, "median") : value,
                       fixed->format);
}

table_cell table_cell_at(const table *t, size_t row, size_t column)
{
    if (!t->columns) {
        return overview_cell(t, row, column);
    }
    const json_t *value = json_object_get(json_array_get(t->rows, row), t->columns[column].key);
    table_cell cell = format_cell(value, t->columns[column].format);
    if (t->columns[column].has_bar && json_number_value(value) > 0) {
        cell.bar = json_number_value(value) / t->full_bars[column];
    }
    return cell;
}

void table_describe_variant(const json_t *variant, char text[TABLE_SENTENCE_SIZE])
{
    const json_t *set = json_object_get(variant, "set");
    text[0] = 0;
    for (size_t i = 0; i < json_object_size(set); i++) {
        const char *key = table_key_at(set, i);
        table_cell value = table_value(json_object_get(set, key));
        size_t length = strlen(text);
        snprintf(text + length, TABLE_SENTENCE_SIZE - length, "%s%s=%s", i ? ", " : "", key,
                 value.text);
    }
}

void table_describe_runs(const json_t *report, char text[TABLE_SENTENCE_SIZE])
{
    const json_t *variants = json_object_get(report, "variants");
    const json_t *first = json_array_get(variants, 0);
    char each[64] = "";
    if (json_array_size(variants) > 1) {
        snprintf(each, sizeof each, " of each of %zu variants", json_array_size(variants));
    }
    double runs = table_number(first, "runs");
    snprintf(text, TABLE_SENTENCE_SIZE, "%.0f run%s%s, from seed %lld.", runs, runs == 1 ? "" : "s",
             each, (long long)json_integer_value(json_object_get(first, "seed")));
}

void table_describe_time(const json_t *variant, char text[TABLE_SENTENCE_SIZE])
{
    const json_t *times = json_object_get(variant, "time_to_kill");
    if (json_is_object(times)) {
        snprintf(
            text, TABLE_SENTENCE_SIZE,
            "Time to kill: median %.1f s, mean %.1f s; 80%% of decided runs take %.1f to %.1f s.",
            table_number(times, "median"), table_number(times, "mean"), table_number(times, "p10"),
            table_number(times, "p90"));
    } else if (json_is_true(json_object_get(variant, "contested"))) {
        snprintf(text, TABLE_SENTENCE_SIZE, "No run was decided within the scenario's duration.");
    } else {
        snprintf(
            text, TABLE_SENTENCE_SIZE,
            "No two factions here are hostile, so no run can be won. Give each side a `faction`.");
    }
}

void table_describe_examples(const json_t *variant, char text[TABLE_SENTENCE_SIZE])
{
    const json_t *examples = json_object_get(variant, "examples");
    snprintf(text, TABLE_SENTENCE_SIZE, "Seeds to watch with `fray run --seed`");
    for (size_t i = 0; i < json_array_size(examples); i++) {
        const json_t *example = json_array_get(examples, i);
        const char *faction = text_of(example, "faction");
        size_t length = strlen(text);
        snprintf(text + length, TABLE_SENTENCE_SIZE - length, "%s %lld (a %s%s%s)%s", i ? "," : ":",
                 (long long)json_integer_value(json_object_get(example, "seed")),
                 text_of(example, "outcome"), *faction ? " for " : "", faction,
                 i + 1 == json_array_size(examples) ? "." : "");
    }
}

void table_describe_solution(const json_t *solution, char text[TABLE_SENTENCE_SIZE])
{
    const json_t *nearest = json_object_get(solution, "nearest");
    const json_t *before = json_object_get(solution, "before");
    const json_t *after = json_object_get(solution, "after");
    if (json_is_true(json_object_get(solution, "found"))) {
        snprintf(text, TABLE_SENTENCE_SIZE,
                 "%s=%.15g gives %s a win rate of %.1f%%; the aim was %.1f%%.",
                 text_of(solution, "key"), table_number(nearest, "value"),
                 text_of(solution, "faction"), 100 * table_number(nearest, "win_rate"),
                 100 * table_number(solution, "target"));
        return;
    }
    char why[TABLE_CELL_SIZE];
    if (before) {
        snprintf(why, sizeof why, "it jumps from %.1f%% at %.15g to %.1f%% at %.15g",
                 100 * table_number(before, "win_rate"), table_number(before, "value"),
                 100 * table_number(after, "win_rate"), table_number(after, "value"));
    } else {
        snprintf(why, sizeof why, "the nearest is %.1f%% at %.15g",
                 100 * table_number(nearest, "win_rate"), table_number(nearest, "value"));
    }
    snprintf(text, TABLE_SENTENCE_SIZE,
             "No value of %s from %.15g to %.15g gives %s a win rate of %.1f%%: %s.",
             text_of(solution, "key"), table_number(solution, "low"),
             table_number(solution, "high"), text_of(solution, "faction"),
             100 * table_number(solution, "target"), why);
}

bool table_shows_variant(const json_t *report, size_t index)
{
    const json_t *solution = json_object_get(report, "solution");
    const json_t *variant = json_array_get(json_object_get(report, "variants"), index);
    return !solution || table_number(json_object_get(variant, "set"), text_of(solution, "key")) ==
                            table_number(json_object_get(solution, "nearest"), "value");
}
