/* Runs a list of actions whole or not at all: all are evaluated and checked before any runs. */
#include "expr/evaluate.h"

#include "expr/vocabulary.h"
#include "state/notify.h"

static bool prepare(const fr_action_list *list, const fr_expr *const *actions)
{
    fray_entity creatures[FR_NAMED_COUNT];
    fr_context context = fr_context_of(list->world, list->scope, creatures);
    context.random = &list->world->random;
    for (size_t i = 0; i < list->count; i++) {
        fr_call *call = &list->calls[i];
        const fr_word *word = actions[i]->root->word;
        if (!fr_call_prepare(call, actions[i]->root, &context) ||
            (word->is_allowed && !word->is_allowed(list, call))) {
            return false;
        }
    }
    return true;
}

static bool reserve_memory(const fr_action_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const fr_word *word = list->calls[i].term->word;
        if (word->reserve && !word->reserve(list, &list->calls[i])) {
            return false;
        }
    }
    return true;
}

bool fr_actions_run(fray_world *world, const fr_expr *const *actions, size_t count, fr_scope scope)
{
    if (count == 0) {
        return true;
    }
    fr_action_list list = {world, scope, fr_store_allocate(&world->store, count, sizeof(fr_call)),
                           count};
    bool can_run = list.calls && prepare(&list, actions) && reserve_memory(&list);
    for (size_t i = 0; can_run && i < count; i++) {
        fr_wake(world, list.calls[i].receiver);
        list.calls[i].term->word->run(&list, &list.calls[i]);
    }
    fr_store_free(&world->store, list.calls, count, sizeof(fr_call));
    return can_run;
}
