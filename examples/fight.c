/* A fight with no content files: two definitions, a world, one order, and a loop over events. */
#include <fray/fray.h>

#include <stdio.h>

static fray_status define(fray_defs **defs)
{
    fray_effect_def wound = fray_effect_defaults();
    wound.amount = 25;
    fray_ability_def bite = fray_ability_defaults();
    bite.id = "bite";
    bite.cooldown = 1;
    bite.effects = &wound;
    bite.effect_count = 1;
    fray_creature_def wolf = fray_creature_defaults();
    wolf.id = "wolf";
    wolf.attack = "bite";
    fray_zone_def glade = fray_zone_defaults();
    glade.id = "glade";
    glade.width = glade.height = 20;

    fray_catalog catalog = fray_catalog_defaults();
    catalog.abilities = &bite;
    catalog.mobs = &wolf;
    catalog.zones = &glade;
    catalog.ability_count = catalog.mob_count = catalog.zone_count = 1;
    return fray_defs_create(&catalog, defs);
}

static fray_entity spawn_wolf(fray_world *world, bool is_player, fray_point at)
{
    fray_spawn spawn = fray_spawn_defaults();
    spawn.def = fray_defs_find(fray_world_defs(world), FRAY_KIND_MOB, "wolf");
    spawn.is_player = is_player;
    spawn.at = &at;
    fray_entity entity;
    fray_world_spawn(world, &spawn, &entity);
    return entity;
}

static void fight(fray_world *world)
{
    fray_entity ours = spawn_wolf(world, true, (fray_point){5, 5});
    fray_entity wild = spawn_wolf(world, false, (fray_point){12, 5});
    fray_world_submit(world,
                      &(fray_order){.type = FRAY_ORDER_ATTACK, .actor = ours, .target = wild});
    while (fray_world_time(world) < 10 && fray_world_step(world) == FRAY_OK) {
        size_t count;
        const fray_event *events = fray_world_events(world, &count);
        for (size_t i = 0; i < count; i++) {
            if (events[i].type == FRAY_EVENT_DAMAGE || events[i].type == FRAY_EVENT_DEATH) {
                printf("%4.1f s: %s of %s wolf, %.1f\n", fray_world_time(world),
                       fray_event_name(events[i].type),
                       events[i].target.id == ours.id ? "our" : "the wild", events[i].amount);
            }
        }
    }
}

int main(void)
{
    fray_defs *defs = NULL;
    fray_world *world = NULL;
    fray_status status = define(&defs);
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    status = status == FRAY_OK ? fray_world_create(&def, &world) : status;
    if (status == FRAY_OK) {
        fight(world);
    }
    fray_world_destroy(world);
    fray_defs_destroy(defs);
    return status == FRAY_OK ? 0 : 1;
}
