/* Finds the nodes of a dialogue that no choice leads to. */
#include "content/lint/lint.h"

void fr_lint_dialogue(fr_loader *loader, const fr_definition *dialogue)
{
    const fray_dialogue_def *def = dialogue->def;
    fr_dict by_id = {0};
    bool *is_reached = FR_ARENA_NEW(&loader->arena, bool, def->node_count);
    for (size_t i = 0; i < def->node_count; i++) {
        fr_dict_put(&loader->arena, &by_id, def->nodes[i].id, &is_reached[i]);
    }
    FR_ARENA_LIST(const char *) pending = {0};
    *FR_ARENA_PUSH(&loader->arena, &pending) = "greeting";
    while (pending.count > 0) {
        const char *id = pending.items[--pending.count];
        bool *mark = id ? fr_dict_find(&by_id, id) : NULL;
        if (mark && !*mark) {
            *mark = true;
            const fray_node_def *node = &def->nodes[mark - is_reached];
            for (size_t i = 0; i < node->choice_count; i++) {
                *FR_ARENA_PUSH(&loader->arena, &pending) = node->choices[i].next_node;
            }
        }
    }
    /* Only its own nodes: an inherited one may have been made unreachable on purpose. */
    for (size_t i = 0; i < dialogue->own->entries.count; i++) {
        const fr_entry *own = &dialogue->own->entries.items[i];
        const bool *mark = fr_dict_find(&by_id, own->key);
        if (mark && !*mark) {
            fr_report_warning(loader, own->place,
                              "the node `%s` is unreachable: no choices lead to it from `greeting`",
                              own->key);
        }
    }
}
