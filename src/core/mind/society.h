/* What the minds of a world have in common. */
#ifndef FR_MIND_SOCIETY_H
#define FR_MIND_SOCIETY_H

#include "mind/state.h"

/* Derived from its members' minds. */
typedef struct fr_group {
    FR_LIST(fr_index) members; /* ascending */
    /* What a survey of the members found. It serves for the rest of that tick. */
    int64_t surveyed;
    fr_index leader;  /* its first tank, or else its first member */
    fr_index tank;    /* the first that has a target */
    fr_index support; /* the first */
    fr_index fighter; /* the first member that has a target */
    int64_t called;   /* the tick in which it was last called to a fight */
} fr_group;

#define FR_NO_SPAWNER UINT32_MAX

/* One place in a spawner's population. */
typedef struct fr_berth {
    fray_entity occupant; /* it may be a corpse, or stale */
    fr_time refill_at;    /* FR_NEVER while the occupant lives or is abroad */
    uint32_t spawner;     /* FR_NO_SPAWNER for a visitor from another zone's spawner */
    fray_def mob;
    fr_point arrival; /* where a visitor reappears */
    bool is_abroad;   /* its occupant went to another zone */
} fr_berth;

/* A spawner as it was when its berths were made, to recognise it among edited ones. */
typedef struct fr_source {
    fray_def mob;
    fr_rect region;
} fr_source;

/* A square of the zone, for finding who is far from every player. */
typedef struct fr_district {
    int64_t occupied; /* the last tick in which a player was in it */
    int64_t watched;  /* the last tick in which one was near it */
    fr_index first_sleeper;
} fr_district;

typedef struct fr_society {
    FR_LIST(fr_group) groups; /* by fr_name */
    FR_LIST(fr_berth) berths;
    FR_LIST(fr_source) sources;
    fr_time next_refill; /* no berth is due sooner */
    fr_time next_shift;  /* no schedule moves on sooner */
    FR_LIST(fr_district) districts;
    fr_length district_width;
    fr_length district_height;
    int32_t district_columns;
    int32_t district_rows;
} fr_society;

#endif
