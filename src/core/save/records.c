#include "save/records.h"

#include "base/memory.h"
#include "combat/aura.h"
#include "combat/inventory.h"
#include "combat/vitals.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "population/population.h"
#include "state/names.h"

/* Stored: never renumber. Times are milliseconds, and amounts millionths. */
typedef enum tag {
    TAG_END = 0,
    TAG_ITEM = 1,     /* instance, count, equipped */
    TAG_FLAG = 2,     /* value */
    TAG_STAT = 3,     /* amount */
    TAG_ABILITY = 4,  /* known */
    TAG_COOLDOWN = 5, /* time left */
    /* stacks, innate, its own, age, then from its start: expiry and end of control (0 for none,
     * -1 for never); then its amounts */
    TAG_AURA = 6,
    TAG_PET = 7 /* summoned, time left (0 for no end), HP, stance */
} tag;

enum {
    AURA_FIELDS = 6,
    MOST_VALUES = AURA_FIELDS + FRAY_MAX_AURA_EFFECTS,
    MILLISECOND = 1000
};

typedef struct record {
    uint32_t tag;
    const char *id;
    uint32_t count;
    int64_t values[MOST_VALUES]; /* zero past `count` */
} record;

/* A newer release may append values, which this one skips. */
static void archive_record(fr_archive *archive, record *entry)
{
    fr_archive_u32(archive, &entry->tag);
    if (entry->tag == TAG_END) {
        return;
    }
    fr_archive_text(archive, &entry->id);
    fr_archive_u32(archive, &entry->count);
    for (uint32_t i = 0; i < entry->count && fr_archive_check(archive, true); i++) {
        int64_t skipped = 0;
        fr_archive_i64(archive, i < MOST_VALUES ? &entry->values[i] : &skipped);
    }
}

static void write_record(fr_archive *archive, record entry)
{
    archive_record(archive, &entry);
}

void fr_records_write_end(fr_archive *archive)
{
    write_record(archive, (record){.tag = TAG_END});
}

void fr_records_write_belongings(fr_archive *archive, fr_index index)
{
    const fray_world *world = archive->world;
    const fr_sheet *sheet = fr_sheet_of(world, index);
    FR_EACH (const fr_item_stack, stack, sheet->inventory) {
        const char *id = fray_defs_id(world->defs, FRAY_KIND_ITEM, stack->item);
        write_record(
            archive,
            (record){
                TAG_ITEM, id, 3, {(int64_t)stack->instance, stack->count, stack->is_equipped}});
    }
    FR_EACH (const fr_flag, flag, sheet->flags) {
        write_record(archive,
                     (record){TAG_FLAG, fr_name_text(world, flag->name), 1, {flag->value}});
    }
    FR_EACH (const fr_stat_change, change, sheet->stat_changes) {
        write_record(archive, (record){TAG_STAT,
                                       fray_defs_stat_name(world->defs, change->stat),
                                       1,
                                       {change->amount}});
    }
    FR_EACH (const fr_learned_ability, learned, sheet->learned_abilities) {
        const char *id = fray_defs_id(world->defs, FRAY_KIND_ABILITY, learned->ability);
        write_record(archive, (record){TAG_ABILITY, id, 1, {learned->is_known}});
    }
    fr_archive_bytes(archive, sheet->unread_records.items, sheet->unread_records.count);
}

/* To the nearest, which undoes the microsecond by which a tick begins late. */
static int64_t milliseconds(fr_time time)
{
    return (time + MILLISECOND / 2) / MILLISECOND;
}

static int64_t since_start(const fr_aura_instance *instance, fr_time moment)
{
    return moment == FR_NEVER ? -1 : moment == 0 ? 0 : milliseconds(moment - instance->started);
}

static void write_aura(fr_archive *archive, fr_index index, const fr_aura_instance *instance)
{
    const fray_world *world = archive->world;
    size_t amounts = fr_defs_aura(world->defs, instance->aura)->effect_count;
    record entry = {
        TAG_AURA,
        fray_defs_id(world->defs, FRAY_KIND_AURA, instance->aura),
        (uint32_t)(AURA_FIELDS + amounts),
        {instance->stacks, instance->origin == FR_AURA_INNATE,
         fr_index_of(world, instance->source) == index,
         /* Rounded down, so that a pulse that is about to fall is not taken for one that has. */
         (world->now - instance->started) / MILLISECOND, since_start(instance, instance->expires),
         since_start(instance, instance->control_ends)},
    };
    memcpy(&entry.values[AURA_FIELDS], instance->amounts, amounts * sizeof(fr_fixed));
    write_record(archive, entry);
}

static void write_pet(fr_archive *archive, fray_entity entity)
{
    const fray_world *world = archive->world;
    fr_index pet = fray_entity_index(entity);
    const fr_identity *identity = &world->identities[pet];

    if (!fr_is_active(world, pet) || identity->def->kind != FRAY_KIND_MOB) {
        return;
    }
    fr_time leaves = fr_sheet_of(world, pet)->leaves;
    int64_t left = leaves ? fr_max(milliseconds(leaves - world->now), 1) : 0;
    write_record(archive,
                 (record){TAG_PET,
                          fray_defs_id(world->defs, FRAY_KIND_MOB, identity->def->number),
                          4,
                          {world->entities[pet].is_summon, left,
                           fr_pool_value(world, pet, FRAY_POOL_HP), fr_stance_of(world, pet)}});
}

void fr_records_write_timed(fr_archive *archive, fr_index index)
{
    const fray_world *world = archive->world;
    FR_EACH (const fr_cooldown, cooldown, world->casters[index].cooldowns) {
        const char *id = fray_defs_id(world->defs, FRAY_KIND_ABILITY, cooldown->ability);
        if (id && cooldown->ready > world->now) {
            write_record(
                archive,
                (record){TAG_COOLDOWN, id, 1, {milliseconds(cooldown->ready - world->now)}});
        }
    }
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        if (instance->origin != FR_AURA_EQUIPPED) {
            write_aura(archive, index, instance);
        }
    }
    FR_EACH (const fray_entity, pet, fr_sheet_of(world, index)->pets) {
        write_pet(archive, *pet);
    }
}

/* Each reader is given the number of the record's definition, which exists. */

static void read_item(fray_world *world, fr_index index, uint32_t item, const int64_t *values)
{
    bool is_new = !fr_item_stack_of(world, index, item);
    if (fr_item_add(world, index, item, values[1]) > 0 && is_new) {
        fr_item_stack *stack = fr_item_stack_of(world, index, item);
        const char *slot = fr_defs_item(world->defs, item)->slot;
        stack->instance = (uint64_t)values[0];
        stack->is_equipped = values[2] && slot && !fr_item_stack_in_slot(world, index, slot);
    }
}

static void read_ability(fray_world *world, fr_index index, uint32_t ability, const int64_t *values)
{
    fr_learned_ability_store(world, index, ability, values[0]);
}

static fr_time time_of(int64_t stored)
{
    return fr_clamp(stored, 0, FR_FIXED_MAX / MILLISECOND) * MILLISECOND;
}

static void read_cooldown(fray_world *world, fr_index index, uint32_t ability,
                          const int64_t *values)
{
    fr_cooldown_start(world, index, ability, world->now + time_of(values[0]));
}

static fr_time from_start(const fray_world *world, fr_time started, int64_t stored)
{
    return stored < 0 ? FR_NEVER : fr_max(started + time_of(stored), world->now + 1);
}

static void read_aura(fray_world *world, fr_index index, uint32_t aura, const int64_t *values)
{
    fray_entity source = values[2] ? fr_entity_at(world, index) : (fray_entity){0};
    fr_time started = world->now - time_of(values[3]);
    fr_aura_instance instance = {
        .aura = aura,
        .stacks = (uint16_t)fr_clamp(values[0], 1, UINT16_MAX),
        .origin = values[1] ? FR_AURA_INNATE : FR_AURA_APPLIED,
        .source = source,
        .credit = source,
        .started = started,
        .expires = from_start(world, started, values[4]),
        .control_ends = values[5] ? from_start(world, started, values[5]) : 0,
        .amounts = (fr_fixed *)&values[AURA_FIELDS],
    };
    if (instance.origin == FR_AURA_APPLIED || fr_aura_is_innate(fr_def_of(world, index), aura)) {
        fr_aura_restore(world, index, &instance, FRAY_MAX_AURA_EFFECTS);
    }
}

static void read_pet(fray_world *world, fr_index index, uint32_t mob, const int64_t *values)
{
    fr_spawn_request request = {
        .def = fr_defs_creature(world->defs, FRAY_KIND_MOB, mob),
        .at = fr_position_of(world, index),
        .owner = fr_entity_at(world, index),
        .stance = (fray_stance)fr_clamp(values[3], 0, FRAY_STANCE_AGGRESSIVE),
        .is_summon = values[0],
        .leaves = values[1] ? world->now + time_of(values[1]) + 1 : 0,
    };
    fr_index pet = fr_spawn(world, &request);
    if (pet != FR_NOBODY) {
        fr_pool_set(world, pet, FRAY_POOL_HP, fr_max(values[2], 1));
    }
}

static const struct {
    void (*read)(fray_world *world, fr_index index, uint32_t number, const int64_t *values);
    fray_kind kind;
    bool is_timed;
} readers[] = {
    [TAG_ITEM] = {read_item, FRAY_KIND_ITEM, false},
    [TAG_ABILITY] = {read_ability, FRAY_KIND_ABILITY, false},
    [TAG_COOLDOWN] = {read_cooldown, FRAY_KIND_ABILITY, true},
    [TAG_AURA] = {read_aura, FRAY_KIND_AURA, true},
    [TAG_PET] = {read_pet, FRAY_KIND_MOB, true},
};

/* False if it has to be kept for a later day. */
static bool use_record(fray_world *world, fr_index index, const record *entry, bool with_timed)
{
    if (entry->tag == TAG_FLAG) {
        return fr_flag_store(world, index, entry->id, entry->values[0]);
    }
    if (entry->tag == TAG_STAT) {
        uint32_t stat = fr_id_find(&world->defs->stats, entry->id);
        if (stat != FR_NO_ID) {
            fr_stat_store(world, index, stat, entry->values[0]);
        }
        return stat != FR_NO_ID;
    }
    if (entry->tag >= FR_COUNT(readers) || (readers[entry->tag].is_timed && !with_timed)) {
        return false;
    }
    fray_def def = fray_defs_find(world->defs, readers[entry->tag].kind, entry->id);
    if (def) {
        readers[entry->tag].read(world, index, def, entry->values);
    }
    return def != 0;
}

static void keep(fray_world *world, fr_index index, const uint8_t *bytes, size_t size)
{
    fr_sheet *sheet = fr_sheet_edit(world, index);
    if (sheet &&
        FR_RESERVE(&world->store, sheet->unread_records, sheet->unread_records.count + size)) {
        memcpy(sheet->unread_records.items + sheet->unread_records.count, bytes, size);
        sheet->unread_records.count += (uint32_t)size;
    }
}

void fr_records_read(fr_archive *archive, fr_index index, bool with_timed)
{
    for (;;) {
        const uint8_t *start = archive->at;
        record entry = {0};
        archive_record(archive, &entry);
        if (entry.tag == TAG_END || !fr_archive_check(archive, true)) {
            return;
        }
        if (!use_record(archive->world, index, &entry, with_timed)) {
            keep(archive->world, index, start, (size_t)(archive->at - start));
        }
    }
}
