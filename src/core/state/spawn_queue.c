#include "state/spawn_queue.h"

#include "state/sheet.h"

void fr_summon(fray_world *world, fr_index owner, fray_def mob, fr_position at, fr_time duration,
               bool rewards)
{
    fr_spawn_request request = {
        .def = fr_defs_creature(world->defs, FRAY_KIND_MOB, mob),
        .at = at,
        .owner = fr_entity_at(world, owner),
        .is_summon = true,
        .gives_no_rewards = !rewards,
        .leaves = duration > 0 ? world->now + duration : 0,
    };
    (void)FR_PUSH(&world->store, world->spawn_queue->summons, request);
}

void fr_spawn_later(fray_world *world, fray_def mob, fr_position at)
{
    fr_spawn_request request = {.def = fr_defs_creature(world->defs, FRAY_KIND_MOB, mob), .at = at};
    (void)FR_PUSH(&world->store, world->spawn_queue->summons, request);
}

void fr_despawn(fray_world *world, fr_index index)
{
    (void)FR_PUSH(&world->store, world->spawn_queue->despawns, fr_entity_at(world, index));
}

void fr_dismiss_summons(fray_world *world, fr_index owner)
{
    FR_EACH (const fray_entity, pet, fr_sheet_of(world, owner)->pets) {
        if (world->entities[fray_entity_index(*pet)].is_summon) {
            fr_despawn(world, fray_entity_index(*pet));
        }
    }
    fr_spawn_queue *queue = world->spawn_queue;
    for (uint32_t i = queue->summons.count; i-- > 0;) {
        if (fr_index_of(world, queue->summons.items[i].owner) == owner) {
            FR_REMOVE(queue->summons, i);
        }
    }
}

void fr_dismiss_lasting_summons(fray_world *world, fr_index owner, fray_def mob)
{
    const fr_creature *def = fr_defs_creature(world->defs, FRAY_KIND_MOB, mob);
    FR_EACH (const fray_entity, pet, fr_sheet_of(world, owner)->pets) {
        fr_index index = fray_entity_index(*pet);
        if (world->entities[index].is_summon && fr_def_of(world, index) == def &&
            fr_sheet_of(world, index)->leaves == 0) {
            fr_despawn(world, index);
        }
    }
}
