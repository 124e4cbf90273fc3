/* Each callback asks the real host, then writes down what it said. */
#include "record/witness.h"

#include "record/convert.h"
#include "record/format.h"

void witness_free(witness *w)
{
    buffer_free(&w->answers);
    buffer_free(&w->orders);
    arena_free(&w->scratch);
}

void witness_note_order(witness *w, const fray_order *order)
{
    Fray__WorldOrder packed = convert_pack_order(&w->scratch, order);
    wire_add_message(&w->orders, FORMAT_ANSWER_ORDERS, &packed.base);
}

static Fray__Answer answer_of_kind(Fray__Answer__BodyCase kind)
{
    Fray__Answer answer = FRAY__ANSWER__INIT;
    answer.body_case = kind;
    return answer;
}

static void note(witness *w, const Fray__Answer *answer)
{
    size_t start = wire_open(&w->answers, FORMAT_TICK_ANSWERS);
    buffer_add(&w->answers, w->orders.data, w->orders.size);
    wire_add_fields(&w->answers, &answer->base);
    wire_close(&w->answers, start);
    w->orders.size = 0;
    arena_reset(&w->scratch);
}

static void resolve_attack(void *context, fray_world *world, fray_attack *attack)
{
    witness *w = context;
    w->host.resolve_attack(w->host.context, world, attack);
    Fray__AttackAnswer body = convert_pack_attack(&w->scratch, attack);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_ATTACK);
    answer.attack = &body;
    note(w, &answer);
}

static void resolve_drops(void *context, fray_world *world, fray_drops *drops)
{
    witness *w = context;
    w->host.resolve_drops(w->host.context, world, drops);
    Fray__DropsAnswer body = convert_pack_drops(&w->scratch, drops);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_DROPS);
    answer.drops = &body;
    note(w, &answer);
}

static bool allow_action(void *context, fray_world *world, const fray_action *action)
{
    witness *w = context;
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_IS_ALLOWED);
    answer.is_allowed = w->host.allow_action(w->host.context, world, action);
    note(w, &answer);
    return answer.is_allowed;
}

static void run_action(void *context, fray_world *world, const fray_action *action)
{
    witness *w = context;
    w->host.run_action(w->host.context, world, action);
    Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_HAS_RUN);
    answer.has_run = true;
    note(w, &answer);
}

static void phase_done(void *context, fray_phase phase)
{
    witness *w = context;
    w->host.phase_done(w->host.context, phase);
    if (w->orders.size > 0) {
        Fray__Answer answer = answer_of_kind(FRAY__ANSWER__BODY_PHASE);
        answer.phase = phase;
        note(w, &answer);
    }
}

fray_host witness_stand_in(witness *w, const fray_host *host)
{
    w->host = host != NULL ? *host : fray_host_defaults();
    fray_host stand_in = fray_host_defaults();
    stand_in.context = w;
    stand_in.resolve_attack = w->host.resolve_attack != NULL ? resolve_attack : NULL;
    stand_in.resolve_drops = w->host.resolve_drops != NULL ? resolve_drops : NULL;
    stand_in.allow_action = w->host.allow_action != NULL ? allow_action : NULL;
    stand_in.run_action = w->host.run_action != NULL ? run_action : NULL;
    stand_in.phase_done = w->host.phase_done != NULL ? phase_done : NULL;
    return stand_in;
}
