/* Works out the sides of a fight, by starting the scenario once and looking at who is in it. */
#include "tools/sim/matchup.h"

#include "fray/fray.h"
#include "tools/runner.h"

#include <stdlib.h>
#include <string.h>

int32_t matchup_find_side(const matchup *m, const char *faction)
{
    for (size_t side = 0; side < m->side_count; side++) {
        if (fray_id_compare(m->sides[side], faction) == 0) {
            return (int32_t)side;
        }
    }
    return MATCHUP_NO_SIDE;
}

/* `representatives` holds one creature of each side found so far, to test hostility with. */
static fray_status add_to_side(matchup *m, const runner *r, fray_entity entity,
                               fray_entity *representatives)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    fray_status status = fray_creature_get(r->world, entity, &creature);
    if (status != FRAY_OK || matchup_find_side(m, creature.faction) != MATCHUP_NO_SIDE) {
        return status;
    }
    if (m->side_count == MATCHUP_MAX_SIDES) {
        return FRAY_ERROR_LIMIT;
    }
    size_t side = m->side_count++;
    representatives[side] = entity;
    for (size_t other = 0; other < side; other++) {
        uint64_t is_hostile = fray_creature_is_hostile(r->world, entity, representatives[other]);
        m->enemies[side] |= is_hostile << other;
        m->enemies[other] |= is_hostile << side;
    }
    m->sides[side] = strdup(creature.faction);
    return m->sides[side] ? FRAY_OK : FRAY_ERROR_MEMORY;
}

static fray_status find_sides(matchup *m, const runner *r)
{
    fray_entity representatives[MATCHUP_MAX_SIDES] = {{0}};
    fray_status status = FRAY_OK;
    for (size_t i = 0; status == FRAY_OK && i < m->scenario->actor_count; i++) {
        fray_creature creature = FRAY_CREATURE_INIT;
        status = add_to_side(m, r, r->actors[i], representatives);
        if (status == FRAY_OK && fray_creature_get(r->world, r->actors[i], &creature) == FRAY_OK) {
            m->factions[i] = m->sides[matchup_find_side(m, creature.faction)];
        }
    }
    m->includes_zone = !matchup_is_contested(m);
    for (size_t i = 0; status == FRAY_OK && m->includes_zone && i < r->creature_count; i++) {
        status = add_to_side(m, r, r->creatures[i].entity, representatives);
    }
    return status;
}

fray_status matchup_create(matchup *m, const fray_scenario *scenario, int32_t tick_rate)
{
    *m = (matchup){.scenario = scenario};
    m->factions = calloc(scenario->actor_count + 1, sizeof *m->factions);
    runner r;
    fray_status status = runner_start(&r, scenario, scenario->seed, tick_rate);
    m->tick_rate = r.tick_rate;
    if (status == FRAY_OK) {
        status = m->factions ? find_sides(m, &r) : FRAY_ERROR_MEMORY;
    }
    runner_finish(&r);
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

bool matchup_has_enemies_among(const matchup *m, uint64_t sides)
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
    return matchup_has_enemies_among(m, UINT64_MAX);
}
