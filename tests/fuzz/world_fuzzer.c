/* Saved worlds. One that loads is also played. */
#include "fuzz/saves.h"

bool fuzz_one(const uint8_t *data, size_t size)
{
    fray_world_def def = fuzz_world_def(fuzz_medley());
    fray_buffer sealed = saves_seal(data, size);
    fray_world *world = NULL;
    fray_status status = fray_world_load(&def, sealed.data, sealed.size, &world);
    fray_buffer_free(&sealed);
    if (status == FRAY_OK) {
        fuzz_exercise(world, 8);
    }
    fray_world_destroy(world);
    return status == FRAY_OK;
}

void fuzz_sow(void)
{
    fray_buffer saved = {0};
    for (int i = 0; i < 24; i++) {
        fray_world *world = fuzz_medley_after((fray_def)(1 + i % 3), i * 11);
        fray_order waiting = {.type = FRAY_ORDER_SET_FLAG, .name = "late", .value = 1};
        waiting.actor = fray_world_next(world, (fray_entity){0});
        REQUIRE(fray_world_submit(world, &waiting) == FRAY_OK);
        REQUIRE(fray_world_save(world, &saved) == FRAY_OK);
        saves_add_seed(&saved);
        fray_world_destroy(world);
    }
    fray_buffer_free(&saved);
}
