#include "host_game.h"

#include "support/test.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_CREATURES = 64
};

static const char rules[] = "[world]\n"
                            "start_zone = 'sky'\n"
                            "[class.hero]\n"
                            "hp = 100000\n"
                            "abilities = ['strike', 'bolt', 'dart', 'nova', 'beam', 'fan', 'bash', "
                            "'charge', 'blink', 'daze']\n"
                            "[mob.wolf]\n"
                            "hp = 100000\n"
                            "abilities = ['strike']\n"
                            "[mob.hunter]\n"
                            "extends = 'wolf'\n"
                            "temper = 'aggressive'\n"
                            "aggro_range = 8\n"
                            "[mob.mage]\n"
                            "hp = 100000\n"
                            "archetype = 'caster'\n"
                            "abilities = ['bolt']\n"
                            "[ability.bolt]\n"
                            "range = 10\n"
                            "cast_time = 1\n"
                            "effects = [{ type = 'damage', amount = 1 }]\n"
                            "[ability.dart]\n"
                            "range = 10\n"
                            "effects = [{ type = 'damage', amount = 1 }]\n"
                            "[ability.nova]\n"
                            "target = 'self'\n"
                            "area = { shape = 'circle', radius = 5 }\n"
                            "effects = [{ type = 'damage', amount = 1 }]\n"
                            "[ability.beam]\n"
                            "extends = 'dart'\n"
                            "area = { shape = 'line', length = 10, width = 1 }\n"
                            "[ability.fan]\n"
                            "extends = 'dart'\n"
                            "area = { shape = 'cone', radius = 10, angle = 40 }\n"
                            "[ability.bash]\n"
                            "range = 10\n"
                            "effects = [{ type = 'knockback', distance = 3 }]\n"
                            "[ability.charge]\n"
                            "range = 10\n"
                            "effects = [{ type = 'dash' }]\n"
                            "[ability.blink]\n"
                            "range = 10\n"
                            "effects = [{ type = 'teleport' }]\n"
                            "[ability.daze]\n"
                            "range = 10\n"
                            "effects = [{ type = 'aura', aura = 'dazed' }]\n"
                            "[aura.dazed]\n"
                            "duration = 1\n"
                            "effects = [{ type = 'stun' }]\n"
                            "[zone.ground]\n"
                            "size = [20, 20]\n"
                            "[zone.sky]\n";

fray_content *host_game_load(const char *more, fray_status expected)
{
    char text[4096];
    int size = snprintf(text, sizeof text, "%s%s", rules, more);
    assert_in_range(size, 1, sizeof text - 1);
    fray_source source = fray_source_defaults();
    source.files = &(fray_file){"world.toml", text, (size_t)size};
    source.file_count = 1;
    fray_content *content = NULL;
    fray_status status = fray_content_load(&source, &content);
    if (status != expected) {
        fray_content_print(content, stderr);
    }
    assert_int_equal(status, expected);
    return content;
}

static bool is_on_one_side(const host_game *game, const fray_level_query *query)
{
    return (query->from.x < game->wall_x) == (query->to.x < game->wall_x);
}

static bool can_see(void *context, const fray_world *world, const fray_level_query *query)
{
    host_game *game = context;
    assert_true(query->target.id == 0 || fray_creature_exists(world, query->target));
    game->rays++;
    return is_on_one_side(game, query);
}

static bool can_reach(void *context, const fray_world *world, const fray_level_query *query)
{
    host_game *game = context;
    assert_true(fray_creature_exists(world, query->creature));
    game->paths++;
    return is_on_one_side(game, query);
}

fray_world_def host_game_def(host_game *game, fray_host *host)
{
    *host = fray_host_defaults();
    host->context = game;
    host->can_see = can_see;
    host->can_reach = can_reach;
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(game->content);
    def.host = host;
    return def;
}

void host_game_open(host_game *game, const char *more)
{
    char text[2048];
    assert_in_range(snprintf(text, sizeof text, "movement = 'host'\n%s", more), 1, sizeof text - 1);
    *game =
        (host_game){.content = host_game_load(text, FRAY_OK), .wall_x = 2 * FRAY_MAX_COORDINATE};
    fray_host host;
    fray_world_def def = host_game_def(game, &host);
    assert_int_equal(fray_world_create(&def, &game->world), FRAY_OK);
}

void host_game_close(host_game *game)
{
    fray_world_destroy(game->world);
    fray_content_destroy(game->content);
}

fray_entity host_game_spawn(host_game *game, const char *id, fray_point_3d at)
{
    fray_spawn spawn = fray_spawn_defaults();
    spawn.is_player = fray_id_compare(id, "hero") == 0;
    spawn.kind = spawn.is_player ? FRAY_KIND_CLASS : FRAY_KIND_MOB;
    spawn.def = fray_defs_find(fray_world_defs(game->world), spawn.kind, id);
    spawn.at = &(fray_point){at.x, at.y};
    spawn.height = at.height;
    fray_entity entity;
    assert_int_not_equal(spawn.def, 0);
    assert_int_equal(fray_world_spawn(game->world, &spawn, &entity), FRAY_OK);
    return entity;
}

void host_game_order(host_game *game, fray_order order)
{
    assert_int_equal(fray_world_submit(game->world, &order), FRAY_OK);
}

void host_game_cast(host_game *game, fray_entity caster, const char *ability, fray_entity target)
{
    fray_def def = fray_defs_find(fray_world_defs(game->world), FRAY_KIND_ABILITY, ability);
    host_game_order(
        game, (fray_order){.type = FRAY_ORDER_CAST, .actor = caster, .target = target, .def = def});
}

void host_game_place(host_game *game, fray_entity entity, fray_point_3d at, uint32_t flags)
{
    fray_placement placement = {entity, (float)at.x, (float)at.y, (float)at.height, 0, 0, flags};
    assert_int_equal(fray_world_place(game->world, &placement, 1), FRAY_OK);
}

void host_game_step(host_game *game, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        assert_int_equal(fray_world_step(game->world), FRAY_OK);
        size_t count = 0;
        const fray_event *events = fray_world_events(game->world, &count);
        for (size_t i = 0; i < count; i++) {
            if (events[i].type <= FRAY_EVENT_ACTION) {
                game->events[events[i].type]++;
            }
        }
    }
}

static void carry_out(host_game *game, const fray_wish *wish)
{
    fray_creature now = host_game_get(game, wish->entity);
    fray_point_3d way = {wish->x - now.position.x, wish->y - now.position.y,
                         wish->height - now.height};
    double length = sqrt(way.x * way.x + way.y * way.y + way.height * way.height);
    double stride =
        fmin((double)wish->speed / fray_world_tick_rate(game->world), length - wish->stop_distance);
    double share = wish->type >= FRAY_WISH_SHOVE ? 1 : stride > 0 ? stride / length : 0;
    fray_point_3d to = {now.position.x + way.x * share, now.position.y + way.y * share,
                        now.height + way.height * share};
    if ((to.x < game->wall_x) != (now.position.x < game->wall_x)) {
        to.x = now.position.x;
    }
    host_game_place(game, wish->entity, to, 0);
}

void host_game_play(host_game *game, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        fray_wish wishes[MAX_CREATURES];
        host_game_step(game, 1);
        size_t count = fray_world_wishes(game->world, wishes, MAX_CREATURES);
        assert_true(count <= MAX_CREATURES);
        for (size_t i = 0; i < count; i++) {
            if (wishes[i].type != FRAY_WISH_NONE) {
                carry_out(game, &wishes[i]);
            }
        }
    }
}

fray_creature host_game_get(const host_game *game, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    assert_int_equal(fray_creature_get(game->world, entity, &creature), FRAY_OK);
    return creature;
}

fray_wish host_game_wish(const host_game *game, fray_entity entity)
{
    fray_wish wishes[MAX_CREATURES];
    assert_true(fray_entity_index(entity) < fray_world_wishes(game->world, wishes, MAX_CREATURES));
    assert_int_equal(wishes[fray_entity_index(entity)].entity.id, entity.id);
    return wishes[fray_entity_index(entity)];
}

const fray_event *host_game_event(const host_game *game, fray_event_type type)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(game->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == type) {
            return &events[i];
        }
    }
    return NULL;
}
