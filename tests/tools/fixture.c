/* Plays scenarios for tests that need to reach into them. */
#include "tools/fixture.h"

#include <string.h>

enum {
    MAX_ACTORS = 16
};

fray_content *fixture_load(const char *text)
{
    fray_file file = {"stage.toml", text, strlen(text)};
    fray_source source = fray_source_defaults();
    source.path = file.path;
    source.files = &file;
    source.file_count = 1;
    fray_content *content = NULL;
    fray_content_load(&source, &content);
    assert_non_null(content);
    return content;
}

fixture fixture_open(const char *text)
{
    fixture s = {.content = fixture_load(text)};
    fray_content_print(s.content, stderr);
    const fray_scenario *scenario = fray_content_scenario(s.content);
    assert_non_null(scenario);
    assert_int_equal(runner_start(&s.runner, scenario, 1, 0), FRAY_OK);
    return s;
}

void fixture_close(fixture *s)
{
    runner_finish(&s->runner);
    fray_content_destroy(s->content);
}

fray_entity fixture_actor(const fixture *s, const char *id)
{
    fray_entity entity = runner_find(&s->runner, id);
    assert_true(entity.id != 0);
    return entity;
}

void fixture_run(fixture *s, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(runner_advance(&s->runner), FRAY_OK);
    }
}

fray_refusal fixture_order(fixture *s, fray_order order)
{
    assert_int_equal(fray_world_submit(s->runner.world, &order), FRAY_OK);
    fixture_run(s, 1);
    size_t count = 0;
    const fray_event *events = fray_world_events(s->runner.world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == FRAY_EVENT_REFUSED) {
            return (fray_refusal)events[i].value;
        }
    }
    return FRAY_REFUSAL_NONE;
}

fray_condition *fixture_compile(const fixture *s, const char *text, fray_condition_error *error)
{
    const fray_scenario *scenario = s->runner.scenario;
    const char *names[MAX_ACTORS];
    assert_in_range(scenario->actor_count, 0, MAX_ACTORS);
    for (size_t i = 0; i < scenario->actor_count; i++) {
        names[i] = scenario->actors[i].id;
    }
    fray_condition_def def = fray_condition_defaults();
    def.defs = fray_world_defs(s->runner.world);
    def.text = text;
    def.names = names;
    def.name_count = scenario->actor_count;
    fray_condition *condition = NULL;
    fray_status status = fray_condition_create(&def, &condition, error);
    assert_int_equal(status, condition ? FRAY_OK : FRAY_ERROR_CONTENT);
    return condition;
}

void fixture_assert(const fixture *s, const char *text, bool is_expected, const char *file,
                    int line)
{
    fray_condition_error error;
    fray_condition *condition = fixture_compile(s, text, &error);
    if (!condition) {
        fail_msg("%s:%d: %s: at byte %d, %s", file, line, text, error.offset, error.message);
    }
    fray_situation situation = {.world = s->runner.world, .creatures = s->runner.actors};
    char values[512];
    fray_condition_describe(condition, &situation, values, sizeof values);
    bool holds = fray_condition_holds(condition, &situation);
    fray_condition_destroy(condition);
    if (holds != is_expected) {
        fail_msg("%s:%d: %s is %s, with %s", file, line, text, holds ? "true" : "false", values);
    }
}
