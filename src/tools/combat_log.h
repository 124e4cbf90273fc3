/* The combat log of `fray run`, for people. */
#ifndef TOOLS_COMBAT_LOG_H
#define TOOLS_COMBAT_LOG_H

#include "tools/runner.h"

/* Runs the scenario to its end. `explained` lists the labels of NPCs whose decisions are shown. */
fray_status combat_log_write(runner *r, const char *const *explained, size_t explained_count,
                             FILE *out);

#endif
