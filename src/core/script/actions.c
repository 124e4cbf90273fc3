/*
 * The actions of dialogue, triggers and items. A list is worked out and checked in full before any
 * of it runs, so that it happens whole or not at all.
 */
#include "script/script.h"

#include "combat/combat.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/vitals.h"
#include "expr/evaluate.h"
#include "expr/vocabulary.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "world/events.h"
#include "world/names.h"

typedef enum action_kind {
    GIVE,
    TAKE,
    SET_FLAG,
    ADD_FLAG,
    ADD_STAT,
    LEARN,
    FORGET,
    HEAL,
    CAST,
    SAY,
    SET_EMOTION,
    ATTACK,
    TELEPORT,
    HOST
} action_kind;

const fr_word fr_action_words[] = {
    {"give", .variant = GIVE, FR_TAKES(FR_NEEDS("item", ITEM), FR_MAY_HAVE("count", COUNT))},
    {"take", .variant = TAKE, FR_TAKES(FR_NEEDS("item", ITEM), FR_MAY_HAVE("count", COUNT))},
    {"set_flag", .variant = SET_FLAG,
     FR_TAKES(FR_NEEDS("name", FLAG), FR_MAY_HAVE("value", WHOLE))},
    {"add_flag", .variant = ADD_FLAG,
     FR_TAKES(FR_NEEDS("name", FLAG), FR_MAY_HAVE("amount", WHOLE))},
    {"add_stat", .variant = ADD_STAT, FR_TAKES(FR_NEEDS("stat", STAT), FR_NEEDS("amount", NUMBER))},
    {"learn", .variant = LEARN, FR_TAKES(FR_NEEDS("ability", ABILITY))},
    {"forget", .variant = FORGET, FR_TAKES(FR_NEEDS("ability", ABILITY))},
    {"heal", .variant = HEAL, FR_TAKES(FR_MAY_HAVE("amount", AMOUNT), FR_MAY_HAVE("pool", POOL))},
    {"cast", .variant = CAST, .about = FR_ABOUT_SELF,
     FR_TAKES(FR_NEEDS("ability", ABILITY), FR_MAY_HAVE("target", CREATURE))},
    {"say", .variant = SAY, .about = FR_ABOUT_SELF, FR_TAKES(FR_NEEDS("text", TEXT))},
    {"set_emotion", .variant = SET_EMOTION, .about = FR_ABOUT_SPEAKER,
     FR_TAKES(FR_NEEDS("emotion", EMOTION), FR_MAY_HAVE("duration", AMOUNT))},
    {"attack", .variant = ATTACK, .about = FR_ABOUT_SELF,
     FR_TAKES(FR_MAY_HAVE("target", CREATURE))},
    {"teleport", .variant = TELEPORT,
     FR_TAKES(FR_NEEDS("x", AMOUNT), FR_NEEDS("y", AMOUNT), FR_MAY_HAVE("zone", ZONE))},
    {0},
};

/* A list of actions with every argument read. */
typedef struct script {
    fray_world *world;
    fr_scope scope;
    fr_call *calls; /* in the world's store */
    size_t count;
} script;

static action_kind kind_of(const fr_call *call)
{
    return call->term->word ? (action_kind)call->term->word->variant : HOST;
}

static fr_fixed number_or(const fr_call *call, uint32_t parameter, fr_fixed fallback)
{
    return fr_call_has(call, parameter) ? call->arguments[parameter].number : fallback;
}

/* The count or the flag's value that comes second: 1 unless given, and without its fraction. */
static int64_t count_of(const fr_call *call)
{
    return number_or(call, 1, FR_ONE) / FR_ONE;
}

/* Items. */

/* How many the receiver will have once the actions up to this one have run. */
static int64_t count_after(const script *list, const fr_call *call)
{
    fray_def item = call->arguments[0].id;
    int64_t count = fr_item_count(list->world, call->receiver, item);
    for (const fr_call *earlier = list->calls; earlier <= call; earlier++) {
        action_kind kind = kind_of(earlier);
        if ((kind == GIVE || kind == TAKE) && earlier->receiver == call->receiver &&
            earlier->arguments[0].id == item) {
            count += kind == GIVE ? count_of(earlier) : -count_of(earlier);
        }
    }
    return count;
}

static bool can_trade(const script *list, const fr_call *call)
{
    int64_t count = count_after(list, call);
    return number_or(call, 1, 0) >= 0 && count >= 0 && count <= FR_COUNT_MAX;
}

static void trade(const script *list, const fr_call *call)
{
    if (count_of(call) == 0) {
        return;
    }
    if (kind_of(call) == GIVE) {
        fr_item_give(list->world, call->receiver, call->arguments[0].id, count_of(call));
    } else {
        fr_item_take(list->world, call->receiver, call->arguments[0].id, count_of(call));
    }
}

/* The rest of the sheet. */

static void change_flag(const script *list, const fr_call *call)
{
    const char *name = call->arguments[0].text;
    int64_t base = kind_of(call) == ADD_FLAG ? fr_flag_get(list->world, call->receiver, name) : 0;
    fr_flag_set(list->world, call->receiver, name, base + count_of(call));
}

static void add_stat(const script *list, const fr_call *call)
{
    fr_stat_add(list->world, call->receiver, call->arguments[0].id, call->arguments[1].number);
}

static void teach(const script *list, const fr_call *call)
{
    fr_learn(list->world, call->receiver, call->arguments[0].id, kind_of(call) == LEARN);
}

/* Fighting. */

static bool is_alive(const script *list, const fr_call *call)
{
    return list->world->tags[call->receiver].life != FR_LIFE_DEAD;
}

static bool can_heal(const script *list, const fr_call *call)
{
    return is_alive(list, call) && number_or(call, 0, 0) >= 0;
}

static void heal(const script *list, const fr_call *call)
{
    fray_pool pool = fr_call_has(call, 1) ? (fray_pool)call->arguments[1].id : FRAY_POOL_HP;
    fr_fixed whole = fr_stat_of(list->world, call->receiver, FR_STAT_HP_MAX + pool);
    fr_combat_heal(list->world, list->scope.self, call->receiver, pool, number_or(call, 0, whole));
}

/* The first of those in the scene that is not the receiver itself, or else its target. */
static fr_index opponent_of(const script *list, const fr_call *call)
{
    const fr_index scene[] = {list->scope.subject, list->scope.other, list->scope.self};
    for (size_t i = 0; i < sizeof scene / sizeof *scene; i++) {
        if (scene[i] != FR_NOBODY && scene[i] != call->receiver) {
            return scene[i];
        }
    }
    return fr_target_of(list->world, call->receiver);
}

static fr_index cast_target(const script *list, const fr_call *call)
{
    if (fr_call_has(call, 1)) {
        return fr_index_of(list->world, call->arguments[1].creature);
    }
    const fr_ability *ability = fr_defs_ability(list->world->defs, call->arguments[0].id);
    bool is_aimed = ability->target == FRAY_TARGET_ENEMY ||
                    (ability->target != FRAY_TARGET_SELF && ability->harms);
    return is_aimed ? opponent_of(list, call) : list->scope.subject;
}

static bool can_cast(const script *list, const fr_call *call)
{
    return cast_target(list, call) != FR_NOBODY;
}

static void cast(const script *list, const fr_call *call)
{
    fr_index target = cast_target(list, call);
    if (target != FR_NOBODY) {
        fr_combat_invoke(list->world, call->receiver, call->arguments[0].id, target);
    }
}

static fr_index attack_target(const script *list, const fr_call *call)
{
    return fr_call_has(call, 0) ? fr_index_of(list->world, call->arguments[0].creature)
                                : opponent_of(list, call);
}

static bool can_attack(const script *list, const fr_call *call)
{
    const fray_world *world = list->world;
    fr_index target = attack_target(list, call);
    return fr_is_active(world, call->receiver) && fr_is_active(world, target) &&
           fr_attack_of(world, call->receiver) && fr_is_hostile(world, call->receiver, target) &&
           !world->tags[call->receiver].is_evading && !world->tags[target].is_evading;
}

static void attack(const script *list, const fr_call *call)
{
    fr_talk_end_for(list->world, call->receiver);
    fr_combat_attack(list->world, call->receiver, attack_target(list, call), false);
}

/* Speech, mood and place. */

static void say(const script *list, const fr_call *call)
{
    const char *text = fr_event_text(list->world, call->arguments[0].text);
    fr_emit(list->world, FRAY_EVENT_SAY, call->receiver, FR_NOBODY)->text = text;
}

static bool can_set_emotion(const script *list, const fr_call *call)
{
    return is_alive(list, call) && number_or(call, 1, 0) >= 0;
}

static void set_emotion(const script *list, const fr_call *call)
{
    fr_emotion_impose(list->world, call->receiver, (fray_emotion)call->arguments[0].id,
                      number_or(call, 1, 0));
}

static fray_def destination_of(const script *list, const fr_call *call)
{
    return fr_call_has(call, 2) ? call->arguments[2].id : list->world->zone_number;
}

static bool can_teleport(const script *list, const fr_call *call)
{
    const fr_zone *zone = fr_defs_zone(list->world->defs, destination_of(list, call));
    fr_fixed x = call->arguments[0].number;
    fr_fixed y = call->arguments[1].number;
    return is_alive(list, call) && x >= 0 && x <= zone->width * FR_ONE && y >= 0 &&
           y <= zone->height * FR_ONE;
}

static void teleport(const script *list, const fr_call *call)
{
    fr_point to = {fr_length_from_fixed(call->arguments[0].number),
                   fr_length_from_fixed(call->arguments[1].number)};
    if (destination_of(list, call) == list->world->zone_number) {
        fr_move_teleport(list->world, call->receiver, to);
        return;
    }
    fray_event *warp = fr_emit(list->world, FRAY_EVENT_WARP, FR_NOBODY, call->receiver);
    warp->value = destination_of(list, call);
    warp->point = fr_point_out(to);
}

/* The host's own. */

static fray_action host_action_of(const script *list, const fr_call *call)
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

static bool host_allows(const script *list, const fr_call *call)
{
    const fray_host *host = &list->world->host;
    fray_action action = host_action_of(list, call);
    return !host->allow_action || host->allow_action(host->context, list->world, &action);
}

static void run_for_host(const script *list, const fr_call *call)
{
    const fray_host *host = &list->world->host;
    fray_action action = host_action_of(list, call);
    fr_emit(list->world, FRAY_EVENT_ACTION, list->scope.self, call->receiver)->text = action.name;
    if (host->run_action) {
        host->run_action(host->context, list->world, &action);
    }
}

/* Lists. */

static const struct {
    bool (*is_allowed)(const script *list, const fr_call *call); /* null is always */
    void (*run)(const script *list, const fr_call *call);
} handlers[] = {
    [GIVE] = {can_trade, trade},
    [TAKE] = {can_trade, trade},
    [SET_FLAG] = {NULL, change_flag},
    [ADD_FLAG] = {NULL, change_flag},
    [ADD_STAT] = {NULL, add_stat},
    [LEARN] = {NULL, teach},
    [FORGET] = {NULL, teach},
    [HEAL] = {can_heal, heal},
    [CAST] = {can_cast, cast},
    [SAY] = {NULL, say},
    [SET_EMOTION] = {can_set_emotion, set_emotion},
    [ATTACK] = {can_attack, attack},
    [TELEPORT] = {can_teleport, teleport},
    [HOST] = {host_allows, run_for_host},
};

static bool prepare(const script *list, const fr_expr *const *actions)
{
    fray_entity creatures[FR_NAMED_COUNT];
    fray_situation situation = fr_situation_of(list->world, list->scope, creatures);
    for (size_t i = 0; i < list->count; i++) {
        fr_call *call = &list->calls[i];
        if (!fr_call_prepare(call, actions[i]->root, &situation)) {
            return false;
        }
        if (handlers[kind_of(call)].is_allowed && !handlers[kind_of(call)].is_allowed(list, call)) {
            return false;
        }
    }
    return true;
}

/* So that a want of memory cannot take the price and then fail to hand over the goods. */
static bool make_room(const script *list, const fr_call *call)
{
    action_kind kind = kind_of(call);
    if (kind > FORGET) {
        return true;
    }
    fr_store *store = &list->world->store;
    fr_sheet *sheet = fr_sheet_edit(list->world, call->receiver);
    if (!sheet) {
        return false;
    }
    if (kind == GIVE || kind == TAKE) {
        return FR_RESERVE(store, sheet->inventory, sheet->inventory.count + list->count);
    }
    if (kind == SET_FLAG || kind == ADD_FLAG) {
        return FR_RESERVE(store, sheet->flags, sheet->flags.count + list->count) &&
               fr_name_intern(list->world, call->arguments[0].text);
    }
    if (kind == ADD_STAT) {
        return FR_RESERVE(store, sheet->stat_changes, sheet->stat_changes.count + list->count);
    }
    return FR_RESERVE(store, sheet->lessons, sheet->lessons.count + list->count);
}

static bool carry_out(const script *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (!make_room(list, &list->calls[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        if (!list->world->tags[list->calls[i].receiver].is_player) {
            fr_mind_rouse(list->world, list->calls[i].receiver);
        }
        handlers[kind_of(&list->calls[i])].run(list, &list->calls[i]);
    }
    return true;
}

static bool attempt(fray_world *world, const fr_expr *const *actions, size_t count, fr_scope scope,
                    bool is_for_real)
{
    if (count == 0) {
        return true;
    }
    script list = {world, scope, fr_store_take(&world->store, count, sizeof(fr_call)), count};
    bool is_done = list.calls && prepare(&list, actions) && (!is_for_real || carry_out(&list));
    fr_store_give_back(&world->store, list.calls, count, sizeof(fr_call));
    return is_done;
}

bool fr_actions_allowed(fray_world *world, const fr_expr *const *actions, size_t count,
                        fr_scope scope)
{
    return attempt(world, actions, count, scope, false);
}

bool fr_actions_run(fray_world *world, const fr_expr *const *actions, size_t count, fr_scope scope)
{
    return attempt(world, actions, count, scope, true);
}
