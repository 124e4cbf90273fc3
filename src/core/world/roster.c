#include "world/roster.h"

#include "combat/combat.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "save/archive.h"
#include "script/script.h"
#include "world/columns.h"
#include "world/entity_set.h"
#include "world/events.h"
#include "world/names.h"
#include "world/sheet.h"

typedef struct departure {
    fray_entity entity;
    bool is_transfer;
} departure;

typedef struct fr_roster {
    fr_index first_free;       /* no lower index is */
    fr_entity_list transients; /* those who leave by themselves */
    /* These two are empty between ticks. */
    FR_LIST(fr_arrival) summons;
    FR_LIST(departure) departures;
} fr_roster;

bool fr_roster_create(fray_world *world, uint32_t capacity)
{
    world->roster = fr_store_take(&world->store, 1, sizeof(fr_roster));
    return world->roster &&
           fr_columns_reserve(world, (uint32_t)fr_clamp(capacity, 1, FRAY_MAX_ENTITIES));
}

void fr_roster_destroy(fray_world *world)
{
    fr_columns_release(world);
}

fr_index fr_master_of(const fray_world *world, fr_index index)
{
    while (index != FR_NOBODY && world->identities[index].owner.id) {
        index = fray_entity_index(world->identities[index].owner);
    }
    return index;
}

/* The lowest free index, so that it follows from who is present and from nothing else. */
static fr_index claim_index(fray_world *world)
{
    fr_index index = world->roster->first_free;
    while (index < world->index_limit && fr_bits_has(world->present, index)) {
        index += world->present[index / 64] == UINT64_MAX ? 64 - index % 64 : 1;
    }
    uint32_t grown = (uint32_t)fr_min(world->capacity + world->capacity / 2, FRAY_MAX_ENTITIES);
    if (index >= FRAY_MAX_ENTITIES ||
        (index >= world->capacity && !fr_columns_reserve(world, grown))) {
        return FR_NOBODY;
    }
    world->roster->first_free = index + 1;
    world->index_limit = (uint32_t)fr_max(world->index_limit, index + 1);
    return index;
}

static void admit(fray_world *world, fr_index index)
{
    fr_bits_add(world->present, index);
    fr_bits_add(world->awake, index);
    if (world->tags[index].is_player) {
        fr_bits_add(world->players, index);
    }
    fr_columns_make_due(world, index);
    world->population++;
}

static void note_transient(fray_world *world, fr_index index)
{
    if (fr_sheet_of(world, index)->leaves != 0) {
        fr_entity_set_add(&world->store, &world->roster->transients, fr_entity_at(world, index));
    }
}

/* All that follows from its owner. */
static void affiliate(fray_world *world, fr_index index)
{
    const fr_identity *identity = &world->identities[index];
    fr_index master = fr_master_of(world, index);
    const fr_creature *def = fr_def_of(world, master);
    bool is_players_side = world->tags[master].is_player;
    uint32_t usual = is_players_side ? FR_FACTION_PLAYERS : FR_FACTION_MONSTERS;
    world->tags[index].faction = (uint16_t)(def->faction ? def->faction_number : usual);
    world->tags[index].is_players_side = is_players_side;
    fr_sheet *owner =
        identity->owner.id ? fr_sheet_edit(world, fray_entity_index(identity->owner)) : NULL;
    bool is_listed =
        owner && fr_entity_set_add(&world->store, &owner->pets, fr_entity_at(world, index));
    if (!is_listed) {
        world->identities[index].owner = (fray_entity){0};
    }
}

/* A pet that its owner could not list would be left behind as a stray. */
static bool make_room_for_pet(fray_world *world, fray_entity owner)
{
    fr_index index = fr_index_of(world, owner);
    fr_sheet *sheet = index == FR_NOBODY ? NULL : fr_sheet_edit(world, index);
    return index == FR_NOBODY ||
           (sheet && FR_RESERVE(&world->store, sheet->pets, sheet->pets.count + 1));
}

fr_index fr_spawn(fray_world *world, const fr_arrival *arrival)
{
    fr_index index = make_room_for_pet(world, arrival->owner) ? claim_index(world) : FR_NOBODY;
    if (index == FR_NOBODY) {
        return FR_NOBODY;
    }
    uint32_t generation = world->tags[index].generation + 1;
    world->tags[index] = (fr_tag){
        .generation = generation ? generation : 1,
        .life = FR_LIFE_ACTIVE,
        .is_player = arrival->is_player,
        .is_summon = arrival->is_summon,
    };
    world->identities[index] = (fr_identity){arrival->def, arrival->owner};
    admit(world, index);
    affiliate(world, index);
    if (arrival->leaves != 0 && fr_sheet_edit(world, index)) {
        world->sheets[index]->leaves = arrival->leaves;
        note_transient(world, index);
    }
    fr_movement_spawn(world, index, arrival->at);
    fray_event *event = fr_emit(world, FRAY_EVENT_SPAWN, fr_index_of(world, arrival->owner), index);
    event->point = fr_point_out(fr_position_of(world, index));
    fr_combat_spawn(world, index, arrival->is_restored);
    fr_mind_spawn(world, index, arrival);
    return index;
}

void fr_summon(fray_world *world, fr_index owner, fray_def mob, fr_point at, fr_time duration)
{
    fr_arrival arrival = {
        .def = fr_defs_creature(world->defs, FRAY_KIND_MOB, mob),
        .at = at,
        .owner = fr_entity_at(world, owner),
        .is_summon = true,
        .leaves = duration > 0 ? world->now + duration : 0,
    };
    (void)FR_PUSH(&world->store, world->roster->summons, arrival);
}

void fr_despawn(fray_world *world, fr_index index, bool is_transfer)
{
    (void)FR_PUSH(&world->store, world->roster->departures,
                  (departure){fr_entity_at(world, index), is_transfer});
}

void fr_dismiss_summons(fray_world *world, fr_index owner)
{
    FR_EACH (const fray_entity, pet, fr_sheet_of(world, owner)->pets) {
        if (world->tags[fray_entity_index(*pet)].is_summon) {
            fr_despawn(world, fray_entity_index(*pet), false);
        }
    }
    fr_roster *roster = world->roster;
    for (uint32_t i = roster->summons.count; i-- > 0;) {
        if (fr_index_of(world, roster->summons.items[i].owner) == owner) {
            FR_REMOVE(roster->summons, i);
        }
    }
}

void fr_dismiss_lasting_summons(fray_world *world, fr_index owner, fray_def mob)
{
    const fr_creature *def = fr_defs_creature(world->defs, FRAY_KIND_MOB, mob);
    FR_EACH (const fray_entity, pet, fr_sheet_of(world, owner)->pets) {
        fr_index index = fray_entity_index(*pet);
        if (world->tags[index].is_summon && fr_def_of(world, index) == def &&
            fr_sheet_of(world, index)->leaves == 0) {
            fr_despawn(world, index, false);
        }
    }
}

static void remove_one(fray_world *world, fr_index index, bool is_transfer)
{
    fray_entity entity = fr_entity_at(world, index);
    fr_index owner = fr_index_of(world, world->identities[index].owner);
    fr_talk_end_for(world, index);
    fr_emit(world, FRAY_EVENT_DESPAWN, owner, index)->point =
        fr_point_out(fr_position_of(world, index));
    fr_combat_release(world, index);
    fr_mind_despawn(world, index, is_transfer);
    fr_movement_despawn(world, index);
    fr_combat_despawn(world, index);
    if (owner != FR_NOBODY) {
        fr_entity_set_remove(&world->sheets[owner]->pets, entity);
    }
    fr_entity_set_remove(&world->roster->transients, entity);
    fr_sheet_free(world, index);
    fr_columns_clear(world, index);
    world->roster->first_free = (fr_index)fr_min(world->roster->first_free, index);
    world->population--;
}

/* Pets go first, deepest first, so that an owner is always present. */
static void remove_with_pets(fray_world *world, fr_index root, bool is_transfer)
{
    fr_index index = root;
    while (index != FR_NOBODY) {
        const fr_entity_list *pets = &fr_sheet_of(world, index)->pets;
        if (pets->count > 0) {
            index = fray_entity_index(pets->items[pets->count - 1]);
            continue;
        }
        fr_index next =
            index == root ? FR_NOBODY : fray_entity_index(world->identities[index].owner);
        remove_one(world, index, is_transfer);
        index = next;
    }
}

void fr_remove(fray_world *world, fr_index index)
{
    remove_with_pets(world, index, false);
}

void fr_roster_settle(fray_world *world)
{
    fr_roster *roster = world->roster;
    FR_EACH (const fray_entity, transient, roster->transients) {
        if (fr_sheet_of(world, fray_entity_index(*transient))->leaves <= world->now) {
            fr_despawn(world, fray_entity_index(*transient), false);
        }
    }
    for (uint32_t i = 0; i < roster->departures.count; i++) {
        fr_index index = fr_index_of(world, roster->departures.items[i].entity);
        if (index != FR_NOBODY) {
            remove_with_pets(world, index, roster->departures.items[i].is_transfer);
        }
    }
    roster->departures.count = 0;
    for (uint32_t i = 0; i < roster->summons.count; i++) {
        fr_arrival arrival = roster->summons.items[i];
        if (fr_index_of(world, arrival.owner) != FR_NOBODY) {
            fr_spawn(world, &arrival);
        }
    }
    roster->summons.count = 0;
}

/* A mob or a class that the definitions have lost is remembered by its id, in case it comes back.
 */
static void archive_def(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_identity *identity = &world->identities[index];
    const fr_sheet *sheet = fr_sheet_of(world, index);
    fr_name lost = sheet->lost_def;
    bool is_mob = lost ? sheet->lost_kind == FRAY_KIND_MOB
                       : identity->def && identity->def->kind == FRAY_KIND_MOB;
    fray_def number = identity->def ? identity->def->number : 0;
    fr_archive_bool(archive, &is_mob);
    fray_kind kind = is_mob ? FRAY_KIND_MOB : FRAY_KIND_CLASS;
    fr_archive_def(archive, kind, &number);
    fr_archive_name(archive, &lost);
    if (fr_archive_is_loading(archive)) {
        const char *id = lost ? fr_name_text(world, lost) : fr_archive_lost_id(archive);
        number = number ? number : fray_defs_find(world->defs, kind, id);
        identity->def = fr_defs_creature(world->defs, kind, number);
        fr_sheet_note_lost_def(world, index, kind, number ? NULL : id);
    }
}

static void archive_member(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_tag *tag = &world->tags[index];
    uint8_t flags = (uint8_t)(tag->is_player | tag->is_evading << 1 | tag->is_summon << 2);
    fr_archive_u8(archive, &flags, 7);
    archive_def(archive, world, index);
    fr_archive_entity(archive, &world->identities[index].owner);
    if (!fr_archive_is_hashing(archive)) {
        fr_archive_u64(archive, &world->user_data[index]);
    }
    if (fr_archive_is_loading(archive)) {
        tag->is_player = flags & 1;
        tag->is_evading = flags & 2;
        tag->is_summon = flags & 4;
        admit(world, index);
    }
}

/* Whether its chain of owners is all present, and ends. */
static bool has_sound_owners(const fray_world *world, fr_index index)
{
    for (uint32_t depth = 0; depth < world->population && index != FR_NOBODY; depth++) {
        if (!world->identities[index].owner.id) {
            return true;
        }
        index = fr_index_of(world, world->identities[index].owner);
    }
    return false;
}

void fr_roster_archive(fr_archive *archive, fray_world *world)
{
    bool is_loading = fr_archive_is_loading(archive);
    uint32_t limit = world->index_limit;
    fr_archive_count(archive, &limit);
    if (is_loading && fr_archive_check(archive, limit <= FRAY_MAX_ENTITIES) &&
        fr_columns_reserve(world, limit)) {
        world->index_limit = limit;
    }
    for (fr_index index = 0; index < world->index_limit; index++) {
        if (is_loading) {
            fr_columns_clear(world, index);
        }
        fr_archive_u32(archive, &world->tags[index].generation);
        fr_archive_u8(archive, &world->tags[index].life, FR_LIFE_DEAD);
        if (world->tags[index].life != FR_LIFE_GONE) {
            archive_member(archive, world, index);
        }
    }
    FR_EACH_BIT (index, world->present, is_loading ? world->index_limit : 0) {
        if (fr_archive_check(archive, has_sound_owners(world, index))) {
            affiliate(world, index);
        }
    }
}

void fr_roster_loaded(fray_world *world)
{
    FR_EACH_BIT (index, world->present, world->index_limit) {
        note_transient(world, index);
        if (!world->tags[index].is_player && fr_sheet_of(world, index)->lost_def) {
            fr_remove(world, index);
        }
    }
}
