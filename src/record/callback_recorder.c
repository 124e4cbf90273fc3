/* Each callback calls the real host, and then records its answer. */
#include "record/callback_recorder.h"

#include "record/convert.h"
#include "record/format.h"

void callback_recorder_free(callback_recorder *self)
{
    buffer_free(&self->answers);
    buffer_free(&self->orders);
    arena_free(&self->scratch);
}

void callback_recorder_add_order(callback_recorder *self, const fray_order *order)
{
    Fray__WorldOrder packed = convert_pack_order(&self->scratch, order);
    wire_add_message(&self->orders, FORMAT_ANSWER_ORDERS, &packed.base);
}

static Fray__Answer answer_of_kind(Fray__Answer__BodyCase kind)
{
    Fray__Answer answer = FRAY__ANSWER__INIT;
    answer.body_case = kind;
    return answer;
}

static callback_recorder *begin_call(void *context)
{
    callback_recorder *self = context;
    self->is_in_call = true;
    return self;
}

static void record_answer(callback_recorder *self, const Fray__Answer *answer)
{
    size_t start = wire_open(&self->answers, FORMAT_TICK_ANSWERS);
    buffer_add(&self->answers, self->orders.data, self->orders.size);
    wire_add_fields(&self->answers, &answer->base);
    wire_close(&self->answers, start);
    self->orders.size = 0;
    self->is_in_call = false;
    arena_reset(&self->scratch);
}

static void resolve_attack(void *context, fray_world *world, fray_attack *attack)
{
    callback_recorder *self = begin_call(context);
    self->host.resolve_attack(self->host.context, world, attack);
    Fray__AttackAnswer body = convert_pack_attack(&self->scratch, attack);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_ATTACK);
    answer.attack = &body;
    record_answer(self, &answer);
}

static void resolve_drops(void *context, fray_world *world, fray_drops *drops)
{
    callback_recorder *self = begin_call(context);
    self->host.resolve_drops(self->host.context, world, drops);
    Fray__DropsAnswer body = convert_pack_drops(&self->scratch, drops);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_DROPS);
    answer.drops = &body;
    record_answer(self, &answer);
}

static bool allow_action(void *context, fray_world *world, const fray_action *action)
{
    callback_recorder *self = begin_call(context);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_IS_ALLOWED);
    answer.is_allowed = self->host.allow_action(self->host.context, world, action);
    record_answer(self, &answer);
    return answer.is_allowed;
}

static void run_action(void *context, fray_world *world, const fray_action *action)
{
    callback_recorder *self = begin_call(context);
    self->host.run_action(self->host.context, world, action);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_HAS_RUN);
    answer.has_run = true;
    record_answer(self, &answer);
}

/*
 * The next two also run for a condition that the host evaluates inside another callback. A replay
 * does not evaluate it, so that answer is not recorded.
 */

static bool can_see(void *context, const fray_world *world, const fray_level_query *query)
{
    bool is_nested = ((callback_recorder *)context)->is_in_call;
    callback_recorder *self = begin_call(context);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_CAN_SEE);
    answer.can_see = self->host.can_see(self->host.context, world, query);
    if (!is_nested) {
        record_answer(self, &answer);
    }
    return answer.can_see;
}

static bool can_reach(void *context, const fray_world *world, const fray_level_query *query)
{
    bool is_nested = ((callback_recorder *)context)->is_in_call;
    callback_recorder *self = begin_call(context);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_CAN_REACH);
    answer.can_reach = self->host.can_reach(self->host.context, world, query);
    if (!is_nested) {
        record_answer(self, &answer);
    }
    return answer.can_reach;
}

static void pick_target(void *context, fray_world *world, fray_pick *pick)
{
    callback_recorder *self = begin_call(context);
    self->host.pick_target(self->host.context, world, pick);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_PICKED_TARGET);
    answer.picked_target = pick->chosen;
    record_answer(self, &answer);
}

static void pick_ability(void *context, fray_world *world, fray_pick *pick)
{
    callback_recorder *self = begin_call(context);
    self->host.pick_ability(self->host.context, world, pick);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_PICKED_ABILITY);
    answer.picked_ability = pick->chosen;
    record_answer(self, &answer);
}

static void phase_done(void *context, fray_phase phase)
{
    callback_recorder *self = begin_call(context);
    self->host.phase_done(self->host.context, phase);
    if (self->orders.size > 0) {
        Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_PHASE);
        answer.phase = phase;
        record_answer(self, &answer);
    }
    self->is_in_call = false;
}

fray_host callback_recorder_wrap(callback_recorder *self, const fray_host *host)
{
    self->host = host != NULL ? *host : fray_host_defaults();
    fray_host wrapper = fray_host_defaults();
    wrapper.context = self;
    wrapper.resolve_attack = self->host.resolve_attack != NULL ? resolve_attack : NULL;
    wrapper.resolve_drops = self->host.resolve_drops != NULL ? resolve_drops : NULL;
    wrapper.allow_action = self->host.allow_action != NULL ? allow_action : NULL;
    wrapper.run_action = self->host.run_action != NULL ? run_action : NULL;
    wrapper.phase_done = self->host.phase_done != NULL ? phase_done : NULL;
    wrapper.can_see = self->host.can_see != NULL ? can_see : NULL;
    wrapper.can_reach = self->host.can_reach != NULL ? can_reach : NULL;
    wrapper.pick_target = self->host.pick_target != NULL ? pick_target : NULL;
    wrapper.pick_ability = self->host.pick_ability != NULL ? pick_ability : NULL;
    return wrapper;
}
