/* A world made from a few lines of TOML, and driven through the public API. */
#include "stage.h"

#include <string.h>

static fray_content *load(const char *toml)
{
    fray_file file = {"world.toml", toml, strlen(toml)};
    fray_source source = fray_source_defaults();
    source.files = &file;
    source.file_count = 1;
    fray_content *content = NULL;
    fray_status status = fray_content_load(&source, &content);
    fray_content_print(content, stderr);
    assert_int_equal(status, FRAY_OK);
    return content;
}

static stage open_with(const char *toml, const char *zone, uint64_t seed, const fray_host *host)
{
    stage scene = {.content = load(toml)};
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(scene.content);
    def.zone = zone ? stage_def(&scene, FRAY_KIND_ZONE, zone) : 0;
    def.seed = seed;
    def.host = host;
    assert_int_equal(fray_world_create(&def, &scene.world), FRAY_OK);
    return scene;
}

stage stage_open(const char *toml, const char *zone, uint64_t seed)
{
    return open_with(toml, zone, seed, NULL);
}

stage stage_open_with_host(const char *toml, const fray_host *host)
{
    return open_with(toml, NULL, 1, host);
}

void stage_close(stage *scene)
{
    fray_world_destroy(scene->world);
    fray_content_destroy(scene->content);
}

void stage_reload(stage *scene, const char *toml)
{
    fray_content *content = load(toml);
    assert_int_equal(fray_world_reload(scene->world, fray_content_defs(content)), FRAY_OK);
    fray_content_destroy(scene->content);
    scene->content = content;
}

fray_world *stage_copy(const stage *scene)
{
    fray_buffer saved = {0};
    fray_world *copy = NULL;
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(scene->content);
    assert_int_equal(fray_world_save(scene->world, &saved), FRAY_OK);
    assert_int_equal(fray_world_load(&def, saved.data, saved.size, &copy), FRAY_OK);
    fray_buffer_free(&saved);
    return copy;
}

static fray_entity spawn(const stage *scene, const char *mob, fray_point at, bool is_player)
{
    fray_spawn spawn = fray_spawn_defaults();
    fray_entity entity = {0};
    spawn.kind = FRAY_KIND_MOB;
    spawn.def = mob ? stage_def(scene, FRAY_KIND_MOB, mob) : 0;
    spawn.is_player = is_player;
    spawn.at = &at;
    assert_int_equal(fray_world_spawn(scene->world, &spawn, &entity), FRAY_OK);
    return entity;
}

fray_entity stage_player(const stage *scene, const char *mob, double x, double y)
{
    return spawn(scene, mob, (fray_point){x, y}, true);
}

fray_entity stage_npc(const stage *scene, const char *mob, double x, double y)
{
    return spawn(scene, mob, (fray_point){x, y}, false);
}

void stage_order(const stage *scene, fray_order order)
{
    assert_int_equal(fray_world_submit(scene->world, &order), FRAY_OK);
}

void stage_teleport(const stage *scene, fray_entity entity, double x, double y)
{
    stage_order(scene, (fray_order){.type = FRAY_ORDER_TELEPORT, .actor = entity, .point = {x, y}});
}

void stage_kill(const stage *scene, fray_entity entity)
{
    stage_order(scene, (fray_order){.type = FRAY_ORDER_DAMAGE, .target = entity, .amount = 1e6});
}

void stage_step(const stage *scene)
{
    assert_int_equal(fray_world_step(scene->world), FRAY_OK);
}

void stage_run(const stage *scene, double seconds)
{
    double end = fray_world_time(scene->world) + seconds - 1e-6;
    while (fray_world_time(scene->world) < end) {
        stage_step(scene);
    }
}

fray_def stage_def(const stage *scene, fray_kind kind, const char *id)
{
    fray_def def = fray_defs_find(fray_content_defs(scene->content), kind, id);
    assert_int_not_equal(def, 0);
    return def;
}

fray_creature stage_creature(const stage *scene, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    assert_int_equal(fray_creature_get(scene->world, entity, &creature), FRAY_OK);
    return creature;
}

fray_explanation stage_explain(const stage *scene, fray_entity npc)
{
    fray_explanation explanation = {.struct_size = sizeof explanation};
    assert_int_equal(fray_mind_explain(scene->world, npc, &explanation), FRAY_OK);
    return explanation;
}

size_t stage_count(const stage *scene, const char *mob, fray_entity *last)
{
    fray_def def = stage_def(scene, FRAY_KIND_MOB, mob);
    size_t count = 0;
    for (fray_entity entity = {0}; (entity = fray_world_next(scene->world, entity)).id;) {
        fray_creature creature = stage_creature(scene, entity);
        bool is_one = creature.def == def && creature.combat != FRAY_COMBAT_DEAD;
        count += is_one;
        if (is_one && last) {
            *last = entity;
        }
    }
    return count;
}

const fray_event *stage_event(const stage *scene, fray_event_type type)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(scene->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == type) {
            return &events[i];
        }
    }
    return NULL;
}
