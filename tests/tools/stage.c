/* Plays scenarios for tests that need to reach into them. */
#include "tools/stage.h"

#include <string.h>

enum {
    MAX_ACTORS = 16
};

fray_content *stage_load(const char *text)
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

stage stage_open(const char *text)
{
    stage s = {.content = stage_load(text)};
    fray_content_print(s.content, stderr);
    const fray_scenario *scenario = fray_content_scenario(s.content);
    assert_non_null(scenario);
    assert_int_equal(play_start(&s.play, scenario, 1, 0), FRAY_OK);
    return s;
}

void stage_close(stage *s)
{
    play_finish(&s->play);
    fray_content_destroy(s->content);
}

fray_entity stage_actor(const stage *s, const char *id)
{
    fray_entity entity = play_find(&s->play, id);
    assert_true(entity.id != 0);
    return entity;
}

void stage_run(stage *s, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(play_advance(&s->play), FRAY_OK);
    }
}

fray_refusal stage_order(stage *s, fray_order order)
{
    assert_int_equal(fray_world_submit(s->play.world, &order), FRAY_OK);
    stage_run(s, 1);
    size_t count = 0;
    const fray_event *events = fray_world_events(s->play.world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == FRAY_EVENT_REFUSED) {
            return (fray_refusal)events[i].value;
        }
    }
    return FRAY_REFUSAL_NONE;
}

fray_condition *stage_compile(const stage *s, const char *text, fray_condition_error *error)
{
    const fray_scenario *scenario = s->play.scenario;
    const char *names[MAX_ACTORS];
    assert_in_range(scenario->actor_count, 0, MAX_ACTORS);
    for (size_t i = 0; i < scenario->actor_count; i++) {
        names[i] = scenario->actors[i].id;
    }
    fray_condition_def def = fray_condition_defaults();
    def.defs = fray_world_defs(s->play.world);
    def.text = text;
    def.names = names;
    def.name_count = scenario->actor_count;
    fray_condition *condition = NULL;
    fray_status status = fray_condition_create(&def, &condition, error);
    assert_int_equal(status, condition ? FRAY_OK : FRAY_ERROR_CONTENT);
    return condition;
}

void stage_assert(const stage *s, const char *text, bool is_expected, const char *file, int line)
{
    fray_condition_error error;
    fray_condition *condition = stage_compile(s, text, &error);
    if (!condition) {
        fail_msg("%s:%d: %s: at byte %d, %s", file, line, text, error.offset, error.message);
    }
    fray_situation situation = {.world = s->play.world, .creatures = s->play.actors};
    char values[512];
    fray_condition_describe(condition, &situation, values, sizeof values);
    bool holds = fray_condition_holds(condition, &situation);
    fray_condition_destroy(condition);
    if (holds != is_expected) {
        fail_msg("%s:%d: %s is %s, with %s", file, line, text, holds ? "true" : "false", values);
    }
}
