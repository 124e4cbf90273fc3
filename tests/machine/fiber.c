/* Fibers, on ucontext. AddressSanitizer has to be told of each change of stack. */
#include "machine/fiber.h"

#include "memory/heap.h"
#include "support/require.h"

#include <ucontext.h>

enum {
    STACK_SIZE = 1 << 20
};

/* Null without the sanitizer. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **saved, const void *bottom,
                                                          size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *saved, const void **bottom,
                                                           size_t *size);
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct side {
    ucontext_t registers;
    const void *stack;
    size_t stack_size;
} side;

struct fiber {
    side inside, outside;
    void (*body)(void *context);
    void *context;
};

static struct fiber *resumed;

static void finish_switch(void *saved, side *other)
{
    if (__sanitizer_finish_switch_fiber != NULL) {
        __sanitizer_finish_switch_fiber(saved, &other->stack, &other->stack_size);
    }
}

/* swapcontext would do, but the sanitizer warns of it, and clears a whole stack's shadow. */
static void switch_sides(side *from, side *to)
{
    void *saved = NULL;
    volatile int is_back = 0;
    getcontext(&from->registers);
    if (!is_back) {
        is_back = 1;
        if (__sanitizer_start_switch_fiber != NULL) {
            __sanitizer_start_switch_fiber(&saved, to->stack, to->stack_size);
        }
        setcontext(&to->registers);
    }
    finish_switch(saved, to);
}

static void enter(void)
{
    finish_switch(NULL, &resumed->outside);
    resumed->body(resumed->context);
    abort();
}

struct fiber *fiber_create(void (*body)(void *context), void *context)
{
    struct fiber *fiber = heap_zeroed(1, sizeof *fiber);
    fiber->body = body;
    fiber->context = context;
    ucontext_t *registers = &fiber->inside.registers;
    REQUIRE(getcontext(registers) == 0);
    fiber->inside.stack = registers->uc_stack.ss_sp = heap_resize(NULL, STACK_SIZE, 1);
    fiber->inside.stack_size = registers->uc_stack.ss_size = STACK_SIZE;
    makecontext(registers, enter, 0);
    return fiber;
}

void fiber_destroy(struct fiber *fiber)
{
    free((void *)fiber->inside.stack);
    free(fiber);
}

void fiber_resume(struct fiber *fiber)
{
    resumed = fiber;
    switch_sides(&fiber->outside, &fiber->inside);
}

void fiber_yield(struct fiber *fiber)
{
    switch_sides(&fiber->inside, &fiber->outside);
}
