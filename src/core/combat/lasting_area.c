#include "combat/lasting_area.h"

#include "archive/archive.h"
#include "combat/area.h"
#include "movement/movement.h"
#include "state/events.h"

static fr_area_place place_on(const fray_world *world, fr_index source)
{
    return (fr_area_place){.origin = fr_position_of(world, source),
                           .direction = world->bodies[source].facing};
}

/* An `ability` of 0 is any. */
static void remove_all(fray_world *world, fr_index source, fray_def ability)
{
    fr_combat_queues *queues = world->combat;
    for (uint32_t i = queues->areas.count; i-- > 0;) {
        const fr_lasting_area *area = &queues->areas.items[i];
        if (fr_index_of(world, area->source) == source && (!ability || area->ability == ability)) {
            FR_REMOVE(queues->areas, i);
            queues->area_grid.area_count = 0;
        }
    }
}

void fr_lasting_areas_end_for(fray_world *world, fr_index source)
{
    remove_all(world, source, 0);
    if (world->combat->area_grid.area_count == 0) {
        fr_area_grid_rebuild(world);
    }
}

void fr_lasting_area_start(fray_world *world, const fr_impact *impact, const fr_area *area)
{
    fr_combat_queues *queues = world->combat;
    if (area->follows) {
        remove_all(world, impact->source, impact->ability);
    }
    queues->last_area_id = queues->last_area_id % UINT32_MAX + 1;
    fr_lasting_area started = {
        .id = queues->last_area_id,
        .ability = impact->ability,
        .source = fr_entity_at(world, impact->source),
        .place =
            area->follows ? place_on(world, impact->source) : fr_area_place_of(world, impact, area),
        .started = impact->at,
        .power = impact->power,
        .is_reaction = impact->is_reaction,
    };
    if (FR_PUSH(&world->store, queues->areas, started)) {
        fray_event *event = fr_emit(world, FRAY_EVENT_AREA, impact->source, FR_NOBODY);
        event->ability = impact->ability;
        event->value = started.id;
        event->duration = fr_time_out(area->duration);
        fr_event_at(event, started.place.origin);
    }
}

static void pulse(fray_world *world, const fr_lasting_area *area, fr_index source, fr_time at)
{
    const fr_ability *ability = fr_defs_ability(world->defs, area->ability);
    fr_impact impact = {
        .effects = ability->effects,
        .effect_count = ability->effect_count,
        .source = source,
        .ability = area->ability,
        .target = FR_NOBODY,
        .other = FR_NOBODY,
        .point = area->place.origin,
        .place = &area->place,
        .power = area->power,
        .at = at,
        .is_reaction = area->is_reaction,
        .is_pulse = true,
    };
    fr_impact_land(world, &impact);
}

/* As an aura's, its first pulse is one period in, and one on its expiry counts. False once over. */
static bool run(fray_world *world, fr_lasting_area *area)
{
    const fr_area *def = fr_lasting_area_def(world, area);
    fr_index source = fr_index_of(world, area->source);
    if (source == FR_NOBODY || (def->follows && !fr_is_active(world, source))) {
        return false;
    }
    if (def->follows) {
        area->place = place_on(world, source);
    }
    fr_time expires = area->started + def->duration;
    int64_t done = fr_max(world->begin - 1 - area->started, 0) / def->period;
    for (fr_time at = area->started + (done + 1) * def->period; at <= fr_min(world->now, expires);
         at += def->period) {
        pulse(world, area, source, at);
    }
    return expires > world->now;
}

void fr_lasting_areas_run(fray_world *world)
{
    fr_combat_queues *queues = world->combat;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queues->areas.count; i++) {
        fr_lasting_area area = queues->areas.items[i];
        if (run(world, &area)) {
            queues->areas.items[kept++] = area;
        }
    }
    queues->areas.count = kept;
    fr_area_grid_rebuild(world);
}

static bool would_harm(const fray_world *world, const fr_lasting_area *area, fr_index index,
                       fr_position position)
{
    const fr_ability *ability = fr_defs_ability(world->defs, area->ability);
    if (!ability->harms ||
        !fr_is_within(world, area->place.origin, position, fr_area_radius(ability->area))) {
        return false;
    }
    fr_index source = fr_index_of(world, area->source);
    return source != FR_NOBODY && fr_is_hostile(world, source, index) &&
           fr_area_affects(world, ability->area, source, index) &&
           fr_area_covers(world, ability->area, area->place, position);
}

const fr_lasting_area *fr_harmful_area_at(const fray_world *world, fr_index index,
                                          fr_position position)
{
    const fr_lasting_area *areas = world->combat->areas.items;
    const fr_area_grid *grid = &world->combat->area_grid;
    uint32_t link = fr_area_grid_at(world, position);
    for (; link != FR_NO_AREA_LINK; link = grid->links.items[link].next) {
        const fr_area_link *near = &grid->links.items[link];
        if (fr_is_within(world, fr_with_height(near->origin, position.height), position,
                         grid->widest) &&
            would_harm(world, &areas[near->area], index, position)) {
            return &areas[near->area];
        }
    }
    for (uint32_t i = grid->area_count; i < world->combat->areas.count; i++) {
        if (would_harm(world, &areas[i], index, position)) {
            return &areas[i];
        }
    }
    return NULL;
}

void fr_lasting_areas_archive(fr_archive *archive, fray_world *world)
{
    fr_combat_queues *queues = world->combat;
    fr_archive_u32(archive, &queues->last_area_id);
    FR_ARCHIVE_LIST(archive, queues->areas);
    FR_EACH (fr_lasting_area, area, queues->areas) {
        fr_archive_u32(archive, &area->id);
        fr_archive_def(archive, FRAY_KIND_ABILITY, &area->ability);
        fr_archive_entity(archive, &area->source);
        fr_archive_position(archive, &area->place.origin);
        fr_archive_point(archive, &area->place.direction);
        if (fr_archive_has_heights(archive)) {
            fr_archive_u16(archive, &area->place.pitch);
        }
        fr_archive_moment(archive, &area->started);
        fr_archive_fixed(archive, &area->power);
        fr_archive_bool(archive, &area->is_reaction);
    }
    /* New definitions may have taken away its ability, or its duration. */
    for (uint32_t i = fr_archive_is_loading(archive) ? queues->areas.count : 0; i-- > 0;) {
        const fr_lasting_area *area = &queues->areas.items[i];
        const fr_area *def = area->ability ? fr_lasting_area_def(world, area) : NULL;
        if (!def || def->duration == 0) {
            FR_REMOVE(queues->areas, i);
        }
    }
}
