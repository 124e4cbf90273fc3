/* Runs the checks for each kind of definition. */
#include "content/lint/lint.h"

fray_place fr_lint_place(const fr_node *table, const char *key)
{
    const fr_node *node = fr_node_get(table, key);
    return node ? node->place : table->place;
}

void fr_lint(fr_registry *registry, const fray_defs *defs, const fr_node *scenario)
{
    fr_lint_flags(registry, scenario);
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        for (const fr_definition *at = registry->by_kind[kind].first; at; at = at->next) {
            fr_lint_summons(registry->loader, defs, at);
            if (kind == FRAY_KIND_MOB || kind == FRAY_KIND_CLASS) {
                fr_lint_creature(registry->loader, defs, at);
            } else if (kind == FRAY_KIND_ABILITY) {
                fr_lint_ability(registry->loader, at);
            } else if (kind == FRAY_KIND_ARCHETYPE) {
                fr_lint_archetype(registry->loader, at);
            } else if (kind == FRAY_KIND_DIALOGUE) {
                fr_lint_dialogue(registry->loader, at);
            } else if (kind == FRAY_KIND_ZONE) {
                fr_lint_zone(registry->loader, defs, at);
            }
        }
    }
}
