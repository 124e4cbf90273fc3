/* Takes a capture from a server's world, and writes and reads its bytes. */
#include "predict/capture.h"

#include "base/memory.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "fray/terrain.h"
#include "movement/movement.h"
#include "predict/wire.h"
#include "state/sheet.h"

#define MAX_TICKS (INT64_C(1) << 40)
#define MAX_RADIUS (INT64_C(64) * FR_TILE)

static const fr_stat captured_stats[] = {FR_STAT_MP_MAX,   FR_STAT_EP_MAX,
                                         FR_STAT_MP_REGEN, FR_STAT_EP_REGEN,
                                         FR_STAT_SPEED,    FR_STAT_SPEED_MULTIPLIER};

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
    for (size_t i = 0; i < FR_COUNT(captured_stats); i++) {
        fr_fixed *stat = &capture->base_stats[captured_stats[i]];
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
        walk_cast(wire, header, &capture->queued);
    }
    fr_wire_deadline(wire, &caster->global_ready, now);
    fr_wire_deadline(wire, &caster->recovery_ends, now);
    FR_WIRE(wire, uint32_t, capture->cooldown_count, 0, FR_MAX_CAPTURED_COOLDOWNS);
    for (uint32_t i = 0; i < capture->cooldown_count; i++) {
        FR_WIRE(wire, fray_def, capture->cooldowns[i].ability, 1, header->ability_count);
        fr_wire_deadline(wire, &capture->cooldowns[i].ready, now);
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

static void walk_capture(fr_wire *wire, const fr_rules_header *header, fr_capture *capture)
{
    fr_body *body = &capture->body;
    bool *const flags[] = {
        &body->has_moved,
        &body->is_moving,
        &body->is_sprinting,
        &body->is_exhausted,
        &body->is_flying,
        &body->is_locked,
        &capture->is_led,
        &capture->is_down,
        &capture->can_fly,
        &capture->caster.has_paid,
        &capture->caster.is_rooted_by_cast,
    };
    FR_WIRE(wire, int64_t, capture->ticks, 0, MAX_TICKS);
    FR_WIRE(wire, uint32_t, capture->last_input, 0, UINT32_MAX);
    FR_WIRE(wire, uint32_t, capture->waiting_inputs, 0, UINT16_MAX);
    fr_wire_flags(wire, flags, FR_COUNT(flags));
    walk_body(wire, header, body);
    walk_vitals(wire, header, capture);
    walk_caster(wire, header, capture);
    walk_auras(wire, header, capture);
}

bool fr_capture_read(fr_capture *capture, const fr_rules_header *header, const void *bytes,
                     size_t size)
{
    fr_wire wire = fr_wire_reader(bytes, size);
    *capture = (fr_capture){0};
    walk_capture(&wire, header, capture);
    return fr_wire_is_complete(&wire);
}

static bool changes_captured_stat(const fr_effect *effect)
{
    for (size_t i = 0; effect->type == FRAY_EFFECT_STAT && i < FR_COUNT(captured_stats); i++) {
        if (effect->stat == captured_stats[i]) {
            return true;
        }
    }
    return false;
}

/*
 * Pulses and shields only touch HP, which is not predicted. An aura in a group matters whatever its
 * effects, since it can suppress another.
 */
static bool affects_prediction(const fr_aura *aura)
{
    const fr_effect_set not_by_type =
        FR_EFFECT_BIT(FRAY_EFFECT_PERIODIC_DAMAGE) | FR_EFFECT_BIT(FRAY_EFFECT_PERIODIC_HEAL) |
        FR_EFFECT_BIT(FRAY_EFFECT_ABSORB) | FR_EFFECT_BIT(FRAY_EFFECT_STAT);
    bool matters =
        aura->group || (aura->effect_types & FR_EFFECTS_WITH(FR_PREDICTED) & ~not_by_type);
    for (size_t i = 0; !matters && i < aura->effect_count; i++) {
        matters = changes_captured_stat(&aura->effects[i]);
    }
    return matters;
}

static void take_auras(const fray_world *world, fr_index index, fr_capture *capture)
{
    capture->aura_count = 0;
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        if (capture->aura_count < FR_MAX_CAPTURED_AURAS &&
            affects_prediction(fr_defs_aura(world->defs, instance->aura))) {
            fr_aura_instance *taken = &capture->auras[capture->aura_count++];
            *taken = *instance;
            taken->source.id = fr_index_of(world, instance->source) == index;
        }
    }
}

static void take_caster(const fray_world *world, fr_index index, fr_capture *capture)
{
    const fr_caster *caster = &world->casters[index];
    capture->attack = fr_attack_of(world, index);
    capture->caster = *caster;
    capture->queued = caster->queued ? *caster->queued : (fr_cast){0};
    capture->cooldown_count = 0;
    FR_EACH (const fr_cooldown, cooldown, caster->cooldowns) {
        if (capture->cooldown_count < FR_MAX_CAPTURED_COOLDOWNS && cooldown->ready > world->now) {
            capture->cooldowns[capture->cooldown_count++] = *cooldown;
        }
    }
}

static void take_vitals(const fray_world *world, fr_index index, fr_capture *capture)
{
    for (size_t i = 0; i < FR_COUNT(captured_stats); i++) {
        capture->base_stats[captured_stats[i]] = fr_base_stat_of(world, index, captured_stats[i]);
    }
    capture->mp = fr_pool_units_of(world, index, FRAY_POOL_MP);
    capture->ep = fr_pool_units_of(world, index, FRAY_POOL_EP);
    capture->can_fly = fr_def_of(world, index)->can_fly;
    capture->immunities = fr_def_of(world, index)->immunities;
    capture->emotion = world->vitals[index].emotion;
    capture->rest = world->vitals[index].rest;
    capture->combat_state = world->fighters[index].state;
    capture->combat_state_ends = world->fighters[index].state_ends;
    capture->promotion = world->fighters[index].promotion;
}

size_t fray_prediction_capture(const fray_world *world, fray_entity entity, void *buffer,
                               size_t capacity)
{
    fr_index index = world ? fr_index_of(world, entity) : FR_NOBODY;
    if (index == FR_NOBODY || fr_is_host_zone(world)) {
        return 0;
    }
    fr_capture capture; /* not zeroed: it is large, and this runs for every client in every tick */
    capture.ticks = world->ticks;
    capture.last_input = fr_input_last(world, index);
    capture.waiting_inputs = fr_input_count(world, index);
    capture.is_led = fr_move_goal(world, index) != FR_GOAL_NONE;
    capture.is_down = !fr_is_active(world, index);
    capture.body = world->bodies[index];
    take_vitals(world, index, &capture);
    take_caster(world, index, &capture);
    take_auras(world, index, &capture);

    fr_rules_header header = fr_rules_header_of(world);
    fr_wire wire = fr_wire_writer(buffer, capacity);
    walk_capture(&wire, &header, &capture);
    return wire.size;
}
