// Fights in the navmesh example's level, where Detour moves everyone by Fray's wishes.
#include "game.h"

#include <fray/content.h>

#include <algorithm>
#include <functional>
#include <string>

extern "C" {
#include "support/test.h"
}

namespace
{

constexpr float UP = Level::UPSTAIRS;

struct Village {
    Level level;
    Navmesh navmesh{level};
    fray_content *content = nullptr;
};

int build_village(void **state)
{
    auto *village = new Village;
    *state = village;
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/examples/navmesh/world.toml";
    source.advise = true;
    fray_content_load(&source, &village->content);
    fray_content_print(village->content, stderr);
    return fray_content_diagnostic(village->content, 0) == nullptr ? 0 : 1;
}

int free_village(void **state)
{
    auto *village = static_cast<Village *>(*state);
    fray_content_destroy(village->content);
    delete village;
    return 0;
}

// A game that keeps its events.
class Fight : public Game
{
  public:
    explicit Fight(void **state) : Fight(*static_cast<const Village *>(*state))
    {
    }

    fray_entity hero(Vec3 at)
    {
        return spawn(FRAY_KIND_CLASS, "hero", at);
    }

    fray_entity attacker(const char *mob, Vec3 at, fray_entity target)
    {
        fray_order order{};
        order.type = FRAY_ORDER_ATTACK;
        order.actor = spawn(FRAY_KIND_MOB, mob, at);
        order.target = target;
        submit(order);
        return order.actor;
    }

    void lock(fray_entity creature)
    {
        fray_order order{};
        order.type = FRAY_ORDER_LOCK_MOVEMENT;
        order.actor = creature;
        order.value = 1;
        submit(order);
    }

    // Without a target, it aims at the point.
    void cast(fray_entity caster, const char *ability, fray_entity target, Vec3 at = {})
    {
        fray_order order{};
        order.type = FRAY_ORDER_CAST;
        order.actor = caster;
        order.def = fray_defs_find(fray_world_defs(world()), FRAY_KIND_ABILITY, ability);
        order.target = target;
        order.flags = target.id == 0 ? FRAY_ORDER_AT_POINT : 0;
        order.point = {at.x, at.z};
        order.height = at.y;
        submit(order);
    }

    // Returns whether `is_done` became true in that time. It is asked after every tick.
    bool run(
        double seconds, const std::function<bool()> &is_done = [] { return false; })
    {
        for (const double end = fray_world_time(world()) + seconds;
             fray_world_time(world()) < end;) {
            tick();
            size_t count = 0;
            const fray_event *latest = fray_world_events(world(), &count);
            events.insert(events.end(), latest, latest + count);
            if (is_done()) {
                return true;
            }
        }
        return false;
    }

    long count(fray_event_type type, fray_entity target, fray_entity source = {}) const
    {
        return std::count_if(events.begin(), events.end(), [&](const fray_event &event) {
            return event.type == type && event.target.id == target.id &&
                   (source.id == 0 || event.source.id == source.id);
        });
    }

    long harms(fray_entity target) const
    {
        return count(FRAY_EVENT_DAMAGE, target) + count(FRAY_EVENT_AURA, target) +
               count(FRAY_EVENT_MISS, target);
    }

    float gap(fray_entity a, fray_entity b) const
    {
        return distance(position_of(a), position_of(b));
    }

  private:
    explicit Fight(const Village &village)
        : Game(village.level, village.navmesh, fray_content_defs(village.content))
    {
    }

    std::vector<fray_event> events;
};

// How often one cast harms a wolf that stands still. Areas are aimed at the caster's own floor.
long harms_from(void **state, const char *ability, Vec3 caster_at, Vec3 wolf_at)
{
    Fight fight(state);
    const fray_entity hero = fight.hero(caster_at);
    const fray_entity wolf = fight.spawn(FRAY_KIND_MOB, "wolf", wolf_at);
    const std::string name = ability;
    fight.lock(wolf);
    fight.cast(hero, ability,
               name == "hex"    ? wolf
               : name == "nova" ? hero
                                : fray_entity{},
               {wolf_at.x, caster_at.y, wolf_at.z});
    fight.run(3);
    return fight.harms(wolf);
}

struct Floors {
    float x, z;
};

constexpr std::array<Floors, 2> DECK_AND_FLOOR{{{-12, 0}, {11, -4.5F}}};

void no_aura_or_area_lands_through_the_deck_or_a_floor(void **state)
{
    for (const char *ability : {"hex", "nova", "breath", "lance", "meteor"}) {
        for (const Floors spot : DECK_AND_FLOOR) {
            for (const float height : {0.0F, UP}) {
                const Vec3 caster{spot.x, height, spot.z};
                assert_true(harms_from(state, ability, caster, {spot.x + 2, height, spot.z}) > 0);
                assert_int_equal(
                    harms_from(state, ability, caster, {spot.x + 2, UP - height, spot.z}), 0);
            }
        }
        // The same difference in height, but past the deck's edge: only the deck stopped it.
        assert_true(harms_from(state, ability, {-11, UP, 1.4F}, {-11, 0, 5.5F}) > 0);
    }
}

void no_bite_or_arrow_lands_through_the_deck_or_a_floor(void **state)
{
    for (const char *mob : {"wolf", "archer"}) {
        for (const Floors spot : DECK_AND_FLOOR) {
            for (const float height : {0.0F, UP}) {
                Fight fight(state);
                const fray_entity hero = fight.hero({spot.x, height, spot.z});
                fight.lock(fight.attacker(mob, {spot.x, UP - height, spot.z}, hero));
                const fray_entity beside =
                    fight.attacker(mob, {spot.x + 0.9F, height, spot.z}, hero);
                fight.run(10);
                assert_true(fight.count(FRAY_EVENT_DAMAGE, hero, beside) > 0);
                assert_int_equal(fight.count(FRAY_EVENT_DAMAGE, hero),
                                 fight.count(FRAY_EVENT_DAMAGE, hero, beside));
            }
        }
    }
}

void a_wolf_under_the_bridge_comes_round_by_a_ramp(void **state)
{
    Fight fight(state);
    const fray_entity hero = fight.hero({-11, UP, 0});
    const fray_entity wolf = fight.attacker("wolf", {-11, 0, 0}, hero);
    assert_true(fight.run(10, [&] { return fight.count(FRAY_EVENT_DAMAGE, hero) > 0; }));
    assert_float_equal(fight.position_of(wolf).y, UP, 0.2);
}

void a_wolf_takes_the_stairs(void **state)
{
    Fight fight(state);
    const fray_entity hero = fight.hero({14, UP, -4});
    const fray_entity wolf = fight.attacker("wolf", {14, 0, -4}, hero);
    bool has_climbed = false;
    assert_true(fight.run(10, [&] {
        const Vec3 at = fight.position_of(wolf);
        has_climbed = has_climbed || (at.z < -8 && at.y > 1 && at.y < 2);
        return fight.count(FRAY_EVENT_DAMAGE, hero) > 0;
    }));
    assert_true(has_climbed);
    assert_float_equal(fight.position_of(wolf).y, UP, 0.2);
}

void a_pack_spreads_round_its_target(void **state)
{
    // In the open, on the deck, and half way up a ramp.
    for (const Vec3 spot : {Vec3{3, 0, 6}, Vec3{-11, UP, 0}, Vec3{-3.5F, UP / 2, 0}}) {
        Fight fight(state);
        const fray_entity hero = fight.hero(spot);
        std::array<fray_entity, 5> pack{};
        std::generate(pack.begin(), pack.end(), [&] {
            return fight.attacker("wolf", {-11, 0, 8}, hero);
        });
        fight.run(15);
        Vec3 pull{};
        for (const fray_entity wolf : pack) {
            assert_true(fight.count(FRAY_EVENT_DAMAGE, hero, wolf) > 0);
            pull = pull + (fight.position_of(wolf) - fight.position_of(hero)) * 0.2F;
            for (const fray_entity other : pack) {
                assert_true(other.id == wolf.id || fight.gap(wolf, other) > 0.6F);
            }
        }
        assert_true(distance(pull, {}) < 0.35F); // all on one side would give nearly 1
    }
}

void a_wolf_keeps_biting_a_hero_who_runs_over_the_bridge(void **state)
{
    Fight fight(state);
    const fray_entity hero = fight.hero({3, 0, 0});
    const fray_entity wolf = fight.attacker("wolf", {4, 0, 0}, hero);
    fight.walk_to(hero, {-20, 1, 0});
    float widest = 0;
    fight.run(5, [&] {
        widest = std::max(widest, fight.gap(hero, wolf));
        return false;
    });
    assert_true(fight.position_of(hero).x < -15);
    assert_true(widest < 1.5F);
    assert_true(fight.count(FRAY_EVENT_DAMAGE, hero) >= 3);
}

void an_archer_keeps_its_distance(void **state)
{
    Fight fight(state);
    const fray_entity hero = fight.hero({-22, 0, 7});
    const fray_entity archer = fight.attacker("archer", {6, 0, 5}, hero);
    fight.run(8);
    const long first_hits = fight.count(FRAY_EVENT_DAMAGE, hero);
    assert_true(first_hits > 0);
    assert_in_range(fight.gap(hero, archer), 10, 18);

    const Vec3 post = fight.position_of(archer);
    fight.walk_to(hero, post - Vec3{2, 0, 0});
    float nearest = 100;
    fight.run(10, [&] {
        nearest = std::min(nearest, fight.gap(hero, archer));
        return false;
    });
    assert_true(distance(fight.position_of(hero), post) < 2.5F);
    assert_true(nearest > 4);
    assert_true(fight.count(FRAY_EVENT_DAMAGE, hero) > first_hits);
}

// Its first two waypoints differ only in height.
void a_patrol_walks_its_whole_route(void **state)
{
    Fight fight(state);
    const fray_entity guard = fight.spawn(FRAY_KIND_MOB, "guard", {3, 0, 3});
    const fray_defs *defs = fray_world_defs(fight.world());
    const fray_creature_def *def =
        fray_defs_mob(defs, fray_defs_find(defs, FRAY_KIND_MOB, "guard"));
    assert_int_equal(def->waypoint_count, 6);
    for (size_t leg = 0; leg < 2 * def->waypoint_count; leg++) {
        const fray_point_3d to = def->waypoints_3d[leg % def->waypoint_count];
        assert_true(fight.run(20, [&] {
            const Vec3 at = fight.position_of(guard);
            return std::hypot(at.x - to.x, at.y - to.height, at.z - to.y) < 0.4;
        }));
    }
}

void a_mob_with_no_way_up_evades(void **state)
{
    Fight fight(state);
    const Vec3 home{5, 0, 8};
    const fray_entity hero = fight.hero({13.6F, Level::ROCK_TOP, 7.5F});
    const fray_entity wolf = fight.spawn(FRAY_KIND_MOB, "wolf", home);
    fight.cast(hero, "hex", wolf);
    assert_true(fight.run(15, [&] { return fight.count(FRAY_EVENT_EVADE, wolf) > 0; }));
    assert_true(distance(fight.position_of(wolf), home) > 5); // it came to the foot of the rock
    fight.run(5);
    assert_true(distance(fight.position_of(wolf), home) < 0.5F);
    assert_int_equal(fight.count(FRAY_EVENT_MISS, wolf), 1); // the rock is no safe spot
    assert_int_equal(fight.count(FRAY_EVENT_DAMAGE, wolf) + fight.count(FRAY_EVENT_DAMAGE, hero),
                     0);
}

void a_knock_back_stops_at_a_wall(void **state)
{
    Fight fight(state);
    const fray_entity hero = fight.hero({14, UP, -4});
    const fray_entity wolf = fight.spawn(FRAY_KIND_MOB, "wolf", {14.9F, UP, -4});
    fight.cast(hero, "bash", wolf);
    fight.tick();
    assert_float_equal(fight.position_of(wolf).x, 17.2, 0.3);
    assert_float_equal(fight.position_of(wolf).y, UP, 0.2);
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(no_aura_or_area_lands_through_the_deck_or_a_floor),
        cmocka_unit_test(no_bite_or_arrow_lands_through_the_deck_or_a_floor),
        cmocka_unit_test(a_wolf_under_the_bridge_comes_round_by_a_ramp),
        cmocka_unit_test(a_wolf_takes_the_stairs),
        cmocka_unit_test(a_pack_spreads_round_its_target),
        cmocka_unit_test(a_wolf_keeps_biting_a_hero_who_runs_over_the_bridge),
        cmocka_unit_test(an_archer_keeps_its_distance),
        cmocka_unit_test(a_patrol_walks_its_whole_route),
        cmocka_unit_test(a_mob_with_no_way_up_evades),
        cmocka_unit_test(a_knock_back_stops_at_a_wall),
    };
    return cmocka_run_group_tests(tests, build_village, free_village);
}
