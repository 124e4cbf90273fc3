/* A mind's decisions in words. */
#include "fray/mind.h"

#include "base/memory.h"
#include "base/sized.h"
#include "combat/fighter.h"
#include "mind/extra.h"
#include "mind/home.h"
#include "mind/planner.h"
#include "mind/reason.h"
#include "mind/senses.h"
#include "movement/movement.h"

static const struct {
    fray_plan plan;
    int32_t rule;
    const char *text;
} reasons[FR_REASON_COUNT] = {
    [FR_REASON_NEW] = {FRAY_PLAN_NONE, 0, "it has only just arrived"},
    [FR_REASON_HURT] = {FRAY_PLAN_FLEE, 1, "its HP is at or under its flee threshold"},
    [FR_REASON_EMERGENCY] = {FRAY_PLAN_EMERGENCY_RETREAT, 2,
                             "the target is inside its emergency distance"},
    [FR_REASON_CROWDED] = {FRAY_PLAN_BACK_AWAY, 3, "the target is inside its comfort distance"},
    [FR_REASON_IN_RANGE] = {FRAY_PLAN_ATTACK, 4, "an ability is usable and in range"},
    [FR_REASON_OUT_OF_RANGE] = {FRAY_PLAN_CLOSE, 5,
                                "an ability is usable, but out of range or sight"},
    [FR_REASON_TOO_FAR] = {FRAY_PLAN_CLOSE, 6,
                           "the target is beyond its preferred distance, or out of sight"},
    [FR_REASON_IN_POSITION] = {FRAY_PLAN_HOLD, 7, "it is in position, with no ability usable"},
    [FR_REASON_CASTING] = {FRAY_PLAN_HOLD, 0, "it is casting"},
    [FR_REASON_STUNNED] = {FRAY_PLAN_HOLD, 0, "it is stunned"},
    [FR_REASON_UNREACHABLE] = {FRAY_PLAN_CLOSE, 0,
                               "the terrain leaves it no place to attack the target from"},
    [FR_REASON_VARIETY] = {FRAY_PLAN_VARIETY, 0, "a variety move took the place of an attack"},
    [FR_REASON_STUMBLING] = {FRAY_PLAN_VARIETY, 0, "it is confused, and stumbles between attacks"},
    [FR_REASON_HEALING] = {FRAY_PLAN_HEAL, 0, "it heals the most hurt ally"},
    [FR_REASON_APPROACHING_PATIENT] = {FRAY_PLAN_HEAL, 0,
                                       "the most hurt ally is out of range or sight"},
    [FR_REASON_TAUNTING] = {FRAY_PLAN_PROTECT, 0, "a defender taunts first"},
    [FR_REASON_INTERPOSING] = {FRAY_PLAN_PROTECT, 0,
                               "it stands between its ward and a melee enemy"},
    [FR_REASON_SNEAKING] = {FRAY_PLAN_SNEAK, 0, "it gets behind its target before opening"},
    [FR_REASON_BRACING] = {FRAY_PLAN_DEFEND, 0, "it waits for a telegraphed attack to land"},
    [FR_REASON_DEFENDING] = {FRAY_PLAN_DEFEND, 0, "it answers a telegraphed attack"},
    [FR_REASON_TIMID] = {FRAY_PLAN_FLEE, 0, "it is timid, and an enemy is about"},
    [FR_REASON_TOLD_TO_FLEE] = {FRAY_PLAN_FLEE, 0, "it was told to flee"},
    [FR_REASON_LEASHED] = {FRAY_PLAN_NONE, 0, "it went past its leash, and evades"},
    [FR_REASON_GAVE_UP] = {FRAY_PLAN_NONE, 0, "it could reach no enemy, and evades"},
    [FR_REASON_RESETTING] = {FRAY_PLAN_NONE, 0,
                             "its enemies are gone, and it evades to start its phases afresh"},
    [FR_REASON_RETURNING] = {FRAY_PLAN_NONE, 0, "the fight is over, and it goes home"},
    [FR_REASON_NOTICED] = {FRAY_PLAN_NONE, 0, "it has noticed an enemy, and is about to react"},
    [FR_REASON_WATCHING] = {FRAY_PLAN_NONE, 0, "it is watchful, and has seen an enemy"},
    [FR_REASON_TALKING] = {FRAY_PLAN_NONE, 0, "it is talking"},
    [FR_REASON_ORDERED_MOVE] = {FRAY_PLAN_NONE, 0, "it was ordered to move"},
    [FR_REASON_STANDING] = {FRAY_PLAN_NONE, 0, "its routine keeps it here"},
    [FR_REASON_STRAYED] = {FRAY_PLAN_NONE, 0, "it is outside its home, and heads for the centre"},
    [FR_REASON_PATROLLING] = {FRAY_PLAN_NONE, 0, "it walks to its next waypoint"},
    [FR_REASON_WANDERING] = {FRAY_PLAN_NONE, 0, "it wanders about its home"},
    [FR_REASON_CONFUSED] = {FRAY_PLAN_NONE, 0, "it is confused, and wanders at random"},
    [FR_REASON_FOLLOWING] = {FRAY_PLAN_NONE, 0, "it keeps near its owner or its leader"},
    [FR_REASON_STAYING] = {FRAY_PLAN_NONE, 0, "its owner told it to stay"},
    [FR_REASON_LEAVING] = {FRAY_PLAN_NONE, 0, "its schedule sends it to another zone"},
    [FR_REASON_ASLEEP] = {FRAY_PLAN_NONE, 0, "it is far from every player, and sleeps"},
    [FR_REASON_DOWN] = {FRAY_PLAN_NONE, 0, "it is dead or unconscious"},
    [FR_REASON_FEARED] = {FRAY_PLAN_FLEE, 0, "it is feared, and runs from the caster"},
    [FR_REASON_SPREADING] = {FRAY_PLAN_REPOSITION, 0,
                             "it makes room for others who share its target"},
    [FR_REASON_LEAVING_HAZARD] = {FRAY_PLAN_REPOSITION, 0,
                                  "it moves to ground that no harmful area covers"},
    [FR_REASON_HELD_OFF] = {FRAY_PLAN_HOLD, 0, "it waits outside a harmful area"},
    [FR_REASON_REVIVING] = {FRAY_PLAN_HEAL, 0, "it revives a fallen ally"},
};

const char *fray_plan_name(fray_plan plan)
{
    static const char *const names[] = {
        "none",    "flee", "emergency_retreat", "back_away", "attack", "close",      "hold",
        "variety", "heal", "protect",           "sneak",     "defend", "reposition",
    };
    return (size_t)plan < FR_COUNT(names) ? names[plan] : "unknown";
}

static fr_length goal_of(const fr_decision *decision, const fr_archetype *tactics)
{
    fr_plan_context context = {
        .comfort_distance = tactics->min_comfort_distance,
        .ability_range = decision->ability_range,
        .preferred_distance = decision->preferred_distance,
        .has_preference = tactics->preferred_distance > 0,
    };
    return fr_plan_goal(&context, reasons[decision->reason].rule);
}

/* Some decisions, such as to wait out a stun, are made without measuring anything. */
static fr_length target_distance(const fray_world *world, fr_index npc)
{
    fr_length planned = world->minds[npc].decision.distance;
    fr_index target = fr_index_of(world, world->fighters[npc].target);
    if (planned != 0 || target == FR_NOBODY) {
        return planned;
    }
    return fr_distance(world, fr_position_of(world, npc), fr_position_of(world, target));
}

static void explain_decision(const fray_world *world, fr_index npc, fray_explanation *explanation)
{
    const fr_decision *decision = &world->minds[npc].decision;
    const fr_archetype *tactics = fr_def_of(world, npc)->tactics;
    uint32_t age = (uint32_t)world->ticks - decision->tick;
    explanation->tick = world->first_tick + (uint64_t)world->ticks - age;
    explanation->plan = reasons[decision->reason].plan;
    explanation->rule = reasons[decision->reason].rule;
    explanation->reason = reasons[decision->reason].text;
    explanation->target = world->fighters[npc].target;
    explanation->ability = decision->ability;
    explanation->distance = fr_length_out(target_distance(world, npc));
    explanation->comfort_distance = fr_length_out(tactics->min_comfort_distance);
    explanation->emergency_distance = fr_length_out(fr_emergency_distance(tactics));
    explanation->ability_range = fr_length_out(decision->ability_range);
    explanation->preferred_distance = fr_length_out(decision->preferred_distance);
    explanation->should_flee = decision->should_flee;
    explanation->is_casting = decision->is_casting;
    explanation->may_retreat = decision->may_retreat;
    explanation->goal_distance = fr_length_out(goal_of(decision, tactics));
}

static void explain_situation(const fray_world *world, fr_index npc, fray_explanation *explanation)
{
    const fr_mind *mind = &world->minds[npc];
    fr_point slot = {0};
    explanation->previous_behavior = (fray_behavior)mind->previous_behavior;
    explanation->behavior_time = fr_time_out(world->now - mind->behavior_since);
    explanation->home = fr_point_out(fr_flat(fr_anchor_of(world, npc)));
    explanation->aggro_range = fr_length_out(fr_aggro_range(world, npc));
    explanation->detection_range = fr_length_out(fr_detection_range(world, npc));
    explanation->leash_range = fr_length_out(fr_leash_range(world, npc));
    explanation->has_slot = fr_move_slot(world, npc, &slot);
    explanation->slot = fr_point_out(slot);
    explanation->stance = (fray_stance)mind->stance;
}

fray_status fray_mind_explain(const fray_world *world, fray_entity npc,
                              fray_explanation *explanation)
{
    if (!world || !fr_sized_check(explanation, sizeof *explanation)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_index index = fr_index_of(world, npc);
    if (index == FR_NOBODY) {
        return FRAY_ERROR_STALE;
    }
    if (world->entities[index].is_player) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_explanation whole = FRAY_INIT(fray_explanation);
    explain_decision(world, index, &whole);
    explain_situation(world, index, &whole);
    fr_sized_write(explanation, &whole, sizeof whole);
    return FRAY_OK;
}

static size_t copy_scores(const fr_score_list *scores, fray_option *options, size_t capacity,
                          size_t count)
{
    FR_EACH (const fr_score, score, *scores) {
        if (count < capacity) {
            options[count] = fr_score_out(score);
        }
        count++;
    }
    return count;
}

size_t fray_mind_scores(const fray_world *world, fray_entity npc, fray_option *options,
                        size_t capacity)
{
    fr_index index = world ? fr_index_of(world, npc) : FR_NOBODY;
    const fr_mind_extra *extra = index == FR_NOBODY ? NULL : world->minds[index].extra;
    if (!extra) {
        return 0;
    }
    capacity = options ? capacity : 0;
    size_t count = copy_scores(&extra->target_scores, options, capacity, 0);
    return copy_scores(&extra->ability_scores, options, capacity, count);
}
