/* A fight with no content files: a few definitions, a world, one order, and a loop over events. */
#include <fray/fray.h>
#include <stdio.h>

static fray_defs *define(void)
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
    fray_defs *defs;
    return fray_defs_create(&catalog, &defs) == FRAY_OK ? defs : NULL;
}

int main(void)
{
    fray_defs *defs = define();
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    fray_world *world; /* null after a failure, which every call below then reports */
    fray_world_create(&def, &world);

    fray_order attack = {.type = FRAY_ORDER_ATTACK};
    fray_spawn wolf = fray_spawn_defaults();
    wolf.def = fray_defs_find(defs, FRAY_KIND_MOB, "wolf");
    fray_world_spawn(world, &wolf, &attack.target);
    wolf.is_player = true;
    fray_world_spawn(world, &wolf, &attack.actor);
    fray_status status = fray_world_submit(world, &attack);

    while (status == FRAY_OK && fray_world_time(world) < 10) {
        status = fray_world_step(world);
        size_t count;
        const fray_event *events = fray_world_events(world, &count);
        for (size_t i = 0; i < count; i++) {
            const char *whose = events[i].target.id == attack.actor.id ? "our" : "the wild";
            printf("%4.1f s, %s wolf: %s\n", fray_world_time(world), whose,
                   fray_event_name(events[i].type));
        }
    }
    fray_world_destroy(world);
    fray_defs_destroy(defs);
    return status == FRAY_OK ? 0 : 1;
}
