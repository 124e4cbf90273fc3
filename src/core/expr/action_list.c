/* Runs a list of actions whole or not at all: all are evaluated and checked before any runs. */
#include "expr/evaluate.h"

#include "expr/template.h"
#include "expr/vocabulary.h"
#include "state/events.h"
#include "state/notify.h"

/* Appends these actions to the list, each followed by its sequel. */
static bool prepare(fr_action_list *list, const fr_expr *const *actions, size_t count,
                    fr_scope scope)
{
    fray_entity creatures[FR_NAMED_COUNT];
    fr_context context = fr_context_of(list->world, scope, creatures);
    context.random = &list->world->random;
    for (size_t i = 0; i < count; i++) {
        fr_call *call = &list->calls[list->count++];
        const fr_word *word = actions[i]->root->word;
        if (!fr_call_prepare(call, actions[i]->root, &context) ||
            (word->is_allowed && !word->is_allowed(list, call))) {
            return false;
        }
        size_t sequel_count = 0;
        const fr_expr *const *sequel = word->sequel ? word->sequel(call, &sequel_count) : NULL;
        scope.subject = call->receiver;
        if (sequel && !prepare(list, sequel, sequel_count, scope)) {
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

/* A sequel has no sequels of its own. */
static size_t most_calls(const fr_expr *const *actions, size_t count)
{
    size_t most = count;
    for (size_t i = 0; i < count; i++) {
        most += actions[i]->root->word->sequel ? FR_MAX_ACTIONS : 0;
    }
    return most;
}

static bool run(fray_world *world, const fr_expr *const *actions, size_t count, fr_scope scope,
                fr_text *why)
{
    size_t room = most_calls(actions, count);
    fr_action_list list = {world, scope, fr_store_allocate(&world->store, room, sizeof(fr_call)), 0,
                           why};
    bool can_run = list.calls && prepare(&list, actions, count, scope) && reserve_memory(&list);
    for (size_t i = 0; can_run && i < list.count; i++) {
        if (list.calls[i].receiver != FR_NOBODY) {
            fr_wake(world, list.calls[i].receiver);
        }
        list.calls[i].term->word->run(&list, &list.calls[i]);
    }
    fr_store_free(&world->store, list.calls, room, sizeof(fr_call));
    return can_run;
}

bool fr_actions_run(fray_world *world, const fr_expr *const *actions, size_t count, fr_scope scope)
{
    char unread[1];
    fr_text why = fr_text_over(unread, sizeof unread);
    return count == 0 || run(world, actions, count, scope, &why);
}

bool fr_actions_try(fray_world *world, const fr_expr *const *actions, size_t count,
                    const char *refusal, fr_scope scope)
{
    char reason[FR_REASON_SIZE];
    fr_text why = fr_text_over(reason, sizeof reason);
    if (count == 0 || run(world, actions, count, scope, &why)) {
        return true;
    }
    const char *lacking = why.length > 0 ? reason : "That cannot be done now.";
    fr_give_reason(world, scope.subject,
                   refusal ? fr_template_fill(world, refusal, scope) : lacking);
    return false;
}

bool fr_action_needs_creature(const fr_expr *action)
{
    return action && action->root->receiver;
}

fray_quest_mark fr_action_quest_mark(const fr_expr *action)
{
    return action ? action->root->word->mark : FRAY_MARK_NONE;
}

fray_def fr_action_operand(const fray_world *world, const fr_expr *action, fr_scope scope)
{
    fray_entity creatures[FR_NAMED_COUNT];
    const fr_context context = fr_context_of(world, scope, creatures);
    return fr_evaluate(action->root->first, &context).id;
}
