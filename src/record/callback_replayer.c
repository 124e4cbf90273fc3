/* Callbacks that read from a recorded tick. */
#include "record/callback_replayer.h"

#include "record/convert.h"

void callback_replayer_set_tick(callback_replayer *self, fray_world *world, const Fray__Tick *tick)
{
    *self = (callback_replayer){.world = world, .tick = tick};
}

bool callback_replayer_matched(const callback_replayer *self)
{
    return !self->has_diverged && self->next == self->tick->n_answers;
}

/* Null unless the next answer is of this kind. */
static const Fray__Answer *peek(const callback_replayer *self, Fray__Answer__BodyCase kind)
{
    bool is_next = self->tick != NULL && self->next < self->tick->n_answers &&
                   self->tick->answers[self->next]->body_case == kind;
    return is_next ? self->tick->answers[self->next] : NULL;
}

/* The same, but it uses the answer up and submits its orders. */
static const Fray__Answer *take(callback_replayer *self, Fray__Answer__BodyCase kind)
{
    const Fray__Answer *answer = peek(self, kind);
    if (answer == NULL) {
        self->has_diverged = true;
        return NULL;
    }
    self->next++;
    for (size_t i = 0; i < answer->n_orders; i++) {
        fray_order order = convert_unpack_order(answer->orders[i]);
        self->has_diverged |= fray_world_submit(self->world, &order) != FRAY_OK;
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

static bool can_see(void *context, const fray_world *world, const fray_level_query *query)
{
    (void)world;
    (void)query;
    const Fray__Answer *answer = take(context, FRAY__ANSWER__BODY_CAN_SEE);
    return answer != NULL && answer->can_see;
}

static bool can_reach(void *context, const fray_world *world, const fray_level_query *query)
{
    (void)world;
    (void)query;
    const Fray__Answer *answer = take(context, FRAY__ANSWER__BODY_CAN_REACH);
    return answer != NULL && answer->can_reach;
}

static void pick_target(void *context, fray_world *world, fray_pick *pick)
{
    (void)world;
    const Fray__Answer *answer = take(context, FRAY__ANSWER__BODY_PICKED_TARGET);
    if (answer != NULL) {
        pick->chosen = answer->picked_target;
    }
}

static void pick_ability(void *context, fray_world *world, fray_pick *pick)
{
    (void)world;
    const Fray__Answer *answer = take(context, FRAY__ANSWER__BODY_PICKED_ABILITY);
    if (answer != NULL) {
        pick->chosen = answer->picked_ability;
    }
}

static void phase_done(void *context, fray_phase phase)
{
    const Fray__Answer *answer = peek(context, FRAY__ANSWER__BODY_PHASE);
    if (answer != NULL && answer->phase == phase) {
        take(context, FRAY__ANSWER__BODY_PHASE);
    }
}

fray_host callback_replayer_host(callback_replayer *self, const Fray__Heading *heading)
{
    fray_host host = fray_host_defaults();
    host.context = self;
    host.resolve_attack = heading->resolves_attacks ? resolve_attack : NULL;
    host.resolve_drops = heading->resolves_drops ? resolve_drops : NULL;
    host.allow_action = heading->allows_actions ? allow_action : NULL;
    host.run_action = heading->runs_actions ? run_action : NULL;
    host.can_see = heading->answers_sight ? can_see : NULL;
    host.can_reach = heading->answers_reach ? can_reach : NULL;
    host.pick_target = heading->picks_targets ? pick_target : NULL;
    host.pick_ability = heading->picks_abilities ? pick_ability : NULL;
    host.phase_done = phase_done;
    return host;
}
