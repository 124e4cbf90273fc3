/* The definitions that a load has found, by kind and id, while they are turned into structs. */
#ifndef FR_CONTENT_REGISTRY_H
#define FR_CONTENT_REGISTRY_H

#include "content/base/dict.h"
#include "content/schema/read.h"
#include "fray/art.h"

/* A definition merges over one with its id from a lower tier. Within a tier that is an error. */
typedef enum fr_tier {
    FR_TIER_BUILT_IN,
    FR_TIER_WORLD,
    FR_TIER_SCENARIO
} fr_tier;

typedef struct fr_definition {
    fray_kind kind;
    const char *id;
    fray_place place;
    fr_tier tier;
    fray_def number;
    bool is_actor;       /* listed among the mobs, but looked up through `actors` */
    bool is_broken;      /* its file or its parent has errors, so further ones are not reported */
    bool is_extended;    /* another definition extends it */
    bool has_other_role; /* a scenario makes an NPC of this class, or a player of this mob */
    bool is_resolving;
    struct fr_definition *parent;
    struct fr_definition *waiting_child; /* while resolving, the child to resolve next */
    int depth;                           /* how many it extends, directly or not */
    fr_node *own;                        /* as written */
    fr_node *table; /* with what it inherits and the overrides; null until then */
    void *def;      /* the struct that the table was read into */
    const fray_map *map;
    const fray_map_art *art;
    struct fr_definition *next;
} fr_definition;

typedef struct fr_definition_list {
    fr_definition *first, *last;
    uint32_t count;
    fr_dict by_id;
} fr_definition_list;

/* One KEY=VALUE of the source. */
typedef struct fr_override {
    FR_ARENA_LIST(const char *) keys;
    fr_node *value;
    bool is_used;
} fr_override;

typedef struct fr_registry {
    fr_loader *loader;
    fr_definition_list by_kind[FR_KIND_COUNT];
    fr_dict actors;
    fr_node *world_settings; /* the [world] tables of the world tier, merged */
    FR_ARENA_LIST(fr_override) overrides;
    FR_ARENA_LIST(fray_creature_art) creature_art;
    fr_paths scenarios; /* scenario files in the folder, which are not loaded */
    FR_ARENA_LIST(const fr_node *) scenario_roots; /* what those files hold */
    bool is_map_only; /* there is no world around it, so its mobs and warps are not looked for */
} fr_registry;

/* -1 if it is not the name of a kind. */
int fr_registry_kind_named(const char *name);

/* The key is its id, and a table with `has_error` sets `is_broken`. Returns null if the id is
 * taken. */
fr_definition *fr_registry_add(fr_registry *registry, fray_kind kind, fr_tier tier, fr_entry entry);
fr_definition *fr_registry_add_actor(fr_registry *registry, const char *id, fr_node *table);

fr_definition *fr_registry_find(const fr_registry *registry, fray_kind kind, const char *id);

/* Finds what a string names, or else rejects it. A node that is null or has an error names nothing.
 */
fr_definition *fr_registry_require(fr_registry *registry, fray_kind kind, fr_node *id);

#endif
