/*
 * The messages between the hub's thread and the zones' threads, which share no other mutable state.
 */
#ifndef SERVER_BASE_ZONE_MESSAGE_H
#define SERVER_BASE_ZONE_MESSAGE_H

#include "fray/orders.h"
#include "server/base/content_version.h"
#include "server/base/queue.h"
#include "server/base/role.h"
#include "text/text.h"

enum {
    ZONE_MESSAGE_HEADROOM = 16 /* spare bytes before `bytes`, for a WebSocket frame's header */
};

/* A handle to a session. The generation tells apart the sessions that have used one slot. */
typedef struct session_id {
    uint32_t slot;
    uint32_t generation; /* 0 for nobody */
} session_id;

typedef enum client_kind {
    CLIENT_NONE,
    CLIENT_WEB,
    CLIENT_MUD
} client_kind;

/*
 * What a zone needs to know about a session. It is always sent whole, and again with each arrival,
 * so nothing is lost if an update reaches a zone that the character has just left.
 */
typedef struct session_info {
    client_kind client;
    uint32_t connection_serial; /* rises with each new connection */
    enum role role;
    bool is_stored; /* not a guest */
    int64_t party;
    uint32_t party_revision; /* rises when someone joins or leaves it */
    bool predicts, has_separate_inventory, reads_repeated_moves;
    bool is_behind;         /* its connection has a backlog of output */
    bool must_leave;        /* as soon as it is conscious and out of combat */
    uint16_t columns, rows; /* of a terminal */
    bool has_mapper;        /* a MUD client that has asked for GMCP's Room module */
} session_info;

typedef struct party_vitals {
    fray_entity entity;
    uint32_t hp, hp_max, mp, mp_max;
} party_vitals;

/* Beside each type are the member of the union that it uses, and what its bytes hold. */
typedef enum letter_type {
    /*
     * To a zone. A command or speech for a character that has left is returned to the hub, which
     * forwards it.
     */
    ZONE_MESSAGE_ARRIVE,   /* transfer; a saved character or, if `is_new`, the id of a class */
    ZONE_MESSAGE_PRESENCE, /* info */
    ZONE_MESSAGE_ORDERS,   /* an array of fray_order */
    ZONE_MESSAGE_SELECT,   /* selection */
    ZONE_MESSAGE_COMMAND,  /* a line */
    ZONE_MESSAGE_SAY,      /* words */
    ZONE_MESSAGE_RELOAD,   /* content */

    /*
     * From a zone. Those up to ZONE_MESSAGE_HEARD are only for the connection with
     * `connection_serial`.
     */
    ZONE_MESSAGE_PACKET,  /* a ServerMessage, and `content` if the client needs its catalog first */
    ZONE_MESSAGE_PROSE,   /* prose */
    ZONE_MESSAGE_PROMPT,  /* prose */
    ZONE_MESSAGE_GMCP,    /* a package's name and its JSON */
    ZONE_MESSAGE_HEARD,   /* speaker; words */
    ZONE_MESSAGE_VITALS,  /* vitals */
    ZONE_MESSAGE_SAVED,   /* a saved character */
    ZONE_MESSAGE_FLAG,    /* flag; its name. It has no session */
    ZONE_MESSAGE_LEFT,    /* transfer; a saved character */
    ZONE_MESSAGE_REJECTED /* why the character cannot arrive */
} letter_type;

/* A character on its way between zones. One without a session is an NPC following its schedule. */
struct transfer {
    session_info info;
    char name[TEXT_NAME_SIZE];
    bool is_new;
    double absence; /* seconds that it has spent in storage */
    char *zone;     /* owned: the id of where it is going, or null if it is leaving the world */
    bool has_point;
    fray_point point;
};

typedef struct zone_message {
    queue_link link;
    letter_type type;
    session_id session;
    uint32_t connection_serial;
    content_version *content; /* a reference that the message owns, or null */
    blob *shared;             /* likewise; if there is one, `bytes` points into it */
    union {
        struct transfer transfer;
        session_info info;
        party_vitals vitals;
        struct {
            fray_entity entity;
            bool explains;
        } selection;
        struct {
            fray_entity entity;
            char name[TEXT_NAME_SIZE];
        } speaker;
        struct {
            const char *zone; /* its id, which lasts as long as the hub */
            int64_t value;
        } flag;
    };
    size_t size;
    uint8_t *bytes; /* in the same allocation, aligned for any type, and followed by a zero */
} zone_message;

/* The bytes are copied. */
zone_message *zone_message_create(letter_type type, session_id session, const void *bytes,
                                  size_t size);
zone_message *zone_message_create_text(letter_type type, session_id session, const char *text);

/* A ZONE_MESSAGE_PACKET that refers to the bytes, so it has no headroom and no zero after them. */
zone_message *zone_message_create_shared(blob *bytes);

void zone_message_free(zone_message *message);
void zone_message_free_all(queue *messages);

#endif
