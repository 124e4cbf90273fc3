/* Follows each character by name, and compares it with the last tick in which it was seen. */
#include "soak/departures.h"

#include "memory/heap.h"
#include "net/lists.h"
#include "server/zone/player.h"
#include "soak/simulation.h"
#include "soak/worlds.h"

#include <math.h>
#include <string.h>

/* A late zone runs up to a second of ticks at once, so its time can run ahead of the clock. */
static const double clock_slack = 2.5;

enum {
    MAX_ABILITIES = 16
};

typedef struct cooldowns {
    fray_ability_state abilities[MAX_ABILITIES];
    size_t count; /* 0 if there is no such creature */
} cooldowns;

typedef struct standing {
    char name[TEXT_NAME_SIZE];
    fray_entity entity;
    double seen;
    cooldowns own, pet;
    fray_emotion emotion;
    double combat_left; /* seconds until its combat can time out, at the least */
    int64_t procs, wounds;
    double last_proc;
    bool is_wounded; /* its threshold has fired in this life */
} standing;

static standing *standings;
static size_t standing_count, standing_capacity;

static standing *find_standing(const char *name)
{
    for (size_t i = 0; i < standing_count; i++) {
        if (strcmp(standings[i].name, name) == 0) {
            return &standings[i];
        }
    }
    HEAP_RESERVE(standings, standing_capacity, standing_count + 1);
    standing *added = &standings[standing_count++];
    *added = (standing){.last_proc = -INFINITY};
    snprintf(added->name, sizeof added->name, "%s", name);
    return added;
}

/* The last of this tick, or null. */
static const fray_event *event_for(const fray_world *world, fray_event_type type,
                                   fray_entity target)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    while (count > 0 &&
           (events[count - 1].type != type || events[count - 1].target.id != target.id)) {
        count--;
    }
    return count > 0 ? &events[count - 1] : NULL;
}

static cooldowns read_cooldowns(const fray_world *world, fray_entity entity)
{
    cooldowns all = {0};
    if (entity.id != 0 && creature_of(world, entity).hp > 0) {
        all.count = fray_creature_abilities(world, entity, all.abilities, MAX_ABILITIES);
        REQUIRE(all.count <= MAX_ABILITIES);
    }
    return all;
}

/* The lists are in the order of the definitions, which every edit of the world keeps. */
static void check_cooldowns(const cooldowns *then, const cooldowns *now, double elapsed,
                            counter kept)
{
    for (size_t i = 0; i < then->count && i < now->count; i++) {
        double least = then->abilities[i].cooldown_remaining - elapsed - clock_slack;
        REQUIRE(now->abilities[i].cooldown_remaining >= least);
        simulation.counters[kept] += least > 0;
    }
}

/* Its first pet, if it has only one, so that the same one is compared. */
static fray_entity only_pet(const fray_world *world, fray_entity owner)
{
    fray_entity pet = {0};
    return fray_creature_pets(world, owner, &pet, 1) == 1 ? pet : (fray_entity){0};
}

static void check_return(const standing *then, const fray_world *world, fray_entity entity)
{
    fray_creature now = creature_of(world, entity);
    double elapsed = machine.now - then->seen;
    cooldowns own = read_cooldowns(world, entity);
    cooldowns pet = read_cooldowns(world, only_pet(world, entity));
    check_cooldowns(&then->own, &own, elapsed, COUNTER_KEPT_COOLDOWN);
    /* What it casts on itself as it arrives may summon a new pet in place of the old. */
    if (event_for(world, FRAY_EVENT_CAST, entity) == NULL) {
        check_cooldowns(&then->pet, &pet, elapsed, COUNTER_KEPT_PET_COOLDOWN);
    }

    /* Only an effect with no duration makes it sad. */
    if (then->emotion == FRAY_EMOTION_SAD) {
        const fray_event *change = event_for(world, FRAY_EVENT_EMOTION, entity);
        REQUIRE(now.emotion == FRAY_EMOTION_SAD || change != NULL);
        simulation.counters[COUNTER_KEPT_EMOTION]++;
    }
    if (then->combat_left > 0.3 && now.hp > 0 && now.posture != FRAY_POSTURE_UNCONSCIOUS) {
        REQUIRE(now.combat != FRAY_COMBAT_OUT);
        simulation.counters[COUNTER_KEPT_COMBAT]++;
    }
}

/* These hold from tick to tick, so they also hold across a death or a change of zone. */
static void check_triggers(standing *known, const fray_world *world, fray_entity entity,
                           bool is_first)
{
    int64_t procs = fray_creature_flag(world, entity, "procs");
    int64_t wounds = fray_creature_flag(world, entity, "wounds");
    if (!is_first && procs > known->procs) {
        REQUIRE(machine.now - known->last_proc >= WORLDS_TRIGGER_COOLDOWN - clock_slack);
        known->last_proc = machine.now;
    }
    if (!is_first && wounds > known->wounds) {
        REQUIRE(!known->is_wounded);
        known->is_wounded = true;
    }
    known->is_wounded &= event_for(world, FRAY_EVENT_RESPAWN, entity) == NULL;
    known->procs = procs;
    known->wounds = wounds;
}

/* A body without a player has just been saved. Unless it took a warp, it has left the game. */
static void check_logout(const struct zone *zone, fray_entity entity, const fray_creature *body)
{
    if (player_of_entity(zone, entity) == NULL &&
        event_for(zone->world, FRAY_EVENT_WARP, entity) == NULL && machine.now < WORLDS_MAX_STAY) {
        REQUIRE(body->combat == FRAY_COMBAT_OUT && body->posture != FRAY_POSTURE_UNCONSCIOUS);
    }
}

void departures_note(const struct zone *zone, fray_entity entity)
{
    const fray_world *world = zone->world;
    fray_creature body = creature_of(world, entity);
    standing *known = find_standing(body.name);
    bool is_first = known->entity.id == 0;
    if (!is_first &&
        (known->entity.id != entity.id || event_for(world, FRAY_EVENT_SPAWN, entity) != NULL)) {
        check_return(known, world, entity);
    }
    check_triggers(known, world, entity, is_first);
    check_logout(zone, entity, &body);

    bool is_hurt = event_for(world, FRAY_EVENT_DAMAGE, entity) != NULL;
    known->combat_left = is_hurt ? fray_defs_settings(fray_world_defs(world))->combat_timeout
                                 : known->combat_left - 1.0 / fray_world_tick_rate(world);
    known->combat_left = body.combat == FRAY_COMBAT_IN ? known->combat_left : 0;
    known->entity = entity;
    known->seen = machine.now;
    known->own = read_cooldowns(world, entity);
    known->pet = read_cooldowns(world, only_pet(world, entity));
    known->emotion = body.emotion;
}

void departures_forget(void)
{
    standing_count = 0;
}

void departures_forget_one(const char *name)
{
    standing *forgotten = find_standing(name);
    *forgotten = standings[--standing_count];
}
