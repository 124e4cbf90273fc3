/* Shows the JSON report of a simulation to people. */
#ifndef TOOLS_SIM_REPORT_H
#define TOOLS_SIM_REPORT_H

#include <jansson.h>
#include <stdio.h>

/* How every page begins, by which an earlier one is recognised. */
#define REPORT_HTML_SIGNATURE                                     \
    "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n" \
    "<meta name='viewport' content='width=device-width,initial-scale=1'>\n<title>Balance of "

void report_write_text(const json_t *report, FILE *out);

/* One page that needs no other file, no network and no script. */
void report_write_html(const json_t *report, FILE *out);

#endif
