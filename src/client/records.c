/* One switch for each message, with a line for each of its fields. */
#include "client/records.h"

/* clang-format off */
/* Runs a statement for that field of the message, with the field in `value`. */
#define ON(field, ...) case PB_##field: __VA_ARGS__; break;
#define EACH_FIELD(reader, Message) \
    for (fr_pb_value value; fr_pb_next(&(reader), &value);) switch ((pb_##Message)value.number)
/* clang-format on */

static fray_status status_of(const fr_pb_reader *reader, const void *subject)
{
    return subject && !reader->is_corrupt ? FRAY_OK : FRAY_ERROR_CORRUPT;
}

/* An entity that is sent as its eight bytes. */
static uint64_t id_in(fr_pb_reader bytes)
{
    return fr_pb_fixed(&bytes, sizeof(uint64_t));
}

static bool copy_text(fray_client *client, fr_block *block, fr_pb_reader text)
{
    size_t size = fr_pb_size(text);
    if (!fr_block_reserve(&client->def.allocator, block, size + 1)) {
        return false;
    }
    memcpy(block->data, text.at, size);
    ((char *)block->data)[size] = '\0';
    return true;
}

static fray_status add_creature(fray_client *client, uint64_t slot, const fr_seen *arrival,
                                fr_seen_body body, fr_pb_reader name, fr_pb_reader faction)
{
    fr_client_zone *zone = &client->zone;
    if ((uint32_t)body.x / FR_UNITS_PER_TILE >= (uint32_t)zone->width ||
        (uint32_t)body.y / FR_UNITS_PER_TILE >= (uint32_t)zone->height) {
        return FRAY_ERROR_CORRUPT;
    }
    fray_status status =
        fr_creatures_add(&client->def.allocator, &zone->creatures, slot, arrival, body);
    if (status != FRAY_OK) {
        return status;
    }
    fr_seen *seen = fr_creatures_at(&zone->creatures, slot);
    bool has_texts =
        copy_text(client, &seen->name, name) && copy_text(client, &seen->faction, faction);
    fray_event *event = has_texts ? fr_client_add_event(client, FRAY_EVENT_SPAWN, seen->id) : NULL;
    if (!event) {
        fr_creatures_remove(&zone->creatures, seen);
        return FRAY_ERROR_MEMORY;
    }
    event->source.id = seen->owner;
    event->point = fr_seen_position(&body);
    return FRAY_OK;
}

fray_status fr_record_entry(fray_client *client, fr_pb_reader reader)
{
    fr_seen seen = {0};
    fr_seen_body body = {.has_jumped = true};
    fr_pb_reader name = {reader.end, reader.end, false};
    fr_pb_reader faction = name;
    uint64_t slot = 0;
    EACH_FIELD (reader, EntityEntry) {
        ON(EntityEntry_slot, slot = value.bits)
        ON(EntityEntry_hostile, seen.is_hostile = value.bits != 0)
        ON(EntityEntry_entity, seen.id = value.bits)
        ON(EntityEntry_name, name = value.bytes)
        ON(EntityEntry_mob, seen.mob = (fray_def)value.bits)
        ON(EntityEntry_character_class, seen.character_class = (fray_def)value.bits)
        ON(EntityEntry_x, body.x = (int32_t)value.bits)
        ON(EntityEntry_y, body.y = (int32_t)value.bits)
        ON(EntityEntry_facing, fr_seen_turn(&body, value.bits))
        ON(EntityEntry_radius, seen.radius = fr_pb_float(value.bits))
        ON(EntityEntry_size, seen.size = (uint32_t)value.bits)
        ON(EntityEntry_owner, seen.owner = value.bits)
        ON(EntityEntry_faction, faction = value.bytes)
    }
    return reader.is_corrupt ? FRAY_ERROR_CORRUPT
                             : add_creature(client, slot, &seen, body, name, faction);
}

static bool read_resource(fr_pb_reader reader, fr_seen_resource *resources, size_t *count)
{
    fr_seen_resource resource = {0};
    EACH_FIELD (reader, ResourceState) {
        ON(ResourceState_resource, resource.resource = (uint32_t)value.bits)
        ON(ResourceState_current, resource.current = (uint32_t)value.bits)
        ON(ResourceState_max, resource.max = (uint32_t)value.bits)
    }
    if (*count < FRAY_MAX_RESOURCES) {
        resources[(*count)++] = resource;
    }
    return !reader.is_corrupt;
}

fray_status fr_record_stats(fray_client *client, fr_pb_reader reader)
{
    fr_seen *seen = NULL;
    fr_seen_pools pools = {0};
    uint32_t hp = 0;
    fr_seen_resource resources[FRAY_MAX_RESOURCES];
    size_t count = 0;
    EACH_FIELD (reader, EntityStatsUpdate) {
        ON(EntityStatsUpdate_entity_id,
           seen = fr_creatures_find(&client->zone.creatures, id_in(value.bytes)))
        ON(EntityStatsUpdate_hp_current, hp = (uint32_t)value.bits)
        ON(EntityStatsUpdate_hp_max, pools.hp_max = (uint32_t)value.bits)
        ON(EntityStatsUpdate_mp_current, pools.mp = (uint32_t)value.bits)
        ON(EntityStatsUpdate_mp_max, pools.mp_max = (uint32_t)value.bits)
        ON(EntityStatsUpdate_ep_current, pools.ep = (uint32_t)value.bits)
        ON(EntityStatsUpdate_ep_max, pools.ep_max = (uint32_t)value.bits)
        ON(EntityStatsUpdate_resources,
           reader.is_corrupt |= !read_resource(value.bytes, resources, &count))
    }
    if (seen) {
        seen->pools = pools;
        fr_creatures_body_of(&client->zone.creatures, seen)->hp = hp;
        seen->resource_count = count;
        memcpy(seen->resources, resources, count * sizeof *resources);
    }
    return status_of(&reader, seen);
}

fray_status fr_record_state(fray_client *client, fr_pb_reader reader)
{
    const fr_client_zone *zone = &client->zone;
    fr_seen *seen = NULL;
    fr_seen_state state = {0};
    EACH_FIELD (reader, EntityStateSync) {
        ON(EntityStateSync_entity_id,
           seen = fr_creatures_find(&zone->creatures, id_in(value.bytes)))
        ON(EntityStateSync_emotional_state, state.emotion = (uint8_t)value.bits)
        ON(EntityStateSync_behavior_state, state.behavior = (uint8_t)value.bits)
        ON(EntityStateSync_combat_state, state.combat = (uint8_t)value.bits)
        ON(EntityStateSync_disengage_timer,
           state.disengage_tick =
               (double)zone->tick + (double)fr_pb_float(value.bits) * zone->tick_rate)
        ON(EntityStateSync_target_id, state.target = id_in(value.bytes))
    }
    if (seen) {
        seen->state = state;
    }
    return status_of(&reader, seen);
}

static bool read_cast(fr_pb_reader reader, fr_seen_status *status)
{
    EACH_FIELD (reader, Cast) {
        ON(Cast_ability, status->casting = (fray_def)value.bits)
        ON(Cast_target, status->cast_target = value.bits)
        ON(Cast_start_tick, status->cast_start_tick = value.bits)
        ON(Cast_end_tick, status->cast_end_tick = value.bits)
    }
    return !reader.is_corrupt;
}

fray_status fr_record_status(fray_client *client, fr_pb_reader reader)
{
    fr_seen *seen = NULL;
    fr_seen_status status = {0};
    EACH_FIELD (reader, EntityStatus) {
        ON(EntityStatus_entity, seen = fr_creatures_find(&client->zone.creatures, value.bits))
        ON(EntityStatus_flags, status.flags = (uint32_t)value.bits)
        ON(EntityStatus_posture, status.posture = (uint8_t)value.bits)
        ON(EntityStatus_cast, reader.is_corrupt |= !read_cast(value.bytes, &status))
    }
    if (seen) {
        seen->status = status;
    }
    return status_of(&reader, seen);
}

static fray_status add_aura(fray_client *client, fr_seen *seen, fr_pb_reader reader)
{
    fr_seen_aura aura = {0};
    EACH_FIELD (reader, Aura) {
        ON(Aura_aura, aura.aura = (fray_def)value.bits)
        ON(Aura_stacks, aura.stacks = (uint32_t)value.bits)
        ON(Aura_source, aura.source = value.bits)
        ON(Aura_end_tick, aura.end_tick = value.bits)
        ON(Aura_duration, aura.duration = fr_pb_float(value.bits))
        ON(Aura_suppressed, aura.is_suppressed = value.bits != 0)
    }
    size_t size = (seen->aura_count + 1) * sizeof aura;
    if (!fr_block_reserve(&client->def.allocator, &seen->auras, size)) {
        return FRAY_ERROR_MEMORY;
    }
    ((fr_seen_aura *)seen->auras.data)[seen->aura_count++] = aura;
    return status_of(&reader, seen);
}

/* The entity is read first, wherever it stands among the auras. */
fray_status fr_record_auras(fray_client *client, fr_pb_reader reader)
{
    fr_pb_reader again = reader;
    fr_seen *seen = NULL;
    EACH_FIELD (reader, EntityAuras) {
        ON(EntityAuras_entity, seen = fr_creatures_find(&client->zone.creatures, value.bits))
        ON(EntityAuras_auras, (void)0)
    }
    if (!seen || reader.is_corrupt) {
        return FRAY_ERROR_CORRUPT;
    }
    fray_status status = FRAY_OK;
    seen->aura_count = 0;
    seen->aura_revision++;
    for (fr_pb_value value; status == FRAY_OK && fr_pb_next(&again, &value);) {
        if (value.number == PB_EntityAuras_auras) {
            status = add_aura(client, seen, value.bytes);
        }
    }
    return status;
}

fray_status fr_record_tile(fray_client *client, fr_pb_reader reader)
{
    fr_client_zone *zone = &client->zone;
    uint64_t x = 0;
    uint64_t y = 0;
    uint8_t tile = 0;
    EACH_FIELD (reader, TileChange) {
        ON(TileChange_x, x = value.bits)
        ON(TileChange_y, y = value.bits)
        ON(TileChange_tile, tile = (uint8_t)value.bits)
    }
    if (reader.is_corrupt || x >= (uint64_t)zone->width || y >= (uint64_t)zone->height) {
        return FRAY_ERROR_CORRUPT;
    }
    fray_event *event = fr_client_add_event(client, FRAY_EVENT_TILE, 0);
    if (!event) {
        return FRAY_ERROR_MEMORY;
    }
    event->point = (fray_point){(double)x, (double)y};
    event->value = tile;
    if (zone->tiles.data) {
        ((uint8_t *)zone->tiles.data)[y * (uint64_t)zone->width + x] = tile;
    }
    fray_status status =
        zone->predictor ? fray_predictor_set_tile(zone->predictor, (int32_t)x, (int32_t)y, tile)
                        : FRAY_OK;
    return status == FRAY_ERROR_ARGUMENT ? FRAY_ERROR_CORRUPT : status;
}

static const char *keep_text(fr_pb_reader text, char **texts)
{
    char *kept = *texts;
    size_t size = fr_pb_size(text);
    memcpy(kept, text.at, size);
    kept[size] = '\0';
    *texts += size + 1;
    return kept;
}

fray_status fr_record_event(fray_client *client, fr_pb_reader reader, char **texts)
{
    fray_event *event = fr_client_add_event(client, 0, 0);
    if (!event) {
        return FRAY_ERROR_MEMORY;
    }
    EACH_FIELD (reader, Event) {
        ON(Event_type, event->type = (fray_event_type)value.bits)
        ON(Event_source, event->source.id = value.bits)
        ON(Event_target, event->target.id = value.bits)
        ON(Event_flags, event->flags = (uint32_t)value.bits)
        ON(Event_ability, event->ability = (fray_def)value.bits)
        ON(Event_aura, event->aura = (fray_def)value.bits)
        ON(Event_item, event->item = (fray_def)value.bits)
        ON(Event_value, event->value = fr_pb_unzigzag(value.bits))
        ON(Event_amount, event->amount = fr_pb_float(value.bits))
        ON(Event_absorbed, event->absorbed = fr_pb_float(value.bits))
        ON(Event_duration, event->duration = fr_pb_float(value.bits))
        ON(Event_x, event->point.x = fr_pb_float(value.bits))
        ON(Event_y, event->point.y = fr_pb_float(value.bits))
        ON(Event_text, event->text = keep_text(value.bytes, texts))
        ON(Event_order, event->order = (uint32_t)value.bits)
        ON(Event_sound, event->sound = keep_text(value.bytes, texts))
        ON(Event_outcome, event->outcome = (uint32_t)value.bits)
        ON(Event_quest, event->quest = (fray_def)value.bits)
        ON(Event_graphic, event->graphic = keep_text(value.bytes, texts))
    }
    if (event->type == FRAY_EVENT_TELEPORT || event->type == FRAY_EVENT_RESPAWN) {
        fr_seen *seen = fr_creatures_find(&client->zone.creatures, event->target.id);
        if (seen) {
            fr_creatures_body_of(&client->zone.creatures, seen)->has_jumped = true;
        }
    }
    return status_of(&reader, event);
}
