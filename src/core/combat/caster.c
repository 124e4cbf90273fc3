/* What a caster remembers from cast to cast: cooldowns, its queue and its attack order. */
#include "archive/archive.h"
#include "combat/cast.h"
#include "combat/combat.h"
#include "combat/fighter.h"
#include "combat/protection.h"
#include "movement/movement.h"
#include "state/sheet.h"

/* The ability under which its cooldown is kept. */
static fray_def cooldown_key(const fray_world *world, fray_def ability)
{
    fray_def group = fr_defs_ability(world->defs, ability)->cooldown_group;
    return group ? group : ability;
}

static inline fr_cooldown *find_cooldown(const fray_world *world, fr_index index, fray_def ability)
{
    fray_def key = cooldown_key(world, ability);
    FR_EACH (fr_cooldown, cooldown, world->casters[index].cooldowns) {
        if (cooldown->ability == key) {
            return cooldown;
        }
    }
    return NULL;
}

fr_time fr_cooldown_end(const fray_world *world, fr_index index, fray_def ability)
{
    const fr_cooldown *cooldown = find_cooldown(world, index, ability);
    return cooldown ? cooldown->ready : 0;
}

void fr_cooldown_start(fray_world *world, fr_index index, fray_def ability, fr_time ready)
{
    fr_cooldown *cooldown = find_cooldown(world, index, ability);
    if (cooldown) {
        cooldown->ready = ready;
    } else {
        (void)FR_PUSH(&world->store, world->casters[index].cooldowns,
                      (fr_cooldown){cooldown_key(world, ability), ready});
    }
}

void fr_cooldowns_clear(fray_world *world, fr_index index)
{
    world->casters[index].cooldowns.count = 0;
}

void fr_cooldown_spend(fray_world *world, fr_index index, fray_def ability, fr_time at,
                       fr_time length)
{
    const fr_cooldown *cooldown = find_cooldown(world, index, ability);
    fr_time when_full = at - (fr_defs_ability(world->defs, ability)->charges - 1) * length;
    fr_time ready = cooldown ? fr_clamp(cooldown->ready, when_full, at) : when_full;
    fr_cooldown_start(world, index, ability, ready + length);
}

int32_t fr_cooldown_charges(const fray_world *world, fr_index index, fray_def ability)
{
    const fr_ability *def = fr_defs_ability(world->defs, ability);
    const fr_cooldown *cooldown = find_cooldown(world, index, ability);
    if (cooldown && cooldown->ready > world->now) {
        return 0;
    }
    if (!cooldown || def->charges == 1) {
        return def->charges;
    }
    fr_time length = FR_READ(world, def, cooldown, fr_scope_of(index, fr_target_of(world, index)));
    return (int32_t)fr_min((world->now - cooldown->ready) / fr_max(length, 1) + 1, def->charges);
}

fr_caster_extra *fr_caster_extra_edit(fray_world *world, fr_index index)
{
    fr_caster *caster = &world->casters[index];
    if (!caster->extra) {
        caster->extra = fr_store_allocate(&world->store, 1, sizeof *caster->extra);
    }
    return caster->extra;
}

void fr_caster_restore(fray_world *world, fr_index index, fr_time global_ready,
                       fr_time recovery_ends)
{
    fr_caster_extra *extra = fr_caster_extra_edit(world, index);
    world->casters[index].global_ready = global_ready;
    if (extra) {
        extra->recovery_ends = recovery_ends;
    }
}

void fr_caster_drop_defence(fray_world *world, fr_index index)
{
    if (world->casters[index].extra) {
        world->casters[index].extra->defence = 0;
    }
}

fray_refusal fr_caster_enqueue(fray_world *world, fr_index index, const fr_cast *cast)
{
    fr_caster_extra *extra = fr_caster_extra_edit(world, index);
    if (!extra || extra->queued.ability) {
        return FRAY_REFUSAL_STATE;
    }
    extra->queued = *cast;
    fr_timer_set(&world->cast_timers, index, 0);
    return FRAY_REFUSAL_NONE;
}

void fr_cast_set_attacking(fray_world *world, fr_index index, bool is_attacking)
{
    world->casters[index].is_attacking = is_attacking;
    fr_timer_set(&world->cast_timers, index, 0);
}

fray_refusal fr_attack_check(const fray_world *world, fr_index index, fr_index target)
{
    if (target == FR_NOBODY || world->entities[target].life == FR_LIFE_DEAD ||
        fr_is_hidden_from(world, target, index)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    if (!fr_is_hostile(world, index, target) || !fr_is_active(world, target) ||
        world->entities[target].is_evading) {
        return FRAY_REFUSAL_INVALID_TARGET;
    }
    return fr_is_active(world, index) ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_STATE;
}

void fr_attack_start(fray_world *world, fr_index index, fr_index target, bool sprint)
{
    fray_def attack = fr_attack_of(world, index);
    fr_respawn_protection_end(world, index);
    fr_fighter_set_target(world, index, target);
    fr_cast_set_attacking(world, index, true);
    fr_move_chase(world, index, target, attack ? fr_cast_range(world, index, attack) : 0,
                  FR_MOVE_USE_SLOTS | (sprint ? FR_MOVE_SPRINT : 0));
}

void fr_caster_free(fray_world *world, fr_index index)
{
    fr_caster *caster = &world->casters[index];
    FR_FREE(&world->store, caster->cooldowns);
    fr_store_free(&world->store, caster->extra, 1, sizeof *caster->extra);
}

static void archive_cast(fr_archive *archive, fr_cast *cast)
{
    bool has_item = cast->item != 0;
    fr_archive_def(archive, FRAY_KIND_ABILITY, &cast->ability);
    fr_archive_bool(archive, &has_item);
    fr_archive_def(archive, FRAY_KIND_ITEM, &cast->item);
    fr_archive_entity(archive, &cast->target);
    fr_archive_position(archive, &cast->point);
    fr_archive_u32(archive, &cast->order);
    fr_archive_bool(archive, &cast->has_point);
    fr_archive_bool(archive, &cast->is_repeat);
    fr_archive_bool(archive, &cast->is_silent);
    if (fr_archive_is_loading(archive) && (!cast->ability || (has_item && !cast->item))) {
        *cast = (fr_cast){0};
    }
}

void fr_caster_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_caster *caster = &world->casters[index];
    fr_caster_extra extra = *fr_caster_extra_of(caster);
    archive_cast(archive, &caster->cast);
    archive_cast(archive, &extra.queued);
    fr_archive_moment(archive, &caster->started);
    fr_archive_moment(archive, &caster->due);
    fr_archive_u8(archive, &caster->stage, FR_CAST_CHANNELLING);
    fr_archive_bool(archive, &caster->has_paid);
    fr_archive_bool(archive, &caster->is_attacking);
    fr_archive_bool(archive, &caster->is_rooted_by_cast);
    fr_archive_def(archive, FRAY_KIND_ABILITY, &extra.defence);
    fr_archive_moment(archive, &extra.defence_ends);
    fr_archive_moment(archive, &extra.recovery_ends);
    fr_archive_moment(archive, &caster->global_ready);
    FR_ARCHIVE_LIST(archive, caster->cooldowns);
    FR_EACH (fr_cooldown, cooldown, caster->cooldowns) {
        fr_archive_def(archive, FRAY_KIND_ABILITY, &cooldown->ability);
        fr_archive_time(archive, &cooldown->ready);
    }
    if (fr_archive_is_loading(archive)) {
        caster->is_rooted_by_cast &= fr_is_casting(world, index);
        if (fr_is_casting(world, index)) {
            /* A damaged save could put this far in the past, and a channel would then fire every
             * missed pulse. */
            caster->due = fr_max(caster->due, world->now - FR_SECOND);
        }
        bool has_extra =
            extra.queued.ability || extra.defence || extra.defence_ends || extra.recovery_ends;
        if (has_extra && fr_caster_extra_edit(world, index)) {
            *caster->extra = extra;
        }
    }
}
