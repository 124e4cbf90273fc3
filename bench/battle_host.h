/* The game's side of the battle in a host zone: the field as rolling hills, and moving everyone. */
#ifndef BENCH_BATTLE_HOST_H
#define BENCH_BATTLE_HOST_H

#include "battle.h"
#include "fray/fray.h"

typedef struct battle_host {
    /* The field as an empty free zone, whose sight and paths stand in for a game's own. */
    fray_world *level;
    fray_wish *wishes;
    fray_placement *placements;
    size_t capacity, placement_count;
    size_t rays, paths; /* calls of can_see and of can_reach */
} battle_host;

/* It takes over `level`. */
battle_host battle_host_make(fray_world *level, size_t capacity);
void battle_host_free(battle_host *host);

fray_host battle_host_callbacks(battle_host *host);
double battle_host_height(fray_point at);

/* Fray's share of a tick: taking the placements, stepping, and giving the wishes. */
fray_status battle_host_step(battle_host *host, fray_world *world);

/* The game's share: turns the wishes into the next tick's placements. */
void battle_host_move(battle_host *host, const fray_world *world);

#endif
