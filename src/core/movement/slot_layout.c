/* Assigning slots: the nearest attackers fill the inner ring, keeping their order around it. */
#include "movement/host_zone.h"
#include "movement/slots.h"
#include "space/circle.h"
#include "space/heap.h"

#define INDEX_BITS 20
#define INDEX_MASK ((1U << INDEX_BITS) - 1)
#define MAX_SLOTS 64
/* fr_angle units in a radian. */
#define ANGLES_PER_RADIAN 10430
/* The directions tried beside walls. It is a multiple of 4, so that corridors get their slots. */
#define DIRECTIONS 24
/* How much nearer a newcomer must be to take the place of one who has a slot. */
#define INCUMBENT_BONUS FR_TILE

typedef struct claim {
    fr_index index;
    fr_length radius; /* of its ring */
    fr_angle bearing; /* from the target */
    fr_angle angle;   /* of its slot */
} claim;

typedef struct ring_layout {
    fray_world *world;
    fr_index target;
    fr_point center;
    /* whom the target is chasing: the ring is rotated so that this one stays put */
    fr_index opponent;
    int32_t width; /* the angle that the widest attacker needs */
    claim claims[MAX_SLOTS];
    int32_t count;
} ring_layout;

/* Sorts the attackers into the scratch list, nearest first. */
static bool rank_attackers(const ring_layout *layout)
{
    fray_world *world = layout->world;
    fr_movement *movement = world->movement;
    movement->scratch.count = 0;
    for (fr_index index = world->movers[layout->target].first_attacker; index != FR_NOBODY;
         index = world->movers[index].next_attacker) {
        fr_length distance =
            fr_grid_distance(fr_grid_of(world), layout->center, world->bodies[index].position);
        distance += world->movers[index].ring == FR_RING_INNER ? 0 : INCUMBENT_BONUS;
        uint64_t rank = index == layout->opponent ? 0 : (uint64_t)distance + 1;
        if (!FR_PUSH(&world->store, movement->scratch, rank << INDEX_BITS | index)) {
            return false;
        }
    }
    fr_sort_keys(movement->scratch.items, movement->scratch.count);
    return true;
}

static bool add_claim(ring_layout *layout, fr_index index)
{
    const fray_world *world = layout->world;
    fr_reach_test reach =
        fr_reach_test_of(world, index, layout->target, world->movers[index].range);
    int64_t spacing = fr_scale(reach.attacker->radius, world->settings->slot_spacing);
    int64_t width =
        fr_min(fr_max(spacing * ANGLES_PER_RADIAN / reach.distance, layout->width), FR_FULL_TURN);
    if (layout->count >= fr_min(world->settings->slots_per_ring, MAX_SLOTS) ||
        width * (layout->count + 1) > FR_FULL_TURN) {
        return false;
    }
    fr_angle bearing =
        fr_angle_of(fr_grid_offset(fr_grid_of(world), layout->center, reach.attacker->position));
    layout->claims[layout->count++] =
        (claim){index, fr_standing_distance(&reach), bearing, bearing};
    layout->width = (int32_t)width;
    return true;
}

/* Sorts the claims' indexes by bearing, starting after the widest gap. */
static void sort_by_bearing(const ring_layout *layout, uint8_t *order)
{
    uint64_t keys[MAX_SLOTS];
    int32_t count = layout->count;
    for (int32_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)layout->claims[i].bearing << 8 | (uint64_t)i;
    }
    fr_sort_keys(keys, (uint32_t)count);
    int32_t start = 0;
    int64_t widest = 0;
    for (int32_t i = 0; i < count; i++) {
        int64_t before =
            i > 0 ? (int64_t)(keys[i - 1] >> 8) : (int64_t)(keys[count - 1] >> 8) - FR_FULL_TURN;
        if ((int64_t)(keys[i] >> 8) - before > widest) {
            widest = (int64_t)(keys[i] >> 8) - before;
            start = i;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        order[i] = (uint8_t)keys[(start + i) % count];
    }
}

/* Spaces the slots evenly, rotated to minimise the attackers' travel. No two paths cross. */
static void spread_evenly(ring_layout *layout)
{
    uint8_t order[MAX_SLOTS];
    sort_by_bearing(layout, order);
    fr_angle first = layout->claims[order[0]].bearing;
    int32_t count = layout->count;
    int32_t turns = 0;
    for (int32_t i = 0; i < count; i++) {
        const claim *member = &layout->claims[order[i]];
        int32_t turn = (fr_angle)(member->bearing - first) - i * FR_FULL_TURN / count;
        if (member->index == layout->opponent) {
            turns = turn * count;
            break;
        }
        turns += turn;
    }
    for (int32_t i = 0; i < count; i++) {
        layout->claims[order[i]].angle = (fr_angle)(first + (turns + i * FR_FULL_TURN) / count);
    }
}

static fr_point slot_offset(const claim *member, fr_angle angle)
{
    return fr_along(fr_direction_at(angle), member->radius);
}

static bool is_usable(const ring_layout *layout, const claim *member, fr_point offset)
{
    const fr_body *body = &layout->world->bodies[member->index];
    if (fr_is_host_zone(layout->world)) {
        fr_position center = fr_position_of(layout->world, layout->target);
        fr_position slot = fr_shift(layout->world, center, offset);
        return fr_host_has_sight(layout->world, center, slot) &&
               fr_host_has_path(layout->world, member->index, center, slot);
    }
    const fr_mask *mask = fr_mask_of(layout->world, body);
    return fr_sweep_bounds_are_open(mask, layout->center, offset, body->radius) ||
           (fr_circle_fits(mask, fr_point_add(layout->center, offset), body->radius) &&
            fr_sweep_is_open(mask, layout->center, offset, 0));
}

/* Gives each attacker its slot. False if a wall blocks one of them. */
static bool store_slots(const ring_layout *layout)
{
    for (const claim *member = layout->claims; member < layout->claims + layout->count; member++) {
        fr_point offset = slot_offset(member, member->angle);
        if (member->index != layout->opponent && !is_usable(layout, member, offset)) {
            return false;
        }
        layout->world->movers[member->index].slot = offset;
    }
    return true;
}

static bool is_taken(const ring_layout *layout, int32_t placed, fr_angle angle)
{
    for (int32_t i = 0; i < placed; i++) {
        int32_t apart = (fr_angle)(angle - layout->claims[i].angle);
        /* Allow slightly less than the full width, as the directions tried are coarse. */
        if (fr_min(apart, FR_FULL_TURN - apart) < layout->width * 15 / 16) {
            return true;
        }
    }
    return false;
}

/* Finds the nearest free slot, searching both ways around the ring but not past a wall. */
static bool find_free_slot(const ring_layout *layout, int32_t placed, claim *member)
{
    int32_t own = (member->bearing * DIRECTIONS + FR_HALF_TURN) / FR_FULL_TURN;
    bool has_room[2] = {false, false};
    bool is_walled[2] = {false, false};
    for (int32_t i = 0; i <= DIRECTIONS + 1; i++) {
        int32_t side = i % 2;
        fr_angle angle = (fr_angle)((own + (side ? -i / 2 : i / 2)) * FR_FULL_TURN / DIRECTIONS);
        bool is_open = !is_walled[side] && is_usable(layout, member, slot_offset(member, angle));
        if (is_open && !is_taken(layout, placed, angle)) {
            member->angle = angle;
            return true;
        }
        is_walled[side] = has_room[side] && !is_open;
        has_room[side] = has_room[side] || is_open;
    }
    return false;
}

/* The first attacker always gets a slot, so that someone attacks. */
static void fit_between_walls(ring_layout *layout)
{
    int32_t placed = 0;
    for (int32_t i = 0; i < layout->count; i++) {
        claim member = layout->claims[i];
        member.angle = member.bearing;
        if (member.index == layout->opponent || find_free_slot(layout, placed, &member) || i == 0) {
            layout->world->movers[member.index].slot = slot_offset(&member, member.angle);
            layout->claims[placed++] = member;
        }
    }
    layout->count = placed;
}

/* The first waiting ring holds slots_per_ring attackers, the second twice that, and so on. */
static uint8_t waiting_ring(const fray_world *world, int32_t place)
{
    int64_t full_rings = place / world->settings->slots_per_ring;
    int64_t further = (fr_square_root(8 * full_rings + 1) - 1) / 2;
    return (uint8_t)fr_min(FR_RING_OUTER + further, UINT8_MAX);
}

/* Claims are in ranking order, so one pass finds the attackers without a slot. */
static uint8_t assign_rings(const ring_layout *layout)
{
    fray_world *world = layout->world;
    uint8_t last = FR_RING_INNER;
    int32_t placed = 0;
    int32_t waiting = 0;
    FR_EACH (const uint64_t, key, world->movement->scratch) {
        fr_index index = *key & INDEX_MASK;
        if (placed < layout->count && layout->claims[placed].index == index) {
            world->movers[index].ring = FR_RING_INNER;
            placed++;
        } else {
            last = waiting_ring(world, waiting++);
            world->movers[index].ring = last;
        }
        fr_slot_seek(world, index);
    }
    return last;
}

/* Returns the outermost ring that is in use. */
static uint8_t assign_slots(fray_world *world, fr_index target)
{
    const fr_mover *mover = &world->movers[target];
    if (mover->first_attacker == FR_NOBODY) {
        return FR_RING_NONE;
    }
    if (world->movers[mover->first_attacker].next_attacker == FR_NOBODY) {
        world->movers[mover->first_attacker].ring = FR_RING_ALONE;
        return FR_RING_ALONE;
    }
    ring_layout layout;
    layout.world = world;
    layout.target = target;
    layout.center =
        fr_is_host_zone(world) ? world->bodies[target].position : fr_next_position(world, target);
    layout.opponent = mover->goal == FR_GOAL_CHASE ? fr_index_of(world, mover->target) : FR_NOBODY;
    layout.width = 0;
    layout.count = 0;
    if (!rank_attackers(&layout)) {
        return mover->last_ring;
    }
    FR_EACH (const uint64_t, key, world->movement->scratch) {
        if (!add_claim(&layout, *key & INDEX_MASK)) {
            break;
        }
    }
    if (layout.count > 0) {
        spread_evenly(&layout);
    }
    if (!store_slots(&layout)) {
        fit_between_walls(&layout);
    }
    return assign_rings(&layout);
}

void fr_slots_assign(fray_world *world)
{
    uint64_t *dirty = fr_set_of(world, FR_SET_SLOTS_DIRTY);
    FR_EACH_BIT (target, dirty, world->index_limit) {
        fr_mover *mover = &world->movers[target];
        if (fr_count_down(&mover->layout_timer) || !world->bodies[target].is_moving) {
            mover->layout_timer = 0;
            mover->last_ring = assign_slots(world, target);
            fr_bits_remove(dirty, target);
        }
    }
}
