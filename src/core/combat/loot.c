/* A dead NPC's inventory is its corpse's loot. */
#include "combat/death.h"

#include "combat/equipment.h"
#include "combat/inventory.h"
#include "expr/expr.h"
#include "state/events.h"

bool fr_has_loot(const fray_world *world, fr_index index)
{
    const fr_entity_info *info = &world->entities[index];
    return info->life == FR_LIFE_DEAD && !info->is_player &&
           fr_sheet_of(world, index)->inventory.count > 0;
}

/* 0 for nothing. */
static fray_def pick_item(fray_world *world, const fr_loot *loot)
{
    fr_fixed total = 0;
    for (size_t i = 0; i < loot->one_of_count; i++) {
        total += loot->one_of[i].weight;
    }
    fr_fixed rest = total ? fr_random_between(&world->random, 0, total - 1) : 0;
    for (size_t i = 0; i < loot->one_of_count; i++) {
        rest -= loot->one_of[i].weight;
        if (rest < 0) {
            return loot->one_of[i].item;
        }
    }
    return loot->item;
}

static void roll_drops(fray_world *world, fr_scope scope, fray_drops *drops)
{
    const fr_creature *def = fr_def_of(world, scope.self);
    for (size_t i = 0; i < def->loot_count; i++) {
        const fr_loot *loot = &def->loot[i];
        bool is_lucky = fr_random_chance(&world->random, FR_ROLL(world, loot, chance, scope));
        fray_def item = is_lucky ? pick_item(world, loot) : 0;
        if (item) {
            int64_t count = fr_random_between(&world->random, loot->min_count, loot->max_count);
            drops->drops[drops->count++] = (fray_drop){item, (int32_t)count};
        }
    }
}

/* 0 for a creature that was given no name of its own. */
static uint64_t hash_name(const fray_world *world, fr_index index)
{
    uint64_t hash = 0;
    for (const char *byte = fr_sheet_of(world, index)->name; byte && *byte; byte++) {
        hash = fr_mix(hash + (uint8_t)*byte);
    }
    return hash;
}

/* A player who has left and come back is another entity, with the same name. */
static bool is_looter(const fray_world *world, fr_index index, const fr_sheet *corpse)
{
    fr_index looter = fr_index_of(world, corpse->looter);
    return looter != FR_NOBODY ? looter == index
                               : world->entities[index].is_player && corpse->looter_name != 0 &&
                                     corpse->looter_name == hash_name(world, index);
}

static void reserve_for(fray_world *world, fr_index corpse, fr_index credit)
{
    fr_sheet *sheet = world->sheets[corpse];
    if (sheet && credit != FR_NOBODY && world->entities[credit].is_player) {
        sheet->looter = fr_entity_at(world, credit);
        sheet->looter_name = hash_name(world, credit);
        sheet->looter_party = fr_sheet_of(world, credit)->party;
        sheet->loot_opens = world->now + world->settings->loot_lock_time;
    }
}

void fr_loot_roll(fray_world *world, fr_index corpse, fr_index credit)
{
    fr_equipment_strip(world, corpse); /* what it carried is not what it drops */
    if (world->entities[corpse].gives_no_rewards) {
        return;
    }
    fray_drops drops = {.victim = fr_entity_at(world, corpse),
                        .credited = fr_entity_at(world, credit)};
    roll_drops(world, fr_scope_of(corpse, credit), &drops);
    if (world->host.resolve_drops) {
        world->host.resolve_drops(world->host.context, world, &drops);
    }
    for (size_t i = 0; i < drops.count && i < FRAY_MAX_DROPS; i++) {
        const fray_drop *drop = &drops.drops[i];
        int64_t added = fray_defs_item(world->defs, drop->item)
                            ? fr_item_add(world, corpse, drop->item, drop->count)
                            : 0;
        if (added > 0) {
            fray_event *event = fr_emit(world, FRAY_EVENT_DROP, credit, corpse);
            event->item = drop->item;
            event->value = added;
        }
    }
    reserve_for(world, corpse, credit);
}

fray_refusal fr_loot_check(const fray_world *world, fr_index index, fr_index corpse, fray_def item)
{
    if (corpse == FR_NOBODY) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    if (world->entities[corpse].life != FR_LIFE_DEAD || world->entities[corpse].is_player) {
        return FRAY_REFUSAL_INVALID_TARGET;
    }
    const fr_sheet *sheet = fr_sheet_of(world, corpse);
    if (sheet->inventory.count == 0 || (item && fr_item_count(world, corpse, item) == 0)) {
        return FRAY_REFUSAL_NO_ITEM;
    }
    bool is_in_party =
        sheet->looter_party != 0 && sheet->looter_party == fr_sheet_of(world, index)->party;
    bool is_open = world->now >= sheet->loot_opens || is_looter(world, index, sheet) || is_in_party;
    return is_open ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_NOT_YOURS;
}

/* Only what fitted leaves the corpse, so that no item is ever lost or doubled. */
void fr_loot_take(fray_world *world, fr_index index, fr_index corpse, fray_def item)
{
    const fr_sheet *sheet = fr_sheet_of(world, corpse);
    for (uint32_t i = 0; i < sheet->inventory.count;) {
        fr_item_stack stack = sheet->inventory.items[i];
        int64_t taken =
            !item || stack.item == item ? fr_item_add(world, index, stack.item, stack.count) : 0;
        i += taken < stack.count;
        if (taken > 0) {
            fr_item_subtract(world, corpse, stack.item, taken);
            fray_event *event = fr_emit(world, FRAY_EVENT_ITEM, corpse, index);
            event->item = stack.item;
            event->value = taken;
        }
    }
}
