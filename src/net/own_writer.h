/* What own.c shares with the files that write some of its parts. */
#ifndef NET_OWN_WRITER_H
#define NET_OWN_WRITER_H

#include "net/own.h"
#include "net/wire.h"

typedef struct own_writer {
    buffer *out;
    struct own *own;
    const struct view *view;
    const struct scene *scene;
    struct workspace *work;
    const fray_world *world;
    const fray_defs *defs;
    arena *scratch;
    fray_entity entity;
    const fray_creature *creature;
    fray_entity selected; /* none unless it is in view */
} own_writer;

static inline uint64_t own_hash(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return hash ^ hash >> 29;
}

/* True if the hash differs from the last one given for this part, which it then replaces. */
bool own_has_changed(own_writer *w, own_part part, uint64_t hash);

/* Encodes the message, and sends it if its bytes are not those that were sent last. */
void own_add_if_changed(own_writer *w, own_part part, wire_field field,
                        const ProtobufCMessage *message);

/* The same, but a client that has never had anything in this part is not told that it is empty. */
void own_add_optional(own_writer *w, own_part part, wire_field field,
                      const ProtobufCMessage *message, bool is_empty);

/* Sends it as empty, unless that is how it was last sent. */
void own_add_empty(own_writer *w, own_part part, wire_field field);

/* own_selection.c */
void own_add_selection(own_writer *w);

/* own_sheet.c: the sheet, the inventory, the bank and the level; and the trade. */
void own_add_sheet(own_writer *w);
void own_add_trade(own_writer *w);
Fray__ItemState **own_items_of(own_writer *w, fray_entity holder, size_t *count);

/* own_quests.c */
void own_add_quests(own_writer *w);
void own_add_quest_marks(own_writer *w);

/* own_texts.c */
void own_add_texts(own_writer *w);

#endif
