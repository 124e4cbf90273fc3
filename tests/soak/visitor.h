/* Clients that play at random, and check what they are sent. Some share a character. */
#ifndef TESTS_SOAK_VISITOR_H
#define TESTS_SOAK_VISITOR_H

#include "machine/network.h"
#include "soak/simulation.h"

enum {
    VISITOR_LONGEST_STALL = 12, /* seconds */
    VISITOR_SLOTS = 256
};

typedef struct visitor visitor;

/* How one kind of client behaves. */
typedef struct manner {
    client_kind kind;
    void (*greet)(visitor *guest);
    void (*hear)(visitor *guest, const uint8_t *bytes, size_t size);
    void (*play)(visitor *guest); /* ten times a second */
} manner;

extern const manner web_manner, mud_manner;

struct visitor {
    fr_random random;
    const manner *way;
    char account[TEXT_NAME_SIZE]; /* empty for a guest */
    char name[TEXT_NAME_SIZE];
    bool is_builder;
    bool has_account; /* as far as it knows */
    char token[128];

    cable *line; /* null while it is away */
    bool is_playing;
    double answer_due; /* it must have heard from the server by then */
    double stalled_until;

    /* What a client of the protocol keeps. */
    uint64_t own_entity, tick;
    uint64_t slots[VISITOR_SLOTS];
    uint32_t first_sequence, inputs_sent;
    uint32_t inputs_per_turn; /* 0 if it sends only orders */
    float move_x, move_y;
};

void visitors_open(fr_random *random);
void visitors_leave(void);
void visitors_close(void);

/* For the manners. */

extern const char visitor_password[];

void visitor_signed_in(visitor *guest);
void visitor_joined(visitor *guest, feat kind);
void visitor_hang_up(visitor *guest);

/* Appends a line that a player might type, sensible or not. */
void visitor_add_command(visitor *guest, buffer *line);

#endif
