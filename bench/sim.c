/* How much faster than real time the simulator plays five against five, on one core. */
#include "benchmarks.h"

#include "tools/sim/batch.h"

enum {
    ROUNDS = 9,
    RUNS_A_ROUND = 200
};

typedef struct sim_round {
    double cpu_seconds;
    double game_seconds;
    uint32_t first_side_wins;
} sim_round;

/* All that `fray sim` does for a run: making the world, playing it and keeping its figures. */
static sim_round play_round(const fray_scenario *scenario, uint64_t seed)
{
    batch_options options = {.runs = RUNS_A_ROUND, .threads = 1, .has_seed = true, .seed = seed};
    batch b;
    double start = bench_clock();
    bench_require(batch_run(&b, scenario, &options) == FRAY_OK, "the simulation failed");
    sim_round round = {bench_clock() - start, (double)b.ticks / b.matchup.tick_rate,
                       b.wins[0].count};
    /* Time spent waiting for a timeout is cheap, and would flatter the ratio. */
    bench_require(b.timeouts.count == 0, "some fights were never decided");
    bench_require(b.wins[0].count > 0 && b.wins[1].count > 0, "one side never won");
    batch_free(&b);
    return round;
}

void bench_sim(const bench_options *options)
{
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/bench/sim.toml";
    fray_content *content = NULL;
    fray_content_load(&source, &content);
    fray_content_print(content, stderr);
    const fray_scenario *scenario = fray_content_scenario(content);
    bench_require(scenario != NULL, "cannot load bench/sim.toml");

    double ratios[ROUNDS];
    double run_ms[ROUNDS];
    double game_seconds = 0;
    double wins = 0;
    for (size_t i = 0; i < ROUNDS; i++) {
        sim_round round = play_round(scenario, i);
        ratios[i] = round.game_seconds / round.cpu_seconds;
        run_ms[i] = 1000 * round.cpu_seconds / RUNS_A_ROUND;
        game_seconds += round.game_seconds;
        wins += round.first_side_wins;
    }
    fray_content_destroy(content);

    const bench_figure figures[] = {
        {"fight_seconds", "game time of a five-against-five fight at 10 Hz, on average",
         .value = game_seconds / (ROUNDS * RUNS_A_ROUND)},
        {"win_rate", "of one of its two equal sides", .value = wins / (ROUNDS * RUNS_A_ROUND)},
        {"run_ms", "CPU time of one, with its set-up and its statistics",
         .value = bench_percentile(run_ms, ROUNDS, 0.5)},
        {"ratio", "game time / CPU time", bench_percentile(ratios, ROUNDS, 0.5), BENCH_AT_LEAST,
         50000},
    };
    bench_report(options, "sim", figures, sizeof figures / sizeof *figures);
}
