/* Finds summons that can be farmed: mobs that give rewards, from an effect that does not say so. */
#include "content/lint/lint.h"

static bool gives_rewards(const fr_definition *definition)
{
    const fray_creature_def *mob = definition->def;
    bool gives = mob->loot_count > 0 || mob->experience > 0 ||
                 fr_node_get_text(definition->table, "experience");
    for (size_t i = 0; i < mob->trigger_count; i++) {
        gives |= mob->triggers[i].target == FRAY_TRIGGER_ON_CREDITED;
    }
    return gives;
}

static void check_effects(const fr_linter *lint, const fr_node *effects)
{
    for (size_t i = 0; i < fr_node_count(effects); i++) {
        const fr_node *effect = fr_node_at(effects, i);
        const char *id = fr_node_get_text(effect, "mob");
        const fr_definition *mob = id ? fr_registry_find(lint->registry, FRAY_KIND_MOB, id) : NULL;
        if (mob && !fr_node_get(effect, "rewards") && gives_rewards(mob)) {
            fr_report_warning(lint->loader, fr_lint_place(effect, "mob"),
                              "each summoned `%s` gives rewards, so its summoner can be farmed; "
                              "write `rewards = false`, or `true` if that is meant",
                              id);
        }
    }
}

void fr_lint_summons(const fr_linter *lint, const fr_definition *definition)
{
    const fr_node *triggers = fr_node_get(definition->own, "triggers");
    check_effects(lint, fr_node_get(definition->own, "effects"));
    for (size_t i = 0; i < fr_node_count(triggers); i++) {
        check_effects(lint, fr_node_get(fr_node_at(triggers, i), "effects"));
    }
}
