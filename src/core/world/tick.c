/* One tick. */
#include "combat/combat.h"
#include "dialogue/talk.h"
#include "economy/trade.h"
#include "mind/fear.h"
#include "mind/mind.h"
#include "mind/schedule.h"
#include "mind/sleep.h"
#include "movement/movement.h"
#include "orders/queue.h"
#include "population/population.h"
#include "population/spawner.h"
#include "progress/progress.h"
#include "state/events.h"
#include "world/world.h"
#include "zone/zone.h"

static void finish(fray_world *world, fray_phase phase)
{
    if (world->host.phase_done) {
        world->host.phase_done(world->host.context, phase);
    }
}

static void run_phases(fray_world *world)
{
    fr_events_begin(world);
    fr_order_queue_run(world);
    finish(world, FRAY_PHASE_ORDERS);

    fr_schedules_run(world);
    fr_spawners_run(world);
    fr_sleep_run(world);
    finish(world, FRAY_PHASE_SPAWNS);

    fr_mind_think(world);
    fr_fear_run(world);
    finish(world, FRAY_PHASE_MINDS);

    fr_movement_resolve_intents(world);
    finish(world, FRAY_PHASE_INTENTS);

    fr_movement_advance(world);
    finish(world, FRAY_PHASE_MOVEMENT);

    fr_combat_act(world);
    finish(world, FRAY_PHASE_CASTS);

    fr_combat_resolve(world);
    finish(world, FRAY_PHASE_DAMAGE);

    fr_combat_upkeep(world);
    fr_zone_upkeep(world);
    fr_progress_upkeep(world);
    fr_trades_upkeep(world);
    fr_talk_upkeep(world);
    finish(world, FRAY_PHASE_UPKEEP);

    fr_spawn_queue_run(world);
    finish(world, FRAY_PHASE_DESPAWNS);
}

fray_status fray_world_step(fray_world *world)
{
    if (!world || world->is_stepping) {
        return world ? FRAY_ERROR_BUSY : FRAY_ERROR_ARGUMENT;
    }
    world->is_stepping = true;
    world->ticks++;
    world->begin = world->now + 1;
    world->now = fr_time_of_tick(world, world->ticks);
    run_phases(world);
    world->begin = world->now;
    world->is_stepping = false;
    return fr_world_take_failure(world);
}
