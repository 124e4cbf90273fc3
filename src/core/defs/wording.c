#include "defs/wording.h"

#include "fray/economy.h"

void fr_word_about(fr_text *text, const char *before, const char *name, const char *after)
{
    fr_text_add(text, before);
    fr_text_add(text, name);
    fr_text_add(text, after);
}

const char *fr_pool_name(const fray_defs *defs, fray_pool pool)
{
    static const char *const built_in[FR_BUILT_IN_POOLS] = {"HP", "MP", "EP"};
    return pool <= FRAY_POOL_EP ? built_in[pool]
                                : fray_defs_name(defs, FRAY_KIND_RESOURCE, pool - FRAY_POOL_EP);
}

static void add_plural(fr_text *text, const fray_defs *defs, fray_def item)
{
    const char *plural = fray_defs_item(defs, item)->plural;
    const char *name = fray_defs_name(defs, FRAY_KIND_ITEM, item);
    fr_text_add(text, plural ? plural : name);
    fr_text_add(text, plural || !*name || name[strlen(name) - 1] == 's' ? "" : "s");
}

void fr_word_items(fr_text *text, const fray_defs *defs, fray_def item, int64_t count)
{
    fr_text_add_whole(text, count);
    fr_text_add(text, " ");
    if (count == 1) {
        fr_text_add(text, fray_defs_name(defs, FRAY_KIND_ITEM, item));
    } else {
        add_plural(text, defs, item);
    }
}

/* Rounded down, so that too little never looks like enough. */
static void add_what_is_held(fr_text *text, fr_fixed held)
{
    fr_text_add(text, held == 0 ? " and have none" : " and have ");
    if (held != 0) {
        fr_text_add_number(text, held - held % (FR_ONE / 10));
    }
    fr_text_add(text, ".");
}

void fr_word_lack_of_items(fr_text *text, const fray_defs *defs, fray_def item, int64_t needed,
                           int64_t held)
{
    fr_text_add(text, "You need ");
    fr_word_items(text, defs, item, needed);
    add_what_is_held(text, held * FR_ONE);
}

void fr_word_lack(fr_text *text, const char *what, fr_fixed needed, fr_fixed held)
{
    fr_text_add(text, "You need ");
    fr_text_add_number(text, needed);
    fr_word_about(text, " ", what, "");
    add_what_is_held(text, held);
}

void fr_word_excess(fr_text *text, const fray_defs *defs, fray_def item)
{
    fr_text_add(text, "There is no room for so many ");
    add_plural(text, defs, item);
    fr_text_add(text, ".");
}

void fray_defs_count_item(const fray_defs *defs, fray_def item, int64_t count, char *text,
                          size_t capacity)
{
    if (text && capacity > 0) {
        fr_text words = fr_text_over(text, capacity);
        if (fray_defs_item(defs, item)) {
            fr_word_items(&words, defs, item, count);
        }
    }
}
