/* Who is told of each type of event, and how. */
#include "net/audience.h"

#include "memory/heap.h"

#include <string.h>

enum {
    AS_STATE,
    AS_EVENT
};

static const struct {
    audience recipients;
    bool is_sent;
} rows[] = {
#define EVENT(type, name, recipients, delivery, ...) \
    [FRAY_EVENT_##type] = {AUDIENCE_##recipients, delivery},
#include "core/events.def"
};

audience audience_of(fray_event_type type)
{
    return (size_t)type < COUNT_OF(rows) ? rows[type].recipients : AUDIENCE_NOBODY;
}

bool audience_gets_event(fray_event_type type)
{
    return audience_of(type) != AUDIENCE_NOBODY && rows[type].is_sent;
}

bool audience_sees_flag(const fray_defs *defs, const char *name)
{
    return strncmp(name, "quest.", strlen("quest.")) != 0 ||
           fray_defs_count(defs, FRAY_KIND_QUEST) == 0;
}
