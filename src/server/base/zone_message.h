/*
 * The messages between a gateway's sessions, a host, and its zones' threads, which share no other
 * mutable state. Within a process they pass as this struct, and between nodes as bytes.
 */
#ifndef SERVER_BASE_ZONE_MESSAGE_H
#define SERVER_BASE_ZONE_MESSAGE_H

#include "fray/orders.h"
#include "fray/world_defs.h"
#include "server/base/content_version.h"
#include "server/base/node.h"
#include "server/base/queue.h"
#include "server/base/role.h"
#include "text/text.h"

enum {
    ZONE_MESSAGE_HEADROOM = 16 /* spare bytes before `bytes`, for a WebSocket frame's header */
};

typedef enum client_kind {
    CLIENT_NONE,
    CLIENT_WEB,
    CLIENT_MUD
} client_kind;

/*
 * What a host and a zone need to know about a session. It is always sent whole, and again with each
 * arrival, so nothing is lost if an update reaches a zone that the character has just left.
 */
typedef struct session_info {
    node_id gateway;
    int64_t login;     /* rises with each login to the character, at any gateway */
    uint32_t revision; /* rises with each update within a login */
    client_kind client;
    uint32_t connection_serial; /* differs for each connection that a gateway has had */
    enum role role;
    int64_t party;
    uint32_t party_revision; /* rises when someone joins or leaves it */
    bool predicts, has_separate_inventory, reads_repeated_moves;
    bool is_behind;         /* its connection has a backlog of output */
    bool must_leave;        /* as soon as it is conscious and out of combat */
    uint16_t columns, rows; /* of a terminal */
    bool has_mapper;        /* a MUD client that has asked for GMCP's Room module */
    uint32_t last_sequence; /* of the chat and commands that its clients have numbered */
} session_info;

typedef struct party_vitals {
    fray_entity entity;
    uint32_t hp, hp_max, mp, mp_max;
} party_vitals;

/* Beside each type are the member of the union that it uses, and what its bytes hold. */
typedef enum zone_message_type {
    /* To a character's host, which passes all but the first on to its zone. */
    ZONE_MESSAGE_ENTER,    /* transfer; the id of its class */
    ZONE_MESSAGE_PRESENCE, /* info */
    ZONE_MESSAGE_ORDERS,   /* an array of fray_order */
    ZONE_MESSAGE_SELECT,   /* selection */
    ZONE_MESSAGE_COMMAND,  /* a line */
    ZONE_MESSAGE_SAY,      /* words */

    /* From host to host. */
    ZONE_MESSAGE_RECEIVED,     /* acknowledges a ZONE_MESSAGE_ENTER */
    ZONE_MESSAGE_NPC,          /* transfer; a saved NPC that is following its schedule */
    ZONE_MESSAGE_ZONE_OFFER,   /* a ZoneOffer of cluster.proto */
    ZONE_MESSAGE_ZONE_TAKEN,   /* place; the zone's id */
    ZONE_MESSAGE_ZONE_REFUSED, /* likewise */

    /* From a host to a character's gateway. */
    ZONE_MESSAGE_FIRST_FOR_GATEWAY,
    ZONE_MESSAGE_ADMITTED = ZONE_MESSAGE_FIRST_FOR_GATEWAY, /* place; the id of its zone */
    ZONE_MESSAGE_ABSENT,   /* it has left the world, or this host does not have it */
    ZONE_MESSAGE_REPLACED, /* info: the session that a later login has replaced */
    ZONE_MESSAGE_REJECTED, /* why it cannot enter the world; nothing if it no longer exists */

    /* From a zone to a character's gateway, for the connection with `connection_serial`. */
    ZONE_MESSAGE_PACKET, /* a ServerMessage, and `content` if the client needs its catalog first */
    ZONE_MESSAGE_RELOADED, /* a browser is to get the catalog again, even if that is the same */
    ZONE_MESSAGE_PROSE,    /* prose */
    ZONE_MESSAGE_PROMPT,   /* prose */
    ZONE_MESSAGE_GMCP,     /* a package's name and its JSON */
    ZONE_MESSAGE_HEARD,    /* speaker; words */
    ZONE_MESSAGE_VITALS,   /* vitals. This one is for the session, whatever its connection */

    /* From gateway to gateway: about a character, and then for all. See sessions/relay.h. */
    ZONE_MESSAGE_FIRST_RELAYED,
    ZONE_MESSAGE_PROFILE = ZONE_MESSAGE_FIRST_RELAYED, /* a Profile of cluster.proto */
    ZONE_MESSAGE_CHAT,                                 /* chat; words */
    ZONE_MESSAGE_RECEIPT,                              /* id: of the whisper that it has got */
    ZONE_MESSAGE_INVITE,          /* id: of the character that invites it to a party */
    ZONE_MESSAGE_KICK,            /* an admin closes its connection */
    ZONE_MESSAGE_SHOUT,           /* chat; words */
    ZONE_MESSAGE_SIGN_OUT,        /* id: of an account */
    ZONE_MESSAGE_PARTIES_CHANGED, /* their rows should be read */

    /* From any node to any other. They have no character. */
    ZONE_MESSAGE_FIRST_FOR_NODE,
    ZONE_MESSAGE_STATUS = ZONE_MESSAGE_FIRST_FOR_NODE, /* seconds_unsaved */
    ZONE_MESSAGE_LOAD_CONTENT,                         /* a builder has asked for a reload */
    ZONE_MESSAGE_TELL_BUILDERS,                        /* prose */

    /* The rest never leave their process. From a host to its zone: */
    ZONE_MESSAGE_FIRST_LOCAL,
    ZONE_MESSAGE_ARRIVE = ZONE_MESSAGE_FIRST_LOCAL, /* transfer; a saved character, or a class */
    ZONE_MESSAGE_EXPEL,                             /* the character leaves at once */
    ZONE_MESSAGE_RELOAD,                            /* content */
    ZONE_MESSAGE_NODE_LEFT, /* and perhaps took NPCs that were visiting its zones */
    ZONE_MESSAGE_FREEZE,    /* this tick is the zone's last here */

    /* From a zone to its host. A command or speech for a character that has left comes back too. */
    ZONE_MESSAGE_SAVED,       /* a saved character */
    ZONE_MESSAGE_LEFT,        /* transfer; a saved character */
    ZONE_MESSAGE_NOT_SPAWNED, /* why the character cannot arrive */
    ZONE_MESSAGE_FLAG,        /* flag; its name */
    ZONE_MESSAGE_DEFEAT,      /* likewise, for one that counts a boss's deaths */
    ZONE_MESSAGE_LATECOMER,   /* the character has arrived while a boss's corpse is there */
    ZONE_MESSAGE_LOCKOUTS,    /* its player asks what it is bound to */
    ZONE_MESSAGE_FROZEN       /* frozen; its saved world, or nothing without the memory for that */
} zone_message_type;

/* A character on its way into a zone. */
struct transfer {
    session_info info;
    char name[TEXT_NAME_SIZE];
    char *zone; /* owned: the id of where it is going. Null is where it was saved or, as it leaves a
                   zone, out of the world */
    bool has_point;
    fray_point point;
    int64_t revision; /* from host to host: of the save that is bound for `zone` */
    /* Of `zone`, as the first host saw it. Hosts whose content differs would pass it to and fro. */
    fray_instance instance;
    bool is_login; /* its player has been out of the world, and not only lost a host */

    /* Only for ZONE_MESSAGE_ARRIVE. */
    bool is_new;         /* the bytes are the id of a class */
    double absence;      /* seconds that it has spent in storage */
    bool has_lost_place; /* the copy that it was saved in is gone, so it begins at the start */
    fray_entity entity;  /* if set, it came with the zone's world from another host */
};

typedef struct zone_message {
    queue_link link;
    zone_message_type type;
    uint32_t connection_serial;
    int64_t character; /* 0 for none; negative for a guest that has no row in the database */
    int64_t login;     /* of the session that sent it or has replaced another; otherwise 0 */
    node_id
        node; /* who sent it. In a zone's outbox, the gateway that it is for, or 0 for the host */
    content_version *content; /* a reference that the message owns, or null */
    blob *shared;             /* likewise; if there is one, `bytes` points into it */
    union {
        struct transfer transfer;
        session_info info;
        party_vitals vitals;
        int64_t id;
        double seconds_unsaved; /* since the sender last wrote to the database */
        struct {
            int64_t copy;
            int64_t epoch, login; /* the character's, as is the next */
            uint32_t last_sequence;
        } place;
        struct {
            fray_entity entity;
            bool explains;
        } selection;
        struct {
            fray_entity entity;
            char name[TEXT_NAME_SIZE];
        } speaker;
        struct {
            uint32_t channel, receipt_id; /* as in a Chat of session.proto */
            char from[TEXT_NAME_SIZE], to[TEXT_NAME_SIZE];
        } chat;
        struct {
            char *zone; /* owned: its id */
            int64_t copy, value;
        } flag;
        struct zone *frozen;
    };
    size_t size;
    uint8_t *bytes; /* in the same allocation, aligned for any type, and followed by a zero */
} zone_message;

/* The bytes are copied. */
zone_message *zone_message_create(zone_message_type type, int64_t character, const void *bytes,
                                  size_t size);
zone_message *zone_message_create_text(zone_message_type type, int64_t character, const char *text);

/* A ZONE_MESSAGE_PACKET that refers to the bytes, so it has no headroom and no zero after them. */
zone_message *zone_message_create_shared(blob *bytes);

/* A message that has a transfer, which is copied. */
zone_message *zone_message_create_transfer(zone_message_type type, int64_t character,
                                           const struct transfer *transfer, const void *bytes,
                                           size_t size);

void zone_message_free(zone_message *message);
void zone_message_free_all(queue *messages);

#endif
