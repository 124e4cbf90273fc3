/* Hashing, saving, loading and reloading a world: one walk, four uses. */
#include "world/world.h"

#include "archive/stream.h"
#include "base/memory.h"
#include "combat/combat.h"
#include "dialogue/talk.h"
#include "economy/trade.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "orders/queue.h"
#include "population/population.h"
#include "population/spawner.h"
#include "save/character.h"
#include "state/events.h"
#include "state/names.h"
#include "zone/zone.h"

#define MAGIC "FRYW"
#define MAX_TICKS (INT64_C(1) << 39)
enum {
    VERSION = 2
};

/* The flags in the header. */
enum {
    KEEP_AWAKE = 1 << 0,
    HOST_ZONE = 1 << 1
};

/* What must be known before there is a world to load into. */
static void archive_header(fr_archive *archive, fray_world_def *def)
{
    const char *zone = fray_defs_id(def->defs, FRAY_KIND_ZONE, def->zone);
    fr_archive_text(archive, &zone);
    fr_archive_i32(archive, &def->tick_rate);
    fr_archive_u64(archive, &def->first_tick);
    uint8_t flags =
        (uint8_t)((def->keep_awake ? KEEP_AWAKE : 0) | (archive->has_heights ? HOST_ZONE : 0));
    fr_archive_u8(archive, &flags, KEEP_AWAKE | HOST_ZONE);
    def->keep_awake = flags & KEEP_AWAKE;
    archive->has_heights = flags & HOST_ZONE;
    fr_archive_check(archive,
                     def->tick_rate >= FRAY_MIN_TICK_RATE && def->tick_rate <= FRAY_MAX_TICK_RATE);
    def->zone = fray_defs_find(def->defs, FRAY_KIND_ZONE, zone);
}

static void archive_clock(fr_archive *archive, fray_world *world)
{
    int64_t ticks = world->ticks;
    fr_archive_i64(archive, &ticks);
    fr_archive_u64(archive, &world->random.state);
    fr_archive_fixed(archive, &world->start_hour);
    fr_archive_check(archive, world->start_hour >= 0);
    if (fr_archive_is_loading(archive) &&
        fr_archive_check(archive, ticks >= 0 && ticks < MAX_TICKS)) {
        world->ticks = world->regen_ticks = ticks;
        world->begin = world->now = fr_time_of_tick(world, ticks);
    }
}

static void archive_names(fr_archive *archive, fray_world *world)
{
    uint32_t count = world->names.names.count;
    fr_archive_u32(archive, &count);
    for (fr_name name = 1; name <= count && fr_archive_check(archive, true); name++) {
        const char *text = fr_archive_is_loading(archive) ? NULL : fr_name_text(world, name);
        fr_archive_text(archive, &text);
        if (fr_archive_is_loading(archive)) {
            fr_archive_check(archive, fr_name_intern(world, text) == name);
        }
    }
}

static void archive_creatures(fr_archive *archive, fray_world *world)
{
    FR_EACH_BIT (index, world->present, world->index_limit) {
        if (!fr_archive_check(archive, true)) {
            return;
        }
        fr_sheet_archive(archive, world, index);
        fr_movement_archive_creature(archive, world, index);
        fr_combat_archive_creature(archive, world, index);
        fr_mind_archive_creature(archive, world, index);
    }
}

static void archive_world(fr_archive *archive, fray_world *world)
{
    void (*const parts[])(fr_archive *, fray_world *) = {
        archive_clock,       archive_names,         fr_population_archive,  fr_movement_archive,
        fr_spawners_archive, fr_combat_archive,     archive_creatures,      fr_talks_archive,
        fr_trades_archive,   fr_zone_state_archive, fr_order_queue_archive,
    };
    for (size_t i = 0; i < FR_COUNT(parts) && fr_archive_check(archive, true); i++) {
        parts[i](archive, world);
    }
}

uint64_t fray_world_hash(const fray_world *world)
{
    fr_archive archive = {.mode = FR_ARCHIVE_HASHING, .world = (fray_world *)world};
    if (world) {
        archive.has_heights = fr_is_host_zone(world);
        archive_world(&archive, archive.world);
    }
    return archive.hash;
}

static fray_world_def def_of(const fray_world *world)
{
    fray_world_def def = fray_world_defaults();
    def.defs = world->defs;
    def.zone = world->zone_number;
    def.tick_rate = (int32_t)world->tick_rate;
    def.first_tick = world->first_tick;
    def.capacity = world->capacity;
    def.keep_awake = world->keep_awake;
    def.host = &world->host;
    def.allocator = world->store.allocator;
    return def;
}

fray_status fray_world_save(const fray_world *world, fray_buffer *buffer)
{
    if (!world || !buffer || world->is_stepping) {
        return world && buffer ? FRAY_ERROR_BUSY : FRAY_ERROR_ARGUMENT;
    }
    fr_archive archive = fr_archive_write(world, buffer, MAGIC, VERSION);
    archive.has_heights = fr_is_host_zone(world);
    fray_world_def def = def_of(world);
    archive_header(&archive, &def);
    archive_world(&archive, archive.world);
    return fr_archive_seal(&archive);
}

/* Overwrites `world`. After a failure it holds nothing that needs closing. */
static fray_status load_into(fray_world *world, fray_world_def def, const void *bytes, size_t size)
{
    fr_archive archive = fr_archive_read(bytes, size, MAGIC, VERSION);
    archive_header(&archive, &def);
    if (archive.status != FRAY_OK || !def.zone) {
        return archive.status != FRAY_OK ? archive.status : FRAY_ERROR_NOT_FOUND;
    }
    archive.world = world;
    if (fr_world_open(world, &def)) {
        fr_archive_read_ids(&archive);
        archive_world(&archive, world);
        fr_archive_free_ids(&archive);
    } else {
        fr_archive_out_of_memory(&archive);
    }
    void (*const rebuilds[])(fray_world *) = {fr_combat_loaded,     fr_movement_loaded,
                                              fr_mind_loaded,       fr_spawners_match,
                                              fr_population_loaded, fr_talks_loaded};
    for (size_t i = 0;
         i < FR_COUNT(rebuilds) && fr_archive_check(&archive, archive.at == archive.end); i++) {
        rebuilds[i](world);
    }
    if (!fr_archive_check(&archive, true)) {
        fr_world_close(world);
    }
    return archive.status;
}

fray_status fray_world_load(const fray_world_def *def, const void *bytes, size_t size,
                            fray_world **world)
{
    fray_world_def whole;
    if (world) {
        *world = NULL;
    }
    if (!world || !fr_world_def_read(&whole, def)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_world *made = fr_allocate(&whole.allocator, 1, sizeof *made);
    fray_status status = made ? load_into(made, whole, bytes, size) : FRAY_ERROR_MEMORY;
    /* It must have room to run on, or its next reload would be refused. */
    if (status == FRAY_OK && made->ticks >= MAX_TICKS / 2) {
        fr_world_close(made);
        status = FRAY_ERROR_CORRUPT;
    }
    if (status == FRAY_OK) {
        *world = made;
    } else {
        fr_release(&whole.allocator, made, 1, sizeof *made);
    }
    return status;
}

/* Subsystems point into their world, so both the old and the new must be at `world` when used.
 */
static fray_status replace(fray_world *world, const fray_defs *defs, const fray_buffer *saved)
{
    fray_world old = *world;
    fray_world_def def = def_of(&old);
    def.defs = defs;
    fray_status status = load_into(world, def, saved->data, saved->size);
    if (status != FRAY_OK) {
        *world = old;
        return status;
    }
    fr_events_carry_over(&old, world);
    fr_talk_end_all(world);
    fray_world renewed = *world;
    *world = old;
    fr_world_close(world);
    *world = renewed;
    return FRAY_OK;
}

fray_status fray_world_reload(fray_world *world, const fray_defs *defs)
{
    if (!world || !defs) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_buffer saved = {.allocator = world->store.allocator};
    fray_status status = fray_world_save(world, &saved);
    if (status == FRAY_OK) {
        status = replace(world, defs, &saved);
    }
    fray_buffer_free(&saved);
    return status;
}
