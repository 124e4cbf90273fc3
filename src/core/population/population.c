#include "population/population.h"

#include "archive/archive.h"
#include "combat/combat.h"
#include "dialogue/talk.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "population/columns.h"
#include "population/spawner.h"
#include "state/entity_set.h"
#include "state/events.h"
#include "state/names.h"
#include "state/sheet.h"
#include "zone/defeats.h"

typedef struct fr_population {
    fr_index first_free;            /* no lower index is */
    fr_entity_list timed_creatures; /* those who leave by themselves */

} fr_population;

bool fr_population_create(fray_world *world, uint32_t capacity)
{
    world->population_lists = fr_store_allocate(&world->store, 1, sizeof(fr_population));
    world->spawn_queue = fr_store_allocate(&world->store, 1, sizeof(fr_spawn_queue));
    world->spawners = fr_store_allocate(&world->store, 1, sizeof(fr_spawners));
    return world->population_lists && world->spawn_queue && world->spawners &&
           fr_columns_reserve(world, (uint32_t)fr_clamp(capacity, 1, FRAY_MAX_ENTITIES));
}

void fr_population_destroy(fray_world *world)
{
    fr_columns_release(world);
}

/* The lowest free index. A free list would have to be saved to stay deterministic. */
static fr_index claim_index(fray_world *world)
{
    fr_index index = world->population_lists->first_free;
    while (index < world->index_limit && fr_bits_has(world->present, index)) {
        index += world->present[index / 64] == UINT64_MAX ? 64 - index % 64 : 1;
    }
    uint32_t grown = (uint32_t)fr_min(world->capacity + world->capacity / 2, FRAY_MAX_ENTITIES);
    if (index >= FRAY_MAX_ENTITIES ||
        (index >= world->capacity && !fr_columns_reserve(world, grown))) {
        return FR_NOBODY;
    }
    world->population_lists->first_free = index + 1;
    world->index_limit = (uint32_t)fr_max(world->index_limit, index + 1);
    return index;
}

static void admit(fray_world *world, fr_index index)
{
    fr_bits_add(world->present, index);
    fr_bits_add(world->awake, index);
    if (world->entities[index].is_player) {
        fr_bits_add(world->players, index);
    }
    fr_columns_make_due(world, index);
    world->population++;
}

static void note_if_timed(fray_world *world, fr_index index)
{
    if (fr_sheet_of(world, index)->leaves != 0) {
        fr_entity_set_add(&world->store, &world->population_lists->timed_creatures,
                          fr_entity_at(world, index));
    }
}

/* All that follows from its owner. */
static void inherit_from_owner(fray_world *world, fr_index index)
{
    const fr_identity *identity = &world->identities[index];
    fr_index master = fr_master_of(world, index);
    const fr_creature *def = fr_def_of(world, master);
    bool is_players_side = world->entities[master].is_player;
    uint32_t usual = is_players_side ? FR_FACTION_PLAYERS : FR_FACTION_MONSTERS;
    world->entities[index].faction = (uint16_t)(def->faction ? def->faction_number : usual);
    world->entities[index].is_players_side = is_players_side;
    fr_sheet *owner =
        identity->owner.id ? fr_sheet_edit(world, fray_entity_index(identity->owner)) : NULL;
    bool is_listed =
        owner && fr_entity_set_add(&world->store, &owner->pets, fr_entity_at(world, index));
    if (!is_listed) {
        world->identities[index].owner = (fray_entity){0};
    }
}

/* Reserved first: a pet missing from its owner's list would not despawn with the owner. */
static bool make_room_for_pet(fray_world *world, fray_entity owner)
{
    fr_index index = fr_index_of(world, owner);
    fr_sheet *sheet = index == FR_NOBODY ? NULL : fr_sheet_edit(world, index);
    return index == FR_NOBODY ||
           (sheet && FR_RESERVE(&world->store, sheet->pets, sheet->pets.count + 1));
}

fr_index fr_spawn(fray_world *world, const fr_spawn_request *request)
{
    fr_index index = make_room_for_pet(world, request->owner) ? claim_index(world) : FR_NOBODY;
    if (index == FR_NOBODY) {
        return FR_NOBODY;
    }
    uint32_t generation = world->entities[index].generation + 1;
    world->entities[index] = (fr_entity_info){
        .generation = generation ? generation : 1,
        .life = FR_LIFE_ACTIVE,
        .is_player = request->is_player,
        .is_summon = request->is_summon,
        .gives_no_rewards = request->gives_no_rewards,
    };
    world->identities[index] = (fr_identity){request->def, request->owner};
    admit(world, index);
    inherit_from_owner(world, index);
    if (request->leaves != 0 && fr_sheet_edit(world, index)) {
        world->sheets[index]->leaves = request->leaves;
        note_if_timed(world, index);
    }
    fr_movement_spawn(world, index, request->at);
    fray_event *event = fr_emit(world, FRAY_EVENT_SPAWN, fr_index_of(world, request->owner), index);
    fr_event_at(event, fr_position_of(world, index));
    fr_combat_spawn(world, index, request->is_restored);
    world->spawn_slot_of[index] = FR_NO_SPAWN_SLOT;
    fr_mind_spawn(world, index, request);
    if (request->is_restored && !request->is_player) {
        fr_spawner_adopt(world, index);
    }
    return index;
}

static void remove_one(fray_world *world, fr_index index, bool is_transfer)
{
    fray_entity entity = fr_entity_at(world, index);
    fr_index owner = fr_index_of(world, world->identities[index].owner);
    fr_talk_end_for(world, index);
    fr_event_at(fr_emit(world, FRAY_EVENT_DESPAWN, owner, index), fr_position_of(world, index));
    fr_combat_release(world, index);
    fr_spawner_on_despawn(world, index, is_transfer);
    fr_mind_despawn(world, index);
    fr_movement_despawn(world, index);
    fr_combat_despawn(world, index);
    if (owner != FR_NOBODY) {
        fr_entity_set_remove(&world->sheets[owner]->pets, entity);
    }
    fr_entity_set_remove(&world->population_lists->timed_creatures, entity);
    fr_sheet_free(world, index);
    fr_columns_clear(world, index);
    world->population_lists->first_free =
        (fr_index)fr_min(world->population_lists->first_free, index);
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

void fr_transfer_out(fray_world *world, fr_index index)
{
    remove_with_pets(world, index, true);
}

void fr_remove_defeated(fray_world *world, const char *flag, int64_t count)
{
    for (fr_index index = 0; count > 0 && index < world->index_limit; index++) {
        if (fr_is_active(world, index) && fr_defeat_flag_counts(world, flag, index)) {
            fr_remove(world, index);
            count--;
        }
    }
}

static bool is_still_wanted(const fray_world *world, const fr_spawn_request *request)
{
    fr_index owner = fr_index_of(world, request->owner);
    if (owner == FR_NOBODY) {
        return !request->owner.id && !fr_is_defeated(world, request->def);
    }
    return world->entities[owner].is_players_side || !fr_is_defeated(world, request->def);
}

void fr_spawn_queue_run(fray_world *world)
{
    fr_spawn_queue *queue = world->spawn_queue;
    FR_EACH (const fray_entity, timed, world->population_lists->timed_creatures) {
        if (fr_sheet_of(world, fray_entity_index(*timed))->leaves <= world->now) {
            fr_despawn(world, fray_entity_index(*timed));
        }
    }
    for (uint32_t i = 0; i < queue->despawns.count; i++) {
        fr_index index = fr_index_of(world, queue->despawns.items[i]);
        if (index != FR_NOBODY) {
            fr_remove(world, index);
        }
    }
    queue->despawns.count = 0;
    for (uint32_t i = 0; i < queue->summons.count; i++) {
        fr_spawn_request request = queue->summons.items[i];
        if (is_still_wanted(world, &request)) {
            fr_spawn(world, &request);
        }
    }
    queue->summons.count = 0;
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
    fr_entity_info *info = &world->entities[index];
    uint8_t flags = (uint8_t)(info->is_player | info->is_evading << 1 | info->is_summon << 2 |
                              info->gives_no_rewards << 3);
    fr_archive_u8(archive, &flags, 15);
    archive_def(archive, world, index);
    fr_archive_entity(archive, &world->identities[index].owner);
    if (!fr_archive_is_hashing(archive)) {
        fr_archive_u64(archive, &world->user_data[index]);
    }
    if (fr_archive_is_loading(archive)) {
        info->is_player = flags & 1;
        info->is_evading = flags & 2;
        info->is_summon = flags & 4;
        info->gives_no_rewards = flags & 8;
        world->spawn_slot_of[index] = FR_NO_SPAWN_SLOT;
        admit(world, index);
    }
}

/* Whether its chain of owners is all present, and ends. */
static bool has_valid_owners(const fray_world *world, fr_index index)
{
    for (uint32_t depth = 0; depth < world->population && index != FR_NOBODY; depth++) {
        if (!world->identities[index].owner.id) {
            return true;
        }
        index = fr_index_of(world, world->identities[index].owner);
    }
    return false;
}

void fr_population_archive(fr_archive *archive, fray_world *world)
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
        fr_archive_u32(archive, &world->entities[index].generation);
        fr_archive_u8(archive, &world->entities[index].life, FR_LIFE_DEAD);
        if (world->entities[index].life != FR_LIFE_GONE) {
            archive_member(archive, world, index);
        }
    }
    FR_EACH_BIT (index, world->present, is_loading ? world->index_limit : 0) {
        if (fr_archive_check(archive, has_valid_owners(world, index))) {
            inherit_from_owner(world, index);
        }
    }
}

void fr_population_loaded(fray_world *world)
{
    FR_EACH_BIT (index, world->present, world->index_limit) {
        note_if_timed(world, index);
        if (!world->entities[index].is_player && fr_sheet_of(world, index)->lost_def) {
            fr_remove(world, index);
        }
    }
}
