/* Shorthands, and the alternative keys that MUD builders' files use. */
#include "content/world/shorthand.h"

#include <string.h>

static void rename_key(fr_loader *loader, fr_node *table, const char *alias, const char *key)
{
    fr_entry entry = fr_node_remove(table, alias);
    if (entry.node && fr_node_get(table, key)) {
        fr_report_error(loader, entry.place, "`%s` is another name for `%s`; give only one of them",
                        alias, key);
    } else if (entry.node) {
        entry.key = key;
        fr_node_append(&loader->arena, table, entry);
    }
}

/* False if the table already has that key, in any letter case. */
static bool set_unless_given(fr_arena *arena, fr_node *table, fr_entry entry)
{
    for (size_t i = 0; i < table->entries.count; i++) {
        if (fray_id_compare(table->entries.items[i].key, entry.key) == 0) {
            return false;
        }
    }
    fr_node_append(arena, table, entry);
    return true;
}

static void expand_power_level(fr_loader *loader, fr_node *table)
{
    fr_arena *arena = &loader->arena;
    fr_entry level = fr_node_remove(table, "pl");
    if (!level.node || !fr_read_expect(loader, level.node, FR_NODE_NUMBER, "pl")) {
        return;
    }
    bool is_used = set_unless_given(arena, table, (fr_entry){"hp", level.place, level.node});
    fr_node *none = fr_node_create(arena, FR_NODE_TABLE, level.place);
    set_unless_given(arena, table, (fr_entry){"attributes", level.place, none});
    fr_node *attributes = fr_node_get(table, "attributes");
    if (fr_node_is(attributes, FR_NODE_TABLE)) {
        is_used |=
            set_unless_given(arena, attributes, (fr_entry){"power", level.place, level.node});
    }
    if (!is_used) {
        fr_report_error(loader, level.place,
                        "`pl` does nothing where both `hp` and the attribute `power` are given");
    }
}

static void expand_shorthands(fr_arena *arena, const fray_schema *schema, fr_node *table)
{
    for (size_t i = 0; i < table->entries.count; i++) {
        fr_entry *entry = &table->entries.items[i];
        const fray_field *field = fr_field_find(schema, entry->key);
        if (field && field->type == FRAY_FIELD_STRUCT && !(field->flags & FRAY_FIELD_LIST) &&
            field->schema->shorthand && entry->node->type == FR_NODE_STRING) {
            fr_node *expanded = fr_node_create(arena, FR_NODE_TABLE, entry->node->place);
            fr_node_append(arena, expanded,
                           (fr_entry){field->schema->shorthand, entry->place, entry->node});
            entry->node = expanded;
        }
    }
}

void fr_shorthand_expand(fr_loader *loader, fray_kind kind, fr_node *table)
{
    if (kind == FRAY_KIND_MOB || kind == FRAY_KIND_CLASS) {
        expand_power_level(loader, table);
        rename_key(loader, table, "stamina", "ep");
        rename_key(loader, table, "max_stamina", "ep_max");
        rename_key(loader, table, "npc_name", "dialogue");
    }
    expand_shorthands(&loader->arena, fray_schema_of(kind), table);
}

/* Moves the keys that describe the item out of a loot entry. */
static fr_node *take_item_keys(fr_arena *arena, fr_node *loot)
{
    const fray_schema *schema = fray_schema_of(FRAY_KIND_ITEM);
    fr_node *item = fr_node_create(arena, FR_NODE_TABLE, loot->place);
    for (size_t i = 0; i < schema->field_count; i++) {
        fr_entry entry = fr_node_remove(loot, fr_field_at(schema, i)->key);
        if (entry.node) {
            fr_node_append(arena, item, entry);
        }
    }
    return item;
}

static bool is_same(const fr_node *a, const fr_node *b)
{
    if (!a || a->type != b->type || a->number != b->number ||
        fr_node_count(a) != fr_node_count(b)) {
        return false;
    }
    for (size_t i = 0; i < fr_node_count(b); i++) {
        const fr_entry *entry = &b->entries.items[i];
        if (!is_same(entry->key ? fr_node_get(a, entry->key) : fr_node_at(a, i), entry->node)) {
            return false;
        }
    }
    return !a->text || strcmp(a->text, b->text) == 0;
}

/* Many mobs may drop one item, each describing it. The first value given for a key wins. */
static void merge_item(fr_loader *loader, fr_definition *item, const fr_node *more)
{
    for (size_t i = 0; i < more->entries.count; i++) {
        fr_entry entry = more->entries.items[i];
        const fr_node *present = fr_node_get(item->own, entry.key);
        if (!present) {
            fr_node_append(&loader->arena, item->own, entry);
        } else if (strcmp(entry.key, "name") != 0 && !is_same(present, entry.node)) {
            fr_report_warning(loader, entry.place,
                              "the item `%s` has another `%s` at %s, which is the one used",
                              item->id, entry.key, fr_place_text(loader, present->place));
        }
    }
}

static void define_item(fr_registry *registry, fr_tier tier, fr_node *loot)
{
    fr_loader *loader = registry->loader;
    fr_node *item = take_item_keys(&loader->arena, loot);
    const fr_entry name = *fr_node_entry(item, "name");
    if (fr_node_get(loot, "item")) {
        fr_report_error(
            loader, name.place,
            "loot has either a `name`, to define an item, or an `item`, to refer to one");
        return;
    }
    fr_node_append(&loader->arena, loot, (fr_entry){"item", name.place, name.node});
    if (!fr_read_expect(loader, name.node, FR_NODE_STRING, "item")) {
        return;
    }
    fr_definition *present = fr_registry_find(registry, FRAY_KIND_ITEM, name.node->text);
    if (present) {
        merge_item(loader, present, item);
    } else {
        fr_registry_add(registry, FRAY_KIND_ITEM, tier,
                        (fr_entry){name.node->text, name.place, item});
    }
}

void fr_shorthand_define_loot(fr_registry *registry, const fr_definition *creature)
{
    const fr_node *loot = fr_node_get(creature->table, "loot");
    for (size_t i = 0; fr_node_is(loot, FR_NODE_ARRAY) && i < loot->entries.count; i++) {
        if (fr_node_get(fr_node_at(loot, i), "name")) {
            define_item(registry, creature->tier, fr_node_at(loot, i));
        }
    }
}
