/* Shows the JSON report of a simulation to people. */
#ifndef TOOLS_SIM_REPORT_H
#define TOOLS_SIM_REPORT_H

#include <jansson.h>
#include <stdio.h>

void report_write_text(const json_t *report, FILE *out);

/* One page that needs no other file, no network and no script. */
void report_write_html(const json_t *report, FILE *out);

#endif
