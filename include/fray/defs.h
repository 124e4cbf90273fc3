/* Turns a catalog of definitions into the checked, immutable form that worlds run on. */
#ifndef FRAY_DEFS_H
#define FRAY_DEFS_H

#include "fray/progress.h"
#include "fray/world_defs.h"

FRAY_BEGIN_DECLS

/* One step of the path from a definition to the invalid value. */
typedef struct fray_problem_step {
    const char *key; /* a content key, or an entry's name in a table of names; else null */
    size_t index;    /* without a key: a position in a list */
} fray_problem_step;

/* An error in a catalog. Its pointers are valid only during the `report` callback. */
typedef struct fray_problem {
    fray_kind kind;
    size_t index; /* of the definition, in the catalog's list of that kind */
    const fray_problem_step *path;
    size_t path_length;
    const char *where;      /* all of the above in words: "ability.fireball.effects[1].aura" */
    const char *message;    /* "there is no aura `burnnig`" */
    const char *suggestion; /* a "did you mean" name, or null */
    int32_t offset;         /* of the fault within a condition or an action, in bytes; else -1 */
} fray_problem;

typedef struct fray_catalog {
    size_t struct_size;
    const fray_settings_def *settings; /* null is the defaults */
    const fray_ability_def *abilities;
    size_t ability_count;
    const fray_aura_def *auras;
    size_t aura_count;
    const fray_archetype_def *archetypes;
    size_t archetype_count;
    const fray_creature_def *mobs;
    size_t mob_count;
    const fray_creature_def *classes;
    size_t class_count;
    const fray_item_def *items;
    size_t item_count;
    const fray_zone_def *zones;
    size_t zone_count;
    const fray_dialogue_def *dialogues;
    size_t dialogue_count;

    fray_allocator allocator;
    void (*report)(void *context, const fray_problem *problem); /* may be null */
    void *report_context;
    const fray_resource_def *resources;
    size_t resource_count;
    const fray_stat_def *stats;
    size_t stat_count;
    const fray_quest_def *quests;
    size_t quest_count;
} fray_catalog;

FRAY_DEFAULTS(fray_catalog, fray_catalog_defaults);

/*
 * Copies all that it needs from the catalog. Every problem is reported before it returns
 * FRAY_ERROR_CONTENT. The definition at position i of a list gets the number i + 1.
 */
FRAY_API fray_status fray_defs_create(const fray_catalog *catalog, fray_defs **defs);

/* Destroy the worlds that use them first. Null is allowed. */
FRAY_API void fray_defs_destroy(fray_defs *defs);

FRAY_API uint32_t fray_defs_count(const fray_defs *defs, fray_kind kind);

/* 0 if there is none with this id. */
FRAY_API fray_def fray_defs_find(const fray_defs *defs, fray_kind kind, const char *id);

/* The id as it was written, and the name to show, which is the id unless one was given. */
FRAY_API const char *fray_defs_id(const fray_defs *defs, fray_kind kind, fray_def def);
FRAY_API const char *fray_defs_name(const fray_defs *defs, fray_kind kind, fray_def def);

/* A value of a definition's `custom` table, or null. The settings are FRAY_KIND_WORLD, number 1. */
FRAY_API const fray_custom *fray_defs_custom(const fray_defs *defs, fray_kind kind, fray_def def,
                                             const char *key);

/*
 * The original definitions, valid as long as `defs` is; null if the number is out of range. Index
 * their arrays of sized structs with FRAY_AT.
 */
FRAY_API const fray_settings_def *fray_defs_settings(const fray_defs *defs);
FRAY_API const fray_ability_def *fray_defs_ability(const fray_defs *defs, fray_def def);
FRAY_API const fray_aura_def *fray_defs_aura(const fray_defs *defs, fray_def def);
FRAY_API const fray_archetype_def *fray_defs_archetype(const fray_defs *defs, fray_def def);
FRAY_API const fray_creature_def *fray_defs_mob(const fray_defs *defs, fray_def def);
FRAY_API const fray_creature_def *fray_defs_class(const fray_defs *defs, fray_def def);
FRAY_API const fray_item_def *fray_defs_item(const fray_defs *defs, fray_def def);
FRAY_API const fray_zone_def *fray_defs_zone(const fray_defs *defs, fray_def def);
FRAY_API const fray_dialogue_def *fray_defs_dialogue(const fray_defs *defs, fray_def def);
FRAY_API const fray_resource_def *fray_defs_resource(const fray_defs *defs, fray_def def);
FRAY_API const fray_stat_def *fray_defs_stat(const fray_defs *defs, fray_def def);

/* The id of each fray_pool, from 0: "hp", "mp", "ep", the world's resources; then null. */
FRAY_API const char *fray_defs_pool_id(const fray_defs *defs, uint32_t pool);

/* How many keys have a fray_formula. Their numbers run from 1 to this. */
FRAY_API uint32_t fray_defs_formula_count(const fray_defs *defs);

/*
 * The number of the formula at a path within a definition, such as "cooldown" or
 * "effects.0.amount". 0 if there is none there, as for a plain number.
 */
FRAY_API uint32_t fray_defs_find_formula(const fray_defs *defs, fray_kind kind, fray_def def,
                                         const char *path);

/* The id of an event's `outcome`, such as "dodge". Null for 0. */
FRAY_API const char *fray_defs_outcome_id(const fray_defs *defs, uint32_t outcome);

/*
 * The name of stat `index`, or null past the last. Built-in stats come first, then attributes, then
 * resistances.
 */
FRAY_API const char *fray_defs_stat_name(const fray_defs *defs, uint32_t index);

/* Whether an aura counts as a debuff, as given or as judged by its effects. */
FRAY_API bool fray_defs_is_debuff(const fray_defs *defs, fray_def aura);

FRAY_END_DECLS

#endif
