/* The healer: finds the most hurt ally, and heals it. */
#include "mind/specialty.h"

#include "base/prefetch.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/engagement.h"
#include "mind/flee.h"
#include "mind/home.h"
#include "mind/senses.h"
#include "mind/shared.h"
#include "mind/sides.h"
#include "movement/movement.h"

#define BATCH_SIZE 64

static fray_specialty specialty_of(const fray_world *world, fr_index npc)
{
    return fr_def_of(world, npc)->tactics->specialty;
}

typedef struct patient_search {
    const fray_world *world;
    fr_index healer;
    fr_index patient;
    fr_fixed health; /* the patient's HP fraction; at first, `heal_below` */
    /* Allies are examined in batches, to give the prefetches of their HP time to finish. */
    uint32_t waiting_count;
    fr_index *waiting;
} patient_search;

static void examine(patient_search *search, fr_index ally)
{
    const fray_world *world = search->world;
    fr_fixed health = fr_health_of(world, ally);
    if (health >= search->health) {
        return;
    }
    fr_position there = fr_position_of(world, ally);
    if (fr_can_see(world, search->healer, ally) || fr_can_walk_to(world, search->healer, there)) {
        search->patient = ally;
        search->health = health;
    }
}

static void examine_batch(patient_search *search)
{
    for (uint32_t i = 0; i < search->waiting_count; i++) {
        examine(search, search->waiting[i]);
    }
    search->waiting_count = 0;
}

static bool add_candidate(void *context, fr_index other)
{
    patient_search *search = context;
    if (other != FR_NOBODY && !fr_bits_has(search->world->unhurt, other) &&
        fr_is_ally(search->world, search->healer, other)) {
        fr_prefetch(fr_pool_of(search->world, other, FRAY_POOL_HP), 1);
        search->waiting[search->waiting_count++] = other;
    }
    if (search->waiting_count == BATCH_SIZE) {
        examine_batch(search);
    }
    return true;
}

/* The most hurt ally. Between two scans, only the last patient is considered. */
static fr_index find_patient(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    const fr_archetype *tactics = fr_def_of(world, npc)->tactics;
    fr_index waiting[BATCH_SIZE];
    patient_search search = {world, npc, FR_NOBODY, tactics->heal_below, 0, waiting};
    if (fr_timer_expired(world, npc, mind->next_heal_scan)) {
        mind->next_heal_scan = world->begin + FR_THINK_INTERVAL;
        fr_visit_allies(world, npc, tactics->heal_range, add_candidate, &search);
    } else {
        add_candidate(&search, fr_index_of(world, mind->focus));
    }
    examine_batch(&search);
    mind->focus = fr_entity_at(world, search.patient);
    return search.patient;
}

/* The living come before the dead. `patient` is set even if it has no heal for them. */
static fr_option choose_heal(fray_world *world, fr_index npc, fr_index *patient)
{
    bool can_heal = fr_rotation_has_ready(world, npc, FR_PURPOSE_HEAL);
    *patient = can_heal ? find_patient(world, npc) : FR_NOBODY;
    if (*patient != FR_NOBODY) {
        return fr_rotation_choose(world, npc, *patient, FR_PURPOSE_HEAL);
    }
    if (world->minds_shared->features.revives &&
        fr_rotation_has_ready(world, npc, FR_PURPOSE_REVIVE)) {
        *patient = fr_find_fallen_ally(world, npc, fr_def_of(world, npc)->tactics->heal_range);
    }
    return *patient == FR_NOBODY ? (fr_option){0}
                                 : fr_rotation_choose(world, npc, *patient, FR_PURPOSE_REVIVE);
}

static bool heal(fray_world *world, fr_index npc, fr_option option)
{
    if (!fr_rotation_use(world, npc, option)) {
        return false;
    }
    fr_move_stop(world, npc);
    fr_set_reason(world, npc,
                  fr_is_active(world, option.aim) ? FR_REASON_HEALING : FR_REASON_REVIVING);
    world->minds[npc].decision.ability = option.ability;
    return true;
}

static void go_to_patient(fray_world *world, fr_index npc, fr_index patient, fr_option option)
{
    bool is_alive = fr_is_active(world, patient);
    fr_length range = fr_safe_range(option.range);
    if (is_alive) {
        fr_move_chase(world, npc, patient, range, 0);
    } else { /* a chase ends when its target is down */
        fr_move_approach(world, npc, patient, fr_reach_distance(world, npc, patient, range), 0);
    }
    fr_set_behavior(world, npc, FRAY_BEHAVIOR_CHASE);
    fr_set_reason(world, npc, is_alive ? FR_REASON_APPROACHING_PATIENT : FR_REASON_REVIVING);
    fr_think_at(world, npc, world->now + FR_STEERING_INTERVAL);
}

bool fr_healer_act(const fr_fight *fight)
{
    fray_world *world = fight->world;
    fr_index npc = fight->npc;
    if (!fight->may_act || specialty_of(world, npc) != FRAY_SPECIALTY_HEALER) {
        return false;
    }
    fr_index patient;
    fr_option option = choose_heal(world, npc, &patient);
    if (option.is_in_reach && heal(world, npc, option)) {
        fr_set_behavior(world, npc, FRAY_BEHAVIOR_ATTACK);
        return true;
    }
    if (!option.ability || option.is_in_reach) {
        return false;
    }
    go_to_patient(world, npc, patient, option);
    return true;
}

/* At peace a pet stays with its owner, and any other healer stays within its leash. */
static bool may_walk_to_patient(const fray_world *world, fr_index npc, fr_index patient,
                                fr_option option)
{
    return option.ability && fr_owner_of(world, npc) == FR_NOBODY &&
           fr_leash_allows(world, npc, fr_position_of(world, patient)) &&
           fr_can_get_in_range(world, npc, patient, fr_safe_range(option.range));
}

bool fr_healer_act_at_peace(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (specialty_of(world, npc) != FRAY_SPECIALTY_HEALER || !fr_will_fight(world, npc) ||
        !fr_timer_expired(world, npc, mind->next_action_at)) {
        return false;
    }
    fr_index patient;
    fr_option option = choose_heal(world, npc, &patient);
    if (!option.is_in_reach && !may_walk_to_patient(world, npc, patient, option)) {
        return false;
    }
    fr_decide(world, npc, FR_REASON_HEALING);
    if (!option.is_in_reach) {
        go_to_patient(world, npc, patient, option);
        return true;
    }
    if (!heal(world, npc, option)) {
        return false;
    }
    if (mind->behavior == FRAY_BEHAVIOR_CHASE) {
        fr_set_behavior(world, npc, FRAY_BEHAVIOR_IDLE);
    }
    /* Keeps it from starting for home between two heals. */
    mind->activity_ends = mind->next_action_at + FR_SECOND;
    return true;
}
