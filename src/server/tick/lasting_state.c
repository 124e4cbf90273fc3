/* Flags and clocks enter the world as orders, so they are recorded. */
#include "server/tick/lasting_state.h"

#include "memory/heap.h"
#include "net/lists.h"
#include "server/base/clock.h"
#include "server/zone/game_clock.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const double calendar_epoch = 1704067200; /* Monday 2024-01-01 00:00 UTC, in Unix time */
static const double calendar_end = 1e9;          /* the largest number that content can hold */
static const double clock_tolerance = 1;         /* seconds */

static const fray_zone_def *def_of(const struct zone *zone)
{
    return fray_defs_zone(zone->content->defs, fray_world_zone(zone->world));
}

static void send_flag(struct zone *zone, zone_message_type type, const char *name, int64_t value)
{
    zone_message *message = zone_report(zone, type, 0, name, strlen(name));
    message->flag.zone = heap_text(zone->id);
    message->flag.copy = zone->row.copy;
    message->flag.value = value;
}

static void restore_flag(struct zone *zone, const char *name, int64_t value)
{
    fray_order order = {.type = FRAY_ORDER_SET_ZONE_FLAG, .name = name, .value = value};
    recorder_submit(zone->recording, zone->world, &order);
}

static bool is_among(const fray_flag_state *flags, size_t count, const char *name)
{
    while (count > 0 && fray_id_compare(flags[count - 1].name, name) != 0) {
        count--;
    }
    return count > 0;
}

/* Once the zone runs, a flag that it has set is newer than what the database had at the start. */
void lasting_state_restore_flags(struct zone *zone)
{
    const fray_zone_def *def = def_of(zone);
    size_t count = fray_world_flags(zone->world, NULL, 0);
    fray_flag_state *live = arena_take(&zone->scratch, count, sizeof *live);
    fray_world_flags(zone->world, live, count);
    for (size_t i = 0; i < def->saved_count; i++) {
        const char *name = def->saved[i];
        const zone_flag *stored = zone_flags_find(zone->setup.stored_flags, zone->id, name);
        if (fray_world_tick(zone->world) > 0 && is_among(live, count, name)) {
            send_flag(zone, ZONE_MESSAGE_FLAG, name, fray_world_flag(zone->world, name));
        } else if (stored != NULL) {
            restore_flag(zone, name, stored->value);
        }
    }
}

/* A copy has no saved flags, so all that it was given are defeats. */
void lasting_state_restore_defeats(struct zone *zone)
{
    const zone_flag_list *defeats = &zone->stored_flags;
    for (size_t i = 0; zone->row.copy != 0 && i < defeats->count; i++) {
        restore_flag(zone, defeats->items[i].name, defeats->items[i].value);
    }
}

static bool has_lockout(const struct zone *zone)
{
    return zone->row.copy != 0 && def_of(zone)->lockout > 0;
}

static bool is_new_defeat(const struct zone *zone, const char *name, int64_t deaths)
{
    const zone_flag *restored = zone_flags_find(&zone->stored_flags, zone->id, name);
    return has_lockout(zone) &&
           strncasecmp(name, FRAY_DEFEATED_PREFIX, strlen(FRAY_DEFEATED_PREFIX)) == 0 &&
           deaths > (restored != NULL ? restored->value : 0);
}

bool lasting_state_has_boss_corpse(const struct zone *zone)
{
    fray_entity entity = {0};
    while (has_lockout(zone) && (entity = fray_world_next(zone->world, entity)).id != 0) {
        fray_creature each = creature_of(zone->world, entity);
        if (each.combat == FRAY_COMBAT_DEAD && each.kind == FRAY_KIND_MOB &&
            creature_definition(zone->world, &each)->boss) {
            return true;
        }
    }
    return false;
}

void lasting_state_store_flag(struct zone *zone, const char *name, int64_t value)
{
    const fray_zone_def *def = def_of(zone);
    if (is_new_defeat(zone, name, value)) {
        send_flag(zone, ZONE_MESSAGE_DEFEAT, name, value);
    }
    for (size_t i = 0; i < def->saved_count; i++) {
        if (fray_id_compare(def->saved[i], name) == 0) {
            send_flag(zone, ZONE_MESSAGE_FLAG, def->saved[i], value);
            return;
        }
    }
}

static void sync_calendar(struct zone *zone)
{
    double real = fmin(fmax(clock_unix_time() - calendar_epoch, 0), calendar_end);
    double coming = fray_world_calendar(zone->world) + 1.0 / zone->setup.tick_rate;
    if (fabs(coming - real) >= clock_tolerance) {
        fray_order order = {.type = FRAY_ORDER_SET_CALENDAR, .amount = real};
        recorder_submit(zone->recording, zone->world, &order);
    }
}

static void sync_hour(struct zone *zone, double most_behind)
{
    double hour_length = fray_defs_settings(zone->content->defs)->hour_length;
    double real = game_clock_hour(zone->content->defs, zone->setup.clock_origin);
    double behind = remainder(real - fray_world_hour(zone->world), 24) * hour_length -
                    1.0 / zone->setup.tick_rate;
    if (behind >= most_behind || behind <= -clock_tolerance) {
        fray_order order = {.type = FRAY_ORDER_SET_HOUR, .amount = real};
        recorder_submit(zone->recording, zone->world, &order);
    }
}

void lasting_state_sync_clocks(struct zone *zone)
{
    sync_calendar(zone);
    sync_hour(zone, clock_tolerance);
}

void lasting_state_catch_up_hour(struct zone *zone)
{
    sync_hour(zone, 0);
}
