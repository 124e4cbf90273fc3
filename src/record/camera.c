/* An onlooker who sees the whole zone and every mind in it. */
#include "record/camera.h"

#include "fray/world.h"
#include "memory/heap.h"
#include "net/catalog.h"
#include "net/records.h"
#include "record/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void camera_free(camera *c)
{
    for (size_t i = 0; i < c->insight_capacity; i++) {
        buffer_free(&c->insights[i]);
    }
    free(c->insights);
    scene_free(&c->stage);
    snapshot_close(&c->stream);
    buffer_free(&c->art);
    buffer_free(&c->packed);
    *c = (camera){0};
}

void camera_set_content(camera *c, const fray_world *world, const fray_content *content)
{
    fray_entity lead = c->lead;
    camera_free(c);
    c->lead = lead;
    c->stream.sight = view_make_whole();
    c->is_scenery_stale = true;
    const fray_map *map = fray_content_map(content, fray_world_zone(world));
    if (map != NULL) {
        const char **no_images = heap_zeroed(map->tileset_count + 1, sizeof *no_images);
        catalog_write_art(&c->art, map, no_images);
        free(no_images);
    }
}

void camera_note_arrival(camera *c, const fray_world *world, fray_entity entity)
{
    if (fray_world_time(world) == 0 && c->lead.id == 0) {
        c->lead = entity;
    }
}

static void add_scenery(camera *c, const fray_world *world, buffer *out)
{
    c->packed.size = 0;
    catalog_write_ground(&c->packed, world);
    buffer_add(&c->packed, c->art.data, c->art.size);

    size_t entry = wire_open(out, FORMAT_ENTRIES);
    size_t scenery = wire_open(out, FORMAT_ENTRY_SCENERY);
    size_t catalog = wire_open(out, FORMAT_SCENERY_CATALOG);
    catalog_write(out, fray_world_defs(world));
    wire_close(out, catalog);
    size_t zone = wire_open(out, FORMAT_SCENERY_ZONE);
    catalog_write_zone(out, world, &c->packed, (fray_entity){0}, 0);
    wire_close(out, zone);
    wire_close(out, scenery);
    wire_close(out, entry);
}

void camera_open_chapter(camera *c, const fray_world *world, buffer *out)
{
    if (c->is_scenery_stale) {
        add_scenery(c, world, out);
        c->is_scenery_stale = false;
    }
    snapshot_reset(&c->stream);
}

static void add_events(camera *c, buffer *out)
{
    for (size_t i = 0; i < c->stage.event_count; i++) {
        Fray__Event event = record_of_event(&c->stage.events[i]);
        wire_add_message(out, FORMAT_TICK_EVENTS, &event.base);
    }
    c->is_scenery_stale |= c->stage.tile_changes.size > 0;
}

static bool is_player(const fray_look *look)
{
    return look->entity.id != 0 && (look->flags & FRAY_IS_PLAYER) != 0;
}

/* True if a player has just taken the lead. */
static bool choose_lead(camera *c)
{
    const scene *stage = &c->stage;
    if (scene_find(stage, c->lead) != NULL &&
        is_player(&stage->looks[fray_entity_index(c->lead)])) {
        return false;
    }
    for (size_t i = 0; i < stage->count; i++) {
        if (is_player(&stage->looks[i])) {
            c->lead = stage->looks[i].entity;
            return true;
        }
    }
    return false;
}

/* Fighters are looked into on every tick, the peaceful once a second and sleepers not at all. */
static bool is_due(const scene *stage, size_t index, uint64_t tick_rate)
{
    const fray_look *look = &stage->looks[index];
    bool is_fighting = look->combat != FRAY_COMBAT_OUT && look->combat != FRAY_COMBAT_DEAD;
    bool has_changed = (stage->bodies[index].changes & SCENE_RECORDS) != 0;
    bool has_turn = (look->flags & FRAY_IS_ASLEEP) == 0 && (stage->tick + index) % tick_rate == 0;
    return is_fighting || has_changed || has_turn;
}

static void pack_insight(camera *c, fray_entity entity)
{
    const fray_world *world = c->stage.world;
    arena_reset(&c->stage.scratch);
    Fray__Selection selection = own_inspect(&c->stage, entity);
    Fray__Insight insight = FRAY__INSIGHT__INIT;
    insight.selection = &selection;
    insight.hostile = fray_creature_is_hostile(world, c->lead, entity);
    if (selection.explanation != NULL) {
        /* A time that grows would make every insight differ from the last. */
        double ticks = (double)selection.explanation->behavior_time * fray_world_tick_rate(world);
        insight.behavior_tick = (int64_t)(c->stage.tick - (uint64_t)llround(ticks));
        selection.explanation->behavior_time = 0;
    }
    c->packed.size = 0;
    wire_add_message(&c->packed, FORMAT_TICK_INSIGHTS, &insight.base);
}

static void add_insight_if_news(camera *c, size_t index, buffer *out)
{
    buffer *last = &c->insights[index];
    pack_insight(c, c->stage.looks[index].entity);
    if (last->size != c->packed.size || memcmp(last->data, c->packed.data, last->size) != 0) {
        last->size = 0;
        buffer_add(last, c->packed.data, c->packed.size);
        buffer_add(out, c->packed.data, c->packed.size);
    }
}

static void add_insights(camera *c, buffer *out)
{
    const scene *stage = &c->stage;
    const view *sight = &c->stream.sight;
    HEAP_RESERVE(c->insights, c->insight_capacity, stage->count);
    for (size_t i = 0; i < sight->entered_count; i++) {
        c->insights[fray_entity_index(sight->entered[i].entity)].size = 0;
    }
    bool has_new_lead = choose_lead(c);
    uint64_t tick_rate = (uint64_t)fray_world_tick_rate(stage->world);
    for (size_t i = 0; i < stage->count; i++) {
        if (stage->looks[i].entity.id != 0 &&
            (has_new_lead || c->insights[i].size == 0 || is_due(stage, i, tick_rate))) {
            add_insight_if_news(c, i, out);
        }
    }
}

void camera_add_tick(camera *c, const fray_world *world, buffer *out)
{
    scene_read(&c->stage, world);
    add_events(c, out);
    size_t start = wire_open(out, FORMAT_TICK_VIEW);
    snapshot_write(&c->stream, &c->stage, out);
    wire_close(out, start);
    add_insights(c, out);
}
