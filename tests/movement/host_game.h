/*
 * A small game for the tests of host zones. Its level is open air with one endless wall, which the
 * test can put at any x. Every failure is an assertion.
 */
#ifndef TESTS_MOVEMENT_HOST_GAME_H
#define TESTS_MOVEMENT_HOST_GAME_H

#include "fray/content.h"
#include "fray/fray.h"

typedef struct host_game {
    fray_content *content;
    fray_world *world;
    double wall_x;   /* it blocks sight and paths. It starts out of everyone's way */
    int rays, paths; /* calls of can_see and of can_reach */
    int events[FRAY_EVENT_ACTION + 1]; /* how many of each type there have been */
} host_game;

/* Loads the tests' rules with `more` after them, which begins in the table of the zone `sky`. */
fray_content *host_game_load(const char *more, fray_status expected);

void host_game_open(host_game *game, const char *more);
void host_game_close(host_game *game);
/* For fray_world_create or fray_world_load. `host` must last until that call. */
fray_world_def host_game_def(host_game *game, fray_host *host);

/* "hero" is a player, and any other id a mob. */
fray_entity host_game_spawn(host_game *game, const char *id, fray_point_3d at);
void host_game_order(host_game *game, fray_order order);
void host_game_cast(host_game *game, fray_entity caster, const char *ability, fray_entity target);
void host_game_place(host_game *game, fray_entity entity, fray_point_3d at, uint32_t flags);

/* Steps without moving anyone. */
void host_game_step(host_game *game, int ticks);
/* After each step, moves everyone straight towards their wishes. */
void host_game_play(host_game *game, int ticks);

fray_creature host_game_get(const host_game *game, fray_entity entity);
fray_wish host_game_wish(const host_game *game, fray_entity entity);
/* The first of that type in the last step, or null. */
const fray_event *host_game_event(const host_game *game, fray_event_type type);

#define AT(x, y, height) ((fray_point_3d){x, y, height})

#endif
