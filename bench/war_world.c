/* The war in Fray. It is all content: the benchmark gives no orders, and only steps and counts. */
#include "fray/fray.h"
#include "war.h"

#include <stdlib.h>

static const char *const armies[WAR_ARMIES] = {"red", "blue"};

static const struct {
    const char *mob;
    int count;
} company[] = {
    {"soldier", 14}, {"archer", 10}, {"caster", 7}, {"healer", 7}, {"rogue", 7}, {"defender", 5},
};

/* Counts over the timed ticks. */
typedef struct tally {
    size_t hits, heals, deaths, spawns;
    size_t outcomes, hops, pulses, paid_in_rage;
    size_t in_combat, asleep, samples;
} tally;

static void write_company(FILE *out, const war_map *map, int front, int army)
{
    const double half = WAR_CAMP_SIDE / 2.0;
    fray_point own = map->camps[front][army];
    fray_point other = map->camps[front][1 - army];
    for (size_t i = 0; i < sizeof company / sizeof *company; i++) {
        (void)fprintf(out,
                      "[[zone.field.spawners]]\nmob = '%s_%s'\ncount = %d\n"
                      "region = [%g, %g, %g, %g]\npatrol = [[%g, %g], [%g, %g]]\n",
                      armies[army], company[i].mob, company[i].count, own.x - half, own.y - half,
                      own.x + half, own.y + half, other.x, other.y, own.x, own.y);
    }
}

static fray_content *load_armies(const war_map *map)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    bench_require(out != NULL, "out of memory");
    for (int front = 0; front < WAR_FRONTS; front++) {
        for (int army = 0; army < WAR_ARMIES; army++) {
            write_company(out, map, front, army);
        }
    }
    for (int army = 0; army < WAR_ARMIES; army++) {
        for (size_t i = 0; i < sizeof company / sizeof *company; i++) {
            (void)fprintf(out, "[mob.%s_%s]\nextends = '%s'\nfaction = '%s'\n", armies[army],
                          company[i].mob, company[i].mob, armies[army]);
        }
    }
    bench_require(fclose(out) == 0, "out of memory");
    fray_content *content = battle_field_load(&map->field, WAR_CONTENT, text);
    free(text);
    return content;
}

static void count_events(const fray_world *world, tally *sum)
{
    const fray_defs *defs = fray_world_defs(world);
    fray_def chain = fray_defs_find(defs, FRAY_KIND_ABILITY, "chain_lightning");
    fray_def area = fray_defs_find(defs, FRAY_KIND_ABILITY, "flame_field");
    fray_def rage = fray_defs_find(defs, FRAY_KIND_ABILITY, "cleave");
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (const fray_event *event = events; event < events + count; event++) {
        bool is_hit = event->type == FRAY_EVENT_DAMAGE;
        sum->hits += is_hit;
        sum->heals += event->type == FRAY_EVENT_HEAL;
        sum->deaths += event->type == FRAY_EVENT_DEATH;
        sum->spawns += event->type == FRAY_EVENT_SPAWN;
        sum->outcomes += is_hit && event->outcome != 0;
        sum->hops += is_hit && event->ability == chain;
        sum->pulses += is_hit && event->ability == area;
        sum->paid_in_rage += is_hit && event->ability == rage;
    }
}

static void count_states(const fray_world *world, tally *sum)
{
    for (fray_entity npc = {0}; (npc = fray_world_next(world, npc)).id != 0;) {
        fray_creature state = FRAY_CREATURE_INIT;
        bench_require(fray_creature_get(world, npc, &state) == FRAY_OK, "a creature is gone");
        sum->in_combat += state.combat == FRAY_COMBAT_ENGAGING || state.combat == FRAY_COMBAT_IN;
        sum->asleep += (state.flags & FRAY_IS_ASLEEP) != 0;
    }
    sum->samples++;
}

static void check(const tally *sum)
{
    bench_require(sum->asleep == 0, "some NPCs slept");
    bench_require(sum->heals > 0 && sum->deaths > 0, "nobody was healed, or nobody died");
    bench_require(sum->spawns > sum->deaths / 2, "the dead did not respawn");
    bench_require(sum->outcomes > 0 && sum->hops > 0 && sum->pulses > 0 && sum->paid_in_rage > 0,
                  "the outcome table, chains, lasting areas or rage went unused");
}

/* Returns its time in milliseconds. */
static double step(fray_world *world)
{
    double start = bench_clock();
    bench_require(fray_world_step(world) == FRAY_OK, "a step failed");
    return (bench_clock() - start) * 1e3;
}

static war_result measure(fray_world *world)
{
    uint64_t earlier_searches = war_count_searches(world);
    double times[WAR_TIMED_TICKS];
    tally sum = {0};
    for (int tick = 0; tick < WAR_TIMED_TICKS; tick++) {
        times[tick] = step(world);
        count_events(world, &sum);
        if (tick % BATTLE_TICK_RATE == 0) {
            count_states(world, &sum);
        }
    }
    check(&sum);
    double seconds = (double)WAR_TIMED_TICKS / BATTLE_TICK_RATE;
    return (war_result){
        .median_ms = bench_percentile(times, WAR_TIMED_TICKS, 0.5),
        .p99_ms = bench_percentile(times, WAR_TIMED_TICKS, 0.99),
        .in_combat = (double)sum.in_combat / (double)sum.samples / WAR_NPCS,
        .damage_per_second = (double)sum.hits / seconds,
        .heals_per_second = (double)sum.heals / seconds,
        .deaths_per_second = (double)sum.deaths / seconds,
        .searches_per_second = (double)(war_count_searches(world) - earlier_searches) / seconds,
        .hash = fray_world_hash(world),
    };
}

war_result war_run_fray(const war_map *map)
{
    fray_content *content = load_armies(map);
    bench_memory memory = {0};
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(content);
    def.keep_awake = true;
    def.allocator = bench_counting_allocator(&memory);
    fray_world *world = NULL;
    bench_require(fray_world_create(&def, &world) == FRAY_OK, "cannot create the world");
    bench_require(fray_world_population(world) == WAR_NPCS, "the armies are not complete");
    for (int tick = 0; tick < WAR_WARM_UP_TICKS; tick++) {
        step(world);
    }
    war_result result = measure(world);
    result.bytes = memory.bytes;
    fray_world_destroy(world);
    fray_content_destroy(content);
    return result;
}
