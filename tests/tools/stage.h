/* A scenario written in a test, loaded from memory and ready to play. Any surprise fails the test.
 */
#ifndef TESTS_TOOLS_STAGE_H
#define TESTS_TOOLS_STAGE_H

#include "fray/fray.h"
#include "support/test.h"
#include "tools/play.h"

typedef struct stage {
    fray_content *content;
    play play;
} stage;

/* The caller destroys it, errors or not. */
fray_content *stage_load(const char *text);

stage stage_open(const char *text);
void stage_close(stage *s);

fray_entity stage_actor(const stage *s, const char *id);
void stage_run(stage *s, int ticks);

/* Submits it and runs a tick. Gives the reason if anything was refused in that tick. */
fray_refusal stage_order(stage *s, fray_order order);

/* Of a condition about the actors. Null for a mistake. */
fray_condition *stage_compile(const stage *s, const char *text, fray_condition_error *error);

#define assert_holds(s, text) stage_assert(s, text, true, __FILE__, __LINE__)
#define assert_fails(s, text) stage_assert(s, text, false, __FILE__, __LINE__)
void stage_assert(const stage *s, const char *text, bool is_expected, const char *file, int line);

#endif
