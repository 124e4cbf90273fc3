/* What a reload does to a boss in mid-fight, and to an interceptor. */
#include "stage.h"

#define COMMON                                                                            \
    "zone.field.size = [60, 40]\n"                                                        \
    "ability.shoot = { range = 20, projectile_speed = 99, effects = [{ type = 'damage', " \
    "amount = 1 }] }\n"                                                                   \
    "mob.hero.hp = 1000\n"                                                                \
    "mob.archer = { abilities = ['shoot'], speed = 0 }\n"

TEST(a_boss_resets_after_a_reload_that_removes_what_it_had)
{
    stage scene = stage_open(COMMON "item.key = {}\n"
                                    "mob.king = { boss = true, abilities = ['strike'], inventory = "
                                    "[{ item = 'key' }], flags = { phase = 1 } }\n",
                             NULL, 1);
    fray_entity hero = stage_player(&scene, "hero", 10, 10);
    fray_entity king = stage_npc(&scene, "king", 11, 10);
    stage_order(&scene,
                (fray_order){FRAY_ORDER_DAMAGE, .actor = hero, .target = king, .amount = 50});
    stage_run(&scene, 1);
    stage_order(&scene,
                (fray_order){FRAY_ORDER_SET_FLAG, .actor = king, .name = "phase", .value = 2});
    stage_step(&scene);

    stage_reload(&scene, COMMON "mob.king = { boss = true, abilities = ['strike'] }\n");
    stage_kill(&scene, hero);
    stage_run(&scene, 2);
    assert_true(stage_creature(&scene, king).hp == 100);
    assert_int_equal(fray_creature_flag(scene.world, king, "phase"), 1);
    stage_close(&scene);
}

static uint64_t next_victim(const stage *scene)
{
    for (int tick = 0; tick < 100; tick++) {
        stage_step(scene);
        const fray_event *damage = stage_event(scene, FRAY_EVENT_DAMAGE);
        if (damage) {
            return damage->target.id;
        }
    }
    return 0;
}

TEST(a_reload_turns_interception_on_and_off)
{
    static const char plain[] = COMMON "mob.guard = {}\n";
    stage scene = stage_open(plain, NULL, 1);
    fray_entity hero = stage_player(&scene, "hero", 10, 10);
    fray_entity archer = stage_npc(&scene, "archer", 20, 10);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_MOB;
    spawn.def = stage_def(&scene, FRAY_KIND_MOB, "guard");
    spawn.at = &(fray_point){12, 10};
    spawn.owner = hero;
    fray_entity guard;
    assert_int_equal(fray_world_spawn(scene.world, &spawn, &guard), FRAY_OK);
    stage_order(&scene, (fray_order){FRAY_ORDER_ATTACK, .actor = archer, .target = hero});
    assert_int_equal(next_victim(&scene), hero.id);

    stage_reload(&scene, COMMON "mob.guard.archetype = 'defender'\n");
    assert_int_equal(next_victim(&scene), guard.id);
    stage_reload(&scene, plain);
    assert_int_equal(next_victim(&scene), hero.id);
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_boss_resets_after_a_reload_that_removes_what_it_had),
        cmocka_unit_test(a_reload_turns_interception_on_and_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
