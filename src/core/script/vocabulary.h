/* The game's words and actions, as tables for the parser. */
#ifndef FR_SCRIPT_VOCABULARY_H
#define FR_SCRIPT_VOCABULARY_H

#include "expr/vocabulary.h"

extern const fr_word fr_condition_words[];
extern const fr_word fr_stat_word;
extern const fr_word fr_pool_word;
extern const fr_word fr_math_words[];
extern const fr_word fr_event_words[];
extern const fr_word fr_formula_words[]; /* of the world's own mitigation and threat formulas */

extern const fr_word fr_action_words[];
extern const fr_word fr_host_action_word;

#endif
