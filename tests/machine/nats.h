/* A simulated NATS server, behind server/bus/bus.h. */
#ifndef TESTS_MACHINE_NATS_H
#define TESTS_MACHINE_NATS_H

#include "machine/machine.h"
#include "server/bus/bus.h"

typedef enum nats_state {
    NATS_UP,
    NATS_DOWN,  /* what is on its way is lost, and each node takes a moment to reconnect */
    NATS_FROZEN /* what is published arrives late or, after a few seconds, may be lost */
} nats_state;

/* Chances for each message. A real server does these around a reconnect or for a slow reader. */
typedef struct nats_noise {
    double loss, duplication;
    double delay; /* by up to three seconds, so that later ones overtake it */
} nats_noise;

void nats_set_state(nats_state state);
void nats_set_noise(nats_noise noise);

/* Publishes any bytes, as a program other than a node might. */
void nats_inject(node_id to, const void *bytes, size_t size);

/* Unless null, it is shown each message that is published. */
void nats_set_observer(void (*observe)(const bus_message *message));

void nats_close(void);

#endif
