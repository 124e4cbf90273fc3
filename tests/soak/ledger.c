/* Each character's recent past: every state that the database may rightly hold. */
#include "soak/ledger.h"

#include "memory/heap.h"
#include "soak/simulation.h"

#include <math.h>
#include <string.h>

static const double most_lost_seconds = 5;

typedef struct moment {
    holdings held;
    bool is_unborn; /* it had not yet entered the world */
    double until;   /* when it changed, or infinity */
} moment;

typedef struct character {
    char name[TEXT_NAME_SIZE];
    moment *past; /* oldest first */
    size_t count, capacity;
    bool may_rewind;
} character;

static character *characters;
static size_t character_count, character_capacity;

static void add_changes(const fray_event *event, fray_entity entity, const fray_def *items,
                        holdings *changes)
{
    bool is_gain = event->target.id == entity.id;
    bool is_loss = event->type == FRAY_EVENT_ITEM && event->source.id == entity.id;
    if (event->type == FRAY_EVENT_FLAG && is_gain && strcmp(event->text, "age") == 0) {
        changes->counts[HOLDING_AGE]++;
    }
    for (int i = 0; i < HOLDING_AGE; i++) {
        if ((event->type == FRAY_EVENT_ITEM || event->type == FRAY_EVENT_DROP) &&
            event->item == items[i]) {
            changes->counts[i] += (is_gain - is_loss) * event->value;
        }
    }
}

void holdings_read(const fray_world *world, fray_entity entity, holdings *before, holdings *now)
{
    static const char *const ids[HOLDING_AGE] = {"potion", "helm", "relic"};
    fray_def items[HOLDING_AGE];
    fray_item_state held[HOLDING_AGE];
    size_t count = fray_creature_items(world, entity, held, HOLDING_AGE);
    REQUIRE(count <= HOLDING_AGE);
    *now = (holdings){.counts[HOLDING_AGE] = fray_creature_flag(world, entity, "age")};
    for (int i = 0; i < HOLDING_AGE; i++) {
        items[i] = fray_defs_find(fray_world_defs(world), FRAY_KIND_ITEM, ids[i]);
        now->counts[i] = items[i] == 0 ? HOLDING_UNKNOWN : 0;
        for (size_t j = 0; j < count; j++) {
            now->counts[i] += held[j].item == items[i] ? held[j].count : 0;
        }
    }
    holdings changes = {0};
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        add_changes(&events[i], entity, items, &changes);
    }
    for (int i = 0; i < HOLDING_COUNT; i++) {
        bool is_known = now->counts[i] != HOLDING_UNKNOWN;
        before->counts[i] = is_known ? now->counts[i] - changes.counts[i] : HOLDING_UNKNOWN;
    }
}

bool holdings_agree(const holdings *a, const holdings *b)
{
    for (int i = 0; i < HOLDING_COUNT; i++) {
        if (a->counts[i] != b->counts[i] && a->counts[i] != HOLDING_UNKNOWN &&
            b->counts[i] != HOLDING_UNKNOWN) {
            return false;
        }
    }
    return true;
}

static void add_moment(character *who, moment added)
{
    HEAP_RESERVE(who->past, who->capacity, who->count + 1);
    who->past[who->count++] = added;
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
    add_moment(added, (moment){.is_unborn = true, .until = INFINITY});
    return added;
}

static bool goes_on_from(const moment *then, const holdings *before)
{
    return then->is_unborn ? before->counts[HOLDING_AGE] == 0 : holdings_agree(&then->held, before);
}

static void rewind_to(character *who, const holdings *before)
{
    simulation.feats[FEAT_REWIND] += !goes_on_from(&who->past[who->count - 1], before);
    while (who->count > 1 && !goes_on_from(&who->past[who->count - 1], before)) {
        who->count--;
    }
    who->past[who->count - 1].until = INFINITY;
    who->may_rewind = false;
}

/* What was over five seconds ago has been overwritten, unless there has been trouble since. */
static void forget_the_overwritten(character *who)
{
    double horizon = machine.now - most_lost_seconds;
    size_t gone = 0;
    while (machine.trouble_until <= horizon && who->past[gone].until < horizon) {
        gone++;
    }
    who->count -= gone;
    memmove(who->past, who->past + gone, who->count * sizeof *who->past);
}

static void tell_holdings(const char *name, const char *when, const holdings *held)
{
    machine_tell("%s %s: %g potions, %g helms, %g relics, age %g", name, when,
                 (double)held->counts[HOLDING_POTIONS], (double)held->counts[HOLDING_HELMS],
                 (double)held->counts[HOLDING_RELICS], (double)held->counts[HOLDING_AGE]);
}

void ledger_note(const char *name, const holdings *before, const holdings *now)
{
    character *who = find_character(name);
    if (who->may_rewind) {
        rewind_to(who, before);
    }
    moment *last = &who->past[who->count - 1];
    bool is_as_it_was_left = goes_on_from(last, before);
    if (!is_as_it_was_left) {
        tell_holdings(name, "was left with", &last->held);
        tell_holdings(name, "goes on with", before);
    }
    REQUIRE(is_as_it_was_left);
    moment next = {.held = *now, .until = INFINITY};
    /* One of no age may have been made anew, by a class that had other relics. */
    if (now->counts[HOLDING_RELICS] == HOLDING_UNKNOWN && before->counts[HOLDING_AGE] > 0) {
        next.held.counts[HOLDING_RELICS] = last->held.counts[HOLDING_RELICS];
    }
    if (last->is_unborn || !holdings_agree(&last->held, now)) {
        last->until = machine.now;
        add_moment(who, next);
    } else {
        *last = next;
    }
}

void ledger_sweep(void)
{
    for (size_t i = 0; i < character_count; i++) {
        if (!characters[i].may_rewind) {
            forget_the_overwritten(&characters[i]);
        }
    }
}

void ledger_allow_rewind(void)
{
    ledger_sweep();
    for (size_t i = 0; i < character_count; i++) {
        characters[i].may_rewind = true;
    }
}

void ledger_close(void)
{
    while (character_count > 0) {
        character *last = &characters[--character_count];
        free(last->past);
        *last = (character){0};
    }
}
