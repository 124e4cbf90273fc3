/* The actions that change what a character keeps: items, flags, stats, abilities and quests. */
#include "script/vocabulary.h"

#include "combat/inventory.h"
#include "combat/vitals.h"
#include "defs/wording.h"
#include "progress/progress.h"
#include "progress/quests.h"

/* Tells apart the actions that share their functions. */
typedef enum action_kind {
    OTHER,
    GIVE =
        1000, /* apart from the variants of other tables, whose actions share a list with these */
    TAKE,
    ADD_FLAG,
    ADD_EXPERIENCE,
    LEARN
} action_kind;

static action_kind kind_of(const fr_call *call)
{
    return (action_kind)call->term->word->variant;
}

/* Items. */

static int64_t change_by(const fr_call *call, fray_def item)
{
    if (call->term->word->mark == FRAY_MARK_REWARD) {
        return -fr_quest_takes(call->world->defs, call->arguments[0].id, item);
    }
    bool moves_it =
        (kind_of(call) == GIVE || kind_of(call) == TAKE) && call->arguments[0].id == item;
    return !moves_it ? 0 : kind_of(call) == GIVE ? fr_count_of(call) : -fr_count_of(call);
}

/* Whether its count stays within bounds, given what the actions before this one give and take. */
static bool can_change_count(const fr_action_list *list, const fr_call *call, fray_def item)
{
    int64_t held = fr_item_count(list->world, call->receiver, item);
    for (const fr_call *earlier = list->calls; earlier < call; earlier++) {
        held += earlier->receiver == call->receiver ? change_by(earlier, item) : 0;
    }
    int64_t change = change_by(call, item);
    if (held + change > FR_COUNT_MAX) {
        fr_word_excess(list->why, list->world->defs, item);
    } else if (held + change < 0 && call->receiver == list->scope.subject) {
        fr_word_lack_of_items(list->why, list->world->defs, item, -change, held);
    } else if (held + change < 0) {
        fr_word_about(list->why, "", fr_name_of(list->world, call->receiver), " lacks ");
        fr_word_items(list->why, list->world->defs, item, -change - held);
        fr_text_add(list->why, ".");
    }
    return held + change >= 0 && held + change <= FR_COUNT_MAX;
}

static bool can_move_items(const fr_action_list *list, const fr_call *call)
{
    return fr_number_or(call, 1, 0) >= 0 && can_change_count(list, call, call->arguments[0].id);
}

static void move_items(const fr_action_list *list, const fr_call *call)
{
    if (kind_of(call) == GIVE) {
        fr_item_give(list->world, call->receiver, call->arguments[0].id, fr_count_of(call));
    } else {
        fr_item_take(list->world, call->receiver, call->arguments[0].id, fr_count_of(call));
    }
}

/* Flags, stats and abilities. */

static void change_flag(const fr_action_list *list, const fr_call *call)
{
    const char *name = call->arguments[0].text;
    int64_t base = kind_of(call) == ADD_FLAG ? fr_flag_get(list->world, call->receiver, name) : 0;
    fr_flag_set(list->world, call->receiver, name, base + fr_count_of(call));
}

static bool is_gain(const fr_action_list *list, const fr_call *call)
{
    (void)list;
    return call->arguments[0].number >= 0;
}

static void add_experience(const fr_action_list *list, const fr_call *call)
{
    fr_experience_add(list->world, call->receiver, call->arguments[0].number / FR_ONE);
}

static void add_stat(const fr_action_list *list, const fr_call *call)
{
    fr_stat_add(list->world, call->receiver, call->arguments[0].id, call->arguments[1].number);
}

static void teach(const fr_action_list *list, const fr_call *call)
{
    fr_learn(list->world, call->receiver, call->arguments[0].id, kind_of(call) == LEARN);
}

/* Quests. */

/* What the list has done to this quest before this action: nothing, or its last mark. */
static fray_quest_mark done_earlier(const fr_action_list *list, const fr_call *call)
{
    fray_quest_mark done = FRAY_MARK_NONE;
    for (const fr_call *earlier = list->calls; earlier < call; earlier++) {
        if (earlier->term->word->mark && earlier->receiver == call->receiver &&
            earlier->arguments[0].id == call->arguments[0].id) {
            done = earlier->term->word->mark;
        }
    }
    return done;
}

static bool can_start_quest(const fr_action_list *list, const fr_call *call)
{
    fray_def quest = call->arguments[0].id;
    fray_quest_mark done = done_earlier(list, call);
    if (done) {
        return done == FRAY_MARK_REWARD && fr_defs_quest(list->world->defs, quest)->repeatable;
    }
    return fr_quest_can_start(list->world, call->receiver, quest, list->why);
}

static void start_quest(const fr_action_list *list, const fr_call *call)
{
    fr_quest_start(list->world, call->receiver, call->arguments[0].id);
}

static bool can_finish_quest(const fr_action_list *list, const fr_call *call)
{
    fray_def quest = call->arguments[0].id;
    if (done_earlier(list, call) ||
        !fr_quest_can_finish(list->world, call->receiver, quest, list->why)) {
        return false;
    }
    const fr_quest *def = fr_defs_quest(list->world->defs, quest);
    for (size_t i = 0; i < def->objective_count; i++) {
        if (def->objectives[i].item && !can_change_count(list, call, def->objectives[i].item)) {
            return false;
        }
    }
    return true;
}

static const fr_expr *const *reward_of(const fr_call *call, size_t *count)
{
    const fr_quest *quest = fr_defs_quest(call->world->defs, call->arguments[0].id);
    *count = quest->reward_count;
    return quest->reward;
}

static void finish_quest(const fr_action_list *list, const fr_call *call)
{
    fr_quest_finish(list->world, call->receiver, call->arguments[0].id);
}

static const char *flag_of(const fr_action_list *list, const fr_call *call)
{
    if (call->term->word->mark) {
        return fr_defs_quest(list->world->defs, call->arguments[0].id)->flag;
    }
    return kind_of(call) == ADD_EXPERIENCE ? FR_EXPERIENCE_FLAG : call->arguments[0].text;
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
    return sheet && fr_flags_reserve(list->world, &sheet->flags, flag_of(list, call), list->count);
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

const fr_word fr_sheet_actions[] = {
    {"give", .is_allowed = can_move_items, .reserve = reserve_item, .run = move_items,
     .variant = GIVE, FR_TAKES(FR_NEEDS("item", ITEM), FR_MAY_HAVE("count", COUNT))},
    {"take", .is_allowed = can_move_items, .reserve = reserve_item, .run = move_items,
     .variant = TAKE, FR_TAKES(FR_NEEDS("item", ITEM), FR_MAY_HAVE("count", COUNT))},
    {"set_flag", .reserve = reserve_flag, .run = change_flag,
     FR_TAKES(FR_NEEDS("name", FLAG), FR_MAY_HAVE("value", WHOLE))},
    {"add_flag", .reserve = reserve_flag, .run = change_flag, .variant = ADD_FLAG,
     FR_TAKES(FR_NEEDS("name", FLAG), FR_MAY_HAVE("amount", WHOLE))},
    {"add_stat", .reserve = reserve_stat, .run = add_stat,
     FR_TAKES(FR_NEEDS("stat", STAT), FR_NEEDS("amount", NUMBER))},
    {"learn", .reserve = reserve_ability, .run = teach, .variant = LEARN,
     FR_TAKES(FR_NEEDS("ability", ABILITY))},
    {"forget", .reserve = reserve_ability, .run = teach, FR_TAKES(FR_NEEDS("ability", ABILITY))},
    {"add_experience", .is_allowed = is_gain, .reserve = reserve_flag, .run = add_experience,
     .variant = ADD_EXPERIENCE, FR_TAKES(FR_NEEDS("amount", COUNT))},
    {"start_quest", .is_allowed = can_start_quest, .reserve = reserve_flag, .run = start_quest,
     .mark = FRAY_MARK_OFFER, FR_TAKES(FR_NEEDS("quest", QUEST))},
    {"finish_quest", .is_allowed = can_finish_quest, .sequel = reward_of, .run = finish_quest,
     .mark = FRAY_MARK_REWARD, FR_TAKES(FR_NEEDS("quest", QUEST))},
    {0},
};
