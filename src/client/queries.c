/* What the host reads, in the same structs that a world gives. */
#include "client/state.h"

#include <math.h>

const char *fray_client_received(const fray_client *client)
{
    return client ? client->received : "";
}

const fray_event *fray_client_events(const fray_client *client, size_t *count)
{
    if (count) {
        *count = client ? client->event_count : 0;
    }
    return client ? client->events.data : NULL;
}

const fray_message *fray_client_message(const fray_client *client, const char *name)
{
    const fr_pb_field *field = client ? fr_pb_named(&fr_pb_ServerMessage, name) : NULL;
    if (field) {
        return client->messages[field - fr_pb_ServerMessage.fields].root;
    }
    field = client ? fr_pb_named(&fr_pb_WorldSnapshot, name) : NULL;
    return field ? client->own_parts[field - fr_pb_WorldSnapshot.fields].root : NULL;
}

const fray_message *fray_client_definition(const fray_client *client, fray_kind kind, fray_def def)
{
    static const char *const lists[] = {
        [FRAY_KIND_ABILITY] = "abilities", [FRAY_KIND_AURA] = "auras",
        [FRAY_KIND_MOB] = "mobs",          [FRAY_KIND_CLASS] = "classes",
        [FRAY_KIND_ITEM] = "items",        [FRAY_KIND_RESOURCE] = "resources",
        [FRAY_KIND_QUEST] = "quests",
    };
    if ((size_t)kind >= FR_CLIENT_COUNT(lists) || def == 0) {
        return NULL;
    }
    return fray_message_child(fray_client_message(client, "catalog"), lists[kind], def - 1);
}

fray_def fray_client_find(const fray_client *client, fray_kind kind, const char *id)
{
    for (fray_def def = 1;; def++) {
        const fray_message *definition = fray_client_definition(client, kind, def);
        if (!definition || fray_id_compare(fray_message_text(definition, "id", 0), id) == 0) {
            return definition ? def : 0;
        }
    }
}

fray_status fray_client_get(const fray_client *client, fray_client_info *info)
{
    if (!client) {
        return FRAY_ERROR_ARGUMENT;
    }
    const fr_client_zone *zone = &client->zone;
    double due = zone->predictor ? 0 : fmin(client->inputs.next_due, client->session.next_ping);
    const fray_client_info ours = {.self = {zone->self},
                                   .tick = zone->tick,
                                   .tick_rate = zone->tick_rate,
                                   .width = zone->width,
                                   .height = zone->height,
                                   .creature_count = zone->creatures.count,
                                   .last_input_sent = client->inputs.last_sent,
                                   .last_input_used = client->inputs.last_used,
                                   .round_trip = client->session.round_trip,
                                   .idle_time = fmax(due - client->time, 0),
                                   .tiles = zone->tiles.data,
                                   .predictor = zone->predictor};
    return fr_client_copy_sized(info, &ours, info, sizeof ours) ? FRAY_OK : FRAY_ERROR_ARGUMENT;
}

/* Counts down between snapshots too, and stops at 0. */
static double seconds_until(const fray_client *client, double tick)
{
    const fr_client_zone *zone = &client->zone;
    double left = (tick - (double)zone->tick) / zone->tick_rate - (client->time - zone->tick_time);
    return left > 0 ? left : 0;
}

/* False unless it is the client's own character, and that is predicted. */
static bool predict(const fray_client *client, const fr_seen *seen, fray_prediction *prediction)
{
    const fr_client_zone *zone = &client->zone;
    if (seen->id != zone->self || !zone->predictor) {
        return false;
    }
    prediction->struct_size = sizeof *prediction;
    return fray_predictor_get(zone->predictor, prediction) == FRAY_OK;
}

static fray_point drawn_position(const fr_client_zone *zone, const fr_seen *seen)
{
    uint32_t slot = fr_creatures_slot_of(&zone->creatures, seen);
    const fr_seen_body *body = fr_creatures_body_of(&zone->creatures, seen);
    /* `has_jumped` is still set if a snapshot failed before the interpolator was told of it. */
    return zone->interpolator && !body->has_jumped
               ? fray_interpolator_picture(zone->interpolator, slot)
               : fr_seen_position(body);
}

static fray_point facing_of(const fr_seen_body *body)
{
    if (body->facing != FR_FACES_ITS_MOVE) {
        double angle = body->facing * (6.283185307179586 / FR_FACINGS_PER_TURN);
        return (fray_point){cos(angle), sin(angle)};
    }
    double x = body->move_x;
    double y = body->move_y;
    double length = sqrt(x * x + y * y);
    return length > 0 ? (fray_point){x / length, y / length} : (fray_point){1, 0};
}

static fray_look look_of(const fray_client *client, const fr_seen *seen)
{
    const fr_seen_body *body = fr_creatures_body_of(&client->zone.creatures, seen);
    fray_prediction prediction;
    bool is_predicted = predict(client, seen, &prediction);
    fray_point position = is_predicted ? prediction.picture : drawn_position(&client->zone, seen);
    fray_point facing = is_predicted ? prediction.facing : facing_of(body);
    return (fray_look){.entity = {seen->id},
                       .target = {seen->state.target},
                       .x = (float)position.x,
                       .y = (float)position.y,
                       .facing_x = (float)facing.x,
                       .facing_y = (float)facing.y,
                       .hp = (float)body->hp,
                       .hp_max = (float)seen->pools.hp_max,
                       .flags = seen->status.flags,
                       .casting = is_predicted ? prediction.casting : seen->status.casting,
                       .aura_revision = seen->aura_revision,
                       .emotion = seen->state.emotion,
                       .behavior = seen->state.behavior,
                       .combat = seen->state.combat,
                       .posture = seen->status.posture};
}

size_t fray_client_looks(const fray_client *client, fray_look *looks, size_t capacity)
{
    if (!client) {
        return 0;
    }
    const fr_creatures *all = &client->zone.creatures;
    size_t count = 0;
    for (uint32_t slot = 0; looks && slot < all->slot_count && count < capacity; slot++) {
        const fr_seen *seen = fr_creatures_at(all, slot);
        if (seen) {
            looks[count++] = look_of(client, seen);
        }
    }
    return all->count;
}

static fray_creature describe(const fray_client *client, const fr_seen *seen)
{
    const fr_seen_body *body = fr_creatures_body_of(&client->zone.creatures, seen);
    const fr_seen_status *status = &seen->status;
    double cast_ticks = (double)status->cast_end_tick - (double)status->cast_start_tick;
    return (fray_creature){
        .kind = seen->character_class ? FRAY_KIND_CLASS : FRAY_KIND_MOB,
        .def = seen->character_class ? seen->character_class : seen->mob,
        .name = seen->name.data,
        .faction = seen->faction.data,
        .flags = status->flags,
        .position = drawn_position(&client->zone, seen),
        .facing = facing_of(body),
        .radius = seen->radius,
        .size = (int32_t)seen->size,
        .hp = body->hp,
        .hp_max = seen->pools.hp_max,
        .mp = seen->pools.mp,
        .mp_max = seen->pools.mp_max,
        .ep = seen->pools.ep,
        .ep_max = seen->pools.ep_max,
        .emotion = seen->state.emotion,
        .behavior = seen->state.behavior,
        .combat = seen->state.combat,
        .posture = status->posture,
        .disengage_remaining = seconds_until(client, seen->state.disengage_tick),
        .target = {seen->state.target},
        .owner = {seen->owner},
        .casting = status->casting,
        .cast_target = {status->cast_target},
        .cast_duration = cast_ticks / client->zone.tick_rate,
        .cast_remaining = seconds_until(client, (double)status->cast_end_tick),
    };
}

/* Only a creature's own player is sent these. */
static void add_private_state(const fray_client *client, fray_creature *self)
{
    const fray_message *own = fray_client_message(client, "own");
    const fray_message *abilities = fray_client_message(client, "abilities");
    self->speed = fray_message_number(own, "speed", 0);
    self->respawn_remaining = seconds_until(client, fray_message_number(own, "respawn_tick", 0));
    self->attack = (fray_def)fray_message_integer(abilities, "attack", 0);
    self->global_cooldown_remaining =
        seconds_until(client, fray_message_number(abilities, "global_ready_tick", 0));
    self->last_input = client->inputs.last_used;
    self->waiting_inputs = client->inputs.queued;
    self->sheet_revision = client->zone.sheet_revision;
}

static void add_prediction(const fray_prediction *prediction, fray_creature *self)
{
    self->position = prediction->picture;
    self->facing = prediction->facing;
    self->mp = floor(prediction->mp);
    self->ep = floor(prediction->ep);
    self->flags &= ~(uint32_t)FRAY_IS_SPRINTING;
    self->flags |= prediction->is_sprinting ? FRAY_IS_SPRINTING : 0;
    self->casting = prediction->casting;
    self->cast_duration = prediction->cast_duration;
    self->cast_remaining = prediction->cast_remaining;
}

static const fr_seen *find(const fray_client *client, fray_entity entity)
{
    return client ? fr_creatures_find(&client->zone.creatures, entity.id) : NULL;
}

fray_status fray_client_creature(const fray_client *client, fray_entity entity,
                                 fray_creature *creature)
{
    const fr_seen *seen = find(client, entity);
    if (!seen) {
        return client && creature ? FRAY_ERROR_STALE : FRAY_ERROR_ARGUMENT;
    }
    fray_creature ours = describe(client, seen);
    fray_prediction prediction;
    if (seen->id == client->zone.self) {
        add_private_state(client, &ours);
    }
    if (predict(client, seen, &prediction)) {
        add_prediction(&prediction, &ours);
    }
    return fr_client_copy_sized(creature, &ours, creature, sizeof ours) ? FRAY_OK
                                                                        : FRAY_ERROR_ARGUMENT;
}

size_t fray_client_auras(const fray_client *client, fray_entity entity, fray_aura_state *auras,
                         size_t capacity)
{
    const fr_seen *seen = find(client, entity);
    size_t count = seen ? seen->aura_count : 0;
    for (size_t i = 0; auras && i < count && i < capacity; i++) {
        const fr_seen_aura *aura = (const fr_seen_aura *)seen->auras.data + i;
        bool expires = aura->end_tick != 0;
        auras[i] = (fray_aura_state){
            .aura = aura->aura,
            .stacks = (int32_t)aura->stacks,
            .source = {aura->source},
            .duration = expires ? aura->duration : FRAY_UNSET,
            .remaining = expires ? seconds_until(client, (double)aura->end_tick) : FRAY_UNSET,
            .is_suppressed = aura->is_suppressed,
        };
    }
    return count;
}

static fray_pool_state pool_at(const fray_client *client, const fr_seen *seen, size_t position)
{
    if (position > FRAY_POOL_EP) {
        const fr_seen_resource *resource = &seen->resources[position - FRAY_POOL_EP - 1];
        return (fray_pool_state){.pool = FRAY_POOL_EP + resource->resource,
                                 .value = resource->current,
                                 .max = resource->max};
    }
    const fr_seen_pools *pools = &seen->pools;
    const uint32_t points[][2] = {
        {fr_creatures_body_of(&client->zone.creatures, seen)->hp, pools->hp_max},
        {pools->mp, pools->mp_max},
        {pools->ep, pools->ep_max}};
    return (fray_pool_state){
        .pool = (uint32_t)position, .value = points[position][0], .max = points[position][1]};
}

size_t fray_client_pools(const fray_client *client, fray_entity entity, fray_pool_state *pools,
                         size_t capacity)
{
    const fr_seen *seen = find(client, entity);
    size_t count = seen ? FRAY_POOL_EP + 1 + seen->resource_count : 0;
    for (size_t i = 0; pools && i < count && i < capacity; i++) {
        pools[i] = pool_at(client, seen, i);
        if (seen->id == client->zone.self &&
            fray_predictor_pool(client->zone.predictor, pools[i].pool, &pools[i]) == FRAY_OK) {
            pools[i].value = floor(pools[i].value);
            pools[i].max = floor(pools[i].max);
        }
    }
    return count;
}

bool fray_client_is_hostile(const fray_client *client, fray_entity entity)
{
    const fr_seen *seen = find(client, entity);
    return seen && seen->is_hostile;
}

static const fray_message *find_learnt(const fray_message *abilities, fray_def ability)
{
    for (size_t i = 0;; i++) {
        const fray_message *state = fray_message_child(abilities, "abilities", i);
        if (!state || fray_message_integer(state, "ability", 0) == ability) {
            return state;
        }
    }
}

fray_refusal fray_client_check(const fray_client *client, fray_def ability, double *wait)
{
    const fray_message *abilities = fray_client_message(client, "abilities");
    const fray_message *state = find_learnt(abilities, ability);
    if (wait) {
        *wait = 0;
    }
    if (fray_client_state_of(client) != FRAY_CLIENT_PLAYING) {
        return FRAY_REFUSAL_STALE_ACTOR;
    }
    if (!state) {
        return FRAY_REFUSAL_UNKNOWN;
    }
    if (client->zone.predictor) {
        return fray_predictor_check(client->zone.predictor, ability, wait);
    }
    const fray_message *def = fray_client_definition(client, FRAY_KIND_ABILITY, ability);
    double ready = fray_message_number(state, "ready_tick", 0);
    if (!fray_message_integer(def, "off_global_cooldown", 0)) {
        ready = fmax(ready, fray_message_number(abilities, "global_ready_tick", 0));
    }
    double left = seconds_until(client, ready);
    if (wait) {
        *wait = left;
    }
    return left > 0 ? FRAY_REFUSAL_COOLDOWN : FRAY_REFUSAL_NONE;
}

int32_t fray_client_charges(const fray_client *client, fray_def ability)
{
    const fray_message *state = find_learnt(fray_client_message(client, "abilities"), ability);
    if (!state) {
        return 0;
    }
    int32_t predicted = fray_predictor_charges(client->zone.predictor, ability);
    int32_t sent = (int32_t)fray_message_integer(state, "charges", 0);
    if (predicted >= 0 || sent > 0) {
        return predicted >= 0 ? predicted : sent;
    }
    return seconds_until(client, fray_message_number(state, "ready_tick", 0)) == 0;
}

static fray_lasting_area area_of(const fray_client *client, const fray_message *sent)
{
    fray_lasting_area area = {
        .id = (uint32_t)fray_message_integer(sent, "id", 0),
        .ability = (fray_def)fray_message_integer(sent, "ability", 0),
        .source = {(uint64_t)fray_message_integer(sent, "source", 0)},
        .point = {fray_message_number(sent, "x", 0), fray_message_number(sent, "y", 0)},
        .direction = {fray_message_number(sent, "direction_x", 0),
                      fray_message_number(sent, "direction_y", 0)},
        .remaining = seconds_until(client, fray_message_number(sent, "end_tick", 0)),
    };
    const fray_message *ability = fray_client_definition(client, FRAY_KIND_ABILITY, area.ability);
    const fr_seen *source = find(client, area.source);
    if (source && fray_message_integer(fray_message_child(ability, "area", 0), "follows", 0)) {
        fray_look look = look_of(client, source);
        area.point = (fray_point){look.x, look.y};
        area.direction = (fray_point){look.facing_x, look.facing_y};
    }
    return area;
}

size_t fray_client_areas(const fray_client *client, fray_lasting_area *areas, size_t capacity)
{
    const fray_message *all = fray_client_message(client, "areas");
    size_t count = fray_message_count(all, "areas");
    for (size_t i = 0; areas && i < count && i < capacity; i++) {
        areas[i] = area_of(client, fray_message_child(all, "areas", i));
    }
    return count;
}

bool fray_client_formula_range(const fray_client *client, uint32_t formula, double *low,
                               double *high)
{
    const fray_message *all = fray_client_message(client, "formulas");
    for (size_t i = 0; low && high && i < fray_message_count(all, "values"); i++) {
        const fray_message *value = fray_message_child(all, "values", i);
        if (fray_message_integer(value, "number", 0) == formula) {
            *low = fray_message_number(value, "low", 0);
            *high = fray_message_number(value, "high", 0);
            return true;
        }
    }
    return false;
}
