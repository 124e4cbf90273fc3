/* A set of definitions from the inside. Look ids up with fray_defs_find, as a host does. */
#ifndef FR_DEFS_DEFS_H
#define FR_DEFS_DEFS_H

#include "base/store.h"
#include "defs/world.h"
#include "fray/defs.h"

enum {
    FR_KIND_COUNT = FRAY_KIND_QUEST + 1
};

/* The two factions that always exist. */
enum {
    FR_FACTION_PLAYERS,
    FR_FACTION_MONSTERS
};

typedef struct fr_id_entry {
    const char *id;
    uint32_t number;
} fr_id_entry;

/* Names numbered in the order they were added, from 0, and found as ids are. */
typedef struct fr_id_table {
    FR_LIST(const char *) names;
    FR_LIST(fr_id_entry) sorted;
} fr_id_table;

#define FR_NO_ID UINT32_MAX

uint32_t fr_id_find(const fr_id_table *table, const char *id);
/* Adds it, without copying the text, even if it is there already. FR_NO_ID without memory. */
uint32_t fr_id_add(fr_id_table *table, fr_store *store, const char *id);
const char *fr_id_suggest(const fr_id_table *table, const char *id);

/* The definitions of one kind. Number n is at position n - 1. */
typedef struct fr_def_table {
    fr_id_table ids;
    void *given;    /* public defs */
    void *compiled; /* their integer forms */
    /* The layout of a public def. An offset is 0 where the kind has no such member. */
    size_t given_size;
    size_t name_offset;
    size_t custom_offset;
    size_t custom_count_offset;
} fr_def_table;

/* The stats that govern one pool. */
typedef struct fr_pool_stats {
    uint32_t max;
    uint32_t regen;
} fr_pool_stats;

/* One `${expression}`, and where it stands in its text. */
typedef struct fr_placeholder {
    uint32_t start, end;
    const fr_expr *expr;
} fr_placeholder;

/* A text of the definitions that has placeholders. */
typedef struct fr_template {
    const char *text;
    FR_LIST(fr_placeholder) placeholders;
} fr_template;

struct fray_defs {
    fr_store store; /* holds everything here */
    fr_def_table tables[FR_KIND_COUNT];
    fr_id_table stats;
    fr_id_table schools;
    fr_id_table factions;
    fr_id_table tags;
    fr_id_table outcomes;
    fr_id_table pools; /* by fray_pool */
    fr_pool_stats pool_stats[FR_MAX_POOLS];
    FR_LIST(fr_derived_stat) derived_stats; /* each after those that it reads */
    FR_LIST(const fr_expr *) formulas;      /* by fray_formula.number, from 1 */
    FR_LIST(fr_template) templates;         /* sorted by their text */
    fr_id_table doors;                      /* of every zone */
    const uint8_t *allied;                  /* factions x factions */
    const fr_creature *blank;               /* a creature with every default */
};

/* Each takes a number from 1 to the count of its kind. */
#define FR_DEF_GETTER(name, type, kind)                                 \
    static inline const type *name(const fray_defs *defs, fray_def def) \
    {                                                                   \
        return (const type *)defs->tables[kind].compiled + def - 1;     \
    }
FR_DEF_GETTER(fr_defs_ability, fr_ability, FRAY_KIND_ABILITY)
FR_DEF_GETTER(fr_defs_aura, fr_aura, FRAY_KIND_AURA)
FR_DEF_GETTER(fr_defs_item, fr_item, FRAY_KIND_ITEM)
FR_DEF_GETTER(fr_defs_zone, fr_zone, FRAY_KIND_ZONE)
FR_DEF_GETTER(fr_defs_dialogue, fr_dialogue, FRAY_KIND_DIALOGUE)
FR_DEF_GETTER(fr_defs_resource, fr_resource, FRAY_KIND_RESOURCE)
FR_DEF_GETTER(fr_defs_quest, fr_quest, FRAY_KIND_QUEST)
#undef FR_DEF_GETTER

/* A mob or a class; number 0 is the blank creature. */
static inline const fr_creature *fr_defs_creature(const fray_defs *defs, fray_kind kind,
                                                  fray_def def)
{
    return def ? (const fr_creature *)defs->tables[kind].compiled + def - 1 : defs->blank;
}

static inline const fr_settings *fr_defs_settings(const fray_defs *defs)
{
    return defs->tables[FRAY_KIND_WORLD].compiled;
}

static inline bool fr_defs_allied(const fray_defs *defs, uint32_t faction, uint32_t other)
{
    return defs->allied[faction * defs->factions.names.count + other];
}

/* The stat that resists a school, by the school's number. */
static inline uint32_t fr_defs_resistance(const fray_defs *defs, uint32_t school)
{
    return defs->stats.names.count - defs->schools.names.count + school;
}

fray_damage_type fr_defs_school_type(const fray_defs *defs, uint32_t school);

/* Never FR_INTENT_VARIES. */
fr_intent fr_effect_intent(const fray_defs *defs, const fr_effect *effect, bool is_on_enemy);

#endif
