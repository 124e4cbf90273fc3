/*
 * Writes the rules from a server's definitions, and fills a predictor's definitions from them.
 * Keys travel by their schema rows. Only what linking derives from the keys is named here.
 */
#include "predict/rules.h"

#include "fray/world.h"
#include "predict/fields.h"
#include "predict/foresight.h"
#include "state/world.h"

enum {
    ID_SIZE = 9
};

#define MAX_FACTOR (100 * FR_ONE)
#define PREDICTED_INSTANT_EFFECTS (FR_EFFECTS_WITH(FR_PREDICTED) & ~FR_LASTING_EFFECTS)

/* The others need a blow, which is never predicted. */
#define PREDICTED_ENDS \
    (1U << FRAY_ENDS_ON_CAST | 1U << FRAY_ENDS_ON_MOVE | 1U << FRAY_ENDS_ON_COMBAT)

_Static_assert((FR_LASTING_EFFECTS & ~FR_EFFECTS_WITH(FR_PREDICTED)) == 0,
               "an aura's values are captured by position, so the rules must keep all its effects");

/* Each walk both writes and reads. `store` is the reader's, and null for the writer. */

static void walk_header(fr_wire *wire, fr_rules_header *header)
{
    FR_WIRE(wire, int32_t, header->tick_rate, FRAY_MIN_TICK_RATE, FRAY_MAX_TICK_RATE);
    /* Each definition takes some of a byte, so a damaged count cannot ask for much memory. */
    int64_t max_count =
        wire->source ? (int64_t)wire->capacity * FR_WIRE_ZEROS_PER_BYTE / 2 : UINT32_MAX;
    FR_WIRE(wire, uint32_t, header->ability_count, 0, max_count);
    FR_WIRE(wire, uint32_t, header->aura_count, 0, max_count);
    FR_WIRE(wire, uint32_t, header->item_count, 0, max_count);
    FR_WIRE(wire, uint32_t, header->resource_count, 0, FRAY_MAX_RESOURCES);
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

static void walk_numbers(fr_wire *wire, fr_store *store, fr_number_list *list)
{
    FR_WIRE(wire, size_t, list->count, 0, (int64_t)fr_schema_list_limit(&fr_aura_schema, "tags"));
    uint32_t *read =
        store && list->count ? fr_store_allocate(store, list->count, sizeof *read) : NULL;
    for (size_t i = 0; i < list->count; i++) {
        int64_t number = fr_wire_number(wire, store ? 0 : list->items[i], 0, UINT32_MAX);
        if (read) {
            read[i] = (uint32_t)number;
        }
    }
    if (store) {
        *list = (fr_number_list){read, read ? list->count : 0};
    }
}

static void walk_pool(fr_wire *wire, const fr_rules_header *header, fray_pool *pool)
{
    FR_WIRE(wire, fray_pool, *pool, FRAY_POOL_MP, FRAY_POOL_EP + header->resource_count);
}

/* On the wire, the built-in stats are followed by each resource's maximum and regeneration. */
static uint32_t stat_at(const fray_defs *defs, uint32_t position)
{
    if (position < FR_STAT_BUILT_IN_COUNT) {
        return position;
    }
    position -= FR_STAT_BUILT_IN_COUNT;
    const fr_pool_stats *stats = &defs->pool_stats[FR_BUILT_IN_POOLS + position / 2];
    return position % 2 ? stats->regen : stats->max;
}

/*
 * A predictor has no other stats. Armour stands in for them, since it has no use for that either,
 * and the effect still counts toward which aura of a group is the strongest.
 */
static void walk_stat(fr_wire *wire, const fr_rules_header *header, const fray_defs *defs,
                      uint32_t *stat)
{
    uint32_t last = FR_STAT_BUILT_IN_COUNT + 2 * header->resource_count - 1;
    uint32_t position = FR_STAT_ARMOR;
    for (uint32_t i = 0; i <= last; i++) {
        position = stat_at(defs, i) == *stat ? i : position;
    }
    *stat = stat_at(defs, (uint32_t)fr_wire_number(wire, position, 0, last));
}

static void walk_effect(fr_wire *wire, const fr_rules_header *header, const fray_defs *defs,
                        fr_store *store, fr_effect *effect)
{
    fr_wire_fields(wire, header, &fr_effect_schema, effect);
    fr_wire_formulas(wire, store, &fr_effect_schema, effect);
    walk_numbers(wire, store, &effect->tags);
    walk_numbers(wire, store, &effect->resistances);
    if (effect->type == FRAY_EFFECT_STAT) {
        walk_stat(wire, header, defs, &effect->stat);
    } else if (effect->type == FRAY_EFFECT_RESTORE) {
        walk_pool(wire, header, &effect->pool);
    } else {
        effect->pool = effect->type == FRAY_EFFECT_RESTORE_EP ? FRAY_POOL_EP : FRAY_POOL_MP;
    }
}

static void walk_aura(fr_wire *wire, const fr_rules_header *header, fr_store *store, fr_aura *aura)
{
    fr_wire_fields(wire, header, &fr_aura_schema, aura);
    fr_wire_formulas(wire, store, &fr_aura_schema, aura);
    FR_WIRE(wire, fray_def, aura->group, 0, header->aura_count);
    FR_WIRE(wire, uint8_t, aura->ends_on, 0, UINT8_MAX);
    FR_WIRE(wire, bool, aura->has_extra_values, 0, 1);
    walk_numbers(wire, store, &aura->tags);
}

static void walk_cost(fr_wire *wire, const fr_rules_header *header, fr_store *store, fr_cost *cost)
{
    const fr_schema *schema = fr_schema_within(&fr_ability_schema, "cost");
    walk_pool(wire, header, &cost->pool);
    fr_wire_fields(wire, header, schema, cost);
    fr_wire_formulas(wire, store, schema, cost);
}

static void walk_ability(fr_wire *wire, const fr_rules_header *header, fr_store *store,
                         fr_ability *ability)
{
    fr_wire_fields(wire, header, &fr_ability_schema, ability);
    fr_wire_formulas(wire, store, &fr_ability_schema, ability);
    FR_WIRE(wire, fray_def, ability->cooldown_group, 0, header->ability_count);
    walk_numbers(wire, store, &ability->tags);
    FR_WIRE(wire, size_t, ability->cost_count, 0, FR_MAX_POOLS);
}

/* The server's side. */

/* An instance is captured with what its formulas gave, and with which effects were skipped. */
static void write_aura(fr_wire *wire, const fr_rules_header *header, const fray_defs *defs,
                       const fr_aura *aura)
{
    fr_aura copy = *aura;
    copy.ends_on &= PREDICTED_ENDS;
    walk_aura(wire, header, NULL, &copy);
    fr_wire_number(wire, (int64_t)aura->effect_count, 0, FR_LONGEST_LIST);
    for (size_t i = 0; i < aura->effect_count; i++) {
        fr_effect effect = aura->effects[i];
        effect.scaling = 0;
        effect.chance = FR_ONE;
        effect.chance_formula = NULL;
        if (!fr_aura_effect_matters(defs, aura, &effect)) {
            effect.amount_formula = effect.distance_formula = NULL;
            effect.add_formula = effect.percent_formula = NULL;
        }
        walk_effect(wire, header, defs, NULL, &effect);
    }
}

/* Of a cast that is left to the server, the plain costs still tell when a button is greyed out. */
static size_t copy_costs(const fr_ability *ability, fr_foresight foresight, fr_cost *costs)
{
    size_t count = 0;
    for (size_t i = 0; i < ability->cost_count; i++) {
        const fr_cost *cost = &ability->cost[i];
        if (foresight != FR_FORESEES_NOTHING ||
            (cost->pool != FRAY_POOL_HP && !cost->amount_formula)) {
            costs[count++] = *cost;
        }
    }
    return count;
}

/* The predictor's world has nobody else to aim at, or to send a projectile to. */
static void write_ability(fr_wire *wire, const fr_rules_header *header, const fray_defs *defs,
                          const fr_ability *ability)
{
    fr_ability_plan plan;
    fr_plan_ability(defs, ability, &plan);
    fr_cost costs[FR_MAX_POOLS] = {0};
    fr_ability solo = *ability;
    solo.target = ability->target == FRAY_TARGET_GROUND ? FRAY_TARGET_GROUND : FRAY_TARGET_SELF;
    solo.projectile_speed = 0;
    solo.mp_cost_formula = solo.ep_cost_formula = NULL; /* they are among its costs */
    solo.cost_count = copy_costs(ability, plan.foresight, costs);
    fr_wire_number(wire, plan.foresight, 0, FR_FORESEES_NOTHING);
    walk_ability(wire, header, NULL, &solo);
    for (size_t i = 0; i < solo.cost_count; i++) {
        walk_cost(wire, header, NULL, &costs[i]);
    }
    int64_t count = 0;
    for (size_t i = 0; i < ability->effect_count; i++) {
        count += (int64_t)(plan.effects >> i & 1);
    }
    fr_wire_number(wire, count, 0, FR_LONGEST_LIST);
    for (size_t i = 0; i < ability->effect_count; i++) {
        fr_effect effect = ability->effects[i];
        if (plan.effects >> i & 1) {
            walk_effect(wire, header, defs, NULL, &effect);
        }
    }
}

static void walk_resource(fr_wire *wire, fr_resource *resource)
{
    FR_WIRE(wire, fr_fixed, resource->regen, -FR_FIXED_MAX, FR_FIXED_MAX);
    FR_WIRE(wire, fr_fixed, resource->combat_regen, -FR_FIXED_MAX, FR_FIXED_MAX);
}

fr_rules_header fr_rules_header_of(const fray_world *world)
{
    return (fr_rules_header){.tick_rate = (int32_t)world->tick_rate,
                             .zone = *world->zone,
                             .ability_count = fray_defs_count(world->defs, FRAY_KIND_ABILITY),
                             .aura_count = fray_defs_count(world->defs, FRAY_KIND_AURA),
                             .item_count = fray_defs_count(world->defs, FRAY_KIND_ITEM),
                             .resource_count = fray_defs_count(world->defs, FRAY_KIND_RESOURCE)};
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
    for (fray_def resource = 1; resource <= header.resource_count; resource++) {
        fr_resource copy = *fr_defs_resource(defs, resource);
        walk_resource(&wire, &copy);
    }
    for (fray_def aura = 1; aura <= header.aura_count; aura++) {
        write_aura(&wire, &header, defs, fr_defs_aura(defs, aura));
    }
    for (fray_def ability = 1; ability <= header.ability_count; ability++) {
        write_ability(&wire, &header, defs, fr_defs_ability(defs, ability));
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
    fray_resource_def resource = fray_resource_defaults();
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
    catalog.resources = make_defaults(&store, &resource, sizeof resource, header->resource_count);
    catalog.resource_count = header->resource_count;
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
        walk_effect(wire, header, defs, &defs->store, &effects[i]);
        wire->is_corrupt |= !(FR_EFFECT_BIT(effects[i].type) & allowed) ||
                            (effects[i].type == FRAY_EFFECT_AURA && !effects[i].aura);
        effects[i].damage_type = FRAY_DAMAGE_TRUE;
        effects[i].scaling = 0;
        effects[i].chance = FR_ONE;
        effects[i].chance_formula = NULL;
        effects[i].attribute = FR_NO_STAT;
        effects[i].resistance = FR_NO_STAT;
    }
    return effects;
}

static void read_aura(fr_wire *wire, const fr_rules_header *header, fray_defs *defs, fr_aura *aura)
{
    walk_aura(wire, header, &defs->store, aura);
    aura->effects =
        read_effects(wire, header, defs, &fr_aura_schema, FR_LASTING_EFFECTS, &aura->effect_count);
    for (size_t i = 0; i < aura->effect_count; i++) {
        aura->effect_types |= FR_EFFECT_BIT(aura->effects[i].type);
        aura->has_extra_values |= aura->effects[i].percent_formula != NULL;
    }
    aura->has_extra_values |= aura->duration_formula || aura->charges > 0; /* even if damaged */
}

static void read_ability(fr_wire *wire, const fr_rules_header *header, fray_defs *defs,
                         fr_ability *ability)
{
    walk_ability(wire, header, &defs->store, ability);
    fr_cost *costs = fr_store_allocate(&defs->store, ability->cost_count, sizeof *costs);
    ability->cost = costs;
    ability->cost_count = costs ? ability->cost_count : 0;
    for (size_t i = 0; i < ability->cost_count; i++) {
        walk_cost(wire, header, &defs->store, &costs[i]);
    }
    ability->effects = read_effects(wire, header, defs, &fr_ability_schema,
                                    PREDICTED_INSTANT_EFFECTS, &ability->effect_count);
    for (size_t i = 0; i < ability->effect_count; i++) {
        ability->effect_types |= FR_EFFECT_BIT(ability->effects[i].type);
    }
}

static void fill_defs(fr_wire *wire, fr_rules_header *header, fray_defs *defs)
{
    fr_zone *zone = defs->tables[FRAY_KIND_ZONE].compiled;
    fr_aura *auras = defs->tables[FRAY_KIND_AURA].compiled;
    fr_ability *abilities = defs->tables[FRAY_KIND_ABILITY].compiled;
    fr_item *items = defs->tables[FRAY_KIND_ITEM].compiled;
    fr_resource *resources = defs->tables[FRAY_KIND_RESOURCE].compiled;
    uint8_t *foresights = fr_store_allocate(&defs->store, header->ability_count, 1);
    header->foresights = foresights;
    const uint8_t *tiles = zone->tiles;
    *zone = header->zone;
    zone->tiles = tiles;
    walk_settings(wire, header, defs->tables[FRAY_KIND_WORLD].compiled);
    for (uint32_t i = 0; i < header->resource_count; i++) {
        walk_resource(wire, &resources[i]);
    }
    for (uint32_t i = 0; i < header->aura_count; i++) {
        read_aura(wire, header, defs, &auras[i]);
    }
    for (uint32_t i = 0; foresights && i < header->ability_count; i++) {
        FR_WIRE(wire, uint8_t, foresights[i], 0, FR_FORESEES_NOTHING);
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
