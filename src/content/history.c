/* Counts a world's past events, grouped by every field that a condition can filter on. */
#include "fray/history.h"

#include "fray/defs.h"
#include "fray/events.h"
#include "fray/orders.h"
#include "fray/world.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

/* Events that are alike in everything but their amounts and times. */
typedef struct event_group {
    fray_event_type type; /* 0 in a free slot */
    uint32_t flags;
    fray_def ability, aura, item;
    fray_entity source, target;
    const char *reason, *state; /* constants, or null */
    char *text;                 /* owned, or null; of a blow, its outcome */
    double count;
    double millionths, absorbed_millionths; /* whole numbers, so that sums are exact */
    double first_time, last_time;
} event_group;

/* An open hash table, at most half full. */
struct fray_history {
    event_group *slots;
    size_t capacity; /* 0 or a power of two */
    size_t count;
    fray_allocator allocator;
};

enum {
    REFUSALS = FRAY_REFUSAL_LIMIT,
    MISSES = FRAY_MISS_AVOIDED + 1,
    EMOTIONS = FRAY_EMOTION_CONFUSED + 1,
    BEHAVIORS = FRAY_BEHAVIOR_WORKING + 1,
    COMBAT_STATES = FRAY_COMBAT_DEAD + 1,
    POSTURES = FRAY_POSTURE_UNCONSCIOUS + 1
};

static const char *type_choice(size_t index)
{
    const char *name = fray_event_name((fray_event_type)(index + 1));
    return strcmp(name, "unknown") != 0 ? name : NULL;
}

static const char *reason_choice(size_t index)
{
    if (index < REFUSALS) {
        return fray_refusal_name((fray_refusal)(index + 1));
    }
    index -= REFUSALS;
    return index < MISSES ? fray_miss_name((fray_miss)index) : NULL;
}

static const char *state_choice(size_t index)
{
    if (index < EMOTIONS) {
        return fray_emotion_name((fray_emotion)index);
    }
    index -= EMOTIONS;
    if (index < BEHAVIORS) {
        return fray_behavior_name((fray_behavior)index);
    }
    index -= BEHAVIORS;
    if (index < COMBAT_STATES) {
        return fray_combat_state_name((fray_combat_state)index);
    }
    index -= COMBAT_STATES;
    return index < POSTURES ? fray_posture_name((fray_posture)index) : NULL;
}

/* The filters that follow the event's type. Sums take those before ITEM, and OUTCOME. */
enum {
    SOURCE,
    TARGET,
    ABILITY,
    AURA,
    CRITICAL,
    PERIODIC,
    ITEM,
    REASON,
    STATE,
    TEXT,
    OUTCOME,
    FILTERS
};

/* clang-format off */
#define SHARED_FILTERS                                                        \
    {"source", FRAY_PARAMETER_CREATURE, .is_optional = true},                 \
    {"target", FRAY_PARAMETER_CREATURE, .is_optional = true},                 \
    {"ability", FRAY_PARAMETER_DEF, FRAY_KIND_ABILITY, .is_optional = true},  \
    {"aura", FRAY_PARAMETER_DEF, FRAY_KIND_AURA, .is_optional = true},        \
    {"critical", FRAY_PARAMETER_BOOL, .is_optional = true},                   \
    {"periodic", FRAY_PARAMETER_BOOL, .is_optional = true}
/* clang-format on */

static const fray_parameter parameters[1 + FILTERS] = {
    {"type", FRAY_PARAMETER_TEXT, .choice = type_choice},
    SHARED_FILTERS,
    [1 + ITEM] = {"item", FRAY_PARAMETER_DEF, FRAY_KIND_ITEM, .is_optional = true},
    [1 + REASON] = {"reason", FRAY_PARAMETER_TEXT, .choice = reason_choice, .is_optional = true},
    [1 + STATE] = {"state", FRAY_PARAMETER_TEXT, .choice = state_choice, .is_optional = true},
    [1 + TEXT] = {"text", FRAY_PARAMETER_TEXT, .is_optional = true},
    [1 + OUTCOME] = {"outcome", FRAY_PARAMETER_OUTCOME, .is_optional = true},
};

static const fray_parameter sum_parameters[ITEM + 1] = {
    SHARED_FILTERS,
    {"outcome", FRAY_PARAMETER_OUTCOME, .is_optional = true},
};

enum {
    EVENTS,
    FIRST_TIME,
    LAST_TIME,
    DAMAGE,
    ABSORBED,
    HEALING
};

static const fray_function functions[] = {
    [EVENTS] = {"events", parameters, COUNT(parameters)},
    [FIRST_TIME] = {"first_time", parameters, COUNT(parameters)},
    [LAST_TIME] = {"last_time", parameters, COUNT(parameters)},
    [DAMAGE] = {"damage", sum_parameters, COUNT(sum_parameters)},
    [ABSORBED] = {"absorbed", sum_parameters, COUNT(sum_parameters)},
    [HEALING] = {"healing", sum_parameters, ITEM},
};

const fray_function *fray_history_functions(size_t *count)
{
    if (count) {
        *count = COUNT(functions);
    }
    return functions;
}

/* Zeroed, or null. */
static void *allocate(fray_allocator allocator, size_t size)
{
    void *block =
        allocator.resize ? allocator.resize(allocator.context, NULL, 0, size) : malloc(size);
    return block ? memset(block, 0, size) : NULL;
}

static void deallocate(fray_allocator allocator, void *block, size_t size)
{
    if (!allocator.resize) {
        free(block);
    } else if (block) {
        allocator.resize(allocator.context, block, size, 0);
    }
}

fray_status fray_history_create(const fray_allocator *allocator, fray_history **history)
{
    if (!history) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_history empty = {.allocator = allocator ? *allocator : (fray_allocator){0}};
    *history = allocate(empty.allocator, sizeof empty);
    if (!*history) {
        return FRAY_ERROR_MEMORY;
    }
    **history = empty;
    return FRAY_OK;
}

void fray_history_destroy(fray_history *history)
{
    if (!history) {
        return;
    }
    for (size_t i = 0; i < history->capacity; i++) {
        char *text = history->slots[i].text;
        deallocate(history->allocator, text, text ? strlen(text) + 1 : 0);
    }
    deallocate(history->allocator, history->slots, history->capacity * sizeof(event_group));
    deallocate(history->allocator, history, sizeof *history);
}

static const char *reason_of(const fray_event *event)
{
    if (event->type == FRAY_EVENT_REFUSED) {
        return fray_refusal_name((fray_refusal)event->value);
    }
    return event->type == FRAY_EVENT_MISS ? fray_miss_name((fray_miss)event->value) : NULL;
}

static const char *state_of(const fray_event *event)
{
    switch (event->type) {
    case FRAY_EVENT_COMBAT:
        return fray_combat_state_name((fray_combat_state)event->value);
    case FRAY_EVENT_EMOTION:
        return fray_emotion_name((fray_emotion)event->value);
    case FRAY_EVENT_BEHAVIOR:
        return fray_behavior_name((fray_behavior)event->value);
    case FRAY_EVENT_POSTURE:
        return fray_posture_name((fray_posture)event->value);
    default:
        return NULL;
    }
}

/* As `event.outcome` gives it in a trigger. */
static const char *outcome_of(const fray_world *world, const fray_event *event)
{
    bool is_miss = event->type == FRAY_EVENT_MISS && event->value == FRAY_MISS_ACCURACY;
    return is_miss ? "miss" : fray_defs_outcome_id(fray_world_defs(world), event->outcome);
}

static bool is_blow(fray_event_type type)
{
    return type == FRAY_EVENT_DAMAGE || type == FRAY_EVENT_MISS;
}

static bool is_same_group(const event_group *a, const event_group *b, const char *b_text)
{
    return a->type == b->type && a->flags == b->flags && a->ability == b->ability &&
           a->aura == b->aura && a->item == b->item && a->source.id == b->source.id &&
           a->target.id == b->target.id && a->reason == b->reason && a->state == b->state &&
           fray_id_compare(a->text, b_text) == 0;
}

/* The slot of the matching group, or the free slot where it would go. */
static event_group *find_slot(const fray_history *history, const event_group *key, const char *text)
{
    const uint64_t parts[] = {key->type, key->ability, key->aura, key->source.id, key->target.id};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT(parts); i++) {
        hash = (hash ^ parts[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        event_group *slot = &history->slots[hash & (history->capacity - 1)];
        if (!slot->type || is_same_group(slot, key, text)) {
            return slot;
        }
    }
}

static bool grow(fray_history *history)
{
    if (2 * history->count < history->capacity) {
        return true;
    }
    fray_history old = *history;
    size_t capacity = old.capacity ? 2 * old.capacity : 64;
    event_group *slots = allocate(old.allocator, capacity * sizeof *slots);
    if (!slots) {
        return false;
    }
    *history = (fray_history){slots, capacity, old.count, old.allocator};
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].type) {
            *find_slot(history, &old.slots[i], old.slots[i].text) = old.slots[i];
        }
    }
    deallocate(old.allocator, old.slots, old.capacity * sizeof *slots);
    return true;
}

/* Null if there is no memory. */
static event_group *group_for(fray_history *history, const fray_event *event, double time)
{
    event_group key = {
        .type = event->type,
        .flags = event->flags,
        .ability = event->ability,
        .aura = event->aura,
        .item = event->item,
        .source = event->source,
        .target = event->target,
        .reason = reason_of(event),
        .state = state_of(event),
        .first_time = time,
    };
    event_group *slot = grow(history) ? find_slot(history, &key, event->text) : NULL;
    if (!slot || slot->type) {
        return slot;
    }
    if (event->text) {
        size_t size = strlen(event->text) + 1;
        key.text = allocate(history->allocator, size);
        if (!key.text) {
            return NULL;
        }
        memcpy(key.text, event->text, size);
    }
    *slot = key;
    history->count++;
    return slot;
}

static double in_millionths(double amount)
{
    return (double)(int64_t)(amount * 1e6 + 0.5);
}

fray_status fray_history_record(fray_history *history, const fray_world *world)
{
    if (!history || !world) {
        return FRAY_ERROR_ARGUMENT;
    }
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    double time = fray_world_time(world);
    for (size_t i = 0; i < count; i++) {
        fray_event event = events[i];
        event.text = is_blow(event.type) ? outcome_of(world, &event) : event.text;
        event_group *group = group_for(history, &event, time);
        if (!group) {
            return FRAY_ERROR_MEMORY;
        }
        group->count++;
        group->millionths += in_millionths(events[i].amount);
        group->absorbed_millionths += in_millionths(events[i].absorbed);
        group->last_time = time;
    }
    return FRAY_OK;
}

static bool passes(const event_group *events, size_t filter, const fray_value *wanted)
{
    switch (filter) {
    case SOURCE:
        return events->source.id == wanted->creature.id;
    case TARGET:
        return events->target.id == wanted->creature.id;
    case ABILITY:
        return events->ability == wanted->def;
    case AURA:
        return events->aura == wanted->def;
    case ITEM:
        return events->item == wanted->def;
    case CRITICAL:
        return !(events->flags & FRAY_EVENT_CRITICAL) == (wanted->number == 0);
    case PERIODIC:
        return !(events->flags & FRAY_EVENT_PERIODIC) == (wanted->number == 0);
    case REASON:
        return fray_id_compare(events->reason, wanted->text) == 0;
    case STATE:
        return fray_id_compare(events->state, wanted->text) == 0;
    default:
        return is_blow(events->type) == (filter == OUTCOME) &&
               fray_id_compare(events->text, wanted->text) == 0;
    }
}

static bool matches(const event_group *events, size_t function, const fray_value *arguments)
{
    bool is_sum = function >= DAMAGE;
    fray_event_type summed = function == HEALING ? FRAY_EVENT_HEAL : FRAY_EVENT_DAMAGE;
    if (is_sum ? events->type != summed
               : fray_id_compare(fray_event_name(events->type), arguments[0].text) != 0) {
        return false;
    }
    const fray_value *filters = is_sum ? arguments : arguments + 1;
    for (size_t i = 0; i < (is_sum ? functions[function].parameter_count : FILTERS); i++) {
        if (filters[i].is_given &&
            !passes(events, is_sum && i == ITEM ? OUTCOME : i, &filters[i])) {
            return false;
        }
    }
    return true;
}

static void merge(event_group *total, const event_group *events)
{
    if (total->count == 0 || events->first_time < total->first_time) {
        total->first_time = events->first_time;
    }
    if (events->last_time > total->last_time) {
        total->last_time = events->last_time;
    }
    total->count += events->count;
    total->millionths += events->millionths;
    total->absorbed_millionths += events->absorbed_millionths;
}

bool fray_history_call(void *history, size_t function, const fray_value *arguments, double *result)
{
    const fray_history *recorded = history;
    if (!recorded || function >= COUNT(functions) || !arguments || !result) {
        return false;
    }
    event_group total = {0};
    for (size_t i = 0; i < recorded->capacity; i++) {
        if (recorded->slots[i].type && matches(&recorded->slots[i], function, arguments)) {
            merge(&total, &recorded->slots[i]);
        }
    }
    const double answers[] = {
        [EVENTS] = total.count,
        [FIRST_TIME] = total.first_time,
        [LAST_TIME] = total.last_time,
        [DAMAGE] = total.millionths / 1e6,
        [ABSORBED] = total.absorbed_millionths / 1e6,
        [HEALING] = total.millionths / 1e6,
    };
    *result = answers[function];
    return total.count > 0 || (function != FIRST_TIME && function != LAST_TIME);
}
