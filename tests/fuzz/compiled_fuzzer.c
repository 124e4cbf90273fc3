/* Compiled worlds. One that loads is also played, and compiles again. */
#include "fuzz/saves.h"

#include <glob.h>

static void play(const fray_defs *defs)
{
    fray_world_def def = fuzz_world_def(defs);
    fray_world *world = NULL;
    if (fray_world_create(&def, &world) == FRAY_OK) {
        fuzz_exercise(world, 8);
    }
    fray_world_destroy(world);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    fray_buffer compiled = saves_seal(data, size);
    fray_allocator capped = fuzz_world_def(NULL).allocator;
    fray_defs *defs = NULL;
    fray_status status = fray_defs_load(compiled.data, compiled.size, &capped, &defs);
    if (status == FRAY_OK) {
        fray_defs *again = NULL;
        REQUIRE(fray_defs_save(defs, &compiled) == FRAY_OK);
        REQUIRE(fray_defs_load(compiled.data, compiled.size, NULL, &again) == FRAY_OK);
        fray_defs_destroy(again);
        play(defs);
    }
    fray_defs_destroy(defs);
    fray_buffer_free(&compiled);
    return status == FRAY_OK;
}

static void add_seed(const char *path)
{
    fray_source source = fray_source_defaults();
    source.path = path;
    fray_content *content = NULL;
    fray_buffer compiled = {0};
    REQUIRE(fray_content_load(&source, &content) == FRAY_OK);
    REQUIRE(fray_defs_save(fray_content_defs(content), &compiled) == FRAY_OK);
    saves_add_seed(&compiled);
    fray_buffer_free(&compiled);
    fray_content_destroy(content);
}

void fuzz_sow(void)
{
    glob_t found;
    REQUIRE(glob(FRAY_SOURCE_DIR "/tests/scenarios/*/*.toml", 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i += 8) {
        add_seed(found.gl_pathv[i]);
    }
    globfree(&found);
    add_seed(FRAY_SOURCE_DIR "/tests/support/medley");
}
