#include "navmesh.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

namespace
{

// Cells of a metre would lose the door and the stairs.
constexpr float CELL = 0.2F;
constexpr float CELL_HEIGHT = 0.05F;
constexpr int AGENT_RADIUS = 2;  // in cells
constexpr int AGENT_HEIGHT = 36; // this and the next are in cell heights
constexpr int AGENT_CLIMB = 8;
constexpr float STEEPEST_SLOPE = 45;
constexpr int CORNERS_PER_POLYGON = 6;
constexpr int MAX_PATH = 128;

void check(bool has_worked, const char *stage)
{
    if (!has_worked) {
        throw std::runtime_error(std::string("cannot bake the navmesh: ") + stage);
    }
}

template <typename T> std::unique_ptr<T, void (*)(T *)> own(T *object, void (*release)(T *))
{
    check(object != nullptr, "out of memory");
    return {object, release};
}

void rasterize(rcContext &context, const Level &level, rcHeightfield &field)
{
    std::vector<Vec3> corners;
    std::vector<int> triangles;
    for (const Block &block : level.blocks) {
        for (const Quad &quad : block.faces()) {
            const int first = static_cast<int>(corners.size());
            corners.insert(corners.end(), quad.begin(), quad.end());
            triangles.insert(triangles.end(),
                             {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }
    const int corner_count = static_cast<int>(corners.size());
    const int count = static_cast<int>(triangles.size() / 3);
    Vec3 low{};
    Vec3 high{};
    int width = 0;
    int depth = 0;
    rcCalcBounds(&corners[0].x, corner_count, &low.x, &high.x);
    rcCalcGridSize(&low.x, &high.x, CELL, &width, &depth);
    std::vector<unsigned char> areas(triangles.size() / 3);
    rcMarkWalkableTriangles(&context, STEEPEST_SLOPE, &corners[0].x, corner_count, triangles.data(),
                            count, areas.data());
    check(rcCreateHeightfield(&context, field, width, depth, &low.x, &high.x, CELL, CELL_HEIGHT) &&
              rcRasterizeTriangles(&context, &corners[0].x, corner_count, triangles.data(),
                                   areas.data(), count, field, AGENT_CLIMB),
          "rasterizing");
    rcFilterLedgeSpans(&context, AGENT_HEIGHT, AGENT_CLIMB, field);
    rcFilterWalkableLowHeightSpans(&context, AGENT_HEIGHT, field);
}

void build_polygons(const Level &level, rcPolyMesh &polygons, rcPolyMeshDetail &detail)
{
    rcContext context(false);
    const auto field = own(rcAllocHeightfield(), rcFreeHeightField);
    const auto open = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    rasterize(context, level, *field);
    check(rcBuildCompactHeightfield(&context, AGENT_HEIGHT, AGENT_CLIMB, *field, *open) &&
              rcErodeWalkableArea(&context, AGENT_RADIUS, *open) &&
              rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 16, 400),
          "regions");
    check(rcBuildContours(&context, *open, 1.1F, 30, *contours) &&
              rcBuildPolyMesh(&context, *contours, CORNERS_PER_POLYGON, polygons) &&
              rcBuildPolyMeshDetail(&context, polygons, *open, 4 * CELL, 2 * CELL_HEIGHT, detail),
          "polygons");
    std::fill_n(polygons.flags, polygons.npolys, 1); // Detour's filter skips polygons without flags
}

dtNavMeshCreateParams describe(const rcPolyMesh &polygons, const rcPolyMeshDetail &detail)
{
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = AGENT_HEIGHT * CELL_HEIGHT;
    params.walkableRadius = AGENT_RADIUS * CELL;
    params.walkableClimb = AGENT_CLIMB * CELL_HEIGHT;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = CELL;
    params.ch = CELL_HEIGHT;
    return params;
}

} // namespace

Navmesh::Navmesh(const Level &level)
{
    const auto polygons = own(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    build_polygons(level, *polygons, *detail);
    dtNavMeshCreateParams params = describe(*polygons, *detail);
    unsigned char *data = nullptr;
    int size = 0;
    check(dtCreateNavMeshData(&params, &data, &size) &&
              dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)) &&
              dtStatusSucceed(query.init(&mesh, 1024)),
          "Detour's tile");
}

// Moves `point` onto the polygon. Looking 1.4 m up and down covers a slope, but not another floor.
dtPolyRef Navmesh::polygon_near(Vec3 &point) const
{
    const Vec3 extent{1, 1.4F, 1};
    const Vec3 center = point;
    dtPolyRef polygon = 0;
    query.findNearestPoly(&center.x, &extent.x, &filter, &polygon, &point.x);
    return polygon;
}

std::optional<Vec3> Navmesh::ground_near(Vec3 point) const
{
    return polygon_near(point) != 0 ? std::optional<Vec3>(point) : std::nullopt;
}

std::vector<Vec3> Navmesh::path(Vec3 from, Vec3 to) const
{
    const dtPolyRef start = polygon_near(from);
    const dtPolyRef goal = polygon_near(to);
    std::array<dtPolyRef, MAX_PATH> corridor{};
    int length = 0;
    query.findPath(start, goal, &from.x, &to.x, &filter, corridor.data(), &length, MAX_PATH);
    if (length == 0) {
        return {};
    }
    const Vec3 wanted = to;
    query.closestPointOnPoly(corridor.at(static_cast<size_t>(length - 1)), &wanted.x, &to.x,
                             nullptr);
    std::array<Vec3, MAX_PATH> corners{};
    int count = 0;
    query.findStraightPath(&from.x, &to.x, corridor.data(), length, &corners[0].x, nullptr, nullptr,
                           &count, MAX_PATH);
    return {corners.begin() + std::min(count - 1, 1), corners.begin() + count};
}

Vec3 Navmesh::slide(Vec3 from, Vec3 to) const
{
    const dtPolyRef start = polygon_near(from);
    std::array<dtPolyRef, MAX_PATH> visited{};
    int count = 0;
    Vec3 end = from;
    query.moveAlongSurface(start, &from.x, &to.x, &filter, &end.x, visited.data(), &count,
                           MAX_PATH);
    Vec3 on_ground = end;
    if (count > 0) {
        query.closestPointOnPoly(visited.at(static_cast<size_t>(count - 1)), &end.x, &on_ground.x,
                                 nullptr);
    }
    return on_ground;
}
