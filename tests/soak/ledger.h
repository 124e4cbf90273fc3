/* Follows each character, by name, through zones, logins and restarts. */
#ifndef TESTS_SOAK_LEDGER_H
#define TESTS_SOAK_LEDGER_H

#include "fray/fray.h"

enum {
    HOLDING_POTIONS,
    HOLDING_HELMS,
    HOLDING_RELICS, /* which the content may lack for a while */
    HOLDING_AGE,    /* a flag */
    HOLDING_COUNT
};

#define HOLDING_UNKNOWN INT64_MIN

typedef struct holdings {
    int64_t counts[HOLDING_COUNT];
} holdings;

/* What it has now and, going by the last tick's events, what it had before that. */
void holdings_read(const fray_world *world, fray_entity entity, holdings *before, holdings *now);

/* Whether they are equal in all that is known of both. */
bool holdings_agree(const holdings *a, const holdings *b);

/* For each character in each tick. It must go on from where it was last seen. */
void ledger_note(const char *name, const holdings *before, const holdings *now);

/* Often, so that it knows what must have been saved by the time that trouble starts. */
void ledger_sweep(void);

/* The server ended without saving, so characters may come back up to five sound seconds older. */
void ledger_allow_rewind(void);

void ledger_close(void);

#endif
