#include "save/character.h"

#include "combat/combat.h"
#include "combat/death.h"
#include "combat/vitals.h"
#include "movement/movement.h"
#include "save/records.h"
#include "state/names.h"
#include "state/sheet.h"

#define MAGIC "FRYC"
enum {
    VERSION = 1,
    VERSION_WITH_HEIGHT = 2, /* written only in a host zone */
    LARGEST_BLOB = 1 << 24
};

/* What comes before the blob and the records. */
typedef struct header {
    const char *zone;
    const char *def; /* empty for the blank creature */
    const char *name;
    bool is_mob;
    bool is_player;
    bool is_flying;
    uint8_t life;
    fr_position position;
    fr_point facing;
    fr_fixed levels[FR_BUILT_IN_POOLS];
    uint64_t last_instance;
} header;

static void archive_header(fr_archive *archive, header *head)
{
    fr_archive_text(archive, &head->zone);
    fr_archive_text(archive, &head->def);
    fr_archive_text(archive, &head->name);
    fr_archive_bool(archive, &head->is_mob);
    fr_archive_bool(archive, &head->is_player);
    fr_archive_bool(archive, &head->is_flying);
    fr_archive_u8(archive, &head->life, FR_LIFE_DEAD);
    fr_archive_position(archive, &head->position);
    fr_archive_point(archive, &head->facing);
    for (int pool = 0; pool < FR_BUILT_IN_POOLS; pool++) {
        fr_archive_fixed(archive, &head->levels[pool]);
    }
    fr_archive_u64(archive, &head->last_instance);
    fr_archive_check(archive,
                     head->life != FR_LIFE_GONE && strlen(head->name) <= FRAY_MAX_NAME_LENGTH);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static header header_of(const fray_world *world, fr_index index)
{
    const fr_creature *def = fr_def_of(world, index);
    const fr_sheet *sheet = fr_sheet_of(world, index);
    const fr_body *body = &world->bodies[index];
    header head = {
        .zone = fray_defs_id(world->defs, FRAY_KIND_ZONE, world->zone_number),
        .def = or_empty(sheet->lost_def ? fr_name_text(world, sheet->lost_def)
                                        : fray_defs_id(world->defs, def->kind, def->number)),
        .name = or_empty(sheet->name),
        .is_mob = (sheet->lost_def ? sheet->lost_kind : def->kind) == FRAY_KIND_MOB,
        .is_player = world->entities[index].is_player,
        .is_flying = body->is_flying,
        .life = world->entities[index].life,
        .position = fr_position_of(world, index),
        .facing = body->facing,
        .last_instance = sheet->last_instance,
    };
    for (int pool = 0; pool < FR_BUILT_IN_POOLS; pool++) {
        head.levels[pool] = fr_pool_value(world, index, (fray_pool)pool);
    }
    return head;
}

static void archive_blob(fr_archive *archive, fr_bytes *blob)
{
    FR_ARCHIVE_LIST(archive, *blob);
    fr_archive_bytes(archive, blob->items, blob->count);
}

fray_status fray_character_save(const fray_world *world, fray_entity entity, fray_buffer *buffer)
{
    if (!world || !buffer) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_index index = fr_index_of(world, entity);
    if (index == FR_NOBODY) {
        return FRAY_ERROR_STALE;
    }
    bool has_height = fr_is_host_zone(world);
    fr_archive archive =
        fr_archive_write(world, buffer, MAGIC, has_height ? VERSION_WITH_HEIGHT : VERSION);
    archive.has_heights = has_height;
    header head = header_of(world, index);
    fr_bytes blob = fr_sheet_of(world, index)->blob;
    archive_header(&archive, &head);
    archive_blob(&archive, &blob);
    fr_records_write_belongings(&archive, index);
    fr_records_write_timed(&archive, index);
    fr_records_write_end(&archive);
    return fr_archive_seal(&archive);
}

static fr_archive open_character(const void *bytes, size_t size)
{
    fr_archive archive = fr_archive_read(bytes, size, MAGIC, VERSION_WITH_HEIGHT);
    archive.has_heights = archive.version >= VERSION_WITH_HEIGHT;
    return archive;
}

fray_status fray_character_zone(const void *bytes, size_t size, char *zone, size_t capacity)
{
    if (!zone || capacity == 0) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_archive archive = open_character(bytes, size);
    header head = {0};
    archive_header(&archive, &head);
    size_t length = strlen(head.zone) < capacity ? strlen(head.zone) : capacity - 1;
    memcpy(zone, head.zone, length);
    zone[length] = '\0';
    return archive.status;
}

/* Pools come last, once its auras and equipment have set their maxima. */
static void restore_state(fray_world *world, fr_index index, const header *head)
{
    fr_pool_units debt = fr_hp_debt(world, index);
    fr_records_settle(world, index);
    if (head->life != FR_LIFE_ACTIVE) {
        fr_death_set_down(world, index, head->life);
    }
    for (int pool = 0; pool < FR_BUILT_IN_POOLS; pool++) {
        bool must_live = pool == FRAY_POOL_HP && head->life == FR_LIFE_ACTIVE;
        fr_pool_set(world, index, (fray_pool)pool, fr_max(head->levels[pool], must_live));
    }
    fr_hp_debt_set(world, index, debt);
    fr_combat_enter(world, index);
}

/* A flyer may have been saved where it cannot stand, so it takes off before it goes back there. */
static void restore_body(fray_world *world, fr_index index, const header *head, fr_position at)
{
    bool flies = head->is_flying && fr_def_of(world, index)->can_fly;
    if (flies != world->bodies[index].is_flying && fr_move_set_flying(world, index, flies) &&
        flies && !fr_is_host_zone(world)) {
        fr_move_teleport(world, index, at);
    }
    fr_move_face(world, index, fr_shift(world, fr_position_of(world, index), head->facing));
}

fray_status fr_character_spawn(fray_world *world, const fray_spawn *spawn,
                               fr_spawn_request *request, fr_index *index)
{
    fr_archive archive = open_character(spawn->character, spawn->character_size);
    header head = {0};
    archive.world = world;
    archive_header(&archive, &head);
    fray_kind kind = head.is_mob ? FRAY_KIND_MOB : FRAY_KIND_CLASS;
    fray_def def = fray_defs_find(world->defs, kind, head.def);
    const char *lost_def = !def && *head.def ? head.def : NULL;
    if (archive.status != FRAY_OK || (lost_def && !head.is_player)) {
        return archive.status != FRAY_OK ? archive.status : FRAY_ERROR_NOT_FOUND;
    }
    request->def = fr_defs_creature(world->defs, kind, def);
    request->is_player = head.is_player;
    request->is_restored = true;
    if (!spawn->at &&
        fray_defs_find(world->defs, FRAY_KIND_ZONE, head.zone) == world->zone_number) {
        request->at = head.position;
    }
    *index = fr_spawn(world, request);
    fr_sheet *sheet = *index == FR_NOBODY ? NULL : fr_sheet_edit(world, *index);
    if (!sheet) {
        return FRAY_ERROR_MEMORY;
    }
    fr_sheet_set_name(world, *index, head.name);
    fr_sheet_note_lost_def(world, *index, kind, lost_def);
    restore_body(world, *index, &head, request->at);
    archive_blob(&archive, &sheet->blob);
    fr_records_read(&archive, *index, true, fr_time_from(spawn->absence));
    sheet->last_instance = head.last_instance;
    restore_state(world, *index, &head);
    return archive.status;
}

void fr_sheet_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    bool is_loading = fr_archive_is_loading(archive);
    /* An empty sheet hashes as none does, since the host's blob alone can make one. */
    bool exists = world->sheets[index] || fr_archive_is_hashing(archive);
    fr_archive_bool(archive, &exists);
    if (!exists) {
        return;
    }
    fr_sheet copy = *fr_sheet_of(world, index);
    const char *name = or_empty(copy.name);
    fr_archive_text(archive, &name);
    if (is_loading) {
        fr_sheet_set_name(world, index, name);
        fr_records_read(archive, index, false, 0);
    } else {
        fr_records_write_belongings(archive, index);
        fr_records_write_end(archive);
    }
    fr_sheet *sheet = is_loading ? fr_sheet_edit(world, index) : &copy;
    if (!sheet) {
        return;
    }
    fr_archive_i64(archive, &sheet->party);
    fr_archive_moment(archive, &sheet->leaves);
    fr_archive_u32(archive, &sheet->revision);
    fr_archive_u64(archive, &sheet->last_instance);
    fr_archive_entity(archive, &sheet->looter);
    if (fr_archive_has_version(archive, 2)) {
        fr_archive_u64(archive, &sheet->looter_name);
        fr_archive_u32(archive, &sheet->progress_checked);
        fr_archive_u64(archive, &sheet->regions_entered);
    }
    fr_archive_i64(archive, &sheet->looter_party);
    fr_archive_moment(archive, &sheet->loot_opens);
    if (!fr_archive_is_hashing(archive)) {
        archive_blob(archive, &sheet->blob);
    }
}

fray_status fray_character_set_blob(fray_world *world, fray_entity entity, const void *bytes,
                                    size_t size)
{
    if (!world || (!bytes && size > 0)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_index index = fr_index_of(world, entity);
    if (index == FR_NOBODY || size > LARGEST_BLOB) {
        return index == FR_NOBODY ? FRAY_ERROR_STALE : FRAY_ERROR_LIMIT;
    }
    bool had_failed = world->store.has_failed;
    fr_sheet *sheet = fr_sheet_edit(world, index);
    bool has_room = sheet && FR_RESERVE(&world->store, sheet->blob, size);
    world->store.has_failed = had_failed;
    if (!has_room) {
        return FRAY_ERROR_MEMORY;
    }
    if (size > 0) {
        memmove(sheet->blob.items, bytes, size);
    }
    sheet->blob.count = (uint32_t)size;
    return FRAY_OK;
}

const void *fray_character_blob(const fray_world *world, fray_entity entity, size_t *size)
{
    fr_index index = world ? fr_index_of(world, entity) : FR_NOBODY;
    const fr_bytes *blob = index == FR_NOBODY ? NULL : &fr_sheet_of(world, index)->blob;
    if (size) {
        *size = blob ? blob->count : 0;
    }
    return blob && blob->count > 0 ? blob->items : NULL;
}
