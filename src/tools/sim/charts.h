/* The page's charts, as inline SVG and HTML that its style sheet colours. */
#ifndef TOOLS_SIM_CHARTS_H
#define TOOLS_SIM_CHARTS_H

#include <jansson.h>
#include <stdio.h>

/* Writes text so that it stays text, in an element or in a quoted attribute. */
void chart_write_text(const char *text, FILE *out);

/* Lines where one value is swept, and a grid of shaded cells where two are. Else nothing. */
void chart_write_sweep(const json_t *report, FILE *out);

/* A bar for each faction's win rate, with its interval. */
void chart_write_wins(const json_t *report, const json_t *variant, FILE *out);

/* How long the decided runs took. */
void chart_write_times(const json_t *variant, FILE *out);

#endif
