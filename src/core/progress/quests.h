/*
 * Quests. A character's are its flags: `quest.ID` is a fray_quest_status, and `quest.ID.MOB` counts
 * kills. So they are saved as flags are, and content can set them, as when it migrates its own.
 */
#ifndef FR_PROGRESS_QUESTS_H
#define FR_PROGRESS_QUESTS_H

#include "base/text.h"
#include "state/world.h"

/* As last reviewed, which may be up to a second behind. */
fray_quest_status fr_quest_stored_status(const fray_world *world, fr_index index, fray_def quest);
fray_quest_status fr_quest_status(const fray_world *world, fr_index index, fray_def quest);

/* If not, these two say why. */
bool fr_quest_can_start(const fray_world *world, fr_index index, fray_def quest, fr_text *why);
bool fr_quest_can_finish(const fray_world *world, fr_index index, fray_def quest, fr_text *why);

void fr_quest_start(fray_world *world, fr_index index, fray_def quest);
/* Takes the items that it asks for. Running its reward is the caller's part. */
void fr_quest_finish(fray_world *world, fr_index index, fray_def quest);
/* How many of an item finishing it takes. */
int64_t fr_quest_takes(const fray_defs *defs, fray_def quest, fray_def item);

void fr_quests_count_kill(fray_world *world, fr_index player, const fr_creature *victim);
/* Moves its quests between active and ready, with an event for each. */
void fr_quests_review(fray_world *world, fr_index player);

#endif
