/* What must hold of every zone after every tick. */
#ifndef TESTS_SOAK_CHECKS_H
#define TESTS_SOAK_CHECKS_H

#include "server/zone/zone.h"

void checks_after_tick(struct zone *zone);

/* Before the zones are destroyed. */
void checks_forget_zones(void);

#endif
