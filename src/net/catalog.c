/* The messages that describe content. */
#include "net/catalog.h"

#include "fray/fray.h"
#include "fray/predict.h"
#include "narrator/narrator.h"
#include "net/arena.h"
#include "net/art.h"
#include "net/catalog_game.h"
#include "net/formulas.h"
#include "net/wire.h"

#include "session.pb-c.h"

#include <string.h>

typedef struct describer {
    const fray_defs *defs;
    arena scratch;
} describer;

static fray_def find(const describer *d, fray_kind kind, const char *id)
{
    return id == NULL ? 0 : fray_defs_find(d->defs, kind, id);
}

static const fray_field *field_of(const fray_schema *schema, const char *key)
{
    const fray_field *field = fray_schema_field(schema, 0);
    for (size_t i = 1; strcmp(field->key, key) != 0; i++) {
        field = fray_schema_field(schema, i);
    }
    return field;
}

/* The name in content of a value of an enumeration key, or null. */
static const char *choice_name(const fray_schema *schema, const char *key, int value)
{
    const fray_choice *choice = field_of(schema, key)->choices;
    while (choice->name != NULL && choice->value != value) {
        choice++;
    }
    return choice->name;
}

static const fray_schema *schema_in(fray_kind kind, const char *key)
{
    return field_of(fray_schema_of(kind), key)->schema;
}

static const char *effect_name(fray_effect_type type)
{
    const char *name = choice_name(schema_in(FRAY_KIND_ABILITY, "effects"), "type", (int)type);
    return name ? name : choice_name(schema_in(FRAY_KIND_AURA, "effects"), "type", (int)type);
}

/* protobuf-c only reads them. */
static char **texts_of(const char *const *texts, size_t count, size_t *sent_count)
{
    *sent_count = count;
    return (char **)texts;
}

static Fray__Formula **formulas_of(describer *d, formula_list given, size_t *count)
{
    Fray__Formula **all = arena_messages(&d->scratch, &fray__formula__descriptor, given.count);
    for (size_t i = 0; i < given.count; i++) {
        all[i]->key = wire_text(given.items[i].key);
        all[i]->text = wire_text(given.items[i].text);
        all[i]->number = given.items[i].number;
    }
    *count = given.count;
    return all;
}

static Fray__EffectInfo **effects_of(describer *d, const fray_effect_def *defs, size_t count)
{
    Fray__EffectInfo **all = arena_messages(&d->scratch, &fray__effect_info__descriptor, count);
    for (size_t i = 0; i < count; i++) {
        const fray_effect_def *def = &defs[i];
        Fray__EffectInfo *info = all[i];
        bool has_type = def->damage_type != FRAY_DAMAGE_DEFAULT;
        info->type = wire_text(effect_name(def->type));
        info->amount = (float)def->amount;
        info->scaling = (float)def->scaling;
        info->attribute = wire_text(def->attribute);
        info->damage_type = wire_text(has_type ? fray_damage_type_name(def->damage_type) : NULL);
        info->school = wire_text(def->school);
        info->aura = find(d, FRAY_KIND_AURA, def->aura);
        info->period = (float)def->period;
        info->magnitude = (float)def->magnitude;
        info->stat = wire_text(def->stat);
        info->add = (float)def->add;
        info->percent = (float)def->percent;
        info->distance = (float)def->distance;
        info->mob = find(d, FRAY_KIND_MOB, def->mob);
        info->on_self = def->on == FRAY_RECIPIENT_SELF;
        if (def->removes != FRAY_AURA_DEFAULT) {
            info->removes = wire_text(def->removes == FRAY_AURA_BUFF ? "buff" : "debuff");
        }
        info->count = def->count > 0 ? (uint32_t)def->count : 0;
        info->duration = (float)def->duration;
        if (def->type == FRAY_EFFECT_EMOTION) {
            info->emotion = wire_text(fray_emotion_name(def->emotion));
        }
        info->pool = pool_named(d->defs, def->resource);
        info->tags = texts_of(def->tags, def->tag_count, &info->n_tags);
        info->schools = texts_of(def->schools, def->school_count, &info->n_schools);
        info->condition = wire_text(def->condition);
        info->failure_chance = (float)(1 - def->chance);
        info->formulas = formulas_of(d, FORMULAS_OF(def), &info->n_formulas);
    }
    return all;
}

static Fray__Area *area_of(describer *d, const fray_area_def *def)
{
    Fray__Area *area = arena_message(&d->scratch, &fray__area__descriptor);
    area->shape = (Fray__Shape)def->shape;
    area->radius = (float)def->radius;
    area->angle = (float)def->angle;
    area->length = (float)def->length;
    area->width = (float)def->width;
    if (def->affects != FRAY_AFFECTS_DEFAULT) {
        const fray_schema *schema = schema_in(FRAY_KIND_ABILITY, "area");
        area->affects = wire_text(choice_name(schema, "affects", (int)def->affects));
    }
    area->max_targets = def->max_targets > 0 ? (uint32_t)def->max_targets : 0;
    area->falloff = def->shape == FRAY_SHAPE_CHAIN ? (float)def->falloff : 0;
    area->duration = (float)def->duration;
    area->period = def->duration > 0 ? (float)def->period : 0;
    area->follows = def->follows;
    return area;
}

/* A plain cost in MP or EP goes where the first clients look for it, however it was written. */
static void describe_costs(describer *d, const fray_ability_def *def, Fray__AbilityInfo *info)
{
    ability_cost costs[MAX_ABILITY_COSTS];
    size_t count = ability_costs(d->defs, def, costs);
    info->costs = arena_messages(&d->scratch, &fray__cost__descriptor, count);
    for (size_t i = 0; i < count; i++) {
        const fray_formula *formula = costs[i].formula;
        if (formula == NULL && costs[i].pool == FRAY_POOL_MP) {
            info->mp_cost = (float)costs[i].amount;
        } else if (formula == NULL && costs[i].pool == FRAY_POOL_EP) {
            info->ep_cost = (float)costs[i].amount;
        } else {
            Fray__Cost *cost = info->costs[info->n_costs++];
            cost->pool = costs[i].pool;
            cost->amount = (float)costs[i].amount;
            cost->formulas =
                formulas_of(d, (formula_list){formula, formula != NULL}, &cost->n_formulas);
        }
    }
}

static void find_abilities(const describer *d, const char *const *ids, size_t count,
                           uint32_t *found)
{
    for (size_t i = 0; i < count; i++) {
        found[i] = find(d, FRAY_KIND_ABILITY, ids[i]);
    }
}

static void describe_ability(describer *d, fray_def number, void *message)
{
    const fray_ability_def *def = fray_defs_ability(d->defs, number);
    Fray__AbilityInfo *info = message;
    info->id = wire_text(def->id);
    info->name = wire_text(fray_defs_name(d->defs, FRAY_KIND_ABILITY, number));
    info->description = wire_text(def->description);
    info->icon = wire_text(def->icon);
    info->target = (Fray__Targeting)def->target;
    info->range = (float)def->range;
    info->area = def->area == NULL ? NULL : area_of(d, def->area);
    info->projectile_speed = (float)def->projectile_speed;
    describe_costs(d, def, info);
    info->cast_time = (float)def->cast_time;
    info->channel_time = (float)def->channel_time;
    info->charge_time = (float)def->charge_time;
    info->cooldown = (float)def->cooldown;
    info->while_moving = def->while_moving;
    info->off_global_cooldown = def->off_global_cooldown;
    info->effects = effects_of(d, def->effects, def->effect_count);
    info->n_effects = def->effect_count;
    info->telegraph = wire_text(def->telegraph);
    info->n_countered_by = def->countered_by_count;
    info->countered_by = arena_take(&d->scratch, def->countered_by_count, sizeof(uint32_t));
    find_abilities(d, def->countered_by, def->countered_by_count, info->countered_by);
    info->active = (float)def->active;
    info->recovery = (float)def->recovery;
    info->sound = wire_text(def->sound);
    info->graphic = wire_text(def->graphic);
    info->channel_period = def->channel_time > 0 ? (float)def->channel_period : 0;
    info->charge_minimum = def->charge_time > 0 ? (float)def->charge_minimum : 0;
    info->condition = wire_text(def->condition);
    info->tags = texts_of(def->tags, def->tag_count, &info->n_tags);
    info->charges = def->charges > 1 ? (uint32_t)def->charges : 0;
    info->cooldown_group = wire_text(def->cooldown_group);
    info->formulas = formulas_of(d, FORMULAS_OF(def), &info->n_formulas);
}

static void describe_trigger(describer *d, const fray_trigger_def *def, Fray__TriggerInfo *info)
{
    const fray_schema *schema = schema_in(FRAY_KIND_AURA, "triggers");
    info->on = wire_text(choice_name(schema, "on", (int)def->on));
    info->target = wire_text(choice_name(schema, "target", (int)def->target));
    info->chance = (float)def->chance;
    info->cooldown = (float)def->cooldown;
    info->threshold = (float)def->threshold;
    info->interval = (float)def->interval;
    info->condition = wire_text(def->condition);
    info->effects = effects_of(d, def->effects, def->effect_count);
    info->n_effects = def->effect_count;
    info->formulas = formulas_of(d, FORMULAS_OF(def), &info->n_formulas);
}

static void describe_aura_ends(describer *d, const fray_aura_def *def, Fray__AuraInfo *info)
{
    info->n_ends_on = def->ends_on_count;
    info->ends_on = arena_take(&d->scratch, def->ends_on_count, sizeof(char *));
    for (size_t i = 0; i < def->ends_on_count; i++) {
        info->ends_on[i] =
            wire_text(choice_name(fray_schema_of(FRAY_KIND_AURA), "ends_on", (int)def->ends_on[i]));
    }
    info->lasts_while = wire_text(def->lasts_while);
    info->charges = def->charges > 0 ? (uint32_t)def->charges : 0;
    info->keeps_through_death = def->keeps_through_death;
}

static void describe_aura(describer *d, fray_def number, void *message)
{
    const fray_aura_def *def = fray_defs_aura(d->defs, number);
    Fray__AuraInfo *info = message;
    info->id = wire_text(def->id);
    info->name = wire_text(fray_defs_name(d->defs, FRAY_KIND_AURA, number));
    info->description = wire_text(def->description);
    info->icon = wire_text(def->icon);
    info->debuff = fray_defs_is_debuff(d->defs, number);
    info->duration = (float)def->duration;
    info->max_stacks = (uint32_t)def->max_stacks;
    info->effects = effects_of(d, def->effects, def->effect_count);
    info->n_effects = def->effect_count;
    info->tags = texts_of(def->tags, def->tag_count, &info->n_tags);
    info->formulas = formulas_of(d, FORMULAS_OF(def), &info->n_formulas);
    describe_aura_ends(d, def, info);
    info->triggers =
        arena_messages(&d->scratch, &fray__trigger_info__descriptor, def->trigger_count);
    for (size_t i = 0; i < def->trigger_count; i++) {
        if (def->triggers[i].effect_count > 0) {
            describe_trigger(d, &def->triggers[i], info->triggers[info->n_triggers++]);
        }
    }
}

static void describe_item(describer *d, fray_def number, void *message)
{
    const fray_item_def *def = fray_defs_item(d->defs, number);
    Fray__ItemInfo *info = message;
    info->id = wire_text(def->id);
    info->name = wire_text(fray_defs_name(d->defs, FRAY_KIND_ITEM, number));
    info->description = wire_text(def->description);
    info->icon = wire_text(def->icon);
    info->usable = def->ability != NULL || def->action_count > 0;
    info->ability = find(d, FRAY_KIND_ABILITY, def->ability);
    info->slot = wire_text(def->slot);
    info->aura = find(d, FRAY_KIND_AURA, def->aura);
}

static void describe_creature(const fray_creature_def *def, Fray__CreatureInfo *info)
{
    info->id = wire_text(def->id);
    info->name = wire_text(def->name == NULL ? def->id : def->name);
    info->description = wire_text(def->description);
    info->icon = wire_text(def->icon);
    info->color = wire_text(def->color);
    info->can_fly = def->can_fly || def->flying;
}

static void describe_mob(describer *d, fray_def number, void *message)
{
    describe_creature(fray_defs_mob(d->defs, number), message);
}

static void describe_class(describer *d, fray_def number, void *message)
{
    const fray_creature_def *def = fray_defs_class(d->defs, number);
    Fray__CreatureInfo *info = message;
    describe_creature(def, info);
    info->n_abilities = def->ability_count + def->move_count;
    info->abilities = arena_take(&d->scratch, info->n_abilities, sizeof(uint32_t));
    find_abilities(d, def->abilities, def->ability_count, info->abilities);
    find_abilities(d, def->moves, def->move_count, info->abilities + def->ability_count);
}

static void describe_resource(describer *d, fray_def number, void *message)
{
    const fray_resource_def *def = fray_defs_resource(d->defs, number);
    Fray__ResourceInfo *info = message;
    info->id = wire_text(def->id);
    info->name = wire_text(fray_defs_name(d->defs, FRAY_KIND_RESOURCE, number));
    info->color = wire_text(def->color);
}

static Fray__OutcomeInfo **outcomes_of(describer *d, size_t *count)
{
    *count = fray_defs_settings(d->defs)->outcome_count;
    Fray__OutcomeInfo **all = arena_messages(&d->scratch, &fray__outcome_info__descriptor, *count);
    for (uint32_t i = 0; i < *count; i++) {
        all[i]->id = wire_text(fray_defs_outcome_id(d->defs, i + 1));
        all[i]->name = wire_text(narrator_outcome_name(d->defs, i + 1));
    }
    return all;
}

static void *describe_all(describer *d, fray_kind kind, const ProtobufCMessageDescriptor *type,
                          void (*describe)(describer *d, fray_def number, void *message),
                          size_t *count)
{
    *count = fray_defs_count(d->defs, kind);
    void **all = arena_messages(&d->scratch, type, *count);
    for (size_t i = 0; i < *count; i++) {
        describe(d, (fray_def)i + 1, all[i]);
    }
    return all;
}

void catalog_write(buffer *out, const fray_defs *defs, const fray_content *content)
{
    describer d = {.defs = defs};
    Fray__Catalog all = FRAY__CATALOG__INIT;
    all.abilities = describe_all(&d, FRAY_KIND_ABILITY, &fray__ability_info__descriptor,
                                 describe_ability, &all.n_abilities);
    all.auras =
        describe_all(&d, FRAY_KIND_AURA, &fray__aura_info__descriptor, describe_aura, &all.n_auras);
    all.items =
        describe_all(&d, FRAY_KIND_ITEM, &fray__item_info__descriptor, describe_item, &all.n_items);
    all.mobs = describe_all(&d, FRAY_KIND_MOB, &fray__creature_info__descriptor, describe_mob,
                            &all.n_mobs);
    all.classes = describe_all(&d, FRAY_KIND_CLASS, &fray__creature_info__descriptor,
                               describe_class, &all.n_classes);
    all.resources = describe_all(&d, FRAY_KIND_RESOURCE, &fray__resource_info__descriptor,
                                 describe_resource, &all.n_resources);
    all.outcomes = outcomes_of(&d, &all.n_outcomes);
    all.undefended_multiplier = (float)fray_defs_settings(defs)->undefended_multiplier;
    catalog_add_game(&d.scratch, defs, &all);
    art_add_sprites(&d.scratch, content, &all);
    Fray__ServerMessage message = FRAY__SERVER_MESSAGE__INIT;
    message.body_case = FRAY__SERVER_MESSAGE__BODY_CATALOG;
    message.catalog = &all;
    wire_add_fields(out, &message.base);
    arena_free(&d.scratch);
}

static Fray__Warp **warps_of(describer *d, const fray_zone_def *zone)
{
    Fray__Warp **all = arena_messages(&d->scratch, &fray__warp__descriptor, zone->warp_count);
    for (size_t i = 0; i < zone->warp_count; i++) {
        const fray_warp_def *warp = &zone->warps[i];
        const char *id = warp->to->zone == NULL ? zone->id : warp->to->zone;
        all[i]->x_min = (float)warp->region->x_min;
        all[i]->y_min = (float)warp->region->y_min;
        all[i]->x_max = (float)warp->region->x_max;
        all[i]->y_max = (float)warp->region->y_max;
        all[i]->destination =
            wire_text(fray_defs_name(d->defs, FRAY_KIND_ZONE, find(d, FRAY_KIND_ZONE, id)));
    }
    return all;
}

void catalog_write_ground(buffer *out, const fray_world *world)
{
    describer d = {.defs = fray_world_defs(world)};
    const fray_zone_def *def = fray_defs_zone(d.defs, fray_world_zone(world));
    Fray__Zone zone = FRAY__ZONE__INIT;
    zone.id = wire_text(def->id);
    zone.name = wire_text(fray_defs_name(d.defs, FRAY_KIND_ZONE, fray_world_zone(world)));
    zone.description = wire_text(def->description);
    zone.width = (uint32_t)def->width;
    zone.height = (uint32_t)def->height;
    zone.tiles =
        arena_deflate(&d.scratch, fray_world_tiles(world), (size_t)zone.width * zone.height);
    zone.tile_movement = def->movement == FRAY_MOVEMENT_TILE;
    zone.wrap = def->wrap;
    zone.pvp = def->pvp;
    zone.step_time = (float)def->step_time;
    zone.warps = warps_of(&d, def);
    zone.n_warps = def->warp_count;
    zone.doors = catalog_doors(&d.scratch, def);
    zone.n_doors = def->door_count;
    zone.tick_rate = (uint32_t)fray_world_tick_rate(world);
    zone.hour_length = fray_defs_settings(d.defs)->hour_length;
    zone.prediction_rules.len = fray_prediction_rules(world, NULL, 0);
    zone.prediction_rules.data = arena_take(&d.scratch, zone.prediction_rules.len, 1);
    fray_prediction_rules(world, zone.prediction_rules.data, zone.prediction_rules.len);
    wire_add_fields(out, &zone.base);
    arena_free(&d.scratch);
}

void catalog_write_zone(buffer *out, const fray_world *world, const buffer *shared,
                        fray_entity player, double view_distance)
{
    Fray__Zone zone = FRAY__ZONE__INIT;
    zone.own_entity = player.id;
    zone.view_distance = (float)view_distance;
    zone.tick = fray_world_tick(world);
    zone.hour = fray_world_hour(world);
    size_t start = wire_open(out, WIRE_SERVER_ZONE);
    buffer_add(out, shared->data, shared->size);
    wire_add_fields(out, &zone.base);
    wire_close(out, start);
}
