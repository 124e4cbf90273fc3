/* The condition language, as the rest of the core sees it. */
#ifndef FR_EXPR_EXPR_H
#define FR_EXPR_EXPR_H

#include "fray/condition.h"
#include "state/world.h"

typedef enum fr_text_kind {
    FR_TEXT_CONDITION,
    FR_TEXT_FORMULA,
    FR_TEXT_ACTION,
    FR_TEXT_PLACEHOLDER /* gives a value of any type */
} fr_text_kind;

/* What `event.amount` and the like read: the blow, heal or cast that a text is about. */
typedef struct fr_event_facts {
    fr_fixed amount;
    fr_fixed resistance; /* the target's, for the mitigation formula */
    fray_def ability;
    uint32_t school_stat; /* the stat that resists its school, or FR_NO_STAT */
    uint8_t damage_type;  /* FRAY_DAMAGE_DEFAULT if it is no damage */
    uint8_t outcome;      /* a row of the attack table from 1, or 0 */
    bool is_critical;
    bool is_miss;
} fr_event_facts;

/* What the names in a text stand for. Any creature may be FR_NOBODY. */
typedef struct fr_scope {
    fr_index self;
    fr_index other;
    fr_index subject; /* whom a word or an action is about when no creature is written before it */
    fr_index recipient;          /* of an effect */
    const fr_event_facts *event; /* may be null */
} fr_scope;

/* The usual scope, in which bare words are about `self`. */
static inline fr_scope fr_scope_of(fr_index self, fr_index other)
{
    return (fr_scope){self, other, self, other, NULL};
}

static inline fr_scope fr_scope_with(fr_index self, fr_index other, const fr_event_facts *event)
{
    return (fr_scope){self, other, self, other, event};
}

/* For a condition that cannot use chance. A null one holds. */
bool fr_expr_holds(const fray_world *world, const fr_expr *condition, fr_scope scope);

/* The same for one that can, and so may draw from the world's generator. */
bool fr_expr_test(fray_world *world, const fr_expr *condition, fr_scope scope);

/* Whether it reads flags, items or learned abilities. Null does not. */
bool fr_expr_reads_sheet(const fr_expr *expr);

/* A formula's value, within its key's range and in that key's unit. None counts as 0. */
int64_t fr_formula_roll(fray_world *world, const fr_expr *formula, fr_scope scope);
/* The same without drawing: every roll is its lowest. It is exact where chance is not allowed. */
int64_t fr_formula_read(const fray_world *world, const fr_expr *formula, fr_scope scope);

/* For a formula that reads no world, only one number. */
int64_t fr_formula_of_number(const fr_expr *formula, fr_fixed number);

/* The least and the most that it can give, as amounts. False if it gives None. */
bool fr_formula_range(const fray_world *world, const fr_expr *formula, fr_scope scope,
                      fr_fixed *low, fr_fixed *high);

/* A member of a definition, or what its formula gives if it has one. */
#define FR_ROLL(world, def, member, scope)                                            \
    ((def)->member##_formula ? fr_formula_roll(world, (def)->member##_formula, scope) \
                             : (def)->member)
#define FR_READ(world, def, member, scope)                                            \
    ((def)->member##_formula ? fr_formula_read(world, (def)->member##_formula, scope) \
                             : (def)->member)

enum {
    FR_MAX_ACTIONS = 64 /* in one list */
};

/* Runs all of the actions or, with false, none. */
bool fr_actions_run(fray_world *world, const fr_expr *const *actions, size_t count, fr_scope scope);

/*
 * These two are for what a player asks for. When they return false they have given the subject a
 * reason (see fr_give_reason): the text `refusal`, or if that is null, what is lacking.
 */
bool fr_actions_try(fray_world *world, const fr_expr *const *actions, size_t count,
                    const char *refusal, fr_scope scope);
bool fr_expr_require(fray_world *world, const fr_expr *condition, const char *refusal,
                     fr_scope scope);

/* Whether an action cannot run without a creature to apply to. Null can. */
bool fr_action_needs_creature(const fr_expr *action);
/* Whether an action starts a quest or finishes one. Null does neither. */
fray_quest_mark fr_action_quest_mark(const fr_expr *action);
/* The definition that is an action's first argument, or 0. */
fray_def fr_action_operand(const fray_world *world, const fr_expr *action, fr_scope scope);

#endif
