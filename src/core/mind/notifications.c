/* The handlers of notifications. They record what happened; the NPC reacts when it next thinks. */
#include "mind/mind.h"

#include "combat/cast.h"
#include "combat/fighter.h"
#include "mind/behavior.h"
#include "mind/boss.h"
#include "mind/emotion.h"
#include "mind/engagement.h"
#include "mind/home.h"
#include "mind/maneuver.h"
#include "mind/rotation.h"
#include "mind/senses.h"
#include "movement/movement.h"

static bool is_at_peace(const fr_mind *mind)
{
    return mind->activity == FR_ACTIVITY_ROUTINE || mind->activity == FR_ACTIVITY_WATCHING ||
           mind->activity == FR_ACTIVITY_RETURNING;
}

static void wake_to_think(fray_world *world, fr_index npc)
{
    fr_mind_wake(world, npc);
    fr_think_soon(world, npc);
}

void fr_mind_on_attacked(fray_world *world, fr_index npc, fr_index source)
{
    fr_mind *mind = &world->minds[npc];
    if (!fr_is_active(world, npc) || world->entities[npc].is_evading) {
        return;
    }
    wake_to_think(world, npc);
    bool is_ignored = fr_mind_has_flag(mind, FR_MIND_IGNORES_UNREACHABLE) && source != FR_NOBODY &&
                      !world->settings->safe_spots && !fr_can_reach(world, npc, source);
    if (is_ignored || mind->activity == FR_ACTIVITY_FLEEING) {
        return;
    }
    if (is_at_peace(mind)) {
        fr_notice(world, npc, FR_NOBODY);
    }
    if (mind->mood != FRAY_EMOTION_ANGRY) {
        bool is_timid = fr_temper_of(world, npc) == FRAY_TEMPER_TIMID;
        fr_set_mood(world, npc, is_timid ? FRAY_EMOTION_AFRAID : FRAY_EMOTION_ANGRY);
    }
}

void fr_mind_on_threat_change(fray_world *world, fr_index npc)
{
    wake_to_think(world, npc);
    fr_boss_on_threat_change(world, npc);
}

void fr_mind_on_ready(fray_world *world, fr_index index)
{
    fr_mind *mind = &world->minds[index];
    if (fr_mind_has_flag(mind, FR_MIND_WAITING)) {
        fr_time cast_ended = fr_min(world->casters[index].due, world->now);
        mind->next_action_at = fr_max(mind->next_action_at, cast_ended);
        fr_mind_set_flag(mind, FR_MIND_WAITING, false);
        fr_think_soon(world, index);
    }
}

static void go_down(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (mind->activity != FR_ACTIVITY_DOWN) {
        fr_remember_post(world, npc);
        fr_retreat_end(world, npc);
        fr_activity_begin(world, npc, FR_ACTIVITY_DOWN);
        fr_set_behavior(world, npc, FRAY_BEHAVIOR_IDLE);
        fr_emotion_reset(world, npc);
        fr_decide(world, npc, FR_REASON_DOWN);
    }
}

void fr_mind_on_combat_state(fray_world *world, fr_index npc)
{
    wake_to_think(world, npc);
    if (!fr_is_active(world, npc)) {
        go_down(world, npc);
    }
    if (world->entities[npc].life == FR_LIFE_DEAD) {
        fr_boss_end_attempt(world, npc);
    }
}

void fr_mind_on_owner_fight(fray_world *world, fr_index pet, fr_index enemy)
{
    const fr_mind *mind = &world->minds[pet];
    bool is_willing = !world->entities[pet].is_player && is_at_peace(mind) &&
                      !fr_mind_has_flag(mind, FR_MIND_STAYING | FR_MIND_RECALLED) &&
                      fr_will_fight(world, pet);
    if (is_willing && fr_is_enemy(world, pet, enemy) &&
        fr_leash_allows(world, pet, fr_position_of(world, enemy)) &&
        fr_can_reach(world, pet, enemy)) {
        fr_mind_wake(world, pet);
        fr_notice_call(world, pet, enemy);
    }
}

void fr_mind_on_talk(fray_world *world, fr_index npc, bool is_talking)
{
    fr_mind *mind = &world->minds[npc];
    wake_to_think(world, npc);
    fr_mind_set_flag(mind, FR_MIND_TALKING, is_talking);
    if (is_talking && fr_mind_will_talk(world, npc)) {
        fr_remember_post(world, npc);
        fr_activity_begin(world, npc, FR_ACTIVITY_TALKING);
        fr_set_behavior(world, npc, FRAY_BEHAVIOR_INTERACT);
        fr_decide(world, npc, FR_REASON_TALKING);
    }
}

bool fr_mind_will_talk(const fray_world *world, fr_index npc)
{
    const fr_mind *mind = &world->minds[npc];
    bool is_free = is_at_peace(mind) || mind->activity == FR_ACTIVITY_TALKING ||
                   mind->activity == FR_ACTIVITY_ORDERED_MOVE;
    return is_free && fr_is_active(world, npc) && !fr_is_fighting(world, npc);
}
