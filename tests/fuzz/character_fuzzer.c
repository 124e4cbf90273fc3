/* Saved characters. One that arrives is also played, and can be saved and arrive again. */
#include "fuzz/saves.h"

static fray_status arrive(fray_world *world, const fray_buffer *saved, fray_entity *entity)
{
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = saved->data;
    spawn.character_size = saved->size;
    return fray_world_spawn(world, &spawn, entity);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    fray_world *world = fuzz_medley_after((fray_def)(1 + size % 3), 0);
    uint32_t population = fray_world_population(world);
    fray_buffer saved = saves_seal(data, size);
    char zone[8];
    fray_character_zone(saved.data, saved.size, zone, sizeof zone);
    fray_entity entity = {0};
    fray_status status = arrive(world, &saved, &entity);
    if (status == FRAY_OK) {
        fuzz_exercise(world, 8);
    } else {
        REQUIRE(fray_world_population(world) == population);
    }
    if (fray_character_save(world, entity, &saved) == FRAY_OK) {
        REQUIRE(arrive(world, &saved, &entity) != FRAY_ERROR_CORRUPT);
    }
    fray_buffer_free(&saved);
    fray_world_destroy(world);
    return status == FRAY_OK;
}

void fuzz_sow(void)
{
    fray_buffer saved = {0};
    for (int i = 0; i < 6; i++) {
        fray_world *world = fuzz_medley_after((fray_def)(1 + i % 3), 30 + i * 50);
        for (fray_entity each = {0}; (each = fray_world_next(world, each)).id != 0;) {
            REQUIRE(fray_character_set_blob(world, each, "blob", (size_t)i % 2 * 4) == FRAY_OK);
            REQUIRE(fray_character_save(world, each, &saved) == FRAY_OK);
            saves_add_seed(&saved);
        }
        fray_world_destroy(world);
    }
    fray_buffer_free(&saved);
}
