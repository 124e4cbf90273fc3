/* Finds quests that nobody can start or finish. */
#include "content/lint/lint.h"

#include "fray/progress.h"

/* The mobs that appear, and the items that can be had, by any means but an action. */
typedef struct supply {
    fr_arena *arena;
    fr_dict mobs, items;
} supply;

static void note_item(supply *found, const char *id)
{
    if (id) {
        fr_dict_put(found->arena, &found->items, id, found);
    }
}

static void note_items_of(supply *found, const fray_creature_def *def)
{
    for (size_t i = 0; i < def->loot_count; i++) {
        note_item(found, def->loot[i].item);
        for (size_t pick = 0; pick < def->loot[i].one_of_count; pick++) {
            note_item(found, def->loot[i].one_of[pick].item);
        }
    }
    for (size_t i = 0; i < def->inventory_count; i++) {
        note_item(found, def->inventory[i].item);
    }
    for (size_t i = 0; def->shop && i < def->shop->sell_count; i++) {
        note_item(found, def->shop->sells[i]);
    }
    note_item(found, def->shop ? def->shop->currency : NULL);
}

static supply find_supply(const fr_linter *lint)
{
    supply found = {.arena = &lint->loader->arena};
    const fr_definition_list *by_kind = lint->registry->by_kind;
    for (const fr_definition *at = by_kind[FRAY_KIND_CLASS].first; at; at = at->next) {
        note_items_of(&found, at->def);
    }
    for (const fr_definition *at = by_kind[FRAY_KIND_MOB].first; at; at = at->next) {
        const fray_creature_def *mob = at->def;
        note_items_of(&found, mob);
        /* Spawners and summons both have the key `mob`. */
        if (fr_lint_is_written(lint, "mob", at->id) || fr_lint_is_called(lint, "spawn", at->id)) {
            fr_dict_put(found.arena, &found.mobs, at->id, at->def);
            fr_dict_put(found.arena, &found.mobs, mob->counts_as ? mob->counts_as : at->id,
                        at->def);
        }
    }
    return found;
}

static void check_objectives(const fr_linter *lint, const supply *found, const fr_definition *quest)
{
    const fr_node *objectives = fr_node_get(quest->table, "objectives");
    for (size_t i = 0; i < fr_node_count(objectives); i++) {
        const fr_node *mob = fr_node_get(fr_node_at(objectives, i), "kill");
        const fr_node *item = fr_node_get(fr_node_at(objectives, i), "item");
        if (mob && !fr_dict_find(&found->mobs, mob->text)) {
            fr_report_warning(lint->loader, mob->place,
                              "nobody can meet this objective: nothing spawns or summons `%s`",
                              mob->text);
        } else if (item && !fr_dict_find(&found->items, item->text) &&
                   !fr_lint_is_called(lint, "give", item->text)) {
            fr_report_warning(lint->loader, item->place,
                              "nobody can meet this objective: nothing drops, sells or gives `%s`",
                              item->text);
        }
    }
}

static void check_actions(const fr_linter *lint, const fr_definition *quest)
{
    bool is_started = fr_lint_is_called(lint, "start_quest", quest->id);
    if (!is_started && !quest->is_extended) {
        fr_report_warning(lint->loader, quest->place,
                          "nobody can start the quest `%s`: no action is `start_quest('%s')`",
                          quest->id, quest->id);
    } else if (is_started && !fr_lint_is_called(lint, "finish_quest", quest->id)) {
        fr_report_warning(lint->loader, quest->place,
                          "nobody can finish the quest `%s`: no action is `finish_quest('%s')`",
                          quest->id, quest->id);
    }
}

void fr_lint_quests(const fr_linter *lint)
{
    supply found = find_supply(lint);
    /* In a scenario, or where the content spawns nothing, the steps or the host supply the rest. */
    bool is_whole_game = !lint->scenario && fr_lint_is_written(lint, "mob", NULL) &&
                         fray_defs_settings(lint->defs)->host_action_count == 0;
    for (const fr_definition *at = lint->registry->by_kind[FRAY_KIND_QUEST].first; at;
         at = at->next) {
        check_actions(lint, at);
        if (is_whole_game && !at->is_extended) {
            check_objectives(lint, &found, at);
        }
    }
}
