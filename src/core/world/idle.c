/*
 * Skipping the ticks in which nothing would happen. Each `next_` function gives the moment when its
 * part of the world next needs a tick: `now` if it cannot wait, and FR_NEVER if it needs none.
 *
 * They read only saved state, and none of the timers, so a world that has been saved and
 * loaded gives the same answer.
 */
#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/queues.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "mind/schedule.h"
#include "movement/motor.h"
#include "movement/movement.h"
#include "movement/mover.h"
#include "orders/queue.h"
#include "pools/pools.h"
#include "state/clock.h"
#include "state/sheet.h"
#include "state/spawn_slots.h"
#include "zone/zone.h"

#define LONGEST_SKIP (3600 * FR_SECOND)

static bool has_queued_work(const fray_world *world)
{
    const fr_order_queue *orders = world->order_queue;
    const fr_combat_queues *combat = world->combat;
    return orders->waiting.count || orders->held_for_input.count || orders->interactions.count ||
           combat->deliveries.count || combat->operations.count || combat->triggers.count ||
           combat->areas.count;
}

static bool is_still(const fray_world *world, fr_index index)
{
    const fr_mover *mover = &world->movers[index];
    return mover->goal == FR_GOAL_NONE && mover->separation_timer == 0 &&
           mover->squeeze_timer == 0 && fr_body_is_at_rest(&world->bodies[index]);
}

/* For a corpse, or an NPC that has been knocked out. */
static fr_time next_for_fallen(const fray_world *world, fr_index npc)
{
    bool is_dead = world->entities[npc].life == FR_LIFE_DEAD;
    bool may_wake = !is_dead && (fr_pool_of(world, npc, FRAY_POOL_HP)->rate > 0 ||
                                 fr_hp_fraction(world, npc) >= world->settings->wake_at);
    if (may_wake || !is_still(world, npc) || world->minds[npc].activity != FR_ACTIVITY_DOWN) {
        return world->now;
    }
    return fr_min(is_dead ? world->fighters[npc].state_ends : FR_NEVER,
                  world->minds[npc].emotion_ends);
}

static fr_time next_for_creature(const fray_world *world, fr_index index)
{
    bool is_active = fr_is_active(world, index);
    if (world->entities[index].is_player || (is_active && fr_bits_has(world->awake, index)) ||
        fr_is_fighting(world, index) || fr_is_casting(world, index)) {
        return world->now;
    }
    fr_time leaves = fr_sheet_of(world, index)->leaves;
    fr_time next =
        is_active ? fr_schedule_next_change(world, index) : next_for_fallen(world, index);
    next = fr_min(next, leaves != 0 ? leaves : FR_NEVER);
    next = fr_min(next, fr_aura_next_change(world, index));
    return fr_min(next, fr_trigger_next_aura_timer(world, index));
}

static fr_time next_moment(const fray_world *world)
{
    fr_time next = has_queued_work(world) ? world->now : world->now + LONGEST_SKIP;
    FR_EACH_BIT (index, world->present, world->index_limit) {
        next = fr_min(next, next_for_creature(world, index));
        if (next <= world->now) {
            return next;
        }
    }
    FR_EACH (const fr_spawn_slot, slot, world->spawners->slots) {
        next = fr_min(next, slot->refill_at);
    }
    return fr_min(next, fr_zone_next_change(world));
}

static bool has_active_creature_awake(const fray_world *world)
{
    FR_EACH_BIT (index, world->awake, world->index_limit) {
        if (fr_is_active(world, index)) {
            return true;
        }
    }
    return false;
}

uint32_t fray_world_idle_ticks(const fray_world *world)
{
    /* That test is only a short cut, for a large zone that has yet to come to rest. */
    if (!world || world->is_stepping || has_active_creature_awake(world)) {
        return 0;
    }
    fr_time next = next_moment(world);
    int64_t first_busy_tick = (next * world->tick_rate + FR_SECOND - 1) / FR_SECOND;
    return (uint32_t)fr_max(first_busy_tick - 1 - world->ticks, 0);
}

uint32_t fray_world_skip(fray_world *world, uint32_t ticks)
{
    uint32_t skipped = ticks > 0 ? (uint32_t)fr_min(ticks, fray_world_idle_ticks(world)) : 0;
    if (skipped > 0) {
        world->ticks += skipped;
        world->regen_ticks += skipped;
        world->begin = world->now = fr_time_of_tick(world, world->ticks);
    }
    return skipped;
}
