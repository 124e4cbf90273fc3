/* The two ways to watch a play: a combat log for people and a trace for programs. */
#ifndef TOOLS_WATCH_H
#define TOOLS_WATCH_H

#include "tools/play.h"

/* Both play it to its end, and show the decisions of the NPCs with the `explained` labels. */
fray_status combat_log_write(play *p, const char *const *explained, size_t explained_count,
                             FILE *out);
fray_status trace_write(play *p, const char *const *explained, size_t explained_count, FILE *out);

#endif
