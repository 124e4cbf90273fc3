#include "combat/protection.h"

#include "archive/archive.h"
#include "combat/aura.h"
#include "combat/fighter.h"
#include "combat/queues.h"
#include "combat/vitals.h"
#include "movement/movement.h"
#include "state/sheet.h"

bool fr_is_blocked(const fray_world *world, fr_index index, fray_def ability)
{
    if (!world->vitals[index].has_block) {
        return false;
    }
    fr_effect_cursor cursor;
    fr_effect_cursor_start(&cursor, FR_EFFECT_BIT(FRAY_EFFECT_BLOCK));
    for (const fr_effect *effect; (effect = fr_aura_next_effect(world, index, &cursor));) {
        if (fr_lists_meet(effect->tags, fr_defs_ability(world->defs, ability)->tags)) {
            return true;
        }
    }
    return false;
}

static bool is_immune(const fray_world *world, fr_index index, fr_number_list tags,
                      uint32_t school_stat)
{
    fr_effect_cursor cursor;
    fr_effect_cursor_start(&cursor, FR_EFFECT_BIT(FRAY_EFFECT_IMMUNE));
    for (const fr_effect *effect; (effect = fr_aura_next_effect(world, index, &cursor));) {
        if (effect->tags.count + effect->resistances.count == 0 ||
            fr_lists_meet(effect->tags, tags) || fr_list_has(effect->resistances, school_stat)) {
            return true;
        }
    }
    return false;
}

bool fr_is_immune_to_tags(const fray_world *world, fr_index index, fr_number_list tags)
{
    return world->vitals[index].has_immunity && is_immune(world, index, tags, FR_NO_STAT);
}

bool fr_is_immune_to_school(const fray_world *world, fr_index index, uint32_t school_stat)
{
    return world->vitals[index].has_immunity &&
           is_immune(world, index, (fr_number_list){0}, school_stat);
}

bool fr_is_out_of_notice(const fray_world *world, fr_index index, fr_index observer)
{
    if (!fr_is_hostile(world, index, observer)) {
        return false;
    }
    fr_effect_cursor cursor;
    fr_effect_cursor_start(&cursor, FR_EFFECT_BIT(FRAY_EFFECT_HIDDEN));
    for (const fr_effect *effect; (effect = fr_aura_next_effect(world, index, &cursor));) {
        if (effect->distance == 0 ||
            !fr_is_within(world, fr_position_of(world, index), fr_position_of(world, observer),
                          effect->distance)) {
            return true;
        }
    }
    return false;
}

void fr_shake_off_enemies(fray_world *world, fr_index index)
{
    const fr_entity_list *npcs = &world->fighters[index].engaged_npcs;
    for (uint32_t i = npcs->count; i-- > 0;) {
        fr_index npc = fray_entity_index(npcs->items[i]);
        if (fr_is_out_of_notice(world, index, npc)) {
            fr_threat_remove(world, npc, index);
        }
    }
}

fr_index fr_fear_source(const fray_world *world, fr_index index)
{
    fr_index newest = FR_NOBODY;
    fr_effect_cursor cursor;
    fr_effect_cursor_start(&cursor, FR_EFFECT_BIT(FRAY_EFFECT_FLEE));
    while (fr_aura_next_effect(world, index, &cursor)) {
        newest = fr_index_of(world, cursor.instance->source);
    }
    return newest;
}

const fr_entity_list *fr_feared_creatures(const fray_world *world)
{
    return &world->combat->feared;
}

bool fr_is_hindered(const fray_world *world, fr_index index, fr_index source)
{
    fr_effect_cursor cursor;
    fr_effect_cursor_start(&cursor, FR_EFFECTS_WITH(FR_CONTROL | FR_HINDERS));
    while (fr_aura_next_effect(world, index, &cursor)) {
        fr_index enemy = fr_index_of(world, cursor.instance->source);
        if (!fr_is_active(world, enemy) || !fr_is_hostile(world, index, enemy)) {
            continue;
        }
        /* One with no end holds only an NPC in its fight, or a player could never leave combat. */
        bool has_end = cursor.instance->expires != FR_NEVER;
        if (source != FR_NOBODY
                ? enemy == source && has_end
                : !world->entities[index].is_player || (has_end && fr_is_fighting(world, enemy))) {
            return true;
        }
    }
    return false;
}

void fr_respawn_protection_start(fray_world *world, fr_index index, fr_time duration)
{
    fr_sheet *sheet = duration > 0 ? fr_sheet_edit(world, index) : NULL;
    if (sheet) {
        sheet->protected_until = world->now + duration;
        world->entities[index].is_protected = true;
        fr_timer_set(&world->upkeep_timers, index, 0);
    }
}

void fr_respawn_protection_end(fray_world *world, fr_index index)
{
    if (world->entities[index].is_protected) {
        world->entities[index].is_protected = false;
        world->sheets[index]->protected_until = 0;
    }
}

fr_time fr_respawn_protection_upkeep(fray_world *world, fr_index index)
{
    if (!world->entities[index].is_protected) {
        return FR_NEVER;
    }
    fr_time until = world->sheets[index]->protected_until;
    if (until <= world->now) {
        fr_respawn_protection_end(world, index);
    }
    return until;
}

void fr_respawn_protection_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_time until = fr_sheet_of(world, index)->protected_until;
    fr_archive_moment(archive, &until);
    fr_sheet *sheet = until && fr_archive_is_loading(archive) ? fr_sheet_edit(world, index) : NULL;
    if (sheet) {
        sheet->protected_until = until;
        world->entities[index].is_protected = true;
    }
}
