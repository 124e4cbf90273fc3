/* The condition language, as the rest of the core sees it. */
#ifndef FR_EXPR_EXPR_H
#define FR_EXPR_EXPR_H

#include "fray/condition.h"
#include "state/world.h"

/* The creatures that the names in a text stand for. `other` may be FR_NOBODY. */
typedef struct fr_scope {
    fr_index self;
    fr_index other;
    fr_index subject; /* whom bare calls and actions are about */
} fr_scope;

/* A null condition holds. */
bool fr_expr_holds(const fray_world *world, const fr_expr *condition, fr_scope scope);

/* Runs all of the actions or, with false, none. */
bool fr_actions_run(fray_world *world, const fr_expr *const *actions, size_t count, fr_scope scope);

#endif
