// The war's marches alone, in DetourCrowd: each agent walks to the opposite camp, and back.
#include "crowd.h"
#include "war.h"

#include <cmath>
#include <utility>
#include <vector>

namespace
{

constexpr double arrival_distance = 2;

struct march {
    fray_point from, to;
    fray_point at;
};

double distance(fray_point a, fray_point b)
{
    return std::hypot(a.x - b.x, a.y - b.y);
}

// Turns round those who have arrived. Returns how far all have walked since the last call.
double direct(peer_crowd &crowd, std::vector<march> &marches)
{
    double walked = 0;
    for (size_t i = 0; i < marches.size(); i++) {
        march &way = marches[i];
        const fray_point at = crowd.position(i);
        walked += distance(std::exchange(way.at, at), at);
        if (distance(at, way.to) < arrival_distance) {
            std::swap(way.from, way.to);
            crowd.send(i, way.to);
        }
    }
    return walked;
}

} // namespace

war_result war_run_crowd(const war_map *map)
{
    const battle_field &field = map->field;
    peer_crowd crowd(field);
    std::vector<march> marches;
    for (size_t i = 0; i < field.agent_count; i++) {
        marches.push_back({field.agents[i], field.targets[i], field.agents[i]});
        crowd.send(i, field.targets[i]);
    }
    std::vector<double> times;
    double walked = 0;
    for (int tick = 0; tick < WAR_WARM_UP_TICKS + WAR_TIMED_TICKS; tick++) {
        const double start = bench_clock();
        crowd.step();
        const double elapsed = bench_clock() - start;
        const double walked_now = direct(crowd, marches);
        if (tick >= WAR_WARM_UP_TICKS) {
            times.push_back(elapsed * 1e3);
            walked += walked_now;
        }
    }
    war_result result = {};
    result.median_ms = bench_percentile(times.data(), times.size(), 0.5);
    result.p99_ms = bench_percentile(times.data(), times.size(), 0.99);
    result.speed = walked / double{WAR_NPCS} * double{BATTLE_TICK_RATE} / double{WAR_TIMED_TICKS};
    return result;
}
