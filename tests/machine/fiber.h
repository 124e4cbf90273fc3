/* A stack of its own for a simulated thread, so that it can block while others run. */
#ifndef TESTS_MACHINE_FIBER_H
#define TESTS_MACHINE_FIBER_H

/* `body` is first called by fiber_resume. It must never return. */
struct fiber *fiber_create(void (*body)(void *context), void *context);
void fiber_destroy(struct fiber *fiber);

/* Runs it until it yields. */
void fiber_resume(struct fiber *fiber);
void fiber_yield(struct fiber *fiber);

#endif
