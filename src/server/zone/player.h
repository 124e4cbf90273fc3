/* The inside of a zone, and of the players in it. Only the thread that ticks it comes here. */
#ifndef SERVER_ZONE_PLAYER_H
#define SERVER_ZONE_PLAYER_H

#include "fray/fray.h"
#include "net/snapshot.h"
#include "record/recorder.h"
#include "server/mud/reader.h"
#include "server/zone/zone.h"

typedef struct player {
    session_id session;
    presence who;
    char name[TEXT_NAME_SIZE];
    fray_entity entity;
    size_t position; /* in the zone's list */

    bool needs_greeting; /* its client has yet to be told of this zone and content */
    snapshot_stream stream;
    reader mud;
    buffer prose; /* for the end of this tick */

    double next_save, next_vitals;
    buffer last_saved;
    double leave_by; /* when it goes even if it is still in combat */
} player;

struct zone {
    char *id;
    zone_setup setup;
    mailbox inbox;
    zone_timing timing;

    edition *content;
    fray_world *world;
    recorder *recording; /* or null. All that enters the world goes through it */
    scene stage;
    buffer ground; /* the shared fields of its Zone message; empty when they must be made anew */
    double now;    /* when this tick began */

    player **players;
    size_t player_count, player_capacity;
    player **by_place; /* by session_id.place */
    size_t place_capacity;
    uint64_t *turns; /* for sorting the players */
    size_t turn_capacity;

    queue outbox;
    arena scratch; /* for one letter or one player */
    buffer message;
    fray_buffer saved;
};

/* Null unless that session's character is here. */
player *player_find(const zone *place, session_id session);
player *player_of_entity(const zone *place, fray_entity entity);

/* Null, with the hub told why, if it cannot be let in. */
player *player_arrive(zone *place, const letter *arrival);
void player_free(zone *place, player *someone);

void player_set_presence(zone *place, player *someone, presence who);

/* Puts a letter for the hub into the outbox, and returns it to be filled in. */
letter *player_write(zone *place, const player *someone, letter_type type, const void *bytes,
                     size_t size);

/* All within its view distance, itself included, in the zone's scratch memory. */
fray_entity *player_surroundings(zone *place, const player *someone, size_t *count);

/* As its own character, and only on what it sees. Returns why not, if it never reached the world.
 */
fray_refusal player_order(zone *place, const player *someone, fray_order order);

/* Sends what its client should get for this tick. */
void player_inform(zone *place, player *someone);

/* Sends the character to the hub to be stored, unless it is as it last was. */
void player_save(zone *place, player *someone);

/* Saves it when that is due, and lets it leave the world when it must. It may be freed. */
void player_keep(zone *place, player *someone);

/*
 * Sends a creature to a zone, or with 0 out of the world. A null point is that zone's start.
 * If it is a player, that is freed.
 */
void travel_depart(zone *place, fray_entity entity, fray_def destination, const fray_point *point);

/* Spawns the creature of a LETTER_ARRIVE. */
fray_status travel_arrive(zone *place, const letter *arrival, fray_entity *entity);

#endif
