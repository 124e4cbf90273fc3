/* Joining and leaving a target's rings. slot_layout.c assigns the positions. */
#include "movement/slots.h"

#define SEEK_MILLISECONDS 3000
#define FOLLOW_MILLISECONDS 1500

fr_length fr_ring_radius(const fray_world *world, const fr_reach_test *reach, uint8_t ring)
{
    fr_length radius = fr_standing_distance(reach);
    if (ring < FR_RING_OUTER) {
        return radius;
    }
    int64_t spacing = fr_scale(reach->attacker->radius, world->settings->slot_spacing);
    return (fr_length)fr_min(radius + (ring - FR_RING_INNER) * spacing, 1 << 29);
}

void fr_slot_link(fray_world *world, fr_index index, fr_index target)
{
    fr_mover *mover = &world->movers[index];
    mover->previous_attacker = FR_NOBODY;
    mover->next_attacker = world->movers[target].first_attacker;
    if (mover->next_attacker != FR_NOBODY) {
        world->movers[mover->next_attacker].previous_attacker = index;
    }
    world->movers[target].first_attacker = index;
}

void fr_slots_invalidate_around(fray_world *world, fr_index target)
{
    if (world->movers[target].first_attacker != FR_NOBODY) {
        world->movers[target].layout_timer = 0;
        fr_bits_add(fr_set_of(world, FR_SET_SLOTS_DIRTY), target);
    }
}

void fr_slot_invalidate(fray_world *world, fr_index index)
{
    if (world->movers[index].ring != FR_RING_NONE) {
        fr_slots_invalidate_around(world, fray_entity_index(world->movers[index].target));
    }
}

void fr_slots_follow(fray_world *world, fr_index target)
{
    uint64_t *dirty = fr_set_of(world, FR_SET_SLOTS_DIRTY);
    fr_mover *mover = &world->movers[target];
    if (mover->last_ring >= FR_RING_INNER && fr_leads_formation(world, target) &&
        !fr_bits_has(dirty, target)) {
        mover->layout_timer = fr_ticks_in(world, FOLLOW_MILLISECONDS);
        fr_bits_add(dirty, target);
    }
}

void fr_slot_seek(fray_world *world, fr_index index)
{
    if (world->movers[index].ring >= FR_RING_INNER) {
        world->movers[index].seek_timer = fr_ticks_in(world, SEEK_MILLISECONDS);
    }
}

void fr_slot_release(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    if (mover->ring == FR_RING_NONE) {
        return;
    }
    fr_slot_invalidate(world, index);
    if (mover->next_attacker != FR_NOBODY) {
        world->movers[mover->next_attacker].previous_attacker = mover->previous_attacker;
    }
    if (mover->previous_attacker != FR_NOBODY) {
        world->movers[mover->previous_attacker].next_attacker = mover->next_attacker;
    } else {
        world->movers[fray_entity_index(mover->target)].first_attacker = mover->next_attacker;
    }
    mover->ring = FR_RING_NONE;
    mover->seek_timer = 0;
}

bool fr_move_slot(const fray_world *world, fr_index index, fr_point *slot)
{
    const fr_mover *mover = &world->movers[index];
    if (mover->ring < FR_RING_ALONE) {
        return false;
    }
    fr_index target = fray_entity_index(mover->target);
    fr_reach_test reach = fr_reach_test_of(world, index, target, mover->range);
    fr_point offset = mover->slot;
    if (mover->ring != FR_RING_INNER) {
        offset = fr_point_resize(
            fr_grid_offset(fr_grid_of(world), reach.target->position, reach.attacker->position),
            fr_ring_radius(world, &reach, mover->ring));
    }
    *slot = fr_grid_shift(fr_grid_of(world), reach.target->position, offset);
    return true;
}
