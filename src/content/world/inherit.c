/* Follows `extends`, and an actor's `mob` or `class`. */
#include "content/world/inherit.h"

#include "content/world/merge.h"
#include "content/world/override.h"
#include "content/world/shorthand.h"

/* The string that names a definition's parent, and where to look for it. */
typedef struct parent_link {
    fr_node *id;
    fray_kind kind;
} parent_link;

static parent_link link_of(fr_loader *loader, const fr_definition *definition)
{
    if (definition->is_actor) {
        fr_node *mob = fr_node_get(definition->own, "mob");
        fr_node *class = fr_node_get(definition->own, "class");
        if (mob && class) {
            fr_read_reject(loader, class, "an actor starts from a `mob` or a `class`, not both");
        }
        return mob ? (parent_link){mob, FRAY_KIND_MOB} : (parent_link){class, FRAY_KIND_CLASS};
    }
    fr_node *id =
        definition->kind == FRAY_KIND_WORLD ? NULL : fr_node_get(definition->own, "extends");
    if (id) {
        fr_read_expect(loader, id, FR_NODE_STRING, "extends");
    }
    return (parent_link){id, definition->kind};
}

static void reject_cycle(fr_loader *loader, const fr_definition *child, const fr_definition *parent,
                         fr_node *id)
{
    if (parent == child) {
        fr_read_reject(loader, id, "this is a cycle: `%s` extends itself", child->id);
    } else {
        fr_read_reject(loader, id, "this is a cycle: `%s` extends `%s`, which leads back to it",
                       child->id, parent->id);
    }
}

/* Sets `parent`, unless that would close a cycle. */
static void find_parent(fr_registry *registry, fr_definition *child)
{
    child->is_resolving = true;
    fr_override_parent(registry, child);
    parent_link link = link_of(registry->loader, child);
    fr_definition *parent = fr_registry_require(registry, link.kind, link.id);
    if (parent && parent->is_resolving) {
        reject_cycle(registry->loader, child, parent, link.id);
        parent = NULL;
    }
    if (parent) {
        parent->is_extended = true;
    }
    child->parent = parent;
    child->is_broken |= link.id && !parent;
}

static void inherit(fr_registry *registry, fr_definition *child)
{
    fr_loader *loader = registry->loader;
    const fr_definition *parent = child->parent;
    child->depth = parent ? parent->depth + 1 : 0;
    if (child->depth == FRAY_MAX_CONTENT_NESTING + 1) {
        fr_report_error(loader, child->place, "`extends` is nested deeper than the limit of %d",
                        FRAY_MAX_CONTENT_NESTING);
    }
    child->is_broken |= parent && (parent->is_broken || child->depth > FRAY_MAX_CONTENT_NESTING);
    if (parent && child->depth <= FRAY_MAX_CONTENT_NESTING) {
        fr_node *inherited = fr_node_copy(&loader->arena, parent->table);
        fr_node_remove(inherited, "extends");
        child->table = fr_merge(&loader->arena, child->kind, inherited, child->own);
    } else {
        child->table = fr_node_copy(&loader->arena, child->own);
    }
    fr_override_definition(registry, child);
    child->is_resolving = false;
}

/* Resolves ancestors first. It is iterative, so a long chain cannot overflow the stack. */
static void resolve(fr_registry *registry, fr_definition *definition)
{
    fr_definition *ancestor = NULL;
    for (fr_definition *at = definition; at && !at->table; at = at->parent) {
        find_parent(registry, at);
        at->waiting_child = ancestor;
        ancestor = at;
    }
    for (fr_definition *at = ancestor; at; at = at->waiting_child) {
        inherit(registry, at);
    }
}

void fr_inherit_all(fr_registry *registry)
{
    _Static_assert(FRAY_KIND_MOB < FRAY_KIND_ITEM && FRAY_KIND_CLASS < FRAY_KIND_ITEM,
                   "loot adds items, so creatures come first");
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        for (fr_definition *at = registry->by_kind[kind].first; at; at = at->next) {
            resolve(registry, at);
            if (kind == FRAY_KIND_MOB || kind == FRAY_KIND_CLASS) {
                fr_shorthand_define_loot(registry, at);
            }
        }
    }
    fr_override_check_used(registry);
}
