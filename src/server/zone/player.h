/*
 * A zone's state, and that of the players in it. Only the thread that ticks the zone may touch
 * them, and those that help it to write snapshots: see tick/output.c.
 */
#ifndef SERVER_ZONE_PLAYER_H
#define SERVER_ZONE_PLAYER_H

#include "fray/fray.h"
#include "net/snapshot.h"
#include "record/recorder.h"
#include "server/base/id_map.h"
#include "server/zone/text_view.h"
#include "server/zone/zone.h"

struct player {
    int64_t character;
    session_info info;
    char name[TEXT_NAME_SIZE];
    fray_entity entity;
    size_t index; /* in the zone's `players` */

    bool needs_full_state; /* its client has yet to be sent this zone and its content */
    snapshot_stream stream;
    text_view text;
    bool is_walking; /* to `walk_goal`, after a MUD client's command */
    fray_point walk_goal;
    bool has_teleported;    /* by a builder's command, and has yet to be told where to */
    fray_trade trade_shown; /* the last that it was shown as text */
    double may_accept_at;
    buffer prose; /* for the end of this tick */

    double next_save, next_vitals;
    buffer last_saved;
    double leave_by; /* when it goes even if it is still in combat */
};

/* What one thread needs to write snapshots. */
typedef struct snapshot_writer {
    struct workspace work;
    buffer packet;
} snapshot_writer;

struct zone {
    char *id;
    zone_setup setup;
    zone_row row;
    zone_flag_list stored_flags;
    mailbox inbox;
    struct task *task; /* for the hub's thread */
    zone_timing timing;

    content_version *content;
    fray_world *world;
    recorder *recording; /* or null. All that enters the world goes through it */
    recording_times recording_times;
    struct scene scene;
    struct workspace work; /* for MUD clients */
    buffer zone_fields; /* the part of its Zone message that all players share; empty when stale */
    bool is_hub_behind; /* so this tick's snapshots are merged into later ones */
    bool is_frozen;     /* it is about to move to another host, and ticks no more after this */
    double now;         /* when this tick began */

    struct player **players;
    size_t player_count, player_capacity;
    id_map by_character;
    snapshot_writer *writers;
    size_t writer_capacity;

    queue outbox;
    arena scratch; /* for one message or one player */
    buffer packet;
    fray_buffer saved;
};

/* Null unless that character is here. */
struct player *player_find(const struct zone *zone, int64_t character);
struct player *player_of_entity(const struct zone *zone, fray_entity entity);

/* Returns null, and tells the host why, if the character cannot be spawned. */
struct player *player_arrive(struct zone *zone, const zone_message *arrival);
void player_free(struct zone *zone, struct player *player);

void player_set_info(struct zone *zone, struct player *player, session_info info);

/* A message for its gateway. */
zone_message *player_message(const struct player *player, zone_message_type type, const void *bytes,
                             size_t size);

/* Puts one into the outbox, and returns it to be filled in. */
zone_message *player_send(struct zone *zone, const struct player *player, zone_message_type type,
                          const void *bytes, size_t size);

/* The same for the zone's host. */
zone_message *zone_report(struct zone *zone, zone_message_type type, int64_t character,
                          const void *bytes, size_t size);

/* All within its view distance, itself included, in the zone's scratch memory. */
fray_entity *player_nearby(struct zone *zone, const struct player *player, size_t *count);

/*
 * Submits an order for the player, who may only target what it sees. Returns why not, if the order
 * was not submitted.
 */
fray_refusal player_order(struct zone *zone, const struct player *player, fray_order order);

/* Sends the character to the host to be stored, unless it is unchanged since the last time. False
 * without memory. */
bool player_save(struct zone *zone, struct player *player);

/* Saves the player when that is due, or lets it leave the world if it must, which frees it. */
void player_autosave_or_leave(struct zone *zone, struct player *player);

/*
 * Sends a creature to a zone, or with 0 out of the world. A null point is that zone's start.
 * If it is a player, that is freed.
 */
void travel_depart(struct zone *zone, fray_entity entity, fray_def destination,
                   const fray_point *point);

/* Spawns the creature of a ZONE_MESSAGE_ARRIVE, unless that came with the zone's world. */
fray_status travel_arrive(struct zone *zone, const zone_message *arrival, fray_entity *entity);
void travel_admit_npc(struct zone *zone, const zone_message *arrival);

#endif
