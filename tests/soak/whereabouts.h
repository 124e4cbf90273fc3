/* Checks where a cluster's zones and characters run, and what they lose on the way there. */
#ifndef TESTS_SOAK_WHEREABOUTS_H
#define TESTS_SOAK_WHEREABOUTS_H

#include "server/zone/zone.h"

/* What has been seen of a character. */
typedef struct sighting {
    char name[TEXT_NAME_SIZE];
    node_id host;
    double at;              /* its last tick */
    double longest_absence; /* between two ticks, since the last whereabouts_reset */
    bool was_fighting;
} sighting;

/* They call checks_after_tick, but not for an evicted node: what that does no longer counts. */
void whereabouts_before_tick(struct zone *zone);
void whereabouts_after_tick(struct zone *zone);

const sighting *whereabouts_of(const char *name);

/* The node has said that it saved everyone as it stopped, so nobody may lose any play by it. */
void whereabouts_note_clean_stop(node_id node);

/* While saving is in trouble, more than 5 s of play may be lost. */
void whereabouts_excuse_losses(bool is_in_trouble);

/* The longest wait for its next tick of a zone that had players, since the last reset. */
double whereabouts_longest_pause(void);
void whereabouts_reset(void);

void whereabouts_close(void);

#endif
