/* Writes the rules from a server's definitions, and fills a predictor's from them. */
#include "predict/rules.h"

#include "base/memory.h"
#include "fray/world.h"
#include "predict/wire.h"
#include "state/world.h"

enum {
    MOST_FORESEEN_EFFECTS = 8,
    ID_SIZE = 9
};

#define FARTHEST (INT64_C(2) * FRAY_MAX_ZONE_SIDE * FR_TILE)
#define LARGEST_FACTOR (100 * FR_ONE)

/* The walks, for writing and reading alike. */

static void walk_terms(fr_wire *wire, fr_terms *terms)
{
    fr_zone *zone = &terms->zone;
    FR_WIRE(wire, int32_t, terms->tick_rate, FRAY_MIN_TICK_RATE, FRAY_MAX_TICK_RATE);
    FR_WIRE(wire, int32_t, zone->width, 1, FRAY_MAX_ZONE_SIDE);
    FR_WIRE(wire, int32_t, zone->height, 1, FRAY_MAX_ZONE_SIDE);
    FR_WIRE(wire, fray_movement, zone->movement, 0, FRAY_MOVEMENT_TILE);
    FR_WIRE(wire, bool, zone->wrap, 0, 1);
    FR_WIRE(wire, fr_time, zone->step_time, 1, FR_FIXED_MAX);
    /* Each takes a byte at least, so damaged counts cannot ask for much memory. */
    int64_t most = wire->source ? (int64_t)wire->capacity : UINT32_MAX;
    FR_WIRE(wire, uint32_t, terms->ability_count, 0, most);
    FR_WIRE(wire, uint32_t, terms->aura_count, 0, most);
    FR_WIRE(wire, uint32_t, terms->item_count, 0, most);
}

static void walk_factor(fr_wire *wire, fr_fixed *factor)
{
    FR_WIRE(wire, fr_fixed, *factor, 0, LARGEST_FACTOR);
}

static void walk_settings(fr_wire *wire, fr_settings *settings)
{
    for (int i = 0; i < FR_EMOTION_COUNT; i++) {
        walk_factor(wire, &settings->emotion[i].speed);
    }
    for (int i = 0; i < FR_COMBAT_STATE_COUNT; i++) {
        walk_factor(wire, &settings->regen[i].ep_regen);
    }
    walk_factor(wire, &settings->resting_regen);
    walk_factor(wire, &settings->sleeping_regen);
    walk_factor(wire, &settings->sprint_multiplier);
    walk_factor(wire, &settings->slowest_player);
    fr_wire_amount(wire, &settings->sprint_cost);
    fr_wire_amount(wire, &settings->sprint_restart);
    fr_wire_amount(wire, &settings->global_cooldown);
    fr_wire_amount(wire, &settings->diminishing_window);
    fr_wire_amount(wire, &settings->combat_timeout);
    fr_wire_amount(wire, &settings->disengage_time);
    FR_WIRE(wire, bool, settings->abilities_while_disengaging, 0, 1);
}

static void walk_lasting_effect(fr_wire *wire, fr_effect *effect)
{
    FR_WIRE(wire, fray_effect_type, effect->type, FRAY_EFFECT_PERIODIC_DAMAGE, FRAY_EFFECT_ABSORB);
    fr_wire_amount(wire, &effect->amount);
    walk_factor(wire, &effect->magnitude);
    if (effect->type <= FRAY_EFFECT_PERIODIC_HEAL) {
        FR_WIRE(wire, fr_time, effect->period, FR_SECOND / 1000, FR_FIXED_MAX);
    } else if (effect->type == FRAY_EFFECT_STAT) {
        FR_WIRE(wire, uint32_t, effect->stat, 0, FR_STAT_BUILT_IN_COUNT - 1);
        FR_WIRE(wire, fr_fixed, effect->add, -FR_FIXED_MAX, FR_FIXED_MAX);
        FR_WIRE(wire, fr_fixed, effect->percent, -FR_FIXED_MAX, FR_FIXED_MAX);
    }
}

static void walk_instant_effect(fr_wire *wire, const fr_terms *terms, fr_effect *effect)
{
    FR_WIRE(wire, fray_effect_type, effect->type, FRAY_EFFECT_RESTORE_MP, FRAY_EFFECT_DASH);
    FR_WIRE(wire, fray_recipient, effect->on, 0, FRAY_RECIPIENT_SELF);
    FR_WIRE(wire, fray_def, effect->aura, effect->type == FRAY_EFFECT_AURA, terms->aura_count);
    FR_WIRE(wire, fray_aura_kind, effect->removes, 0, FRAY_AURA_DEBUFF);
    FR_WIRE(wire, int32_t, effect->count, 0, INT32_MAX);
    FR_WIRE(wire, fr_length, effect->distance, 0, FARTHEST);
    fr_wire_amount(wire, &effect->amount);
}

static void walk_aura(fr_wire *wire, const fr_terms *terms, fr_aura *aura, fr_effect *effects)
{
    fr_wire_amount(wire, &aura->duration);
    FR_WIRE(wire, int32_t, aura->max_stacks, 1, UINT16_MAX);
    FR_WIRE(wire, fray_aura_kind, aura->kind, FRAY_AURA_BUFF, FRAY_AURA_DEBUFF);
    FR_WIRE(wire, bool, aura->dispellable, 0, 1);
    FR_WIRE(wire, fray_def, aura->group, 0, terms->aura_count);
    FR_WIRE(wire, uint32_t, aura->effect_types, 0, UINT32_MAX);
    FR_WIRE(wire, size_t, aura->effect_count, 0, FRAY_MAX_AURA_EFFECTS);
    for (size_t i = 0; i < aura->effect_count; i++) {
        walk_lasting_effect(wire, &effects[i]);
    }
}

static void walk_ability(fr_wire *wire, const fr_terms *terms, fr_ability *ability,
                         fr_effect *effects)
{
    bool is_ground = ability->target == FRAY_TARGET_GROUND;
    bool *const flags[] = {&is_ground, &ability->off_global_cooldown, &ability->while_moving};
    fr_wire_flags(wire, flags, FR_COUNT(flags));
    ability->target = is_ground ? FRAY_TARGET_GROUND : FRAY_TARGET_SELF;
    FR_WIRE(wire, fr_length, ability->range, 0, FARTHEST);
    FR_WIRE(wire, fr_time, ability->channel_period, FR_SECOND / 1000, FR_FIXED_MAX);
    int64_t *const amounts[] = {
        &ability->mp_cost,      &ability->ep_cost,     &ability->cast_time,
        &ability->channel_time, &ability->charge_time, &ability->cooldown,
        &ability->active,       &ability->recovery,    &ability->charge_minimum};
    for (size_t i = 0; i < FR_COUNT(amounts); i++) {
        fr_wire_amount(wire, amounts[i]);
    }
    FR_WIRE(wire, size_t, ability->effect_count, 0, MOST_FORESEEN_EFFECTS);
    for (size_t i = 0; i < ability->effect_count; i++) {
        walk_instant_effect(wire, terms, &effects[i]);
    }
}

/* The server's side. */

static bool reaches_caster(const fr_ability *ability)
{
    const fr_area *area = ability->area;
    bool is_spared =
        area && (area->affects == FRAY_AFFECTS_ENEMIES || area->shape != FRAY_SHAPE_CIRCLE);
    return ability->target == FRAY_TARGET_SELF && !is_spared;
}

/* Whether the effect befalls the caster in a way that depends on no one else. */
static bool can_foresee(const fr_ability *ability, const fr_effect *effect)
{
    if (ability->projectile_speed > 0) {
        return false;
    }
    switch (effect->type) {
    case FRAY_EFFECT_TELEPORT:
    case FRAY_EFFECT_DASH:
        return ability->target == FRAY_TARGET_SELF || ability->target == FRAY_TARGET_GROUND;
    case FRAY_EFFECT_RESTORE_MP:
    case FRAY_EFFECT_RESTORE_EP:
    case FRAY_EFFECT_AURA:
    case FRAY_EFFECT_DISPEL:
        return effect->on == FRAY_RECIPIENT_SELF || reaches_caster(ability);
    default:
        return false;
    }
}

static void write_ability(fr_wire *wire, const fr_terms *terms, const fr_ability *ability)
{
    fr_ability foreseen = *ability;
    fr_effect effects[MOST_FORESEEN_EFFECTS];
    foreseen.effect_count = 0;
    for (size_t i = 0; i < ability->effect_count; i++) {
        if (foreseen.effect_count < FR_COUNT(effects) &&
            can_foresee(ability, &ability->effects[i])) {
            effects[foreseen.effect_count++] = ability->effects[i];
        }
    }
    walk_ability(wire, terms, &foreseen, effects);
}

/* All its effects are kept, since they decide which of a group is the strongest. */
static void write_aura(fr_wire *wire, const fr_terms *terms, fr_aura aura)
{
    fr_effect effects[FRAY_MAX_AURA_EFFECTS] = {0};
    for (size_t i = 0; i < aura.effect_count; i++) {
        effects[i] = aura.effects[i];
        /* A predictor has no attributes, and no use for armour. */
        if (effects[i].stat >= FR_STAT_BUILT_IN_COUNT) {
            effects[i].stat = FR_STAT_ARMOR;
        }
    }
    walk_aura(wire, terms, &aura, effects);
}

fr_terms fr_terms_of(const fray_world *world)
{
    return (fr_terms){.tick_rate = (int32_t)world->tick_rate,
                      .zone = *world->zone,
                      .ability_count = fray_defs_count(world->defs, FRAY_KIND_ABILITY),
                      .aura_count = fray_defs_count(world->defs, FRAY_KIND_AURA),
                      .item_count = fray_defs_count(world->defs, FRAY_KIND_ITEM)};
}

size_t fray_prediction_rules(const fray_world *world, void *buffer, size_t capacity)
{
    if (!world) {
        return 0;
    }
    const fray_defs *defs = world->defs;
    fr_wire wire = fr_wire_writer(buffer, capacity);
    fr_settings settings = *world->settings;
    fr_terms terms = fr_terms_of(world);
    fr_wire_number(&wire, fray_simulation_version(), 0, UINT32_MAX);
    walk_terms(&wire, &terms);
    walk_settings(&wire, &settings);
    for (fray_def aura = 1; aura <= terms.aura_count; aura++) {
        write_aura(&wire, &terms, *fr_defs_aura(defs, aura));
    }
    for (fray_def ability = 1; ability <= terms.ability_count; ability++) {
        write_ability(&wire, &terms, fr_defs_ability(defs, ability));
    }
    for (fray_def item = 1; item <= terms.item_count; item++) {
        fr_wire_number(&wire, fr_defs_item(defs, item)->ability, 0, terms.ability_count);
    }
    return wire.size;
}

/* The predictor's side. */

static fray_status read_terms(fr_wire *wire, fr_terms *terms)
{
    *terms = (fr_terms){0};
    bool is_same_version = fr_wire_number(wire, 0, 0, UINT32_MAX) == fray_simulation_version();
    if (!wire->is_damaged && !is_same_version) {
        return FRAY_ERROR_VERSION;
    }
    walk_terms(wire, terms);
    return wire->is_damaged ? FRAY_ERROR_CORRUPT : FRAY_OK;
}

fray_status fr_terms_read(const fray_predictor_def *def, fr_terms *terms)
{
    fr_wire wire = fr_wire_reader(def->rules, def->rules_size);
    return read_terms(&wire, terms);
}

/* Blank definitions, each with the id of its number in hexadecimal. They all begin with the id. */
static void *make_blanks(fr_store *store, const void *blank, size_t size, uint32_t count)
{
    char *defs = fr_store_allocate(store, count, size);
    char *ids = fr_store_allocate(store, count, ID_SIZE);
    for (size_t i = 0; defs && ids && i < count; i++) {
        char *id = ids + i * ID_SIZE;
        for (size_t digit = 0; digit < ID_SIZE - 1; digit++) {
            id[ID_SIZE - 2 - digit] = "0123456789abcdef"[i >> (4 * digit) & 15];
        }
        memcpy(defs + i * size, blank, size);
        memcpy(defs + i * size + offsetof(fray_ability_def, id), &id, sizeof id);
    }
    return defs;
}

static fray_status make_blank_defs(const fray_predictor_def *def, const fr_terms *terms,
                                   fray_defs **defs)
{
    fr_store store = {.allocator = def->allocator};
    fray_ability_def ability = fray_ability_defaults();
    fray_aura_def aura = fray_aura_defaults();
    fray_item_def item = fray_item_defaults();
    fray_zone_def zone = fray_zone_defaults();
    zone.id = "zone";
    zone.width = terms->zone.width;
    zone.height = terms->zone.height;
    zone.tiles = def->tiles;

    fray_catalog catalog = fray_catalog_defaults();
    catalog.allocator = def->allocator;
    catalog.abilities = make_blanks(&store, &ability, sizeof ability, terms->ability_count);
    catalog.ability_count = terms->ability_count;
    catalog.auras = make_blanks(&store, &aura, sizeof aura, terms->aura_count);
    catalog.aura_count = terms->aura_count;
    catalog.items = make_blanks(&store, &item, sizeof item, terms->item_count);
    catalog.item_count = terms->item_count;
    catalog.zones = &zone;
    catalog.zone_count = 1;
    fray_status status = store.has_failed ? FRAY_ERROR_MEMORY : fray_defs_create(&catalog, defs);
    fr_store_destroy(&store);
    return status == FRAY_ERROR_CONTENT ? FRAY_ERROR_ARGUMENT : status;
}

static const fr_effect *keep_effects(fray_defs *defs, const fr_effect *effects, size_t count)
{
    fr_effect *kept = fr_store_allocate(&defs->store, count, sizeof *kept);
    for (size_t i = 0; kept && i < count; i++) {
        kept[i] = effects[i];
        kept[i].damage_type = FRAY_DAMAGE_TRUE;
        kept[i].attribute = FR_NO_STAT;
        kept[i].resistance = FR_NO_STAT;
    }
    return kept;
}

static void fill_defs(fr_wire *wire, const fr_terms *terms, fray_defs *defs)
{
    fr_zone *zone = defs->tables[FRAY_KIND_ZONE].compiled;
    fr_aura *auras = defs->tables[FRAY_KIND_AURA].compiled;
    fr_ability *abilities = defs->tables[FRAY_KIND_ABILITY].compiled;
    fr_item *items = defs->tables[FRAY_KIND_ITEM].compiled;
    zone->movement = terms->zone.movement;
    zone->wrap = terms->zone.wrap;
    zone->step_time = terms->zone.step_time;
    walk_settings(wire, defs->tables[FRAY_KIND_WORLD].compiled);
    for (uint32_t i = 0; i < terms->aura_count; i++) {
        fr_effect effects[FRAY_MAX_AURA_EFFECTS] = {0};
        walk_aura(wire, terms, &auras[i], effects);
        auras[i].effects = keep_effects(defs, effects, auras[i].effect_count);
    }
    for (uint32_t i = 0; i < terms->ability_count; i++) {
        fr_effect effects[MOST_FORESEEN_EFFECTS] = {0};
        walk_ability(wire, terms, &abilities[i], effects);
        abilities[i].effects = keep_effects(defs, effects, abilities[i].effect_count);
    }
    for (uint32_t i = 0; i < terms->item_count; i++) {
        FR_WIRE(wire, fray_def, items[i].ability, 0, terms->ability_count);
    }
}

fray_status fr_rules_read(const fray_predictor_def *def, fr_terms *terms, fray_defs **defs)
{
    fr_wire wire = fr_wire_reader(def->rules, def->rules_size);
    fray_status status = read_terms(&wire, terms);
    if (status != FRAY_OK) {
        return status;
    }
    if (def->tile_count != (size_t)terms->zone.width * (size_t)terms->zone.height) {
        return FRAY_ERROR_ARGUMENT;
    }
    status = make_blank_defs(def, terms, defs);
    if (status != FRAY_OK) {
        return status;
    }
    fill_defs(&wire, terms, *defs);
    if ((*defs)->store.has_failed) {
        return FRAY_ERROR_MEMORY;
    }
    return fr_wire_is_whole(&wire) ? FRAY_OK : FRAY_ERROR_CORRUPT;
}
