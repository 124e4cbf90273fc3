/* Plays a scenario through the public API, as any host would. */
#include "tools/play.h"

#include "fray/fray.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Far less than a tick, and far more than the error in a time such as 0.3 x 10. */
#define TICK_TOLERANCE 1e-4

int64_t play_tick_from(const play *p, double time)
{
    return (int64_t)ceil(time * p->tick_rate - TICK_TOLERANCE);
}

int64_t play_tick_until(const play *p, double time)
{
    return (int64_t)floor(time * p->tick_rate + TICK_TOLERANCE);
}

/* Where the entity's member is, or belongs. */
static size_t position_of(const play *p, fray_entity entity)
{
    size_t low = 0;
    for (size_t high = p->member_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (p->members[middle].entity.id < entity.id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const play_member *play_member_of(const play *p, fray_entity entity)
{
    size_t position = position_of(p, entity);
    bool is_found = position < p->member_count && p->members[position].entity.id == entity.id;
    return is_found ? &p->members[position] : NULL;
}

const char *play_label(const play *p, fray_entity entity)
{
    const play_member *member = play_member_of(p, entity);
    return member ? member->label : NULL;
}

fray_entity play_find(const play *p, const char *label)
{
    for (size_t i = 0; i < p->member_count; i++) {
        if (fray_id_compare(p->members[i].label, label) == 0) {
            return p->members[i].entity;
        }
    }
    return (fray_entity){0};
}

static fray_status add_member(play *p, fray_entity entity, int32_t actor, const char *label)
{
    if (p->member_count == p->member_capacity) {
        size_t capacity = 2 * p->member_capacity + 16;
        play_member *members = realloc(p->members, capacity * sizeof *members);
        if (!members) {
            return FRAY_ERROR_MEMORY;
        }
        p->members = members;
        p->member_capacity = capacity;
    }
    size_t position = position_of(p, entity);
    play_member *place = &p->members[position];
    memmove(place + 1, place, (p->member_count++ - position) * sizeof *place);
    *place = (play_member){entity, actor, strdup(label)};
    return place->label ? FRAY_OK : FRAY_ERROR_MEMORY;
}

static fray_status meet(play *p, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    if (play_member_of(p, entity) || fray_creature_get(p->world, entity, &creature) != FRAY_OK) {
        return FRAY_OK;
    }
    char label[FRAY_MAX_NAME_LENGTH + 32];
    const char *mob = fray_defs_id(p->scenario->defs, creature.kind, creature.def);
    bool is_fit = mob && strlen(mob) <= FRAY_MAX_NAME_LENGTH;
    snprintf(label, sizeof label, "%s#%zu", is_fit ? mob : "creature", ++p->extra_count);
    return add_member(p, entity, FRAY_NO_ACTOR, label);
}

static fray_entity entity_of(const play *p, int32_t actor)
{
    return actor == FRAY_NO_ACTOR ? (fray_entity){0} : p->actors[actor];
}

static fray_status spawn_actor(play *p, int32_t number)
{
    const fray_actor *actor = &p->scenario->actors[number];
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_MOB;
    spawn.def = actor->mob;
    spawn.is_player = actor->is_player;
    spawn.at = actor->at;
    spawn.owner = entity_of(p, actor->owner);
    spawn.stance = actor->stance;
    spawn.group = actor->group;
    spawn.role = actor->role;
    fray_status status = recorder_spawn(p->recording, p->world, &spawn, &p->actors[number]);
    return status == FRAY_OK ? add_member(p, p->actors[number], number, actor->id) : status;
}

/* The actor itself, unless an owner of it has yet to be spawned. */
static int32_t first_to_spawn(const play *p, int32_t actor)
{
    const fray_actor *actors = p->scenario->actors;
    while (actors[actor].owner != FRAY_NO_ACTOR && !p->actors[actors[actor].owner].id) {
        actor = actors[actor].owner;
    }
    return actor;
}

static fray_status populate(play *p)
{
    fray_status status = FRAY_OK;
    for (int32_t actor = 0; (size_t)actor < p->scenario->actor_count; actor++) {
        while (status == FRAY_OK && !p->actors[actor].id) {
            status = spawn_actor(p, first_to_spawn(p, actor));
        }
    }
    fray_entity entity = {0};
    while (status == FRAY_OK && (entity = fray_world_next(p->world, entity)).id) {
        status = meet(p, entity);
    }
    return status;
}

static fray_world_def world_def_of(const fray_scenario *scenario)
{
    fray_world_def def = fray_world_defaults();
    def.defs = scenario->defs;
    def.zone = scenario->zone;
    def.keep_awake = true;
    return def;
}

fray_status play_start(play *p, const fray_scenario *scenario, uint64_t seed, int32_t tick_rate)
{
    return play_start_recorded(p, scenario, seed, tick_rate, NULL);
}

fray_status play_start_recorded(play *p, const fray_scenario *scenario, uint64_t seed,
                                int32_t tick_rate, recorder *recording)
{
    *p = (play){.scenario = scenario, .recording = recording};
    p->actors = calloc(scenario->actor_count + 1, sizeof *p->actors);
    fray_world_def def = world_def_of(scenario);
    def.seed = seed;
    def.tick_rate = tick_rate;
    fray_status status =
        p->actors ? recorder_create_world(recording, &def, &p->world) : FRAY_ERROR_MEMORY;
    if (status != FRAY_OK) {
        return status;
    }
    p->tick_rate = fray_world_tick_rate(p->world);
    p->last_tick = play_tick_from(p, scenario->duration);
    return populate(p);
}

void play_finish(play *p)
{
    for (size_t i = 0; i < p->member_count; i++) {
        free(p->members[i].label);
    }
    free(p->members);
    free(p->actors);
    fray_world_destroy(p->world);
    *p = (play){0};
}

bool play_is_over(const play *p)
{
    return p->tick >= p->last_tick;
}

fray_status play_submit_steps(play *p)
{
    fray_status status = FRAY_OK;
    for (; status == FRAY_OK && p->next_step < p->scenario->step_count; p->next_step++) {
        const fray_step *step = &p->scenario->steps[p->next_step];
        if (play_tick_from(p, step->time) > p->tick) {
            break;
        }
        fray_order order = step->order;
        order.actor = entity_of(p, step->actor);
        order.target = entity_of(p, step->target);
        status = recorder_submit(p->recording, p->world, &order);
    }
    return status;
}

static fray_status follow_warp(play *p, const fray_event *warp)
{
    fray_order order = {.actor = warp->target};
    if (warp->value == fray_world_zone(p->world)) {
        order.type = FRAY_ORDER_TELEPORT;
        order.point = warp->point;
    } else {
        order.type = FRAY_ORDER_DESPAWN;
        order.flags = FRAY_ORDER_TRANSFER;
    }
    return recorder_submit(p->recording, p->world, &order);
}

fray_status play_advance(play *p)
{
    fray_status status = play_submit_steps(p);
    if (status != FRAY_OK) {
        return status;
    }
    status = recorder_step(p->recording, p->world);
    p->tick++;
    size_t count = 0;
    const fray_event *events = fray_world_events(p->world, &count);
    for (size_t i = 0; i < count && status == FRAY_OK; i++) {
        if (events[i].type == FRAY_EVENT_SPAWN) {
            status = meet(p, events[i].target);
        } else if (events[i].type == FRAY_EVENT_WARP) {
            status = follow_warp(p, &events[i]);
        }
    }
    return status;
}

fray_status play_save_and_load(play *p, fray_buffer *buffer)
{
    fray_world_def def = world_def_of(p->scenario);
    fray_world *loaded = NULL;
    fray_status status = fray_world_save(p->world, buffer);
    if (status == FRAY_OK) {
        status = fray_world_load(&def, buffer->data, buffer->size, &loaded);
    }
    if (status == FRAY_OK) {
        fray_world_destroy(p->world);
        p->world = loaded;
    }
    return status;
}
