/* A scenario's expectations: when each must hold, and its compiled condition. */
#include "content/scenario/scenario.h"

#include "fray/history.h"

static void check_times(fr_scenario *scenario, fr_node *table, const fr_expect_keys *keys)
{
    fr_loader *loader = scenario->registry->loader;
    if (keys->time >= 0 && (keys->from >= 0 || keys->to >= 0)) {
        fr_read_reject(loader, fr_node_get(table, "time"),
                       "an expectation has `time`, or `from` and `to`, not both");
    } else if (keys->to >= 0 && keys->from > keys->to) {
        fr_read_reject(loader, fr_node_get(table, "from"), "`from` is later than `to`");
    }
    fr_scenario_check_time(scenario, fr_node_get(table, "time"));
    fr_scenario_check_time(scenario, fr_node_get(table, "from"));
    fr_scenario_check_time(scenario, fr_node_get(table, "to"));
}

static void set_times(fray_expectation *expectation, const fr_expect_keys *keys, double duration)
{
    if (keys->from < 0 && keys->to < 0) {
        expectation->from = expectation->to = keys->time >= 0 ? keys->time : duration;
    } else {
        expectation->from = keys->from >= 0 ? keys->from : 0;
        expectation->to = keys->to >= 0 ? keys->to : duration;
    }
}

static const fray_condition *compile(fr_loader *loader, fray_condition_def def, const fr_node *text)
{
    fray_condition *condition = NULL;
    fray_condition_error error = {0};
    def.text = text->text;
    fray_status status = fray_condition_create(&def, &condition, &error);
    if (status == FRAY_ERROR_MEMORY) {
        fr_arena_out_of_memory(&loader->arena);
    }
    if (status != FRAY_OK) {
        const char *suggestion =
            *error.suggestion ? fr_arena_format(&loader->arena, "%s", error.suggestion) : NULL;
        fr_report_error(loader, fr_node_place_within(text, (size_t)error.offset), "%s",
                        *error.message ? error.message : fray_status_name(status))
            ->suggestion = suggestion;
    }
    return condition;
}

static fray_condition_def condition_def_for(fr_arena *arena, const fray_scenario *scenario)
{
    const char **names = FR_ARENA_NEW(arena, const char *, scenario->actor_count);
    for (size_t i = 0; i < scenario->actor_count; i++) {
        names[i] = scenario->actors[i].id;
    }
    fray_condition_def def = fray_condition_defaults();
    def.defs = scenario->defs;
    def.names = names;
    def.name_count = scenario->actor_count;
    def.functions = fray_history_functions(&def.function_count);
    def.allocator = arena->allocator;
    return def;
}

void fr_scenario_read_expectations(fr_scenario *scenario)
{
    fr_loader *loader = scenario->registry->loader;
    const fr_node *tables = fr_scenario_tables(scenario, "expect");
    fray_condition_def def = condition_def_for(&loader->arena, &scenario->result);
    fray_expectation *expectations =
        FR_ARENA_NEW(&loader->arena, fray_expectation, fr_node_count(tables));
    scenario->result.expectations = expectations;
    scenario->result.expectation_count = fr_node_count(tables);
    for (size_t i = 0; i < fr_node_count(tables); i++) {
        fr_node *table = fr_node_at(tables, i);
        const fr_expect_keys *keys = fr_read_struct(loader, table, &fr_expect_schema.base);
        check_times(scenario, table, keys);
        set_times(&expectations[i], keys, scenario->result.duration);
        if (keys->that && def.defs) {
            const fr_node *that = fr_node_get(table, "that");
            expectations[i].text = keys->that;
            expectations[i].place = that->place;
            expectations[i].condition = compile(loader, def, that);
        }
    }
}
