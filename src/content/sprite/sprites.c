/* Gives mobs and classes their sprite sheets, loading each file once. */
#include "content/sprite/sprites.h"

#include "content/base/path.h"
#include "content/schema/sprite_keys.h"
#include "content/sprite/sheet.h"

typedef struct sheet_cache {
    fr_dict by_path; /* of `const fray_sprite *`, which is null if the file has errors */
    size_t count;
} sheet_cache;

static const fray_sprite *find_sheet(fr_loader *loader, sheet_cache *cache, const char *path,
                                     fray_place wanted_at)
{
    fray_sprite **sheet = fr_dict_find(&cache->by_path, path);
    if (!sheet) {
        sheet = fr_arena_allocate(&loader->arena, 1, sizeof(void *));
        *sheet = fr_sheet_load(loader, path, wanted_at);
        if (*sheet) {
            (*sheet)->index = cache->count++;
        }
        fr_dict_put(&loader->arena, &cache->by_path, path, sheet);
    }
    return *sheet;
}

static void load_sprite(fr_registry *registry, sheet_cache *cache, const fr_definition *creature)
{
    fr_loader *loader = registry->loader;
    fr_node *table = fr_read_select(&loader->arena, creature->table, &fr_sprite_schema.base);
    const fr_sprite_keys *keys = fr_read_struct(loader, table, &fr_sprite_schema.base);
    /* An empty one goes back to a token, for a mob that extends one with a sprite. */
    if (!keys->sprite || !*keys->sprite) {
        if (!keys->sprite && keys->sprite_height > 0) {
            fr_read_reject(loader, fr_node_get(table, "sprite_height"),
                           "`sprite_height` needs a `sprite`");
        }
        return;
    }
    fray_place place = fr_node_get(table, "sprite")->place;
    /* An override is in no file, so its path starts from the creature's. */
    const char *from = place.line ? place.file : creature->place.file;
    const fray_sprite *sheet =
        find_sheet(loader, cache, fr_path_resolve(&loader->arena, from, keys->sprite), place);
    if (sheet) {
        *FR_ARENA_PUSH(&loader->arena, &registry->creature_art) =
            (fray_creature_art){.kind = creature->kind,
                                .def = creature->number,
                                .sprite = sheet,
                                .height = keys->sprite_height};
    }
}

void fr_sprites_load_all(fr_registry *registry)
{
    static const fray_kind kinds[] = {FRAY_KIND_MOB, FRAY_KIND_CLASS};
    sheet_cache cache = {.by_path.is_exact = true};
    for (size_t i = 0; i < FR_COUNT_OF(kinds); i++) {
        for (const fr_definition *at = registry->by_kind[kinds[i]].first; at; at = at->next) {
            load_sprite(registry, &cache, at);
        }
    }
}
