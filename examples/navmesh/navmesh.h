// A navmesh that Recast bakes from the level, and that Detour searches. It knows nothing of Fray.
#ifndef NAVMESH_NAVMESH_H
#define NAVMESH_NAVMESH_H

#include "level.h"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <optional>

class Navmesh
{
  public:
    // Throws std::runtime_error if baking fails.
    explicit Navmesh(const Level &level);

    // The nearest walkable point, if there is one close by and on about the same floor.
    std::optional<Vec3> ground_near(Vec3 point) const;

    // The corners of a path, after `from`. If `to` cannot be reached, it ends as near as it can.
    std::vector<Vec3> path(Vec3 from, Vec3 to) const;

    // Where a straight move along the ground ends. It slides along edges.
    Vec3 slide(Vec3 from, Vec3 to) const;

  private:
    dtPolyRef polygon_near(Vec3 &point) const;

    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

#endif
