/* Finds the pulses and timers that an aura does not last long enough for. */
#include "content/lint/lint.h"

static void check_delays(const fr_linter *lint, const fr_definition *aura, const char *list_key,
                         const char *key, double duration)
{
    const fr_node *list = fr_node_get(aura->table, list_key);
    for (size_t i = 0; i < fr_node_count(list); i++) {
        const fr_node *delay = fr_node_get(fr_node_at(list, i), key);
        if (delay && delay->number > duration) {
            fr_report_warning(lint->loader, delay->place,
                              "`%s` lasts %.15g s, so it ends before this `%s` of %.15g s is up",
                              aura->id, duration, key, delay->number);
        }
    }
}

void fr_lint_aura(const fr_linter *lint, const fr_definition *aura)
{
    const fr_node *duration = fr_node_get(aura->table, "duration");
    /* An item's aura lasts for as long as the item is worn. */
    if (fr_node_is(duration, FR_NODE_NUMBER) && duration->number > 0 &&
        !fr_dict_find(&lint->worn_auras, aura->id)) {
        check_delays(lint, aura, "effects", "period", duration->number);
        check_delays(lint, aura, "triggers", "interval", duration->number);
    }
}
