/* The three parts that need more than the planner: healer, defender and rogue. */
#include "mind/specialty.h"

#include "base/memory.h"
#include "base/prefetch.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/flee.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/senses.h"
#include "movement/movement.h"
#include "space/geometry.h"

/* How often it corrects its course when it makes for a spot beside a moving creature. */
#define STEERING_TIME (FR_SECOND / 5)
/* From farther off, the way to a spot beside a creature is the way to the creature. */
#define STEERING_RANGE (5 * FR_TILE)
/* How many of a ward's enemies a defender keeps an eye on. */
#define MOST_WATCHED 16

static fray_specialty specialty_of(const fray_world *world, fr_index npc)
{
    return fr_def_of(world, npc)->tactics->specialty;
}

typedef struct triage {
    const fray_world *world;
    fr_index healer;
    fr_index patient;
    fr_fixed health; /* the patient's, or else the threshold */
    /* Allies are examined in batches, by when their vitals have come from memory. */
    uint32_t waiting_count;
    fr_index waiting[64];
} triage;

static bool is_ally(const fray_world *world, fr_index npc, fr_index other)
{
    return fr_is_active(world, other) && !world->tags[other].is_evading &&
           (other == npc || (fr_is_allied(world, npc, other) && !fr_is_hostile(world, npc, other)));
}

static void examine(triage *round, fr_index ally)
{
    const fray_world *world = round->world;
    fr_fixed health = fr_health_of(world, ally);
    if (health >= round->health) {
        return;
    }
    fr_point there = fr_position_of(world, ally);
    if (fr_has_sight(world, fr_position_of(world, round->healer), there) ||
        fr_can_walk_to(world, round->healer, there)) {
        round->patient = ally;
        round->health = health;
    }
}

static void examine_the_waiting(triage *round)
{
    for (uint32_t i = 0; i < round->waiting_count; i++) {
        examine(round, round->waiting[i]);
    }
    round->waiting_count = 0;
}

static bool admit(void *context, fr_index other)
{
    triage *round = context;
    if (is_ally(round->world, round->healer, other)) {
        fr_prefetch(&round->world->vitals[other], 1);
        round->waiting[round->waiting_count++] = other;
    }
    if (round->waiting_count == FR_COUNT(round->waiting)) {
        examine_the_waiting(round);
    }
    return true;
}

/* The most hurt ally. Between two looks round, it is whoever that was at the last. */
static fr_index find_patient(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    const fr_archetype *tactics = fr_def_of(world, npc)->tactics;
    triage round = {
        .world = world, .healer = npc, .patient = FR_NOBODY, .health = tactics->heal_below};
    if (fr_has_come(world, npc, mind->look_at)) {
        mind->look_at = world->begin + FR_GLANCE_TIME;
        fr_visit_near(world, fr_position_of(world, npc), tactics->heal_range, admit, &round);
    } else {
        admit(&round, fr_index_of(world, mind->focus));
    }
    examine_the_waiting(&round);
    mind->focus = fr_entity_at(world, round.patient);
    return round.patient;
}

/* `patient` is set even if it has no heal for them. */
static fr_option choose_heal(fray_world *world, fr_index npc, fr_index *patient)
{
    *patient = fr_rotation_can_heal(world, npc) ? find_patient(world, npc) : FR_NOBODY;
    if (*patient == FR_NOBODY) {
        return (fr_option){0};
    }
    return fr_rotation_choose(world, npc, *patient, FR_PURPOSE_HEAL);
}

static bool heal(fray_world *world, fr_index npc, fr_option option)
{
    if (!fr_rotation_use(world, npc, option)) {
        return false;
    }
    fr_move_stop(world, npc);
    fr_overrule(world, npc, FR_REASON_HEALING);
    world->minds[npc].decision.ability = option.ability;
    return true;
}

static void go_to_patient(fray_world *world, fr_index npc, fr_index patient, fr_option option)
{
    fr_move_chase(world, npc, patient, fr_safe_range(option.range), 0);
    fr_behave(world, npc, FRAY_BEHAVIOR_CHASE);
    fr_overrule(world, npc, FR_REASON_NEARING_PATIENT);
    fr_think_at(world, npc, world->now + STEERING_TIME);
}

bool fr_specialty_heal(const fr_bout *bout)
{
    fray_world *world = bout->world;
    fr_index npc = bout->npc;
    if (!bout->may_act || specialty_of(world, npc) != FRAY_SPECIALTY_HEALER) {
        return false;
    }
    fr_index patient;
    fr_option option = choose_heal(world, npc, &patient);
    if (option.is_in_reach && heal(world, npc, option)) {
        fr_behave(world, npc, FRAY_BEHAVIOR_ATTACK);
        return true;
    }
    if (!option.ability || option.is_in_reach) {
        return false;
    }
    go_to_patient(world, npc, patient, option);
    return true;
}

/* A pet stays with its owner, and any other within its leash. */
static bool may_visit(const fray_world *world, fr_index npc, fr_index patient, fr_option option)
{
    return option.ability && fr_owner_of(world, npc) == FR_NOBODY &&
           fr_leash_allows(world, npc, fr_position_of(world, patient)) &&
           fr_can_get_at(world, npc, patient, fr_safe_range(option.range));
}

bool fr_specialty_tend(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (specialty_of(world, npc) != FRAY_SPECIALTY_HEALER || !fr_will_fight(world, npc) ||
        !fr_has_come(world, npc, mind->pace_ready)) {
        return false;
    }
    fr_index patient;
    fr_option option = choose_heal(world, npc, &patient);
    if (!option.is_in_reach && !may_visit(world, npc, patient, option)) {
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
        fr_behave(world, npc, FRAY_BEHAVIOR_IDLE);
    }
    /* It does not set out for home between two heals. */
    mind->activity_ends = mind->pace_ready + FR_SECOND;
    return true;
}

/* Its owner; or else the ally that its target is attacking; or else its group's support. */
static fr_index ward_of(const fr_bout *bout)
{
    fray_world *world = bout->world;
    fr_index ward = fr_owner_of(world, bout->npc);
    if (!fr_is_active(world, ward)) {
        ward = fr_target_of(world, bout->target);
    }
    if (ward == bout->npc || !is_ally(world, bout->npc, ward)) {
        ward = fr_group_support(world, bout->npc);
    }
    return ward == bout->npc || !fr_is_active(world, ward) ? FR_NOBODY : ward;
}

static bool taunt(const fr_bout *bout, fr_index enemy)
{
    fr_option option = fr_rotation_choose(bout->world, bout->npc, enemy, FR_PURPOSE_TAUNT);
    if (!option.is_in_reach) {
        return false;
    }
    fr_bout_strike(bout, option);
    fr_overrule(bout->world, bout->npc, FR_REASON_TAUNTING);
    return true;
}

static bool taunt_off(const fr_bout *bout, fr_index ward)
{
    fray_world *world = bout->world;
    const fr_entity_list *hunters = &world->fighters[ward].hunters;
    for (uint32_t i = 0; i < hunters->count && i < MOST_WATCHED; i++) {
        fr_index enemy = fr_index_of(world, hunters->items[i]);
        if (fr_is_foe(world, bout->npc, enemy) && fr_target_of(world, enemy) == ward &&
            taunt(bout, enemy)) {
            return true;
        }
    }
    return false;
}

static bool taunt_first(const fr_bout *bout, fr_index ward)
{
    fray_world *world = bout->world;
    bool needs_taunt = fr_is_marked(&world->minds[bout->npc], FR_MARK_OPENING) ||
                       fr_target_of(world, bout->target) != bout->npc;
    fr_index support = fr_group_support(world, bout->npc);
    bool has_support = fr_is_active(world, support) && support != bout->npc && support != ward;
    return (has_support && taunt_off(bout, support)) ||
           (ward != FR_NOBODY && taunt_off(bout, ward)) ||
           (needs_taunt && taunt(bout, bout->target));
}

static bool fights_in_melee(const fray_world *world, fr_index enemy)
{
    return fr_striking_range(world, enemy) <= 2 * FR_TILE;
}

static void make_for(const fr_bout *bout, fr_point spot, fr_reason reason)
{
    fray_world *world = bout->world;
    fr_behave(world, bout->npc, FRAY_BEHAVIOR_CHASE);
    fr_move_walk_to(world, bout->npc, spot, 0);
    fr_overrule(world, bout->npc, reason);
    fr_think_at(world, bout->npc, world->now + STEERING_TIME);
    fr_think_on_arrival(world, bout->npc, spot);
}

/* The place within reach of the target that lies in that direction from it. */
static fr_point spot_beside_target(const fr_bout *bout, fr_point direction)
{
    fr_length reach = bout->context.preferred_distance;
    if (bout->world->zone->movement == FRAY_MOVEMENT_TILE) {
        bool is_across = fr_abs(direction.x) >= fr_abs(direction.y);
        direction = is_across ? (fr_point){direction.x, 0} : (fr_point){0, direction.y};
    } else {
        reach = fr_safe_range(reach);
    }
    return fr_shift(bout->world, fr_position_of(bout->world, bout->target),
                    fr_point_resize(direction, reach));
}

/* The next point on a way to that side of the target which does not lead through it. */
static fr_point way_round_target(const fr_bout *bout, fr_point side)
{
    fray_world *world = bout->world;
    fr_point center = fr_position_of(world, bout->target);
    fr_point from_target = fr_offset(world, center, fr_position_of(world, bout->npc));
    if (fr_dot(from_target, side) >= 0 || world->zone->movement == FRAY_MOVEMENT_TILE) {
        return spot_beside_target(bout, side);
    }
    fr_length reach = bout->context.preferred_distance;
    fr_point flank = fr_point_resize(fr_perpendicular(side), reach + reach / 4);
    flank = fr_dot(flank, from_target) >= 0 ? flank : fr_point_negate(flank);
    return fr_shift(world, center, fr_point_add(flank, fr_point_resize(side, reach / 2)));
}

/* Within reach, and within an eighth of a turn of that direction from the target. */
static bool is_on_side(const fr_bout *bout, fr_point side)
{
    fray_world *world = bout->world;
    fr_point from_target =
        fr_offset(world, fr_position_of(world, bout->target), fr_position_of(world, bout->npc));
    int64_t along = fr_dot(from_target, fr_direction(side)) / FR_TILE;
    return along * 10 >= (int64_t)bout->context.distance * 7 &&
           fr_reach(world, bout->npc, bout->target, bout->station) == FRAY_REFUSAL_NONE;
}

static fr_length way_to_steering_range(const fr_bout *bout)
{
    return bout->context.distance - bout->context.preferred_distance - STEERING_RANGE;
}

/* False if it is there already, is still far off, or cannot stand there. */
static bool get_on_side(const fr_bout *bout, fr_point side, fr_reason reason)
{
    fray_world *world = bout->world;
    if (way_to_steering_range(bout) > 0 || is_on_side(bout, side) ||
        !fr_can_walk_to(world, bout->npc, spot_beside_target(bout, side))) {
        return false;
    }
    make_for(bout, way_round_target(bout, side), reason);
    return true;
}

/* Within reach it gets there by footwork, which lets no runner get away, and strikes as it goes. */
static void hold_the_line(const fr_bout *bout, fr_point to_ward)
{
    fray_world *world = bout->world;
    bool is_in_place = is_on_side(bout, to_ward);
    if (bout->option.is_in_reach) {
        fr_bout_strike(bout, bout->option);
    } else {
        fr_behave(world, bout->npc, is_in_place ? FRAY_BEHAVIOR_ATTACK : FRAY_BEHAVIOR_CHASE);
        fr_overrule(world, bout->npc, FR_REASON_INTERPOSING);
    }
    fr_bout_edge_round(bout, to_ward);
    if (!is_in_place) {
        fr_think_at(world, bout->npc, world->now + STEERING_TIME);
    }
}

static bool interpose(const fr_bout *bout, fr_index ward)
{
    fray_world *world = bout->world;
    if (ward == FR_NOBODY || !fights_in_melee(world, bout->target)) {
        return false;
    }
    const fr_body *enemy = &world->bodies[bout->target];
    fr_point to_ward = fr_offset(world, enemy->position, fr_position_of(world, ward));
    fr_length room = fr_safe_range(bout->context.preferred_distance) +
                     world->bodies[bout->npc].radius + world->bodies[ward].radius;
    if (fr_point_length(to_ward) < room) {
        return false;
    }
    if (fr_reach(world, bout->npc, bout->target, bout->station) == FRAY_REFUSAL_NONE) {
        if (!enemy->is_moving) {
            hold_the_line(bout, to_ward);
        }
        return !enemy->is_moving;
    }
    bool is_leaving = enemy->is_moving && fr_dot(enemy->facing, to_ward) <= 0;
    return !is_leaving && !bout->option.is_in_reach &&
           get_on_side(bout, to_ward, FR_REASON_INTERPOSING);
}

static bool defend(const fr_bout *bout)
{
    fr_index ward = ward_of(bout);
    return (bout->may_act && taunt_first(bout, ward)) || interpose(bout, ward);
}

static bool sneak(const fr_bout *bout)
{
    fray_world *world = bout->world;
    fr_mind *mind = &world->minds[bout->npc];
    if (!fr_is_marked(mind, FR_MARK_OPENING)) {
        return false;
    }
    /* Its time runs from when it gets near. */
    fr_length approach = way_to_steering_range(bout);
    if (approach > 0) {
        fr_length speed = fr_top_speed(world, bout->npc) + fr_top_speed(world, bout->target);
        mind->activity_ends = world->now + fr_def_of(world, bout->npc)->tactics->opener_time;
        fr_think_at(world, bout->npc, fr_closing_time(world, approach, speed));
    }
    if (fr_has_come(world, bout->npc, mind->activity_ends)) {
        return false;
    }
    fr_point behind = fr_point_negate(world->bodies[bout->target].facing);
    return get_on_side(bout, behind, FR_REASON_SNEAKING);
}

bool fr_specialty_play(const fr_bout *bout)
{
    fray_specialty specialty = specialty_of(bout->world, bout->npc);
    if (bout->context.is_casting) {
        return false;
    }
    return (specialty == FRAY_SPECIALTY_DEFENDER && defend(bout)) ||
           (specialty == FRAY_SPECIALTY_ROGUE && sneak(bout));
}
