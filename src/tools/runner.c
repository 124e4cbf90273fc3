/* Plays a scenario through the public API, as any host would. */
#include "tools/runner.h"

#include "fray/fray.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In ticks. Absorbs floating-point error, so that 0.3 s at 10 Hz is tick 3 and not 4. */
#define TICK_TOLERANCE 1e-4

int64_t runner_tick_from(const runner *r, double time)
{
    return (int64_t)ceil(time * r->tick_rate - TICK_TOLERANCE);
}

int64_t runner_tick_until(const runner *r, double time)
{
    return (int64_t)floor(time * r->tick_rate + TICK_TOLERANCE);
}

/* Binary search: the index of the entity in `creatures`, or where it would be inserted. */
static size_t lower_bound(const runner *r, fray_entity entity)
{
    size_t low = 0;
    for (size_t high = r->creature_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (r->creatures[middle].entity.id < entity.id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const runner_creature *runner_creature_of(const runner *r, fray_entity entity)
{
    size_t position = lower_bound(r, entity);
    bool is_found = position < r->creature_count && r->creatures[position].entity.id == entity.id;
    return is_found ? &r->creatures[position] : NULL;
}

const char *runner_label(const runner *r, fray_entity entity)
{
    const runner_creature *tracked = runner_creature_of(r, entity);
    return tracked ? tracked->label : NULL;
}

fray_entity runner_find(const runner *r, const char *label)
{
    for (size_t i = 0; i < r->creature_count; i++) {
        if (fray_id_compare(r->creatures[i].label, label) == 0) {
            return r->creatures[i].entity;
        }
    }
    return (fray_entity){0};
}

static fray_status add_creature(runner *r, fray_entity entity, int32_t actor, const char *label)
{
    if (r->creature_count == r->creature_capacity) {
        size_t capacity = 2 * r->creature_capacity + 16;
        runner_creature *creatures = realloc(r->creatures, capacity * sizeof *creatures);
        if (!creatures) {
            return FRAY_ERROR_MEMORY;
        }
        r->creatures = creatures;
        r->creature_capacity = capacity;
    }
    size_t position = lower_bound(r, entity);
    runner_creature *slot = &r->creatures[position];
    memmove(slot + 1, slot, (r->creature_count++ - position) * sizeof *slot);
    *slot = (runner_creature){entity, actor, strdup(label)};
    return slot->label ? FRAY_OK : FRAY_ERROR_MEMORY;
}

static fray_status track_creature(runner *r, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    if (runner_creature_of(r, entity) ||
        fray_creature_get(r->world, entity, &creature) != FRAY_OK) {
        return FRAY_OK;
    }
    char label[FRAY_MAX_NAME_LENGTH + 32];
    const char *mob = fray_defs_id(r->scenario->defs, creature.kind, creature.def);
    bool fits = mob && strlen(mob) <= FRAY_MAX_NAME_LENGTH;
    snprintf(label, sizeof label, "%s#%zu", fits ? mob : "creature", ++r->unnamed_count);
    return add_creature(r, entity, FRAY_NO_ACTOR, label);
}

static fray_entity entity_of(const runner *r, int32_t actor)
{
    return actor == FRAY_NO_ACTOR ? (fray_entity){0} : r->actors[actor];
}

static fray_status spawn_actor(runner *r, int32_t number)
{
    const fray_actor *actor = &r->scenario->actors[number];
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_MOB;
    spawn.def = actor->mob;
    spawn.is_player = actor->is_player;
    spawn.at = actor->at;
    spawn.owner = entity_of(r, actor->owner);
    spawn.stance = actor->stance;
    spawn.group = actor->group;
    spawn.role = actor->role;
    fray_status status = recorder_spawn(r->recording, r->world, &spawn, &r->actors[number]);
    return status == FRAY_OK ? add_creature(r, r->actors[number], number, actor->id) : status;
}

/* Owners spawn before their pets: returns the topmost unspawned owner, or the actor itself. */
static int32_t first_to_spawn(const runner *r, int32_t actor)
{
    const fray_actor *actors = r->scenario->actors;
    while (actors[actor].owner != FRAY_NO_ACTOR && !r->actors[actors[actor].owner].id) {
        actor = actors[actor].owner;
    }
    return actor;
}

static fray_status populate(runner *r)
{
    fray_status status = FRAY_OK;
    for (int32_t actor = 0; (size_t)actor < r->scenario->actor_count; actor++) {
        while (status == FRAY_OK && !r->actors[actor].id) {
            status = spawn_actor(r, first_to_spawn(r, actor));
        }
    }
    fray_entity entity = {0};
    while (status == FRAY_OK && (entity = fray_world_next(r->world, entity)).id) {
        status = track_creature(r, entity);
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

fray_status runner_start(runner *r, const fray_scenario *scenario, uint64_t seed, int32_t tick_rate)
{
    return runner_start_recorded(r, scenario, seed, tick_rate, NULL);
}

fray_status runner_start_recorded(runner *r, const fray_scenario *scenario, uint64_t seed,
                                  int32_t tick_rate, recorder *recording)
{
    *r = (runner){.scenario = scenario, .recording = recording};
    r->actors = calloc(scenario->actor_count + 1, sizeof *r->actors);
    fray_world_def def = world_def_of(scenario);
    def.seed = seed;
    def.tick_rate = tick_rate;
    fray_status status =
        r->actors ? recorder_create_world(recording, &def, &r->world) : FRAY_ERROR_MEMORY;
    if (status != FRAY_OK) {
        return status;
    }
    r->tick_rate = fray_world_tick_rate(r->world);
    r->last_tick = runner_tick_from(r, scenario->duration);
    return populate(r);
}

void runner_finish(runner *r)
{
    for (size_t i = 0; i < r->creature_count; i++) {
        free(r->creatures[i].label);
    }
    free(r->creatures);
    stand_in_host_free(&r->host);
    free(r->actors);
    fray_world_destroy(r->world);
    *r = (runner){0};
}

bool runner_is_over(const runner *r)
{
    return r->tick >= r->last_tick;
}

fray_status runner_submit_steps(runner *r)
{
    fray_status status = FRAY_OK;
    for (; status == FRAY_OK && r->next_step < r->scenario->step_count; r->next_step++) {
        const fray_step *step = &r->scenario->steps[r->next_step];
        if (runner_tick_from(r, step->time) > r->tick) {
            break;
        }
        fray_order order = step->order;
        order.actor = entity_of(r, step->actor);
        order.target = entity_of(r, step->target);
        status = recorder_submit(r->recording, r->world, &order);
    }
    return status;
}

static fray_status follow_warp(runner *r, const fray_event *warp)
{
    fray_order order = {.actor = warp->target};
    if (warp->value == fray_world_zone(r->world)) {
        order.type = FRAY_ORDER_TELEPORT;
        order.point = warp->point;
        order.height = warp->height;
    } else {
        order.type = FRAY_ORDER_DESPAWN;
        order.flags = FRAY_ORDER_TRANSFER;
    }
    return recorder_submit(r->recording, r->world, &order);
}

fray_status runner_advance(runner *r)
{
    fray_status status = runner_submit_steps(r);
    if (status != FRAY_OK) {
        return status;
    }
    status = recorder_step(r->recording, r->world);
    r->tick++;
    size_t count = 0;
    const fray_event *events = fray_world_events(r->world, &count);
    for (size_t i = 0; i < count && status == FRAY_OK; i++) {
        if (events[i].type == FRAY_EVENT_SPAWN) {
            status = track_creature(r, events[i].target);
        } else if (events[i].type == FRAY_EVENT_WARP) {
            status = follow_warp(r, &events[i]);
        }
    }
    return status == FRAY_OK ? stand_in_host_move(&r->host, r->recording, r->world) : status;
}

fray_status runner_save_and_load(runner *r, fray_buffer *buffer)
{
    fray_world_def def = world_def_of(r->scenario);
    fray_world *loaded = NULL;
    fray_status status = fray_world_save(r->world, buffer);
    if (status == FRAY_OK) {
        status = fray_world_load(&def, buffer->data, buffer->size, &loaded);
    }
    if (status == FRAY_OK) {
        fray_world_destroy(r->world);
        r->world = loaded;
    }
    return status;
}
