/* How a mob defends against a telegraphed attack. */
#include "mind/defence.h"

#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/protection.h"
#include "mind/mind.h"
#include "mind/reason.h"
#include "state/sheet.h"

static bool counters(const fr_ability *attack, fray_def defence)
{
    for (size_t i = 0; i < attack->countered_by_count; i++) {
        if (attack->countered_by[i] == defence) {
            return true;
        }
    }
    return false;
}

/*
 * A random one of the highest-scoring defences that it can use. With an `attack`, only those that
 * counter it.
 */
static fray_def random_defence(fray_world *world, fr_index npc, const fr_ability *attack)
{
    fray_def chosen = 0;
    fr_fixed best = 1;
    uint32_t ties = 0;
    uint32_t cursor = 0;
    for (fray_def def; (def = fr_next_ability(world, npc, &cursor)) != 0;) {
        bool is_fit = fr_defs_ability(world->defs, def)->active > 0 &&
                      (!attack || counters(attack, def)) && fr_cast_can_afford(world, npc, def) &&
                      !fr_is_blocked(world, npc, def);
        fr_fixed score = is_fit ? fr_ability_score(world, npc, def, fr_target_of(world, npc)) : 0;
        if (score > best) {
            best = score;
            ties = 0;
        }
        if (score == best && fr_random_below(&world->random, ++ties) == 0) {
            chosen = def;
        }
    }
    return chosen;
}

static fray_def choose_defence(fray_world *world, fr_index npc, fray_def attack)
{
    bool picks_counter = fr_random_chance(&world->random, world->settings->counter_chance);
    fray_def counter =
        picks_counter ? random_defence(world, npc, fr_defs_ability(world->defs, attack)) : 0;
    return counter ? counter : random_defence(world, npc, NULL);
}

void fr_mind_on_telegraph(fray_world *world, fr_index npc, fray_def ability, fr_time impact)
{
    fr_mind_extra *extra = world->minds[npc].extra;
    bool has_earlier =
        extra && extra->planned_defence.defence && extra->planned_defence.impact <= impact;
    if (!fr_is_active(world, npc) || world->entities[npc].is_evading || has_earlier) {
        return;
    }
    fray_def defence = choose_defence(world, npc, ability);
    extra = defence ? fr_extra_edit(world, npc) : NULL;
    if (extra) {
        fr_planned_defence *plan = &extra->planned_defence;
        plan->defence = defence;
        plan->impact = impact;
        plan->raise_at = impact - fr_defs_ability(world->defs, defence)->active / 2;
        fr_mind_wake(world, npc);
        fr_think_soon(world, npc);
    }
}

/* The planned time, or later if it is still recovering or has only just acted. */
static fr_time moment_to_defend(const fray_world *world, fr_index npc,
                                const fr_planned_defence *plan)
{
    fr_time last_cast = world->casters[npc].started;
    fr_time rested = last_cast > 0 ? last_cast + world->settings->move_interval : 0;
    fr_time able = fr_max(fr_cast_ready_time(world, npc, plan->defence), plan->may_act_at);
    return fr_max(fr_max(plan->raise_at, world->begin), fr_max(able, rested));
}

void fr_defence_think(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_planned_defence *plan = &mind->extra->planned_defence;
    if (!plan->defence) {
        return;
    }
    fr_time moment = moment_to_defend(world, npc, plan);
    if (moment > plan->impact) {
        plan->defence = 0;
    } else if (fr_timer_expired(world, npc, moment)) {
        fr_cast cast = {.ability = plan->defence, .is_silent = true};
        plan->defence = 0;
        if (fr_cast_request(world, npc, &cast, moment) == FRAY_REFUSAL_NONE) {
            plan->may_act_at = moment + world->settings->move_interval;
            mind->next_action_at = fr_max(mind->next_action_at, plan->may_act_at);
            fr_decide(world, npc, FR_REASON_DEFENDING);
            mind->decision.ability = cast.ability;
        }
    }
}
