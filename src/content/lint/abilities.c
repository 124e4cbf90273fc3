/* Finds heals that are for enemies by mistake, and resources that nobody could pay with. */
#include "content/lint/lint.h"

static bool restores_its_target(const fray_effect_def *effect)
{
    return effect->on != FRAY_RECIPIENT_SELF &&
           (effect->type == FRAY_EFFECT_HEAL || effect->type == FRAY_EFFECT_RESTORE_MP ||
            effect->type == FRAY_EFFECT_RESTORE_EP);
}

void fr_lint_ability(const fr_linter *lint, const fr_definition *ability)
{
    const fray_ability_def *def = ability->def;
    bool only_restores = def->effect_count > 0;
    for (size_t i = 0; i < def->effect_count; i++) {
        only_restores &= restores_its_target(&def->effects[i]);
    }
    if (only_restores && def->active == 0 && !fr_node_get(ability->table, "target") &&
        !ability->is_extended) {
        fr_report_warning(lint->loader, ability->place,
                          "`%s` only heals or restores, but with no `target` it is for enemies; "
                          "give it `ally` or `self`",
                          ability->id);
    }
    if (!def->condition && !ability->is_extended) {
        fr_lint_idle_key(lint, ability->table, "refusal",
                         "without a `condition` that could refuse");
    }
}

void fr_lint_resource(const fr_linter *lint, const fr_definition *resource)
{
    if (!resource->is_extended && !fr_lint_is_written(lint, "resources", resource->id)) {
        fr_report_warning(lint->loader, resource->place,
                          "nobody has `%s`: no class or mob lists it in `resources`", resource->id);
    }
}
