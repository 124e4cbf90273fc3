/* Compiles the texts in content, with the game's own words and actions. */
#ifndef FR_SCRIPT_SCRIPT_H
#define FR_SCRIPT_SCRIPT_H

#include "expr/expr.h"

/* Where a text stands in the content, which decides the names that it can use. */
typedef enum fr_site {
    FR_SITE_DIALOGUE, /* npc (or self), player (or other) */
    FR_SITE_TRIGGER,  /* self, other */
    FR_SITE_ABILITY,  /* self, target */
    FR_SITE_ITEM      /* self, target */
} fr_site;

/*
 * Compiles a condition, or one action, into defs->store. The definitions are still being made: the
 * ids of every kind, the stats, the factions and the definitions as given are there, and no more.
 * Null for a mistake, described in `error`, or with store.has_failed set for want of memory.
 * `spares_ids` does without the near misses that it takes a search of the definitions to find.
 */
const fr_expr *fr_expr_compile(fray_defs *defs, const char *text, fr_site site, bool is_action,
                               bool spares_ids, fray_condition_error *error);

#endif
