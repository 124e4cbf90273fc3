/* The members of a zone_message's union, to and from the `body` of an Envelope. */
#ifndef SERVER_BUS_BODIES_H
#define SERVER_BUS_BODIES_H

#include "net/arena.h"
#include "server/base/zone_message.h"

#include "cluster.pb-c.h"

typedef struct body_codec {
    Fray__Cluster__Envelope__BodyCase body_case;
    /* What it points the envelope to lasts as long as the message and the scratch memory. */
    void (*write)(Fray__Cluster__Envelope *out, const zone_message *message, arena *scratch);
    /* False if it is malformed. The message must be freed as usual either way. */
    bool (*read)(const Fray__Cluster__Envelope *in, zone_message *message);
} body_codec;

extern const body_codec transfer_body, info_body, selection_body, place_body, speaker_body,
    vitals_body, chat_body, id_body, status_body;

/* Orders are a message's bytes in a process, and its body between nodes. */
Fray__Cluster__Orders *body_write_orders(const zone_message *message, arena *scratch);

/* Null unless there are some, and each is one that a player may give. */
fray_order *body_read_orders(const Fray__Cluster__Orders *in, arena *scratch);

Fray__Cluster__SessionInfo *body_write_info(const session_info *info, arena *scratch);

/* False if it is null or malformed. */
bool body_read_info(const Fray__Cluster__SessionInfo *in, session_info *info);

Fray__Cluster__Vitals *body_write_vitals(const party_vitals *vitals, arena *scratch);
party_vitals body_read_vitals(const Fray__Cluster__Vitals *in);

/* False if it is not text, or does not fit. */
bool body_read_name(const char *in, char name[TEXT_NAME_SIZE]);

/* Whether it is UTF-8 with no ASCII control characters but, in prose, line feeds and colours. */
bool body_is_text(const void *bytes, size_t size, bool is_prose);

#endif
