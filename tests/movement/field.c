#include "movement/field.h"

#include "support/test.h"

#include <math.h>

#define BODIES FIELD_MORTAL

fray_zone_def field_zone(int32_t width, int32_t height, bool on_tiles)
{
    fray_zone_def zone = fray_zone_defaults();
    zone.id = "field";
    zone.width = width;
    zone.height = height;
    zone.movement = on_tiles ? FRAY_MOVEMENT_TILE : FRAY_MOVEMENT_FREE;
    zone.pvp = true;
    return zone;
}

fray_zone_def field_zone_of(const random_ground *ground, bool on_tiles)
{
    fray_zone_def zone = field_zone(ground->width, ground->height, on_tiles);
    zone.tiles = ground->tiles;
    zone.wrap = ground->wraps;
    return zone;
}

static fray_creature_def creature_of(field_body body)
{
    static const char *const ids[] = {"", "plain", "large", "flyer", "archer", "unruly", "mortal"};
    static const char *const abilities[] = {"poke", "shot"};
    fray_creature_def creature = fray_creature_defaults();
    creature.id = ids[body];
    creature.hp = 1e8;
    creature.ep = body == FIELD_MORTAL ? 100 : 1e8;
    creature.leash_range = 0;
    creature.abilities = &abilities[body == FIELD_ARCHER];
    creature.ability_count = 1;
    creature.size = body == FIELD_LARGE ? 2 : 1;
    creature.radius = body == FIELD_LARGE ? 0.8 : 0.4;
    creature.flying = body == FIELD_FLYER;
    creature.archetype = body == FIELD_SLOTLESS || body == FIELD_ARCHER ? ids[body] : NULL;
    return creature;
}

static fray_defs *make_defs(const fray_zone_def *zone)
{
    fray_effect_def damage = fray_effect_defaults();
    damage.type = FRAY_EFFECT_DAMAGE;
    damage.amount = 1;
    fray_ability_def abilities[2] = {fray_ability_defaults()};
    abilities[0].id = "poke";
    abilities[0].cooldown = 1;
    abilities[0].effects = &damage;
    abilities[0].effect_count = 1;
    abilities[1] = abilities[0];
    abilities[1].id = "shot";
    abilities[1].range = 6;
    fray_creature_def creatures[BODIES];
    for (int i = 0; i < BODIES; i++) {
        creatures[i] = creature_of((field_body)(i + 1));
    }
    fray_zone_def zones[2] = {*zone, field_zone(9, 9, false)};
    zones[1].id = "beyond";
    fray_archetype_def archetypes[2] = {fray_archetype_defaults(), fray_archetype_defaults()};
    archetypes[0].id = "unruly";
    archetypes[0].use_slots = false;
    archetypes[1].id = "archer";
    archetypes[1].preferred_distance = 5;
    fray_settings_def settings = fray_settings_defaults();
    settings.combat_timeout = 1000; /* so that a long way round does not end a chase */
    fray_catalog catalog = fray_catalog_defaults();
    catalog.settings = &settings;
    catalog.archetypes = archetypes;
    catalog.archetype_count = 2;
    catalog.abilities = abilities;
    catalog.ability_count = 2;
    catalog.mobs = catalog.classes = creatures;
    catalog.mob_count = catalog.class_count = BODIES;
    catalog.zones = zones;
    catalog.zone_count = 2;
    fray_defs *defs = NULL;
    assert_int_equal(fray_defs_create(&catalog, &defs), FRAY_OK);
    return defs;
}

static fray_world_def world_def(const test_field *field)
{
    fray_world_def def = fray_world_defaults();
    def.defs = field->defs;
    def.keep_awake = true;
    return def;
}

test_field field_open(const fray_zone_def *zone, int32_t tick_rate)
{
    test_field field = {make_defs(zone), NULL, zone->movement == FRAY_MOVEMENT_TILE};
    fray_world_def def = world_def(&field);
    def.tick_rate = tick_rate;
    assert_int_equal(fray_world_create(&def, &field.world), FRAY_OK);
    return field;
}

void field_close(test_field *field)
{
    fray_world_destroy(field->world);
    fray_defs_destroy(field->defs);
}

fray_world *field_copy(const test_field *field)
{
    fray_buffer saved = {0};
    fray_world_def def = world_def(field);
    fray_world *copy = NULL;
    assert_int_equal(fray_world_save(field->world, &saved), FRAY_OK);
    assert_int_equal(fray_world_load(&def, saved.data, saved.size, &copy), FRAY_OK);
    fray_buffer_free(&saved);
    return copy;
}

static fray_entity spawn(const test_field *field, field_body body, fray_point at, bool is_player)
{
    fray_spawn arrival = fray_spawn_defaults();
    arrival.kind = is_player ? FRAY_KIND_CLASS : FRAY_KIND_MOB;
    arrival.def = body;
    arrival.is_player = is_player;
    arrival.at = &at;
    fray_entity entity = {0};
    assert_int_equal(fray_world_spawn(field->world, &arrival, &entity), FRAY_OK);
    return entity;
}

fray_entity field_player(const test_field *field, field_body body, fray_point at)
{
    return spawn(field, body, at, true);
}

fray_entity field_npc(const test_field *field, field_body body, fray_point at)
{
    return spawn(field, body, at, false);
}

void field_order(const test_field *field, fray_order order)
{
    assert_int_equal(fray_world_submit(field->world, &order), FRAY_OK);
}

void field_step(const test_field *field, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(fray_world_step(field->world), FRAY_OK);
    }
}

fray_creature field_get(const test_field *field, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    assert_int_equal(fray_creature_get(field->world, entity, &creature), FRAY_OK);
    return creature;
}

int field_events(const test_field *field, fray_event_type type)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(field->world, &count);
    int found = 0;
    for (size_t i = 0; i < count; i++) {
        found += events[i].type == type;
    }
    return found;
}

void field_assert_point(fray_point point, double x, double y, const char *file, int line)
{
    if (fabs(point.x - x) > 1e-4 || fabs(point.y - y) > 1e-4) {
        print_error("(%.5f, %.5f) is not (%g, %g)\n", point.x, point.y, x, y);
        _fail(file, line);
    }
}
