#include "mind/fear.h"

#include "combat/cast.h"
#include "combat/combat.h"
#include "combat/fighter.h"
#include "combat/protection.h"
#include "mind/behavior.h"
#include "mind/displacement.h"
#include "mind/extra.h"
#include "mind/flee.h"
#include "mind/home.h"
#include "mind/targeting.h"
#include "movement/movement.h"
#include "state/notify.h"

/* The caster or, if there is none, an NPC's worst enemy. FR_NOBODY leaves it cowering. */
static fr_index danger_of(const fray_world *world, fr_index index)
{
    fr_index source = fr_fear_source(world, index);
    return source == FR_NOBODY || source == index ? fr_top_threat(world, index) : source;
}

/* A player keeps inside the caster's leash, or chasing the player would make the caster evade. */
static fr_index leashed_creature(const fray_world *world, fr_index index, fr_index danger)
{
    if (!world->entities[index].is_player) {
        return index;
    }
    bool is_mob = !world->entities[danger].is_players_side;
    return is_mob ? danger : FR_NOBODY;
}

static void run_from(fray_world *world, fr_index index, fr_index danger, fr_fear_state *fear)
{
    if (fear->replan_at <= world->now ||
        (!fear->is_cornered && fr_is_at(world, index, fear->destination))) {
        fear->is_cornered =
            !fr_find_flee_point(world, index, leashed_creature(world, index, danger),
                                fr_position_of(world, danger), &fear->destination);
        fear->replan_at = world->now + FR_THINK_INTERVAL;
    }
    if (fear->is_cornered) {
        fr_move_stop(world, index);
    } else {
        fr_move_walk_to(world, index, fear->destination, 0);
    }
}

static void take_over_npc(fray_world *world, fr_index npc, fr_index danger)
{
    fr_mind *mind = &world->minds[npc];
    fr_remember_post(world, npc);
    fr_mind_set_flag(mind, FR_MIND_AWAY, true);
    fr_mind_set_flag(mind, FR_MIND_WALKING, false);
    fr_set_behavior(world, npc, FRAY_BEHAVIOR_FLEE);
    fr_decide(world, npc, FR_REASON_FEARED);
    fr_displacement_note(world, npc, danger);
}

static void run_one(fray_world *world, fr_index index)
{
    fr_index danger = danger_of(world, index);
    fr_notify(world, FR_NOTIFY_INTERRUPTED, index);
    fr_mind_extra *extra = fr_extra_edit(world, index);
    if (!extra) {
        return;
    }
    fr_mind_set_flag(&world->minds[index], FR_MIND_WAITING, true);
    if (!world->entities[index].is_player) {
        take_over_npc(world, index, danger);
    } else if (fr_move_goal(world, index) == FR_GOAL_CHASE) {
        extra->fear.was_chasing = true;
    }
    if (danger == FR_NOBODY) {
        fr_move_stop(world, index);
    } else {
        run_from(world, index, danger, &extra->fear);
    }
}

void fr_fear_run(fray_world *world)
{
    FR_EACH (const fray_entity, feared, *fr_feared_creatures(world)) {
        fr_index index = fray_entity_index(*feared);
        if (fr_is_active(world, index) && !world->entities[index].is_evading &&
            fr_bits_has(world->awake, index)) {
            run_one(world, index);
        }
    }
}

bool fr_fear_has_released(const fray_world *world, fr_index player)
{
    const fr_mind_extra *extra = world->minds[player].extra;
    return extra && extra->fear.was_chasing && !world->vitals[player].is_feared;
}

void fr_fear_resume_chase(fray_world *world, fr_index player)
{
    world->minds[player].extra->fear.was_chasing = false;
    fr_index target = fr_target_of(world, player);
    /* An order that it has given since then comes first. */
    if (world->casters[player].is_attacking && target != FR_NOBODY &&
        fr_move_goal(world, player) == FR_GOAL_NONE) {
        fr_attack_start(world, player, target, false);
    }
}
