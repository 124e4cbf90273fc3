/* The pinned scene. It needs only the core. */
#include "pin/scene.h"

#include "support/stir.h"

#include <string.h>

enum {
    PLAYERS = 6,
    TICKS = 600,
    TICKS_BETWEEN_SAVES = 97
};

static void absorb(uint64_t *hash, uint64_t value)
{
    *hash = fr_mix(*hash + value + 1);
}

static void absorb_number(uint64_t *hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    absorb(hash, bits);
}

static void absorb_tick(uint64_t *hash, const fray_world *world)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        absorb(hash, events[i].type);
        absorb(hash, events[i].target.id);
        absorb_number(hash, events[i].amount);
        absorb_number(hash, events[i].duration);
        absorb_number(hash, events[i].point.x);
    }
    absorb(hash, fray_world_hash(world));
}

static fray_status save_and_load(uint64_t *hash, const fray_world_def *def, fray_world **world)
{
    fray_buffer saved = {0};
    fray_status status = fray_world_save(*world, &saved);
    for (size_t i = 0; i < saved.size; i++) {
        absorb(hash, saved.data[i]);
    }
    if (status == FRAY_OK) {
        fray_world_destroy(*world);
        status = fray_world_load(def, saved.data, saved.size, world);
    }
    fray_buffer_free(&saved);
    return status;
}

static fray_status play_zone(uint64_t *hash, const fray_defs *defs, fray_def zone)
{
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    def.zone = zone;
    def.seed = zone;
    def.tick_rate = (int32_t)(3 + 7 * zone);
    fr_random random = {zone};
    fray_world *world = NULL;
    fray_status status = fray_world_create(&def, &world);
    status = status == FRAY_OK ? stir_add_players(world, PLAYERS) : status;
    for (int tick = 1; tick <= TICKS && status == FRAY_OK; tick++) {
        status = stir_tick(world, &random);
        absorb_tick(hash, world);
        if (status == FRAY_OK && tick % TICKS_BETWEEN_SAVES == 0) {
            status = save_and_load(hash, &def, &world);
        }
    }
    fray_world_destroy(world);
    return status;
}

uint64_t scene_hash(const fray_defs *defs)
{
    uint64_t hash = 0;
    for (fray_def zone = 1; zone <= fray_defs_count(defs, FRAY_KIND_ZONE); zone++) {
        if (play_zone(&hash, defs, zone) != FRAY_OK) {
            return 0;
        }
    }
    return hash;
}
