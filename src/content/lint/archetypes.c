/* Finds the keys of an archetype that count only beside another. */
#include "content/lint/lint.h"

void fr_lint_archetype(const fr_linter *lint, const fr_definition *archetype)
{
    const fray_archetype_def *def = archetype->def;
    if (archetype->is_extended) {
        return;
    }
    const fr_node *chance = fr_node_get(archetype->table, "variety_chance");
    if (chance && def->variety_chance > 0 && !fr_node_get(archetype->table, "variety_states")) {
        fr_report_warning(lint->loader, chance->place,
                          "`variety_chance` does nothing without `variety_states`");
    }
    if (def->specialty != FRAY_SPECIALTY_HEALER) {
        fr_lint_idle_key(lint, archetype->own, "heal_below", "without specialty = \"healer\"");
        fr_lint_idle_key(lint, archetype->own, "heal_range", "without specialty = \"healer\"");
    }
    if (def->specialty != FRAY_SPECIALTY_ROGUE) {
        fr_lint_idle_key(lint, archetype->own, "opener_time", "without specialty = \"rogue\"");
    }
}
