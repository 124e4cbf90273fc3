/* Finds keys of items, and slots for them, that nothing uses. */
#include "content/lint/lint.h"

void fr_lint_item(const fr_linter *lint, const fr_definition *item)
{
    const fray_item_def *def = item->def;
    if (item->is_extended) {
        return;
    }
    if (def->slot || def->ability || def->action_count > 0) {
        fr_lint_requirement(lint, item->table);
        return;
    }
    static const char *const keys[] = {"condition", "refusal", "reusable"};
    for (size_t i = 0; i < FR_COUNT_OF(keys); i++) {
        fr_lint_idle_key(lint, item->own, keys[i],
                         "on an item with no `ability`, `action` or `slot`");
    }
}

void fr_lint_settings(const fr_linter *lint, const fr_definition *world)
{
    const fr_node *slots = fr_node_get(world->table, "slots");
    const fr_dict *used = fr_dict_find(&lint->values, "slot");
    for (size_t i = 0; i < fr_node_count(slots); i++) {
        const fr_entry *slot = &slots->entries.items[i];
        if (!fr_lint_is_written(lint, "slot", slot->key)) {
            const char *suggestion = used ? fr_suggest_name(lint->loader, used, slot->key) : NULL;
            fr_report_warning(lint->loader, slot->place, "no item has the slot `%s`", slot->key)
                ->suggestion = suggestion;
        }
    }
}
