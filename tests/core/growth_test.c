/* A program built with one release's headers must work with a later release's library. */
#include "support/rig.h"

#include <string.h>

static const char world_text[] = "[zone.yard]\n"
                                 "size = [5, 2]\n"
                                 "[mob.rat]\n"
                                 "[ability.jab]\n"
                                 "effects = [{type = 'damage', amount = 1}, "
                                 "{type = 'heal', amount = 2}]\n";

enum {
    UNTOUCHED = 0x5A
};

/* Makes it a struct of an older header, which ended before `member`. */
#define START_OLDER(type, value, member, defaults_into) \
    memset(&(value), UNTOUCHED, sizeof(value));         \
    defaults_into(&(value), offsetof(type, member))

static void assert_untouched_past_its_size(const void *value, size_t whole_size)
{
    size_t size;
    memcpy(&size, value, sizeof size);
    assert_true(size < whole_size);
    for (size_t i = size; i < whole_size; i++) {
        assert_int_equal(((const uint8_t *)value)[i], UNTOUCHED);
    }
}

TEST(defaults_fill_only_the_members_that_the_program_knows)
{
    fray_aura_def aura;
    START_OLDER(fray_aura_def, aura, group, fray_aura_defaults_into);
    assert_int_equal(aura.struct_size, offsetof(fray_aura_def, group));
    assert_int_equal(aura.max_stacks, 1);
    assert_untouched_past_its_size(&aura, sizeof aura);
}

/* Each of these allocators would crash if it were read. */
TEST(older_defs_are_read_only_as_far_as_they_go)
{
    fray_source source;
    START_OLDER(fray_source, source, allocator, fray_source_defaults_into);
    source.files = &(fray_file){"world.toml", world_text, sizeof world_text - 1};
    source.file_count = 1;
    rig r = {0};
    assert_int_equal(fray_content_load(&source, &r.content), FRAY_OK);

    fray_world_def world;
    START_OLDER(fray_world_def, world, allocator, fray_world_defaults_into);
    world.defs = fray_content_defs(r.content);
    assert_int_equal(fray_world_create(&world, &r.world), FRAY_OK);

    fray_condition_def question;
    START_OLDER(fray_condition_def, question, allocator, fray_condition_defaults_into);
    question.defs = world.defs;
    question.text = "1 < 2";
    fray_condition *condition;
    assert_int_equal(fray_condition_create(&question, &condition, NULL), FRAY_OK);
    fray_condition_destroy(condition);
    rig_close(&r);
}

TEST(older_answers_are_written_only_as_far_as_they_go)
{
    rig r = rig_open(world_text, NULL);
    fray_entity rat = rig_spawn(&r, FRAY_KIND_MOB, "rat", 1.5, 0.5);

    fray_path path;
    START_OLDER(fray_path, path, is_partial, fray_path_defaults_into);
    path.to.x = 3;
    assert_int_equal(fray_world_find_path(r.world, &path), FRAY_OK);
    assert_near(path.length, 3);
    assert_untouched_past_its_size(&path, sizeof path);

    fray_explanation why;
    memset(&why, UNTOUCHED, sizeof why);
    why.struct_size = offsetof(fray_explanation, aggro_range);
    assert_int_equal(fray_mind_explain(r.world, rat, &why), FRAY_OK);
    assert_near(why.home.x, 1.5);
    assert_untouched_past_its_size(&why, sizeof why);
    rig_close(&r);
}

TEST(a_struct_from_a_newer_header_is_refused)
{
    rig r = rig_open(world_text, NULL);
    struct {
        fray_spawn spawn;
        uint64_t added;
    } newer = {.added = 1};
    fray_spawn_defaults_into(&newer.spawn, sizeof newer);
    assert_int_equal(newer.added, 0);
    assert_int_equal(fray_world_spawn(r.world, &newer.spawn, NULL), FRAY_ERROR_ARGUMENT);
    rig_close(&r);
}

TEST(a_list_from_the_library_is_walked_by_the_size_that_it_gives)
{
    typedef struct older_effect {
        size_t struct_size;
        fray_effect_type type;
    } older_effect;
    rig r = rig_load(world_text);
    const fray_ability_def *jab = fray_defs_ability(r.defs, rig_find(&r, FRAY_KIND_ABILITY, "jab"));
    const older_effect *effects = (const void *)jab->effects;
    assert_int_equal(FRAY_AT(older_effect, effects, 1)->type, FRAY_EFFECT_HEAL);
    rig_close(&r);
}

TEST(an_order_may_not_use_the_room_that_is_kept_for_later)
{
    rig r = rig_open(world_text, NULL);
    const fray_order orders[] = {
        {.type = FRAY_ORDER_STOP, .flags = 1U << 31},
        {.type = FRAY_ORDER_STOP, .flags = FRAY_ORDER_PUSHED << 1},
        {.type = FRAY_ORDER_STOP, .facing_x = 1},
        {.type = FRAY_ORDER_STOP, .reserved = {1}},
    };
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        assert_int_equal(fray_world_submit(r.world, &orders[i]), FRAY_ERROR_ARGUMENT);
    }
    rig_submit(&r, (fray_order){.type = FRAY_ORDER_STOP, .flags = FRAY_ORDER_PUSHED});
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_fill_only_the_members_that_the_program_knows),
        cmocka_unit_test(older_defs_are_read_only_as_far_as_they_go),
        cmocka_unit_test(older_answers_are_written_only_as_far_as_they_go),
        cmocka_unit_test(a_struct_from_a_newer_header_is_refused),
        cmocka_unit_test(a_list_from_the_library_is_walked_by_the_size_that_it_gives),
        cmocka_unit_test(an_order_may_not_use_the_room_that_is_kept_for_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
