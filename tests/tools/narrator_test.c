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
    fixture_close(&s);
}

/* Varying the event reaches every sentence of a row, and every optional part. */
TEST(every_sentence_is_well_formed)
{
    static const struct {
        fray_event_type type;
        bool has_sentence;
    } rows[] = {
#define SENTENCE(condition, tone, pattern) true
#define NO_SENTENCE false
#define FIRST(first, ...) first
#define EVENT(type, name, audience, delivery, ...) {FRAY_EVENT_##type, FIRST(__VA_ARGS__, 0)},
#include "core/events.def"
    };
    fixture s = fixture_open(scene);
    fray_entity actors[] = {fixture_actor(&s, "hero"), fixture_actor(&s, "wolf"), {0}};
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        for (unsigned variant = 0; variant < 3 * 16; variant++) {
            narration line;
            fray_event event = {rows[row].type,
                                .source = actors[variant / 16],
                                .target = actors[0],
                                .flags = variant & 1 ? UINT32_MAX : 0,
                                .value = variant & 2,
                                .item = variant & 4,
                                .text = variant & 8 ? "words" : NULL};
            const char *text = told(&s, NULL, &event, &line);
            assert_int_equal(*text >= 'A' && *text <= 'Z', rows[row].has_sentence);
            if (strpbrk(text, "<>{|}[]")) {
                fail_msg("`%s` is told as: %s", fray_event_name(event.type), text);
            }
        }
    }
    fixture_close(&s);
}

TEST(speech_stays_text)
{
    fixture s = fixture_open(scene);
    narration line;
    fray_event speech = {FRAY_EVENT_SAY, .source = fixture_actor(&s, "wolf"),
                         .text = "<target> {a|b} [żółw]"};
    assert_string_equal(told(&s, NULL, &speech, &line), "The wolf says, \"<target> {a|b} [żółw]\"");
    fixture_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_viewer_is_you_and_absent_parts_are_left_out),
        cmocka_unit_test(every_sentence_is_well_formed),
        cmocka_unit_test(speech_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
