#include "save/records.h"

#include "base/memory.h"
#include "combat/aura.h"
#include "combat/combat.h"
#include "combat/equipment.h"
#include "combat/inventory.h"
#include "combat/protection.h"
#include "combat/vitals.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "population/population.h"
#include "save/timers.h"
#include "state/names.h"

void fr_records_write_end(fr_archive *archive)
{
    fr_record_archive(archive, &(fr_record){.tag = FR_TAG_END});
}

static void write_belongings(const fr_record_subject *subject)
{
    const fray_world *world = subject->world;
    const fr_sheet *sheet = fr_sheet_of(world, subject->index);
    FR_EACH (const fr_item_stack, stack, sheet->inventory) {
        const char *id = fray_defs_id(world->defs, FRAY_KIND_ITEM, stack->item);
        fr_record_write(
            subject,
            (fr_record){FR_TAG_ITEM, id, 3, {(int64_t)stack->instance, stack->count, stack->worn}});
    }
    FR_EACH (const fr_item_stack, stack, sheet->bank) {
        const char *id = fray_defs_id(world->defs, FRAY_KIND_ITEM, stack->item);
        fr_record_write(
            subject, (fr_record){FR_TAG_BANKED, id, 2, {(int64_t)stack->instance, stack->count}});
    }
    FR_EACH (const fr_flag, flag, sheet->flags) {
        fr_record_write(
            subject, (fr_record){FR_TAG_FLAG, fr_name_text(world, flag->name), 1, {flag->value}});
    }
    FR_EACH (const fr_stat_change, change, sheet->stat_changes) {
        fr_record_write(subject, (fr_record){FR_TAG_STAT,
                                             fray_defs_stat_name(world->defs, change->stat),
                                             1,
                                             {change->amount}});
    }
    FR_EACH (const fr_learned_ability, learned, sheet->learned_abilities) {
        const char *id = fray_defs_id(world->defs, FRAY_KIND_ABILITY, learned->ability);
        fr_record_write(subject, (fr_record){FR_TAG_ABILITY, id, 1, {learned->is_known}});
    }
    FR_EACH (const fr_spent_shield, spent, sheet->spent_shields) {
        const char *id = fray_defs_id(world->defs, FRAY_KIND_AURA, spent->aura);
        fr_record_write(subject, (fr_record){FR_TAG_SPENT_SHIELD, id, 1, {spent->amount}});
    }
}

void fr_records_write_belongings(fr_archive *archive, fr_index index)
{
    fr_bytes unread = fr_sheet_of(archive->world, index)->unread_records;
    write_belongings(
        &(fr_record_subject){.archive = archive, .world = archive->world, .index = index});
    fr_archive_bytes(archive, unread.items, unread.count);
}

/* These come after its auras, which decide the maxima that they are read against. */
static void write_resources(const fr_record_subject *subject)
{
    const fray_world *world = subject->world;
    const fr_creature *def = fr_def_of(world, subject->index);
    for (size_t i = 0; i < def->resource_count; i++) {
        fray_pool pool = (fray_pool)(FRAY_POOL_EP + def->resources[i]);
        fr_record_write(subject, (fr_record){FR_TAG_RESOURCE,
                                             fray_defs_pool_id(world->defs, pool),
                                             1,
                                             {fr_pool_value(world, subject->index, pool)}});
    }
    fr_fixed debt = fr_hp_debt(world, subject->index) / world->tick_rate;
    if (debt > 0) {
        fr_record_write(subject, (fr_record){FR_TAG_HP_DEBT, "", 1, {debt}});
    }
}

/* A pet keeps all that its owner does, or a warp would make it fresh. */
static void write_pet(const fr_record_subject *owner, fr_index index)
{
    fray_world *world = owner->world;
    const fr_creature *def = fr_def_of(world, index);
    if (!fr_is_active(world, index) || def->kind != FRAY_KIND_MOB) {
        return;
    }
    fr_time leaves = fr_sheet_of(world, index)->leaves;
    int64_t left = leaves ? fr_max(fr_record_milliseconds(leaves - world->now), 1) : 0;
    fr_record_write(
        owner, (fr_record){FR_TAG_PET,
                           fray_defs_id(world->defs, FRAY_KIND_MOB, def->number),
                           6,
                           {world->entities[index].is_summon, left,
                            fr_pool_value(world, index, FRAY_POOL_HP), fr_stance_of(world, index),
                            true, world->entities[index].gives_no_rewards}});

    const fr_record_subject pet = {
        .archive = owner->archive, .world = world, .index = index, .is_pet = true};
    write_belongings(&pet);
    fr_timers_write(&pet);
    fr_record pools = {.tag = FR_TAG_POOLS, .id = "", .count = FR_BUILT_IN_POOLS};
    for (int pool = 0; pool < FR_BUILT_IN_POOLS; pool++) {
        pools.values[pool] = fr_pool_value(world, index, (fray_pool)pool);
    }
    fr_record_write(&pet, pools);
    write_resources(&pet);
}

void fr_records_write_timed(fr_archive *archive, fr_index index)
{
    const fr_record_subject owner = {.archive = archive, .world = archive->world, .index = index};
    fr_timers_write(&owner);
    write_resources(&owner);
    fr_time protection = fr_sheet_of(owner.world, index)->protected_until - owner.world->now;
    if (protection > 0) {
        fr_record_write(
            &owner, (fr_record){FR_TAG_PROTECTION, "", 1, {fr_record_milliseconds(protection)}});
    }
    FR_EACH (const fray_entity, pet, fr_sheet_of(owner.world, index)->pets) {
        write_pet(&owner, fray_entity_index(*pet));
    }
}

/* Returns the stack if it is new. */
static fr_item_stack *read_stack(const fr_record_subject *subject, bool is_banked, fray_def item,
                                 const int64_t *values)
{
    fr_sheet *sheet = fr_sheet_edit(subject->world, subject->index);
    if (!sheet) {
        return NULL;
    }
    fr_bag *bag = is_banked ? &sheet->bank : &sheet->inventory;
    uint32_t before = bag->count;
    fr_sheet_add_item(subject->world, sheet, bag, item, values[1]);
    if (bag->count == before) {
        return NULL;
    }
    bag->items[before].instance = (uint64_t)values[0];
    return &bag->items[before];
}

static void read_item(const fr_record_subject *subject, fray_def item, const int64_t *values)
{
    fr_item_stack *stack = read_stack(subject, false, item, values);
    if (stack) {
        fr_equipment_restore(subject->world, subject->index, stack, values[2]);
    }
}

static void read_banked(const fr_record_subject *subject, fray_def item, const int64_t *values)
{
    (void)read_stack(subject, true, item, values);
}

static void read_protection(const fr_record_subject *subject, fray_def none, const int64_t *values)
{
    (void)none;
    fr_respawn_protection_start(subject->world, subject->index,
                                fr_record_duration(values[0]) - subject->absence);
}

static void read_ability(const fr_record_subject *subject, fray_def ability, const int64_t *values)
{
    fr_learned_ability_store(subject->world, subject->index, ability, values[0]);
}

void fr_records_settle(fray_world *world, fr_index index)
{
    fr_aura_changed(world, index);
    fr_aura_apply_innate(world, index, false);
    fr_equipment_sync(world, index);
}

static void read_pools(const fr_record_subject *subject, fray_def none, const int64_t *values)
{
    (void)none;
    fr_records_settle(subject->world, subject->index);
    for (int pool = 0; pool < FR_BUILT_IN_POOLS; pool++) {
        fr_pool_set(subject->world, subject->index, (fray_pool)pool,
                    fr_max(fr_saturate(values[pool]), pool == FRAY_POOL_HP));
    }
    fr_combat_enter(subject->world, subject->index);
}

/* One that drains goes on draining in an absence, or logging out would be a way to keep it. */
static void read_resource(const fr_record_subject *subject, fray_def resource,
                          const int64_t *values)
{
    fray_world *world = subject->world;
    fray_pool pool = (fray_pool)(FRAY_POOL_EP + resource);
    fr_records_settle(world, subject->index);
    fr_fixed drain =
        fr_min(fr_stat_of(world, subject->index, world->defs->pool_stats[pool].regen), 0);
    fr_pool_set(world, subject->index, pool,
                fr_saturate(values[0]) + fr_mul_div(drain, subject->absence, FR_SECOND));
}

static void read_hp_debt(const fr_record_subject *subject, fray_def none, const int64_t *values)
{
    (void)none;
    fr_records_settle(subject->world, subject->index);
    fr_hp_debt_set(subject->world, subject->index,
                   fr_saturate(values[0]) * subject->world->tick_rate);
}

static void read_spent_shield(const fr_record_subject *subject, fray_def aura,
                              const int64_t *values)
{
    fr_spent_shield_add(subject->world, subject->index, aura, values[0]);
}

/* Returns the pet, or FR_NOBODY if its time ran out during the absence. */
static fr_index read_pet(const fr_record_subject *owner, fray_def mob, const int64_t *values)
{
    fray_world *world = owner->world;
    fr_time left = fr_record_duration(values[1]) - owner->absence;
    if (values[1] && left <= 0) {
        return FR_NOBODY;
    }
    fr_spawn_request request = {
        .def = fr_defs_creature(world->defs, FRAY_KIND_MOB, mob),
        .at = fr_position_of(world, owner->index),
        .owner = fr_entity_at(world, owner->index),
        .stance = (fray_stance)fr_clamp(values[3], 0, FRAY_STANCE_AGGRESSIVE),
        .is_restored = values[4],
        .is_summon = values[0],
        .gives_no_rewards = values[5],
        .leaves = values[1] ? world->now + left : 0,
    };
    fr_index pet = fr_spawn(world, &request);
    if (pet != FR_NOBODY) {
        fr_pool_set(world, pet, FRAY_POOL_HP, fr_max(values[2], 1));
    }
    return pet;
}

#define NO_ID FRAY_KIND_WORLD

static const struct {
    fr_record_reader *read;
    fray_kind kind;
    bool is_timed;
} readers[] = {
    [FR_TAG_ITEM] = {read_item, FRAY_KIND_ITEM, false},
    [FR_TAG_BANKED] = {read_banked, FRAY_KIND_ITEM, false},
    [FR_TAG_PROTECTION] = {read_protection, NO_ID, true},
    [FR_TAG_ABILITY] = {read_ability, FRAY_KIND_ABILITY, false},
    [FR_TAG_COOLDOWN] = {fr_read_cooldown, FRAY_KIND_ABILITY, true},
    [FR_TAG_AURA] = {fr_read_aura, FRAY_KIND_AURA, true},
    [FR_TAG_AURA_TRIGGER] = {fr_read_trigger, FRAY_KIND_AURA, true},
    [FR_TAG_OWN_TRIGGER] = {fr_read_trigger, NO_ID, true},
    [FR_TAG_RECOVERY] = {fr_read_recovery, NO_ID, true},
    [FR_TAG_CONTROLS] = {fr_read_controls, NO_ID, true},
    [FR_TAG_EMOTION] = {fr_read_emotion, NO_ID, true},
    [FR_TAG_COMBAT] = {fr_read_combat, NO_ID, true},
    [FR_TAG_POOLS] = {read_pools, NO_ID, true},
    [FR_TAG_HP_DEBT] = {read_hp_debt, NO_ID, true},
    [FR_TAG_RESOURCE] = {read_resource, FRAY_KIND_RESOURCE, true},
    [FR_TAG_SPENT_SHIELD] = {read_spent_shield, FRAY_KIND_AURA, false},
};

/* False if its tag or its id is unknown. */
static bool use_record(const fr_record_subject *subject, const fr_record *entry, bool with_timed)
{
    fray_world *world = subject->world;
    if (entry->tag == FR_TAG_FLAG) {
        return fr_flag_store(world, subject->index, entry->id, entry->values[0]);
    }
    if (entry->tag == FR_TAG_STAT) {
        uint32_t stat = fr_id_find(&world->defs->stats, entry->id);
        if (stat != FR_NO_ID) {
            fr_stat_store(world, subject->index, stat, entry->values[0]);
        }
        return stat != FR_NO_ID;
    }
    if (entry->tag >= FR_COUNT(readers) || !readers[entry->tag].read ||
        (readers[entry->tag].is_timed && !with_timed)) {
        return false;
    }
    fray_kind kind = readers[entry->tag].kind;
    fray_def def = kind == NO_ID ? 0 : fray_defs_find(world->defs, kind, entry->id);
    if (def || kind == NO_ID) {
        readers[entry->tag].read(subject, def, entry->values);
    }
    return def || kind == NO_ID;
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

void fr_records_read(fr_archive *archive, fr_index index, bool with_timed, fr_time absence)
{
    fray_world *world = archive->world;
    const fr_record_subject owner = {archive, world, index, false, absence};
    fr_record_subject pet = {archive, world, FR_NOBODY, true, absence};
    bool is_pet_known = false; /* a pet whose mob is unknown is kept, with all its records */
    for (;;) {
        const uint8_t *start = archive->at;
        fr_record entry = {0};
        fr_record_archive(archive, &entry);
        if (entry.tag == FR_TAG_END || !fr_archive_check(archive, true)) {
            return;
        }
        bool is_of_pet = entry.tag == FR_TAG_PET || entry.tag / FR_TAG_OF_PET == 1;
        if (entry.tag == FR_TAG_PET) {
            fray_def mob = with_timed ? fray_defs_find(world->defs, FRAY_KIND_MOB, entry.id) : 0;
            is_pet_known = mob != 0;
            pet.index = mob ? read_pet(&owner, mob, entry.values) : FR_NOBODY;
        } else if (is_of_pet && pet.index != FR_NOBODY) {
            entry.tag -= FR_TAG_OF_PET;
            use_record(&pet, &entry, true);
        }
        if (is_of_pet ? !is_pet_known : !use_record(&owner, &entry, with_timed)) {
            keep(world, index, start, (size_t)(archive->at - start));
        }
    }
}
