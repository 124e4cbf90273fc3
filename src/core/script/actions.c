/* The actions that make a creature fight, speak or move, and the host's own. */
#include "script/vocabulary.h"

#include "combat/combat.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "dialogue/talk.h"
#include "expr/template.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "state/events.h"
#include "state/sheet.h"

/* Fighting. */

static bool is_alive(const fr_action_list *list, const fr_call *call)
{
    return list->world->entities[call->receiver].life != FR_LIFE_DEAD;
}

static bool can_heal(const fr_action_list *list, const fr_call *call)
{
    return is_alive(list, call) && fr_number_or(call, 0, 0) >= 0;
}

static void heal(const fr_action_list *list, const fr_call *call)
{
    fray_pool pool = fr_call_has(call, 1) ? (fray_pool)call->arguments[1].id : FRAY_POOL_HP;
    fr_fixed whole =
        fr_stat_of(list->world, call->receiver, list->world->defs->pool_stats[pool].max);
    fr_combat_heal(list->world, list->scope.self, call->receiver, pool,
                   fr_number_or(call, 0, whole));
}

/* The first of those in the scene that is not the receiver itself, or else its target. */
static fr_index opponent_of(const fr_action_list *list, const fr_call *call)
{
    const fr_index scene[] = {list->scope.subject, list->scope.other, list->scope.self};
    for (size_t i = 0; i < sizeof scene / sizeof *scene; i++) {
        if (scene[i] != FR_NOBODY && scene[i] != call->receiver) {
            return scene[i];
        }
    }
    return fr_target_of(list->world, call->receiver);
}

static fr_index cast_target(const fr_action_list *list, const fr_call *call)
{
    if (fr_call_has(call, 1)) {
        return fr_index_of(list->world, call->arguments[1].creature);
    }
    const fr_ability *ability = fr_defs_ability(list->world->defs, call->arguments[0].id);
    bool is_aimed = ability->target == FRAY_TARGET_ENEMY ||
                    (ability->target != FRAY_TARGET_SELF && ability->harms);
    return is_aimed ? opponent_of(list, call) : list->scope.subject;
}

static bool can_cast(const fr_action_list *list, const fr_call *call)
{
    return cast_target(list, call) != FR_NOBODY;
}

static void cast(const fr_action_list *list, const fr_call *call)
{
    fr_index target = cast_target(list, call);
    if (target != FR_NOBODY) {
        fr_combat_invoke(list->world, call->receiver, call->arguments[0].id, target);
    }
}

static fr_index attack_target(const fr_action_list *list, const fr_call *call)
{
    return fr_call_has(call, 0) ? fr_index_of(list->world, call->arguments[0].creature)
                                : opponent_of(list, call);
}

static bool can_attack(const fr_action_list *list, const fr_call *call)
{
    const fray_world *world = list->world;
    fr_index target = attack_target(list, call);
    return fr_is_active(world, call->receiver) && fr_is_active(world, target) &&
           fr_attack_of(world, call->receiver) && fr_is_hostile(world, call->receiver, target) &&
           !world->entities[call->receiver].is_evading && !world->entities[target].is_evading;
}

static void attack(const fr_action_list *list, const fr_call *call)
{
    fr_talk_end_for(list->world, call->receiver);
    fr_command_attack(list->world, call->receiver, attack_target(list, call), false);
}

/* Speech, mood and place. */

static const char *words_of(const fr_action_list *list, const fr_call *call, fr_index subject)
{
    fr_scope scope = list->scope;
    scope.subject = subject;
    return fr_event_text(list->world,
                         fr_template_fill(list->world, call->arguments[0].text, scope));
}

static void say(const fr_action_list *list, const fr_call *call)
{
    const char *text = words_of(list, call, list->scope.subject);
    fr_emit(list->world, FRAY_EVENT_SAY, call->receiver, FR_NOBODY)->text = text;
}

static void tell(const fr_action_list *list, const fr_call *call)
{
    const char *text = words_of(list, call, call->receiver);
    fr_emit(list->world, FRAY_EVENT_TELL, list->scope.self, call->receiver)->text = text;
}

static bool has_service(const fr_action_list *list, const fr_call *call)
{
    const fr_creature *def =
        list->scope.self == FR_NOBODY ? NULL : fr_def_of(list->world, list->scope.self);
    return def && (call->term->word->variant == FRAY_EVENT_SHOP ? def->shop != NULL : def->bank);
}

static void show_service(const fr_action_list *list, const fr_call *call)
{
    fr_emit(list->world, (fray_event_type)call->term->word->variant, list->scope.self,
            call->receiver);
}

static bool can_set_emotion(const fr_action_list *list, const fr_call *call)
{
    return is_alive(list, call) && fr_number_or(call, 1, 0) >= 0;
}

static void set_emotion(const fr_action_list *list, const fr_call *call)
{
    fr_emotion_impose(list->world, call->receiver, (fray_emotion)call->arguments[0].id,
                      fr_number_or(call, 1, 0));
}

static fray_def destination_of(const fr_action_list *list, const fr_call *call)
{
    return fr_call_has(call, 2) ? call->arguments[2].id : list->world->zone_number;
}

bool fr_is_in_zone(const fr_zone *zone, fr_fixed x, fr_fixed y, fr_fixed height)
{
    if (zone->movement == FRAY_MOVEMENT_HOST) {
        return fr_max(fr_max(fr_max(x, -x), fr_max(y, -y)), fr_max(height, -height)) <=
               FRAY_MAX_COORDINATE * FR_ONE;
    }
    return x >= 0 && x <= zone->width * FR_ONE && y >= 0 && y <= zone->height * FR_ONE;
}

static bool can_teleport(const fr_action_list *list, const fr_call *call)
{
    return is_alive(list, call) &&
           fr_is_in_zone(fr_defs_zone(list->world->defs, destination_of(list, call)),
                         call->arguments[0].number, call->arguments[1].number,
                         fr_number_or(call, 3, 0));
}

static void teleport(const fr_action_list *list, const fr_call *call)
{
    const fr_location to = {fr_length_from_fixed(call->arguments[0].number),
                            fr_length_from_fixed(call->arguments[1].number),
                            fr_length_from_fixed(fr_number_or(call, 3, 0)),
                            destination_of(list, call)};
    fr_move_send(list->world, call->receiver, &to);
}

/* The host's own. */

static fray_action host_action_of(const fr_action_list *list, const fr_call *call)
{
    fray_action action = {
        .name = list->world->settings->host_actions[call->term->number],
        .subject = fr_entity_at(list->world, call->receiver),
        .speaker = fr_entity_at(list->world, list->scope.self),
    };
    for (uint32_t i = 0; fr_call_has(call, i); i++) {
        const fr_value *value = &call->arguments[i];
        action.arguments[action.argument_count++] =
            (fray_argument){value->text, fr_fixed_out(value->number)};
    }
    return action;
}

static bool host_allows(const fr_action_list *list, const fr_call *call)
{
    const fray_host *host = &list->world->host;
    fray_action action = host_action_of(list, call);
    return !host->allow_action || host->allow_action(host->context, list->world, &action);
}

static void run_for_host(const fr_action_list *list, const fr_call *call)
{
    const fray_host *host = &list->world->host;
    fray_action action = host_action_of(list, call);
    fr_emit(list->world, FRAY_EVENT_ACTION, list->scope.self, call->receiver)->text = action.name;
    if (host->run_action) {
        host->run_action(host->context, list->world, &action);
    }
}

const fr_word fr_host_action_word = {"host", .is_allowed = host_allows, .run = run_for_host};

const fr_word fr_action_words[] = {
    {"heal", .is_allowed = can_heal, .run = heal,
     FR_TAKES(FR_MAY_HAVE("amount", AMOUNT), FR_MAY_HAVE("pool", POOL))},
    {"cast", .about = FR_ABOUT_SELF, .is_allowed = can_cast, .run = cast,
     FR_TAKES(FR_NEEDS("ability", ABILITY), FR_MAY_HAVE("target", CREATURE))},
    {"say", .about = FR_ABOUT_SELF, .run = say, FR_TAKES(FR_NEEDS("text", TEXT))},
    {"tell", .run = tell, FR_TAKES(FR_NEEDS("text", TEXT))},
    {"open_shop", .is_allowed = has_service, .run = show_service, .variant = FRAY_EVENT_SHOP},
    {"open_bank", .is_allowed = has_service, .run = show_service, .variant = FRAY_EVENT_BANK},
    {"set_emotion", .about = FR_ABOUT_SPEAKER, .is_allowed = can_set_emotion, .run = set_emotion,
     FR_TAKES(FR_NEEDS("emotion", EMOTION), FR_MAY_HAVE("duration", AMOUNT))},
    {"attack", .about = FR_ABOUT_SELF, .is_allowed = can_attack, .run = attack,
     FR_TAKES(FR_MAY_HAVE("target", CREATURE))},
    {"teleport", .is_allowed = can_teleport, .run = teleport,
     FR_TAKES(FR_NEEDS("x", NUMBER), FR_NEEDS("y", NUMBER), FR_MAY_HAVE("zone", ZONE),
              FR_MAY_HAVE("height", NUMBER))},
    {0},
};
