/*
 * Writes the rules from a server's definitions, and fills a predictor's definitions from them.
 * Keys travel by their schema rows. Only what linking derives from the keys is named here.
 */
#include "predict/rules.h"

#include "fray/world.h"
#include "predict/fields.h"
#include "state/world.h"

enum {
    ID_SIZE = 9
};

#define MAX_FACTOR (100 * FR_ONE)
#define PREDICTED_AURA_EFFECTS (FR_EFFECTS_WITH(FR_PREDICTED) & FR_LASTING_EFFECTS)
#define PREDICTED_INSTANT_EFFECTS (FR_EFFECTS_WITH(FR_PREDICTED) & ~FR_LASTING_EFFECTS)

/* Each walk both writes and reads. */

static void walk_header(fr_wire *wire, fr_rules_header *header)
{
    FR_WIRE(wire, int32_t, header->tick_rate, FRAY_MIN_TICK_RATE, FRAY_MAX_TICK_RATE);
    /* Each definition takes a byte at least, so a damaged count cannot ask for much memory. */
    int64_t max_count = wire->source ? (int64_t)wire->capacity : UINT32_MAX;
    FR_WIRE(wire, uint32_t, header->ability_count, 0, max_count);
    FR_WIRE(wire, uint32_t, header->aura_count, 0, max_count);
    FR_WIRE(wire, uint32_t, header->item_count, 0, max_count);
    fr_wire_fields(wire, header, &fr_zone_schema, &header->zone);
}

static void walk_settings(fr_wire *wire, const fr_rules_header *header, fr_settings *settings)
{
    fr_wire_fields(wire, header, &fr_settings_schema, settings);
    for (int i = 0; i < FR_EMOTION_COUNT; i++) {
        FR_WIRE(wire, fr_fixed, settings->emotion[i].speed, 0, MAX_FACTOR);
    }
    for (int i = 0; i < FR_COMBAT_STATE_COUNT; i++) {
        FR_WIRE(wire, fr_fixed, settings->regen[i].ep_regen, 0, MAX_FACTOR);
    }
}

static void walk_effect(fr_wire *wire, const fr_rules_header *header, fr_effect *effect)
{
    fr_wire_fields(wire, header, &fr_effect_schema, effect);
    if (effect->type == FRAY_EFFECT_STAT) {
        FR_WIRE(wire, uint32_t, effect->stat, 0, FR_STAT_BUILT_IN_COUNT - 1);
    }
}

static void walk_aura(fr_wire *wire, const fr_rules_header *header, fr_aura *aura)
{
    fr_wire_fields(wire, header, &fr_aura_schema, aura);
    FR_WIRE(wire, fray_def, aura->group, 0, header->aura_count);
}

/* The server's side. */

static bool reaches_caster(const fr_ability *ability)
{
    const fr_area *area = ability->area;
    bool is_spared =
        area && (area->affects == FRAY_AFFECTS_ENEMIES || area->shape != FRAY_SHAPE_CIRCLE);
    return ability->target == FRAY_TARGET_SELF && !is_spared;
}

/*
 * An ability's effect is predicted only if it lands on the caster at once, whoever else is there.
 * `ability` is null for an effect of an aura.
 */
static bool is_predicted(const fr_ability *ability, const fr_effect *effect)
{
    fr_effect_set type = FR_EFFECT_BIT(effect->type);
    if (!ability) {
        return type & PREDICTED_AURA_EFFECTS;
    }
    if (!(type & PREDICTED_INSTANT_EFFECTS) || effect->type == FRAY_EFFECT_RESTORE ||
        ability->projectile_speed > 0) {
        return false;
    }
    if (type & FR_EFFECTS_WITH(FR_ON_CASTER)) {
        return ability->target == FRAY_TARGET_SELF || ability->target == FRAY_TARGET_GROUND;
    }
    return effect->on == FRAY_RECIPIENT_SELF || reaches_caster(ability);
}

static void write_effects(fr_wire *wire, const fr_rules_header *header, const fr_ability *ability,
                          const fr_effect *effects, size_t count)
{
    int64_t predicted_count = 0;
    for (size_t i = 0; i < count; i++) {
        predicted_count += is_predicted(ability, &effects[i]);
    }
    fr_wire_number(wire, predicted_count, 0, FR_LONGEST_LIST);
    for (size_t i = 0; i < count; i++) {
        fr_effect effect = effects[i];
        /* A predictor has no attributes. Armour stands in, since it has no use for that either, and
         * the effect still counts toward which aura of a group is the strongest. */
        effect.stat = effect.stat < FR_STAT_BUILT_IN_COUNT ? effect.stat : FR_STAT_ARMOR;
        effect.scaling = 0;
        if (is_predicted(ability, &effect)) {
            walk_effect(wire, header, &effect);
        }
    }
}

static void write_aura(fr_wire *wire, const fr_rules_header *header, fr_aura aura)
{
    walk_aura(wire, header, &aura);
    write_effects(wire, header, NULL, aura.effects, aura.effect_count);
}

/* The predictor's world has nobody else to aim at, or to send a projectile to. */
static void write_ability(fr_wire *wire, const fr_rules_header *header, const fr_ability *ability)
{
    fr_ability solo = *ability;
    solo.target = ability->target == FRAY_TARGET_GROUND ? FRAY_TARGET_GROUND : FRAY_TARGET_SELF;
    solo.projectile_speed = 0;
    fr_wire_fields(wire, header, &fr_ability_schema, &solo);
    write_effects(wire, header, ability, ability->effects, ability->effect_count);
}

fr_rules_header fr_rules_header_of(const fray_world *world)
{
    return (fr_rules_header){.tick_rate = (int32_t)world->tick_rate,
                             .zone = *world->zone,
                             .ability_count = fray_defs_count(world->defs, FRAY_KIND_ABILITY),
                             .aura_count = fray_defs_count(world->defs, FRAY_KIND_AURA),
                             .item_count = fray_defs_count(world->defs, FRAY_KIND_ITEM)};
}

size_t fray_prediction_rules(const fray_world *world, void *buffer, size_t capacity)
{
    if (!world || fr_is_host_zone(world)) {
        return 0;
    }
    const fray_defs *defs = world->defs;
    fr_wire wire = fr_wire_writer(buffer, capacity);
    fr_settings settings = *world->settings;
    fr_rules_header header = fr_rules_header_of(world);
    fr_wire_number(&wire, fray_simulation_version(), 0, UINT32_MAX);
    walk_header(&wire, &header);
    walk_settings(&wire, &header, &settings);
    for (fray_def aura = 1; aura <= header.aura_count; aura++) {
        write_aura(&wire, &header, *fr_defs_aura(defs, aura));
    }
    for (fray_def ability = 1; ability <= header.ability_count; ability++) {
        write_ability(&wire, &header, fr_defs_ability(defs, ability));
    }
    for (fray_def item = 1; item <= header.item_count; item++) {
        fr_item copy = *fr_defs_item(defs, item);
        fr_wire_fields(&wire, &header, &fr_item_schema, &copy);
    }
    return wire.size;
}

/* The predictor's side. */

static fray_status read_header(fr_wire *wire, fr_rules_header *header)
{
    *header = (fr_rules_header){0};
    bool is_same_version = fr_wire_number(wire, 0, 0, UINT32_MAX) == fray_simulation_version();
    if (!wire->is_corrupt && !is_same_version) {
        return FRAY_ERROR_VERSION;
    }
    walk_header(wire, header);
    wire->is_corrupt |= header->zone.movement > FRAY_MOVEMENT_TILE; /* no other can be predicted */
    return wire->is_corrupt ? FRAY_ERROR_CORRUPT : FRAY_OK;
}

fray_status fr_rules_header_read(const fray_predictor_def *def, fr_rules_header *header)
{
    fr_wire wire = fr_wire_reader(def->rules, def->rules_size);
    return read_header(&wire, header);
}

/* Default definitions, whose ids are their numbers in hexadecimal. Every kind has `id` first. */
static void *make_defaults(fr_store *store, const void *blank, size_t size, uint32_t count)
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

static fray_status make_default_defs(const fray_predictor_def *def, const fr_rules_header *header,
                                     fray_defs **defs)
{
    fr_store store = {.allocator = def->allocator};
    fray_ability_def ability = fray_ability_defaults();
    fray_aura_def aura = fray_aura_defaults();
    fray_item_def item = fray_item_defaults();
    fray_zone_def zone = fray_zone_defaults();
    zone.id = "zone";
    zone.width = header->zone.width;
    zone.height = header->zone.height;
    zone.tiles = def->tiles;

    fray_catalog catalog = fray_catalog_defaults();
    catalog.allocator = def->allocator;
    catalog.abilities = make_defaults(&store, &ability, sizeof ability, header->ability_count);
    catalog.ability_count = header->ability_count;
    catalog.auras = make_defaults(&store, &aura, sizeof aura, header->aura_count);
    catalog.aura_count = header->aura_count;
    catalog.items = make_defaults(&store, &item, sizeof item, header->item_count);
    catalog.item_count = header->item_count;
    catalog.zones = &zone;
    catalog.zone_count = 1;
    fray_status status = store.has_failed ? FRAY_ERROR_MEMORY : fray_defs_create(&catalog, defs);
    fr_store_destroy(&store);
    return status == FRAY_ERROR_CONTENT ? FRAY_ERROR_ARGUMENT : status;
}

/* An effect of a type that is not among `allowed` makes the rules corrupt. */
static const fr_effect *read_effects(fr_wire *wire, const fr_rules_header *header, fray_defs *defs,
                                     const fr_schema *owner, fr_effect_set allowed, size_t *count)
{
    FR_WIRE(wire, size_t, *count, 0, (int64_t)fr_schema_list_limit(owner, "effects"));
    fr_effect *effects = fr_store_allocate(&defs->store, *count, sizeof *effects);
    *count = effects ? *count : 0;
    for (size_t i = 0; i < *count; i++) {
        walk_effect(wire, header, &effects[i]);
        wire->is_corrupt |= !(FR_EFFECT_BIT(effects[i].type) & allowed);
        effects[i].damage_type = FRAY_DAMAGE_TRUE;
        effects[i].scaling = 0;
        effects[i].pool = effects[i].type == FRAY_EFFECT_RESTORE_EP ? FRAY_POOL_EP : FRAY_POOL_MP;
        effects[i].attribute = FR_NO_STAT;
        effects[i].resistance = FR_NO_STAT;
    }
    return effects;
}

static void read_aura(fr_wire *wire, const fr_rules_header *header, fray_defs *defs, fr_aura *aura)
{
    walk_aura(wire, header, aura);
    aura->effects = read_effects(wire, header, defs, &fr_aura_schema, PREDICTED_AURA_EFFECTS,
                                 &aura->effect_count);
    for (size_t i = 0; i < aura->effect_count; i++) {
        aura->effect_types |= FR_EFFECT_BIT(aura->effects[i].type);
    }
}

static void read_ability(fr_wire *wire, const fr_rules_header *header, fray_defs *defs,
                         fr_ability *ability)
{
    fr_wire_fields(wire, header, &fr_ability_schema, ability);
    fr_cost *costs = fr_store_allocate(&defs->store, 2, sizeof *costs);
    if (costs) {
        costs[0] = (fr_cost){FRAY_POOL_MP, ability->mp_cost, NULL};
        costs[1] = (fr_cost){FRAY_POOL_EP, ability->ep_cost, NULL};
        ability->cost = costs;
        ability->cost_count = 2;
    }
    ability->effects = read_effects(wire, header, defs, &fr_ability_schema,
                                    PREDICTED_INSTANT_EFFECTS, &ability->effect_count);
}

static void fill_defs(fr_wire *wire, const fr_rules_header *header, fray_defs *defs)
{
    fr_zone *zone = defs->tables[FRAY_KIND_ZONE].compiled;
    fr_aura *auras = defs->tables[FRAY_KIND_AURA].compiled;
    fr_ability *abilities = defs->tables[FRAY_KIND_ABILITY].compiled;
    fr_item *items = defs->tables[FRAY_KIND_ITEM].compiled;
    const uint8_t *tiles = zone->tiles;
    *zone = header->zone;
    zone->tiles = tiles;
    walk_settings(wire, header, defs->tables[FRAY_KIND_WORLD].compiled);
    for (uint32_t i = 0; i < header->aura_count; i++) {
        read_aura(wire, header, defs, &auras[i]);
    }
    for (uint32_t i = 0; i < header->ability_count; i++) {
        read_ability(wire, header, defs, &abilities[i]);
    }
    for (uint32_t i = 0; i < header->item_count; i++) {
        fr_wire_fields(wire, header, &fr_item_schema, &items[i]);
    }
}

fray_status fr_rules_read(const fray_predictor_def *def, fr_rules_header *header, fray_defs **defs)
{
    fr_wire wire = fr_wire_reader(def->rules, def->rules_size);
    fray_status status = read_header(&wire, header);
    if (status != FRAY_OK) {
        return status;
    }
    if (def->tile_count != (size_t)header->zone.width * (size_t)header->zone.height) {
        return FRAY_ERROR_ARGUMENT;
    }
    status = make_default_defs(def, header, defs);
    if (status != FRAY_OK) {
        return status;
    }
    fill_defs(&wire, header, *defs);
    if ((*defs)->store.has_failed) {
        return FRAY_ERROR_MEMORY;
    }
    return fr_wire_is_complete(&wire) ? FRAY_OK : FRAY_ERROR_CORRUPT;
}
