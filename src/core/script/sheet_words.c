/* The words for what a character keeps: items, flags, abilities, levels and quests. */
#include "script/vocabulary.h"

#include "combat/equipment.h"
#include "combat/inventory.h"
#include "defs/wording.h"
#include "economy/trade.h"
#include "progress/quests.h"

static fr_value read_count(const fr_call *call)
{
    return fr_whole_number(fr_item_count(call->world, call->receiver, call->arguments[0].id));
}

static fr_value read_has(const fr_call *call)
{
    fr_fixed wanted = fr_call_has(call, 1) ? call->arguments[1].number : FR_ONE;
    return fr_truth(read_count(call).number >= wanted);
}

static fr_value read_equipped(const fr_call *call)
{
    return fr_truth(fr_is_equipped(call->world, call->receiver, call->arguments[0].id));
}

static fr_value read_flag(const fr_call *call)
{
    return fr_whole_number(fr_flag_get(call->world, call->receiver, call->arguments[0].text));
}

static fr_value read_knows(const fr_call *call)
{
    return fr_truth(fr_knows(call->world, call->receiver, call->arguments[0].id));
}

static fr_value read_banked(const fr_call *call)
{
    return fr_whole_number(
        fr_bag_count(&fr_sheet_of(call->world, call->receiver)->bank, call->arguments[0].id));
}

static fr_value read_trading(const fr_call *call)
{
    return fr_truth(fr_is_trading(call->world, call->receiver));
}

static fr_value read_level(const fr_call *call)
{
    return fr_whole_number(fr_level_of(call->world, call->receiver));
}

static fr_value read_experience(const fr_call *call)
{
    return fr_whole_number(fr_flag_get(call->world, call->receiver, FR_EXPERIENCE_FLAG));
}

static fr_value read_quest(const fr_call *call)
{
    fray_quest_status status = (call->term->number ? fr_quest_stored_status : fr_quest_status)(
        call->world, call->receiver, call->arguments[0].id);
    return fr_text_value(fray_quest_status_name(status), status);
}

bool fr_is_quest_word(const fr_term *term)
{
    return term->word && term->word->read == read_quest;
}

/* What a player is told who lacks these. */

static const char *argument_name(const fr_call *call, fray_kind kind)
{
    return fray_defs_name(call->world->defs, kind, call->arguments[0].id);
}

static void explain_count(const fr_call *call, fr_value needed, fr_text *why)
{
    fr_word_lack_of_items(why, call->world->defs, call->arguments[0].id,
                          (needed.number + FR_ONE - 1) / FR_ONE, read_count(call).number / FR_ONE);
}

static void explain_has(const fr_call *call, fr_value needed, fr_text *why)
{
    if (needed.number) {
        explain_count(call, fr_number(fr_number_or(call, 1, FR_ONE)), why);
    } else {
        fr_word_about(why, "You have enough of that already: ", argument_name(call, FRAY_KIND_ITEM),
                      ".");
    }
}

static void explain_equipped(const fr_call *call, fr_value needed, fr_text *why)
{
    fr_word_about(why, needed.number ? "You need to equip " : "You need to take off ",
                  argument_name(call, FRAY_KIND_ITEM), ".");
}

static void explain_knows(const fr_call *call, fr_value needed, fr_text *why)
{
    fr_word_about(why, needed.number ? "You need to learn " : "You already know ",
                  argument_name(call, FRAY_KIND_ABILITY), ".");
}

static void explain_flag(const fr_call *call, fr_value needed, fr_text *why)
{
    fr_word_lack(why, call->arguments[0].text, needed.number, read_flag(call).number);
}

static void explain_experience(const fr_call *call, fr_value needed, fr_text *why)
{
    fr_word_lack(why, FR_EXPERIENCE_FLAG, needed.number, read_experience(call).number);
}

static void explain_level(const fr_call *call, fr_value needed, fr_text *why)
{
    fr_text_add(why, "You need level ");
    fr_text_add_number(why, needed.number);
    fr_text_add(why, " and are level ");
    fr_text_add_number(why, read_level(call).number);
    fr_text_add(why, ".");
}

static void explain_quest(const fr_call *call, fr_value needed, fr_text *why)
{
    fray_def quest = call->arguments[0].id;
    if (needed.id == FRAY_QUEST_NONE) {
        (void)fr_quest_can_start(call->world, call->receiver, quest, why);
    } else if (needed.id == FRAY_QUEST_READY) {
        (void)fr_quest_can_finish(call->world, call->receiver, quest, why);
    } else {
        fr_word_about(
            why, needed.id == FRAY_QUEST_DONE ? "You need to finish \"" : "You need to be on \"",
            argument_name(call, FRAY_KIND_QUEST), "\".");
    }
}

#define ON_SHEET(word) .read = read_##word, .explain = explain_##word, .is_on_sheet = true

const fr_word fr_sheet_words[] = {
    {"has", FR_TYPE_BOOL, ON_SHEET(has),
     FR_TAKES(FR_NEEDS("item", ITEM), FR_MAY_HAVE("count", COUNT))},
    {"count", FR_TYPE_NUMBER, ON_SHEET(count), FR_TAKES(FR_NEEDS("item", ITEM))},
    {"equipped", FR_TYPE_BOOL, ON_SHEET(equipped), FR_TAKES(FR_NEEDS("item", ITEM)),
     .is_steady = true},
    {"flag", FR_TYPE_NUMBER, ON_SHEET(flag), FR_TAKES(FR_NEEDS("name", FLAG)), .is_steady = true},
    {"knows", FR_TYPE_BOOL, ON_SHEET(knows), FR_TAKES(FR_NEEDS("ability", ABILITY))},
    {"level", FR_TYPE_NUMBER, ON_SHEET(level), .is_steady = true, .yields = true},
    {"experience", FR_TYPE_NUMBER, ON_SHEET(experience), .is_steady = true, .yields = true},
    {"quest", FR_TYPE_QUEST_STATUS, ON_SHEET(quest), FR_TAKES(FR_NEEDS("quest", QUEST)),
     .yields = true},
    {"banked", FR_TYPE_NUMBER, .read = read_banked, FR_TAKES(FR_NEEDS("item", ITEM)),
     .yields = true},
    {"trading", FR_TYPE_BOOL, .read = read_trading, .yields = true},
    {0},
};
