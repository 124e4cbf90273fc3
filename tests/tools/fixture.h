/* A scenario written in a test, loaded from memory and ready to play. Any failure fails the test.
 */
#ifndef TESTS_TOOLS_FIXTURE_H
#define TESTS_TOOLS_FIXTURE_H

#include "fray/fray.h"
#include "support/test.h"
#include "tools/runner.h"

typedef struct fixture {
    fray_content *content;
    runner runner;
} fixture;

/* The caller destroys it, errors or not. */
fray_content *fixture_load(const char *text);

fixture fixture_open(const char *text);
void fixture_close(fixture *s);

fray_entity fixture_actor(const fixture *s, const char *id);
void fixture_run(fixture *s, int ticks);

/* Submits it and runs a tick. Gives the reason if anything was refused in that tick. */
fray_refusal fixture_order(fixture *s, fray_order order);

/* Of a condition about the actors. Null for a mistake. */
fray_condition *fixture_compile(const fixture *s, const char *text, fray_condition_error *error);

#define assert_holds(s, text) fixture_assert(s, text, true, __FILE__, __LINE__)
#define assert_fails(s, text) fixture_assert(s, text, false, __FILE__, __LINE__)
void fixture_assert(const fixture *s, const char *text, bool is_expected, const char *file,
                    int line);

#endif
