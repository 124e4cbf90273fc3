/* The prose of the combat log, and of the same events as one of the fighters hears them. */
#include "tools/fixture.h"

#include "narrator/narrator.h"

#include <string.h>

static const char scene[] =
    "scenario.duration = 1\n"
    "zone.arena.size = [9, 9]\n"
    "actor = [{ id = 'hero', player = true }, { id = 'wolf', name = 'the wolf' }]\n";

static const char *told(const fixture *s, const char *viewer, const fray_event *event,
                        narration *line)
{
    narrator teller = {.world = s->runner.world};
    teller.viewer = viewer ? fixture_actor(s, viewer) : teller.viewer;
    return narrator_tell(&teller, event, line) ? line->text : "(nothing)";
}

TEST(the_viewer_is_you_and_absent_parts_are_left_out)
{
    fixture s = fixture_open(scene);
    narration line;
    fray_event hit = {FRAY_EVENT_DAMAGE, .source = fixture_actor(&s, "wolf"),
                      .target = fixture_actor(&s, "hero"), .amount = 10};
    assert_string_equal(told(&s, NULL, &hit, &line), "The wolf hits hero for 10.");
    assert_string_equal(told(&s, "hero", &hit, &line), "The wolf hits you for 10.");
    hit.ability = fray_defs_find(s.runner.scenario->defs, FRAY_KIND_ABILITY, "strike");
    hit.flags = FRAY_EVENT_CRITICAL;
    hit.absorbed = 2.5;
    assert_string_equal(told(&s, "wolf", &hit, &line),
                        "You critically hit hero with strike for 10 (2.5 absorbed).");
    hit.type = FRAY_EVENT_REFUSED;
    assert_string_equal(told(&s, "wolf", &hit, &line), "(nothing)");
    fixture_close(&s);
}

TEST(every_type_of_event_makes_a_whole_sentence)
{
    fixture s = fixture_open(scene);
    for (fray_event_type type = FRAY_EVENT_SPAWN; type <= FRAY_EVENT_ACTION; type++) {
        narration line;
        fray_event event = {type, .source = fixture_actor(&s, "wolf"),
                            .target = fixture_actor(&s, "hero")};
        const char *text = told(&s, NULL, &event, &line);
        assert_true((*text >= 'A' && *text <= 'Z') || type == FRAY_EVENT_COOLDOWN);
        assert_null(strpbrk(text, "%{|}[]"));
    }
    fixture_close(&s);
}

TEST(speech_stays_text)
{
    fixture s = fixture_open(scene);
    narration line;
    fray_event speech = {FRAY_EVENT_SAY, .source = fixture_actor(&s, "wolf"),
                         .text = "\033[2J\xC2\x9B%t {a|b} żółw"};
    assert_string_equal(told(&s, NULL, &speech, &line), "The wolf says, \" [2J %t {a|b} żółw\"");
    fixture_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_viewer_is_you_and_absent_parts_are_left_out),
        cmocka_unit_test(every_type_of_event_makes_a_whole_sentence),
        cmocka_unit_test(speech_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
