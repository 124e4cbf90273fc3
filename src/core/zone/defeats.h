/* In a zone with a `lockout`, a boss that dies stays dead. A zone flag counts its deaths. */
#ifndef FR_ZONE_DEFEATS_H
#define FR_ZONE_DEFEATS_H

#include "state/world.h"

/* Whether no more of this mob may spawn. */
bool fr_is_defeated(const fray_world *world, const fr_creature *def);

/* Whether this zone flag would count that creature's death. */
bool fr_defeat_flag_counts(const fray_world *world, const char *flag, fr_index index);

/* After this tick's deaths. */
void fr_defeats_count(fray_world *world);

#endif
