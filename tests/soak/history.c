/* Each character's recent past: every state that the database may rightly hold. */
#include "soak/history.h"

#include "memory/heap.h"
#include "net/lists.h"
#include "soak/simulation.h"
#include "soak/worlds.h"

#include <math.h>
#include <string.h>

static const double max_lost_seconds = 5;

typedef struct past_state {
    possessions held;
    bool is_new;   /* it had not yet entered the world */
    double until;  /* when it changed, or infinity */
    double played; /* by then */
} past_state;

typedef struct character {
    char name[TEXT_NAME_SIZE];
    past_state *past; /* oldest first */
    size_t count, capacity;
    double played; /* seconds of ticks */
    bool may_rewind;
} character;

static character *characters;
static size_t character_count, character_capacity;

static void add_changes(const fray_event *event, fray_entity entity, const fray_def *items,
                        possessions *changes)
{
    bool is_gain = event->target.id == entity.id;
    bool is_loss = event->type == FRAY_EVENT_ITEM && event->source.id == entity.id;
    if (event->type == FRAY_EVENT_FLAG && is_gain && strcmp(event->text, "age") == 0) {
        changes->counts[POSSESSION_AGE]++;
    }
    for (int i = 0; i < POSSESSION_AGE; i++) {
        if ((event->type == FRAY_EVENT_ITEM || event->type == FRAY_EVENT_DROP) &&
            event->item == items[i]) {
            changes->counts[i] += (is_gain - is_loss) * event->value;
        }
    }
}

void possessions_read(const fray_world *world, fray_entity entity, possessions *before,
                      possessions *now)
{
    static const char *const ids[POSSESSION_AGE] = {"potion", "helm", "relic"};
    fray_def items[POSSESSION_AGE];
    fray_item_state held[WORLDS_MAX_ITEMS];
    size_t count = fray_creature_items(world, entity, held, WORLDS_MAX_ITEMS);
    REQUIRE(count <= WORLDS_MAX_ITEMS);
    *now = (possessions){.counts[POSSESSION_AGE] = fray_creature_flag(world, entity, "age")};
    for (int i = 0; i < POSSESSION_AGE; i++) {
        items[i] = fray_defs_find(fray_world_defs(world), FRAY_KIND_ITEM, ids[i]);
        now->counts[i] = items[i] == 0 ? POSSESSION_UNKNOWN : 0;
        for (size_t j = 0; j < count; j++) {
            now->counts[i] += held[j].item == items[i] ? held[j].count : 0;
        }
    }
    possessions changes = {0};
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        add_changes(&events[i], entity, items, &changes);
    }
    for (int i = 0; i < POSSESSION_COUNT; i++) {
        bool is_known = now->counts[i] != POSSESSION_UNKNOWN;
        before->counts[i] = is_known ? now->counts[i] - changes.counts[i] : POSSESSION_UNKNOWN;
    }
}

bool possessions_agree(const possessions *a, const possessions *b)
{
    for (int i = 0; i < POSSESSION_COUNT; i++) {
        if (a->counts[i] != b->counts[i] && a->counts[i] != POSSESSION_UNKNOWN &&
            b->counts[i] != POSSESSION_UNKNOWN) {
            return false;
        }
    }
    return true;
}

static void add_state(character *owner, past_state added)
{
    HEAP_RESERVE(owner->past, owner->capacity, owner->count + 1);
    owner->past[owner->count++] = added;
}

static character *find_character(const char *name)
{
    for (size_t i = 0; i < character_count; i++) {
        if (strcmp(characters[i].name, name) == 0) {
            return &characters[i];
        }
    }
    HEAP_RESERVE(characters, character_capacity, character_count + 1);
    character *added = &characters[character_count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    add_state(added, (past_state){.is_new = true, .until = INFINITY});
    return added;
}

static bool goes_on_from(const past_state *then, const possessions *before)
{
    return then->is_new ? before->counts[POSSESSION_AGE] == 0
                        : possessions_agree(&then->held, before);
}

static history_loss rewind_to(character *owner, const possessions *before)
{
    simulation.counters[COUNTER_REWIND] += !goes_on_from(&owner->past[owner->count - 1], before);
    while (owner->count > 1 && !goes_on_from(&owner->past[owner->count - 1], before)) {
        owner->count--;
    }
    past_state *kept = &owner->past[owner->count - 1];
    /* While the content has no relics, states that differ only in those cannot be told apart. */
    if (owner->count > 1 && !kept[-1].is_new && goes_on_from(&kept[-1], before)) {
        kept->held.counts[POSSESSION_RELICS] = before->counts[POSSESSION_RELICS];
    }
    history_loss loss = {isinf(kept->until) ? 0 : owner->played - kept->played, kept->until};
    owner->played -= loss.seconds;
    kept->until = INFINITY;
    owner->may_rewind = false;
    return loss;
}

history_loss history_rewind(const fray_world *world, fray_entity entity)
{
    possessions before;
    possessions now;
    possessions_read(world, entity, &before, &now);
    return rewind_to(find_character(creature_of(world, entity).name), &before);
}

/* What was over five seconds ago has been overwritten, unless there has been trouble since. */
static void forget_old_states(character *owner)
{
    double horizon = machine.now - max_lost_seconds;
    size_t gone = 0;
    while (machine.faulty_until <= horizon && owner->past[gone].until < horizon) {
        gone++;
    }
    owner->count -= gone;
    memmove(owner->past, owner->past + gone, owner->count * sizeof *owner->past);
}

static void log_possessions(const char *name, const char *when, const possessions *held)
{
    machine_log("%s %s: %g potions, %g helms, %g relics, age %g", name, when,
                (double)held->counts[POSSESSION_POTIONS], (double)held->counts[POSSESSION_HELMS],
                (double)held->counts[POSSESSION_RELICS], (double)held->counts[POSSESSION_AGE]);
}

void history_note(const char *name, const possessions *before, const possessions *now,
                  double tick_seconds)
{
    character *owner = find_character(name);
    if (owner->may_rewind) {
        rewind_to(owner, before);
    }
    past_state *last = &owner->past[owner->count - 1];
    bool is_as_it_was_left = goes_on_from(last, before);
    if (!is_as_it_was_left) {
        log_possessions(name, "was left with", &last->held);
        log_possessions(name, "goes on with", before);
    }
    REQUIRE(is_as_it_was_left);
    past_state next = {.held = *now, .until = INFINITY};
    /* One of no age may have been made anew, by a class that had other relics. */
    if (now->counts[POSSESSION_RELICS] == POSSESSION_UNKNOWN &&
        before->counts[POSSESSION_AGE] > 0) {
        next.held.counts[POSSESSION_RELICS] = last->held.counts[POSSESSION_RELICS];
    }
    if (last->is_new || !possessions_agree(&last->held, now)) {
        last->until = machine.now;
        last->played = owner->played;
        add_state(owner, next);
    } else {
        *last = next;
    }
    owner->played += tick_seconds;
}

void history_sweep(void)
{
    for (size_t i = 0; i < character_count; i++) {
        if (!characters[i].may_rewind) {
            forget_old_states(&characters[i]);
        }
    }
}

void history_allow_rewind(void)
{
    history_sweep();
    for (size_t i = 0; i < character_count; i++) {
        characters[i].may_rewind = true;
    }
}

void history_close(void)
{
    while (character_count > 0) {
        character *last = &characters[--character_count];
        free(last->past);
        *last = (character){0};
    }
}
