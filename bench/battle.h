/* The battle benchmark's workload, which Fray and DetourCrowd both run. */
#ifndef BENCH_BATTLE_H
#define BENCH_BATTLE_H

#include "fray/content.h"
#include "harness.h"

FRAY_BEGIN_DECLS

enum {
    BATTLE_TICK_RATE = 20,
    BATTLE_WARM_UP_TICKS = 100,
    BATTLE_TIMED_TICKS = 300
};

#define BATTLE_TARGET_SPEED 3.0

/* Open ground with rectangles of wall, and where everyone starts. Agent i chases target i %
 * targets. */
typedef struct battle_field {
    int32_t side;
    uint8_t *tiles;
    size_t target_count;
    size_t agent_count;
    fray_point *targets;
    fray_point *agents;
} battle_field;

battle_field battle_field_make(int32_t side, size_t target_count, size_t agent_count);
void battle_field_free(battle_field *field);

/* Adds a random rectangle of wall. */
void battle_field_add_wall(battle_field *field, int32_t longest_side, uint64_t *random);

/* Loads a TOML file, with the field as the zone `field`, and then the text `more`. */
fray_content *battle_field_load(const battle_field *field, const char *path, const char *more);

/* A target turns now and then, and when its way is blocked. Returns whether it did. */
bool battle_steer(const battle_field *field, int32_t tick_rate, fray_point at,
                  fray_point *direction, uint64_t *random);

typedef struct battle_result {
    double median_ms;
    double p99_ms;
    double engaged; /* Fray: the share in combat. The peer: the share within 20 of its target */
    /* Fray alone. */
    double asleep;
    double damage_per_second;
    uint64_t hash;
    size_t bytes;
    size_t allocations;                       /* during the timed ticks */
    double rays_per_second, paths_per_second; /* asked of the host, for each NPC */
} battle_result;

typedef enum battle_mode {
    BATTLE_FIGHTING,
    BATTLE_IDLE,  /* the NPCs get no orders, and may sleep */
    BATTLE_HOSTED /* they fight in a host zone */
} battle_mode;

/* One world of Fray, with everyone spawned and ordered to fight. The field must outlive it. */
typedef struct battle battle;
battle *battle_start(const battle_field *field, battle_mode mode, int32_t tick_rate, uint64_t seed);

/* The three parts of a tick. Only the step is Fray's work. */
void battle_steer_targets(battle *fight);
void battle_step(battle *fight);
size_t battle_count_hits(const battle *fight);

/* Frees it. Gives `engaged`, `asleep`, `hash` and `bytes`. */
battle_result battle_finish(battle *fight);

battle_result battle_run_fray(const battle_field *field, battle_mode mode);
battle_result battle_run_crowd(const battle_field *field);

FRAY_END_DECLS

#endif
