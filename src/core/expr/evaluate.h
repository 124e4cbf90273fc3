/* Running compiled terms. Nothing here allocates or changes the world. */
#ifndef FR_EXPR_EVALUATE_H
#define FR_EXPR_EVALUATE_H

#include "expr/tree.h"

/* The context of a text in the content. It points to `creatures`, which it fills. */
fr_context fr_context_of(const fray_world *world, fr_scope scope,
                         fray_entity creatures[FR_NAMED_COUNT]);

fr_value fr_evaluate(const fr_term *term, const fr_context *context);
bool fr_is_true(fr_value value);

/* For a word or a host's call. False if its receiver or any argument is None. */
bool fr_call_prepare(fr_call *call, const fr_term *term, const fr_context *context);

/* Writes "wolf.hp = 62.5, hero.target = None", calling the named creatures by `names`. */
void fr_describe(const fr_expr *expr, const fr_context *context, const char *const *names,
                 size_t name_count, char *bytes, size_t capacity);

#endif
