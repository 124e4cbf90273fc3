/* Finds triggers that can never fire, or that fire for nobody. */
#include "content/lint/lint.h"

/* Null if it can fire. */
static const char *why_never(const fr_linter *lint, const fr_definition *owner,
                             const fr_node *trigger)
{
    bool can_be_player = fr_lint_can_be_player(owner);
    if (fr_lint_has(trigger, "on", "aggro") || fr_lint_has(trigger, "on", "evade")) {
        return fr_lint_can_be_npc(owner)       ? NULL
               : owner->kind == FRAY_KIND_ZONE ? "it is for NPCs, and only players have a zone's"
                                               : "it is for NPCs, and not for players";
    }
    if (fr_lint_has(trigger, "on", "level_up")) {
        return !can_be_player                    ? "only players gain levels"
               : fr_lint_highest_level(lint) < 2 ? "the world has no `levels` to gain"
                                                 : NULL;
    }
    if (fr_lint_has(trigger, "on", "respawn") && !can_be_player &&
        !fr_lint_is_written(lint, "type", "revive")) {
        return "nothing revives, and a spawner's new mob has `enter`";
    }
    return NULL;
}

static bool has_no_other(const fr_definition *owner, const fr_node *trigger)
{
    return fr_lint_has(trigger, "on", "level_up") ||
           (fr_lint_has(trigger, "on", "enter") && owner->kind != FRAY_KIND_ZONE);
}

/* A `death` or `kill` trigger cannot undo the death that it is part of. */
static void check_revivals(const fr_linter *lint, const fr_node *trigger)
{
    bool is_on_other = fr_lint_has(trigger, "target", "other");
    bool is_on_self = !is_on_other && !fr_lint_has(trigger, "target", "credited");
    bool is_on_the_dying = (fr_lint_has(trigger, "on", "death") && is_on_self) ||
                           (fr_lint_has(trigger, "on", "kill") && is_on_other);
    const fr_node *effects = is_on_the_dying ? fr_node_get(trigger, "effects") : NULL;
    for (size_t i = 0; i < fr_node_count(effects); i++) {
        const fr_node *effect = fr_node_at(effects, i);
        if (fr_lint_has(effect, "type", "revive")) {
            fr_report_warning(lint->loader, fr_lint_place(effect, "type"),
                              "this `revive` does nothing: a trigger cannot undo the death that "
                              "fires it");
        }
    }
}

/* Only its own: what it inherits may be meant for the others that do. */
void fr_lint_triggers(const fr_linter *lint, const fr_definition *definition)
{
    const fr_node *triggers =
        definition->kind == FRAY_KIND_DIALOGUE ? NULL : fr_node_get(definition->own, "triggers");
    for (size_t i = 0; i < fr_node_count(triggers); i++) {
        const fr_node *trigger = fr_node_at(triggers, i);
        const char *on = fr_node_get_text(trigger, "on");
        const char *why = why_never(lint, definition, trigger);
        if (why) {
            fr_report_warning(lint->loader, fr_lint_place(trigger, "on"),
                              "this `%s` trigger never fires: %s", on, why);
        } else if (fr_lint_has(trigger, "target", "other") && has_no_other(definition, trigger)) {
            fr_report_warning(lint->loader, fr_lint_place(trigger, "target"),
                              "this trigger acts on nobody: `%s` has no `other`", on);
        }
        check_revivals(lint, trigger);
    }
}
