/* A million awake NPCs of the battle's kind at 10 Hz, on the threads that tick the server's zones.
 */
#include "battle.h"
#include "benchmarks.h"
#include "server/base/clock.h"
#include "server/base/scheduler.h"

#include <semaphore.h>
#include <stdlib.h>

enum {
    NPCS = 1000000,
    ZONES = 400,
    SIDE = 256, /* for the battle's density */
    NPCS_TO_A_TARGET = 5,
    THREADS = 2,
    TICK_RATE = 10,
    WARM_UP_TICKS = 50,
    TIMED_TICKS = 50
};

typedef struct bench_zone {
    battle *fight;
    size_t hits;        /* in the timed ticks */
    double cpu_seconds; /* of its last step */
} bench_zone;

typedef struct realm {
    bench_zone zones[ZONES];
    int tick;
    double wall_ms[TIMED_TICKS];
    double cpu_ms[TIMED_TICKS];
    sem_t finished;
} realm;

/* The players' part of a tick, which is not timed. */
static void steer_zone(void *context, size_t part, size_t worker)
{
    (void)worker;
    realm *all = context;
    battle_steer_targets(all->zones[part].fight);
}

static void step_zone(void *context, size_t part, size_t worker)
{
    (void)worker;
    realm *all = context;
    double start = bench_clock();
    battle_step(all->zones[part].fight);
    all->zones[part].cpu_seconds = bench_clock() - start;
}

static void record_tick(realm *all, int timed_tick, double seconds)
{
    all->wall_ms[timed_tick] = seconds * 1e3;
    for (bench_zone *zone = all->zones; zone < all->zones + ZONES; zone++) {
        all->cpu_ms[timed_tick] += zone->cpu_seconds * 1e3;
        zone->hits += battle_count_hits(zone->fight);
    }
}

/* One task shares all the zones out, so that the tick has one start and one end to time. */
static uint32_t tick_realm(void *context, uint32_t slept)
{
    (void)slept;
    realm *all = context;
    if (all->tick == WARM_UP_TICKS + TIMED_TICKS) {
        sem_post(&all->finished);
        return 0;
    }
    scheduler_share(ZONES, steer_zone, all);
    double start = clock_now();
    scheduler_share(ZONES, step_zone, all);
    if (all->tick >= WARM_UP_TICKS) {
        record_tick(all, all->tick - WARM_UP_TICKS, clock_now() - start);
    }
    all->tick++;
    return 0;
}

static void play(realm *all)
{
    bench_pin(false);
    sem_init(&all->finished, 0, 0);
    struct scheduler *scheduler = scheduler_start(THREADS, 1.0 / TICK_RATE);
    (void)scheduler_add(scheduler, tick_realm, all);
    while (sem_wait(&all->finished) != 0) {
    }
    scheduler_stop(scheduler);
    sem_destroy(&all->finished);
}

void bench_million(const bench_options *options)
{
    battle_field field = battle_field_make(SIDE, NPCS / ZONES / NPCS_TO_A_TARGET, NPCS / ZONES);
    realm *all = bench_allocate(1, sizeof *all);
    for (int i = 0; i < ZONES; i++) {
        all->zones[i].fight = battle_start(&field, BATTLE_FIGHTING, TICK_RATE, (uint64_t)i);
    }
    play(all);

    battle_result sum = {0};
    for (int i = 0; i < ZONES; i++) {
        battle_result zone = battle_finish(all->zones[i].fight);
        bench_require(zone.asleep == 0 && all->zones[i].hits > 0, "a zone's NPCs did not fight");
        sum.engaged += zone.engaged / ZONES;
        sum.damage_per_second += (double)all->zones[i].hits * TICK_RATE / TIMED_TICKS;
        sum.bytes += zone.bytes;
    }
    battle_field_free(&field);

    const bench_figure figures[] = {
        {"zones", "which share 1,000,000 NPCs and 200,000 players", .value = ZONES},
        {"tick_ms", "wall time to step them all once, on two threads",
         bench_percentile(all->wall_ms, TIMED_TICKS, 0.5), BENCH_AT_MOST, 100},
        {"tick_max_ms", "the slowest tick",
         .value = bench_percentile(all->wall_ms, TIMED_TICKS, 1)},
        {"cpu_ms", "CPU time of a tick's steps",
         .value = bench_percentile(all->cpu_ms, TIMED_TICKS, 0.5)},
        {"in_combat", "share of the NPCs engaging or in combat at the end", sum.engaged,
         BENCH_AT_LEAST, 0.9},
        {"damage_per_second", "damage events", .value = sum.damage_per_second},
        {"megabytes", "all the worlds, with their players and maps",
         .value = (double)sum.bytes / 1e6},
    };
    bench_report(options, "million", figures, sizeof figures / sizeof *figures);
    free(all);
}
