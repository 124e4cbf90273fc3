/* Steps the predictor's world with all that it can foresee of an input, and no more. */
#include "predict/replica.h"

#include "fray/events.h"
#include "fray/world.h"
#include "predict/foresight.h"
#include "state/clock.h"

/* The order with its target removed, as the replica can run it; of type 0 if it cannot. */
static fray_order predictable_order(const fr_replica *replica, const fray_order *given)
{
    fray_order order = {.type = given->type, .def = given->def, .value = given->value};
    if (order.type == FRAY_ORDER_USE && order.def && order.def <= replica->header.item_count) {
        order.type = FRAY_ORDER_CAST;
        order.def = fr_defs_item(replica->defs, given->def)->ability;
    }
    if (order.type == FRAY_ORDER_CAST && order.def && order.def <= replica->header.ability_count) {
        order.point = given->point;
        order.flags = given->flags & FRAY_ORDER_AT_POINT;
        return fr_replica_is_for_ground(replica, order.def) && !order.flags ? (fray_order){0}
                                                                            : order;
    }
    if (order.type == FRAY_ORDER_FACE && given->flags & FRAY_ORDER_AT_POINT) {
        order.point = given->point;
        order.flags = FRAY_ORDER_AT_POINT;
        return order;
    }
    bool needs_no_target = order.type == FRAY_ORDER_STOP || order.type == FRAY_ORDER_RELEASE ||
                           order.type == FRAY_ORDER_POSTURE;
    return needs_no_target ? order : (fray_order){0};
}

bool fr_replica_is_stationary_cast(const fr_replica *replica, const fray_order *order)
{
    fray_order cast = predictable_order(replica, order);
    if (cast.type != FRAY_ORDER_CAST) {
        return false;
    }
    const fr_ability *ability = fr_defs_ability(replica->defs, cast.def);
    bool takes_time =
        ability->cast_time > 0 || ability->channel_time > 0 || ability->charge_time > 0;
    return takes_time && !ability->while_moving;
}

/*
 * Whether a cast that may execute in this tick can be run. If not, the replica awaits the server.
 * Ask in the order in which they would execute.
 */
static bool admit(fr_replica *replica, fray_def ability, bool *may_auras_change)
{
    bool lacks_values =
        replica->has_formulas[ability - 1] &&
        (!replica->has_values[ability - 1] || replica->are_values_stale || *may_auras_change);
    replica->awaits_server |=
        lacks_values || replica->header.foresights[ability - 1] == FR_FORESEES_NOTHING;
    *may_auras_change |=
        (fr_defs_ability(replica->defs, ability)->effect_types & FR_AURA_CHANGES) != 0;
    return !replica->awaits_server;
}

static bool executes_next(const fr_replica *replica, const fray_input *input)
{
    const fray_world *world = replica->world;
    const fr_caster *caster = &world->casters[replica->index];
    const fr_ability *ability = fr_defs_ability(replica->defs, caster->cast.ability);
    for (size_t i = 0; caster->stage == FR_CAST_CHARGING && i < input->order_count; i++) {
        if (input->orders[i].type == FRAY_ORDER_RELEASE) {
            return true;
        }
    }
    bool goes_on =
        caster->stage == FR_CAST_WINDING && ability->channel_time + ability->charge_time > 0;
    return !goes_on && caster->due <= fr_time_of_tick(world, world->ticks + 1);
}

/* A cast ends when it would have, and a channel goes on, but neither costs or does anything. */
static void skip_execution(fr_replica *replica)
{
    fr_caster *caster = &replica->world->casters[replica->index];
    const fr_ability *ability = fr_defs_ability(replica->defs, caster->cast.ability);
    if (caster->stage == FR_CAST_CHANNELLING &&
        caster->due + ability->channel_period <= caster->started + ability->channel_time) {
        caster->due += ability->channel_period;
    } else {
        fr_cast_cancel(replica->world, replica->index);
    }
}

static void admit_casts_under_way(fr_replica *replica, const fray_input *input,
                                  bool *may_auras_change)
{
    fr_caster *caster = &replica->world->casters[replica->index];
    if (caster->cast.ability && !executes_next(replica, input)) {
        return;
    }
    if (caster->cast.ability && !admit(replica, caster->cast.ability, may_auras_change)) {
        skip_execution(replica);
    }
    if (fr_has_queued_cast(caster) &&
        !admit(replica, caster->extra->queued.ability, may_auras_change)) {
        caster->extra->queued = (fr_cast){0};
    }
}

static bool may_change_sheet(fray_order_type type)
{
    return type == FRAY_ORDER_USE || type == FRAY_ORDER_EQUIP || type == FRAY_ORDER_UNEQUIP ||
           type == FRAY_ORDER_TALK || type == FRAY_ORDER_REPLY;
}

static fray_status submit_orders(fr_replica *replica, const fray_input *input)
{
    bool may_auras_change = false;
    admit_casts_under_way(replica, input, &may_auras_change);
    fray_status status = FRAY_OK;
    for (size_t i = 0; i < input->order_count; i++) {
        fray_order order = predictable_order(replica, &input->orders[i]);
        bool runs = order.type == FRAY_ORDER_CAST ? admit(replica, order.def, &may_auras_change)
                                                  : order.type != 0;
        replica->are_values_stale |= may_change_sheet(input->orders[i].type);
        /* A dash after this would go the wrong way. */
        replica->awaits_server |= input->orders[i].type == FRAY_ORDER_FACE && !runs;
        order.actor = replica->player;
        order.sequence = replica->sequence;
        order.flags |= FRAY_ORDER_WITH_INPUT;
        /* A malformed order is ignored, as it is on the server. */
        if (runs && fray_world_submit(replica->world, &order) == FRAY_ERROR_MEMORY) {
            status = FRAY_ERROR_MEMORY;
        }
    }
    return status;
}

static void note_consequences(fr_replica *replica, uint32_t aura_revision)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(replica->world, &count);
    for (size_t i = 0; i < count; i++) {
        replica->awaits_server |=
            events[i].type == FRAY_EVENT_CAST &&
            replica->header.foresights[events[i].ability - 1] != FR_FORESEES_ALL;
    }
    if (replica->world->aura_sets[replica->index].revision != aura_revision) {
        replica->are_values_stale = true;
        replica->awaits_server |= replica->has_derived_stats;
    }
}

fray_status fr_replica_step(fr_replica *replica, const fray_input *input)
{
    uint32_t aura_revision = replica->world->aura_sets[replica->index].revision;
    fray_order steering = {.type = FRAY_ORDER_INPUT,
                           .flags = input->sprint ? FRAY_ORDER_SPRINT : 0,
                           .sequence = ++replica->sequence,
                           .actor = replica->player,
                           .point = fr_replica_is_feared(replica) ? (fray_point){0, 0}
                                                                  : input->direction};
    fray_status steered = fray_world_submit(replica->world, &steering);
    fray_status ordered = submit_orders(replica, input);
    fray_status stepped = fray_world_step(replica->world);
    note_consequences(replica, aura_revision);
    return steered != FRAY_OK ? steered : ordered != FRAY_OK ? ordered : stepped;
}
