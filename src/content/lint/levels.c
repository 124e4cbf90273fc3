/* Finds levels that nobody can reach. */
#include "content/lint/lint.h"

int32_t fr_lint_highest_level(const fr_linter *lint)
{
    const fray_settings_def *settings = fray_defs_settings(lint->defs);
    return settings->max_level > 0 ? settings->max_level : (int32_t)settings->level_count;
}

bool fr_lint_sets_flag(const fr_linter *lint, const char *name)
{
    return fr_lint_is_called(lint, "set_flag", name) || fr_lint_is_called(lint, "add_flag", name) ||
           fr_lint_is_written(lint, "flag", name);
}

static void check_unlocks(const fr_linter *lint, const fr_definition *creature)
{
    const fray_creature_def *def = creature->def;
    const fr_node *unlocks = fr_node_get(creature->table, "unlocks");
    int32_t gained = fr_lint_can_be_player(creature) ? fr_lint_highest_level(lint) : 0;
    int32_t highest = gained > def->level ? gained : def->level;
    const char *why = gained > 0 ? "the highest is"
                      : fr_lint_can_be_player(creature)
                          ? "the world has no `levels`, so it stays at"
                          : "an NPC gains no levels, so it stays at";
    for (size_t i = 0; i < fr_node_count(unlocks); i++) {
        const fr_entry *unlock = &unlocks->entries.items[i];
        if (unlock->node->number > highest) {
            fr_report_warning(lint->loader, unlock->node->place,
                              "`%s` never unlocks `%s` at level %.15g: %s %d", creature->id,
                              unlock->key, unlock->node->number, why, highest);
        }
    }
}

void fr_lint_levels(const fr_linter *lint, const fr_definition *creature)
{
    const fray_creature_def *def = creature->def;
    int32_t highest = fr_lint_highest_level(lint);
    /* Mobs of several levels may share one list, as may a class and a scenario's actors. */
    bool shares_unlocks = creature->kind == FRAY_KIND_MOB
                              ? creature->is_extended || !fr_node_get(creature->own, "unlocks")
                              : creature->is_extended && highest == 0;
    bool has_level_flag = fr_node_get(fr_node_get(creature->table, "flags"), "level") ||
                          fr_lint_sets_flag(lint, "level");
    if (!shares_unlocks && !has_level_flag) {
        check_unlocks(lint, creature);
    }
    if (creature->kind == FRAY_KIND_CLASS && highest > 0 && def->level > highest) {
        fr_report_warning(lint->loader, fr_lint_place(creature->table, "level"),
                          "level %d is above the world's highest, which is %d", def->level,
                          highest);
    }
    if (def->counts_as && !fr_lint_is_written(lint, "kill", def->counts_as)) {
        fr_lint_idle_key(lint, creature->own, "counts_as", "when no quest asks to kill that mob");
    }
}
