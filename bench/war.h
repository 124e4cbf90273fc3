/* The war benchmark's workload, which Fray and DetourCrowd both run. */
#ifndef BENCH_WAR_H
#define BENCH_WAR_H

#include "battle.h"

FRAY_BEGIN_DECLS

enum {
    WAR_ARMIES = 2,
    WAR_FRONTS = 100,
    WAR_COMPANY_SIZE = 50,
    WAR_NPCS = WAR_ARMIES * WAR_FRONTS * WAR_COMPANY_SIZE,
    WAR_CAMP_SIDE = 10,
    WAR_WARM_UP_TICKS = 600, /* until deaths and respawns are level */
    WAR_TIMED_TICKS = 300
};

#define WAR_CONTENT FRAY_SOURCE_DIR "/bench/war.toml"

/* At each front, one company of each army starts in its own camp and marches on the other's. */
typedef struct war_map {
    /* Its agents are the peer's: each starts in one camp, and has its target in the opposite one.
     */
    battle_field field;
    fray_point camps[WAR_FRONTS][WAR_ARMIES]; /* their centres */
    bool is_generated;
} war_map;

/* Reads Aftershock.map from a folder, or generates a map if it is not there. Free its field. */
void war_map_make(war_map *map, const char *folder);

typedef struct war_result {
    double median_ms;
    double p99_ms;
    /* Fray alone. */
    double in_combat; /* the mean share of the armies */
    double damage_per_second, heals_per_second, deaths_per_second, searches_per_second;
    uint64_t hash;
    size_t bytes;
    /* The peer alone: its agents' mean speed, in tiles a second. */
    double speed;
} war_result;

war_result war_run_fray(const war_map *map);
war_result war_run_crowd(const war_map *map);

/* How often the world has asked its pathfinder for a way round a wall. */
uint64_t war_count_searches(const fray_world *world);

FRAY_END_DECLS

#endif
