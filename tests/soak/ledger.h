/*
 * Checks that no coin or gem is made or lost. Shops buy a gem for what they sell it for, and
 * nothing else gives or takes either, so only a trade can change what a character is worth.
 */
#ifndef TESTS_SOAK_LEDGER_H
#define TESTS_SOAK_LEDGER_H

#include "server/storage/database.h"
#include "server/zone/zone.h"

/* After each tick: only a trade has changed anyone's worth, and what one gained the other lost. */
void ledger_check_zone(const struct zone *zone);

/*
 * The characters in the database, which is what a crash would leave, are together worth what they
 * started with. That holds only if no guest plays, since a guest is not stored.
 */
void ledger_check_database(database *db, const fray_defs *defs);

/* The server has ended without saving, so characters may come back as they were earlier. */
void ledger_note_crash(void);

/* The same for one character. */
void ledger_forget_one(const char *name);

/* Whether a trade has changed its worth so lately that it may not have been saved. */
bool ledger_has_just_traded(const char *name);

void ledger_close(void);

#endif
