/* TOML worlds and scenarios. What loads is also described to a client, and played. */
#include "fuzz/fuzz.h"

#include "fray/scenario.h"
#include "net/catalog.h"
#include "support/files.h"
#include "support/stir.h"

enum {
    MOST_MOBS = 8,
    TICKS = 20
};

static void play(const fray_defs *defs)
{
    fray_world_def def = fuzz_world_def(defs);
    fray_world *world = NULL;
    def.zone = fray_defs_count(defs, FRAY_KIND_ZONE);
    if (fray_world_create(&def, &world) != FRAY_OK) {
        return;
    }
    stir_add_players(world, 1);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.def = fray_defs_count(defs, FRAY_KIND_MOB);
    for (int i = 0; i < MOST_MOBS && spawn.def > 0; i++, spawn.def--) {
        fray_world_spawn(world, &spawn, NULL);
    }
    fuzz_exercise(world, TICKS);
    fray_world_destroy(world);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    fray_content *content = fuzz_load("main.toml", data, size);
    const fray_defs *defs = fray_content_defs(content);
    if (defs != NULL) {
        buffer catalog = {0};
        catalog_write(&catalog, defs, content);
        buffer_free(&catalog);
        play(defs);
    }
    fray_content_destroy(content);
    return defs != NULL;
}

void fuzz_sow(void)
{
    fuzz_add_seed_files("tests/scenarios/*/*.toml");
    fuzz_add_seed_files("tests/fuzz/seeds/content/*");
    buffer medley = {0};
    file_append(&medley, FRAY_SOURCE_DIR "/tests/support/medley/cast.toml");
    file_append(&medley, FRAY_SOURCE_DIR "/tests/support/medley/rules.toml");
    buffer_add_text(&medley, "\n==> zones.toml\n");
    file_append(&medley, FRAY_SOURCE_DIR "/tests/support/medley/zones.toml");
    fuzz_add_seed(medley.data, medley.size);
    buffer_free(&medley);
}
