/*
 * Spawners, which keep a zone's population up. Each has one slot for every mob that it keeps.
 *
 * A mob that its schedule takes to another zone leaves its slot reserved, and gets a visitor's
 * slot there. So whichever zone it dies in replaces it, and the other does not.
 */
#include "population/spawner.h"

#include "archive/archive.h"
#include "combat/death.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/mind.h"
#include "mind/routine.h"
#include "movement/movement.h"
#include "population/population.h"
#include "space/geometry.h"
#include "state/names.h"
#include "zone/defeats.h"

/* How soon it tries again when the world is full. */
#define RETRY_TIME FR_SECOND

static fr_spawn_slot *slot_of(const fray_world *world, fr_index npc)
{
    uint32_t slot = world->spawn_slot_of[npc];
    return slot == FR_NO_SPAWN_SLOT ? NULL : &world->spawners->slots.items[slot];
}

static const fr_spawner *spawner_at(const fray_world *world, const fr_spawn_slot *slot)
{
    return slot && slot->spawner != FR_NO_SPAWNER ? &world->zone->spawners[slot->spawner] : NULL;
}

static fr_box region_of(const fray_world *world, const fr_spawner *spawner)
{
    const fr_zone *zone = world->zone;
    fr_box whole = {0,
                    0,
                    zone->width * FR_TILE - 1,
                    zone->height * FR_TILE - 1,
                    -FR_MAX_COORDINATE,
                    FR_MAX_COORDINATE};
    const fr_box *own = fr_defs_creature(world->defs, FRAY_KIND_MOB, spawner->mob)->home;
    return spawner->region ? *spawner->region : own ? *own : whole;
}

/* The mob's own, or else the region. */
static fr_box home_of(const fray_world *world, const fr_spawner *spawner)
{
    const fr_box *own = fr_defs_creature(world->defs, FRAY_KIND_MOB, spawner->mob)->home;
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

/* How long after its death it is replaced, or FR_NEVER. */
static fr_time respawn_time(const fray_world *world, fr_index npc)
{
    const fr_spawn_slot *slot = slot_of(world, npc);
    const fr_spawner *spawner = spawner_at(world, slot);
    if (slot && !spawner) {
        spawner = first_spawner_for(world->defs, slot->mob);
    }
    return spawner ? spawner->respawn : FR_NEVER;
}

static void refill_at(fray_world *world, fr_spawn_slot *slot, fr_time time)
{
    slot->refill_at = time;
    world->spawners->next_refill = fr_min(world->spawners->next_refill, time);
}

/* Points the occupant, if it is still there, at this slot or at none. */
static void link_occupant(fray_world *world, const fr_spawn_slot *slot, uint32_t number)
{
    fr_index occupant = fr_index_of(world, slot->occupant);
    if (occupant != FR_NOBODY) {
        world->spawn_slot_of[occupant] = number;
    }
}

static void occupy(fray_world *world, uint32_t number, fr_index npc)
{
    fr_spawn_slot *slot = &world->spawners->slots.items[number];
    link_occupant(world, slot, FR_NO_SPAWN_SLOT);
    slot->occupant = fr_entity_at(world, npc);
    slot->refill_at = FR_NEVER;
    slot->is_in_other_zone = false;
    link_occupant(world, slot, number);
    fr_routine_start(world, npc);
}

static void remove_slot(fray_world *world, uint32_t number)
{
    fr_spawners *spawners = world->spawners;
    link_occupant(world, &spawners->slots.items[number], FR_NO_SPAWN_SLOT);
    spawners->slots.count--;
    if (number < spawners->slots.count) {
        spawners->slots.items[number] = spawners->slots.items[spawners->slots.count];
        link_occupant(world, &spawners->slots.items[number], number);
    }
}

static fr_position draw_place(fray_world *world, const fr_creature *def, fr_box region)
{
    enum {
        TRIES = 16
    };
    fr_position place = fr_box_center(region, 0);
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
    fr_spawn_slot *slot = &world->spawners->slots.items[number];
    const fr_spawner *spawner = spawner_at(world, slot);
    fr_box region = spawner ? region_of(world, spawner) : fr_box_at(slot->visitor_spawn);
    fr_spawn_request request = {.def = fr_defs_creature(world->defs, FRAY_KIND_MOB, slot->mob)};
    if (fr_is_defeated(world, request.def)) {
        slot->refill_at = FR_NEVER;
        return;
    }
    request.at = draw_place(world, request.def, region);
    request.home = request.def->home && spawner ? NULL : &region;
    request.group = spawner ? fr_name_intern(world, spawner->group) : 0;
    fr_index npc = fr_spawn(world, &request);
    if (npc == FR_NOBODY) {
        slot->refill_at = world->now + RETRY_TIME;
    } else {
        occupy(world, number, npc);
    }
}

void fr_spawners_run(fray_world *world)
{
    fr_spawners *spawners = world->spawners;
    if (spawners->next_refill > world->now) {
        return;
    }
    spawners->next_refill = FR_NEVER;
    for (uint32_t i = 0; i < spawners->slots.count; i++) {
        if (spawners->slots.items[i].refill_at <= world->now) {
            refill(world, i);
        }
        spawners->next_refill = fr_min(spawners->next_refill, spawners->slots.items[i].refill_at);
    }
}

static void reclaim_slot(fray_world *world, fr_index npc, uint32_t number)
{
    occupy(world, number, npc);
    const fr_spawner *spawner = fr_spawner_of(world, npc);
    fr_home_set(world, npc, home_of(world, spawner));
    if (spawner->group) {
        fr_group_change(world, npc, fr_name_intern(world, spawner->group));
    }
}

void fr_spawner_adopt(fray_world *world, fr_index npc)
{
    fr_spawners *spawners = world->spawners;
    const fr_creature *def = fr_def_of(world, npc);
    if (def->kind != FRAY_KIND_MOB || fr_owner_of(world, npc) != FR_NOBODY) {
        return;
    }
    for (uint32_t i = 0; i < spawners->slots.count; i++) {
        if (spawners->slots.items[i].is_in_other_zone &&
            spawners->slots.items[i].mob == def->number) {
            reclaim_slot(world, npc, i);
            return;
        }
    }
    fr_spawn_slot slot = {
        .spawner = FR_NO_SPAWNER, .mob = def->number, .visitor_spawn = fr_position_of(world, npc)};
    if (def->schedule_count > 0 && first_spawner_for(world->defs, def->number) &&
        FR_PUSH(&world->store, spawners->slots, slot)) {
        occupy(world, spawners->slots.count - 1, npc);
    }
}

/* In all zones together. */
static int64_t count_kept(const fray_defs *defs, fray_def mob)
{
    int64_t count = 0;
    for (fray_def number = 1; number <= fray_defs_count(defs, FRAY_KIND_ZONE); number++) {
        const fr_zone *zone = fr_defs_zone(defs, number);
        for (size_t i = 0; i < zone->spawner_count; i++) {
            count += zone->spawners[i].mob == mob ? zone->spawners[i].count : 0;
        }
    }
    return count;
}

/* All of one mob keep the same schedule, so any that are too many will meet in one zone. */
void fr_spawner_despawn_surplus(fray_world *world, fr_index npc)
{
    const fr_spawn_slot *own = slot_of(world, npc);
    if (!own || own->spawner != FR_NO_SPAWNER) {
        return;
    }
    int64_t here = 0;
    FR_EACH (const fr_spawn_slot, slot, world->spawners->slots) {
        here += slot->mob == own->mob && !slot->is_in_other_zone;
    }
    if (here > count_kept(world->defs, own->mob)) {
        remove_slot(world, world->spawn_slot_of[npc]);
        fr_despawn(world, npc);
    }
}

void fr_spawners_replace_travellers(fray_world *world)
{
    FR_EACH (fr_spawn_slot, slot, world->spawners->slots) {
        if (slot->is_in_other_zone) {
            slot->is_in_other_zone = false;
            refill_at(world, slot, world->now);
        }
    }
}

void fr_spawner_on_death(fray_world *world, fr_index npc)
{
    fr_spawn_slot *slot = slot_of(world, npc);
    fr_time delay = respawn_time(world, npc);
    if (slot && slot->refill_at == FR_NEVER && delay != FR_NEVER) {
        refill_at(world, slot, world->now + delay);
    }
}

void fr_spawner_on_alive(fray_world *world, fr_index npc)
{
    fr_spawn_slot *slot = slot_of(world, npc);
    if (slot) {
        slot->refill_at = FR_NEVER;
    }
}

void fr_spawner_on_empty_corpse(fray_world *world, fr_index npc)
{
    fr_corpse_limit(world, npc, respawn_time(world, npc));
}

void fr_spawner_on_despawn(fray_world *world, fr_index npc, bool is_transfer)
{
    fr_spawn_slot *slot = slot_of(world, npc);
    if (!slot) {
        return;
    }
    bool is_visitor = slot->spawner == FR_NO_SPAWNER;
    if (is_visitor && (is_transfer || slot->refill_at == FR_NEVER)) {
        remove_slot(world, world->spawn_slot_of[npc]);
        return;
    }
    fr_spawner_on_death(world, npc);
    slot->occupant = (fray_entity){0};
    slot->is_in_other_zone = is_transfer;
    slot->refill_at = is_transfer ? FR_NEVER : slot->refill_at;
}

/* After a reload: matches the saved slots to the zone's spawners, which may have been edited. */

typedef struct matching {
    fray_world *world;
    uint32_t *successor; /* by source: the spawner that it has become, or FR_NO_SPAWNER */
    uint32_t *filled;    /* by spawner: how many slots it has, or FR_NO_SPAWNER if unclaimed */
} matching;

static bool is_same_region(fr_box a, fr_box b)
{
    return a.x_min == b.x_min && a.y_min == b.y_min && a.x_max == b.x_max && a.y_max == b.y_max;
}

/* Each search starts at the spawner's old position, so an unchanged list is matched in linear time.
 */
static void claim_spawners(matching *match, bool needs_same_region)
{
    const fray_world *world = match->world;
    uint32_t count = (uint32_t)world->zone->spawner_count;
    for (uint32_t old = 0; old < world->spawners->sources.count; old++) {
        const fr_spawner_key *source = &world->spawners->sources.items[old];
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
static bool carry_over(matching *match, fr_spawn_slot *slot)
{
    fray_world *world = match->world;
    if (slot->spawner == FR_NO_SPAWNER) {
        return first_spawner_for(world->defs, slot->mob) != NULL;
    }
    uint32_t number = match->successor[slot->spawner];
    if (number == FR_NO_SPAWNER ||
        match->filled[number] >= (uint32_t)world->zone->spawners[number].count) {
        return false;
    }
    const fr_spawner *spawner = &world->zone->spawners[number];
    fr_box old_region = world->spawners->sources.items[slot->spawner].region;
    fr_index occupant = fr_index_of(world, slot->occupant);
    if (occupant != FR_NOBODY && !is_same_region(region_of(world, spawner), old_region)) {
        fr_home_set(world, occupant, home_of(world, spawner));
    }
    match->filled[number]++;
    slot->spawner = number;
    slot->mob = spawner->mob;
    return true;
}

static void carry_over_slots(matching *match)
{
    fray_world *world = match->world;
    fr_spawners *spawners = world->spawners;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < spawners->slots.count; i++) {
        fr_spawn_slot slot = spawners->slots.items[i];
        fr_index occupant = fr_index_of(world, slot.occupant);
        if (carry_over(match, &slot)) {
            link_occupant(world, &slot, kept);
            spawners->slots.items[kept++] = slot;
        } else if (occupant != FR_NOBODY) {
            fr_despawn(world, occupant);
        }
    }
    spawners->slots.count = kept;
}

static void add_missing_slots(matching *match)
{
    fray_world *world = match->world;
    fr_spawners *spawners = world->spawners;
    spawners->sources.count = 0;
    for (uint32_t i = 0; i < world->zone->spawner_count; i++) {
        const fr_spawner *spawner = &world->zone->spawners[i];
        fr_spawn_slot slot = {.spawner = i, .mob = spawner->mob};
        uint32_t filled = match->filled[i] == FR_NO_SPAWNER ? 0 : match->filled[i];
        bool has_room = FR_PUSH(&world->store, spawners->sources,
                                (fr_spawner_key){spawner->mob, region_of(world, spawner)});
        for (; has_room && filled < (uint32_t)spawner->count; filled++) {
            has_room = FR_PUSH(&world->store, spawners->slots, slot);
        }
    }
}

void fr_spawners_match(fray_world *world)
{
    fr_spawners *spawners = world->spawners;
    size_t source_count = spawners->sources.count;
    size_t count = source_count + world->zone->spawner_count;
    uint32_t *numbers = fr_store_allocate(&world->store, count + 1, sizeof *numbers);
    if (!numbers) {
        spawners->slots.count = 0;
        return;
    }
    memset(numbers, 0xFF, count * sizeof *numbers);
    matching match = {world, numbers, numbers + source_count};
    claim_spawners(&match, true);
    claim_spawners(&match, false);
    carry_over_slots(&match);
    add_missing_slots(&match);
    spawners->next_refill = 0;
    fr_store_free(&world->store, numbers, count + 1, sizeof *numbers);
}

static void archive_slot(fr_archive *archive, const fr_spawners *spawners, fr_spawn_slot *slot)
{
    fr_archive_entity(archive, &slot->occupant);
    fr_archive_time(archive, &slot->refill_at);
    fr_archive_u32(archive, &slot->spawner);
    fr_archive_bool(archive, &slot->is_in_other_zone);
    bool is_visitor = slot->spawner == FR_NO_SPAWNER;
    if (is_visitor) {
        fr_archive_def(archive, FRAY_KIND_MOB, &slot->mob);
        fr_archive_position(archive, &slot->visitor_spawn);
    }
    fr_archive_check(archive, is_visitor ? !slot->is_in_other_zone
                                         : slot->spawner < spawners->sources.count);
}

void fr_spawners_archive(fr_archive *archive, fray_world *world)
{
    fr_spawners *spawners = world->spawners;
    FR_ARCHIVE_LIST(archive, spawners->sources);
    FR_EACH (fr_spawner_key, source, spawners->sources) {
        fr_archive_def(archive, FRAY_KIND_MOB, &source->mob);
        fr_archive_box(archive, &source->region);
    }
    FR_ARCHIVE_LIST(archive, spawners->slots);
    FR_EACH (fr_spawn_slot, slot, spawners->slots) {
        archive_slot(archive, spawners, slot);
    }
}
