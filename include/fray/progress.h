/* Levels and quests. A character keeps both in its flags. docs/progress.md has the rules. */
#ifndef FRAY_PROGRESS_H
#define FRAY_PROGRESS_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

#define FRAY_MAX_LEVEL 1000
#define FRAY_MAX_OBJECTIVES 8

/* It has exactly one of `kill`, `item` and `condition`. */
typedef struct fray_objective_def {
    size_t struct_size;
    const char *kill;
    const char *item;
    const char *condition;
    int32_t count;
    const char *text; /* if null, fray_defs_create's copy gets the name of the mob or the item */
} fray_objective_def;

typedef struct fray_quest_def {
    size_t struct_size;
    const char *id;
    const char *name;
    const char *description;
    const fray_objective_def *objectives;
    size_t objective_count;
    const char *const *reward;
    size_t reward_count;
    bool repeatable;
    const fray_custom *custom;
    size_t custom_count;
} fray_quest_def;

FRAY_DEFAULTS(fray_objective_def, fray_objective_defaults);
FRAY_DEFAULTS(fray_quest_def, fray_quest_defaults);

FRAY_API const fray_quest_def *fray_defs_quest(const fray_defs *defs, fray_def def);

/* Stored: a character's flag `quest.ID` holds one of these. */
typedef enum fray_quest_status {
    FRAY_QUEST_NONE = 0,
    FRAY_QUEST_ACTIVE = 1,
    FRAY_QUEST_READY = 2, /* every objective is met */
    FRAY_QUEST_DONE = 3
} fray_quest_status;

typedef struct fray_quest_state {
    fray_def quest;
    fray_quest_status status;
    int32_t progress[FRAY_MAX_OBJECTIVES]; /* of each objective, up to its `count` */
    uint64_t reserved;
} fray_quest_state;

/* The quests that it has started or finished, oldest first. Returns how many there are. */
FRAY_API size_t fray_creature_quests(const fray_world *world, fray_entity entity,
                                     fray_quest_state *quests, size_t capacity);

typedef enum fray_quest_mark {
    FRAY_MARK_NONE,
    FRAY_MARK_OFFER, /* a choice that the player can reach starts a quest */
    FRAY_MARK_REWARD /* one finishes a quest that is ready */
} fray_quest_mark;

/* What an NPC's dialogue has for a player now. It is quick for one that has no quests in it. */
FRAY_API fray_quest_mark fray_creature_quest_mark(const fray_world *world, fray_entity npc,
                                                  fray_entity player);

/* Its flag `level`, or else the `level` of its mob or class. 0 if it is gone. */
FRAY_API int32_t fray_creature_level(const fray_world *world, fray_entity entity);

/* The experience that a level needs, in all; -1 if the world has no such level. */
FRAY_API int64_t fray_defs_experience_for(const fray_defs *defs, int32_t level);

/* "ready". Never null. */
FRAY_API const char *fray_quest_status_name(fray_quest_status status);

FRAY_END_DECLS

#endif
