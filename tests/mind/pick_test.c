/* The host's pick_target and pick_ability, and the scores that an NPC shows. */
#include "stage.h"

#include <string.h>

static const char content[] =
    "zone.field.size = [60, 40]\n"
    "archetype.melee.variety_chance = 0\n"
    "archetype.picky = { target_score = 'target.x - 10', variety_chance = 0 }\n"
    "ability.jab = { effects = [{ type = 'damage', amount = 1 }] }\n"
    "ability.maul = { score = 'self.hp / 50', effects = [{ type = 'damage', amount = 1 }] }\n"
    "ability.mend = { target = 'ally', range = 5, effects = [{ type = 'heal', amount = 1 }] }\n"
    "mob.hero.hp = 1000\n"
    "mob.wolf.abilities = ['strike', 'jab', 'mend']\n"
    "mob.bear = { abilities = ['jab', 'maul'], archetype = 'picky' }\n";

enum {
    MAX_OPTIONS = 4,
    LEAVE_IT = INT32_MAX /* no position, so the engine's pick stands */
};

/* A host that always gives one answer, and keeps the last question. */
typedef struct picker {
    int32_t answer;
    int32_t offered;
    size_t count;
    fray_option options[MAX_OPTIONS];
} picker;

static void pick(void *context, fray_world *world, fray_pick *choice)
{
    picker *self = context;
    assert_int_equal(fray_world_step(world), FRAY_ERROR_BUSY);
    assert_in_range(choice->option_count, 1, MAX_OPTIONS);
    memcpy(self->options, choice->options, choice->option_count * sizeof *choice->options);
    self->count = choice->option_count;
    self->offered = choice->chosen;
    choice->chosen = self->answer;
}

typedef struct fight {
    stage scene;
    fray_entity knight, mage, npc;
} fight;

/* The knight, at x = 10, has more threat than the mage, at x = 12. */
static fight start_fight(const char *mob, const fray_host *host)
{
    fight f = {.scene = stage_open_with_host(content, host)};
    f.knight = stage_player(&f.scene, "hero", 10, 10);
    f.mage = stage_player(&f.scene, "hero", 12, 10);
    f.npc = stage_npc(&f.scene, mob, 11, 10);
    stage_order(&f.scene,
                (fray_order){FRAY_ORDER_DAMAGE, .actor = f.knight, .target = f.npc, .amount = 9});
    stage_order(&f.scene,
                (fray_order){FRAY_ORDER_DAMAGE, .actor = f.mage, .target = f.npc, .amount = 1});
    return f;
}

static uint64_t target_after(const fight *f, double seconds)
{
    stage_run(&f->scene, seconds);
    return stage_explain(&f->scene, f->npc).target.id;
}

/* The first ability that anyone uses in the next three seconds, or 0. */
static fray_def next_cast(const fight *f)
{
    for (int tick = 0; tick < 3 * fray_world_tick_rate(f->scene.world); tick++) {
        stage_step(&f->scene);
        const fray_event *cast = stage_event(&f->scene, FRAY_EVENT_CAST);
        if (cast) {
            return cast->ability;
        }
    }
    return 0;
}

TEST(the_host_has_the_last_word_on_the_target)
{
    picker host = {.answer = LEAVE_IT};
    fight f = start_fight("wolf", &(fray_host){sizeof(fray_host), &host, .pick_target = pick});
    assert_int_equal(target_after(&f, 1), f.knight.id);
    assert_int_equal(host.count, 2);
    assert_int_equal(host.options[host.offered].target.id, f.knight.id);
    assert_true(host.options[1].target.id == f.mage.id && host.options[1].ability == 0);

    host.answer = 1;
    assert_int_equal(target_after(&f, 3), f.mage.id);
    host.answer = FRAY_PICK_NONE;
    assert_int_equal(target_after(&f, 3), 0);
    assert_int_equal(next_cast(&f), 0);
    host.answer = 0;
    assert_int_equal(target_after(&f, 1), f.knight.id);
    stage_close(&f.scene);
}

TEST(the_host_has_the_last_word_on_the_ability)
{
    picker host = {.answer = LEAVE_IT};
    fight f = start_fight("wolf", &(fray_host){sizeof(fray_host), &host, .pick_ability = pick});
    assert_int_equal(next_cast(&f), stage_def(&f.scene, FRAY_KIND_ABILITY, "strike"));
    assert_true(host.count == 3 && host.offered == 0);
    assert_true(host.options[1].score == 1 && host.options[1].target.id == f.knight.id);
    assert_true(host.options[2].score == 0 && host.options[2].target.id == f.npc.id);

    host.answer = 2;
    assert_int_equal(next_cast(&f), stage_def(&f.scene, FRAY_KIND_ABILITY, "mend"));
    host.answer = FRAY_PICK_NONE;
    assert_int_equal(next_cast(&f), 0);
    stage_close(&f.scene);
}

TEST(the_host_can_pick_a_target_whose_score_is_zero)
{
    picker host = {.answer = 0};
    fight f = start_fight("bear", &(fray_host){sizeof(fray_host), &host, .pick_target = pick});
    assert_int_equal(target_after(&f, 1), f.knight.id);
    assert_true(host.offered == 1 && host.options[0].score == 0 && host.options[1].score == 2);
    stage_close(&f.scene);
}

TEST(an_npc_shows_the_scores_of_its_latest_choices)
{
    fight f = start_fight("bear", NULL);
    assert_int_equal(fray_mind_scores(f.scene.world, f.npc, NULL, 0), 0);
    assert_int_equal(next_cast(&f), stage_def(&f.scene, FRAY_KIND_ABILITY, "maul"));

    fray_option scores[MAX_OPTIONS + 1] = {0};
    assert_int_equal(fray_mind_scores(f.scene.world, f.npc, scores, 1), 4);
    assert_true(scores[0].target.id == f.knight.id && scores[1].target.id == 0);
    fray_world *copy = stage_copy(&f.scene);
    assert_int_equal(fray_mind_scores(copy, f.npc, scores, MAX_OPTIONS + 1), 4);
    assert_true(scores[1].target.id == f.mage.id && scores[1].score == 2);
    assert_int_equal(scores[3].ability, stage_def(&f.scene, FRAY_KIND_ABILITY, "maul"));
    assert_float_equal(scores[3].score, 1.8, 0.05);
    assert_int_equal(fray_mind_scores(copy, f.mage, scores, MAX_OPTIONS), 0);
    fray_world_destroy(copy);
    stage_close(&f.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_has_the_last_word_on_the_target),
        cmocka_unit_test(the_host_has_the_last_word_on_the_ability),
        cmocka_unit_test(the_host_can_pick_a_target_whose_score_is_zero),
        cmocka_unit_test(an_npc_shows_the_scores_of_its_latest_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
