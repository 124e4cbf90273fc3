/* Combat as the rest of the core sees it: its phases of the tick, and work that can be queued. */
#ifndef FR_COMBAT_COMBAT_H
#define FR_COMBAT_COMBAT_H

#include "state/world.h"

bool fr_combat_create(fray_world *world);
void fr_combat_archive(fr_archive *archive, fray_world *world);

/* Swings, casts, projectiles and pulses, which queue damage and healing. */
void fr_combat_act(fray_world *world);
/* Damage and healing, summed for each target, and the triggers that they set off. */
void fr_combat_resolve(fray_world *world);
/* Deaths, loot, threat, state machines, regeneration and expiry. */
void fr_combat_upkeep(fray_world *world);

void fr_combat_spawn(fray_world *world, fr_index index, bool is_restored);
/* Fires its `enter` triggers. A restored character needs this once its auras are back. */
void fr_combat_enter(fray_world *world, fr_index index);
/* After loading: works out again what is derived. */
void fr_combat_loaded(fray_world *world);
/* Despawning takes two calls: the first takes it out of every fight, and the second frees its
 * memory. */
void fr_combat_release(fray_world *world, fr_index index);
void fr_combat_despawn(fray_world *world, fr_index index);
void fr_combat_archive_creature(fr_archive *archive, fray_world *world, fr_index index);

/* Restores HP in the next damage phase, or another pool at once. The source may be FR_NOBODY. */
void fr_combat_heal(fray_world *world, fr_index source, fr_index target, fray_pool pool,
                    fr_fixed amount);

/* Damage of the host's own. It neither misses nor crits; `school` may be FR_NO_ID. */
void fr_combat_damage(fray_world *world, fr_index source, fr_index target, fr_fixed amount,
                      fray_damage_type type, uint32_t school);
/* Applies an aura of the host's own, or removes it, in the next cast phase. */
void fr_combat_set_aura(fray_world *world, fr_index source, fr_index target, fray_def aura,
                        bool is_on);

/*
 * The `cast` action: an ability's effects land on the target in the next cast phase, with no
 * checks, cost or cooldown. What it causes fires no hit or damaged trigger.
 */
void fr_combat_invoke(fray_world *world, fr_index source, fray_def ability, fr_index target);

/* Whether it may be ordered to attack the target, at any distance. */
fray_refusal fr_attack_check(const fray_world *world, fr_index index, fr_index target);
/* Has a player chase the target, and repeat its attack. */
void fr_attack_start(fray_world *world, fr_index index, fr_index target, bool sprint);

#endif
