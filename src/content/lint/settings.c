/* Finds the world's settings that are for something that it lacks. */
#include "content/lint/lint.h"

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
    if (!fr_lint_is_written(lint, "defeat", "knockout")) {
        fr_lint_idle_key(lint, world->table, "wake_at", "when nothing has defeat = \"knockout\"");
    }
}
