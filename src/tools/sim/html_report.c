/* The report as one page. */
#include "tools/sim/report.h"

#include "fray/content.h"
#include "tools/sim/charts.h"
#include "tools/sim/tables.h"

#include <string.h>

/* report.css, which the build embeds. */
extern const fray_file report_stylesheet[];

static void write_element(const char *opening, const char *text, const char *closing, FILE *out)
{
    fputs(opening, out);
    chart_write_text(text, out);
    fputs(closing, out);
}

static void write_cell(const table_cell *cell, FILE *out)
{
    if (cell->bar > 0) {
        fprintf(out, "<td class='n bar' style='--share:%.1f%%'>", 92 * cell->bar);
    } else {
        fputs(cell->is_number ? "<td class='n'>" : "<td>", out);
    }
    write_element("", cell->text, "</td>", out);
}

static void write_table(const table *t, FILE *out)
{
    if (json_array_size(t->rows) == 0) {
        return;
    }
    write_element("<div class='scroll'><table><caption>", t->title, "</caption>\n<tr>", out);
    for (size_t column = 0; column < t->column_count; column++) {
        table_cell heading = table_heading(t, column);
        write_element(heading.is_number ? "<th class='n'>" : "<th>", heading.text, "</th>", out);
    }
    for (size_t row = 0; row < json_array_size(t->rows); row++) {
        fputs("</tr>\n<tr>", out);
        for (size_t column = 0; column < t->column_count; column++) {
            table_cell cell = table_cell_at(t, row, column);
            write_cell(&cell, out);
        }
    }
    fputs("</tr></table></div>\n", out);
}

/* The sentence names a command between backticks, as the text report does. */
static void write_examples(const json_t *variant, FILE *out)
{
    char sentence[TABLE_SENTENCE_SIZE];
    table_describe_examples(variant, sentence);
    const char *tags[] = {"<code>", "</code>"};
    char *rest = sentence;
    fputs("<p>", out);
    for (size_t i = 0; i < 2 && strchr(rest, '`'); i++) {
        char *backtick = strchr(rest, '`');
        *backtick = '\0';
        write_element("", rest, tags[i], out);
        rest = backtick + 1;
    }
    write_element("", rest, "</p>", out);
}

static void write_variant(const json_t *report, const json_t *variant, FILE *out)
{
    fputs("<div class='pair'><div>", out);
    chart_write_wins(report, variant, out);
    char sentence[TABLE_SENTENCE_SIZE];
    table_describe_time(variant, sentence);
    write_element("<p>", sentence, "</p>\n", out);
    write_examples(variant, out);
    fputs("</div>\n", out);
    chart_write_times(variant, out);
    fputs("</div>\n", out);
    table t;
    for (size_t i = 0; table_of_variant(variant, i, &t); i++) {
        write_table(&t, out);
    }
}

static void write_variants(const json_t *report, const json_t *variants, FILE *out)
{
    const char *opening = "<details open><summary>";
    for (size_t i = 0; i < json_array_size(variants); i++) {
        char name[TABLE_SENTENCE_SIZE];
        table_describe_variant(json_array_get(variants, i), name);
        if (!*name) {
            write_variant(report, json_array_get(variants, i), out);
        } else if (table_shows_variant(report, i)) {
            write_element(opening, name, "</summary>\n", out);
            write_variant(report, json_array_get(variants, i), out);
            fputs("</details>\n", out);
            opening = "<details><summary>";
        }
    }
}

void report_write_html(const json_t *report, FILE *out)
{
    const char *scenario = json_string_value(json_object_get(report, "scenario"));
    write_element(REPORT_HTML_SIGNATURE, scenario, "</title>\n", out);
    fprintf(out, "<style>\n%s</style>\n", report_stylesheet[0].data);
    write_element("<h1>Balance of ", scenario, "</h1>\n", out);
    char sentence[TABLE_SENTENCE_SIZE];
    table_describe_runs(report, sentence);
    write_element("<p>", sentence, "</p>\n", out);
    if (json_object_get(report, "solution")) {
        table_describe_solution(json_object_get(report, "solution"), sentence);
        write_element("<p class='answer'>", sentence, "</p>\n", out);
    }
    table overview = table_of_overview(report);
    if (json_array_size(overview.rows) > 1) {
        chart_write_sweep(report, out);
        write_table(&overview, out);
    }
    write_variants(report, overview.rows, out);
    fputs("</html>\n", out);
}
