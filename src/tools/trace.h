/* The JSON trace of `fray run --trace`, for programs. */
#ifndef TOOLS_TRACE_H
#define TOOLS_TRACE_H

#include "tools/runner.h"

/* Runs the scenario to its end. `explained` lists the labels of NPCs whose decisions are shown. */
fray_status trace_write(runner *r, const char *const *explained, size_t explained_count, FILE *out);

#endif
