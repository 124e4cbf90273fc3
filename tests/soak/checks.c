/* Watches each creature from tick to tick, through the public API. */
#include "soak/checks.h"

#include "memory/heap.h"
#include "net/lists.h"
#include "server/zone/player.h"
#include "soak/departures.h"
#include "soak/history.h"
#include "soak/ledger.h"
#include "soak/simulation.h"
#include "soak/worlds.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MAX_CREATURES = 512
};

/* A creature as it was after the tick before. */
typedef struct tracked_creature {
    fray_entity entity;
    fray_creature was;
    possessions held;
    double evade_began, cast_began, turn_began;
    uint32_t turn;
} tracked_creature;

typedef struct tracked_zone {
    char id[TEXT_NAME_SIZE];
    int64_t copy;
    const struct zone *zone; /* it differs after a move between hosts */
    uint64_t tick;
    uint32_t content_number; /* which each host counts for itself */
    uint64_t content_digest;
    bool was_reloaded; /* in this tick, which may move anyone out of a new wall */
    tracked_creature creatures[MAX_CREATURES];
} tracked_zone;

static tracked_zone *tracked_zones;
static size_t tracked_count, tracked_capacity;

static void digest(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    simulation.digest = fr_mix(simulation.digest + bits + 1);
}

static size_t count_events(const fray_world *world, fray_event_type type, fray_entity target)
{
    size_t count = 0;
    size_t found = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        found += events[i].type == type && events[i].target.id == target.id;
    }
    return found;
}

static void check_body(const fray_world *world, const fray_creature *it)
{
    REQUIRE(it->hp >= 0 && it->hp <= it->hp_max);
    REQUIRE(it->mp >= 0 && it->mp <= it->mp_max);
    REQUIRE(it->ep >= 0 && it->ep <= it->ep_max);
    REQUIRE((it->hp == 0) == (it->combat == FRAY_COMBAT_DEAD) ||
            it->posture == FRAY_POSTURE_UNCONSCIOUS);
    REQUIRE(fray_world_tile(world, (int32_t)it->position.x, (int32_t)it->position.y) !=
            FRAY_TILE_WALL);
    REQUIRE(it->waiting_inputs <= (uint32_t)fray_world_tick_rate(world));
}

static void check_one_death_a_life(const fray_world *world, const tracked_creature *known,
                                   const fray_creature *it)
{
    size_t lives = (known->was.combat != FRAY_COMBAT_DEAD) +
                   count_events(world, FRAY_EVENT_RESPAWN, known->entity);
    size_t deaths = count_events(world, FRAY_EVENT_DEATH, known->entity);
    REQUIRE(lives == deaths + (it->combat != FRAY_COMBAT_DEAD));
}

/* What it had when it moved may have come and gone within the tick. No aura here doubles it. */
static double top_speed(const fray_world *world, const tracked_creature *known,
                        const fray_creature *it)
{
    double base = 0;
    fray_creature_stat(world, known->entity, "speed", &base, NULL);
    bool is_unseen = count_events(world, FRAY_EVENT_AURA, known->entity) > 0;
    return fmax(fmax(known->was.speed, it->speed), is_unseen ? 2 * base : 0);
}

static void check_speed(const fray_world *world, const tracked_creature *known,
                        const fray_creature *it)
{
    const fray_zone_def *ground = fray_defs_zone(fray_world_defs(world), fray_world_zone(world));
    /* An NPC is quickest when it flees, and may be pushed aside as well. */
    double pace = (it->flags & FRAY_IS_PLAYER) != 0 ? 1.5 : 3;
    double most = ground->movement == FRAY_MOVEMENT_TILE
                      ? 2 * sqrt(2)
                      : top_speed(world, known, it) * pace / fray_world_tick_rate(world);
    bool has_jumped = count_events(world, FRAY_EVENT_TELEPORT, known->entity) > 0 ||
                      count_events(world, FRAY_EVENT_RESPAWN, known->entity) > 0;
    double distance = fray_world_distance(world, known->was.position, it->position);
    bool is_within_speed = has_jumped || distance <= most + 1e-3;
    if (!is_within_speed) {
        machine_log("%s, with flags %#x, went %g from %g, %g; it may go %g", it->name, it->flags,
                    distance, known->was.position.x, known->was.position.y, most);
    }
    REQUIRE(is_within_speed);
}

/* Notes when a state began, and returns how long it has lasted. */
static double time_in_state(const fray_world *world, double *began, bool goes_on)
{
    *began = goes_on ? *began : fray_world_time(world);
    return fray_world_time(world) - *began;
}

static void check_timeouts(const fray_world *world, tracked_creature *known,
                           const fray_creature *it)
{
    const double slack = 0.25;
    fray_talk talk = {0};
    bool is_talking = fray_talk_get(world, known->entity, &talk) && talk.turn == known->turn;
    bool is_evading = (it->flags & known->was.flags & FRAY_IS_EVADING) != 0;
    bool is_casting = it->casting != 0 && it->casting == known->was.casting &&
                      it->cast_remaining <= known->was.cast_remaining;
    known->turn = talk.turn;
    REQUIRE(time_in_state(world, &known->turn_began, is_talking) < WORLDS_TALK_TIMEOUT + slack);
    REQUIRE(time_in_state(world, &known->evade_began, is_evading) < WORLDS_EVADE_TIMEOUT + slack);
    REQUIRE(time_in_state(world, &known->cast_began, is_casting) < WORLDS_MAX_CAST + slack);
    REQUIRE(talk.turn == 0 || fray_creature_exists(world, talk.npc));
}

static void check_creature(tracked_zone *tracked, const fray_world *world, fray_entity entity)
{
    REQUIRE(fray_entity_index(entity) < MAX_CREATURES);
    tracked_creature *known = &tracked->creatures[fray_entity_index(entity)];
    fray_creature it = creature_of(world, entity);
    possessions before;
    possessions now;
    possessions_read(world, entity, &before, &now);
    check_body(world, &it);
    if ((it.flags & FRAY_IS_PLAYER) != 0) {
        history_note(it.name, &before, &now, 1.0 / fray_world_tick_rate(world));
        departures_note(tracked->zone, entity);
    }
    if (known->entity.id == entity.id) {
        check_one_death_a_life(world, known, &it);
        REQUIRE(possessions_agree(&known->held, &before));
        if (!tracked->was_reloaded) {
            check_speed(world, known, &it);
        }
    } else {
        *known = (tracked_creature){.entity = entity};
    }
    check_timeouts(world, known, &it);
    known->was = it;
    known->held = now;
    const double facts[] = {it.position.x, it.position.y,    it.hp, it.mp, it.ep,
                            it.flags,      it.waiting_inputs};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        digest(facts[i]);
    }
}

/* One who has been saved for another zone must not act again here: it would cost nothing. */
static void check_no_player_acts_and_vanishes(const tracked_zone *tracked, const fray_world *world)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        /* A flag is set by its triggers, one of which is a timer. */
        bool is_action = events[i].type == FRAY_EVENT_CAST || events[i].type == FRAY_EVENT_FLAG;
        fray_entity actor = events[i].type == FRAY_EVENT_CAST ? events[i].source : events[i].target;
        const tracked_creature *known =
            &tracked->creatures[fray_entity_index(actor) % MAX_CREATURES];
        bool is_player = known->entity.id == actor.id && (known->was.flags & FRAY_IS_PLAYER) != 0;
        REQUIRE(!is_action || !is_player || fray_creature_exists(world, actor));
    }
}

static void check_events(const fray_world *world)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        const fray_event *event = &events[i];
        bool is_loot = event->type == FRAY_EVENT_ITEM && event->source.id != 0;
        /* What one who has already been saved for another zone picks up is lost. */
        REQUIRE(!is_loot || fray_creature_exists(world, event->target));
        simulation.counters[COUNTER_LOOT] += is_loot;
        simulation.counters[COUNTER_DEATH] += event->type == FRAY_EVENT_DEATH;
        simulation.counters[COUNTER_TALK] += event->type == FRAY_EVENT_DIALOGUE;
        simulation.counters[COUNTER_EVADE] += event->type == FRAY_EVENT_EVADE;
        simulation.counters[COUNTER_WARP] += event->type == FRAY_EVENT_WARP;
        digest(event->type);
        digest(event->amount);
    }
}

static void check_nobody_is_here_twice(const struct zone *zone)
{
    for (size_t i = 0; i < zone->player_count; i++) {
        size_t namesakes = 0;
        for (size_t z = 0; z < machine.running->hub->zones.count; z++) {
            const struct zone *other = machine.running->hub->zones.items[z];
            for (size_t j = 0; j < other->player_count; j++) {
                namesakes += strcmp(other->players[j]->name, zone->players[i]->name) == 0;
            }
        }
        REQUIRE(namesakes == 1);
    }
}

static void save_and_load(struct zone *zone)
{
    fray_world_def def = fray_world_defaults();
    def.defs = fray_world_defs(zone->world);
    uint64_t hash = fray_world_hash(zone->world);
    fray_buffer saved = {0};
    REQUIRE(fray_world_save(zone->world, &saved) == FRAY_OK);
    fray_world_destroy(zone->world);
    REQUIRE(fray_world_load(&def, saved.data, saved.size, &zone->world) == FRAY_OK);
    REQUIRE(fray_world_hash(zone->world) == hash);
    fray_buffer_free(&saved);
}

static tracked_zone *find_tracking(const char *id, int64_t copy)
{
    for (size_t i = 0; i < tracked_count; i++) {
        if (tracked_zones[i].copy == copy && strcmp(tracked_zones[i].id, id) == 0) {
            return &tracked_zones[i];
        }
    }
    HEAP_RESERVE(tracked_zones, tracked_capacity, tracked_count + 1);
    tracked_zone *added = &tracked_zones[tracked_count++];
    snprintf(added->id, sizeof added->id, "%s", id);
    added->copy = copy;
    return added;
}

static tracked_zone *tracking_of(struct zone *zone)
{
    tracked_zone *found = find_tracking(zone->id, zone_row_of(zone)->copy);
    if (fray_world_tick(zone->world) <= found->tick) { /* it has started afresh */
        memset(found->creatures, 0, sizeof found->creatures);
    }
    found->tick = fray_world_tick(zone->world);
    simulation.counters[COUNTER_COPY] += found->tick == 1 && found->copy != 0;
    found->zone = zone;
    found->was_reloaded = found->content_number != zone->content->number ||
                          found->content_digest != zone->content->digest;
    found->content_number = zone->content->number;
    found->content_digest = zone->content->digest;
    return found;
}

void checks_after_tick(struct zone *zone)
{
    const fray_world *world = zone->world;
    tracked_zone *tracked = tracking_of(zone);
    check_no_player_acts_and_vanishes(tracked, world);
    for (fray_entity each = {0}; (each = fray_world_next(world, each)).id != 0;) {
        check_creature(tracked, world, each);
    }
    check_events(world);
    check_nobody_is_here_twice(zone);
    ledger_check_zone(zone);
    if (!simulation.setup.is_cluster) {
        history_sweep();
    }
    if (simulation.counters[COUNTER_TICK] % 100 == 0 && !simulation.setup.is_cluster) {
        machine_log("the digest so far is %016" PRIx64, simulation.digest);
    }
    if (++simulation.counters[COUNTER_TICK] % 29 == 0 && simulation.setup.is_twin) {
        save_and_load(zone);
    }
}

void checks_forget_zones(void)
{
    free(tracked_zones);
    tracked_zones = NULL;
    tracked_count = tracked_capacity = 0;
}
