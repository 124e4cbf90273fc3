/*
 * Spawners, which keep a zone's population up. Each has one berth for every mob that it keeps.
 *
 * A mob that its schedule takes to another zone leaves its berth reserved, and gets a visitor's
 * berth there. So whichever zone it dies in replaces it, and the other does not.
 */
#include "mind/spawner.h"

#include "mind/group.h"
#include "mind/home.h"
#include "mind/mind.h"
#include "mind/routine.h"
#include "mind/society.h"
#include "movement/movement.h"
#include "space/geometry.h"
#include "world/names.h"

/* How soon it tries again when the world is full. */
#define RETRY_TIME FR_SECOND

static fr_berth *berth_of(const fray_world *world, fr_index npc)
{
    uint32_t berth = world->minds[npc].berth;
    return berth == FR_NO_BERTH ? NULL : &world->society->berths.items[berth];
}

static const fr_spawner *spawner_at(const fray_world *world, const fr_berth *berth)
{
    return berth && berth->spawner != FR_NO_SPAWNER ? &world->zone->spawners[berth->spawner] : NULL;
}

const fr_spawner *fr_spawner_of(const fray_world *world, fr_index npc)
{
    return spawner_at(world, berth_of(world, npc));
}

static fr_rect region_of(const fray_world *world, const fr_spawner *spawner)
{
    const fr_zone *zone = world->zone;
    fr_rect whole = {0, 0, zone->width * FR_TILE - 1, zone->height * FR_TILE - 1};
    const fr_rect *own = fr_defs_creature(world->defs, FRAY_KIND_MOB, spawner->mob)->home;
    return spawner->region ? *spawner->region : own ? *own : whole;
}

/* The mob's own, or else the region. */
static fr_rect home_of(const fray_world *world, const fr_spawner *spawner)
{
    const fr_rect *own = fr_defs_creature(world->defs, FRAY_KIND_MOB, spawner->mob)->home;
    return own ? *own : region_of(world, spawner);
}

/* In any zone. Null if there is none. */
static const fr_spawner *first_spawner_for(const fray_defs *defs, fray_def mob)
{
    for (fray_def number = 1; number <= fray_defs_count(defs, FRAY_KIND_ZONE); number++) {
        const fr_zone *zone = fr_defs_zone(defs, number);
        for (size_t i = 0; i < zone->spawner_count; i++) {
            if (zone->spawners[i].mob == mob) {
                return &zone->spawners[i];
            }
        }
    }
    return NULL;
}

fr_time fr_mind_respawn_time(const fray_world *world, fr_index npc)
{
    const fr_berth *berth = berth_of(world, npc);
    const fr_spawner *spawner = spawner_at(world, berth);
    if (berth && !spawner) {
        spawner = first_spawner_for(world->defs, berth->mob);
    }
    return spawner ? spawner->respawn : FR_NEVER;
}

static void refill_at(fray_world *world, fr_berth *berth, fr_time time)
{
    berth->refill_at = time;
    world->society->next_refill = fr_min(world->society->next_refill, time);
}

/* Points the occupant, if it is still there, at this berth or at none. */
static void link_occupant(fray_world *world, const fr_berth *berth, uint32_t number)
{
    fr_index occupant = fr_index_of(world, berth->occupant);
    if (occupant != FR_NOBODY) {
        world->minds[occupant].berth = number;
    }
}

static void occupy(fray_world *world, uint32_t number, fr_index npc)
{
    fr_berth *berth = &world->society->berths.items[number];
    link_occupant(world, berth, FR_NO_BERTH);
    berth->occupant = fr_entity_at(world, npc);
    berth->refill_at = FR_NEVER;
    berth->is_abroad = false;
    link_occupant(world, berth, number);
    fr_routine_start(world, npc);
}

static void remove_berth(fray_world *world, uint32_t number)
{
    fr_society *society = world->society;
    link_occupant(world, &society->berths.items[number], FR_NO_BERTH);
    society->berths.count--;
    if (number < society->berths.count) {
        society->berths.items[number] = society->berths.items[society->berths.count];
        link_occupant(world, &society->berths.items[number], number);
    }
}

static fr_point draw_place(fray_world *world, const fr_creature *def, fr_rect region)
{
    enum {
        TRIES = 16
    };
    fr_point place = {0};
    for (int i = 0; i < TRIES; i++) {
        place.x = (fr_length)fr_random_between(&world->random, region.x_min, region.x_max - 1);
        place.y = (fr_length)fr_random_between(&world->random, region.y_min, region.y_max - 1);
        if (fr_fits(world, def, place)) {
            break;
        }
    }
    return place;
}

static void refill(fray_world *world, uint32_t number)
{
    fr_berth *berth = &world->society->berths.items[number];
    const fr_spawner *spawner = spawner_at(world, berth);
    fr_rect region = spawner ? region_of(world, spawner) : fr_home_at(berth->arrival);
    fr_arrival arrival = {.def = fr_defs_creature(world->defs, FRAY_KIND_MOB, berth->mob)};
    arrival.at = draw_place(world, arrival.def, region);
    arrival.home = arrival.def->home && spawner ? NULL : &region;
    arrival.group = spawner ? fr_name_intern(world, spawner->group) : 0;
    fr_index npc = fr_spawn(world, &arrival);
    if (npc == FR_NOBODY) {
        berth->refill_at = world->now + RETRY_TIME;
    } else {
        occupy(world, number, npc);
    }
}

void fr_spawners_run(fray_world *world)
{
    fr_society *society = world->society;
    if (society->next_refill > world->now) {
        return;
    }
    society->next_refill = FR_NEVER;
    for (uint32_t i = 0; i < society->berths.count; i++) {
        if (society->berths.items[i].refill_at <= world->now) {
            refill(world, i);
        }
        society->next_refill = fr_min(society->next_refill, society->berths.items[i].refill_at);
    }
}

static void come_home(fray_world *world, fr_index npc, uint32_t number)
{
    occupy(world, number, npc);
    const fr_spawner *spawner = fr_spawner_of(world, npc);
    fr_home_set(world, npc, home_of(world, spawner));
    if (spawner->group) {
        fr_group_leave(world, npc);
        world->minds[npc].group = fr_name_intern(world, spawner->group);
        fr_group_join(world, npc);
    }
}

void fr_spawner_welcome(fray_world *world, fr_index npc)
{
    fr_society *society = world->society;
    const fr_creature *def = fr_def_of(world, npc);
    if (def->kind != FRAY_KIND_MOB || fr_owner_of(world, npc) != FR_NOBODY) {
        return;
    }
    for (uint32_t i = 0; i < society->berths.count; i++) {
        if (society->berths.items[i].is_abroad && society->berths.items[i].mob == def->number) {
            come_home(world, npc, i);
            return;
        }
    }
    fr_berth berth = {
        .spawner = FR_NO_SPAWNER, .mob = def->number, .arrival = fr_position_of(world, npc)};
    if (def->schedule_count > 0 && first_spawner_for(world->defs, def->number) &&
        FR_PUSH(&world->store, society->berths, berth)) {
        occupy(world, society->berths.count - 1, npc);
    }
}

void fr_spawner_on_death(fray_world *world, fr_index npc)
{
    fr_berth *berth = berth_of(world, npc);
    fr_time delay = fr_mind_respawn_time(world, npc);
    if (berth && berth->refill_at == FR_NEVER && delay != FR_NEVER) {
        refill_at(world, berth, world->now + delay);
    }
}

void fr_spawner_on_despawn(fray_world *world, fr_index npc, bool is_transfer)
{
    fr_berth *berth = berth_of(world, npc);
    if (!berth) {
        return;
    }
    bool is_visitor = berth->spawner == FR_NO_SPAWNER;
    if (is_visitor && (is_transfer || berth->refill_at == FR_NEVER)) {
        remove_berth(world, world->minds[npc].berth);
        return;
    }
    fr_spawner_on_death(world, npc);
    berth->occupant = (fray_entity){0};
    berth->is_abroad = is_transfer;
    berth->refill_at = is_transfer ? FR_NEVER : berth->refill_at;
}

/* What follows matches berths that were made for other spawners to the present ones. */

typedef struct matching {
    fray_world *world;
    uint32_t *successor; /* by source: the spawner that it has become, or FR_NO_SPAWNER */
    uint32_t *filled;    /* by spawner: how many berths it has, or FR_NO_SPAWNER if unclaimed */
} matching;

static bool is_same_region(fr_rect a, fr_rect b)
{
    return a.x_min == b.x_min && a.y_min == b.y_min && a.x_max == b.x_max && a.y_max == b.y_max;
}

/* Each source looks from its own place in the list on, so an unchanged list takes one step each. */
static void claim_spawners(matching *match, bool needs_same_region)
{
    const fray_world *world = match->world;
    uint32_t count = (uint32_t)world->zone->spawner_count;
    for (uint32_t old = 0; old < world->society->sources.count; old++) {
        const fr_source *source = &world->society->sources.items[old];
        for (uint32_t i = 0; i < count && match->successor[old] == FR_NO_SPAWNER; i++) {
            uint32_t number = (old + i) % count;
            const fr_spawner *spawner = &world->zone->spawners[number];
            if (match->filled[number] == FR_NO_SPAWNER && spawner->mob == source->mob &&
                (!needs_same_region || is_same_region(region_of(world, spawner), source->region))) {
                match->successor[old] = number;
                match->filled[number] = 0;
            }
        }
    }
}

/* False if its spawner is gone, or has enough without it. */
static bool carry_over(matching *match, fr_berth *berth)
{
    fray_world *world = match->world;
    if (berth->spawner == FR_NO_SPAWNER) {
        return first_spawner_for(world->defs, berth->mob) != NULL;
    }
    uint32_t number = match->successor[berth->spawner];
    if (number == FR_NO_SPAWNER ||
        match->filled[number] >= (uint32_t)world->zone->spawners[number].count) {
        return false;
    }
    const fr_spawner *spawner = &world->zone->spawners[number];
    fr_rect old_region = world->society->sources.items[berth->spawner].region;
    fr_index occupant = fr_index_of(world, berth->occupant);
    if (occupant != FR_NOBODY && !is_same_region(region_of(world, spawner), old_region)) {
        fr_home_set(world, occupant, home_of(world, spawner));
    }
    match->filled[number]++;
    berth->spawner = number;
    berth->mob = spawner->mob;
    return true;
}

static void carry_over_berths(matching *match)
{
    fray_world *world = match->world;
    fr_society *society = world->society;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < society->berths.count; i++) {
        fr_berth berth = society->berths.items[i];
        fr_index occupant = fr_index_of(world, berth.occupant);
        if (carry_over(match, &berth)) {
            link_occupant(world, &berth, kept);
            society->berths.items[kept++] = berth;
        } else if (occupant != FR_NOBODY) {
            fr_despawn(world, occupant, false);
        }
    }
    society->berths.count = kept;
}

static void add_missing_berths(matching *match)
{
    fray_world *world = match->world;
    fr_society *society = world->society;
    society->sources.count = 0;
    for (uint32_t i = 0; i < world->zone->spawner_count; i++) {
        const fr_spawner *spawner = &world->zone->spawners[i];
        fr_berth berth = {.spawner = i, .mob = spawner->mob};
        uint32_t filled = match->filled[i] == FR_NO_SPAWNER ? 0 : match->filled[i];
        bool has_room = FR_PUSH(&world->store, society->sources,
                                (fr_source){spawner->mob, region_of(world, spawner)});
        for (; has_room && filled < (uint32_t)spawner->count; filled++) {
            has_room = FR_PUSH(&world->store, society->berths, berth);
        }
    }
}

void fr_spawners_match(fray_world *world)
{
    fr_society *society = world->society;
    size_t source_count = society->sources.count;
    size_t count = source_count + world->zone->spawner_count;
    uint32_t *numbers = fr_store_take(&world->store, count + 1, sizeof *numbers);
    if (!numbers) {
        society->berths.count = 0;
        return;
    }
    memset(numbers, 0xFF, count * sizeof *numbers);
    matching match = {world, numbers, numbers + source_count};
    claim_spawners(&match, true);
    claim_spawners(&match, false);
    carry_over_berths(&match);
    add_missing_berths(&match);
    society->next_refill = 0;
    fr_store_give_back(&world->store, numbers, count + 1, sizeof *numbers);
}
