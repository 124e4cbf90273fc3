/* An AA tree, since the core gives ids a comparison (fray_id_compare) but no hash function. */
#include "content/base/dict.h"

#include <string.h>

typedef struct fr_dict_node {
    const char *name;
    void *item;
    struct fr_dict_node *left, *right;
    int level;
} node;

enum {
    /* Keeps a world full of wrong names from taking quadratic time. */
    MAX_NAMES_COMPARED = 4096
};

static int compare(const fr_dict *dict, const char *a, const char *b)
{
    return dict->is_exact ? strcmp(a, b) : fray_id_compare(a, b);
}

void *fr_dict_find(const fr_dict *dict, const char *name)
{
    const node *at = dict->root;
    while (at) {
        int order = compare(dict, name, at->name);
        if (order == 0) {
            return at->item;
        }
        at = order < 0 ? at->left : at->right;
    }
    return NULL;
}

static node *skew(node *top)
{
    node *left = top->left;
    if (!left || left->level != top->level) {
        return top;
    }
    top->left = left->right;
    left->right = top;
    return left;
}

static node *split(node *top)
{
    node *right = top->right;
    if (!right || !right->right || right->right->level != top->level) {
        return top;
    }
    top->right = right->left;
    right->left = top;
    right->level++;
    return right;
}

static node *insert(const fr_dict *dict, node *top, node *added)
{
    if (!top) {
        return added;
    }
    int order = compare(dict, added->name, top->name);
    if (order == 0) {
        top->item = added->item;
    } else if (order < 0) {
        top->left = insert(dict, top->left, added);
    } else {
        top->right = insert(dict, top->right, added);
    }
    return split(skew(top));
}

void fr_dict_put(fr_arena *arena, fr_dict *dict, const char *name, void *item)
{
    node *added = FR_ARENA_NEW(arena, node, 1);
    *added = (node){.name = name, .item = item, .level = 1};
    dict->root = insert(dict, dict->root, added);
}

static void offer(const node *at, fray_suggestion *suggestion, int *budget)
{
    if (at && (*budget)-- > 0) {
        offer(at->left, suggestion, budget);
        fray_suggestion_offer(suggestion, at->name);
        offer(at->right, suggestion, budget);
    }
}

const char *fr_dict_suggest(const fr_dict *dict, const char *wanted)
{
    fray_suggestion suggestion = {.wanted = wanted};
    int budget = MAX_NAMES_COMPARED;
    offer(dict->root, &suggestion, &budget);
    return suggestion.best;
}
