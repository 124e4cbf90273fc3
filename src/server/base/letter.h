/* All that passes between the hub's thread and the zones'. They share nothing else that changes. */
#ifndef SERVER_BASE_LETTER_H
#define SERVER_BASE_LETTER_H

#include "fray/orders.h"
#include "server/base/edition.h"
#include "server/base/queue.h"
#include "server/base/role.h"
#include "text/text.h"

enum {
    LETTER_HEADROOM = 16 /* spare bytes before `bytes`, for a WebSocket frame's header */
};

/* A place in the hub's table of sessions, and which of that place's holders is meant. */
typedef struct session_id {
    uint32_t place;
    uint32_t serial; /* 0 for nobody */
} session_id;

typedef enum client_kind {
    CLIENT_NONE,
    CLIENT_WEB,
    CLIENT_MUD
} client_kind;

/*
 * What a zone must know of a session. It is always sent whole, and again on arrival, so that a
 * letter that reaches a zone just after the character has left it loses nothing.
 */
typedef struct presence {
    client_kind client;
    uint32_t attachment; /* rises with each new connection */
    role rank;
    bool is_stored; /* not a guest */
    int64_t party;
    uint32_t party_revision; /* rises when someone joins or leaves it */
    bool predicts;
    bool is_behind;         /* its connection has not taken what it was sent */
    bool must_leave;        /* as soon as it is out of combat */
    uint16_t columns, rows; /* of a terminal */
} presence;

typedef struct vitals {
    fray_entity entity;
    uint32_t hp, hp_max, mp, mp_max;
} vitals;

/* Beside each type, its member of the union and what its bytes are. */
typedef enum letter_type {
    /* To a zone. A command or words for one who has left it come back, to be sent on. */
    LETTER_ARRIVE,   /* journey; a saved character or, if `is_new`, the id of a class */
    LETTER_PRESENCE, /* who */
    LETTER_ORDERS,   /* an array of fray_order */
    LETTER_SELECT,   /* selection */
    LETTER_COMMAND,  /* a line */
    LETTER_SAY,      /* words */
    LETTER_RELOAD,   /* content */

    /* From a zone. Those down to LETTER_HEARD are for the connection of `attachment` alone. */
    LETTER_MESSAGE, /* a ServerMessage, and `content` if the client needs its catalog first */
    LETTER_PROSE,   /* prose */
    LETTER_PROMPT,  /* prose */
    LETTER_GMCP,    /* a package's name and its JSON */
    LETTER_HEARD,   /* speaker; words */
    LETTER_VITALS,  /* pools */
    LETTER_SAVED,   /* a saved character */
    LETTER_LEFT,    /* journey; a saved character */
    LETTER_REJECTED /* why the character cannot arrive */
} letter_type;

/* A character between zones. One without a session is an NPC on its schedule. */
typedef struct journey {
    presence who;
    char name[TEXT_NAME_SIZE];
    bool is_new;
    char *zone; /* owned: the id of where it is going, or null if it is leaving the world */
    bool has_point;
    fray_point point;
} journey;

typedef struct letter {
    queue_link link;
    letter_type type;
    session_id session;
    uint32_t attachment;
    edition *content; /* held by the letter; may be null */
    union {
        journey journey;
        presence who;
        vitals pools;
        struct {
            fray_entity entity;
            bool explains;
        } selection;
        struct {
            fray_entity entity;
            char name[TEXT_NAME_SIZE];
        } speaker;
    };
    size_t size;
    uint8_t *bytes; /* within the letter, aligned for any type, and with a terminator after */
} letter;

/* The bytes are copied. */
letter *letter_make(letter_type type, session_id session, const void *bytes, size_t size);
letter *letter_make_text(letter_type type, session_id session, const char *text);
void letter_free(letter *note);
void letter_free_all(queue *letters);

#endif
