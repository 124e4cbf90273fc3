/*
 * A host that loads a world from files and gives its dialogue an action of its own.
 *
 *     example-host examples/toll
 */
#include <fray/content.h>
#include <fray/fray.h>

#include <stdio.h>
#include <string.h>

/* One "no", and the rest of the choice's actions do not happen either: no coin is lost. */
static bool allow_action(void *context, fray_world *world, const fray_action *action)
{
    (void)context;
    (void)world;
    return strcmp(action->name, "open_gate") == 0 && action->argument_count == 2;
}

/* A callback changes the world as anyone does, by an order. */
static void run_action(void *context, fray_world *world, const fray_action *action)
{
    (void)context;
    fray_point gate = {action->arguments[0].number, action->arguments[1].number};
    printf("The gate at %g, %g swings open.\n", gate.x, gate.y);
    fray_order open = {.type = FRAY_ORDER_SET_TILE, .point = gate, .value = FRAY_TILE_OPEN};
    fray_world_submit(world, &open);
}

/* Plays the traveller, who takes the first choice and then walks through the gate. */
static fray_status react(fray_world *world, fray_entity traveller, const fray_event *event)
{
    fray_talk talk;
    if (event->type == FRAY_EVENT_DIALOGUE && fray_talk_get(world, traveller, &talk)) {
        printf("Warden: %s\nTraveller: %s\n", talk.text, talk.choices[0]);
        fray_order reply = {
            .type = FRAY_ORDER_REPLY, .actor = traveller, .value = 1, .amount = talk.turn};
        return fray_world_submit(world, &reply);
    }
    if (event->type == FRAY_EVENT_TILE) {
        fray_order walk = {.type = FRAY_ORDER_WALK_TO, .actor = traveller, .point = {8.5, 1.5}};
        return fray_world_submit(world, &walk);
    }
    return FRAY_OK;
}

static fray_status travel(fray_world *world)
{
    fray_order greet = {.type = FRAY_ORDER_TALK};
    greet.target = fray_world_find_named(world, fray_world_start(world), 10, "warden", greet.actor);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_CLASS;
    spawn.def = fray_defs_find(fray_world_defs(world), FRAY_KIND_CLASS, "traveller");
    spawn.is_player = true;
    fray_status status = fray_world_spawn(world, &spawn, &greet.actor);
    status = status == FRAY_OK ? fray_world_submit(world, &greet) : status;

    while (status == FRAY_OK && fray_world_time(world) < 10) {
        status = fray_world_step(world);
        size_t count;
        const fray_event *events = fray_world_events(world, &count);
        for (size_t i = 0; status == FRAY_OK && i < count; i++) {
            status = react(world, greet.actor, &events[i]);
        }
    }

    fray_creature traveller = FRAY_INIT(fray_creature);
    fray_item_state purse = {0};
    fray_creature_get(world, greet.actor, &traveller);
    fray_creature_items(world, greet.actor, &purse, 1);
    printf("The traveller stands at %.1f, %.1f with %d coins.\n", traveller.position.x,
           traveller.position.y, (int)purse.count);
    return status;
}

int main(int argc, char **argv)
{
    fray_source source = fray_source_defaults();
    source.path = argc > 1 ? argv[1] : "toll";
    fray_content *content;
    fray_status status = fray_content_load(&source, &content);
    fray_content_print(content, stderr);

    fray_host host = fray_host_defaults();
    host.allow_action = allow_action;
    host.run_action = run_action;
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(content);
    def.host = &host;
    fray_world *world = NULL;
    status = status == FRAY_OK ? fray_world_create(&def, &world) : status;
    status = status == FRAY_OK ? travel(world) : status;
    if (status != FRAY_OK) {
        fprintf(stderr, "%s\n", fray_status_name(status));
    }
    fray_world_destroy(world);
    fray_content_destroy(content);
    return status == FRAY_OK ? 0 : 1;
}
