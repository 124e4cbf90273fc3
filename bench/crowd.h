// The peer of `battle` and `war`: DetourCrowd, on a navmesh that Recast builds from a field.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "battle.h"

#include <recastnavigation/DetourCrowd.h>

#include <memory>

class peer_crowd
{
  public:
    // Adds the field's agents, with separation and low-quality avoidance.
    explicit peer_crowd(const battle_field &field);

    void send(size_t agent, fray_point goal);
    void step();
    [[nodiscard]] fray_point position(size_t agent) const;

  private:
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh *)> mesh;
    std::unique_ptr<dtCrowd, void (*)(dtCrowd *)> crowd;
};

#endif
