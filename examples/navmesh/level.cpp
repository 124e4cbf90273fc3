#include "level.h"

#include <algorithm>

std::array<Quad, 6> Block::faces() const
{
    const Vec3 nw{west, bottom, north};
    const Vec3 ne{east, bottom, north};
    const Vec3 se{east, bottom, south};
    const Vec3 sw{west, bottom, south};
    const Vec3 top_nw{west, west_top, north};
    const Vec3 top_ne{east, east_top, north};
    const Vec3 top_se{east, east_top, south};
    const Vec3 top_sw{west, west_top, south};
    return {{{top_nw, top_sw, top_se, top_ne},
             {nw, ne, se, sw},
             {sw, se, top_se, top_sw},
             {se, ne, top_ne, top_se},
             {ne, nw, top_nw, top_ne},
             {nw, sw, top_sw, top_nw}}};
}

namespace
{

constexpr float SLAB = 0.3F; // the thickness of floors and walls
constexpr float UP = Level::UPSTAIRS;

Block box(float west, float north, float east, float south, float bottom, float top,
          Material material)
{
    return {west, north, east, south, bottom, top, top, material};
}

void add_bridge(std::vector<Block> &blocks)
{
    blocks.push_back({-22, -2, -15, 2, 0, 0, UP, Material::Stone});
    blocks.push_back(box(-15, -2, -7, 2, UP - SLAB, UP, Material::Wood));
    blocks.push_back({-7, -2, 0, 2, 0, UP, 0, Material::Stone});
}

// The stairs rise eastwards along the north wall, and the door is in the south wall.
void add_house(std::vector<Block> &blocks)
{
    const float eaves = UP + 2;
    blocks.push_back(box(6, -11, 18, -11 + SLAB, 0, eaves, Material::Plaster));
    blocks.push_back(box(6, -11, 6 + SLAB, -1, 0, eaves, Material::Plaster));
    const int steps = 12;
    for (int step = 0; step < steps; step++) {
        const float west = 9 + 0.5F * static_cast<float>(step);
        const float top = UP * static_cast<float>(step + 1) / steps;
        blocks.push_back(box(west, -11 + SLAB, west + 0.5F, -8, 0, top, Material::Stone));
    }
    blocks.push_back(box(15, -11 + SLAB, 18, -8, UP - SLAB, UP, Material::Wood));
    blocks.push_back(box(6 + SLAB, -8, 18, -1, UP - SLAB, UP, Material::Wood));
    blocks.push_back(box(18 - SLAB, -11, 18, -1, 0, eaves, Material::Plaster));
    blocks.push_back(box(6, -1 - SLAB, 10, -1, 0, eaves, Material::Plaster));
    blocks.push_back(box(10, -1 - SLAB, 12.5F, -1, 2.3F, eaves, Material::Plaster));
    blocks.push_back(box(12.5F, -1 - SLAB, 18, -1, 0, eaves, Material::Plaster));
}

// A block is convex, so a segment is inside it where it is behind all six faces.
bool passes_through(const Block &block, Vec3 from, Vec3 to)
{
    const float slope = (block.east_top - block.west_top) / (block.east - block.west);
    const auto outside = [&](Vec3 at) {
        return std::array<float, 6>{
            block.west - at.x,   at.x - block.east,
            block.north - at.z,  at.z - block.south,
            block.bottom - at.y, at.y - block.west_top - slope * (at.x - block.west)};
    };
    const std::array<float, 6> start = outside(from);
    const std::array<float, 6> end = outside(to);
    float enters = 0;
    float leaves = 1;
    for (size_t face = 0; face < start.size(); face++) {
        if (start[face] > 0 && end[face] > 0) {
            return false;
        }
        if (start[face] > 0) {
            enters = std::max(enters, start[face] / (start[face] - end[face]));
        } else if (end[face] > 0) {
            leaves = std::min(leaves, start[face] / (start[face] - end[face]));
        }
    }
    return enters <= leaves;
}

} // namespace

// Blocks are listed from back to front, as the picture paints them.
Level::Level()
{
    blocks.push_back(box(-25, -13, -14, 12, -SLAB, 0, Material::Grass));
    blocks.push_back(box(-14, -13, -8, 12, -SLAB, 0, Material::Road));
    blocks.push_back(box(-8, -13, 21, 12, -SLAB, 0, Material::Grass));
    add_bridge(blocks);
    add_house(blocks);
    blocks.push_back(box(13, 6, 16, 9, 0, ROCK_TOP, Material::Stone));
}

bool Level::is_clear(Vec3 from, Vec3 to) const
{
    return std::none_of(blocks.begin(), blocks.end(),
                        [&](const Block &block) { return passes_through(block, from, to); });
}
