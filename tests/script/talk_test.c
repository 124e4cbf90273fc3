/* Dialogue through the API: what a player is shown, and replies that come too late. */
#include "tools/fixture.h"

#define SCENE(first_choice)                                            \
    "scenario.duration = 1\n"                                          \
    "zone.inn.size = [20, 20]\n"                                       \
    "item.ale = {}\n"                                                  \
    "actor = [{ id = 'hero', player = true, at = [5.5, 5.5] },\n"      \
    "         { id = 'host', at = [6.5, 5.5], dialogue = 'host' },\n"  \
    "         { id = 'guest', at = [5.5, 6.5], dialogue = 'host' }]\n" \
    "[dialogue.host.greeting]\n"                                       \
    "text = 'Welcome'\n"                                               \
    "choices = [{ text = 'Another', condition = \"has('ale')\" },\n"   \
    "           { text = '" first_choice                               \
    "', action = \"give('ale')\", next_node = 'greeting' },\n"         \
    "           { text = 'Goodbye' }]\n"

static fray_talk talk_of_hero(const fixture *s)
{
    fray_talk talk;
    assert_true(fray_talk_get(s->runner.world, fixture_actor(s, "hero"), &talk));
    return talk;
}

static fray_talk talk_to(fixture *s, const char *npc)
{
    fixture_order(s, (fray_order){FRAY_ORDER_TALK, .actor = fixture_actor(s, "hero"),
                                  .target = fixture_actor(s, npc)});
    return talk_of_hero(s);
}

static fray_refusal reply(fixture *s, int choice, uint32_t turn)
{
    return fixture_order(s, (fray_order){FRAY_ORDER_REPLY, .actor = fixture_actor(s, "hero"),
                                         .value = choice, .amount = turn});
}

TEST(only_the_choices_whose_condition_holds_are_numbered)
{
    fixture s = fixture_open(SCENE("An ale"));
    fray_talk talk = talk_to(&s, "host");
    assert_int_equal(talk.npc.id, fixture_actor(&s, "host").id);
    assert_string_equal(talk.node, "greeting");
    assert_string_equal(talk.text, "Welcome");
    assert_int_equal(talk.choice_count, 2);
    assert_string_equal(talk.choices[0], "An ale");
    assert_int_equal(reply(&s, 1, talk.turn), FRAY_REFUSAL_NONE);
    assert_int_equal(talk_of_hero(&s).choice_count, 3);
    assert_false(fray_talk_get(s.runner.world, fixture_actor(&s, "host"), &talk));
    assert_false(fray_talk_get(s.runner.world, (fray_entity){0}, &talk));
    fixture_close(&s);
}

TEST(numbers_keep_their_meaning_while_a_node_is_shown)
{
    fixture s = fixture_open(SCENE("An ale"));
    talk_to(&s, "host");
    fray_def ale = fray_defs_find(s.runner.scenario->defs, FRAY_KIND_ITEM, "ale");
    fixture_order(&s, (fray_order){FRAY_ORDER_GIVE, .actor = fixture_actor(&s, "hero"), .def = ale,
                                   .value = 1});
    assert_int_equal(reply(&s, 1, 0), FRAY_REFUSAL_NONE);
    assert_holds(&s, "hero.count('ale') == 2");
    fixture_close(&s);
}

TEST(a_double_click_is_one_reply)
{
    fixture s = fixture_open(SCENE("An ale"));
    uint32_t turn = talk_to(&s, "host").turn;
    assert_int_equal(reply(&s, 1, turn), FRAY_REFUSAL_NONE);
    assert_int_equal(reply(&s, 1, turn), FRAY_REFUSAL_STALE_CHOICE);
    assert_holds(&s, "hero.count('ale') == 1 and hero.talking");
    fixture_close(&s);
}

TEST(turning_to_another_releases_the_first)
{
    fixture s = fixture_open(SCENE("An ale"));
    uint32_t turn = talk_to(&s, "host").turn;
    talk_to(&s, "guest");
    assert_int_equal(reply(&s, 1, turn), FRAY_REFUSAL_STALE_CHOICE);
    assert_holds(&s, "host.behavior == 'idle' and guest.behavior == 'interact'");
    assert_int_equal(reply(&s, 0, 0), FRAY_REFUSAL_NONE);
    assert_int_equal(reply(&s, 0, 0), FRAY_REFUSAL_NONE);
    assert_holds(&s, "guest.behavior == 'idle' and not hero.talking");
    fixture_close(&s);
}

TEST(a_reload_releases_both_and_refuses_the_old_choices)
{
    fray_content *edited = fixture_load(SCENE("A mead"));
    fixture s = fixture_open(SCENE("An ale"));
    talk_to(&s, "host");
    assert_int_equal(fray_world_reload(s.runner.world, fray_content_defs(edited)), FRAY_OK);
    assert_int_equal(reply(&s, 1, 0), FRAY_REFUSAL_STALE_CHOICE);
    assert_holds(&s, "not (hero.talking or hero.has('ale')) and host.behavior == 'idle'");
    assert_string_equal(talk_to(&s, "host").choices[0], "A mead");
    fixture_close(&s);
    fray_content_destroy(edited);
}

/* Saves in mid-talk, loads under these definitions, and answers. */
static void assert_reply_after_loading(const char *scene, fray_refusal expected)
{
    fixture before = fixture_open(SCENE("An ale"));
    fixture after = fixture_open(scene);
    uint32_t turn = talk_to(&before, "host").turn;
    fray_buffer saved = {0};
    assert_int_equal(fray_world_save(before.runner.world, &saved), FRAY_OK);
    fray_world_def def = fray_world_defaults();
    def.defs = after.runner.scenario->defs;
    fray_world_destroy(after.runner.world);
    assert_int_equal(fray_world_load(&def, saved.data, saved.size, &after.runner.world), FRAY_OK);
    assert_int_equal(reply(&after, 1, turn), expected);
    fixture_run(&after, 1);
    assert_holds(&after, "hero.has('ale') == hero.talking == (host.behavior == 'interact')");
    fray_buffer_free(&saved);
    fixture_close(&before);
    fixture_close(&after);
}

TEST(a_saved_talk_goes_on_unless_its_choices_were_edited)
{
    assert_reply_after_loading(SCENE("An ale"), FRAY_REFUSAL_NONE);
    assert_reply_after_loading(SCENE("Sell my soul"), FRAY_REFUSAL_STALE_CHOICE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_choices_whose_condition_holds_are_numbered),
        cmocka_unit_test(numbers_keep_their_meaning_while_a_node_is_shown),
        cmocka_unit_test(a_double_click_is_one_reply),
        cmocka_unit_test(turning_to_another_releases_the_first),
        cmocka_unit_test(a_reload_releases_both_and_refuses_the_old_choices),
        cmocka_unit_test(a_saved_talk_goes_on_unless_its_choices_were_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
