/* The battle in Fray, through its public API. */
#include "battle.h"
#include "battle_host.h"
#include "fray/fray.h"

#include <stdlib.h>

struct battle {
    const battle_field *field;
    int32_t tick_rate;
    fray_content *content;
    fray_world *world;
    bench_memory memory;
    battle_host host; /* without a level unless the battle is hosted */
    fray_entity *targets;
    fray_point *directions;
    fray_entity *agents;
    uint64_t random;
};

static void create_world(battle *fight, battle_mode mode, uint64_t seed)
{
    fight->content = battle_field_load(fight->field, FRAY_SOURCE_DIR "/bench/battle.toml",
                                       "[zone.hills]\nmovement = 'host'\n");
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(fight->content);
    def.capacity = (uint32_t)(fight->field->target_count + fight->field->agent_count);
    def.tick_rate = fight->tick_rate;
    def.seed += seed;
    def.keep_awake = mode != BATTLE_IDLE;
    def.zone = fray_defs_find(def.defs, FRAY_KIND_ZONE, "field");
    fray_host callbacks = battle_host_callbacks(&fight->host);
    if (mode == BATTLE_HOSTED) {
        fray_world *level = NULL;
        bench_require(fray_world_create(&def, &level) == FRAY_OK, "cannot create the level");
        fight->host = battle_host_make(level, def.capacity);
        def.zone = fray_defs_find(def.defs, FRAY_KIND_ZONE, "hills");
        def.host = &callbacks;
    }
    def.allocator = bench_counting_allocator(&fight->memory);
    bench_require(fray_world_create(&def, &fight->world) == FRAY_OK, "cannot create the world");
}

static fray_entity spawn(battle *fight, fray_kind kind, const char *id, fray_point at)
{
    fray_spawn request = fray_spawn_defaults();
    request.kind = kind;
    request.def = fray_defs_find(fray_world_defs(fight->world), kind, id);
    request.is_player = kind == FRAY_KIND_CLASS;
    request.at = &at;
    request.height = battle_host_height(at);
    fray_entity entity = {0};
    bench_require(request.def && fray_world_spawn(fight->world, &request, &entity) == FRAY_OK,
                  "cannot spawn");
    return entity;
}

static void submit(battle *fight, fray_order order)
{
    bench_require(fray_world_submit(fight->world, &order) == FRAY_OK, "an order was not accepted");
}

/* Each target gets five attackers of five different archetypes. The one left out rotates. */
static void populate(battle *fight, bool fights)
{
    static const char *const mobs[] = {"soldier", "archer", "caster",
                                       "healer",  "rogue",  "defender"};
    const battle_field *field = fight->field;
    size_t targets = field->target_count;
    for (size_t i = 0; i < targets; i++) {
        fight->targets[i] = spawn(fight, FRAY_KIND_CLASS, "quarry", field->targets[i]);
    }
    for (size_t i = 0; i < field->agent_count; i++) {
        size_t turn = targets > 0 ? i % targets + i / targets : i;
        fight->agents[i] = spawn(fight, FRAY_KIND_MOB, mobs[turn % (sizeof mobs / sizeof *mobs)],
                                 field->agents[i]);
        if (fights && targets > 0) {
            submit(fight, (fray_order){.type = FRAY_ORDER_ATTACK,
                                       .actor = fight->agents[i],
                                       .target = fight->targets[i % targets]});
        }
    }
}

static fray_creature inspect(const battle *fight, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    bench_require(fray_creature_get(fight->world, entity, &creature) == FRAY_OK,
                  "a creature is gone");
    return creature;
}

battle *battle_start(const battle_field *field, battle_mode mode, int32_t tick_rate, uint64_t seed)
{
    battle *fight = bench_allocate(1, sizeof *fight);
    *fight = (battle){
        .field = field,
        .tick_rate = tick_rate,
        .targets = bench_allocate(field->target_count, sizeof(fray_entity)),
        .directions = bench_allocate(field->target_count, sizeof(fray_point)),
        .agents = bench_allocate(field->agent_count, sizeof(fray_entity)),
        .random = 2 + seed,
    };
    create_world(fight, mode, seed);
    populate(fight, mode != BATTLE_IDLE);
    return fight;
}

void battle_steer_targets(battle *fight)
{
    for (size_t i = 0; i < fight->field->target_count; i++) {
        fray_point at = inspect(fight, fight->targets[i]).position;
        if (battle_steer(fight->field, fight->tick_rate, at, &fight->directions[i],
                         &fight->random)) {
            submit(fight, (fray_order){.type = FRAY_ORDER_MOVE,
                                       .actor = fight->targets[i],
                                       .point = fight->directions[i]});
        }
    }
}

void battle_step(battle *fight)
{
    fray_status status = fight->host.level ? battle_host_step(&fight->host, fight->world)
                                           : fray_world_step(fight->world);
    bench_require(status == FRAY_OK, "a step failed");
}

size_t battle_count_hits(const battle *fight)
{
    size_t hits = 0;
    size_t count = 0;
    const fray_event *events = fray_world_events(fight->world, &count);
    for (size_t i = 0; i < count; i++) {
        hits += events[i].type == FRAY_EVENT_DAMAGE;
    }
    return hits;
}

static void count_states(const battle *fight, battle_result *result)
{
    double each = 1.0 / (double)fight->field->agent_count;
    for (size_t i = 0; i < fight->field->agent_count; i++) {
        fray_creature agent = inspect(fight, fight->agents[i]);
        bool is_fighting = agent.combat == FRAY_COMBAT_ENGAGING || agent.combat == FRAY_COMBAT_IN;
        result->engaged += is_fighting ? each : 0;
        result->asleep += agent.flags & FRAY_IS_ASLEEP ? each : 0;
    }
}

battle_result battle_finish(battle *fight)
{
    battle_result result = {.hash = fray_world_hash(fight->world), .bytes = fight->memory.bytes};
    count_states(fight, &result);
    battle_host_free(&fight->host);
    fray_world_destroy(fight->world);
    fray_content_destroy(fight->content);
    free(fight->targets);
    free(fight->directions);
    free(fight->agents);
    free(fight);
    return result;
}

/* Returns the step's time in milliseconds. */
static double run_tick(battle *fight)
{
    battle_steer_targets(fight);
    double start = bench_clock();
    battle_step(fight);
    double elapsed = bench_clock() - start;
    if (fight->host.level) {
        battle_host_move(&fight->host, fight->world);
    }
    return elapsed * 1e3;
}

battle_result battle_run_fray(const battle_field *field, battle_mode mode)
{
    battle *fight = battle_start(field, mode, BATTLE_TICK_RATE, 0);
    for (int tick = 0; tick < BATTLE_WARM_UP_TICKS; tick++) {
        run_tick(fight);
    }
    size_t earlier_calls = fight->memory.calls;
    fight->host.rays = fight->host.paths = 0;
    size_t hits = 0;
    double times[BATTLE_TIMED_TICKS];
    for (int tick = 0; tick < BATTLE_TIMED_TICKS; tick++) {
        times[tick] = run_tick(fight);
        hits += battle_count_hits(fight);
    }
    size_t calls = fight->memory.calls - earlier_calls;
    double rays = (double)fight->host.rays;
    double paths = (double)fight->host.paths;
    double seconds = (double)BATTLE_TIMED_TICKS / BATTLE_TICK_RATE;

    battle_result result = battle_finish(fight);
    result.median_ms = bench_percentile(times, BATTLE_TIMED_TICKS, 0.5);
    result.p99_ms = bench_percentile(times, BATTLE_TIMED_TICKS, 0.99);
    result.damage_per_second = (double)hits / seconds;
    result.allocations = calls;
    result.rays_per_second = rays / seconds / (double)field->agent_count;
    result.paths_per_second = paths / seconds / (double)field->agent_count;
    return result;
}
