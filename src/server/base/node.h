/* A node is one server process. Each has a row in the database, which is its lease. */
#ifndef SERVER_BASE_NODE_H
#define SERVER_BASE_NODE_H

#include <stdbool.h>
#include <stdint.h>

/* An id is never used again. 0 is none. */
typedef int64_t node_id;

enum {
    NODE_GATEWAY = 1,
    NODE_ZONES = 2,
    NODE_NAME_SIZE = 64
};

typedef struct node_record {
    node_id id;
    char name[NODE_NAME_SIZE]; /* for operators; need not be unique */
    unsigned roles;
    uint64_t content;    /* a digest of its content */
    uint32_t simulation; /* fray_simulation_version() */
    bool is_on_bus;      /* this, `content` and `connections` are written with each renewal */
    int64_t connections;
    bool is_draining;
    bool is_alone;          /* it has the database to itself */
    int64_t renewals;       /* rises with each flush */
    int64_t silence;        /* whole seconds since then, by the database's clock; for display */
    int64_t zones, players; /* summed over the zones that it hosts */
    double clock_origin;    /* the Unix time at which the game's clock started */
} node_record;

#endif
