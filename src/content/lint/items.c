/* Finds the keys of an item that nothing uses. */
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
