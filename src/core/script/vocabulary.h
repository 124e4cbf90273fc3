/* The game's words and actions, as tables for the parser. */
#ifndef FR_SCRIPT_VOCABULARY_H
#define FR_SCRIPT_VOCABULARY_H

#include "expr/vocabulary.h"
#include "state/flags.h"

extern const fr_word fr_body_words[];
extern const fr_word fr_condition_words[];
extern const fr_word fr_stat_word;
extern const fr_word fr_pool_word;
extern const fr_word fr_math_words[];
extern const fr_word fr_event_words[];
extern const fr_word fr_formula_words[]; /* of the world's own mitigation and threat formulas */

extern const fr_word fr_level_variable;
extern const fr_word fr_sheet_words[];
extern const fr_word fr_zone_words[];

extern const fr_word fr_sheet_actions[];
extern const fr_word fr_zone_actions[];
extern const fr_word fr_action_words[];
extern const fr_word fr_host_action_word;

#define OF_THE_WORLD .about = FR_ABOUT_NO_ONE

static inline fr_value fr_whole_number(int64_t count)
{
    return fr_number(fr_clamp(count, -FR_COUNT_MAX, FR_COUNT_MAX) * FR_ONE);
}

static inline fr_fixed fr_number_or(const fr_call *call, uint32_t parameter, fr_fixed fallback)
{
    return fr_call_has(call, parameter) ? call->arguments[parameter].number : fallback;
}

/* The count or the flag's value that comes second: 1 unless given, and without its fraction. */
static inline int64_t fr_count_of(const fr_call *call)
{
    return fr_number_or(call, 1, FR_ONE) / FR_ONE;
}

/* Whether a term is the word `quest`. With 1 as its `number`, it reads only the stored status. */
bool fr_is_quest_word(const fr_term *term);

/* Whether an action may name this place. */
bool fr_is_in_zone(const fr_zone *zone, fr_fixed x, fr_fixed y, fr_fixed height);

static inline uint32_t fr_variant_of(const fr_call *call)
{
    return call->term->word->variant;
}

static inline fr_index fr_creature_argument(const fr_call *call)
{
    return fr_index_of(call->world, call->arguments[0].creature);
}

#endif
