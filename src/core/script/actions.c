/* The actions of dialogue, triggers and items. */
#include "script/vocabulary.h"

#include "combat/combat.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/vitals.h"
#include "dialogue/talk.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "state/events.h"
#include "state/names.h"

/* Tells apart the actions that share their functions. */
typedef enum action_kind {
    OTHER,
    GIVE,
    TAKE,
    ADD_FLAG,
    LEARN
} action_kind;

static action_kind kind_of(const fr_call *call)
{
    return (action_kind)call->term->word->variant;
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
static int64_t count_after(const fr_action_list *list, const fr_call *call)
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

static bool can_trade(const fr_action_list *list, const fr_call *call)
{
    int64_t count = count_after(list, call);
    return number_or(call, 1, 0) >= 0 && count >= 0 && count <= FR_COUNT_MAX;
}

static void trade(const fr_action_list *list, const fr_call *call)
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

static void change_flag(const fr_action_list *list, const fr_call *call)
{
    const char *name = call->arguments[0].text;
    int64_t base = kind_of(call) == ADD_FLAG ? fr_flag_get(list->world, call->receiver, name) : 0;
    fr_flag_set(list->world, call->receiver, name, base + count_of(call));
}

static void add_stat(const fr_action_list *list, const fr_call *call)
{
    fr_stat_add(list->world, call->receiver, call->arguments[0].id, call->arguments[1].number);
}

static void teach(const fr_action_list *list, const fr_call *call)
{
    fr_learn(list->world, call->receiver, call->arguments[0].id, kind_of(call) == LEARN);
}

/* Fighting. */

static bool is_alive(const fr_action_list *list, const fr_call *call)
{
    return list->world->entities[call->receiver].life != FR_LIFE_DEAD;
}

static bool can_heal(const fr_action_list *list, const fr_call *call)
{
    return is_alive(list, call) && number_or(call, 0, 0) >= 0;
}

static void heal(const fr_action_list *list, const fr_call *call)
{
    fray_pool pool = fr_call_has(call, 1) ? (fray_pool)call->arguments[1].id : FRAY_POOL_HP;
    fr_fixed whole =
        fr_stat_of(list->world, call->receiver, list->world->defs->pool_stats[pool].max);
    fr_combat_heal(list->world, list->scope.self, call->receiver, pool, number_or(call, 0, whole));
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

static void say(const fr_action_list *list, const fr_call *call)
{
    const char *text = fr_event_text(list->world, call->arguments[0].text);
    fr_emit(list->world, FRAY_EVENT_SAY, call->receiver, FR_NOBODY)->text = text;
}

static bool can_set_emotion(const fr_action_list *list, const fr_call *call)
{
    return is_alive(list, call) && number_or(call, 1, 0) >= 0;
}

static void set_emotion(const fr_action_list *list, const fr_call *call)
{
    fr_emotion_impose(list->world, call->receiver, (fray_emotion)call->arguments[0].id,
                      number_or(call, 1, 0));
}

static fray_def destination_of(const fr_action_list *list, const fr_call *call)
{
    return fr_call_has(call, 2) ? call->arguments[2].id : list->world->zone_number;
}

static bool can_teleport(const fr_action_list *list, const fr_call *call)
{
    const fr_zone *zone = fr_defs_zone(list->world->defs, destination_of(list, call));
    fr_fixed x = call->arguments[0].number;
    fr_fixed y = call->arguments[1].number;
    if (zone->movement == FRAY_MOVEMENT_HOST) {
        fr_fixed height = number_or(call, 3, 0);
        fr_fixed furthest = fr_max(fr_max(fr_max(x, -x), fr_max(y, -y)), fr_max(height, -height));
        return is_alive(list, call) && furthest <= FRAY_MAX_COORDINATE * FR_ONE;
    }
    return is_alive(list, call) && x >= 0 && x <= zone->width * FR_ONE && y >= 0 &&
           y <= zone->height * FR_ONE;
}

static void teleport(const fr_action_list *list, const fr_call *call)
{
    fr_position to = {fr_length_from_fixed(call->arguments[0].number),
                      fr_length_from_fixed(call->arguments[1].number),
                      fr_length_from_fixed(number_or(call, 3, 0))};
    if (destination_of(list, call) == list->world->zone_number) {
        fr_move_teleport(list->world, call->receiver, to);
        return;
    }
    fray_event *warp = fr_emit(list->world, FRAY_EVENT_WARP, FR_NOBODY, call->receiver);
    warp->value = destination_of(list, call);
    fr_event_at(warp, to);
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

/* Memory is reserved first, so that running out cannot take a price and keep the goods. */

static bool reserve_item(const fr_action_list *list, const fr_call *call)
{
    fr_sheet *sheet = fr_sheet_edit(list->world, call->receiver);
    return sheet &&
           FR_RESERVE(&list->world->store, sheet->inventory, sheet->inventory.count + list->count);
}

static bool reserve_flag(const fr_action_list *list, const fr_call *call)
{
    fr_sheet *sheet = fr_sheet_edit(list->world, call->receiver);
    return sheet &&
           FR_RESERVE(&list->world->store, sheet->flags, sheet->flags.count + list->count) &&
           fr_name_intern(list->world, call->arguments[0].text);
}

static bool reserve_stat(const fr_action_list *list, const fr_call *call)
{
    fr_sheet *sheet = fr_sheet_edit(list->world, call->receiver);
    return sheet && FR_RESERVE(&list->world->store, sheet->stat_changes,
                               sheet->stat_changes.count + list->count);
}

static bool reserve_ability(const fr_action_list *list, const fr_call *call)
{
    fr_sheet *sheet = fr_sheet_edit(list->world, call->receiver);
    return sheet && FR_RESERVE(&list->world->store, sheet->learned_abilities,
                               sheet->learned_abilities.count + list->count);
}

const fr_word fr_host_action_word = {"host", .is_allowed = host_allows, .run = run_for_host};

const fr_word fr_action_words[] = {
    {"give", .is_allowed = can_trade, .reserve = reserve_item, .run = trade, .variant = GIVE,
     FR_TAKES(FR_NEEDS("item", ITEM), FR_MAY_HAVE("count", COUNT))},
    {"take", .is_allowed = can_trade, .reserve = reserve_item, .run = trade, .variant = TAKE,
     FR_TAKES(FR_NEEDS("item", ITEM), FR_MAY_HAVE("count", COUNT))},
    {"set_flag", .reserve = reserve_flag, .run = change_flag,
     FR_TAKES(FR_NEEDS("name", FLAG), FR_MAY_HAVE("value", WHOLE))},
    {"add_flag", .reserve = reserve_flag, .run = change_flag, .variant = ADD_FLAG,
     FR_TAKES(FR_NEEDS("name", FLAG), FR_MAY_HAVE("amount", WHOLE))},
    {"add_stat", .reserve = reserve_stat, .run = add_stat,
     FR_TAKES(FR_NEEDS("stat", STAT), FR_NEEDS("amount", NUMBER))},
    {"learn", .reserve = reserve_ability, .run = teach, .variant = LEARN,
     FR_TAKES(FR_NEEDS("ability", ABILITY))},
    {"forget", .reserve = reserve_ability, .run = teach, FR_TAKES(FR_NEEDS("ability", ABILITY))},
    {"heal", .is_allowed = can_heal, .run = heal,
     FR_TAKES(FR_MAY_HAVE("amount", AMOUNT), FR_MAY_HAVE("pool", POOL))},
    {"cast", .about = FR_ABOUT_SELF, .is_allowed = can_cast, .run = cast,
     FR_TAKES(FR_NEEDS("ability", ABILITY), FR_MAY_HAVE("target", CREATURE))},
    {"say", .about = FR_ABOUT_SELF, .run = say, FR_TAKES(FR_NEEDS("text", TEXT))},
    {"set_emotion", .about = FR_ABOUT_SPEAKER, .is_allowed = can_set_emotion, .run = set_emotion,
     FR_TAKES(FR_NEEDS("emotion", EMOTION), FR_MAY_HAVE("duration", AMOUNT))},
    {"attack", .about = FR_ABOUT_SELF, .is_allowed = can_attack, .run = attack,
     FR_TAKES(FR_MAY_HAVE("target", CREATURE))},
    {"teleport", .is_allowed = can_teleport, .run = teleport,
     FR_TAKES(FR_NEEDS("x", NUMBER), FR_NEEDS("y", NUMBER), FR_MAY_HAVE("zone", ZONE),
              FR_MAY_HAVE("height", NUMBER))},
    {0},
};
