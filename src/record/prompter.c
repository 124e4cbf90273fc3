/* Callbacks that read from a recorded tick. */
#include "record/prompter.h"

#include "record/convert.h"

void prompter_cue(prompter *p, fray_world *world, const Fray__Tick *tick)
{
    *p = (prompter){.world = world, .tick = tick};
}

bool prompter_was_followed(const prompter *p)
{
    return !p->is_lost && p->next == p->tick->n_answers;
}

/* Null unless the next answer is of this kind. */
static const Fray__Answer *peek(const prompter *p, Fray__Answer__BodyCase kind)
{
    bool is_next = p->tick != NULL && p->next < p->tick->n_answers &&
                   p->tick->answers[p->next]->body_case == kind;
    return is_next ? p->tick->answers[p->next] : NULL;
}

/* The same, but it uses the answer up and submits its orders. */
static const Fray__Answer *take(prompter *p, Fray__Answer__BodyCase kind)
{
    const Fray__Answer *answer = peek(p, kind);
    if (answer == NULL) {
        p->is_lost = true;
        return NULL;
    }
    p->next++;
    for (size_t i = 0; i < answer->n_orders; i++) {
        fray_order order = convert_unpack_order(answer->orders[i]);
        p->is_lost |= fray_world_submit(p->world, &order) != FRAY_OK;
    }
    return answer;
}

static void resolve_attack(void *context, fray_world *world, fray_attack *attack)
{
    (void)world;
    const Fray__Answer *answer = take(context, FRAY__ANSWER__BODY_ATTACK);
    if (answer != NULL) {
        convert_unpack_attack(answer->attack, attack);
    }
}

static void resolve_drops(void *context, fray_world *world, fray_drops *drops)
{
    (void)world;
    const Fray__Answer *answer = take(context, FRAY__ANSWER__BODY_DROPS);
    if (answer != NULL) {
        convert_unpack_drops(answer->drops, drops);
    }
}

static bool allow_action(void *context, fray_world *world, const fray_action *action)
{
    (void)world;
    (void)action;
    const Fray__Answer *answer = take(context, FRAY__ANSWER__BODY_IS_ALLOWED);
    return answer != NULL && answer->is_allowed;
}

static void run_action(void *context, fray_world *world, const fray_action *action)
{
    (void)world;
    (void)action;
    take(context, FRAY__ANSWER__BODY_HAS_RUN);
}

static void phase_done(void *context, fray_phase phase)
{
    const Fray__Answer *answer = peek(context, FRAY__ANSWER__BODY_PHASE);
    if (answer != NULL && answer->phase == phase) {
        take(context, FRAY__ANSWER__BODY_PHASE);
    }
}

fray_host prompter_host(prompter *p, const Fray__Heading *heading)
{
    fray_host host = fray_host_defaults();
    host.context = p;
    host.resolve_attack = heading->resolves_attacks ? resolve_attack : NULL;
    host.resolve_drops = heading->resolves_drops ? resolve_drops : NULL;
    host.allow_action = heading->allows_actions ? allow_action : NULL;
    host.run_action = heading->runs_actions ? run_action : NULL;
    host.phase_done = phase_done;
    return host;
}
