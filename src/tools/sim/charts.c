/* Scales, axes and marks. A class `cN` gives a faction its colour. */
#include "tools/sim/charts.h"

#include "tools/sim/tables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLORS = 6,
    /* The margins around a plot, in the units of its viewBox. */
    LEFT = 46,
    RIGHT = 22,
    TOP = 12,
    BOTTOM = 42,
    MAX_LABELS = 10
};

typedef struct plot {
    FILE *out;
    double width, height;
    double x_min, x_max;
    double y_max;
} plot;

void chart_write_text(const char *text, FILE *out)
{
    for (; text && *text; text++) {
        if (strchr("&<>\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            putc((unsigned char)*text < ' ' ? ' ' : *text, out);
        }
    }
}

static double x_of(const plot *p, double x)
{
    return LEFT + (x - p->x_min) / (p->x_max - p->x_min) * (p->width - LEFT - RIGHT);
}

static double y_of(const plot *p, double y)
{
    return p->height - BOTTOM - y / p->y_max * (p->height - TOP - BOTTOM);
}

/* 1, 2 or 5 times a power of ten, giving at most `most` steps. */
static double round_step(double span, double most)
{
    double power = pow(10, floor(log10(span / most)));
    double factor = span / most / power;
    return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

static void write_x_label(const plot *p, double x, const char *label)
{
    fprintf(p->out, "<text x='%.1f' y='%.1f' text-anchor='middle'>", x_of(p, x), y_of(p, 0) + 17);
    chart_write_text(label, p->out);
    fputs("</text>", p->out);
}

static void write_x_numbers(const plot *p)
{
    double step = round_step(p->x_max - p->x_min, 8);
    double first = ceil(p->x_min / step);
    for (int i = 0; i <= MAX_LABELS && (first + i) * step <= p->x_max + step / 1000; i++) {
        char label[32];
        snprintf(label, sizeof label, "%.10g", (first + i) * step + 0.0);
        write_x_label(p, (first + i) * step, label);
    }
}

/* Opens the SVG, with percentages up its side and a title under it. */
static void begin_plot(const plot *p, const char *x_title)
{
    fprintf(p->out, "<svg viewBox='0 0 %.0f %.0f' role='img'>", p->width, p->height);
    double step = round_step(p->y_max, 5);
    for (int i = 0; i * step <= p->y_max + step / 1000; i++) {
        double y = y_of(p, i * step);
        fprintf(p->out,
                "<line class='grid' x1='%d' x2='%.0f' y1='%.1f' y2='%.1f'/>"
                "<text x='%d' y='%.1f' text-anchor='end'>%.4g%%</text>",
                LEFT, p->width - RIGHT, y, y, LEFT - 6, y + 4, 100 * i * step);
    }
    fprintf(p->out, "<text x='%.0f' y='%.0f' text-anchor='middle'>", (p->width + LEFT - RIGHT) / 2,
            p->height - 5);
    chart_write_text(x_title, p->out);
    fputs("</text>", p->out);
}

static const char *faction_at(const json_t *report, size_t position)
{
    return json_string_value(json_array_get(json_object_get(report, "factions"), position));
}

static double win_rate(const json_t *variant, const char *faction)
{
    return table_number(json_object_get(variant, "win_rate"), faction);
}

/* One end of the win rate's confidence interval: `end` is 0 for the low one and 1 for the high. */
static double win_bound(const json_t *variant, const char *faction, size_t end)
{
    const json_t *interval = json_object_get(json_object_get(variant, "win_interval"), faction);
    return json_number_value(json_array_get(interval, end));
}

static const json_t *swept_value(const json_t *variants, size_t index, const char *key)
{
    return json_object_get(json_object_get(json_array_get(variants, index), "set"), key);
}

/* One value swept. */

typedef struct line_chart {
    plot plot;
    const json_t *variants;
    const char *key;
    bool is_scaled; /* its values are numbers in order; others are spaced evenly */
} line_chart;

static bool are_ordered_numbers(const json_t *variants, const char *key)
{
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 1; i < json_array_size(variants); i++) {
        const json_t *before = swept_value(variants, i - 1, key);
        const json_t *value = swept_value(variants, i, key);
        bool are_numbers = json_is_number(before) && json_is_number(value);
        rises += are_numbers && json_number_value(value) > json_number_value(before);
        falls += are_numbers && json_number_value(value) < json_number_value(before);
    }
    return rises + 1 == json_array_size(variants) || falls + 1 == json_array_size(variants);
}

static double x_value_of(const line_chart *c, size_t index)
{
    return c->is_scaled ? json_number_value(swept_value(c->variants, index, c->key))
                        : (double)index;
}

static void write_point(const line_chart *c, size_t index, double rate)
{
    fprintf(c->plot.out, "%.1f,%.1f ", x_of(&c->plot, x_value_of(c, index)), y_of(&c->plot, rate));
}

static void write_series(const line_chart *c, const char *faction, size_t color)
{
    FILE *out = c->plot.out;
    size_t count = json_array_size(c->variants);
    fprintf(out, "<g class='c%zu'><polygon class='band' points='", color % COLORS);
    for (size_t i = 0; i < 2 * count; i++) {
        size_t index = i < count ? i : 2 * count - 1 - i;
        write_point(c, index, win_bound(json_array_get(c->variants, index), faction, i < count));
    }
    fputs("'/><polyline points='", out);
    for (size_t i = 0; i < count; i++) {
        write_point(c, i, win_rate(json_array_get(c->variants, i), faction));
    }
    fputs("'/>", out);
    for (size_t i = 0; i < count; i++) {
        table_cell rate = table_win_rate(json_array_get(c->variants, i), faction);
        fprintf(out, "<circle r='3.5' cx='%.1f' cy='%.1f'><title>%s</title></circle>",
                x_of(&c->plot, x_value_of(c, i)), y_of(&c->plot, rate.bar), rate.text);
    }
    fputs("</g>", out);
}

static void write_x_values(const line_chart *c)
{
    size_t count = json_array_size(c->variants);
    for (size_t i = 0; i < count; i += (count + MAX_LABELS - 1) / MAX_LABELS) {
        table_cell value = table_value(swept_value(c->variants, i, c->key));
        write_x_label(&c->plot, (double)i, value.text);
    }
}

static void write_target(const plot *p, const json_t *solution)
{
    double y = y_of(p, table_number(solution, "target"));
    fprintf(p->out, "<line class='aim' x1='%d' x2='%.0f' y1='%.1f' y2='%.1f'/>", LEFT,
            p->width - RIGHT, y, y);
    if (json_is_true(json_object_get(solution, "found"))) {
        double x = x_of(p, table_number(solution, "value"));
        fprintf(p->out, "<line class='aim' x1='%.1f' x2='%.1f' y1='%d' y2='%.1f'/>", x, x, TOP,
                y_of(p, 0));
    }
}

static void write_lines(const json_t *report, const char *key, FILE *out)
{
    const json_t *variants = json_object_get(report, "variants");
    line_chart c = {{out, 900, 320, 0, 0, 1}, variants, key, are_ordered_numbers(variants, key)};
    double last = x_value_of(&c, json_array_size(variants) - 1);
    c.plot.x_min = fmin(x_value_of(&c, 0), last) - (c.is_scaled ? 0 : 0.5);
    c.plot.x_max = fmax(x_value_of(&c, 0), last) + (c.is_scaled ? 0 : 0.5);
    fputs("<figure class='scroll'><figcaption>Win rate, with its 95% interval:", out);
    for (size_t i = 0; faction_at(report, i); i++) {
        fprintf(out, " <span class='key c%zu'>", i % COLORS);
        chart_write_text(faction_at(report, i), out);
        fputs("</span>", out);
    }
    fputs("</figcaption>", out);
    begin_plot(&c.plot, key);
    if (c.is_scaled) {
        write_x_numbers(&c.plot);
    } else {
        write_x_values(&c);
    }
    for (size_t i = 0; faction_at(report, i); i++) {
        write_series(&c, faction_at(report, i), i);
    }
    if (json_object_get(report, "solution")) {
        write_target(&c.plot, json_object_get(report, "solution"));
    }
    fputs("</svg></figure>\n", out);
}

/* Two values swept. */

static void write_heading(const json_t *value, FILE *out)
{
    table_cell cell = table_value(value);
    fputs("<th class='n'>", out);
    chart_write_text(cell.text, out);
    fputs("</th>", out);
}

static void write_grid(const json_t *variants, const char *const keys[2], const char *faction,
                       size_t color, FILE *out)
{
    size_t count = json_array_size(variants);
    size_t columns = 1;
    while (columns < count &&
           json_equal(swept_value(variants, columns, keys[0]), swept_value(variants, 0, keys[0]))) {
        columns++;
    }
    fputs("<figure class='scroll'><figcaption>Win rate of ", out);
    chart_write_text(faction, out);
    fprintf(out, "</figcaption><table class='heat c%zu'><tr><th><th colspan='%zu'>", color % COLORS,
            columns);
    chart_write_text(keys[1], out);
    fputs("<tr><th class='n'>", out);
    chart_write_text(keys[0], out);
    for (size_t i = 0; i < columns; i++) {
        write_heading(swept_value(variants, i, keys[1]), out);
    }
    for (size_t i = 0; i < count; i++) {
        if (i % columns == 0) {
            fputs("<tr>", out);
            write_heading(swept_value(variants, i, keys[0]), out);
        }
        table_cell rate = table_win_rate(json_array_get(variants, i), faction);
        fprintf(out, "<td style='--share:%.0f%%' title='%s'>%.0f%%</td>", 70 * rate.bar, rate.text,
                100 * rate.bar);
    }
    fputs("</table></figure>\n", out);
}

static bool varies(const json_t *variants, const char *key)
{
    for (size_t i = 1; i < json_array_size(variants); i++) {
        if (!json_equal(swept_value(variants, i, key), swept_value(variants, 0, key))) {
            return true;
        }
    }
    return false;
}

void chart_write_sweep(const json_t *report, FILE *out)
{
    const json_t *variants = json_object_get(report, "variants");
    const json_t *set = json_object_get(json_array_get(variants, 0), "set");
    const char *keys[3] = {0};
    size_t count = 0;
    for (size_t i = 0; i < json_object_size(set) && count < 3; i++) {
        if (varies(variants, table_key_at(set, i))) {
            keys[count++] = table_key_at(set, i);
        }
    }
    if (count == 1) {
        write_lines(report, keys[0], out);
    } else if (count == 2) {
        fputs("<div class='pair'>", out);
        for (size_t i = 0; faction_at(report, i); i++) {
            write_grid(variants, keys, faction_at(report, i), i, out);
        }
        fputs("</div>", out);
    }
}

/* One variant. */

static void begin_bar(const char *label, FILE *out)
{
    fputs("<span>", out);
    chart_write_text(label, out);
    fputs("</span><span class='track'>", out);
}

static void write_undecided(const json_t *variant, const char *key, const char *label, FILE *out)
{
    double percent = 100 * table_number(variant, key);
    if (percent > 0) {
        begin_bar(label, out);
        fprintf(out, "<i style='width:%.1f%%'></i></span><span>%.1f%%</span>", percent, percent);
    }
}

void chart_write_wins(const json_t *report, const json_t *variant, FILE *out)
{
    fputs("<figure><figcaption>Win rate, with its 95% interval</figcaption><div class='bars'>",
          out);
    for (size_t i = 0; faction_at(report, i); i++) {
        const char *faction = faction_at(report, i);
        table_cell rate = table_win_rate(variant, faction);
        double low = win_bound(variant, faction, 0);
        begin_bar(faction, out);
        fprintf(out,
                "<i class='c%zu' style='width:%.1f%%'></i><b style='left:%.1f%%;width:%.1f%%'></b>"
                "</span><span>%s</span>",
                i % COLORS, 100 * rate.bar, 100 * low, 100 * (win_bound(variant, faction, 1) - low),
                rate.text);
    }
    write_undecided(variant, "draw_rate", "draws", out);
    write_undecided(variant, "timeout_rate", "timeouts", out);
    fputs("</div></figure>\n", out);
}

void chart_write_times(const json_t *variant, FILE *out)
{
    const json_t *histogram =
        json_object_get(json_object_get(variant, "time_to_kill"), "histogram");
    const json_t *counts = json_object_get(histogram, "counts");
    if (!counts) {
        return;
    }
    double start = table_number(histogram, "start");
    double width = table_number(histogram, "width");
    double runs = table_number(variant, "runs");
    plot p = {out, 460, 200, start - width, start + width * (double)(json_array_size(counts) + 1),
              0};
    for (size_t i = 0; i < json_array_size(counts); i++) {
        p.y_max = fmax(p.y_max, json_number_value(json_array_get(counts, i)) / runs);
    }
    fputs("<figure><figcaption>Time to kill, as a share of runs</figcaption>", out);
    begin_plot(&p, "seconds");
    write_x_numbers(&p);
    for (size_t i = 0; i < json_array_size(counts); i++) {
        double count = json_number_value(json_array_get(counts, i));
        double from = start + width * (double)i;
        fprintf(out,
                "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f'>"
                "<title>%.0f runs from %.2f s</title></rect>",
                x_of(&p, from), y_of(&p, count / runs), x_of(&p, from + width) - x_of(&p, from) - 1,
                y_of(&p, 0) - y_of(&p, count / runs), count, from);
    }
    fputs("</svg></figure>\n", out);
}
