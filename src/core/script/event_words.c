/* What a trigger or a formula can read about the blow, heal or cast at hand. */
#include "script/vocabulary.h"

static fr_value read_amount(const fr_call *call)
{
    const fr_event_facts *event = call->context->event;
    return event ? fr_number(event->amount) : fr_none();
}

static fr_value read_resistance(const fr_call *call)
{
    return fr_number(call->context->event->resistance);
}

static fr_value read_ability(const fr_call *call)
{
    const fr_event_facts *event = call->context->event;
    fray_def ability = event ? event->ability : 0;
    return fr_text_value(fray_defs_id(call->world->defs, FRAY_KIND_ABILITY, ability), ability);
}

static fr_value read_school(const fr_call *call)
{
    const fr_event_facts *event = call->context->event;
    const fray_defs *defs = call->world->defs;
    uint32_t school = event ? event->school_stat - fr_defs_resistance(defs, 0) : FR_NO_ID;
    return school < defs->schools.names.count
               ? fr_text_value(defs->schools.names.items[school], school)
               : fr_none();
}

static fr_value read_damage_type(const fr_call *call)
{
    const fr_event_facts *event = call->context->event;
    bool is_damage = event && event->damage_type != FRAY_DAMAGE_DEFAULT;
    return is_damage ? fr_text_value(fray_damage_type_name(event->damage_type), event->damage_type)
                     : fr_none();
}

static fr_value read_critical(const fr_call *call)
{
    const fr_event_facts *event = call->context->event;
    return fr_truth(event && event->is_critical);
}

static fr_value read_outcome(const fr_call *call)
{
    const fr_event_facts *event = call->context->event;
    if (!event) {
        return fr_none();
    }
    return fr_text_value(
        event->is_miss ? "miss" : fray_defs_outcome_id(call->world->defs, event->outcome), 0);
}

static fr_value read_has_tag(const fr_call *call)
{
    const fr_event_facts *event = call->context->event;
    return fr_truth(event && event->ability &&
                    fr_list_has(fr_defs_ability(call->world->defs, event->ability)->tags,
                                call->arguments[0].id));
}

#define OF_THE_EVENT .about = FR_ABOUT_NO_ONE

const fr_word fr_event_words[] = {
    {"amount", FR_TYPE_NUMBER, .read = read_amount, OF_THE_EVENT},
    {"ability", FR_TYPE_ABILITY, .read = read_ability, OF_THE_EVENT},
    {"school", FR_TYPE_SCHOOL, .read = read_school, OF_THE_EVENT},
    {"damage_type", FR_TYPE_DAMAGE_TYPE, .read = read_damage_type, OF_THE_EVENT},
    {"critical", FR_TYPE_BOOL, .read = read_critical, OF_THE_EVENT},
    {"outcome", FR_TYPE_OUTCOME, .read = read_outcome, OF_THE_EVENT},
    {"has_tag", FR_TYPE_BOOL, .read = read_has_tag, OF_THE_EVENT, FR_TAKES(FR_NEEDS("tag", TAG))},
    {0},
};

const fr_word fr_level_variable = {"level", FR_TYPE_NUMBER, .read = read_amount, OF_THE_EVENT};

const fr_word fr_formula_words[] = {
    {"amount", FR_TYPE_NUMBER, .read = read_amount, OF_THE_EVENT, .needs = FR_OFFERS_AMOUNT},
    {"resistance", FR_TYPE_NUMBER, .read = read_resistance, OF_THE_EVENT,
     .needs = FR_OFFERS_RESISTANCE},
    {0},
};
