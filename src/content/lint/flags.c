/* Finds flags that are read or saved but never set, which usually means a misspelt name. */
#include "content/lint/lint.h"

#include "fray/progress.h"
#include "fray/world_defs.h"
#include "fray/zone_state.h"

#include <string.h>

/* The names that something sets. */
typedef struct set_flags {
    fr_arena *arena;
    fr_dict of_creatures, of_zones;
} set_flags;

static void note(set_flags *set, fr_dict *names, const char *name)
{
    if (name) {
        fr_dict_put(set->arena, names, name, set);
    }
}

static bool calls(const fr_lint_call *call, const char *function)
{
    return call->argument && strcmp(call->function, function) == 0;
}

static void note_actions(const fr_linter *lint, set_flags *set)
{
    for (size_t i = 0; i < lint->calls.count; i++) {
        const fr_lint_call *call = &lint->calls.items[i];
        if (calls(call, "set_flag") || calls(call, "add_flag")) {
            note(set, &set->of_creatures, call->argument);
        } else if (calls(call, "set_zone_flag") || calls(call, "add_zone_flag")) {
            note(set, &set->of_zones, call->argument);
        }
    }
    const fr_node *steps = fr_node_get(lint->scenario, "step");
    for (size_t i = 0; i < fr_node_count(steps); i++) {
        const fr_node *step = fr_node_at(steps, i);
        note(set, fr_lint_has(step, "do", "set_zone_flag") ? &set->of_zones : &set->of_creatures,
             fr_node_get_text(step, "flag"));
    }
}

static void note_creatures(const fr_linter *lint, set_flags *set, fray_kind kind)
{
    for (const fr_definition *at = lint->registry->by_kind[kind].first; at; at = at->next) {
        const fray_creature_def *def = at->def;
        for (size_t i = 0; i < def->flag_count; i++) {
            note(set, &set->of_creatures, def->flags[i].name);
        }
        if (fr_node_get(at->table, "experience")) {
            note(set, &set->of_creatures, "experience");
        }
    }
}

/* The engine keeps levels and quests in flags. */
static void note_progress(const fr_linter *lint, set_flags *set)
{
    bool has_levels = fr_lint_highest_level(lint) > 0;
    if (has_levels) {
        note(set, &set->of_creatures, "level");
    }
    if (has_levels || fr_lint_is_called(lint, "add_experience", NULL)) {
        note(set, &set->of_creatures, "experience");
    }
    for (const fr_definition *at = lint->registry->by_kind[FRAY_KIND_QUEST].first; at;
         at = at->next) {
        const fray_quest_def *quest = at->def;
        note(set, &set->of_creatures, fr_arena_format(set->arena, "quest.%s", at->id));
        for (size_t i = 0; i < quest->objective_count; i++) {
            const char *mob = quest->objectives[i].kill;
            note(set, &set->of_creatures,
                 mob ? fr_arena_format(set->arena, "quest.%s.%s", at->id, mob) : NULL);
        }
    }
}

static void note_bosses(const fr_linter *lint, set_flags *set)
{
    bool has_lockout = false;
    for (const fr_definition *at = lint->registry->by_kind[FRAY_KIND_ZONE].first; at;
         at = at->next) {
        has_lockout = has_lockout || fray_defs_zone(lint->defs, at->number)->lockout > 0;
    }
    for (const fr_definition *at = lint->registry->by_kind[FRAY_KIND_MOB].first; at && has_lockout;
         at = at->next) {
        if (((const fray_creature_def *)at->def)->boss) {
            note(set, &set->of_zones,
                 fr_arena_format(set->arena, FRAY_DEFEATED_PREFIX "%s", at->id));
        }
    }
}

static void check_flag(const fr_linter *lint, const set_flags *set, const fr_lint_call *read)
{
    /* A trigger on entry may be migrating what an earlier version of the world stored. */
    if (!read->is_on_entry && !fr_dict_find(&set->of_creatures, read->argument)) {
        const char *suggestion = fr_suggest_name(lint->loader, &set->of_creatures, read->argument);
        fr_report_warning(lint->loader, fr_lint_call_place(read),
                          "the flag `%s` is always 0: no action sets it, and no creature has it "
                          "in `flags`",
                          read->argument)
            ->suggestion = suggestion;
    }
}

static void check_zone_flag(const fr_linter *lint, const set_flags *set, const char *name,
                            const fr_node *source, size_t offset)
{
    if (fr_dict_find(&set->of_zones, name)) {
        return;
    }
    /* A world that is written for a host may leave a flag to it, so only a near miss counts. */
    const char *suggestion = fr_suggest_name(lint->loader, &set->of_zones, name);
    if (suggestion || fray_defs_settings(lint->defs)->host_action_count == 0) {
        fr_report_warning(lint->loader, fr_node_place_within(source, offset),
                          "the zone flag `%s` is always 0: no action sets it", name)
            ->suggestion = suggestion;
    }
}

static void check_saved(const fr_linter *lint, const set_flags *set, const fr_node *saved)
{
    for (size_t i = 0; i < fr_node_count(saved); i++) {
        const fr_node *name = fr_node_at(saved, i);
        check_zone_flag(lint, set, name->text, name, 0);
    }
}

void fr_lint_flags(const fr_linter *lint)
{
    set_flags set = {.arena = &lint->loader->arena};
    note_actions(lint, &set);
    note_creatures(lint, &set, FRAY_KIND_MOB);
    note_creatures(lint, &set, FRAY_KIND_CLASS);
    note_progress(lint, &set);
    note_bosses(lint, &set);
    for (size_t i = 0; i < lint->calls.count; i++) {
        const fr_lint_call *call = &lint->calls.items[i];
        if (calls(call, "flag")) {
            check_flag(lint, &set, call);
        } else if (calls(call, "zone_flag")) {
            check_zone_flag(lint, &set, call->argument, call->source, call->offset);
        }
    }
    for (const fr_definition *at = lint->registry->by_kind[FRAY_KIND_ZONE].first; at;
         at = at->next) {
        check_saved(lint, &set, fr_node_get(at->table, "saved"));
    }
}
