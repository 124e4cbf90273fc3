/* Plays one run and measures it: deaths, pools, and what each ability does. */
#include "tools/sim/fight.h"

#include "fray/fray.h"
#include "tools/runner.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_POOLS = FRAY_POOL_EP + 1 + FRAY_MAX_RESOURCES
};

/* What is tracked for each creature during a run. */
typedef struct fighter {
    fray_entity entity;
    uint32_t row;
    int32_t side; /* MATCHUP_NO_SIDE if the outcome does not depend on it */
    bool has_fallen;
    bool is_out; /* it died or left; a player's respawn does not bring it back in */
    /* Reading a whole creature in every tick would be slow, so these are kept until an event. */
    bool is_current;
    bool is_unconscious, is_in_combat;
    fray_aura_state *auras;
    size_t aura_count, aura_capacity;
    uint64_t aura_ticks;             /* it has stood with those, and they are not yet in the sums */
    uint32_t sheet_revision;         /* when the next two were worked out */
    double max_mp_cost, max_ep_cost; /* infinite unless they are plain `mp_cost` and `ep_cost` */
    uint64_t standing_ticks, mp_starved_ticks, ep_starved_ticks;
} fighter;

typedef struct fight {
    const matchup *matchup;
    tally *sums;
    runner runner;
    fighter *fighters; /* parallel to the runner's `creatures` */
    size_t fighter_count;
    fray_ability_state *abilities; /* room for every ability there is */
    bool has_resources;
} fight;

/* Creatures. */

static void count(fight *run, const fighter *f, tally_measure measure, uint64_t amount)
{
    tally_add(run->sums, (tally_key){.row = f->row}, measure, amount);
}

static size_t read_abilities(fight *run, const fighter *f)
{
    size_t capacity = fray_defs_count(run->runner.scenario->defs, FRAY_KIND_ABILITY);
    size_t known = fray_creature_abilities(run->runner.world, f->entity, run->abilities, capacity);
    return known < capacity ? known : capacity;
}

static void update_max_costs(fight *run, fighter *f, const fray_creature *creature)
{
    f->sheet_revision = creature->sheet_revision;
    size_t known = read_abilities(run, f);
    for (size_t i = 0; i < known; i++) {
        const fray_ability_def *def =
            fray_defs_ability(run->runner.scenario->defs, run->abilities[i].ability);
        bool is_plain = def->formula_count == 0 && def->cost_count == 0;
        f->max_mp_cost = is_plain ? fmax(f->max_mp_cost, def->mp_cost) : INFINITY;
        f->max_ep_cost = is_plain ? fmax(f->max_ep_cost, def->ep_cost) : INFINITY;
    }
}

static fighter make_fighter(fight *run, const runner_creature *tracked)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    fray_creature_get(run->runner.world, tracked->entity, &creature);
    bool is_actor = tracked->actor != FRAY_NO_ACTOR;
    bool takes_part = is_actor || (run->matchup->includes_zone && run->runner.tick == 0);
    fighter f = {
        .entity = tracked->entity,
        .row = is_actor ? (uint32_t)tracked->actor
                        : (uint32_t)run->runner.scenario->actor_count + creature.def,
        .side = takes_part ? matchup_find_side(run->matchup, creature.faction) : MATCHUP_NO_SIDE,
    };
    update_max_costs(run, &f, &creature);
    count(run, &f, TALLY_APPEARANCES, 1);
    return f;
}

/* Both lists are in the order of entity ids, so newcomers are merged in from the back. */
static bool add_new_fighters(fight *run)
{
    size_t wanted = run->runner.creature_count;
    if (run->fighter_count == wanted) {
        return true;
    }
    fighter *fighters = realloc(run->fighters, wanted * sizeof *fighters);
    if (!fighters) {
        return false;
    }
    size_t old = run->fighter_count;
    for (size_t i = wanted; i-- > old;) {
        const runner_creature *tracked = &run->runner.creatures[i];
        bool is_old = old > 0 && fighters[old - 1].entity.id == tracked->entity.id;
        fighters[i] = is_old ? fighters[--old] : make_fighter(run, tracked);
    }
    run->fighters = fighters;
    run->fighter_count = wanted;
    return true;
}

/* A creature is starved while it is in combat and cannot afford an ability that is off cooldown. */
static bool is_starved(fight *run, const fighter *f, uint32_t pool, double level)
{
    size_t known = read_abilities(run, f);
    for (size_t i = 0; i < known; i++) {
        const fray_ability_state *state = &run->abilities[i];
        if (state->cooldown_remaining <= 0 &&
            level < fray_creature_cost(run->runner.world, f->entity, state->ability, pool)) {
            return true;
        }
    }
    return false;
}

static void measure_starvation(fight *run, fighter *f, double mp, double ep)
{
    f->mp_starved_ticks += mp < f->max_mp_cost && is_starved(run, f, FRAY_POOL_MP, mp);
    f->ep_starved_ticks += ep < f->max_ep_cost && is_starved(run, f, FRAY_POOL_EP, ep);
}

static uint64_t in_units(double amount)
{
    return (uint64_t)(amount * TALLY_UNIT + 0.5);
}

static tally_key resource_key(const fighter *f, int64_t pool)
{
    return (tally_key){f->row, FRAY_KIND_RESOURCE, (fray_def)(pool - FRAY_POOL_EP)};
}

static void measure_resource(fight *run, const fighter *f, const fray_pool_state *pool)
{
    tally_key key = resource_key(f, pool->pool);
    tally_add(run->sums, key, TALLY_TICKS, 1);
    tally_add(run->sums, key, TALLY_LEVEL, in_units(pool->value));
    tally_add(run->sums, key, TALLY_FULL_TICKS, pool->value >= pool->max);
    tally_add(run->sums, key, TALLY_STARVED_TICKS,
              f->is_in_combat && is_starved(run, f, pool->pool, pool->value));
}

static void measure_pools(fight *run, fighter *f)
{
    bool may_starve = f->is_in_combat && (f->max_mp_cost > 0 || f->max_ep_cost > 0);
    if (!may_starve && !run->has_resources) {
        return;
    }
    fray_pool_state pools[MAX_POOLS];
    size_t pool_count = fray_creature_pools(run->runner.world, f->entity, pools, MAX_POOLS);
    if (may_starve && pool_count > FRAY_POOL_EP) {
        measure_starvation(run, f, pools[FRAY_POOL_MP].value, pools[FRAY_POOL_EP].value);
    }
    for (size_t i = FRAY_POOL_EP + 1; i < pool_count; i++) {
        measure_resource(run, f, &pools[i]);
    }
}

static void read_auras(fight *run, fighter *f)
{
    f->aura_count = fray_creature_auras(run->runner.world, f->entity, f->auras, f->aura_capacity);
    if (f->aura_count <= f->aura_capacity) {
        return;
    }
    free(f->auras);
    f->auras = calloc(2 * f->aura_count, sizeof *f->auras);
    f->aura_capacity = f->auras ? 2 * f->aura_count : 0;
    run->sums->has_failed |= !f->auras;
    f->aura_count =
        f->auras ? fray_creature_auras(run->runner.world, f->entity, f->auras, f->aura_capacity)
                 : 0;
}

/* Several casters' instances of one aura count once. */
static void count_auras(fight *run, fighter *f)
{
    for (size_t i = 0; i < f->aura_count && f->aura_ticks > 0; i++) {
        size_t first = 0;
        while (f->auras[first].aura != f->auras[i].aura) {
            first++;
        }
        if (first == i) {
            tally_add(run->sums, (tally_key){f->row, FRAY_KIND_AURA, f->auras[i].aura}, TALLY_TICKS,
                      f->aura_ticks);
        }
    }
    f->aura_ticks = 0;
}

/* False if it has left the world. */
static bool refresh(fight *run, fighter *f)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    if (fray_creature_get(run->runner.world, f->entity, &creature) != FRAY_OK) {
        return false;
    }
    f->is_current = true;
    f->is_out = creature.combat == FRAY_COMBAT_DEAD;
    f->is_unconscious = creature.posture == FRAY_POSTURE_UNCONSCIOUS;
    f->is_in_combat = creature.combat != FRAY_COMBAT_OUT;
    count_auras(run, f);
    read_auras(run, f);
    if (creature.sheet_revision != f->sheet_revision) {
        update_max_costs(run, f, &creature);
    }
    return true;
}

/* Returns whether the creature is still alive and conscious. */
static bool measure_fighter(fight *run, fighter *f)
{
    if (f->is_out || (!f->is_current && !refresh(run, f))) {
        f->is_out = true;
        return false;
    }
    if (f->is_out || f->is_unconscious) {
        count(run, f, TALLY_FALLS, !f->has_fallen);
        count(run, f, TALLY_FALL_TICKS, f->has_fallen ? 0 : (uint64_t)run->runner.tick);
        f->has_fallen = true;
        return false;
    }
    f->standing_ticks++;
    f->aura_ticks++;
    measure_pools(run, f);
    return true;
}

/* Gives a bit for each side that has someone standing. */
static uint64_t measure_fighters(fight *run)
{
    uint64_t standing = 0;
    for (size_t i = 0; i < run->fighter_count; i++) {
        if (measure_fighter(run, &run->fighters[i]) && run->fighters[i].side != MATCHUP_NO_SIDE) {
            standing |= UINT64_C(1) << run->fighters[i].side;
        }
    }
    return standing;
}

/* Events. */

static fighter *fighter_of(const fight *run, fray_entity entity)
{
    const runner_creature *tracked = runner_creature_of(&run->runner, entity);
    return tracked ? &run->fighters[tracked - run->runner.creatures] : NULL;
}

/* Adds an amount to the totals of the event's source, and of the aura or ability that it used. */
static void credit(fight *run, const fray_event *event, tally_measure measure, uint64_t amount)
{
    const fighter *source = fighter_of(run, event->source);
    if (!source) {
        return;
    }
    count(run, source, measure, amount);
    if (event->aura) {
        tally_add(run->sums, (tally_key){source->row, FRAY_KIND_AURA, event->aura}, measure,
                  amount);
    } else if (event->ability) {
        tally_add(run->sums, (tally_key){source->row, FRAY_KIND_ABILITY, event->ability}, measure,
                  amount);
    }
}

static void measure_damage(fight *run, const fray_event *event)
{
    credit(run, event, TALLY_DAMAGE, in_units(event->amount));
    credit(run, event, TALLY_HITS, 1);
    if (event->flags & FRAY_EVENT_CRITICAL) {
        credit(run, event, TALLY_CRITS, 1);
    }
    const fighter *target = fighter_of(run, event->target);
    if (target) {
        count(run, target, TALLY_DAMAGE_TAKEN, in_units(event->amount));
        count(run, target, TALLY_ABSORBED, in_units(event->absorbed));
    }
}

static void measure_outcome(fight *run, const fray_event *event)
{
    const fighter *source = fighter_of(run, event->source);
    if (source) {
        tally_key key = {source->row, FRAY_KIND_WORLD, event->outcome};
        tally_add(run->sums, key, TALLY_HITS, 1);
        tally_add(run->sums, key, TALLY_DAMAGE, in_units(event->amount));
    }
}

static void measure_gain(fight *run, const fray_event *event)
{
    const fighter *target = fighter_of(run, event->target);
    if (target && event->value > FRAY_POOL_EP && event->amount > 0) {
        tally_add(run->sums, resource_key(target, event->value), TALLY_GAINED,
                  in_units(event->amount));
    }
}

/* The commonest events, which change nothing that a fighter keeps. */
static bool is_routine(fray_event_type type)
{
    return type == FRAY_EVENT_DAMAGE || type == FRAY_EVENT_HEAL || type == FRAY_EVENT_MISS ||
           type == FRAY_EVENT_CAST_START || type == FRAY_EVENT_CAST ||
           type == FRAY_EVENT_COOLDOWN || type == FRAY_EVENT_PROJECTILE ||
           type == FRAY_EVENT_BEHAVIOR;
}

static void measure_events(fight *run)
{
    size_t event_count = 0;
    const fray_event *events = fray_world_events(run->runner.world, &event_count);
    for (size_t i = 0; i < event_count; i++) {
        const fray_event *event = &events[i];
        fighter *changed = is_routine(event->type) ? NULL : fighter_of(run, event->target);
        if (changed) {
            changed->is_current = false;
        }
        if (event->outcome) {
            measure_outcome(run, event);
        }
        if (event->type == FRAY_EVENT_DAMAGE) {
            measure_damage(run, event);
        } else if (event->type == FRAY_EVENT_RESTORE) {
            measure_gain(run, event);
        } else if (event->type == FRAY_EVENT_HEAL) {
            credit(run, event, TALLY_HEALING, in_units(event->amount));
        } else if (event->type == FRAY_EVENT_CAST) {
            credit(run, event, TALLY_CASTS, 1);
        } else if (event->type == FRAY_EVENT_MISS || event->type == FRAY_EVENT_COUNTER) {
            credit(run, event, TALLY_MISSES, 1);
        }
    }
}

/* Runs. */

static fray_status play_out(fight *run, fight_outcome *outcome)
{
    bool is_contested = matchup_is_contested(run->matchup);
    while (!runner_is_over(&run->runner)) {
        fray_status status = runner_advance(&run->runner);
        if (status != FRAY_OK || !add_new_fighters(run)) {
            return status != FRAY_OK ? status : FRAY_ERROR_MEMORY;
        }
        measure_events(run);
        uint64_t standing = measure_fighters(run);
        if (is_contested && !matchup_has_enemies_among(run->matchup, standing)) {
            *outcome = (fight_outcome){standing, (uint32_t)run->runner.tick, true};
            return FRAY_OK;
        }
    }
    *outcome = (fight_outcome){0, (uint32_t)run->runner.tick, false};
    return FRAY_OK;
}

fray_status fight_run(const matchup *m, uint64_t seed, tally *sums, fight_outcome *outcome)
{
    fight run = {.matchup = m, .sums = sums};
    run.has_resources = fray_defs_count(m->scenario->defs, FRAY_KIND_RESOURCE) > 0;
    run.abilities =
        calloc(fray_defs_count(m->scenario->defs, FRAY_KIND_ABILITY) + 1, sizeof *run.abilities);
    fray_status status = runner_start(&run.runner, m->scenario, seed, m->tick_rate);
    if (status == FRAY_OK) {
        status =
            run.abilities && add_new_fighters(&run) ? play_out(&run, outcome) : FRAY_ERROR_MEMORY;
    }
    for (size_t i = 0; i < run.fighter_count; i++) {
        fighter *f = &run.fighters[i];
        count(&run, f, TALLY_TICKS, f->standing_ticks);
        count(&run, f, TALLY_MP_STARVED_TICKS, f->mp_starved_ticks);
        count(&run, f, TALLY_EP_STARVED_TICKS, f->ep_starved_ticks);
        count_auras(&run, f);
        free(f->auras);
    }
    runner_finish(&run.runner);
    free(run.fighters);
    free(run.abilities);
    return status == FRAY_OK && sums->has_failed ? FRAY_ERROR_MEMORY : status;
}
