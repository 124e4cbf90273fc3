#include "game.h"

#include <algorithm>
#include <stdexcept>

namespace
{

constexpr Vec3 EYES{0, 1.2F, 0};

void check(fray_status status)
{
    if (status != FRAY_OK) {
        throw std::runtime_error(fray_status_name(status));
    }
}

Vec3 to_engine(fray_point_3d point)
{
    return {static_cast<float>(point.x), static_cast<float>(point.height),
            static_cast<float>(point.y)};
}

} // namespace

Game::Game(const Level &geometry, const Navmesh &baked, const fray_defs *defs)
    : level(geometry), navmesh(baked)
{
    fray_host host = fray_host_defaults();
    host.context = this;
    host.can_see = can_see;
    host.can_reach = can_reach;
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    def.host = &host;
    def.keep_awake = true;
    check(fray_world_create(&def, &fray));
}

Game::~Game()
{
    fray_world_destroy(fray);
}

bool Game::has_sight(Vec3 from, Vec3 to) const
{
    return level.is_clear(from + EYES, to + EYES);
}

bool Game::can_see(void *context, const fray_world * /*world*/, const fray_level_query *query)
{
    return static_cast<const Game *>(context)->has_sight(to_engine(query->from),
                                                         to_engine(query->to));
}

bool Game::can_reach(void *context, const fray_world * /*world*/, const fray_level_query *query)
{
    const Game &game = *static_cast<const Game *>(context);
    const Vec3 to = to_engine(query->to);
    const std::vector<Vec3> path = game.navmesh.path(to_engine(query->from), to);
    if (path.empty()) {
        return false;
    }
    const Vec3 end = path.back();
    if (query->range == 0) {
        // Fray guessed this point's height, so any ground near it will do.
        return std::hypot(end.x - to.x, end.z - to.z) < 0.2F && std::abs(end.y - to.y) < 1.5F;
    }
    return distance(end, to) <= query->range && game.has_sight(end, to);
}

fray_entity Game::spawn(fray_kind kind, const char *id, Vec3 at)
{
    at = navmesh.ground_near(at).value_or(at);
    const fray_point point{at.x, at.z};
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = kind;
    spawn.def = fray_defs_find(fray_world_defs(fray), kind, id);
    spawn.is_player = kind == FRAY_KIND_CLASS;
    spawn.at = &point;
    spawn.height = at.y;
    fray_entity entity{};
    check(spawn.def != 0 ? fray_world_spawn(fray, &spawn, &entity) : FRAY_ERROR_NOT_FOUND);
    return entity;
}

void Game::submit(const fray_order &order)
{
    check(fray_world_submit(fray, &order));
}

void Game::walk_to(fray_entity creature, Vec3 to)
{
    fray_order order{};
    order.type = FRAY_ORDER_WALK_TO;
    order.actor = creature;
    order.point = {to.x, to.z};
    order.height = to.y;
    submit(order);
}

// A real game has its own transforms. This one reads back what it last placed.
Vec3 Game::position_of(fray_entity creature) const
{
    fray_creature state = FRAY_INIT(fray_creature);
    check(fray_creature_get(fray, creature, &state));
    return to_engine({state.position.x, state.position.y, state.height});
}

// It finds the path again every tick, which a level this small can afford.
Vec3 Game::follow_path(Vec3 at, Vec3 to, float stop_distance, float stride) const
{
    stride = std::min(stride, distance(at, to) - stop_distance);
    for (const Vec3 corner : navmesh.path(at, to)) {
        const float leg = std::hypot(corner.x - at.x, corner.z - at.z);
        if (stride > 0 && leg > 0) {
            at = navmesh.slide(at, at + (corner - at) * std::min(stride / leg, 1.0F));
            stride -= leg;
        }
    }
    return at;
}

Vec3 Game::carry_out(const fray_wish &wish) const
{
    const Vec3 at = position_of(wish.entity);
    const Vec3 to{wish.x, wish.height, wish.y};
    const float seconds = 1.0F / static_cast<float>(fray_world_tick_rate(fray));
    switch (wish.type) {
    case FRAY_WISH_GO:
        return follow_path(at, to, wish.stop_distance, wish.speed * seconds);
    case FRAY_WISH_STEER:
        return navmesh.slide(at, at + (to - at) * (wish.speed * seconds / distance(at, to)));
    case FRAY_WISH_SHOVE:
        return navmesh.slide(at, to);
    case FRAY_WISH_TELEPORT:
        return navmesh.ground_near(to).value_or(at);
    default:
        return at;
    }
}

void Game::tick()
{
    check(fray_world_step(fray));
    wishes.resize(fray_world_wishes(fray, nullptr, 0));
    fray_world_wishes(fray, wishes.data(), wishes.size());
    placements.clear();
    for (const fray_wish &wish : wishes) {
        if (wish.type != FRAY_WISH_NONE) {
            const Vec3 at = carry_out(wish);
            placements.push_back({wish.entity, at.x, at.z, at.y, 0, 0, 0});
        }
    }
    check(fray_world_place(fray, placements.data(), placements.size()));
}
