/* A whole Fray tick for 10,000 fighting NPCs, beside DetourCrowd moving as many. */
#include "battle.h"
#include "benchmarks.h"

enum {
    NPCS = 10000,
    SIDE = 512,
    MANY_NPCS = 100000,
    LARGE_SIDE = 1619, /* for the same density */
    NPCS_TO_A_TARGET = 5,
    MOB_ON_ONE = 1000
};

static battle_result run(int32_t side, size_t targets, size_t npcs, battle_mode mode)
{
    battle_field field = battle_field_make(side, targets, npcs);
    battle_result result = battle_run_fray(&field, mode);
    battle_field_free(&field);
    return result;
}

static battle_result run_peer(void)
{
    battle_field field = battle_field_make(SIDE, NPCS / NPCS_TO_A_TARGET, NPCS);
    battle_result result = battle_run_crowd(&field);
    battle_field_free(&field);
    return result;
}

void bench_battle(const bench_options *options)
{
    battle_result fray = run(SIDE, NPCS / NPCS_TO_A_TARGET, NPCS, BATTLE_FIGHTING);
    battle_result no_npcs = run(SIDE, NPCS / NPCS_TO_A_TARGET, 0, BATTLE_FIGHTING);
    battle_result peer = {0};
    battle_result many = {0};
    battle_result on_one = {0};
    battle_result idle = {0};
    bench_require(fray.asleep == 0 && fray.damage_per_second > 0, "the NPCs did not fight");
    if (!options->alone) {
        peer = run_peer();
        many = run(LARGE_SIDE, MANY_NPCS / NPCS_TO_A_TARGET, MANY_NPCS, BATTLE_FIGHTING);
        on_one = run(SIDE, 1, MOB_ON_ONE, BATTLE_FIGHTING);
        idle = run(LARGE_SIDE, 0, MANY_NPCS, BATTLE_IDLE);
        bench_require(idle.asleep > 0.999, "the NPCs did not sleep");
    }
    const bench_figure figures[] = {
        {"tick_ms", "Fray's whole tick, 10,000 NPCs and 2,000 players", .value = fray.median_ms},
        {"tick_p99_ms", "its 99th percentile", .value = fray.p99_ms},
        {"in_combat", "share of the NPCs engaging or in combat at the end", fray.engaged,
         BENCH_AT_LEAST, 0.9},
        {"damage_per_second", "damage events", .value = fray.damage_per_second},
        {"allocations", "calls to the allocator in the 300 timed ticks",
         .value = (double)fray.allocations},
        {"bytes_per_npc", "memory beyond the same world without them",
         (double)(fray.bytes - no_npcs.bytes) / NPCS, BENCH_AT_MOST, 1024},
        {"hash", "the last digits of the world's hash", .value = bench_digits(fray.hash)},
        {"peer_ms", "DetourCrowd, moving 10,000 agents", .value = peer.median_ms},
        {"peer_near", "share of its agents within 20 of their targets at the end",
         .value = peer.engaged},
        {"ratio", "peer_ms / tick_ms", peer.median_ms / fray.median_ms, BENCH_AT_LEAST, 20},
        {"tick_100k_ms", "100,000 NPCs at the same density", .value = many.median_ms},
        {"growth", "cost of an NPC there, over that at 10,000",
         many.median_ms / MANY_NPCS / (fray.median_ms / NPCS), BENCH_AT_MOST, 1.3},
        {"one_target_ms", "1,000 NPCs on one target", .value = on_one.median_ms},
        {"asleep_100k_ms", "100,000 NPCs asleep", .value = idle.median_ms},
    };
    enum {
        WITHOUT_PEER = 7
    };
    bench_report(options, "battle", figures,
                 options->alone ? WITHOUT_PEER : sizeof figures / sizeof *figures);
}

/* The same fight in a host zone, beside Fray moving everyone itself. */
void bench_hosted(const bench_options *options)
{
    battle_result hosted = run(SIDE, NPCS / NPCS_TO_A_TARGET, NPCS, BATTLE_HOSTED);
    battle_result no_npcs = run(SIDE, NPCS / NPCS_TO_A_TARGET, 0, BATTLE_HOSTED);
    battle_result own = {0};
    bench_require(hosted.asleep == 0 && hosted.damage_per_second > 0, "the NPCs did not fight");
    if (!options->alone) {
        own = run(SIDE, NPCS / NPCS_TO_A_TARGET, NPCS, BATTLE_FIGHTING);
    }
    const bench_figure figures[] = {
        {"tick_ms", "placing, stepping and reading wishes, with the callbacks",
         .value = hosted.median_ms},
        {"tick_p99_ms", "its 99th percentile", .value = hosted.p99_ms},
        {"in_combat", "share of the NPCs engaging or in combat at the end", hosted.engaged,
         BENCH_AT_LEAST, 0.9},
        {"damage_per_second", "damage events", .value = hosted.damage_per_second},
        {"can_see_per_second", "calls, for each NPC", .value = hosted.rays_per_second},
        {"can_reach_per_second", "calls, for each NPC", .value = hosted.paths_per_second},
        {"bytes_per_npc", "memory beyond the same world without them",
         .value = (double)(hosted.bytes - no_npcs.bytes) / NPCS},
        {"battle_ms", "the tick of `battle`", .value = own.median_ms},
        {"battle_damage_per_second", "its damage events", .value = own.damage_per_second},
        {"ratio", "tick_ms / battle_ms", hosted.median_ms / own.median_ms, BENCH_AT_MOST, 1},
    };
    enum {
        WITHOUT_BATTLE = 7
    };
    bench_report(options, "hosted", figures,
                 options->alone ? WITHOUT_BATTLE : sizeof figures / sizeof *figures);
}
