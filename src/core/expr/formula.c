/* Evaluates the conditions and formulas in content, for the rest of the core. */
#include "expr/evaluate.h"

fr_context fr_context_of(const fray_world *world, fr_scope scope,
                         fray_entity creatures[FR_NAMED_COUNT])
{
    creatures[FR_NAMED_SELF] = fr_entity_at(world, scope.self);
    creatures[FR_NAMED_OTHER] = fr_entity_at(world, scope.other);
    creatures[FR_NAMED_SUBJECT] = fr_entity_at(world, scope.subject);
    creatures[FR_NAMED_RECIPIENT] = fr_entity_at(world, scope.recipient);
    return (fr_context){.situation = {.world = world, .creatures = creatures},
                        .event = scope.event};
}

static fr_value evaluate(const fray_world *world, const fr_expr *expr, fr_scope scope,
                         fr_random *random, bool rolls_highest)
{
    fray_entity creatures[FR_NAMED_COUNT];
    fr_context context = fr_context_of(world, scope, creatures);
    context.random = random;
    context.rolls_highest = rolls_highest;
    return fr_evaluate(expr->root, &context);
}

bool fr_expr_holds(const fray_world *world, const fr_expr *condition, fr_scope scope)
{
    return !condition || fr_is_true(evaluate(world, condition, scope, NULL, false));
}

bool fr_expr_test(fray_world *world, const fr_expr *condition, fr_scope scope)
{
    return !condition || fr_is_true(evaluate(world, condition, scope, &world->random, false));
}

bool fr_expr_reads_sheet(const fr_expr *expr)
{
    return expr && expr->reads_sheet;
}

static fr_fixed clamped(const fr_expr *formula, fr_value value)
{
    return fr_clamp(value.number, formula->min, formula->max);
}

int64_t fr_formula_roll(fray_world *world, const fr_expr *formula, fr_scope scope)
{
    fr_value value = evaluate(world, formula, scope, &world->random, false);
    return fr_scale(clamped(formula, value), formula->unit);
}

int64_t fr_formula_read(const fray_world *world, const fr_expr *formula, fr_scope scope)
{
    return fr_scale(clamped(formula, evaluate(world, formula, scope, NULL, false)), formula->unit);
}

bool fr_formula_range(const fray_world *world, const fr_expr *formula, fr_scope scope,
                      fr_fixed *low, fr_fixed *high)
{
    fr_value with_lowest = evaluate(world, formula, scope, NULL, false);
    fr_value with_highest = evaluate(world, formula, scope, NULL, true);
    *low = fr_min(clamped(formula, with_lowest), clamped(formula, with_highest));
    *high = fr_max(clamped(formula, with_lowest), clamped(formula, with_highest));
    return with_lowest.type != FR_TYPE_NONE && with_highest.type != FR_TYPE_NONE;
}

int64_t fr_formula_of_number(const fr_expr *formula, fr_fixed number)
{
    const fr_event_facts facts = {.amount = number};
    return clamped(formula, fr_evaluate(formula->root, &(fr_context){.event = &facts}));
}
