/* Takes each definition to the checks for its kind. */
#include "content/advice/advice.h"

fray_place fr_advice_place(const fr_node *table, const char *key)
{
    const fr_node *node = fr_node_get(table, key);
    return node ? node->place : table->place;
}

void fr_advise(fr_library *library, const fray_defs *defs, const fr_node *scenario)
{
    fr_advise_flags(library, scenario);
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        for (const fr_definition *at = library->shelves[kind].first; at; at = at->next) {
            if (kind == FRAY_KIND_MOB || kind == FRAY_KIND_CLASS) {
                fr_advise_creature(library->loader, defs, at);
            } else if (kind == FRAY_KIND_ABILITY) {
                fr_advise_ability(library->loader, at);
            } else if (kind == FRAY_KIND_ARCHETYPE) {
                fr_advise_archetype(library->loader, at);
            } else if (kind == FRAY_KIND_DIALOGUE) {
                fr_advise_dialogue(library->loader, at);
            } else if (kind == FRAY_KIND_ZONE) {
                fr_advise_zone(library->loader, defs, at);
            }
        }
    }
}
