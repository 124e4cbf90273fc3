/* AI state that belongs to the world as a whole. */
#ifndef FR_MIND_SHARED_H
#define FR_MIND_SHARED_H

#include "mind/rotation.h"

/* A group of NPCs. It is rebuilt from its members after loading. */
typedef struct fr_group {
    FR_LIST(fr_index) members; /* ascending */
    /* A summary of the members, made at most once a tick. */
    int64_t summarized;
    fr_index leader;  /* its first tank, or else its first member */
    fr_index tank;    /* the first that has a target */
    fr_index support; /* the first */
    fr_index fighter; /* the first member that has a target */
    int64_t called;   /* the last tick in which a member called the others */
} fr_group;

/* A square of the zone, for finding who is far from every player. */
typedef struct fr_sector {
    int64_t had_player;  /* the last tick in which a player was in it */
    int64_t near_player; /* the last tick in which one was near it */
    fr_index first_sleeper;
} fr_sector;

/* Which optional rules the content and the host use. Minds skip the checks for the others. */
typedef struct fr_mind_features {
    bool scores_abilities;  /* see mind/ability_scoring.h */
    bool checks_usefulness; /* see mind/usefulness.h */
    bool spares_targets;    /* see mind/spare.h */
    bool revives;
} fr_mind_features;

typedef FR_LIST(fr_option) fr_option_list;

typedef struct fr_minds_shared {
    fr_mind_features features;
    FR_LIST(fr_group) groups; /* by fr_name */

    fr_time next_schedule_change; /* no schedule moves on sooner */
    FR_LIST(fr_sector) sectors;
    fr_length sector_width;
    fr_length sector_origin; /* x and y of the first sector's north-west corner */
    fr_length sector_height;
    int32_t sector_columns;
    int32_t sector_rows;

    /* Scratch, for the choice that is being made. */
    fr_option_list options;
    FR_LIST(fray_option) host_options;
} fr_minds_shared;

#endif
