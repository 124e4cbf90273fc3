/* Runs the checks for each kind of definition. */
#include "content/lint/lint.h"

typedef void definition_check(const fr_linter *lint, const fr_definition *definition);

static definition_check *const checks[FR_KIND_COUNT] = {
    [FRAY_KIND_WORLD] = fr_lint_settings,    [FRAY_KIND_ABILITY] = fr_lint_ability,
    [FRAY_KIND_AURA] = fr_lint_aura,         [FRAY_KIND_ARCHETYPE] = fr_lint_archetype,
    [FRAY_KIND_MOB] = fr_lint_creature,      [FRAY_KIND_CLASS] = fr_lint_creature,
    [FRAY_KIND_ITEM] = fr_lint_item,         [FRAY_KIND_ZONE] = fr_lint_zone,
    [FRAY_KIND_DIALOGUE] = fr_lint_dialogue, [FRAY_KIND_RESOURCE] = fr_lint_resource,
};

fray_place fr_lint_place(const fr_node *table, const char *key)
{
    const fr_node *node = fr_node_get(table, key);
    return node ? node->place : table->place;
}

bool fr_lint_has(const fr_node *table, const char *key, const char *value)
{
    const char *text = fr_node_get_text(table, key);
    return text && fray_id_compare(text, value) == 0;
}

void fr_lint_idle_key(const fr_linter *lint, const fr_node *table, const char *key, const char *why)
{
    const fr_entry *entry = fr_node_entry(table, key);
    if (entry) {
        fr_report_warning(lint->loader, entry->place, "`%s` does nothing %s", key, why);
    }
}

void fr_lint(fr_registry *registry, const fray_defs *defs, const fr_node *scenario)
{
    fr_linter lint = {
        .loader = registry->loader, .registry = registry, .defs = defs, .scenario = scenario};
    fr_lint_survey(&lint);
    fr_lint_find_roles(&lint);
    fr_lint_flags(&lint);
    fr_lint_quests(&lint);
    fr_lint_services(&lint);
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        for (const fr_definition *at = registry->by_kind[kind].first; at; at = at->next) {
            fr_lint_summons(&lint, at);
            fr_lint_triggers(&lint, at);
            if (checks[kind]) {
                checks[kind](&lint, at);
            }
        }
    }
}
