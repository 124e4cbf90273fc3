/* Finds `open_shop` and `open_bank` where no NPC has one to open. */
#include "content/lint/lint.h"

#include <string.h>

typedef struct service {
    const char *action, *key;
    bool (*is_offered_by)(const fray_creature_def *npc);
} service;

static bool has_shop(const fray_creature_def *npc)
{
    return npc->shop != NULL;
}

static bool has_bank(const fray_creature_def *npc)
{
    return npc->bank;
}

/* The dialogues in which at least one speaker offers it. The others may get a different choice. */
static fr_dict find_dialogues(const fr_linter *lint, service wanted)
{
    fr_dict dialogues = {0};
    for (const fr_definition *at = lint->registry->by_kind[FRAY_KIND_MOB].first; at;
         at = at->next) {
        const fray_creature_def *mob = at->def;
        if (mob->dialogue && wanted.is_offered_by(mob)) {
            fr_dict_put(&lint->loader->arena, &dialogues, mob->dialogue, at->def);
        }
    }
    return dialogues;
}

/* Null if it can work. Anyone may bear an aura, or be the one who finishes a quest. */
static const char *who_lacks_it(const fr_linter *lint, const fr_definition *owner, service wanted,
                                const fr_dict *dialogues)
{
    if (owner->kind == FRAY_KIND_DIALOGUE) {
        bool is_spoken = fr_lint_is_written(lint, "dialogue", owner->id);
        return is_spoken && !fr_dict_find(dialogues, owner->id) ? "no mob with this dialogue has a"
                                                                : NULL;
    }
    if (owner->kind == FRAY_KIND_MOB) {
        return owner->is_extended || wanted.is_offered_by(owner->def) ? NULL : "this mob has no";
    }
    bool is_for_players = owner->kind == FRAY_KIND_ITEM || !fr_lint_can_be_npc(owner);
    return is_for_players ? "there is no NPC here to have a" : NULL;
}

static void check_service(const fr_linter *lint, service wanted)
{
    fr_dict dialogues = find_dialogues(lint, wanted);
    for (size_t i = 0; i < lint->calls.count; i++) {
        const fr_lint_call *call = &lint->calls.items[i];
        const char *who = call->owner && strcmp(call->function, wanted.action) == 0
                              ? who_lacks_it(lint, call->owner, wanted, &dialogues)
                              : NULL;
        if (who) {
            fr_report_warning(lint->loader, fr_lint_call_place(call), "`%s` always fails: %s `%s`",
                              wanted.action, who, wanted.key);
        }
    }
}

void fr_lint_services(const fr_linter *lint)
{
    static const service services[] = {{"open_shop", "shop", has_shop},
                                       {"open_bank", "bank", has_bank}};
    for (size_t i = 0; i < FR_COUNT_OF(services); i++) {
        /* A host action of that name takes the built-in one's place. */
        if (!fr_lint_is_written(lint, "host_actions", services[i].action)) {
            check_service(lint, services[i]);
        }
    }
}
