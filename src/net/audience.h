/* Who is told of each type of event, and how: two columns of core/events.def. */
#ifndef NET_AUDIENCE_H
#define NET_AUDIENCE_H

#include "fray/defs.h"
#include "fray/events.h"

typedef enum audience {
    AUDIENCE_NOBODY,
    AUDIENCE_TARGET,
    AUDIENCE_ONLOOKERS, /* all who have the source or the target in view */
    AUDIENCE_NEARBY     /* all who have its point in view */
} audience;

audience audience_of(fray_event_type type);

/* Whether its audience's snapshots list it among their events. */
bool audience_gets_event(fray_event_type type);

/* False for those in which the engine keeps quests: a player sees the quest log instead. */
bool audience_sees_flag(const fray_defs *defs, const char *name);

#endif
