// The battle's movement alone, in DetourCrowd.
#include "crowd.h"

#include <cmath>
#include <vector>

namespace
{

// Each agent looks again once a second, a share of them on each tick.
void retarget(peer_crowd &crowd, size_t agents, const std::vector<fray_point> &targets, int tick)
{
    for (auto i = static_cast<size_t>(tick % BATTLE_TICK_RATE); i < agents; i += BATTLE_TICK_RATE) {
        crowd.send(i, targets[i % targets.size()]);
    }
}

void move_targets(const battle_field &field, std::vector<fray_point> &targets,
                  std::vector<fray_point> &directions, uint64_t &random)
{
    for (size_t i = 0; i < targets.size(); i++) {
        battle_steer(&field, BATTLE_TICK_RATE, targets[i], &directions[i], &random);
        targets[i].x += directions[i].x * BATTLE_TARGET_SPEED / double{BATTLE_TICK_RATE};
        targets[i].y += directions[i].y * BATTLE_TARGET_SPEED / double{BATTLE_TICK_RATE};
    }
}

double share_near(const peer_crowd &crowd, size_t agents, const std::vector<fray_point> &targets)
{
    int near = 0;
    for (size_t i = 0; i < agents; i++) {
        const fray_point at = crowd.position(i);
        const fray_point &target = targets[i % targets.size()];
        near += std::hypot(at.x - target.x, at.y - target.y) <= 20 ? 1 : 0;
    }
    return near / static_cast<double>(agents);
}

} // namespace

battle_result battle_run_crowd(const battle_field *field)
{
    peer_crowd crowd(*field);
    std::vector<fray_point> targets(field->targets, field->targets + field->target_count);
    std::vector<fray_point> directions(targets.size());
    std::vector<double> times;
    uint64_t random = 2;
    for (int tick = 0; tick < BATTLE_WARM_UP_TICKS + BATTLE_TIMED_TICKS; tick++) {
        move_targets(*field, targets, directions, random);
        const double start = bench_clock();
        retarget(crowd, field->agent_count, targets, tick);
        crowd.step();
        if (tick >= BATTLE_WARM_UP_TICKS) {
            times.push_back((bench_clock() - start) * 1e3);
        }
    }
    battle_result result = {};
    result.median_ms = bench_percentile(times.data(), times.size(), 0.5);
    result.p99_ms = bench_percentile(times.data(), times.size(), 0.99);
    result.engaged = share_near(crowd, field->agent_count, targets);
    return result;
}
