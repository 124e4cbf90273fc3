/* The condition language, as the rest of the core sees it. */
#ifndef FR_EXPR_EXPR_H
#define FR_EXPR_EXPR_H

#include "fray/condition.h"
#include "world/state.h"

/* Where a text stands in the content, which decides the names that it can use. */
typedef enum fr_site {
    FR_SITE_DIALOGUE, /* npc (or self), player (or other) */
    FR_SITE_TRIGGER,  /* self, other */
    FR_SITE_ABILITY,  /* self, target */
    FR_SITE_ITEM      /* self, target */
} fr_site;

/* Who those names stand for. `other` may be FR_NOBODY. */
typedef struct fr_scope {
    fr_index self;
    fr_index other;
    fr_index subject; /* whom bare calls and actions are about */
} fr_scope;

/*
 * Compiles a condition, or one action, into defs->store. The definitions are still being made: the
 * ids of every kind, the stats, the factions and the definitions as given are there, and no more.
 * Null for a mistake, described in `error`, or with store.has_failed set for want of memory.
 * `spares_ids` does without the near misses that it takes a search of the definitions to find.
 */
const fr_expr *fr_expr_compile(fray_defs *defs, const char *text, fr_site site, bool is_action,
                               bool spares_ids, fray_condition_error *error);

/* A null condition holds. */
bool fr_expr_holds(const fray_world *world, const fr_expr *condition, fr_scope scope);

#endif
