#include "support/rig.h"

#include <string.h>

rig rig_load(const char *text)
{
    fray_file file = {"world.toml", text, strlen(text)};
    fray_source source = fray_source_defaults();
    source.files = &file;
    source.file_count = 1;
    rig r = {0};
    fray_status status = fray_content_load(&source, &r.content);
    fray_content_print(r.content, stderr);
    assert_int_equal(status, FRAY_OK);
    r.defs = fray_content_defs(r.content);
    return r;
}

rig rig_open(const char *text, const fray_world_def *def)
{
    rig r = rig_load(text);
    fray_world_def whole = def ? *def : fray_world_defaults();
    whole.defs = r.defs;
    assert_int_equal(fray_world_create(&whole, &r.world), FRAY_OK);
    return r;
}

void rig_close(rig *r)
{
    fray_world_destroy(r->world);
    fray_content_destroy(r->content);
}

fray_def rig_find(const rig *r, fray_kind kind, const char *id)
{
    fray_def def = fray_defs_find(r->defs, kind, id);
    assert_int_not_equal(def, 0);
    return def;
}

fray_entity rig_spawn(rig *r, fray_kind kind, const char *id, double x, double y)
{
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = kind;
    spawn.def = rig_find(r, kind, id);
    spawn.is_player = kind == FRAY_KIND_CLASS;
    spawn.at = &(fray_point){x, y};
    fray_entity entity;
    assert_int_equal(fray_world_spawn(r->world, &spawn, &entity), FRAY_OK);
    return entity;
}

fray_creature rig_get(const rig *r, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    assert_int_equal(fray_creature_get(r->world, entity, &creature), FRAY_OK);
    return creature;
}

void rig_submit(rig *r, fray_order order)
{
    assert_int_equal(fray_world_submit(r->world, &order), FRAY_OK);
}

void rig_run(rig *r, int ticks)
{
    while (ticks-- > 0) {
        assert_int_equal(fray_world_step(r->world), FRAY_OK);
    }
}

const fray_event *rig_event(const rig *r, fray_event_type type)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(r->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == type) {
            return &events[i];
        }
    }
    return NULL;
}

int64_t rig_count_items(const rig *r, fray_entity entity, const char *id)
{
    fray_item_state items[16];
    size_t count = fray_creature_items(r->world, entity, items, 16);
    assert_in_range(count, 0, 16);
    for (size_t i = 0; i < count; i++) {
        if (fray_id_compare(items[i].id, id) == 0) {
            return items[i].count;
        }
    }
    return 0;
}
