/* The game's words and actions, as tables for the parser. */
#ifndef FR_SCRIPT_VOCABULARY_H
#define FR_SCRIPT_VOCABULARY_H

#include "expr/vocabulary.h"

extern const fr_word fr_condition_words[];
extern const fr_word fr_stat_word;

extern const fr_word fr_action_words[];
extern const fr_word fr_host_action_word;

#endif
