/* Tiled maps as XML or JSON, with their tilesets and templates. What loads is also walked on. */
#include "fuzz/fuzz.h"

#include "net/art.h"
#include "support/stir.h"

bool fuzz_one(const uint8_t *data, size_t size)
{
    fray_content *content = fuzz_load(size > 0 && data[0] == '{' ? "m.json" : "m.tmx", data, size);
    fray_world_def def = fuzz_world_def(fray_content_defs(content));
    fray_world *world = NULL;
    if (def.defs != NULL) {
        buffer art = {0};
        art_write_map(&art, fray_content_map_art(content, 1), true);
        buffer_free(&art);
    }
    if (def.defs != NULL && fray_world_create(&def, &world) == FRAY_OK) {
        stir_add_players(world, 1);
        fuzz_exercise(world, 2);
    }
    fray_world_destroy(world);
    fray_content_destroy(content);
    return def.defs != NULL;
}

void fuzz_sow(void)
{
    fuzz_add_seed_files("tests/fuzz/seeds/map/*.tmx");
    fuzz_add_seed_files("tests/fuzz/seeds/map/*.json");
    fuzz_add_seed_files("worlds/starter/*.tmx");
}
