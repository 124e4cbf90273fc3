// The game's own 3D level: a bridge over a road, a two-storey house, and a rock with no way up.
#ifndef NAVMESH_LEVEL_H
#define NAVMESH_LEVEL_H

#include <array>
#include <cmath>
#include <vector>

// In metres, with y up, as Recast has it. Fray calls these x, height and y.
struct Vec3 {
    float x, y, z;
};

inline Vec3 operator+(Vec3 a, Vec3 b)
{
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vec3 operator-(Vec3 a, Vec3 b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vec3 operator*(Vec3 v, float factor)
{
    return {v.x * factor, v.y * factor, v.z * factor};
}

inline float dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(Vec3 a, Vec3 b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float distance(Vec3 a, Vec3 b)
{
    return std::sqrt(dot(a - b, a - b));
}

enum class Material {
    Grass,
    Road,
    Stone,
    Wood,
    Plaster
};

// Its corners go anticlockwise, seen from outside.
using Quad = std::array<Vec3, 4>;

// A box whose top may slope from west to east, which makes it a ramp.
struct Block {
    float west, north, east, south;
    float bottom, west_top, east_top;
    Material material;

    std::array<Quad, 6> faces() const;
};

struct Level {
    static constexpr float UPSTAIRS = 3; // the height of the bridge's deck too
    static constexpr float ROCK_TOP = 2.5F;

    std::vector<Block> blocks;

    Level();

    // Whether a segment passes through no block.
    bool is_clear(Vec3 from, Vec3 to) const;
};

#endif
