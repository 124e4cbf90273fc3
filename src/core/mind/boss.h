/* A mob with `boss = true` starts every attempt on it in the same state. */
#ifndef FR_MIND_BOSS_H
#define FR_MIND_BOSS_H

#include "mind/state.h"
#include "state/sheet.h"

/* What its triggers can change for good, as it was when the fight began. */
typedef struct fr_boss_snapshot {
    bool is_taken; /* from its first enemy until it resets or dies */
    FR_LIST(fr_flag) flags;
    FR_LIST(fr_stat_change) stat_changes;
    FR_LIST(fr_learned_ability) learned_abilities;
    FR_LIST(fr_item_stack) inventory;
} fr_boss_snapshot;

/* Call when its threat list changes: a boss's first enemy begins an attempt. */
void fr_boss_on_threat_change(fray_world *world, fr_index npc);
/* Whether an attempt has begun, and no enemy is left. */
bool fr_boss_has_won(const fray_world *world, fr_index npc);
/* Undoes the attempt, beyond what evading does for any mob. Other NPCs are left alone. */
void fr_boss_reset(fray_world *world, fr_index npc);
/* Forgets the attempt without undoing it. */
void fr_boss_end_attempt(fray_world *world, fr_index npc);

void fr_boss_snapshot_archive(fr_archive *archive, fr_boss_snapshot *snapshot);

#endif
