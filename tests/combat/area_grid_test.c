/* Looking up lasting areas by place, against testing every one. */
#include "combat/area.h"
#include "combat/lasting_area.h"
#include "support/rig.h"

#include <stdio.h>

#define CASTERS 40

static const char content[] =
    "[zone.field]\nsize = [61, 47]\nwrap = %s\n"
    "[class.mage]\nabilities = ['pool', 'wall', 'cloak']\n"
    "[mob.dummy]\nhp = 1e6\n"
    "[ability.pool]\ntarget = 'ground'\nrange = 100\narea = { radius = 2.5, duration = 2 }\n"
    "effects = [{ type = 'damage', amount = 1 }]\n"
    "[ability.wall]\ntarget = 'ground'\nrange = 100\n"
    "area = { shape = 'line', length = 4, width = 2, duration = 1 }\n"
    "effects = [{ type = 'damage', amount = 1 }]\n"
    "[ability.cloak]\ntarget = 'self'\narea = { radius = 1.5, duration = 3, follows = true }\n"
    "effects = [{ type = 'damage', amount = 1 }]\n";

static fr_position random_position(fr_random *random)
{
    fr_length x = (fr_length)fr_random_below(random, 61 * FR_TILE);
    return (fr_position){x, (fr_length)fr_random_below(random, 47 * FR_TILE), 0};
}

static const fr_lasting_area *oldest_covering(const fray_world *world, fr_position position)
{
    FR_EACH (const fr_lasting_area, area, world->combat->areas) {
        if (fr_area_covers(world, fr_lasting_area_def(world, area), area->place, position)) {
            return area;
        }
    }
    return NULL;
}

static void cast_something(rig *r, fray_entity caster, fr_random *random)
{
    static const char *const abilities[] = {"pool", "wall", "cloak"};
    fray_def ability = rig_find(r, FRAY_KIND_ABILITY, abilities[fr_random_below(random, 3)]);
    fray_point point = fr_point_out(fr_flat(random_position(random)));
    rig_submit(r, (fray_order){.type = FRAY_ORDER_CAST,
                               .actor = caster,
                               .def = ability,
                               .point = point,
                               .flags = FRAY_ORDER_AT_POINT});
    rig_submit(r, (fray_order){.type = FRAY_ORDER_WALK_TO, .actor = caster, .point = point});
}

static void check_zone(const char *wraps)
{
    char text[sizeof content + 8];
    (void)snprintf(text, sizeof text, content, wraps);
    rig r = rig_open(text, NULL);
    fr_random random = {1};
    fr_index dummy = fray_entity_index(rig_spawn(&r, FRAY_KIND_MOB, "dummy", 1, 1));
    fray_entity casters[CASTERS];
    for (int i = 0; i < CASTERS; i++) {
        fray_point at = fr_point_out(fr_flat(random_position(&random)));
        casters[i] = rig_spawn(&r, FRAY_KIND_CLASS, "mage", at.x, at.y);
    }
    int hits_in_grid = 0;
    for (int tick = 0; tick < 60; tick++) {
        for (int i = 0; i < 3; i++) {
            cast_something(&r, casters[fr_random_below(&random, CASTERS)], &random);
        }
        rig_run(&r, 1);
        fr_lasting_areas_end_for(r.world, fray_entity_index(casters[tick % CASTERS]));
        for (int i = 0; i < 300; i++) {
            fr_position position = random_position(&random);
            const fr_lasting_area *found = fr_harmful_area_at(r.world, dummy, position);
            assert_ptr_equal(found, oldest_covering(r.world, position));
            hits_in_grid += found && r.world->combat->area_grid.area_count > 0;
        }
    }
    assert_true(hits_in_grid > 1000);
    rig_close(&r);
}

TEST(the_oldest_area_at_a_point_is_found_as_areas_start_move_and_end)
{
    check_zone("false");
    check_zone("true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oldest_area_at_a_point_is_found_as_areas_start_move_and_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
