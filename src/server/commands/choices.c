/* Finds the ability or the item that a player's words name. */
#include "server/commands/commands.h"

#include <string.h>

choices choices_of_items(const struct request *request, const fray_item_state *items, size_t count)
{
    choices all = {FRAY_KIND_ITEM, arena_take(request->scratch, count, sizeof(fray_def)), 0};
    for (size_t i = 0; i < count; i++) {
        if (items[i].item != 0) {
            all.defs[all.count++] = items[i].item;
        }
    }
    return all;
}

static bool matches(const char *name, const char *words, bool in_full)
{
    return in_full ? fray_id_compare(name, words) == 0 : text_has_word(name, words);
}

static bool is_named(const struct request *request, fray_kind kind, fray_def def, const char *words,
                     bool in_full)
{
    char counted[256] = "2 ";
    if (kind == FRAY_KIND_ITEM) {
        fray_defs_count_item(request->defs, def, 2, counted, sizeof counted);
    }
    const char *plural = counted + strlen("2 ");
    return matches(fray_defs_id(request->defs, kind, def), words, in_full) ||
           matches(fray_defs_name(request->defs, kind, def), words, in_full) ||
           matches(plural, words, in_full);
}

fray_def choice_take(struct request *request, choices all, bool in_full)
{
    char *words = request->arguments;
    for (size_t end = strlen(words); end > 0; end--) {
        char cut = words[end];
        fray_def found = 0;
        words[end] = '\0';
        for (size_t i = 0; (cut == ' ' || cut == '\0') && found == 0 && i < all.count; i++) {
            found = is_named(request, all.kind, all.defs[i], words, in_full) ? all.defs[i] : 0;
        }
        words[end] = cut;
        if (found != 0) {
            request->arguments = text_trim(words + end);
            return found;
        }
    }
    return 0;
}

fray_def choice_take_best(struct request *request, choices all)
{
    fray_def found = choice_take(request, all, true);
    return found != 0 ? found : choice_take(request, all, false);
}
