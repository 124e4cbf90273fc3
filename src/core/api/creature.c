/* Creatures as the host reads them. */
#include "fray/creature.h"

#include "base/sized.h"
#include "combat/aura.h"
#include "combat/aura_values.h"
#include "combat/death.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/protection.h"
#include "combat/vitals.h"
#include "fray/economy.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "state/names.h"

static fr_index find(const fray_world *world, fray_entity entity)
{
    return world ? fr_index_of(world, entity) : FR_NOBODY;
}

static double remaining(const fray_world *world, fr_time until)
{
    return until > world->now ? fr_time_out(until - world->now) : 0;
}

static double pool_out(const fray_world *world, fr_pool_units drops)
{
    return (double)drops / (double)(FR_ONE * world->tick_rate);
}

static uint32_t flag_if(bool is_set, uint32_t flag)
{
    return is_set ? flag : 0;
}

static uint32_t flags_of(const fray_world *world, fr_index index)
{
    const fr_entity_info *info = &world->entities[index];
    const fr_body *body = &world->bodies[index];
    const fr_vitals *vitals = &world->vitals[index];
    const fr_caster *caster = &world->casters[index];
    const fr_caster_extra *extra = fr_caster_extra_of(caster);
    return flag_if(info->is_player, FRAY_IS_PLAYER) | flag_if(body->is_moving, FRAY_IS_MOVING) |
           flag_if(body->is_sprinting, FRAY_IS_SPRINTING) |
           flag_if(body->is_flying, FRAY_IS_FLYING) | flag_if(vitals->is_stunned, FRAY_IS_STUNNED) |
           flag_if(vitals->is_rooted, FRAY_IS_ROOTED) | flag_if(vitals->is_feared, FRAY_IS_FEARED) |
           flag_if(info->is_hidden, FRAY_IS_HIDDEN) |
           flag_if(info->is_protected, FRAY_IS_PROTECTED) |
           flag_if(body->is_locked, FRAY_IS_LOCKED) | flag_if(info->is_evading, FRAY_IS_EVADING) |
           flag_if(!fr_bits_has(world->awake, index), FRAY_IS_ASLEEP) |
           flag_if(caster->is_attacking, FRAY_IS_ATTACKING) |
           flag_if(extra->defence && extra->defence_ends > world->now, FRAY_IS_DEFENDING) |
           flag_if(info->life == FR_LIFE_DEAD && fr_has_loot(world, index), FRAY_HAS_LOOT) |
           flag_if(!info->is_player && fr_def_of(world, index)->dialogue, FRAY_HAS_DIALOGUE);
}

/* A player's target may have despawned since the last upkeep. */
static fray_entity target_of(const fray_world *world, fr_index index)
{
    return fr_entity_at(world, fr_target_of(world, index));
}

bool fray_creature_exists(const fray_world *world, fray_entity entity)
{
    return find(world, entity) != FR_NOBODY;
}

static void describe_cast(const fray_world *world, fr_index index, fray_creature *creature)
{
    const fr_caster *caster = &world->casters[index];
    creature->global_cooldown_remaining = remaining(world, caster->global_ready);
    if (!fr_is_casting(world, index)) {
        creature->casting = 0;
        creature->cast_target = (fray_entity){0};
        creature->cast_duration = creature->cast_remaining = 0;
        return;
    }
    const fr_ability *ability = fr_defs_ability(world->defs, caster->cast.ability);
    const fr_time lengths[] = {
        [FR_CAST_WINDING] =
            ability->cast_time_formula ? caster->due - caster->started : ability->cast_time,
        [FR_CAST_CHARGING] = ability->charge_time,
        [FR_CAST_CHANNELLING] = ability->channel_time,
    };
    creature->casting = caster->cast.ability;
    creature->cast_target = caster->cast.target;
    creature->cast_duration = fr_time_out(lengths[caster->stage]);
    creature->cast_remaining = remaining(world, caster->started + lengths[caster->stage]);
}

static void describe_pools(const fray_world *world, fr_index index, fray_creature *creature)
{
    const fr_pool *pools = fr_pool_of(world, index, 0);
    creature->hp = pool_out(world, fr_pool_units_of(world, index, FRAY_POOL_HP));
    creature->mp = pool_out(world, fr_pool_units_of(world, index, FRAY_POOL_MP));
    creature->ep = pool_out(world, fr_pool_units_of(world, index, FRAY_POOL_EP));
    creature->hp_max = pool_out(world, pools[FRAY_POOL_HP].max);
    creature->mp_max = pool_out(world, pools[FRAY_POOL_MP].max);
    creature->ep_max = pool_out(world, pools[FRAY_POOL_EP].max);
}

/* Sets every member but the size, in place: a host may ask about everyone in every tick. */
static void describe(const fray_world *world, fr_index index, fray_creature *restrict creature)
{
    const fr_body *body = &world->bodies[index];
    const fr_fighter *fighter = &world->fighters[index];
    bool will_respawn = fighter->state == FRAY_COMBAT_DEAD && world->entities[index].is_player;
    creature->kind = fr_def_of(world, index)->kind;
    creature->def = fr_def_of(world, index)->number;
    creature->name = fr_name_of(world, index);
    creature->faction = world->defs->factions.names.items[world->entities[index].faction];
    creature->flags = flags_of(world, index);
    creature->position = fr_point_out(body->position);
    creature->facing = fr_point_out(body->facing);
    creature->height = fr_length_out(fr_position_of(world, index).height);
    creature->radius = fr_length_out(body->radius);
    creature->size = body->size;
    creature->speed = fr_length_out(body->speed);
    creature->emotion = world->vitals[index].emotion;
    creature->behavior = fr_behavior_of(world, index);
    creature->combat = fighter->state;
    creature->posture = fr_posture_of(world, index);
    creature->disengage_remaining =
        fighter->state == FRAY_COMBAT_DISENGAGING ? remaining(world, fighter->state_ends) : 0;
    creature->respawn_remaining = will_respawn ? remaining(world, fighter->state_ends) : 0;
    creature->target = target_of(world, index);
    creature->owner = world->identities[index].owner;
    creature->party = fr_sheet_of(world, index)->party;
    creature->attack = fr_attack_of(world, index);
    creature->last_input = fr_input_last(world, index);
    creature->waiting_inputs = fr_input_count(world, index);
    creature->sheet_revision = fr_sheet_of(world, index)->revision;
    describe_pools(world, index, creature);
    describe_cast(world, index, creature);
}

fray_status fray_creature_get(const fray_world *world, fray_entity entity, fray_creature *creature)
{
    fr_index index = find(world, entity);
    if (index != FR_NOBODY && fr_sized_check(creature, sizeof *creature) == sizeof *creature) {
        describe(world, index, creature);
        return FRAY_OK;
    }
    fray_creature whole = {0};
    if (index != FR_NOBODY) {
        describe(world, index, &whole);
    }
    if (!world || !fr_sized_write(creature, &whole, sizeof whole)) {
        return FRAY_ERROR_ARGUMENT;
    }
    return index == FR_NOBODY ? FRAY_ERROR_STALE : FRAY_OK;
}

static void read_look(const fray_world *world, fr_index index, fray_look *look)
{
    const fr_body *body = &world->bodies[index];
    *look = (fray_look){
        .entity = fr_entity_at(world, index),
        .target = target_of(world, index),
        .x = (float)fr_length_out(body->position.x),
        .y = (float)fr_length_out(body->position.y),
        .height = (float)fr_length_out(fr_position_of(world, index).height),
        .facing_x = (float)fr_length_out(body->facing.x),
        .facing_y = (float)fr_length_out(body->facing.y),
        .hp = (float)pool_out(world, fr_pool_units_of(world, index, FRAY_POOL_HP)),
        .hp_max = (float)pool_out(world, fr_pool_of(world, index, FRAY_POOL_HP)->max),
        .flags = flags_of(world, index),
        .casting = world->casters[index].cast.ability,
        .aura_revision = world->aura_sets[index].revision,
        .emotion = world->vitals[index].emotion,
        .behavior = (uint8_t)fr_behavior_of(world, index),
        .combat = world->fighters[index].state,
        .posture = (uint8_t)fr_posture_of(world, index),
    };
}

size_t fray_world_looks(const fray_world *world, fray_look *looks, size_t capacity)
{
    size_t count = world ? world->index_limit : 0;
    for (fr_index index = 0; looks && index < count && index < capacity; index++) {
        if (world->entities[index].life == FR_LIFE_GONE) {
            looks[index] = (fray_look){0};
        } else {
            read_look(world, index, &looks[index]);
        }
    }
    return count;
}

bool fray_creature_look(const fray_world *world, fray_entity entity, fray_look *look)
{
    fr_index index = find(world, entity);
    if (look && index != FR_NOBODY) {
        read_look(world, index, look);
    } else if (look) {
        *look = (fray_look){0};
    }
    return index != FR_NOBODY;
}

static fray_aura_state describe_aura(const fray_world *world, const fr_aura_instance *instance)
{
    const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
    bool expires = instance->expires != FR_NEVER;
    fr_fixed absorb = 0;
    for (size_t i = 0; i < aura->effect_count; i++) {
        absorb += aura->effects[i].type == FRAY_EFFECT_ABSORB ? instance->amounts[i] : 0;
    }
    return (fray_aura_state){
        .aura = instance->aura,
        .stacks = instance->stacks,
        .source = instance->source,
        .duration = expires ? fr_time_out(fr_aura_duration(aura, instance->amounts)) : FRAY_UNSET,
        .remaining = expires ? remaining(world, instance->expires) : FRAY_UNSET,
        .absorb = fr_fixed_out(absorb),
        .is_suppressed = instance->is_suppressed,
    };
}

size_t fray_creature_auras(const fray_world *world, fray_entity entity, fray_aura_state *auras,
                           size_t capacity)
{
    fr_index index = find(world, entity);
    size_t count = index == FR_NOBODY ? 0 : world->aura_sets[index].auras.count;
    for (size_t i = 0; auras && i < count && i < capacity; i++) {
        auras[i] = describe_aura(world, &world->aura_sets[index].auras.items[i]);
    }
    return count;
}

size_t fray_creature_threats(const fray_world *world, fray_entity entity, fray_threat *threats,
                             size_t capacity)
{
    fr_index index = find(world, entity);
    size_t count = index == FR_NOBODY ? 0 : world->fighters[index].threats.count;
    for (size_t i = 0; threats && i < count && i < capacity; i++) {
        const fr_threat *threat = &world->fighters[index].threats.items[i];
        threats[i] =
            (fray_threat){.entity = threat->entity, .amount = fr_fixed_out(threat->amount)};
    }
    return count;
}

size_t fray_creature_pools(const fray_world *world, fray_entity entity, fray_pool_state *pools,
                           size_t capacity)
{
    fr_index index = find(world, entity);
    size_t count = 0;
    for (uint32_t i = 0; index != FR_NOBODY && i < world->pool_count; i++) {
        if (!(fr_def_of(world, index)->pools >> i & 1)) {
            continue;
        }
        const fr_pool *pool = fr_pool_of(world, index, (fray_pool)i);
        if (pools && count < capacity) {
            pools[count] = (fray_pool_state){
                .pool = i,
                .value = pool_out(world, fr_pool_units_of(world, index, (fray_pool)i)),
                .max = pool_out(world, pool->max),
                .regen = fr_fixed_out(pool->rate)};
        }
        count++;
    }
    return count;
}

double fray_creature_cost(const fray_world *world, fray_entity entity, fray_def ability,
                          uint32_t pool)
{
    fr_index index = find(world, entity);
    if (index == FR_NOBODY || !fray_defs_ability(world->defs, ability)) {
        return 0;
    }
    const fr_ability *def = fr_defs_ability(world->defs, ability);
    fr_index target = def->target == FRAY_TARGET_SELF ? index : fr_target_of(world, index);
    for (size_t i = 0; i < def->cost_count; i++) {
        if (def->cost[i].pool == pool) {
            return fr_fixed_out(FR_READ(world, &def->cost[i], amount, fr_scope_of(index, target)));
        }
    }
    return 0;
}

size_t fray_creature_abilities(const fray_world *world, fray_entity entity,
                               fray_ability_state *abilities, size_t capacity)
{
    fr_index index = find(world, entity);
    uint32_t cursor = 0;
    size_t count = 0;
    fray_def ability = index == FR_NOBODY ? 0 : fr_next_ability(world, index, &cursor);
    for (; ability; ability = fr_next_ability(world, index, &cursor)) {
        if (abilities && count < capacity) {
            abilities[count] =
                (fray_ability_state){.ability = ability,
                                     .cooldown_remaining = remaining(
                                         world, fr_cast_own_ready_time(world, index, ability)),
                                     .charges = fr_cooldown_charges(world, index, ability)};
        }
        count++;
    }
    return count;
}

static size_t list_items(const fray_world *world, const fr_bag *bag, fray_item_state *items,
                         size_t capacity)
{
    for (size_t i = 0; items && i < bag->count && i < capacity; i++) {
        const fr_item_stack *stack = &bag->items[i];
        items[i] = (fray_item_state){
            .instance = stack->instance,
            .item = stack->item,
            .id = fray_defs_id(world->defs, FRAY_KIND_ITEM, stack->item),
            .count = stack->count,
            .slot = stack->worn ? fr_defs_item(world->defs, stack->item)->slot : NULL,
            .worn = stack->worn,
        };
    }
    return bag->count;
}

size_t fray_creature_items(const fray_world *world, fray_entity entity, fray_item_state *items,
                           size_t capacity)
{
    fr_index index = find(world, entity);
    return index == FR_NOBODY
               ? 0
               : list_items(world, &fr_sheet_of(world, index)->inventory, items, capacity);
}

size_t fray_creature_bank(const fray_world *world, fray_entity entity, fray_item_state *items,
                          size_t capacity)
{
    fr_index index = find(world, entity);
    return index == FR_NOBODY
               ? 0
               : list_items(world, &fr_sheet_of(world, index)->bank, items, capacity);
}

size_t fray_creature_flags(const fray_world *world, fray_entity entity, fray_flag_state *flags,
                           size_t capacity)
{
    fr_index index = find(world, entity);
    return index == FR_NOBODY
               ? 0
               : fr_flags_list(world, &fr_sheet_of(world, index)->flags, flags, capacity);
}

size_t fray_creature_pets(const fray_world *world, fray_entity entity, fray_entity *pets,
                          size_t capacity)
{
    fr_index index = find(world, entity);
    size_t count = index == FR_NOBODY ? 0 : fr_sheet_of(world, index)->pets.count;
    for (size_t i = 0; pets && i < count && i < capacity; i++) {
        pets[i] = fr_sheet_of(world, index)->pets.items[i];
    }
    return count;
}

fray_status fray_creature_stat(const fray_world *world, fray_entity entity, const char *stat,
                               double *base, double *current)
{
    fr_index index = find(world, entity);
    uint32_t number = index == FR_NOBODY ? FR_NO_ID : fr_id_find(&world->defs->stats, stat);
    if (base) {
        *base = number == FR_NO_ID ? 0 : fr_fixed_out(fr_base_stat_of(world, index, number));
    }
    if (current) {
        *current = number == FR_NO_ID ? 0 : fr_fixed_out(fr_stat_of(world, index, number));
    }
    if (index == FR_NOBODY) {
        return FRAY_ERROR_STALE;
    }
    return number == FR_NO_ID ? FRAY_ERROR_NOT_FOUND : FRAY_OK;
}

int64_t fray_creature_flag(const fray_world *world, fray_entity entity, const char *name)
{
    fr_index index = find(world, entity);
    return index == FR_NOBODY ? 0 : fr_flag_get(world, index, name);
}

bool fray_creature_is_hostile(const fray_world *world, fray_entity entity, fray_entity other)
{
    fr_index a = find(world, entity);
    fr_index b = find(world, other);
    return a != FR_NOBODY && b != FR_NOBODY && fr_is_hostile(world, a, b);
}

bool fray_creature_is_hidden_from(const fray_world *world, fray_entity entity, fray_entity observer)
{
    fr_index index = find(world, entity);
    fr_index other = find(world, observer);
    return index != FR_NOBODY && other != FR_NOBODY && fr_is_hidden_from(world, index, other);
}

bool fray_formula_range(const fray_world *world, uint32_t formula, fray_entity self,
                        fray_entity target, double *low, double *high)
{
    fr_index index = find(world, self);
    fr_fixed least = 0;
    fr_fixed most = 0;
    bool is_known = index != FR_NOBODY && formula > 0 && formula <= world->defs->formulas.count &&
                    fr_formula_range(world, world->defs->formulas.items[formula - 1],
                                     fr_scope_of(index, find(world, target)), &least, &most);
    if (low) {
        *low = fr_fixed_out(least);
    }
    if (high) {
        *high = fr_fixed_out(most);
    }
    return is_known;
}

bool fray_creature_may_loot(const fray_world *world, fray_entity entity, fray_entity corpse)
{
    fr_index index = find(world, entity);
    return index != FR_NOBODY && !fr_loot_check(world, index, find(world, corpse), 0);
}

uint64_t fray_creature_user_data(const fray_world *world, fray_entity entity)
{
    fr_index index = find(world, entity);
    return index == FR_NOBODY ? 0 : world->user_data[index];
}

fray_status fray_creature_set_user_data(fray_world *world, fray_entity entity, uint64_t user_data)
{
    fr_index index = find(world, entity);
    if (index == FR_NOBODY) {
        return FRAY_ERROR_STALE;
    }
    world->user_data[index] = user_data;
    return FRAY_OK;
}
