/* The handler of each aura effect. defs/effect_types.h says which is whose. */
#include "combat/aura_effects.h"

#include "combat/aura.h"
#include "combat/queues.h"
#include "combat/vitals.h"
#include "expr/expr.h"
#include "state/sheet.h"

/* The sum so far, for one creature. */
typedef struct modifier_sum {
    fray_world *world;
    fr_index index;
    fr_fixed *stats; /* null while it can share its definition's */
    fr_modifiers result;
} modifier_sum;

static uint32_t stat_count(const fray_world *world)
{
    return world->defs->stats.names.count;
}

void fr_stats_release(fray_world *world, fr_index index)
{
    fr_vitals *vitals = &world->vitals[index];
    const fr_fixed *shared = fr_def_of(world, index)->stats;
    if (vitals->stats != shared) {
        fr_store_free(&world->store, (void *)vitals->stats, stat_count(world), sizeof(fr_fixed));
    }
    vitals->stats = shared;
}

/* Copies the creature's base stats into an array of its own, to be modified. Null without memory.
 */
static fr_fixed *own_stats(fray_world *world, fr_index index)
{
    uint32_t count = stat_count(world);
    fr_fixed *stats = fr_store_allocate(&world->store, count, sizeof *stats);
    if (!stats) {
        return NULL;
    }
    memcpy(stats, fr_def_of(world, index)->stats, count * sizeof *stats);
    memset(world->combat->percents, 0, count * sizeof *stats);
    FR_EACH (const fr_stat_change, change, fr_sheet_of(world, index)->stat_changes) {
        stats[change->stat] = fr_saturate(stats[change->stat] + change->amount);
    }
    world->vitals[index].stats = stats;
    return stats;
}

/* `percent` is 10 for a tenth more. */
static void add_to_stat(modifier_sum *sum, uint32_t stat, fr_fixed flat, fr_fixed percent)
{
    sum->stats = sum->stats ? sum->stats : own_stats(sum->world, sum->index);
    if (sum->stats) {
        fr_fixed *percents = sum->world->combat->percents;
        sum->stats[stat] = fr_saturate(sum->stats[stat] + flat);
        percents[stat] = fr_saturate(percents[stat] + percent);
    }
}

/* The handlers. Each adds one effect, with its aura's stacks, to the sum. */

static void modify_stat(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    add_to_stat(sum, effect->stat, effect->add * stacks, effect->percent * stacks);
}

static void boost_speed(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    sum->result.speed_change += effect->magnitude * stacks;
}

static void slow(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    sum->result.speed_change -= effect->magnitude * stacks;
}

static void stun(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    (void)effect;
    (void)stacks;
    sum->result.is_stunned = true;
}

static void root(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    (void)effect;
    (void)stacks;
    sum->result.is_rooted = true;
}

static void frighten(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    (void)effect;
    (void)stacks;
    sum->result.is_feared = true;
}

/* These three only say that there is something to look for: see combat/protection.c. */

static void block(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    (void)effect;
    (void)stacks;
    sum->result.has_block = true;
}

static void make_immune(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    (void)effect;
    (void)stacks;
    sum->result.has_immunity = true;
}

static void hide(modifier_sum *sum, const fr_effect *effect, int64_t stacks)
{
    (void)effect;
    (void)stacks;
    sum->result.is_hidden = true;
}

#define HANDLER(_, type, name, intent, traits, keys, handler) [FRAY_EFFECT_##type] = (handler),

static void (*const handlers[])(modifier_sum *, const fr_effect *,
                                int64_t) = {FR_AURA_EFFECTS(HANDLER, _)};

bool fr_aura_modifies(const fr_aura *aura)
{
    for (size_t i = 0; i < aura->effect_count; i++) {
        if (handlers[aura->effects[i].type]) {
            return true;
        }
    }
    return false;
}

static fr_fixed percent_factor(const fray_world *world, uint32_t stat)
{
    return fr_max(FR_ONE + world->combat->percents[stat] / 100, 0);
}

/* Formulas come last, so that they read the finished values of the other stats. */
static void finish_stats(const modifier_sum *sum)
{
    const fray_world *world = sum->world;
    const fr_creature *def = fr_def_of(world, sum->index);
    for (uint32_t stat = 0; stat < stat_count(world); stat++) {
        sum->stats[stat] = fr_scale(sum->stats[stat], percent_factor(world, stat));
    }
    for (size_t i = 0; i < def->derived_stat_count; i++) {
        uint32_t stat = def->derived_stats[i].stat;
        fr_fixed base = fr_formula_read(world, def->derived_stats[i].formula,
                                        fr_scope_of(sum->index, sum->index));
        sum->stats[stat] =
            fr_saturate(sum->stats[stat] + fr_scale(base, percent_factor(world, stat)));
    }
}

static void add_equipment(modifier_sum *sum)
{
    FR_EACH (const fray_def, worn, fr_sheet_of(sum->world, sum->index)->worn) {
        const fr_item *item = fr_defs_item(sum->world->defs, *worn);
        for (size_t i = 0; i < item->bonus_count; i++) {
            add_to_stat(sum, item->bonuses[i].stat, item->bonuses[i].amount, 0);
        }
    }
}

/* Each stat becomes (base + flat modifiers) x (1 + percentage modifiers). */
fr_modifiers fr_modifiers_apply(fray_world *world, fr_index index)
{
    modifier_sum sum = {.world = world, .index = index};
    fr_stats_release(world, index);
    if (fr_sheet_of(world, index)->stat_changes.count > 0 ||
        fr_def_of(world, index)->derived_stat_count > 0) {
        sum.stats = own_stats(world, index);
    }
    add_equipment(&sum);
    fr_effect_cursor cursor;
    fr_effect_cursor_start(&cursor, FR_LASTING_EFFECTS);
    for (const fr_effect *effect; (effect = fr_aura_next_effect(world, index, &cursor));) {
        if (handlers[effect->type]) {
            handlers[effect->type](&sum, effect, cursor.instance->stacks);
        }
    }
    if (sum.stats) {
        finish_stats(&sum);
    }
    return sum.result;
}
