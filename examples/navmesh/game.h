// All that joins Fray to the 3D level: two callbacks, and moving everyone by their wishes.
#ifndef NAVMESH_GAME_H
#define NAVMESH_GAME_H

#include "navmesh.h"

#include <fray/fray.h>

// Its methods throw std::runtime_error if a call to Fray fails.
class Game
{
  public:
    // The arguments must outlive it.
    Game(const Level &geometry, const Navmesh &baked, const fray_defs *defs);
    ~Game();
    Game(const Game &) = delete;
    Game &operator=(const Game &) = delete;

    // A class spawns as a player, and a mob as an NPC.
    fray_entity spawn(fray_kind kind, const char *id, Vec3 at);
    void submit(const fray_order &order);
    void walk_to(fray_entity creature, Vec3 to);

    // Steps the world, and moves everyone as they wish.
    void tick();

    Vec3 position_of(fray_entity creature) const;

    fray_world *world() const
    {
        return fray;
    }

  private:
    static bool can_see(void *context, const fray_world *world, const fray_level_query *query);
    static bool can_reach(void *context, const fray_world *world, const fray_level_query *query);
    bool has_sight(Vec3 from, Vec3 to) const;
    Vec3 follow_path(Vec3 at, Vec3 to, float stop_distance, float stride) const;
    Vec3 carry_out(const fray_wish &wish) const;

    const Level &level;
    const Navmesh &navmesh;
    fray_world *fray = nullptr;
    std::vector<fray_wish> wishes;
    std::vector<fray_placement> placements;
};

#endif
