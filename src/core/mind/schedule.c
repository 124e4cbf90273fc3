/* NPCs' daily schedules, which follow the time of day. */
#include "mind/schedule.h"

#include "mind/home.h"
#include "mind/mind.h"
#include "mind/shared.h"
#include "movement/movement.h"
#include "space/geometry.h"
#include "state/clock.h"
#include "state/events.h"
#include "state/spawn_slots.h"

static fr_fixed hours_between(fr_fixed from, fr_fixed to)
{
    return ((to - from) % FR_DAY + FR_DAY) % FR_DAY;
}

/* The entry that began most recently, across midnight too. Null if none qualifies. */
static const fr_schedule *latest_entry(const fr_creature *def, fr_fixed hour, bool needs_location)
{
    const fr_schedule *latest = NULL;
    for (size_t i = 0; i < def->schedule_count; i++) {
        const fr_schedule *entry = &def->schedule[i];
        bool is_later =
            !latest || hours_between(entry->hour, hour) < hours_between(latest->hour, hour);
        if (is_later && (entry->location || !needs_location)) {
            latest = entry;
        }
    }
    return latest;
}

static fr_fixed hours_to_next_entry(const fr_creature *def, fr_fixed hour)
{
    fr_fixed soonest = FR_DAY;
    for (size_t i = 0; i < def->schedule_count; i++) {
        soonest = fr_min(soonest, hours_between(hour + 1, def->schedule[i].hour) + 1);
    }
    return soonest;
}

/* The time that is `hours` from now. It errs early, since the hour is rounded down. */
static fr_time moment_in(const fray_world *world, fr_fixed hours)
{
    return world->now + fr_scale(world->settings->hour_length, hours - 1);
}

const fr_schedule *fr_schedule_entry_of(const fray_world *world, fr_index npc)
{
    int32_t hour = world->minds[npc].entry_hour;
    return hour == FR_NO_ENTRY ? NULL : latest_entry(fr_def_of(world, npc), hour, false);
}

static bool is_in_other_zone(const fray_world *world, const fr_location *location)
{
    return location && location->zone && location->zone != world->zone_number;
}

bool fr_schedule_is_in_other_zone(const fray_world *world, fr_index npc)
{
    const fr_schedule *entry = fr_schedule_entry_of(world, npc);
    return entry && is_in_other_zone(world, entry->location) &&
           fr_owner_of(world, npc) == FR_NOBODY;
}

void fr_schedule_start(fray_world *world, fr_index npc)
{
    const fr_creature *def = fr_def_of(world, npc);
    const fr_schedule *entry =
        def->schedule_count ? latest_entry(def, fr_hour(world), false) : NULL;
    world->minds[npc].entry_hour = entry ? (int32_t)entry->hour : FR_NO_ENTRY;
}

/* Its own or its spawner's region if that holds the point, and otherwise the point itself. */
static fr_box home_around(const fray_world *world, fr_index npc, fr_position destination)
{
    const fr_spawner *spawner = fr_spawner_of(world, npc);
    const fr_box *own = fr_def_of(world, npc)->home;
    if (own && fr_is_inside(world, *own, destination)) {
        return *own;
    }
    bool is_in_region =
        spawner && spawner->region && fr_is_inside(world, *spawner->region, destination);
    return is_in_region ? *spawner->region : fr_box_at(destination);
}

static void go_to(fray_world *world, fr_index npc, const fr_location *location)
{
    fr_position destination = {location->x, location->y, location->height};
    fr_mind_set_flag(&world->minds[npc], FR_MIND_AWAY, false);
    if (is_in_other_zone(world, location)) {
        fray_event *event = fr_emit(world, FRAY_EVENT_WARP, FR_NOBODY, npc);
        event->value = location->zone;
        fr_event_at(event, destination);
        return;
    }
    if (!fr_is_within(world, destination, fr_position_of(world, npc), 0)) {
        destination = fr_move_teleport(world, npc, destination);
    }
    fr_home_set(world, npc, home_around(world, npc, destination));
}

/*
 * Where it must go for this entry, or null. An entry without a location keeps that of the last
 * entry that had one. If it missed that one, by being busy or not yet spawned, it goes there now.
 */
static const fr_location *location_due(const fray_world *world, fr_index npc,
                                       const fr_schedule *entry)
{
    const fr_mind *mind = &world->minds[npc];
    const fr_schedule *located = latest_entry(fr_def_of(world, npc), entry->hour, true);
    if (!located || located == entry) {
        return entry->location;
    }
    bool has_missed = fr_mind_has_flag(mind, FR_MIND_ON_SCHEDULE)
                          ? hours_between(located->hour, entry->hour) <
                                hours_between(mind->entry_hour, entry->hour)
                          : world->spawn_slot_of[npc] != FR_NO_SPAWN_SLOT;
    return has_missed ? located->location : NULL;
}

bool fr_schedule_update(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    const fr_creature *def = fr_def_of(world, npc);
    if (def->schedule_count == 0 || fr_owner_of(world, npc) != FR_NOBODY) {
        return false;
    }
    fr_fixed hour = fr_hour(world);
    const fr_schedule *entry = latest_entry(def, hour, false);
    fr_think_at(world, npc, moment_in(world, hours_to_next_entry(def, hour)));
    if (entry->hour == mind->entry_hour && fr_mind_has_flag(mind, FR_MIND_ON_SCHEDULE)) {
        return false;
    }
    const fr_location *location = location_due(world, npc, entry);
    mind->entry_hour = (int32_t)entry->hour;
    mind->waypoint = 0;
    fr_mind_set_flag(mind, FR_MIND_ON_SCHEDULE, true);
    fr_mind_set_flag(mind, FR_MIND_FLED, false);
    if (location) {
        go_to(world, npc, location);
    }
    fr_resume(world, npc);
    return true;
}

static fr_time next_schedule_change(const fray_world *world, fray_kind kind)
{
    fr_fixed hour = fr_hour(world);
    fr_fixed soonest = FR_DAY;
    for (fray_def number = 1; number <= fray_defs_count(world->defs, kind); number++) {
        const fr_creature *def = fr_defs_creature(world->defs, kind, number);
        soonest = fr_min(soonest, hours_to_next_entry(def, hour));
    }
    return moment_in(world, soonest);
}

/* Only sleepers need this: an NPC that is awake checks its own schedule. */
static bool is_overdue(const fray_world *world, fr_index index, fr_fixed hour)
{
    const fr_creature *def = fr_def_of(world, index);
    if (def->schedule_count == 0 || world->entities[index].is_player) {
        return false;
    }
    const fr_mind *mind = &world->minds[index];
    return fr_mind_has_flag(mind, FR_MIND_ASLEEP) && fr_owner_of(world, index) == FR_NOBODY &&
           latest_entry(def, hour, false)->hour != mind->entry_hour;
}

fr_time fr_schedule_next_change(const fray_world *world, fr_index npc)
{
    const fr_creature *def = fr_def_of(world, npc);
    if (def->schedule_count == 0 || fr_owner_of(world, npc) != FR_NOBODY) {
        return FR_NEVER;
    }
    fr_fixed hour = fr_hour(world);
    return is_overdue(world, npc, hour) ? world->now
                                        : moment_in(world, hours_to_next_entry(def, hour));
}

void fr_schedules_set_hour(fray_world *world, fr_fixed hour)
{
    world->start_hour = (world->start_hour + hours_between(fr_hour(world), hour)) % FR_DAY;
    world->minds_shared->next_schedule_change = 0;
    FR_EACH_BIT (index, world->awake, world->index_limit) {
        if (fr_def_of(world, index)->schedule_count > 0) {
            fr_think_soon(world, index);
        }
    }
}

void fr_schedules_run(fray_world *world)
{
    if (world->minds_shared->next_schedule_change > world->now) {
        return;
    }
    fr_fixed hour = fr_hour(world);
    FR_EACH_BIT (index, world->present, world->index_limit) {
        if (is_overdue(world, index, hour)) {
            fr_mind_wake(world, index);
        }
    }
    world->minds_shared->next_schedule_change = fr_min(
        next_schedule_change(world, FRAY_KIND_MOB), next_schedule_change(world, FRAY_KIND_CLASS));
}
