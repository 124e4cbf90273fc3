/* What the schema alone cannot check or work out about levels and quests. */
#include "schema/builder.h"

#include "base/text.h"
#include "expr/expr.h"

/* False after a mistake. */
static bool work_out_levels(fr_builder *builder, const char *text, int32_t *levels, size_t count)
{
    const fr_field field = {OF(CONDITION), RANGE(0, LARGEST), .info.flags = FRAY_FIELD_FORMULA};
    builder->site = FR_SITE_LEVELS;
    const fr_expr *formula = fr_builder_compile(builder, &field, text);
    builder->site = FR_SITE_INHERITED;
    for (size_t i = 1; formula && i < count; i++) {
        levels[i] = (int32_t)(fr_formula_of_number(formula, (int64_t)(i + 1) * FR_ONE) / FR_ONE);
    }
    return formula != NULL;
}

static void check_levels_rise(fr_builder *builder, const int32_t *levels, size_t count)
{
    if (levels[0] != 0) {
        fr_report_problem(builder, NULL, "`levels` begins with level 1, which needs 0 experience");
    }
    for (size_t i = 1; i < count; i++) {
        if (levels[i] <= levels[i - 1]) {
            fr_report_problem(
                builder, NULL,
                "level %zu needs %d experience in all, which is no more than level %zu", i + 1,
                levels[i], i);
            return;
        }
    }
}

/* 0 if the world has no levels, or after a mistake. */
static size_t count_levels(fr_builder *builder, const fray_settings_def *def)
{
    int64_t listed = fr_min((int64_t)def->level_count, FRAY_MAX_LEVEL);
    if (def->levels_formula && (def->max_level == FRAY_UNSET || listed > 0)) {
        fr_report_problem(builder, "levels",
                          "a formula for `levels` needs `max_level`, and no list");
        return 0;
    }
    if (!def->levels_formula && def->max_level > listed) {
        fr_report_problem(builder, "max_level", "`max_level` is beyond the %d that `levels` lists",
                          (int)listed);
        return 0;
    }
    return (size_t)(def->max_level == FRAY_UNSET ? listed
                                                 : fr_clamp(def->max_level, 0, FRAY_MAX_LEVEL));
}

void fr_link_levels(fr_builder *builder, const fray_settings_def *def, fr_settings *settings)
{
    size_t count = count_levels(builder, def);
    int32_t *levels =
        count ? fr_store_allocate(&builder->defs->store, count, sizeof *levels) : NULL;
    if (!levels) {
        return;
    }
    if (!def->levels_formula) {
        memcpy(levels, def->levels, count * sizeof *levels);
    }
    fr_builder_enter(builder, "levels", 0);
    if (!def->levels_formula || work_out_levels(builder, def->levels_formula, levels, count)) {
        check_levels_rise(builder, levels, count);
    }
    fr_builder_leave(builder);
    settings->levels = levels;
    settings->level_count = count;
}

/* "quest.ID", or with a mob "quest.ID.MOB". */
static const char *flag_name(fr_builder *builder, const char *mob)
{
    char bytes[3 * FRAY_MAX_NAME_LENGTH];
    fr_text name = fr_text_over(bytes, sizeof bytes);
    fr_text_add(&name, FR_QUEST_FLAG_PREFIX);
    fr_text_add(&name, fray_defs_id(builder->defs, FRAY_KIND_QUEST, (fray_def)builder->index + 1));
    fr_text_add(&name, mob ? "." : "");
    fr_text_add(&name, mob ? mob : "");
    return fr_store_copy_text(&builder->defs->store, bytes);
}

void fr_link_objective(fr_builder *builder, void *given, void *compiled)
{
    fray_objective_def *def = given;
    fr_objective *objective = compiled;
    if ((def->kill != NULL) + (def->item != NULL) + (def->condition != NULL) != 1) {
        fr_report_problem(builder, NULL, "an objective has one of `kill`, `item` and `condition`");
    } else if (def->condition && !def->text) {
        fr_report_problem(builder, NULL, "a `condition` needs a `text`, for the quest log to show");
    } else if (def->condition && def->count != 1) {
        fr_report_problem(builder, "count", "`count` is for `kill` or `item`");
    }
    if (objective->kill) {
        objective->flag =
            flag_name(builder, fray_defs_id(builder->defs, FRAY_KIND_MOB, objective->kill));
    }
    if (!def->text) {
        def->text = objective->kill
                        ? fray_defs_name(builder->defs, FRAY_KIND_MOB, objective->kill)
                        : fray_defs_name(builder->defs, FRAY_KIND_ITEM, objective->item);
    }
}

static bool ask_for_the_same(const fr_objective *a, const fr_objective *b)
{
    return (a->kill && a->kill == b->kill) || (a->item && a->item == b->item);
}

void fr_link_quest(fr_builder *builder, void *given, void *compiled)
{
    fr_quest *quest = compiled;
    (void)given;
    quest->flag = flag_name(builder, NULL);
    for (size_t i = 0; i < quest->objective_count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (ask_for_the_same(&quest->objectives[i], &quest->objectives[earlier])) {
                fr_report_problem(builder, "objectives", "two objectives ask for the same thing");
            }
        }
    }
    for (size_t i = 0; i < quest->reward_count; i++) {
        if (fr_action_quest_mark(quest->reward[i]) == FRAY_MARK_REWARD) {
            fr_report_problem(builder, "reward", "a quest's reward cannot finish a quest");
        }
    }
}
