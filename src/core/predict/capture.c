/* Writes and reads a capture's bytes. */
#include "predict/capture.h"

#include "base/memory.h"
#include "fray/terrain.h"
#include "predict/wire.h"

#define MAX_TICKS (INT64_C(1) << 40)
#define MAX_RADIUS (INT64_C(64) * FR_TILE)

const fr_stat fr_captured_stats[] = {FR_STAT_MP_MAX,   FR_STAT_EP_MAX, FR_STAT_MP_REGEN,
                                     FR_STAT_EP_REGEN, FR_STAT_SPEED,  FR_STAT_SPEED_MULTIPLIER};

static void walk_position(fr_wire *wire, const fr_rules_header *header, fr_point *point)
{
    FR_WIRE(wire, fr_length, point->x, 0, (int64_t)header->zone.width * FR_TILE - 1);
    FR_WIRE(wire, fr_length, point->y, 0, (int64_t)header->zone.height * FR_TILE - 1);
}

static void walk_body(fr_wire *wire, const fr_rules_header *header, fr_body *body)
{
    walk_position(wire, header, &body->position);
    FR_WIRE(wire, fr_length, body->facing.x, -FR_TILE, FR_TILE);
    FR_WIRE(wire, fr_length, body->facing.y, -FR_TILE, FR_TILE);
    FR_WIRE(wire, fr_length, body->radius, 1, MAX_RADIUS);
    FR_WIRE(wire, fr_length, body->step_wait, 0, INT32_MAX / 2);
    FR_WIRE(wire, uint8_t, body->remainder, 0, header->tick_rate);
    FR_WIRE(wire, uint8_t, body->size, 1, FRAY_MAX_BODY_SIZE);
}

static void walk_vitals(fr_wire *wire, const fr_rules_header *header, fr_capture *capture)
{
    for (size_t i = 0; i < FR_COUNT(fr_captured_stats); i++) {
        fr_fixed *stat = &capture->base_stats[fr_captured_stats[i]];
        FR_WIRE(wire, fr_fixed, *stat, -FR_FIXED_MAX, FR_FIXED_MAX);
    }
    FR_WIRE(wire, int64_t, capture->mp, 0, FR_FIXED_MAX * header->tick_rate);
    FR_WIRE(wire, int64_t, capture->ep, 0, FR_FIXED_MAX * header->tick_rate);
    FR_WIRE(wire, fr_effect_set, capture->immunities, 0, INT64_MAX);
    FR_WIRE(wire, uint8_t, capture->emotion, 0, FR_EMOTION_COUNT - 1);
    FR_WIRE(wire, uint8_t, capture->rest, 0, FRAY_POSTURE_SLEEPING);
    FR_WIRE(wire, uint8_t, capture->combat_state, 0, FR_COMBAT_STATE_COUNT - 1);
    if (capture->combat_state != FRAY_COMBAT_OUT) {
        FR_WIRE(wire, uint8_t, capture->promotion, 0, UINT8_MAX);
        fr_wire_deadline(wire, &capture->combat_state_ends, fr_capture_time(capture, header));
    }
}

static void walk_cast(fr_wire *wire, const fr_rules_header *header, fr_cast *cast)
{
    FR_WIRE(wire, fray_def, cast->ability, 0, header->ability_count);
    if (cast->ability) {
        FR_WIRE(wire, bool, cast->is_repeat, 0, 1);
        fr_point point = fr_flat(cast->point);
        walk_position(wire, header, &point);
        cast->point = fr_with_height(point, 0);
    }
}

static void walk_caster(fr_wire *wire, const fr_rules_header *header, fr_capture *capture)
{
    fr_caster *caster = &capture->caster;
    fr_time now = fr_capture_time(capture, header);
    FR_WIRE(wire, fray_def, capture->attack, 0, header->ability_count);
    walk_cast(wire, header, &caster->cast);
    if (caster->cast.ability) {
        FR_WIRE(wire, uint8_t, caster->stage, 0, FR_CAST_CHANNELLING);
        fr_wire_time(wire, &caster->started, now);
        fr_wire_time(wire, &caster->due, now);
    }
    /* A queued cast may wait for the global cooldown alone. */
    walk_cast(wire, header, &capture->caster_extra.queued);
    fr_wire_deadline(wire, &caster->global_ready, now);
    fr_wire_deadline(wire, &capture->caster_extra.recovery_ends, now);
    FR_WIRE(wire, uint32_t, capture->cooldown_count, 0, FR_MAX_CAPTURED_COOLDOWNS);
    for (uint32_t i = 0; i < capture->cooldown_count; i++) {
        FR_WIRE(wire, fray_def, capture->cooldowns[i].ability, 1, header->ability_count);
        fr_wire_time(wire, &capture->cooldowns[i].ready, now);
    }
}

static void walk_auras(fr_wire *wire, const fr_rules_header *header, fr_capture *capture)
{
    fr_time now = fr_capture_time(capture, header);
    FR_WIRE(wire, uint32_t, capture->aura_count, 0, FR_MAX_CAPTURED_AURAS);
    for (uint32_t i = 0; i < capture->aura_count; i++) {
        fr_aura_instance *instance = &capture->auras[i];
        FR_WIRE(wire, fray_def, instance->aura, 1, header->aura_count);
        FR_WIRE(wire, uint16_t, instance->stacks, 1, UINT16_MAX);
        FR_WIRE(wire, uint8_t, instance->origin, 0, FR_AURA_EQUIPPED);
        FR_WIRE(wire, uint64_t, instance->source.id, 0, 1);
        fr_wire_deadline(wire, &instance->expires, now);
        if (fr_wire_number(wire, instance->control_ends != 0, 0, 1)) {
            fr_wire_deadline(wire, &instance->control_ends, now);
        }
    }
}

static void walk_resources(fr_wire *wire, const fr_rules_header *header, fr_capture *capture)
{
    FR_WIRE(wire, uint32_t, capture->resource_set, 0, (1 << header->resource_count) - 1);
    for (uint32_t i = 0; i < header->resource_count; i++) {
        fr_captured_resource *resource = &capture->resources[i];
        if (capture->resource_set >> i & 1) {
            FR_WIRE(wire, fr_fixed, resource->base_max, -FR_FIXED_MAX, FR_FIXED_MAX);
            FR_WIRE(wire, fr_fixed, resource->base_regen, -FR_FIXED_MAX, FR_FIXED_MAX);
            FR_WIRE(wire, int64_t, resource->level, 0, FR_FIXED_MAX * header->tick_rate);
        }
    }
}

static void walk_values(fr_wire *wire, uint8_t *counts, uint32_t owner_count,
                        fr_captured_values *values)
{
    values->count = 0;
    for (uint32_t i = 0; i < owner_count; i++) {
        FR_WIRE(wire, uint8_t, counts[i], 0, FR_MAX_CAPTURED_VALUES - values->count);
        for (uint32_t end = values->count + counts[i]; values->count < end; values->count++) {
            FR_WIRE(wire, fr_fixed, values->items[values->count], -FR_FIXED_MAX, FR_FIXED_MAX);
        }
    }
}

static void walk_abilities(fr_wire *wire, const fr_rules_header *header, fr_capture *capture)
{
    FR_WIRE(wire, uint32_t, capture->ability_count, 0, FR_MAX_CAPTURED_ABILITIES);
    for (uint32_t i = 0; i < capture->ability_count; i++) {
        FR_WIRE(wire, fray_def, capture->abilities[i], 1, header->ability_count);
    }
    walk_values(wire, capture->ability_value_counts, capture->ability_count,
                &capture->ability_values);
}

static void walk_capture(fr_wire *wire, const fr_rules_header *header, fr_capture *capture)
{
    fr_body *body = &capture->body;
    /* The body's are bit-fields, which have no address. */
    bool has_moved = body->has_moved;
    bool is_moving = body->is_moving;
    bool is_sprinting = body->is_sprinting;
    bool is_exhausted = body->is_exhausted;
    bool is_flying = body->is_flying;
    bool is_locked = body->is_locked;
    bool has_aura_values = capture->aura_values.count > 0;
    bool has_abilities = capture->ability_count > 0;
    bool *const flags[] = {
        &has_moved,
        &is_moving,
        &is_sprinting,
        &is_exhausted,
        &is_flying,
        &is_locked,
        &capture->is_led,
        &capture->is_down,
        &capture->can_fly,
        &capture->caster.has_paid,
        &capture->caster.is_rooted_by_cast,
        &capture->has_derived_stats,
        &has_aura_values,
        &has_abilities,
    };
    FR_WIRE(wire, int64_t, capture->ticks, 0, MAX_TICKS);
    FR_WIRE(wire, uint32_t, capture->last_input, 0, UINT32_MAX);
    FR_WIRE(wire, uint32_t, capture->waiting_inputs, 0, UINT16_MAX);
    fr_wire_flags(wire, flags, FR_COUNT(flags));
    body->has_moved = has_moved;
    body->is_moving = is_moving;
    body->is_sprinting = is_sprinting;
    body->is_exhausted = is_exhausted;
    body->is_flying = is_flying;
    body->is_locked = is_locked;
    walk_body(wire, header, body);
    walk_vitals(wire, header, capture);
    walk_caster(wire, header, capture);
    walk_auras(wire, header, capture);
    if (header->resource_count > 0) {
        walk_resources(wire, header, capture);
    }
    if (has_aura_values) {
        walk_values(wire, capture->aura_value_counts, capture->aura_count, &capture->aura_values);
    }
    if (has_abilities) {
        walk_abilities(wire, header, capture);
    }
}

bool fr_capture_read(fr_capture *capture, const fr_rules_header *header, const void *bytes,
                     size_t size)
{
    fr_wire wire = fr_wire_reader(bytes, size);
    *capture = (fr_capture){0};
    walk_capture(&wire, header, capture);
    return fr_wire_is_complete(&wire);
}

size_t fray_prediction_capture(const fray_world *world, fray_entity entity, void *buffer,
                               size_t capacity)
{
    fr_index index = world ? fr_index_of(world, entity) : FR_NOBODY;
    if (index == FR_NOBODY || fr_is_host_zone(world)) {
        return 0;
    }
    fr_capture capture;
    fr_capture_take(&capture, world, index);
    fr_rules_header header = fr_rules_header_of(world);
    fr_wire wire = fr_wire_writer(buffer, capacity);
    walk_capture(&wire, &header, &capture);
    if (wire.size > FRAY_MAX_CAPTURE_SIZE) {
        capture.ability_count = capture.aura_values.count = 0;
        wire = fr_wire_writer(buffer, capacity);
        walk_capture(&wire, &header, &capture);
    }
    return wire.size;
}
