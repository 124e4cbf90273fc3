/* A million awake NPCs of the battle's kind at 10 Hz, in many zones, on the server's thread pool.
 */
#include "battle.h"
#include "benchmarks.h"
#include "server/base/clock.h"
#include "server/base/worker_pool.h"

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

typedef struct zone_job {
    struct job job;
    battle *fight;
    size_t hits;
    double cpu_seconds; /* of its last step */
} zone_job;

typedef struct realm {
    zone_job zones[ZONES];
    worker_pool *pool;
    mailbox done;
    sem_t finished; /* counts the jobs in `done` */
} realm;

static void note_finished(void *semaphore)
{
    sem_post(semaphore);
}

/* The players' part of a tick, which is not timed. */
static void prepare_zone(struct job *job)
{
    zone_job *zone = (zone_job *)job;
    zone->hits += battle_count_hits(zone->fight);
    battle_steer_targets(zone->fight);
}

static void step_zone(struct job *job)
{
    zone_job *zone = (zone_job *)job;
    double start = bench_clock();
    battle_step(zone->fight);
    zone->cpu_seconds = bench_clock() - start;
}

/* Returns the milliseconds until every zone has done the work, by the wall clock. */
static double run_everywhere(realm *all, void (*work)(struct job *job))
{
    double start = clock_now();
    for (int i = 0; i < ZONES; i++) {
        all->zones[i].job.run = work;
        worker_pool_submit(all->pool, &all->zones[i].job);
    }
    for (int finished = 0; finished < ZONES;) {
        finished += sem_wait(&all->finished) == 0;
    }
    (void)mailbox_collect(&all->done);
    return (clock_now() - start) * 1e3;
}

/* Gives the times of the timed ticks, and leaves their hits in the zones. */
static void play(realm *all, double wall_ms[TIMED_TICKS], double cpu_ms[TIMED_TICKS])
{
    run_everywhere(all, prepare_zone);
    for (int tick = 0; tick < WARM_UP_TICKS; tick++) {
        run_everywhere(all, step_zone);
        run_everywhere(all, prepare_zone);
    }
    for (int i = 0; i < ZONES; i++) {
        all->zones[i].hits = 0;
    }
    for (int tick = 0; tick < TIMED_TICKS; tick++) {
        wall_ms[tick] = run_everywhere(all, step_zone);
        run_everywhere(all, prepare_zone);
        for (int i = 0; i < ZONES; i++) {
            cpu_ms[tick] += all->zones[i].cpu_seconds * 1e3;
        }
    }
}

void bench_million(const bench_options *options)
{
    battle_field field = battle_field_make(SIDE, NPCS / ZONES / NPCS_TO_A_TARGET, NPCS / ZONES);
    realm *all = bench_allocate(1, sizeof *all);
    for (int i = 0; i < ZONES; i++) {
        all->zones[i].fight = battle_start(&field, BATTLE_FIGHTING, TICK_RATE, (uint64_t)i);
    }
    bench_pin(false);
    sem_init(&all->finished, 0, 0);
    mailbox_open(&all->done, note_finished, &all->finished);
    all->pool = worker_pool_start(THREADS, &all->done);
    double wall_ms[TIMED_TICKS];
    double cpu_ms[TIMED_TICKS] = {0};
    play(all, wall_ms, cpu_ms);
    worker_pool_stop(all->pool);
    mailbox_close(&all->done);
    sem_destroy(&all->finished);

    battle_result sum = {0};
    for (int i = 0; i < ZONES; i++) {
        battle_result zone = battle_finish(all->zones[i].fight);
        bench_require(zone.asleep == 0 && all->zones[i].hits > 0, "a zone's NPCs did not fight");
        sum.engaged += zone.engaged / ZONES;
        sum.damage_per_second += (double)all->zones[i].hits * TICK_RATE / TIMED_TICKS;
        sum.bytes += zone.bytes;
    }
    free(all);
    battle_field_free(&field);

    const bench_figure figures[] = {
        {"zones", "which share 1,000,000 NPCs and 200,000 players", .value = ZONES},
        {"tick_ms", "wall time to step them all once, on two threads",
         bench_percentile(wall_ms, TIMED_TICKS, 0.5), BENCH_AT_MOST, 100},
        {"tick_max_ms", "the slowest tick", .value = bench_percentile(wall_ms, TIMED_TICKS, 1)},
        {"cpu_ms", "CPU time of a tick's steps",
         .value = bench_percentile(cpu_ms, TIMED_TICKS, 0.5)},
        {"in_combat", "share of the NPCs engaging or in combat at the end", sum.engaged,
         BENCH_AT_LEAST, 0.9},
        {"damage_per_second", "damage events", .value = sum.damage_per_second},
        {"megabytes", "all the worlds, with their players and maps",
         .value = (double)sum.bytes / 1e6},
    };
    bench_report(options, "million", figures, sizeof figures / sizeof *figures);
}
