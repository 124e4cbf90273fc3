/* Compares each tick with the database's rows, and with the last tick of that zone or character. */
#include "soak/whereabouts.h"

#include "memory/heap.h"
#include "net/lists.h"
#include "server/zone/player.h"
#include "soak/bot.h"
#include "soak/checks.h"
#include "soak/departures.h"
#include "soak/history.h"
#include "soak/ledger.h"
#include "soak/rows.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const double max_lost_seconds = 5;
static const double recovery_seconds = 4; /* for saving, since a request may hang for three */

typedef struct zone_sighting {
    char id[TEXT_NAME_SIZE];
    int64_t copy;
    node_id host;
    double at;
    uint64_t hash; /* of its world after that tick, if it may have been about to move */
    uint64_t content;
    uint32_t simulation;
    bool had_players, had_fight;
} zone_sighting;

static struct sightings {
    sighting *characters;
    size_t character_count, character_capacity;
    zone_sighting *zones;
    size_t zone_count, zone_capacity;
    bool *has_stopped_cleanly; /* by node */
    size_t node_capacity;
    bool *has_run; /* by the number of a probe */
    size_t probe_capacity;
    double trouble_ends, longest_pause;
    uint64_t tick_before;
} seen;

static sighting *find_character(const char *name)
{
    for (size_t i = 0; i < seen.character_count; i++) {
        if (strcmp(seen.characters[i].name, name) == 0) {
            return &seen.characters[i];
        }
    }
    HEAP_RESERVE(seen.characters, seen.character_capacity, seen.character_count + 1);
    sighting *added = &seen.characters[seen.character_count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    return added;
}

static zone_sighting *find_zone(struct zone *zone)
{
    int64_t copy = zone_row_of(zone)->copy;
    for (size_t i = 0; i < seen.zone_count; i++) {
        if (seen.zones[i].copy == copy && strcmp(seen.zones[i].id, zone->id) == 0) {
            return &seen.zones[i];
        }
    }
    HEAP_RESERVE(seen.zones, seen.zone_capacity, seen.zone_count + 1);
    zone_sighting *added = &seen.zones[seen.zone_count++];
    snprintf(added->id, sizeof added->id, "%s", zone->id);
    added->copy = copy;
    return added;
}

static const node_record *running_node(void)
{
    return &machine.running->hub->cluster.self;
}

static void check_live_move(const zone_sighting *last, const struct zone *zone)
{
    machine_log("zone %s goes on from node %" PRId64 ", after %.3f s", zone->id, last->host,
                machine.now - last->at);
    REQUIRE(zone->content->digest == last->content);
    REQUIRE(running_node()->simulation == last->simulation);
    REQUIRE(fray_world_hash(zone->world) == last->hash);
    simulation.counters[COUNTER_LIVE_MOVE]++;
    simulation.counters[COUNTER_LIVE_MOVE_IN_FIGHT] += last->had_fight;
}

void whereabouts_before_tick(struct zone *zone)
{
    const zone_sighting *last = find_zone(zone);
    node_id host = running_node()->id;
    seen.tick_before = fray_world_tick(zone->world);
    if (!rows_node_is_gone(host) && !zone->is_frozen && seen.tick_before > 0 &&
        last->host != host) {
        check_live_move(last, zone);
    }
}

static bool may_lose_play(node_id host)
{
    bool is_clean = (size_t)host < seen.node_capacity && seen.has_stopped_cleanly[host];
    return rows_node_is_gone(host) && !is_clean;
}

/* Returns whether it is in a fight. */
static bool follow_character(const struct zone *zone, fray_entity entity, node_id host)
{
    fray_creature body = creature_of(zone->world, entity);
    sighting *last = find_character(body.name);
    if (rows_owner_of(body.name) != host) {
        machine_log("%s is in a zone of node %" PRId64 ", which does not own it", body.name, host);
    }
    REQUIRE(rows_owner_of(body.name) == host);
    if (last->host != host && may_lose_play(last->host)) {
        history_loss loss = history_rewind(zone->world, entity);
        machine_log("%s is back, having lost %.1f s of play", body.name, loss.seconds);
        bool is_excused =
            loss.since <= fmax(seen.trouble_ends, machine.faulty_until) + recovery_seconds;
        REQUIRE(loss.seconds <= max_lost_seconds || is_excused);
        simulation.counters[COUNTER_BOUNDED_LOSS] += loss.seconds > 0 && !is_excused;
        departures_forget_one(body.name);
        ledger_forget_one(body.name);
    }
    last->longest_absence = fmax(last->longest_absence, machine.now - last->at);
    last->at = machine.now;
    last->host = host;
    last->was_fighting = body.combat == FRAY_COMBAT_IN;
    return last->was_fighting;
}

/* A probe is an order with a number of its own, which the world always refuses. */
static void check_no_order_runs_twice(const fray_world *world)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        size_t probe = events[i].order;
        if (events[i].type == FRAY_EVENT_REFUSED && probe >= BOT_FIRST_PROBE) {
            HEAP_RESERVE(seen.has_run, seen.probe_capacity, probe + 1);
            REQUIRE(!seen.has_run[probe]);
            seen.has_run[probe] = true;
            simulation.counters[COUNTER_PROBE]++;
        }
    }
}

void whereabouts_after_tick(struct zone *zone)
{
    const fray_world *world = zone->world;
    node_id host = running_node()->id;
    if (fray_world_tick(world) == seen.tick_before) {
        return;
    }
    if (rows_node_is_gone(host)) {
        simulation.counters[COUNTER_EVICTED_TICK]++;
        return;
    }
    zone_sighting *last = find_zone(zone);
    REQUIRE(rows_host_of(zone->id, last->copy) == host);
    last->had_fight = false;
    for (fray_entity each = {0}; (each = fray_world_next(world, each)).id != 0;) {
        if ((creature_of(world, each).flags & FRAY_IS_PLAYER) != 0) {
            last->had_fight |= follow_character(zone, each, host);
        }
    }
    if (last->had_players && seen.tick_before > 0) {
        seen.longest_pause = fmax(seen.longest_pause, machine.now - last->at);
    }
    simulation.counters[COUNTER_COLD_MOVE] +=
        seen.tick_before == 0 && last->had_players && !rows_node_is_gone(last->host);
    last->host = host;
    last->at = machine.now;
    last->had_players = zone->player_count > 0;
    last->content = zone->content->digest;
    last->simulation = running_node()->simulation;
    last->hash = machine.running->hub->host.moves.count > 0 ? fray_world_hash(world) : 0;
    check_no_order_runs_twice(world);
    checks_after_tick(zone);
}

const sighting *whereabouts_of(const char *name)
{
    return find_character(name);
}

void whereabouts_note_clean_stop(node_id node)
{
    HEAP_RESERVE(seen.has_stopped_cleanly, seen.node_capacity, (size_t)node + 1);
    seen.has_stopped_cleanly[node] = true;
}

void whereabouts_excuse_losses(bool is_in_trouble)
{
    seen.trouble_ends = is_in_trouble ? INFINITY : fmin(seen.trouble_ends, machine.now);
}

double whereabouts_longest_pause(void)
{
    double longest = seen.longest_pause;
    for (const zone_sighting *zone = seen.zones; zone < seen.zones + seen.zone_count; zone++) {
        if (zone->had_players && !rows_node_is_gone(zone->host)) {
            longest = fmax(longest, machine.now - zone->at);
        }
    }
    return longest;
}

void whereabouts_reset(void)
{
    seen.longest_pause = 0;
    /* A copy that had to start afresh may never have, if its players were sent to another. */
    for (zone_sighting *zone = seen.zones; zone < seen.zones + seen.zone_count; zone++) {
        zone->had_players &= machine.now - zone->at < 1;
    }
    for (size_t i = 0; i < seen.character_count; i++) {
        seen.characters[i].longest_absence = 0;
    }
}

void whereabouts_close(void)
{
    free(seen.characters);
    free(seen.zones);
    free(seen.has_stopped_cleanly);
    free(seen.has_run);
    seen = (struct sightings){0};
}
