/* Run in a release's folder: plays its content into the thick of a fight, and stores the saves. */
#include "compat/portrait.h"

#include <stdlib.h>
#include <string.h>

static void require(bool is_well, const char *what)
{
    if (!is_well) {
        fprintf(stderr, "cannot %s\n", what);
        exit(1);
    }
}

static fray_entity add_knight(fray_world *world, const char *name, fray_point at)
{
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_CLASS;
    spawn.def = 1;
    spawn.is_player = true;
    spawn.name = name;
    spawn.at = &at;
    fray_entity knight;
    require(fray_world_spawn(world, &spawn, &knight) == FRAY_OK, "spawn");
    return knight;
}

static void order_and_run(fray_world *world, fray_order order, int ticks)
{
    require(fray_world_submit(world, &order) == FRAY_OK, fray_order_name(order.type));
    for (int tick = 0; tick < ticks; tick++) {
        require(fray_world_step(world) == FRAY_OK, "step");
    }
}

/* Gives Åsa, who ends with something of every kind that a character keeps. */
static fray_entity play(fray_world *world)
{
    const fray_defs *defs = fray_world_defs(world);
    fray_entity asa = add_knight(world, "Åsa", (fray_point){25.5, 6.5});
    fray_entity bo = add_knight(world, "Bo", (fray_point){3.5, 5.5});
    fray_entity sage = fray_world_find_named(world, (fray_point){3, 5}, 9, "sage", bo);
    fray_entity wolf = fray_world_find_named(world, (fray_point){25, 6}, 20, "wolf", asa);
    fray_def bolt = fray_defs_find(defs, FRAY_KIND_ABILITY, "bolt");
    fray_def ward = fray_defs_find(defs, FRAY_KIND_ABILITY, "ward");
    fray_def call = fray_defs_find(defs, FRAY_KIND_ABILITY, "call hound");
    fray_def mend = fray_defs_find(defs, FRAY_KIND_ABILITY, "mend");
    fray_def helm = fray_defs_find(defs, FRAY_KIND_ITEM, "helm");
    const struct {
        fray_order order;
        int ticks;
    } story[] = {
        {{FRAY_ORDER_SET_TILE, .point = {20, 2}, .value = FRAY_TILE_LOW}, 0},
        {{FRAY_ORDER_SET_PARTY, .actor = asa, .value = 4}, 0},
        {{FRAY_ORDER_SET_FLAG, .actor = asa, .name = "oath", .value = -2}, 0},
        {{FRAY_ORDER_ADD_STAT, .actor = asa, .name = "power", .amount = 1.5}, 0},
        {{FRAY_ORDER_LEARN, .actor = asa, .def = mend}, 0},
        {{FRAY_ORDER_EQUIP, .actor = asa, .def = helm}, 0},
        {{FRAY_ORDER_CAST, .actor = asa, .def = call}, 15},
        {{FRAY_ORDER_CAST, .actor = asa, .def = bolt, .target = wolf}, 80},
        {{FRAY_ORDER_CAST, .actor = asa, .def = ward}, 10},
        {{FRAY_ORDER_TALK, .actor = bo, .target = sage}, 5},
        {{FRAY_ORDER_CAST, .actor = asa, .def = bolt, .target = wolf}, 2},
        {{FRAY_ORDER_REPLY, .actor = bo, .value = 1}, 0},
    };
    for (size_t i = 0; i < sizeof story / sizeof *story; i++) {
        order_and_run(world, story[i].order, story[i].ticks);
    }
    const char *blob = "the host's own";
    require(fray_character_set_blob(world, asa, blob, strlen(blob)) == FRAY_OK, "set the blob");
    return asa;
}

static FILE *create(const char *name, const char *extension)
{
    char path[64];
    snprintf(path, sizeof path, "%s.%s", name, extension);
    FILE *file = fopen(path, "wb");
    require(file != NULL, "create a file");
    return file;
}

static void store(const char *name, const fray_defs *defs, const fray_buffer *saved,
                  portrayer *portray)
{
    FILE *bytes = create(name, "bin");
    FILE *words = create(name, "txt");
    fwrite(saved->data, 1, saved->size, bytes);
    require(portray(defs, saved->data, saved->size, words) == FRAY_OK, "open what was saved");
    require(fclose(bytes) == 0 && fclose(words) == 0, "write a file");
}

int main(void)
{
    fray_source source = fray_source_defaults();
    source.path = "content";
    fray_content *content;
    fray_content_load(&source, &content);
    fray_content_print(content, stderr);
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(content);
    def.first_tick = 1000;
    fray_world *world;
    require(fray_world_create(&def, &world) == FRAY_OK, "make the world");
    fray_entity asa = play(world);

    fray_buffer saved = {0};
    require(fray_world_save(world, &saved) == FRAY_OK, "save the world");
    store("world", def.defs, &saved, portray_world);
    require(fray_character_save(world, asa, &saved) == FRAY_OK, "save the character");
    store("character", def.defs, &saved, portray_character);
    fray_buffer_free(&saved);
    fray_world_destroy(world);
    fray_content_destroy(content);
    return 0;
}
