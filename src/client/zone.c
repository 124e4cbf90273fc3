/* Entering and leaving a zone: its tiles, its predictor and its interpolator. */
#include "client/state.h"

#include "fray/world.h"
#include "fray/world_defs.h"

void fr_zone_free(fray_client *client)
{
    fr_client_zone *zone = &client->zone;
    fray_predictor_destroy(zone->predictor);
    fray_interpolator_destroy(zone->interpolator);
    fr_block_free(&client->def.allocator, &zone->tiles);
    fr_creatures_free(&client->def.allocator, &zone->creatures);
    *zone = (fr_client_zone){.sheet_revision = zone->sheet_revision};
    for (size_t i = 0; i < FR_PB_MAX_FIELDS; i++) {
        client->own_parts[i].root = NULL;
    }
}

fray_status fr_zone_remove(fray_client *client, fr_seen *seen)
{
    fray_event *event = fr_client_add_event(client, FRAY_EVENT_DESPAWN, seen->id);
    if (!event) {
        return FRAY_ERROR_MEMORY;
    }
    event->point = fr_seen_position(fr_creatures_body_of(&client->zone.creatures, seen));
    fr_creatures_remove(&client->zone.creatures, seen);
    return FRAY_OK;
}

fray_status fr_zone_remove_all(fray_client *client)
{
    const fr_creatures *all = &client->zone.creatures;
    fray_status status = FRAY_OK;
    for (uint32_t slot = 0; all->count > 0 && status == FRAY_OK; slot++) {
        fr_seen *seen = fr_creatures_at(all, slot);
        status = seen ? fr_zone_remove(client, seen) : FRAY_OK;
    }
    return status;
}

static fray_status clear(fray_client *client)
{
    fray_status status = fr_zone_remove_all(client);
    if (status == FRAY_OK) {
        fr_zone_free(client);
    }
    return status;
}

fray_status fr_zone_leave(fray_client *client)
{
    fr_client_forget(client, "zone");
    return clear(client);
}

static fray_status inflate_tiles(fray_client *client, const fray_message *message)
{
    fr_client_zone *zone = &client->zone;
    size_t count = (size_t)zone->width * (size_t)zone->height;
    size_t packed_size = 0;
    size_t size = 0;
    const void *packed = fray_message_bytes(message, "tiles", 0, &packed_size);
    fray_status status =
        fr_block_inflate(&client->def.allocator, &zone->tiles, &size, count, packed, packed_size);
    return status == FRAY_ERROR_MEMORY || (status == FRAY_OK && size == count) ? status
                                                                               : FRAY_ERROR_CORRUPT;
}

static fray_status create_interpolator(fray_client *client, const fray_message *message)
{
    fr_client_zone *zone = &client->zone;
    fray_zone_def def = fray_zone_defaults();
    def.width = zone->width;
    def.height = zone->height;
    def.wrap = fray_message_integer(message, "wrap", 0);
    if (fray_message_integer(message, "tile_movement", 0)) {
        def.movement = FRAY_MOVEMENT_TILE;
        def.step_time = fray_message_number(message, "step_time", 0);
    }
    return fray_interpolator_create_for_zone(&def, zone->tick_rate, &client->def.allocator,
                                             &zone->interpolator);
}

/* With the rules of another simulation version, the client plays on without predicting. */
static fray_status create_predictor(fray_client *client, const fray_message *message)
{
    fr_client_zone *zone = &client->zone;
    fray_predictor_def def = fray_predictor_defaults();
    def.rules = fray_message_bytes(message, "prediction_rules", 0, &def.rules_size);
    def.tiles = zone->tiles.data;
    def.tile_count = (size_t)zone->width * (size_t)zone->height;
    def.last_sequence = client->inputs.last_sent;
    def.allocator = client->def.allocator;
    fray_status status = def.rules_size ? fray_predictor_create(&def, &zone->predictor) : FRAY_OK;
    return status == FRAY_ERROR_VERSION ? FRAY_OK : status;
}

static bool read_within(const fray_message *message, const char *field, int32_t min, int32_t max,
                        int32_t *value)
{
    int64_t found = fray_message_integer(message, field, 0);
    *value = (int32_t)found;
    return found >= min && found <= max;
}

static fray_status open_zone(fray_client *client, const fray_message *message)
{
    fr_client_zone *zone = &client->zone;
    zone->self = (uint64_t)fray_message_integer(message, "own_entity", 0);
    if (!read_within(message, "width", 1, FRAY_MAX_ZONE_SIDE, &zone->width) ||
        !read_within(message, "height", 1, FRAY_MAX_ZONE_SIDE, &zone->height) ||
        !read_within(message, "tick_rate", FRAY_MIN_TICK_RATE, FRAY_MAX_TICK_RATE,
                     &zone->tick_rate)) {
        return FRAY_ERROR_CORRUPT;
    }
    if (client->def.is_load_test) {
        return FRAY_OK;
    }
    fray_status status = inflate_tiles(client, message);
    if (status == FRAY_OK) {
        status = create_interpolator(client, message);
    }
    if (status == FRAY_OK && client->def.predicts) {
        status = create_predictor(client, message);
    }
    return status == FRAY_ERROR_ARGUMENT ? FRAY_ERROR_CORRUPT : status;
}

fray_status fr_zone_enter(fray_client *client, const fray_message *message)
{
    fray_status status = clear(client);
    if (status != FRAY_OK) {
        return status;
    }
    status = open_zone(client, message);
    if (status != FRAY_OK) {
        fr_zone_leave(client);
    }
    fr_inputs_restart(client);
    return status;
}
