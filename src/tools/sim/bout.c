/* Watches a run through the public API: who stands, who starves, and what each ability does. */
#include "tools/sim/bout.h"

#include "fray/fray.h"
#include "tools/play.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NO_SIDE = -1
};

/* A creature being watched. */
typedef struct fighter {
    fray_entity entity;
    uint32_t row;
    int32_t side; /* NO_SIDE if the outcome does not depend on it */
    bool has_fallen;
    bool is_out;             /* it died or left; a player's respawn does not bring it back in */
    uint32_t sheet_revision; /* when the next two were worked out */
    double greatest_mp_cost, greatest_ep_cost;
    uint64_t standing_ticks;
} fighter;

typedef struct bout {
    const matchup *matchup;
    tally *sums;
    play play;
    fighter *fighters; /* in the order of the play's members, which they mirror */
    size_t fighter_count;
    fray_ability_state *abilities; /* room for every ability there is */
    fray_aura_state *auras;
    size_t aura_capacity;
} bout;

static int32_t find_side(const matchup *m, const char *faction)
{
    for (size_t side = 0; side < m->side_count; side++) {
        if (fray_id_compare(m->sides[side], faction) == 0) {
            return (int32_t)side;
        }
    }
    return NO_SIDE;
}

/* Matchups. */

/* `examples` holds a creature of each side so far. */
static fray_status add_to_side(matchup *m, const play *p, fray_entity entity, fray_entity *examples)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    fray_status status = fray_creature_get(p->world, entity, &creature);
    if (status != FRAY_OK || find_side(m, creature.faction) != NO_SIDE) {
        return status;
    }
    if (m->side_count == MATCHUP_MAX_SIDES) {
        return FRAY_ERROR_LIMIT;
    }
    size_t side = m->side_count++;
    examples[side] = entity;
    for (size_t other = 0; other < side; other++) {
        uint64_t is_hostile = fray_creature_is_hostile(p->world, entity, examples[other]);
        m->enemies[side] |= is_hostile << other;
        m->enemies[other] |= is_hostile << side;
    }
    m->sides[side] = strdup(creature.faction);
    return m->sides[side] ? FRAY_OK : FRAY_ERROR_MEMORY;
}

static fray_status find_sides(matchup *m, const play *p)
{
    fray_entity examples[MATCHUP_MAX_SIDES] = {{0}};
    fray_status status = FRAY_OK;
    for (size_t i = 0; status == FRAY_OK && i < m->scenario->actor_count; i++) {
        fray_creature creature = FRAY_CREATURE_INIT;
        status = add_to_side(m, p, p->actors[i], examples);
        if (status == FRAY_OK && fray_creature_get(p->world, p->actors[i], &creature) == FRAY_OK) {
            m->factions[i] = m->sides[find_side(m, creature.faction)];
        }
    }
    m->includes_zone = !matchup_is_contested(m);
    for (size_t i = 0; status == FRAY_OK && m->includes_zone && i < p->member_count; i++) {
        status = add_to_side(m, p, p->members[i].entity, examples);
    }
    return status;
}

fray_status matchup_create(matchup *m, const fray_scenario *scenario, int32_t tick_rate)
{
    *m = (matchup){.scenario = scenario};
    m->factions = calloc(scenario->actor_count + 1, sizeof *m->factions);
    play p;
    fray_status status = play_start(&p, scenario, scenario->seed, tick_rate);
    m->tick_rate = p.tick_rate;
    if (status == FRAY_OK) {
        status = m->factions ? find_sides(m, &p) : FRAY_ERROR_MEMORY;
    }
    play_finish(&p);
    return status;
}

void matchup_free(matchup *m)
{
    for (size_t side = 0; side < m->side_count; side++) {
        free(m->sides[side]);
    }
    free(m->factions);
    *m = (matchup){0};
}

static bool has_enemies_among(const matchup *m, uint64_t sides)
{
    for (size_t side = 0; side < m->side_count; side++) {
        if (sides >> side & 1 && m->enemies[side] & sides) {
            return true;
        }
    }
    return false;
}

bool matchup_is_contested(const matchup *m)
{
    return has_enemies_among(m, UINT64_MAX);
}

/* Creatures. */

static void count(bout *b, const fighter *f, tally_measure measure, uint64_t amount)
{
    tally_add(b->sums, (tally_key){.row = f->row}, measure, amount);
}

static size_t read_abilities(bout *b, const fighter *f)
{
    size_t capacity = fray_defs_count(b->play.scenario->defs, FRAY_KIND_ABILITY);
    size_t known = fray_creature_abilities(b->play.world, f->entity, b->abilities, capacity);
    return known < capacity ? known : capacity;
}

static void note_costs(bout *b, fighter *f, const fray_creature *creature)
{
    f->sheet_revision = creature->sheet_revision;
    size_t known = read_abilities(b, f);
    for (size_t i = 0; i < known; i++) {
        const fray_ability_def *def =
            fray_defs_ability(b->play.scenario->defs, b->abilities[i].ability);
        f->greatest_mp_cost = fmax(f->greatest_mp_cost, def->mp_cost);
        f->greatest_ep_cost = fmax(f->greatest_ep_cost, def->ep_cost);
    }
}

static fighter enlist(bout *b, const play_member *member)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    fray_creature_get(b->play.world, member->entity, &creature);
    bool is_actor = member->actor != FRAY_NO_ACTOR;
    bool takes_part = is_actor || (b->matchup->includes_zone && b->play.tick == 0);
    fighter f = {
        .entity = member->entity,
        .row = is_actor ? (uint32_t)member->actor
                        : (uint32_t)b->play.scenario->actor_count + creature.def,
        .side = takes_part ? find_side(b->matchup, creature.faction) : NO_SIDE,
    };
    note_costs(b, &f, &creature);
    count(b, &f, TALLY_PRESENCES, 1);
    return f;
}

/* Both lists are in the order of entity ids, so newcomers are merged in from the back. */
static bool enlist_newcomers(bout *b)
{
    size_t wanted = b->play.member_count;
    if (b->fighter_count == wanted) {
        return true;
    }
    fighter *fighters = realloc(b->fighters, wanted * sizeof *fighters);
    if (!fighters) {
        return false;
    }
    size_t old = b->fighter_count;
    for (size_t i = wanted; i-- > old;) {
        const play_member *member = &b->play.members[i];
        bool is_old = old > 0 && fighters[old - 1].entity.id == member->entity.id;
        fighters[i] = is_old ? fighters[--old] : enlist(b, member);
    }
    b->fighters = fighters;
    b->fighter_count = wanted;
    return true;
}

/* Starved is in combat, with an ability that is off cooldown and costs more than it has. */
static void measure_hunger(bout *b, fighter *f, const fray_creature *creature)
{
    if (creature->sheet_revision != f->sheet_revision) {
        note_costs(b, f, creature);
    }
    if (creature->combat == FRAY_COMBAT_OUT ||
        (creature->mp >= f->greatest_mp_cost && creature->ep >= f->greatest_ep_cost)) {
        return;
    }
    bool lacks_mp = false;
    bool lacks_ep = false;
    size_t known = read_abilities(b, f);
    for (size_t i = 0; i < known; i++) {
        const fray_ability_def *def =
            fray_defs_ability(b->play.scenario->defs, b->abilities[i].ability);
        bool is_ready = b->abilities[i].cooldown_remaining <= 0;
        lacks_mp |= is_ready && creature->mp < def->mp_cost;
        lacks_ep |= is_ready && creature->ep < def->ep_cost;
    }
    count(b, f, TALLY_MP_STARVED_TICKS, lacks_mp);
    count(b, f, TALLY_EP_STARVED_TICKS, lacks_ep);
}

static size_t read_auras(bout *b, const fighter *f)
{
    size_t held = fray_creature_auras(b->play.world, f->entity, b->auras, b->aura_capacity);
    if (held <= b->aura_capacity) {
        return held;
    }
    free(b->auras);
    b->auras = calloc(2 * held, sizeof *b->auras);
    b->aura_capacity = b->auras ? 2 * held : 0;
    b->sums->has_failed |= !b->auras;
    return b->auras ? fray_creature_auras(b->play.world, f->entity, b->auras, held) : 0;
}

/* Several casters' instances of one aura count once. */
static void measure_auras(bout *b, const fighter *f)
{
    size_t held = read_auras(b, f);
    for (size_t i = 0; i < held; i++) {
        size_t first = 0;
        while (b->auras[first].aura != b->auras[i].aura) {
            first++;
        }
        if (first == i) {
            tally_add(b->sums, (tally_key){f->row, FRAY_KIND_AURA, b->auras[i].aura}, TALLY_TICKS,
                      1);
        }
    }
}

/* Whether it still stands. */
static bool measure_fighter(bout *b, fighter *f)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    if (f->is_out || fray_creature_get(b->play.world, f->entity, &creature) != FRAY_OK) {
        f->is_out = true;
        return false;
    }
    f->is_out = creature.combat == FRAY_COMBAT_DEAD;
    if (f->is_out || creature.posture == FRAY_POSTURE_UNCONSCIOUS) {
        count(b, f, TALLY_FALLS, !f->has_fallen);
        count(b, f, TALLY_FALL_TICKS, f->has_fallen ? 0 : (uint64_t)b->play.tick);
        f->has_fallen = true;
        return false;
    }
    f->standing_ticks++;
    measure_hunger(b, f, &creature);
    measure_auras(b, f);
    return true;
}

/* Gives a bit for each side that has someone standing. */
static uint64_t measure_fighters(bout *b)
{
    uint64_t standing = 0;
    for (size_t i = 0; i < b->fighter_count; i++) {
        if (measure_fighter(b, &b->fighters[i]) && b->fighters[i].side != NO_SIDE) {
            standing |= UINT64_C(1) << b->fighters[i].side;
        }
    }
    return standing;
}

/* Events. */

static const fighter *fighter_of(const bout *b, fray_entity entity)
{
    const play_member *member = play_member_of(&b->play, entity);
    return member ? &b->fighters[member - b->play.members] : NULL;
}

static uint64_t in_units(double amount)
{
    return (uint64_t)(amount * TALLY_UNIT + 0.5);
}

/* To the source, and to the aura or ability that it did it with. */
static void credit(bout *b, const fray_event *event, tally_measure measure, uint64_t amount)
{
    const fighter *source = fighter_of(b, event->source);
    if (!source) {
        return;
    }
    count(b, source, measure, amount);
    if (event->aura) {
        tally_add(b->sums, (tally_key){source->row, FRAY_KIND_AURA, event->aura}, measure, amount);
    } else if (event->ability) {
        tally_add(b->sums, (tally_key){source->row, FRAY_KIND_ABILITY, event->ability}, measure,
                  amount);
    }
}

static void measure_damage(bout *b, const fray_event *event)
{
    credit(b, event, TALLY_DAMAGE, in_units(event->amount));
    credit(b, event, TALLY_HITS, 1);
    if (event->flags & FRAY_EVENT_CRITICAL) {
        credit(b, event, TALLY_CRITS, 1);
    }
    const fighter *target = fighter_of(b, event->target);
    if (target) {
        count(b, target, TALLY_DAMAGE_TAKEN, in_units(event->amount));
        count(b, target, TALLY_ABSORBED, in_units(event->absorbed));
    }
}

static void measure_events(bout *b)
{
    size_t event_count = 0;
    const fray_event *events = fray_world_events(b->play.world, &event_count);
    for (size_t i = 0; i < event_count; i++) {
        const fray_event *event = &events[i];
        if (event->type == FRAY_EVENT_DAMAGE) {
            measure_damage(b, event);
        } else if (event->type == FRAY_EVENT_HEAL) {
            credit(b, event, TALLY_HEALING, in_units(event->amount));
        } else if (event->type == FRAY_EVENT_CAST) {
            credit(b, event, TALLY_CASTS, 1);
        } else if (event->type == FRAY_EVENT_MISS || event->type == FRAY_EVENT_COUNTER) {
            credit(b, event, TALLY_MISSES, 1);
        }
    }
}

/* Runs. */

static fray_status fight(bout *b, bout_outcome *outcome)
{
    bool is_contested = matchup_is_contested(b->matchup);
    while (!play_is_over(&b->play)) {
        fray_status status = play_advance(&b->play);
        if (status != FRAY_OK || !enlist_newcomers(b)) {
            return status != FRAY_OK ? status : FRAY_ERROR_MEMORY;
        }
        measure_events(b);
        uint64_t standing = measure_fighters(b);
        if (is_contested && !has_enemies_among(b->matchup, standing)) {
            *outcome = (bout_outcome){standing, (uint32_t)b->play.tick, true};
            return FRAY_OK;
        }
    }
    *outcome = (bout_outcome){0, (uint32_t)b->play.tick, false};
    return FRAY_OK;
}

fray_status bout_run(const matchup *m, uint64_t seed, tally *sums, bout_outcome *outcome)
{
    bout b = {.matchup = m, .sums = sums};
    b.abilities =
        calloc(fray_defs_count(m->scenario->defs, FRAY_KIND_ABILITY) + 1, sizeof *b.abilities);
    fray_status status = play_start(&b.play, m->scenario, seed, m->tick_rate);
    if (status == FRAY_OK) {
        status = b.abilities && enlist_newcomers(&b) ? fight(&b, outcome) : FRAY_ERROR_MEMORY;
    }
    for (size_t i = 0; i < b.fighter_count; i++) {
        count(&b, &b.fighters[i], TALLY_TICKS, b.fighters[i].standing_ticks);
    }
    play_finish(&b.play);
    free(b.fighters);
    free(b.abilities);
    free(b.auras);
    return status == FRAY_OK && sums->has_failed ? FRAY_ERROR_MEMORY : status;
}
