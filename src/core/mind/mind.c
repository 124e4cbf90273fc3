/* The life cycle of minds, and their phases of the tick. */
#include "mind/mind.h"

#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/boss.h"
#include "mind/defence.h"
#include "mind/emotion.h"
#include "mind/extra.h"
#include "mind/fear.h"
#include "mind/fight.h"
#include "mind/flee.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/orders.h"
#include "mind/routine.h"
#include "mind/schedule.h"
#include "mind/senses.h"
#include "mind/shared.h"
#include "mind/sleep.h"
#include "mind/spare.h"
#include "mind/usefulness.h"
#include "mind/ward.h"
#include "movement/hosted.h"
#include "movement/movement.h"
#include "movement/mover.h"
#include "state/lookahead.h"
#include "state/names.h"

static fr_mind_features features_of(const fray_world *world)
{
    const fray_defs *defs = world->defs;
    fr_mind_features features = {.scores_abilities = world->host.pick_ability != NULL};
    for (fray_def def = 1; def <= fray_defs_count(defs, FRAY_KIND_AURA); def++) {
        features.spares_targets |= fr_aura_can_spare(fr_defs_aura(defs, def));
    }
    features.checks_usefulness = features.spares_targets;
    for (fray_def def = 1; def <= fray_defs_count(defs, FRAY_KIND_ABILITY); def++) {
        const fr_ability *ability = fr_defs_ability(defs, def);
        features.scores_abilities |= fr_has_score(ability);
        features.checks_usefulness |= fr_is_situational(defs, ability);
        features.revives |= ability->target == FRAY_TARGET_DEAD_ALLY;
    }
    return features;
}

bool fr_mind_create(fray_world *world)
{
    world->minds_shared = fr_store_allocate(&world->store, 1, sizeof *world->minds_shared);
    if (!world->minds_shared) {
        return false;
    }
    world->minds_shared->features = features_of(world);
    return fr_sleep_create(world);
}

static fray_stance initial_stance(const fr_spawn_request *request)
{
    fray_stance stance = request->stance ? request->stance : request->def->stance;
    return stance ? stance : FRAY_STANCE_DEFENSIVE;
}

static void start_npc(fray_world *world, fr_index npc, const fr_spawn_request *request)
{
    fr_mind *mind = &world->minds[npc];
    const fr_creature *def = request->def;
    const fr_box *home = request->home ? request->home : def->home;
    fr_index owner = fr_owner_of(world, npc);
    mind->stance = (uint8_t)initial_stance(request);
    mind->role = (uint8_t)(request->role ? request->role : def->role);
    mind->group = request->group ? request->group : fr_name_intern(world, def->group);
    fr_group_join(world, npc);
    fr_home_set(world, npc, home ? *home : fr_box_at(fr_position_of(world, npc)));
    fr_schedule_start(world, npc);
    fr_routine_start(world, npc);
    fr_think_soon(world, npc);

    if (owner != FR_NOBODY) {
        fr_mind_on_owner_fight(world, npc, fr_target_of(world, owner));
    }
}

void fr_mind_spawn(fray_world *world, fr_index index, const fr_spawn_request *request)
{
    fray_emotion emotion = request->def->emotion;
    world->minds[index] = (fr_mind){
        .mood = (uint8_t)emotion,
        .emotion_ends = FR_NEVER,
        .retarget_at = FR_NEVER,
        .unreachable_since = FR_NEVER,
        .react_at = FR_NEVER,
        .behavior_since = world->now,
        .entry_hour = FR_NO_ENTRY,
        .decision.tick = (uint32_t)world->ticks,
    };
    world->mind_due[index] = FR_NEVER;

    if (!request->is_player) {
        start_npc(world, index, request);
    }
}

void fr_mind_despawn(fray_world *world, fr_index index)
{
    fr_mind *mind = &world->minds[index];
    fr_sleep_forget(world, index);
    fr_group_leave(world, index);
    fr_ward_clear(world, index);
    fr_extra_free(world, index);
    *mind = (fr_mind){0};
    world->mind_due[index] = FR_NEVER;
}

/* For an NPC at peace. True if its schedule, sleep or an enemy has interrupted its activity. */
static bool is_interrupted(fray_world *world, fr_index npc)
{
    const fr_mind *mind = &world->minds[npc];
    bool is_free = !fr_is_fighting(world, npc) && mind->react_at == FR_NEVER;
    return (is_free && fr_schedule_update(world, npc)) || fr_sleep_try(world, npc) ||
           (!fr_mind_has_flag(mind, FR_MIND_RECALLED) && fr_senses_react(world, npc));
}

static void talk_think(fray_world *world, fr_index npc)
{
    if (!fr_mind_has_flag(&world->minds[npc], FR_MIND_TALKING)) {
        fr_resume(world, npc);
    }
}

static void down_think(fray_world *world, fr_index npc)
{
    if (fr_is_active(world, npc)) {
        fr_resume(world, npc);
    }
}

static const struct {
    void (*think)(fray_world *world, fr_index npc);
    bool is_at_peace;
    bool yields_to_fear; /* it is suspended while the NPC is feared */
} activities[FR_ACTIVITY_COUNT] = {
    [FR_ACTIVITY_ROUTINE] = {fr_routine_think, true, true},
    [FR_ACTIVITY_WATCHING] = {fr_watch_think, true, true},
    [FR_ACTIVITY_RETURNING] = {fr_return_think, true, true},
    [FR_ACTIVITY_FIGHTING] = {fr_fight_think, false, false},
    [FR_ACTIVITY_FLEEING] = {fr_flee_think, false, true},
    [FR_ACTIVITY_EVADING] = {fr_evade_think, false, false},
    [FR_ACTIVITY_TALKING] = {talk_think, false, false},
    [FR_ACTIVITY_ORDERED_MOVE] = {fr_ordered_move_think, false, true},
    [FR_ACTIVITY_DOWN] = {down_think, false, false},
};

/* True if its activity has changed, so that it should think again at once. */
static bool think_once(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    uint8_t activity = mind->activity;
    world->mind_due[npc] = FR_NEVER;
    fr_emotion_expire(world, npc);
    if (activities[activity].is_at_peace && is_interrupted(world, npc)) {
        return !fr_mind_has_flag(mind, FR_MIND_ASLEEP);
    }
    if (world->vitals[npc].is_feared && activities[activity].yields_to_fear) {
        fr_think_every(world, npc, FR_THINK_INTERVAL);
        return false;
    }
    activities[activity].think(world, npc);
    return mind->activity != activity;
}

static void think_for_player(fray_world *world, fr_index player)
{
    world->mind_due[player] = FR_NEVER;
    fr_emotion_expire(world, player);
    if (fr_fear_has_released(world, player)) {
        fr_fear_resume_chase(world, player);
    }
}

static void think_about_extras(fray_world *world, fr_index npc)
{
    if (fr_boss_has_won(world, npc)) {
        fr_mind_wake(world, npc);
        fr_evade_begin(world, npc, FR_REASON_RESETTING);
    }
    fr_defence_think(world, npc);
}

static void think(fray_world *world, fr_index index)
{
    enum {
        MAX_ACTIVITY_CHANGES = 4
    };
    fr_mind *mind = &world->minds[index];
    if (world->entities[index].is_player) {
        think_for_player(world, index);
        return;
    }
    int changes = 0;
    while (think_once(world, index) && changes < MAX_ACTIVITY_CHANGES) {
        changes++;
    }
    if (!fr_is_active(world, index)) {
        return;
    }
    if (mind->extra) {
        think_about_extras(world, index);
    }
    fr_ward_update(world, index);
}

/* Which of the 64 creatures of one word of the bit sets are due to think. */
static uint64_t due_in_word(const fray_world *world, uint32_t word)
{
    uint64_t awake = world->awake[word];
    return awake ? awake & fr_due_in_group(world->mind_due, word, world->index_limit, world->now)
                 : 0;
}

static inline void prefetch_thinker(const fray_world *world, fr_index index)
{
    fr_prefetch(&world->minds[index], offsetof(fr_mind, spot));
    fr_prefetch(&world->fighters[index], offsetof(fr_fighter, engaged_npcs));
    fr_prefetch(fr_pool_of(world, index, 0), FR_BUILT_IN_POOLS * sizeof(fr_pool));
    fr_prefetch(&world->vitals[index], 1);
    fr_prefetch(&world->casters[index], sizeof(fr_caster));
    fr_prefetch(&world->movers[index], sizeof(fr_mover));
    fr_prefetch(&world->bodies[index], 1);
    fr_prefetch(&world->identities[index], 1);
    fr_prefetch(&world->sheets[index], 1);
    if (fr_is_host_zone(world)) {
        fr_prefetch(&world->answer_caches[index], sizeof(fr_answer_cache));
    }
}

static inline void prefetch_fight(const fray_world *world, fr_index index)
{
    fr_index target = fr_likely_index(world, world->fighters[index].target);
    fr_prefetch(&world->entities[target], 1);
    fr_prefetch(&world->bodies[target], 1);
    fr_prefetch(&world->vitals[target], 1);
    fr_prefetch_block(world, world->casters[index].cooldowns.items, 1);
    fr_prefetch_block(world, world->minds[index].extra, sizeof(fr_mind_extra));
}

static const uint64_t *expect_thinkers(fray_world *world)
{
    for (uint32_t word = 0; word * 64 < world->index_limit; word++) {
        world->thinkers[word] = due_in_word(world, word);
    }
    return world->thinkers;
}

/* Who is due in a word is settled before those of the previous word think. */
void fr_mind_think(fray_world *world)
{
    uint32_t words = (world->index_limit + 63) / 64;
    fr_lookahead ahead = fr_lookahead_of(world, expect_thinkers(world));
    uint64_t next = words > 0 ? world->thinkers[0] : 0;
    for (uint32_t word = 0; word < words; word++) {
        uint64_t due = next;
        next = word + 1 < words ? due_in_word(world, word + 1) : 0;
        for (; due; due &= due - 1) {
            fr_index index = word * 64 + fr_lowest_bit(due);
            fr_look_ahead(&ahead, index, prefetch_thinker, prefetch_fight, NULL);
            think(world, index);
        }
    }
}
