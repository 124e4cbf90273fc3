#include "crowd.h"

extern "C" {
#include "memory/huge_pages.h"
}

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace
{

constexpr float cell = 0.5F;
constexpr float agent_radius = 0.5F;
constexpr float agent_height = 2.0F;
constexpr int tile_side = 32; // in the field's tiles
constexpr int tile_cells = 64;
constexpr int border_cells = 4;
constexpr int height_cells = 4;
constexpr int corners = 6;

using vector3 = std::array<float, 3>;

template <typename T> auto own(T *thing, void (*release)(T *))
{
    bench_require(thing != nullptr, "out of memory");
    return std::unique_ptr<T, void (*)(T *)>(thing, release);
}

vector3 lift(fray_point point)
{
    return {static_cast<float>(point.x), 0, static_cast<float>(point.y)};
}

// The field is flat, so each open cell is one span of floor.
void lay_floor(rcContext &context, rcHeightfield &ground, const battle_field &field, int column,
               int row)
{
    for (int z = 0; z < ground.height; z++) {
        for (int x = 0; x < ground.width; x++) {
            int east = column * tile_cells + x - border_cells;
            int south = row * tile_cells + z - border_cells;
            bool is_inside =
                east >= 0 && south >= 0 && east < 2 * field.side && south < 2 * field.side;
            if (is_inside && field.tiles[south / 2 * field.side + east / 2] == FRAY_TILE_OPEN) {
                rcAddSpan(&context, ground, x, z, 0, 1, RC_WALKABLE_AREA, 1);
            }
        }
    }
}

void build_polygons(const battle_field &field, int column, int row, rcPolyMesh &polygons)
{
    constexpr int cells = tile_cells + 2 * border_cells;
    const vector3 low = {static_cast<float>(column * tile_side) - border_cells * cell, -cell,
                         static_cast<float>(row * tile_side) - border_cells * cell};
    const vector3 high = {low[0] + cells * cell, 2 * agent_height, low[2] + cells * cell};
    rcContext context(false);
    auto ground = own(rcAllocHeightfield(), rcFreeHeightField);
    auto compact = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    bench_require(
        rcCreateHeightfield(&context, *ground, cells, cells, low.data(), high.data(), cell, cell),
        "Recast failed");
    lay_floor(context, *ground, field, column, row);
    bench_require(rcBuildCompactHeightfield(&context, height_cells, 1, *ground, *compact) &&
                      rcErodeWalkableArea(&context, 1, *compact) &&
                      rcBuildDistanceField(&context, *compact) &&
                      rcBuildRegions(&context, *compact, border_cells, 8, 400) &&
                      rcBuildContours(&context, *compact, 1.3F, 24, *contours) &&
                      rcBuildPolyMesh(&context, *contours, corners, polygons),
                  "Recast failed");
}

void add_tile(dtNavMesh &mesh, const battle_field &field, int column, int row)
{
    auto polygons = own(rcAllocPolyMesh(), rcFreePolyMesh);
    build_polygons(field, column, row, *polygons);
    if (polygons->npolys == 0) {
        return; // solid rock
    }
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons->verts;
    tile.vertCount = polygons->nverts;
    tile.polys = polygons->polys;
    tile.polyAreas = polygons->areas;
    tile.polyFlags = polygons->flags;
    tile.polyCount = polygons->npolys;
    tile.nvp = polygons->nvp;
    tile.walkableHeight = agent_height;
    tile.walkableRadius = agent_radius;
    tile.walkableClimb = cell;
    tile.tileX = column;
    tile.tileY = row;
    rcVcopy(tile.bmin, polygons->bmin);
    rcVcopy(tile.bmax, polygons->bmax);
    tile.cs = cell;
    tile.ch = cell;
    tile.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    bench_require(dtCreateNavMeshData(&tile, &data, &size) &&
                      dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
                  "Detour refused a tile");
}

void build_mesh(dtNavMesh &mesh, const battle_field &field)
{
    const int tiles = (field.side + tile_side - 1) / tile_side;
    dtNavMeshParams layout = {};
    layout.tileWidth = tile_side;
    layout.tileHeight = tile_side;
    layout.maxTiles = tiles * tiles;
    layout.maxPolys = 1024;
    bench_require(dtStatusSucceed(mesh.init(&layout)), "Detour refused the mesh");
    for (int i = 0; i < tiles * tiles; i++) {
        add_tile(mesh, field, i % tiles, i / tiles);
    }
}

// The lowest of the four presets in Recast's own demo.
void use_low_quality_avoidance(dtCrowd &crowd)
{
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
}

void add_agents(dtCrowd &crowd, const battle_field &field)
{
    dtCrowdAgentParams agent = {};
    agent.radius = agent_radius;
    agent.height = agent_height;
    agent.maxAcceleration = 8;
    agent.maxSpeed = 3.5F;
    agent.collisionQueryRange = 12 * agent_radius;
    agent.pathOptimizationRange = 30 * agent_radius;
    agent.separationWeight = 2;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                        DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION;
    for (size_t i = 0; i < field.agent_count; i++) {
        bench_require(crowd.addAgent(lift(field.agents[i]).data(), &agent) >= 0,
                      "Detour refused an agent");
    }
}

// The same memory as Fray has.
void *allocate(size_t size, dtAllocHint /*lifetime*/)
{
    return huge_pages_resize(nullptr, nullptr, 0, size);
}

} // namespace

peer_crowd::peer_crowd(const battle_field &field)
    : mesh(own(dtAllocNavMesh(), dtFreeNavMesh)), crowd(own(dtAllocCrowd(), dtFreeCrowd))
{
    dtAllocSetCustom(allocate, std::free);
    build_mesh(*mesh, field);
    bench_require(crowd->init(static_cast<int>(field.agent_count), agent_radius, mesh.get()),
                  "Detour refused the crowd");
    use_low_quality_avoidance(*crowd);
    add_agents(*crowd, field);
}

void peer_crowd::send(size_t agent, fray_point goal)
{
    dtPolyRef polygon = 0;
    vector3 nearest = {};
    crowd->getNavMeshQuery()->findNearestPoly(lift(goal).data(), crowd->getQueryHalfExtents(),
                                              crowd->getFilter(0), &polygon, nearest.data());
    if (polygon != 0) {
        crowd->requestMoveTarget(static_cast<int>(agent), polygon, nearest.data());
    }
}

void peer_crowd::step()
{
    crowd->update(1.0F / float{BATTLE_TICK_RATE}, nullptr);
}

fray_point peer_crowd::position(size_t agent) const
{
    const float *at = crowd->getAgent(static_cast<int>(agent))->npos;
    return {at[0], at[2]};
}
