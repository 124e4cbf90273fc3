/*
 * libfray-client: a game's side of the protocol of `fray serve`. It has no socket, clock or thread.
 * You own a WebSocket, and in each frame:
 *
 *     for (each message that arrived) {
 *         fray_client_receive(client, bytes, size);
 *         events = fray_client_events(client, &count);       and show them
 *     }
 *     fray_client_steer(client, keys, shift);
 *     fray_client_advance(client, seconds);
 *     while ((bytes = fray_client_next_packet(client, &size))) { send it as a binary message }
 *     count = fray_client_looks(client, looks, capacity);    and draw them
 *
 * fray_client_state_of says when to open and close the socket. Use a client from one thread at a
 * time. Every pointer that it returns is valid until the next fray_client_receive.
 */
#ifndef FRAY_CLIENT_H
#define FRAY_CLIENT_H

#include "fray/creature.h"
#include "fray/events.h"
#include "fray/message.h"
#include "fray/predict.h"
#include "fray/world.h"

FRAY_BEGIN_DECLS

/* Beyond these, fray_client_receive returns FRAY_ERROR_LIMIT. */
#define FRAY_CLIENT_MAX_MESSAGE_SIZE (64 << 20) /* bytes, after inflating */
#define FRAY_CLIENT_MAX_CREATURES 65536         /* in view at once */

typedef struct fray_client fray_client;

typedef struct fray_client_def {
    size_t struct_size;
    bool predicts; /* its own character; true by default */
    /*
     * For bots by the thousand. It is sent all that a game is, but does not predict or interpolate,
     * and passes over tiles, auras, others' events, and emotions, behaviours and combat states.
     */
    bool is_load_test;
    fray_allocator allocator;
} fray_client_def;

FRAY_DEFAULTS(fray_client_def, fray_client_defaults);

FRAY_API fray_status fray_client_create(const fray_client_def *def, fray_client **client);
FRAY_API void fray_client_destroy(fray_client *client);

/* The connection. */

typedef enum fray_client_state {
    FRAY_CLIENT_CONNECTING, /* open a socket to /ws, then call fray_client_opened or _closed */
    FRAY_CLIENT_LOBBY,      /* connected, with the catalog: call fray_client_join */
    FRAY_CLIENT_JOINING,    /* waiting for the server, also during a warp or a reload */
    FRAY_CLIENT_PLAYING,
    FRAY_CLIENT_LEAVING,
    FRAY_CLIENT_WAITING, /* close the socket. After a delay the state becomes CONNECTING again */
    FRAY_CLIENT_ENDED    /* close the socket. It left, or the message "failure" says why not */
} fray_client_state;

FRAY_API fray_client_state fray_client_state_of(const fray_client *client);

/* The socket has opened. FRAY_ERROR_ARGUMENT unless the state is CONNECTING. */
FRAY_API fray_status fray_client_opened(fray_client *client);

/* The socket has closed, or could not be opened. The client will resume on the next one. */
FRAY_API void fray_client_closed(fray_client *client);

/*
 * Takes one whole binary message. After an error (FRAY_ERROR_CORRUPT, _LIMIT or _MEMORY) the state
 * is WAITING, and the next connection starts afresh.
 */
FRAY_API fray_status fray_client_receive(fray_client *client, const void *bytes, size_t size);

/* Advances real time: moves what is drawn, makes inputs and pings, and runs the timeouts. */
FRAY_API fray_status fray_client_advance(fray_client *client, double seconds);

/* The next message to send, or null. It is valid until the next call on this client. */
FRAY_API const void *fray_client_next_packet(fray_client *client, size_t *size);

/* Joining and leaving. */

/* Every text may be null, and is copied. With the defaults, it plays a guest of the first class. */
typedef struct fray_join {
    size_t struct_size;
    const char *token;    /* an earlier `token` of the message "joined"; tried first */
    const char *account;  /* signs in first. With no `name`, the client then stays in the lobby */
    const char *password; /* erased once the request has succeeded or failed */
    const char *name;     /* of the character, which is created if it is new */
    const char *class_id; /* for a new character */
    bool creates_account;
} fray_join;

FRAY_DEFAULTS(fray_join, fray_join_defaults);

/*
 * May be called before the socket is open. If the server refuses, the state becomes LOBBY and the
 * message "failure" says why. FRAY_ERROR_BUSY if it has a character, or has asked for one.
 * FRAY_ERROR_STALE after it has ended; and once, rather than play a guest, if it was signed in and
 * then lost its connection in the lobby.
 */
FRAY_API fray_status fray_client_join(fray_client *client, const fray_join *join);

/* Gives up the character and the connection. Go on sending until the state is ENDED. */
FRAY_API fray_status fray_client_leave(fray_client *client);

/* Acting. */

/* Sets the held movement keys, until the next call. */
FRAY_API fray_status fray_client_steer(fray_client *client, fray_point direction, bool sprint);

/*
 * Queues a player's order for the next input; `actor` is ignored. A WALK_TO with no flags is
 * predicted, as fray_predictor_walk_to. Returns FRAY_ERROR_STALE unless the state is PLAYING, and
 * FRAY_ERROR_LIMIT if 2 * FRAY_MAX_INPUT_ORDERS are already queued. An ACCEPT_TRADE must have the
 * `revision` of the message "trade" as its value: the server refuses 0.
 */
FRAY_API fray_status fray_client_order(fray_client *client, const fray_order *order);

/*
 * Sends any other request, by its name in ClientMessage: "chat", "command", "select" and so on.
 * FRAY_ERROR_NOT_FOUND for a name that the protocol lacks, FRAY_ERROR_ARGUMENT for a message that
 * the client sends by itself, FRAY_ERROR_LIMIT over 4 KiB, and FRAY_ERROR_STALE with no connection.
 */
FRAY_API fray_status fray_client_send(fray_client *client, const char *name,
                                      const fray_message_field *fields, size_t count);

/* What the server has said. */

/* The name in ServerMessage of what was received last, such as "snapshot" or "chat"; else "". */
FRAY_API const char *fray_client_received(const fray_client *client);

/*
 * The latest message with this name in ServerMessage ("catalog", "zone", "party", "chat", ...) or
 * in WorldSnapshot ("abilities", "sheet", "inventory", "bank", "trade", "progress", "quests",
 * "quest_marks", "open_doors", "texts", "dialogue", ...). Null if none has come, which for those
 * that are lists means that they are empty.
 */
FRAY_API const fray_message *fray_client_message(const fray_client *client, const char *name);

/* The catalog's abilities, auras, items, mobs, classes, resources and quests. A reload renumbers
 * them. */
FRAY_API fray_def fray_client_find(const fray_client *client, fray_kind kind, const char *id);
FRAY_API const fray_message *fray_client_definition(const fray_client *client, fray_kind kind,
                                                    fray_def def);

/*
 * The events of the last message received. Besides the protocol's own, there is a SPAWN or DESPAWN
 * for each creature that enters or leaves the view, and a TILE for each tile that changes.
 */
FRAY_API const fray_event *fray_client_events(const fray_client *client, size_t *count);

/* The world. Positions are where to draw now: predicted for oneself, interpolated for others. */

typedef struct fray_client_info {
    size_t struct_size; /* set by the caller: start from FRAY_INIT */
    fray_entity self;   /* changes with the zone */
    uint64_t tick;      /* of the last snapshot */
    int32_t tick_rate;
    int32_t width, height;
    uint32_t creature_count;
    uint32_t last_input_sent, last_input_used;
    double round_trip;    /* seconds, by the last ping */
    double idle_time;     /* seconds until fray_client_advance next has work; 0 while it predicts */
    const uint8_t *tiles; /* a fray_tile for each, row by row; null outside a zone */
    /* Null while it does not predict, as when the server has another simulation version. */
    const fray_predictor *predictor;
} fray_client_info;

FRAY_API fray_status fray_client_get(const fray_client *client, fray_client_info *info);

/* Everyone in view, with no gaps. Writes at most `capacity`, and returns how many there are. */
FRAY_API size_t fray_client_looks(const fray_client *client, fray_look *looks, size_t capacity);

/*
 * As fray_creature_get; FRAY_ERROR_STALE if it is not in view. The server does not send `party`, a
 * predicted character's `speed`, or others' speed, attack, cooldown and respawn time: those are 0.
 * Pools are whole points, and another's MP and EP are as they were when it came into view.
 */
FRAY_API fray_status fray_client_creature(const fray_client *client, fray_entity entity,
                                          fray_creature *creature);
FRAY_API size_t fray_client_auras(const fray_client *client, fray_entity entity,
                                  fray_aura_state *auras, size_t capacity);
/* As fray_creature_pools, in whole points. `regen` is 0 but in the pools that are predicted. */
FRAY_API size_t fray_client_pools(const fray_client *client, fray_entity entity,
                                  fray_pool_state *pools, size_t capacity);
FRAY_API bool fray_client_is_hostile(const fray_client *client, fray_entity entity);

/*
 * As fray_predictor_check, and FRAY_REFUSAL_UNKNOWN for an ability that is not learnt. Without
 * prediction, only cooldowns are checked besides.
 */
FRAY_API fray_refusal fray_client_check(const fray_client *client, fray_def ability, double *wait);

/* How many uses of an ability are ready: 0 or 1, unless it has `charges`. */
FRAY_API int32_t fray_client_charges(const fray_client *client, fray_def ability);

/* As fray_world_areas, for those in view. One that follows its caster is where that is drawn. */
FRAY_API size_t fray_client_areas(const fray_client *client, fray_lasting_area *areas,
                                  size_t capacity);

/*
 * For a tooltip: what the catalog's formula with this `number` comes to for the character, against
 * the creature that it has selected. False if the server has not worked it out.
 */
FRAY_API bool fray_client_formula_range(const fray_client *client, uint32_t formula, double *low,
                                        double *high);

FRAY_END_DECLS

#endif
