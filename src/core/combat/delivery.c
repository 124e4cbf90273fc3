/* Abilities between their execution and their effects: projectiles in flight, and areas. */
#include "combat/aura.h"
#include "combat/combat.h"
#include "combat/effects.h"
#include "combat/hostility.h"
#include "movement/movement.h"
#include "space/geometry.h"
#include "state/events.h"

typedef struct sweep {
    fray_world *world;
    const fr_area *area;
    fr_index source;
    fr_position origin;
    fr_point direction;
    fr_length least_cosine; /* of a cone */
} sweep;

static bool is_affected(const sweep *search, fr_index index)
{
    bool is_enemy = fr_is_hostile(search->world, search->source, index);
    switch (search->area->affects) {
    case FRAY_AFFECTS_ENEMIES:
        return is_enemy;
    case FRAY_AFFECTS_ALLIES:
        return !is_enemy;
    default:
        return index != search->source || search->area->shape == FRAY_SHAPE_CIRCLE;
    }
}

static bool is_in_shape(const sweep *search, fr_point offset)
{
    const fr_area *area = search->area;
    int64_t ahead = fr_dot(offset, search->direction) / FR_TILE;
    int64_t aside = fr_cross(search->direction, offset) / FR_TILE;
    switch (area->shape) {
    case FRAY_SHAPE_CONE:
        return ahead + 2 >= (int64_t)fr_point_length(offset) * search->least_cosine / FR_TILE;
    case FRAY_SHAPE_LINE:
        return ahead >= 0 && ahead <= area->length && 2 * fr_max(aside, -aside) <= area->width;
    default:
        return true;
    }
}

static bool collect(void *context, fr_index index)
{
    const sweep *search = context;
    fray_world *world = search->world;
    if (world->entities[index].life == FR_LIFE_DEAD || !is_affected(search, index)) {
        return true;
    }
    fr_position position = fr_position_of(world, index);
    if (is_in_shape(search, fr_offset(world, search->origin, position)) &&
        fr_has_sight(world, search->origin, position)) {
        return FR_PUSH(&world->store, world->combat->victims, index);
    }
    return true;
}

/* All are found before any is hit, since a knock-back moves them. */
static void hit_area(fray_world *world, fr_impact *impact, const fr_area *area)
{
    fr_position from = fr_position_of(world, impact->source);
    fr_point aim = fr_offset(world, from, impact->point);
    sweep search = {
        .world = world,
        .area = area,
        .source = impact->source,
        .origin = area->shape == FRAY_SHAPE_CIRCLE ? impact->point : from,
        .direction =
            fr_point_is_zero(aim) ? world->bodies[impact->source].facing : fr_direction(aim),
        .least_cosine = fr_cosine(fr_angle_from_degrees(area->angle / 2)),
    };
    fray_event *event = fr_emit(world, FRAY_EVENT_AREA, impact->source, impact->target);
    event->ability = impact->ability;
    fr_event_at(event, impact->point);
    if (impact->target == FR_NOBODY) {
        impact->origin = search.origin;
    }
    world->combat->victims.count = 0;
    fr_length radius = area->shape == FRAY_SHAPE_LINE ? area->length + area->width : area->radius;
    fr_visit_near(world, search.origin, radius, collect, &search);
    FR_EACH (const fr_index, victim, world->combat->victims) {
        fr_impact_hit(world, impact, *victim);
    }
}

static void land_ability(fray_world *world, const fr_delivery *delivery, fr_index source,
                         fr_index target)
{
    const fr_ability *ability = fr_defs_ability(world->defs, delivery->def);
    fr_impact impact = {
        .effects = ability->effects,
        .effect_count = ability->effect_count,
        .source = source,
        .ability = delivery->def,
        .target = target,
        .point = target == FR_NOBODY ? delivery->point : fr_position_of(world, target),
        .origin = fr_position_of(world, source),
        .power = delivery->power,
        .at = fr_max(delivery->at, world->begin),
        .is_reaction = delivery->is_reaction,
    };
    /* The caster moves first, so that a charge strikes from where it ends. */
    fr_impact_hit_source(world, &impact);
    if (ability->area) {
        hit_area(world, &impact, ability->area);
    } else {
        fr_impact_hit(world, &impact, target);
    }
}

static void land_aura(fray_world *world, const fr_delivery *delivery, fr_index source,
                      fr_index target)
{
    fr_aura_application application = {
        .aura = delivery->def,
        .source = delivery->source,
        .credit = fr_entity_at(world, fr_master_of(world, source)),
        .at = world->begin,
    };
    bool is_debuff = fr_defs_aura(world->defs, delivery->def)->kind == FRAY_AURA_DEBUFF;
    if (world->entities[target].life == FR_LIFE_DEAD ||
        (is_debuff && !fr_harm_gets_through(world, source, target, 0))) {
        return;
    }
    if (!fr_aura_apply(world, target, &application)) {
        fr_emit(world, FRAY_EVENT_MISS, source, target)->value = FRAY_MISS_IMMUNE;
    }
    if (!is_debuff) {
        fr_note_help(world, source, target);
    } else if (source != FR_NOBODY) {
        fr_provoke(world, source, target, 0);
    }
}

/* An ability outlives its caster's death, but is lost if the caster has left the world. */
static void land(fray_world *world, const fr_delivery *delivery)
{
    fr_index source = fr_index_of(world, delivery->source);
    fr_index target = fr_index_of(world, delivery->target);
    if (!delivery->def) {
        return; /* a reload took it away */
    }
    if (delivery->kind == FR_DELIVER_ABILITY && source != FR_NOBODY) {
        land_ability(world, delivery, source, target);
    } else if (delivery->kind == FR_DELIVER_AURA && target != FR_NOBODY) {
        land_aura(world, delivery, source, target);
    } else if (delivery->kind == FR_DELIVER_AURA_REMOVAL && target != FR_NOBODY) {
        fr_aura_remove(world, target, delivery->def, FR_AURA_APPLIED);
        fr_aura_remove(world, target, delivery->def, FR_AURA_INNATE);
    }
}

void fr_delivery_queue(fray_world *world, const fr_delivery *delivery)
{
    (void)FR_PUSH(&world->store, world->combat->deliveries, *delivery);
}

void fr_delivery_land_all(fray_world *world)
{
    fr_combat_queues *queues = world->combat;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queues->deliveries.count; i++) {
        fr_delivery delivery = queues->deliveries.items[i];
        if (delivery.at <= world->now) {
            land(world, &delivery);
        } else {
            queues->deliveries.items[kept++] = delivery;
        }
    }
    queues->deliveries.count = kept;
}

void fr_combat_invoke(fray_world *world, fr_index source, fray_def ability, fr_index target)
{
    bool is_for_self =
        target == FR_NOBODY || fr_defs_ability(world->defs, ability)->target == FRAY_TARGET_SELF;
    target = is_for_self ? source : target;
    fr_delivery delivery = {
        .source = fr_entity_at(world, source),
        .target = fr_entity_at(world, target),
        .point = fr_position_of(world, target),
        .power = FR_ONE,
        .def = ability,
        .is_reaction = true,
    };
    fray_event *event = fr_emit(world, FRAY_EVENT_CAST, source, target);
    event->ability = ability;
    fr_event_at(event, delivery.point);
    fr_delivery_queue(world, &delivery);
}

void fr_combat_set_aura(fray_world *world, fr_index source, fr_index target, fray_def aura,
                        bool is_on)
{
    fr_delivery delivery = {
        .source = fr_entity_at(world, source),
        .target = fr_entity_at(world, target),
        .def = aura,
        .kind = is_on ? FR_DELIVER_AURA : FR_DELIVER_AURA_REMOVAL,
    };
    fr_delivery_queue(world, &delivery);
}
