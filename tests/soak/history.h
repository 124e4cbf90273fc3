/* Follows each character, by name, through zones, logins and restarts. */
#ifndef TESTS_SOAK_HISTORY_H
#define TESTS_SOAK_HISTORY_H

#include "fray/fray.h"

enum {
    POSSESSION_POTIONS,
    POSSESSION_HELMS,
    POSSESSION_RELICS, /* which the content may lack for a while */
    POSSESSION_AGE,    /* a flag */
    POSSESSION_COUNT
};

#define POSSESSION_UNKNOWN INT64_MIN

typedef struct possessions {
    int64_t counts[POSSESSION_COUNT];
} possessions;

/* What it has now and, going by the last tick's events, what it had before that. */
void possessions_read(const fray_world *world, fray_entity entity, possessions *before,
                      possessions *now);

/* Whether they are equal in all that is known of both. */
bool possessions_agree(const possessions *a, const possessions *b);

/* For each character in each tick. It must go on from where it was last seen. */
void history_note(const char *name, const possessions *before, const possessions *now,
                  double tick_seconds);

/* Call it often: it drops the past states that storage must have overwritten by now. */
void history_sweep(void);

/*
 * The server ended without saving, so characters may come back up to 5 s older, or more if storage
 * was failing.
 */
void history_allow_rewind(void);

typedef struct history_loss {
    double seconds; /* of play */
    double since;   /* the machine's time when the first of them was played */
} history_loss;

/* The same for one character, in its first tick after its host was lost, before history_note. */
history_loss history_rewind(const fray_world *world, fray_entity entity);

void history_close(void);

#endif
