/*
 * A client from the inside. session.c runs the connection, zone.c and snapshot.c keep the copy of
 * the world, inputs.c sends what the player does, and queries.c answers the host.
 */
#ifndef FR_CLIENT_STATE_H
#define FR_CLIENT_STATE_H

#include "client/creatures.h"
#include "client/message.h"
#include "client/outbox.h"
#include "fray/client.h"

#include "protocol.h"

enum {
    FR_UNITS_PER_TILE = 64
};

/* The request whose answer the client is waiting for. */
typedef enum fr_awaited {
    FR_AWAITS_NOTHING,
    FR_AWAITS_CATALOG,
    FR_AWAITS_RESUME,
    FR_AWAITS_SIGN_IN,
    FR_AWAITS_PLAY
} fr_awaited;

/* Each fr_block here is a text, or empty. */
typedef struct fr_session {
    fray_client_state state;
    fr_awaited awaited;
    bool has_character;    /* on this connection */
    bool has_lost_sign_in; /* in the lobby, and the host has not been told */
    fr_block token;
    /* What fray_client_join asked for, until the server has answered. */
    bool wants_to_play, creates_account;
    fr_block account, password, name, class_id;
    /* In seconds. */
    double silence, next_ping, round_trip;
    double retry_delay, retry_at;
} fr_session;

typedef struct fr_client_zone {
    int32_t tick_rate; /* 0 outside a zone */
    int32_t width, height;
    uint64_t self;
    uint64_t tick;
    double tick_time; /* when its snapshot came */
    uint32_t sheet_revision;
    fr_block tiles;
    fr_creatures creatures;
    fray_predictor *predictor;       /* may be null */
    fray_interpolator *interpolator; /* likewise */
} fr_client_zone;

typedef struct fr_inputs {
    fray_point direction;
    bool sprint;
    uint32_t last_sent, last_used, queued;
    /* These stand in for the predictor when there is none. */
    double next_due;
    fray_order orders[2 * FRAY_MAX_INPUT_ORDERS];
    size_t order_count;
} fr_inputs;

struct fray_client {
    fray_client_def def;
    double time; /* seconds */
    fr_session session;
    fr_outbox outbox;
    fr_inputs inputs;
    fr_client_zone zone;

    /* What the last fray_client_receive brought. */
    const char *received;
    fr_block events, event_texts;
    size_t event_count;

    /* The latest of each, by its field's place in ServerMessage and in WorldSnapshot. */
    fr_stored_message messages[FR_PB_MAX_FIELDS];
    fr_stored_message own_parts[FR_PB_MAX_FIELDS];
    fr_block self; /* this struct's own memory */
};

/* client.c */
fray_status fr_client_push(fray_client *client, const fr_packet *packet);
/* Appends one that is zero but for its type and target. Null without memory. */
fray_event *fr_client_add_event(fray_client *client, fray_event_type type, uint64_t target);
void fr_client_forget(fray_client *client, const char *message);

/* session.c */
void fr_session_free(fray_client *client);
bool fr_session_is_connected(const fr_session *session);
fray_status fr_session_handle(fray_client *client, pb_ServerMessage kind, const fray_message *body);
void fr_session_note_snapshot(fr_session *session);
fray_status fr_session_advance(fray_client *client, double seconds);

/* zone.c */
fray_status fr_zone_enter(fray_client *client, const fray_message *message);
/* Each of these two emits a DESPAWN for every creature. */
fray_status fr_zone_remove_all(fray_client *client);
fray_status fr_zone_leave(fray_client *client);
fray_status fr_zone_remove(fray_client *client, fr_seen *seen);
void fr_zone_free(fray_client *client);

/* snapshot.c */
fray_status fr_snapshot_apply(fray_client *client, fr_pb_reader snapshot);

/* inputs.c */
void fr_inputs_restart(fray_client *client);
fray_status fr_inputs_advance(fray_client *client, double seconds);

static inline fray_point fr_seen_position(const fr_seen_body *body)
{
    return (fray_point){(double)body->x / FR_UNITS_PER_TILE, (double)body->y / FR_UNITS_PER_TILE};
}

#endif
