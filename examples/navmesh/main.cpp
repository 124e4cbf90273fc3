/*
 * Fray in a 3D game: Recast bakes a level, and Detour moves everyone by Fray's wishes.
 * It plays a few fights at once, and draws them.
 *
 *     example-navmesh examples/navmesh/world.toml fight.svg
 */
#include "game.h"
#include "picture.h"

#include <fray/content.h>

#include <fstream>
#include <iostream>
#include <memory>

namespace
{

constexpr double SECONDS = 12;

struct Role {
    fray_kind kind;
    const char *id;
    Vec3 start;
    int enemy; // its index in ROLES, or -1
    const char *color;
    const char *label = "";
    Vec3 label_at{};
};

constexpr float UP = Level::UPSTAIRS;
constexpr std::array<Role, 12> ROLES{{
    {FRAY_KIND_CLASS,
     "hero",
     {-11, UP, 0},
     -1,
     "#1c64c4",
     "a pack surrounds a hero on the bridge",
     {-11, UP + 2, -1}},
    {FRAY_KIND_CLASS,
     "hero",
     {14, UP, -4},
     -1,
     "#1c64c4",
     "a wolf takes the stairs",
     {12, UP + 2.5F, -11}},
    {FRAY_KIND_CLASS,
     "hero",
     {14.5F, Level::ROCK_TOP, 7.5F},
     -1,
     "#1c64c4",
     "out of reach",
     {14.5F, -1.2F, 9}},
    {FRAY_KIND_CLASS, "hero", {-7, 0, 9}, -1, "#1c64c4"},
    {FRAY_KIND_MOB, "wolf", {-11, 0, 0}, 0, "#c92a2a"},
    {FRAY_KIND_MOB, "wolf", {-13, 0, 6}, 0, "#c92a2a"},
    {FRAY_KIND_MOB, "wolf", {-9, 0, 5}, 0, "#c92a2a"},
    {FRAY_KIND_MOB, "wolf", {-12, 0, 8}, 0, "#c92a2a"},
    {FRAY_KIND_MOB, "wolf", {15, 0, 2}, 1, "#c92a2a"},
    {FRAY_KIND_MOB, "wolf", {8, 0, 10.5F}, 2, "#9c36b5", "evaded", {8, 1.6F, 10.5F}},
    {FRAY_KIND_MOB, "archer", {-5.5F, 0, 9}, 3, "#d9730d", "an archer backs off", {-2, 1.8F, 9}},
    {FRAY_KIND_MOB, "guard", {3, 0, 3}, -1, "#2b7a3b", "a patrol", {3, -1, 3}},
}};

void report_events(const Game &game)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(game.world(), &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == FRAY_EVENT_EVADE) {
            std::cout << "After " << fray_world_time(game.world())
                      << " s a wolf finds no way up, and evades.\n";
        }
    }
}

std::vector<Trail> play(Game &game)
{
    std::vector<fray_entity> creatures;
    std::vector<Trail> trails;
    for (const Role &role : ROLES) {
        creatures.push_back(game.spawn(role.kind, role.id, role.start));
        trails.push_back(
            {role.color, role.label, role.label_at, {game.position_of(creatures.back())}});
        if (role.enemy >= 0) {
            fray_order attack{};
            attack.type = FRAY_ORDER_ATTACK;
            attack.actor = creatures.back();
            attack.target = creatures.at(static_cast<size_t>(role.enemy));
            game.submit(attack);
        }
    }
    while (fray_world_time(game.world()) < SECONDS) {
        game.tick();
        report_events(game);
        for (size_t i = 0; i < creatures.size(); i++) {
            const Vec3 at = game.position_of(creatures[i]);
            if (distance(at, trails[i].points.back()) > 0) {
                trails[i].points.push_back(at);
            }
        }
    }
    return trails;
}

} // namespace

int main(int argc, char **argv)
try {
    if (argc != 3) {
        std::cerr << "Usage: example-navmesh WORLD.toml PICTURE.svg\n";
        return 2;
    }
    fray_source source = fray_source_defaults();
    source.path = argv[1];
    fray_content *loaded = nullptr;
    const fray_status status = fray_content_load(&source, &loaded);
    const std::unique_ptr<fray_content, void (*)(fray_content *)> content(loaded,
                                                                          fray_content_destroy);
    fray_content_print(loaded, stderr);
    if (status != FRAY_OK) {
        return 1;
    }
    const Level level;
    const Navmesh navmesh(level);
    Game game(level, navmesh, fray_content_defs(loaded));
    std::ofstream picture(argv[2]);
    draw_picture(picture, level, play(game));
    if (!picture.flush()) {
        throw std::runtime_error(std::string("cannot write ") + argv[2]);
    }
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
