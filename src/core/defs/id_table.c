#include "defs/defs.h"

/* The first position whose id is not before this one. */
static uint32_t lower_bound(const fr_id_table *table, const char *id)
{
    uint32_t low = 0;
    uint32_t high = table->sorted.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (fray_id_compare(table->sorted.items[middle].id, id) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t fr_id_find(const fr_id_table *table, const char *id)
{
    uint32_t at = lower_bound(table, id);
    bool is_found =
        id && at < table->sorted.count && !fray_id_compare(table->sorted.items[at].id, id);
    return is_found ? table->sorted.items[at].number : FR_NO_ID;
}

uint32_t fr_id_add(fr_id_table *table, fr_store *store, const char *id)
{
    uint32_t number = table->names.count;
    if (!FR_RESERVE(store, table->names, number + 1)) {
        return FR_NO_ID;
    }
    uint32_t at = lower_bound(table, id);
    bool is_new = fr_id_find(table, id) == FR_NO_ID;
    if (is_new && !FR_INSERT(store, table->sorted, at, (fr_id_entry){id, number})) {
        return FR_NO_ID;
    }
    table->names.items[table->names.count++] = id;
    return number;
}

const char *fr_id_suggest(const fr_id_table *table, const char *id)
{
    fray_suggestion suggestion = {.wanted = id};
    for (uint32_t i = 0; id && i < table->names.count; i++) {
        fray_suggestion_offer(&suggestion, table->names.items[i]);
    }
    return suggestion.best;
}
