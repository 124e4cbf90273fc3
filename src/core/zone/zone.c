#include "zone/zone.h"

#include "archive/archive.h"
#include "combat/trigger.h"
#include "expr/expr.h"
#include "fray/zone_state.h"
#include "movement/movement.h"
#include "state/events.h"
#include "state/names.h"
#include "state/sheet.h"
#include "zone/defeats.h"
#include "zone/doors.h"

bool fr_zone_state_create(fray_world *world)
{
    world->zone_state = fr_store_allocate(&world->store, 1, sizeof *world->zone_state);
    return world->zone_state && fr_doors_create(world);
}

/* Flags. */

int64_t fr_zone_flag_get(const fray_world *world, const char *name)
{
    const fr_flag *flag = fr_flags_find(world, &world->zone_state->flags, name);
    return flag ? flag->value : 0;
}

void fr_zone_flag_set(fray_world *world, const char *name, int64_t value)
{
    const fr_flag *flag = fr_flags_put(world, &world->zone_state->flags, name, value);
    if (flag) {
        fray_event *event = fr_emit(world, FRAY_EVENT_ZONE_FLAG, FR_NOBODY, FR_NOBODY);
        event->text = fr_name_text(world, flag->name);
        event->value = flag->value;
    }
}

int64_t fray_world_flag(const fray_world *world, const char *name)
{
    return world ? fr_zone_flag_get(world, name) : 0;
}

size_t fray_world_flags(const fray_world *world, fray_flag_state *flags, size_t capacity)
{
    return world ? fr_flags_list(world, &world->zone_state->flags, flags, capacity) : 0;
}

/* The calendar. */

fr_time fr_calendar(const fray_world *world)
{
    return world->now + world->zone_state->calendar_offset;
}

void fr_calendar_set(fray_world *world, fr_time now)
{
    world->zone_state->calendar_offset = now - world->now;
}

double fray_world_calendar(const fray_world *world)
{
    return world ? fr_time_out(fr_calendar(world)) : 0;
}

/* Triggers. */

static void watch_region(fray_world *world, uint32_t position)
{
    const uint64_t bit = UINT64_C(1) << position;
    FR_EACH_BIT (player, world->players, world->index_limit) {
        bool is_inside = fr_is_active(world, player) &&
                         fr_is_in_region(world, world->zone->triggers[position].region,
                                         fr_position_of(world, player));
        bool was_inside = fr_sheet_of(world, player)->regions_entered & bit;
        fr_sheet *sheet = is_inside != was_inside ? fr_sheet_edit(world, player) : NULL;
        if (sheet) {
            sheet->regions_entered ^= bit;
        }
        if (sheet && is_inside) {
            fr_trigger_fire_of_zone(world, player, position);
        }
    }
}

static void run_timer(fray_world *world, uint32_t position)
{
    const fr_trigger *trigger = &world->zone->triggers[position];
    const fr_scope nobody = fr_scope_of(FR_NOBODY, FR_NOBODY);
    if (world->now / trigger->interval == (world->begin - 1) / trigger->interval) {
        return;
    }
    if (trigger->target == FRAY_TRIGGER_ON_OTHER) {
        FR_EACH_BIT (player, world->players, world->index_limit) {
            fr_trigger_fire_of_zone(world, player, position);
        }
    } else if (fr_expr_test(world, trigger->condition, nobody) &&
               fr_random_chance(&world->random, FR_ROLL(world, trigger, chance, nobody))) {
        fr_actions_run(world, trigger->action, trigger->action_count, nobody);
    }
}

void fr_zone_upkeep(fray_world *world)
{
    fr_defeats_count(world);
    fr_doors_upkeep(world);
    for (uint32_t i = 0; i < world->zone->trigger_count; i++) {
        if (world->zone->triggers[i].region) {
            watch_region(world, i);
        } else if (world->zone->triggers[i].on == FRAY_TRIGGER_TIMER) {
            run_timer(world, i);
        }
        fr_trigger_run(world);
    }
}

fr_time fr_zone_next_change(const fray_world *world)
{
    fr_time next = fr_doors_next_change(world);
    for (uint32_t i = 0; i < world->zone->trigger_count; i++) {
        const fr_trigger *trigger = &world->zone->triggers[i];
        if (trigger->on == FRAY_TRIGGER_TIMER && trigger->target != FRAY_TRIGGER_ON_OTHER) {
            next = fr_min(next, (world->now / trigger->interval + 1) * trigger->interval);
        }
    }
    return next;
}

static void archive_flags(fr_archive *archive, fray_world *world, fr_flags *flags)
{
    uint32_t count = flags->count;
    fr_archive_count(archive, &count);
    for (uint32_t i = 0; i < count; i++) {
        fr_flag flag = fr_archive_is_loading(archive) ? (fr_flag){0} : flags->items[i];
        fr_archive_name(archive, &flag.name);
        fr_archive_i64(archive, &flag.value);
        if (fr_archive_is_loading(archive) && fr_archive_check(archive, flag.name != 0)) {
            fr_flags_put(world, flags, fr_name_text(world, flag.name), flag.value);
        }
    }
}

void fr_zone_state_archive(fr_archive *archive, fray_world *world)
{
    fr_zone_state *state = world->zone_state;
    if (fr_archive_has_version(archive, 2)) {
        fr_archive_i64(archive, &state->calendar_offset);
        fr_archive_check(archive, state->calendar_offset >= -world->now &&
                                      state->calendar_offset <= FR_FIXED_MAX);
        archive_flags(archive, world, &state->flags);
        fr_doors_archive(archive, world);
    }
}
