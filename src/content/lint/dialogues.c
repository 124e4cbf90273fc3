/* Finds the dialogues that nobody speaks, and the nodes that no choice leads to. */
#include "content/lint/lint.h"

#include <string.h>

static void check_reach(fr_loader *loader, const fr_definition *dialogue)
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

void fr_lint_dialogue(const fr_linter *lint, const fr_definition *dialogue)
{
    check_reach(lint->loader, dialogue);
    if (!dialogue->is_extended && !fr_lint_is_written(lint, "dialogue", dialogue->id)) {
        fr_report_warning(lint->loader, dialogue->place,
                          "nobody speaks `%s`: no mob has it as its `dialogue`", dialogue->id);
    }
    for (size_t i = 0; i < fr_node_count(dialogue->own); i++) {
        const fr_entry *node = &dialogue->own->entries.items[i];
        const fr_node *choices =
            strcmp(node->key, "custom") == 0 ? NULL : fr_node_get(node->node, "choices");
        for (size_t number = 0; number < fr_node_count(choices); number++) {
            fr_lint_requirement(lint, fr_node_at(choices, number));
        }
    }
}
