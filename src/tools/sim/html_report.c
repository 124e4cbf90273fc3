/* The report as one page. */
#include "tools/sim/report.h"

#include "tools/sim/charts.h"
#include "tools/sim/tables.h"

#include <string.h>

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1d2330;--soft:#5d6675;--rule:#dde1e8;--paper:#fff;"
    "--c:#8691a3}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e6e9ef;--soft:#9aa3b2;--rule:#343a46;"
    "--paper:#161a21}}\n"
    ".c0{--c:#17a08c}.c1{--c:#9a62d6}.c2{--c:#d39a12}.c3{--c:#2f7fd1}.c4{--c:#e0712b}"
    ".c5{--c:#d9506c}\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:62rem;margin:0 auto;padding:1.5rem 1rem 4rem}\n"
    "h1{font-size:1.5rem;margin:0;overflow-wrap:anywhere}h1+p{color:var(--soft);margin-top:.2rem}\n"
    "figure{margin:1.4rem 0}figcaption,caption{font-weight:600;text-align:left;"
    "padding-bottom:.4rem}\n"
    ".answer{border-left:4px solid #2f7fd1;padding:.6rem 1rem;background:#2f7fd118}\n"
    ".pair{display:grid;gap:0 "
    "2rem;grid-template-columns:repeat(auto-fit,minmax(min(22rem,100%),1fr))}\n"
    ".scroll{overflow-x:auto;margin:1.4rem 0}\n"
    "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.28rem .6rem;text-align:left;white-space:nowrap;"
    "border-bottom:1px solid var(--rule)}\n"
    "th{color:var(--soft);font-weight:500;font-size:.87rem}.n{text-align:right}\n"
    "td.bar{background:linear-gradient(#8691a347,#8691a347) right/var(--share) 70% no-repeat}\n"
    ".heat td,.heat th[colspan],.heat tr:nth-child(2) th+th{text-align:center}\n"
    ".heat td{background:color-mix(in srgb,var(--c) var(--share),transparent)}\n"
    "code,.key{white-space:nowrap}.key:before{content:'';display:inline-block;width:.8em;"
    "height:.8em;margin:0 .3em 0 .7em;background:var(--c)}\n"
    ".bars{display:grid;grid-template-columns:auto 1fr auto;gap:.6rem;align-items:center;"
    "font-variant-numeric:tabular-nums}\n"
    ".track{position:relative;height:1.4rem;background:var(--rule)}\n"
    ".track i{position:absolute;height:100%;background:var(--c)}\n"
    ".track b{position:absolute;top:25%;height:50%;box-sizing:border-box;"
    "border:solid var(--ink);border-width:0 1.5px;"
    "background:linear-gradient(var(--ink),var(--ink)) center/100% 1.5px no-repeat}\n"
    ".scroll svg{min-width:44rem}svg{width:100%;display:block}svg "
    "text{fill:var(--soft);font-size:12px}\n"
    "svg .grid{stroke:var(--rule)}svg .aim{stroke:var(--ink);stroke-dasharray:4 4}\n"
    "svg polyline{fill:none;stroke:var(--c);stroke-width:2}svg circle,svg rect{fill:var(--c)}\n"
    "svg .band{fill:var(--c);opacity:.18}\n"
    "details{border-top:1px solid var(--rule);padding:.6rem 0}\n"
    "summary{cursor:pointer;font-weight:600;overflow-wrap:anywhere}\n";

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
    fputs("<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width,initial-scale=1'>\n",
          out);
    write_element("<title>Balance of ", scenario, "</title>\n", out);
    fprintf(out, "<style>\n%s</style>\n", style);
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
