/* The names of events, refusals and phases. */
#include "base/memory.h"
#include "fray/events.h"
#include "fray/host.h"
#include "fray/orders.h"

static const char *const miss_names[] = {
    [FRAY_MISS_ACCURACY] = "accuracy", [FRAY_MISS_IMMUNE] = "immune",
    [FRAY_MISS_EVADING] = "evading",   [FRAY_MISS_UNREACHABLE] = "unreachable",
    [FRAY_MISS_AVOIDED] = "avoided",
};

static const char *const phase_names[] = {
    [FRAY_PHASE_ORDERS] = "orders",     [FRAY_PHASE_SPAWNS] = "spawns",
    [FRAY_PHASE_MINDS] = "minds",       [FRAY_PHASE_INTENTS] = "intents",
    [FRAY_PHASE_MOVEMENT] = "movement", [FRAY_PHASE_CASTS] = "casts",
    [FRAY_PHASE_DAMAGE] = "damage",     [FRAY_PHASE_UPKEEP] = "upkeep",
    [FRAY_PHASE_DESPAWNS] = "despawns",
};

static const struct {
    const char *name;
    const char *text;
} refusals[] = {
    [FRAY_REFUSAL_NONE] = {"none", "it was not refused"},
    [FRAY_REFUSAL_RANGE] = {"range", "the target is out of range"},
    [FRAY_REFUSAL_SIGHT] = {"sight", "the target is not in sight"},
    [FRAY_REFUSAL_COST] = {"cost", "there is not enough to pay its cost"},
    [FRAY_REFUSAL_COOLDOWN] = {"cooldown", "it is not ready yet"},
    [FRAY_REFUSAL_STATE] = {"state", "that cannot be done right now"},
    [FRAY_REFUSAL_STALE_TARGET] = {"stale_target", "the target is gone"},
    [FRAY_REFUSAL_INVALID_TARGET] = {"invalid_target", "that is not a target for this"},
    [FRAY_REFUSAL_STALE_ACTOR] = {"stale_actor", "the creature is gone"},
    [FRAY_REFUSAL_UNKNOWN] = {"unknown", "that has not been learnt"},
    [FRAY_REFUSAL_CONDITION] = {"condition", "its condition is not met"},
    [FRAY_REFUSAL_NO_ITEM] = {"no_item", "there is no such item"},
    [FRAY_REFUSAL_NOT_YOURS] = {"not_yours", "that belongs to someone else"},
    [FRAY_REFUSAL_UNREACHABLE] = {"unreachable", "there is no way there"},
    [FRAY_REFUSAL_STALE_CHOICE] = {"stale_choice", "that choice is not on offer"},
    [FRAY_REFUSAL_LIMIT] = {"limit", "too many orders are waiting"},
};

static const char *name_in(const char *const *names, size_t count, unsigned value)
{
    return value < count && names[value] ? names[value] : "unknown";
}

/* With no `default`, a fray_event_type that lacks its row does not compile. */
const char *fray_event_name(fray_event_type type)
{
    switch (type) {
#define EVENT(row_type, name, ...) \
    case FRAY_EVENT_##row_type:    \
        return name;
#include "events.def"
    }
    return "unknown";
}

const char *fray_miss_name(fray_miss miss)
{
    return name_in(miss_names, FR_COUNT(miss_names), miss);
}

const char *fray_phase_name(fray_phase phase)
{
    return name_in(phase_names, FR_COUNT(phase_names), phase);
}

const char *fray_refusal_name(fray_refusal refusal)
{
    return (unsigned)refusal < FR_COUNT(refusals) ? refusals[refusal].name : "unknown";
}

const char *fray_refusal_text(fray_refusal refusal)
{
    return (unsigned)refusal < FR_COUNT(refusals) ? refusals[refusal].text : "it was refused";
}
