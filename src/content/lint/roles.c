/* Works out what players and NPCs can play, and finds NPCs' keys on what only players can. */
#include "content/lint/lint.h"

static const char *const npc_keys[] = {
    "loot",        "experience",      "counts_as",   "dialogue", "shop",          "bank",
    "archetype",   "personality",     "temper",      "behavior", "waypoints",     "home",
    "aggro_range", "detection_range", "leash_range", "boss",     "flee_from",     "flee_time",
    "group",       "reaction_time",   "role",        "stance",   "step_interval", "schedule",
};

static bool says_player(const fr_node *actor)
{
    const fr_node *player = fr_node_get(actor, "player");
    return player && player->number != 0;
}

static bool is_player_actor(const fr_definition *definition)
{
    return definition->is_actor && says_player(definition->table);
}

bool fr_lint_can_be_npc(const fr_definition *definition)
{
    if (definition->kind == FRAY_KIND_CLASS) {
        return definition->has_other_role;
    }
    return definition->kind != FRAY_KIND_ZONE && !is_player_actor(definition);
}

bool fr_lint_can_be_player(const fr_definition *definition)
{
    return definition->kind != FRAY_KIND_MOB || definition->has_other_role ||
           is_player_actor(definition);
}

/* Marks a mob or a class, and all that it extends. */
static void mark_other_role(const fr_registry *registry, fray_kind kind, const char *id)
{
    for (fr_definition *at = id ? fr_registry_find(registry, kind, id) : NULL;
         at && !at->has_other_role; at = at->parent) {
        at->has_other_role = true;
    }
}

static void find_roles_in(const fr_registry *registry, const fr_node *scenario)
{
    const fr_node *actors = fr_node_get(scenario, "actor");
    for (size_t i = 0; i < fr_node_count(actors); i++) {
        const fr_node *actor = actors->entries.items[i].node;
        if (says_player(actor)) {
            mark_other_role(registry, FRAY_KIND_MOB, fr_node_get_text(actor, "mob"));
        } else {
            mark_other_role(registry, FRAY_KIND_CLASS, fr_node_get_text(actor, "class"));
        }
    }
}

void fr_lint_find_roles(const fr_linter *lint)
{
    find_roles_in(lint->registry, lint->scenario);
    for (size_t i = 0; i < lint->registry->scenario_roots.count; i++) {
        find_roles_in(lint->registry, lint->registry->scenario_roots.items[i]);
    }
}

/* Only its own keys: a player may well start from a mob. */
void fr_lint_role_keys(const fr_linter *lint, const fr_definition *creature)
{
    for (size_t i = 0; i < FR_COUNT_OF(npc_keys) && !fr_lint_can_be_npc(creature); i++) {
        fr_lint_idle_key(lint, creature->own, npc_keys[i], "for a player: it is for NPCs");
    }
}
