/* Compiles the texts in content, with the game's own words and actions. */
#ifndef FR_SCRIPT_SCRIPT_H
#define FR_SCRIPT_SCRIPT_H

#include "expr/expr.h"

/* Where a text stands in the content, which decides the names that it can use. */
typedef enum fr_site {
    FR_SITE_INHERITED,      /* that of the list that its struct is in */
    FR_SITE_DIALOGUE,       /* npc (or self), player (or other) */
    FR_SITE_TRIGGER,        /* self, other, event */
    FR_SITE_ABILITY,        /* self, target */
    FR_SITE_EFFECT,         /* self, target: the effect's recipient */
    FR_SITE_TRIGGER_EFFECT, /* those, other and event */
    FR_SITE_BLOW,           /* self, target, event */
    FR_SITE_THREAT,         /* those, and amount */
    FR_SITE_MITIGATION,     /* those, and resistance */
    FR_SITE_PLAYER,         /* player: the subject; npc (or self), other (or target), event */
    FR_SITE_OBJECTIVE,      /* player (or self) */
    FR_SITE_LEVELS,         /* only `level` */
    FR_SITE_STAT            /* self, and only what does not change by the tick */
} fr_site;

typedef struct fr_compile_request {
    const char *text;
    fr_text_kind kind;
    fr_site site;
    bool may_roll;
    fr_store *store; /* null is that of the definitions */
    bool spares_ids; /* does without the near misses that take a search of the definitions */
} fr_compile_request;

/*
 * Compiles a text into defs->store. The definitions are still being made: the ids of every kind,
 * the declared names and the definitions as given are there, and no more.
 * Null for a mistake, described in `error`, or with store.has_failed set for want of memory.
 */
fr_expr *fr_expr_compile(fray_defs *defs, const fr_compile_request *request,
                         fray_condition_error *error);

/* Makes a template of a text with `${expression}` in it. One that does not compile stays as typed.
 */
void fr_template_compile(fray_defs *defs, const char *text);

/* Whether a formula reads this stat, or might. */
bool fr_expr_reads_stat(const fr_expr *formula, uint32_t stat);

#endif
