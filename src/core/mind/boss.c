#include "mind/boss.h"

#include "archive/archive.h"
#include "combat/equipment.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/vitals.h"
#include "mind/emotion.h"
#include "mind/extra.h"
#include "state/names.h"

#define COPY_LIST(store, to, from)                 \
    for (uint32_t i = 0; i < (from).count; i++) {  \
        (void)FR_PUSH(store, to, (from).items[i]); \
    }

static fr_boss_snapshot *snapshot_of(const fray_world *world, fr_index npc)
{
    fr_mind_extra *extra = world->minds[npc].extra;
    return extra && extra->boss.is_taken ? &extra->boss : NULL;
}

void fr_boss_on_threat_change(fray_world *world, fr_index npc)
{
    if (!fr_def_of(world, npc)->boss || world->fighters[npc].threats.count == 0 ||
        snapshot_of(world, npc)) {
        return;
    }
    fr_mind_extra *extra = fr_extra_edit(world, npc);
    if (extra) {
        const fr_sheet *sheet = fr_sheet_of(world, npc);
        extra->boss.is_taken = true;
        COPY_LIST(&world->store, extra->boss.flags, sheet->flags)
        COPY_LIST(&world->store, extra->boss.stat_changes, sheet->stat_changes)
        COPY_LIST(&world->store, extra->boss.learned_abilities, sheet->learned_abilities)
        COPY_LIST(&world->store, extra->boss.inventory, sheet->inventory)
    }
}

bool fr_boss_has_won(const fray_world *world, fr_index npc)
{
    return snapshot_of(world, npc) && world->fighters[npc].threats.count == 0 &&
           fr_is_active(world, npc);
}

/* A sheet never drops a flag, a stat change or an ability, so these three walk the sheet. */

static void restore_flags(fray_world *world, fr_index npc, const fr_boss_snapshot *snapshot)
{
    FR_EACH (const fr_flag, flag, fr_sheet_of(world, npc)->flags) {
        int64_t value = 0;
        FR_EACH (const fr_flag, saved, snapshot->flags) {
            value = saved->name == flag->name ? saved->value : value;
        }
        if (flag->value != value) {
            fr_flag_set(world, npc, fr_name_text(world, flag->name), value);
        }
    }
}

static void restore_stats(fray_world *world, fr_index npc, const fr_boss_snapshot *snapshot)
{
    FR_EACH (const fr_stat_change, change, fr_sheet_of(world, npc)->stat_changes) {
        fr_fixed amount = 0;
        FR_EACH (const fr_stat_change, saved, snapshot->stat_changes) {
            amount = saved->stat == change->stat ? saved->amount : amount;
        }
        if (change->amount != amount) {
            fr_stat_add(world, npc, change->stat, amount - change->amount);
        }
    }
}

static void restore_abilities(fray_world *world, fr_index npc, const fr_boss_snapshot *snapshot)
{
    FR_EACH (const fr_learned_ability, learned, fr_sheet_of(world, npc)->learned_abilities) {
        bool is_known = fr_is_innate_ability(fr_def_of(world, npc), learned->ability);
        FR_EACH (const fr_learned_ability, saved, snapshot->learned_abilities) {
            is_known = saved->ability == learned->ability ? saved->is_known : is_known;
        }
        fr_learn(world, npc, learned->ability, is_known);
    }
}

static void restore_inventory(fray_world *world, fr_index npc, const fr_boss_snapshot *snapshot)
{
    for (uint32_t i = fr_sheet_of(world, npc)->inventory.count; i-- > 0;) {
        fr_item_stack held = fr_sheet_of(world, npc)->inventory.items[i];
        FR_EACH (const fr_item_stack, saved, snapshot->inventory) {
            held.count -= saved->item == held.item ? saved->count : 0;
        }
        if (held.count > 0) {
            (void)fr_item_take(world, npc, held.item, held.count);
        }
    }
    FR_EACH (const fr_item_stack, saved, snapshot->inventory) {
        if (!saved->item) {
            continue; /* a reload has removed it from the content */
        }
        int64_t missing = saved->count - fr_item_count(world, npc, saved->item);
        if (missing > 0) {
            fr_item_give(world, npc, saved->item, missing);
        }
        if (saved->worn && !fr_is_equipped(world, npc, saved->item)) {
            fr_item_wear(world, npc, saved->item);
        }
    }
    fr_item_refill_shields(world, npc);
}

void fr_boss_reset(fray_world *world, fr_index npc)
{
    const fr_boss_snapshot *snapshot = snapshot_of(world, npc);
    if (!snapshot) {
        return;
    }
    restore_flags(world, npc, snapshot);
    restore_stats(world, npc, snapshot);
    restore_abilities(world, npc, snapshot);
    restore_inventory(world, npc, snapshot);
    fr_cooldowns_clear(world, npc);
    fr_emotion_reset(world, npc);
    fr_boss_end_attempt(world, npc);
}

void fr_boss_end_attempt(fray_world *world, fr_index npc)
{
    fr_mind_extra *extra = world->minds[npc].extra;
    if (extra) {
        extra->boss.is_taken = false;
        FR_FREE(&world->store, extra->boss.flags);
        FR_FREE(&world->store, extra->boss.stat_changes);
        FR_FREE(&world->store, extra->boss.learned_abilities);
        FR_FREE(&world->store, extra->boss.inventory);
    }
}

static void archive_count(fr_archive *archive, int64_t *count)
{
    fr_archive_i64(archive, count);
    fr_archive_check(archive, *count >= -FR_COUNT_MAX && *count <= FR_COUNT_MAX);
}

void fr_boss_snapshot_archive(fr_archive *archive, fr_boss_snapshot *snapshot)
{
    fr_archive_bool(archive, &snapshot->is_taken);
    if (!snapshot->is_taken) {
        return;
    }
    FR_ARCHIVE_LIST(archive, snapshot->flags);
    FR_EACH (fr_flag, flag, snapshot->flags) {
        fr_archive_name(archive, &flag->name);
        archive_count(archive, &flag->value);
    }
    FR_ARCHIVE_LIST(archive, snapshot->stat_changes);
    FR_EACH (fr_stat_change, change, snapshot->stat_changes) {
        fr_archive_stat(archive, &change->stat);
        fr_archive_fixed(archive, &change->amount);
    }
    FR_ARCHIVE_LIST(archive, snapshot->learned_abilities);
    FR_EACH (fr_learned_ability, learned, snapshot->learned_abilities) {
        fr_archive_def(archive, FRAY_KIND_ABILITY, &learned->ability);
        fr_archive_bool(archive, &learned->is_known);
    }
    FR_ARCHIVE_LIST(archive, snapshot->inventory);
    FR_EACH (fr_item_stack, stack, snapshot->inventory) {
        fr_archive_def(archive, FRAY_KIND_ITEM, &stack->item);
        archive_count(archive, &stack->count);
        fr_archive_u8(archive, &stack->worn, UINT8_MAX);
    }
}
