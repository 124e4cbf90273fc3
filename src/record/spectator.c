/* A spectator who sees the whole zone, and each NPC's plan and threats (its "insight"). */
#include "record/spectator.h"

#include "fray/terrain.h"
#include "fray/world.h"
#include "memory/heap.h"
#include "net/art.h"
#include "net/catalog.h"
#include "net/records.h"
#include "record/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void spectator_free(spectator *self)
{
    for (size_t i = 0; i < self->insight_capacity; i++) {
        buffer_free(&self->insights[i]);
    }
    free(self->insights);
    scene_free(&self->scene);
    workspace_free(&self->work);
    snapshot_close(&self->stream);
    buffer_free(&self->art);
    buffer_free(&self->packed);
    *self = (spectator){0};
}

void spectator_set_content(spectator *self, const fray_world *world, const fray_content *content)
{
    fray_entity viewpoint = self->viewpoint;
    spectator_free(self);
    self->viewpoint = viewpoint;
    self->stream.view = view_make_whole();
    self->is_scenery_stale = true;
    art_write_map(&self->art, fray_content_map_art(content, fray_world_zone(world)), false);
}

void spectator_note_arrival(spectator *self, const fray_world *world, fray_entity entity)
{
    if (fray_world_time(world) == 0 && self->viewpoint.id == 0) {
        self->viewpoint = entity;
    }
}

static void add_scenery(spectator *self, const fray_world *world, buffer *out)
{
    self->packed.size = 0;
    catalog_write_ground(&self->packed, world);
    buffer_add(&self->packed, self->art.data, self->art.size);

    size_t entry = wire_open(out, FORMAT_ENTRIES);
    size_t scenery = wire_open(out, FORMAT_ENTRY_SCENERY);
    size_t zone = wire_open(out, FORMAT_SCENERY_ZONE);
    catalog_write_zone(out, world, &self->packed, (fray_entity){0}, 0);
    wire_close(out, zone);
    wire_close(out, scenery);
    wire_close(out, entry);
}

/* Views and scenery describe a grid, which a host zone lacks. */
static bool can_be_shown(const fray_world *world)
{
    return fray_world_tiles(world) != NULL;
}

void spectator_open_chapter(spectator *self, const fray_world *world, buffer *out)
{
    if (self->is_scenery_stale && can_be_shown(world)) {
        add_scenery(self, world, out);
        self->is_scenery_stale = false;
    }
    snapshot_reset(&self->stream);
}

static void add_events(const fray_world *world, buffer *out)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        record_event(out, FORMAT_TICK_EVENTS, &events[i]);
    }
}

static bool is_player(const fray_look *look)
{
    return look->entity.id != 0 && (look->flags & FRAY_IS_PLAYER) != 0;
}

/* True if a player has just become the viewpoint. */
static bool choose_viewpoint(spectator *self)
{
    const struct scene *scene = &self->scene;
    if (scene_find(scene, self->viewpoint) != NULL &&
        is_player(&scene->looks[fray_entity_index(self->viewpoint)])) {
        return false;
    }
    for (size_t i = 0; i < scene->count; i++) {
        if (is_player(&scene->looks[i])) {
            self->viewpoint = scene->looks[i].entity;
            return true;
        }
    }
    return false;
}

/* Creatures in combat are inspected every tick, others once a second, and sleepers never. */
static bool is_due(const struct scene *scene, size_t index, uint64_t tick_rate)
{
    const fray_look *look = &scene->looks[index];
    bool is_fighting = look->combat != FRAY_COMBAT_OUT && look->combat != FRAY_COMBAT_DEAD;
    bool has_changed = (scene->bodies[index].changes & SCENE_RECORDS) != 0;
    bool has_turn = (look->flags & FRAY_IS_ASLEEP) == 0 && (scene->tick + index) % tick_rate == 0;
    return is_fighting || has_changed || has_turn;
}

static void pack_insight(spectator *self, fray_entity entity)
{
    const fray_world *world = self->scene.world;
    arena_reset(&self->work.scratch);
    Fray__Selection selection = own_inspect(&self->scene, &self->work.scratch, entity);
    Fray__Insight insight = FRAY__INSIGHT__INIT;
    insight.selection = &selection;
    insight.hostile = fray_creature_is_hostile(world, self->viewpoint, entity);
    if (selection.explanation != NULL) {
        /* A time that grows would make every insight differ from the last. */
        double ticks = (double)selection.explanation->behavior_time * fray_world_tick_rate(world);
        insight.behavior_tick = (int64_t)(self->scene.tick - (uint64_t)llround(ticks));
        selection.explanation->behavior_time = 0;
    }
    self->packed.size = 0;
    wire_add_message(&self->packed, FORMAT_TICK_INSIGHTS, &insight.base);
}

static void add_insight_if_changed(spectator *self, size_t index, buffer *out)
{
    buffer *last = &self->insights[index];
    pack_insight(self, self->scene.looks[index].entity);
    if (last->size != self->packed.size || memcmp(last->data, self->packed.data, last->size) != 0) {
        last->size = 0;
        buffer_add(last, self->packed.data, self->packed.size);
        buffer_add(out, self->packed.data, self->packed.size);
    }
}

static void add_insights(spectator *self, buffer *out)
{
    const struct scene *scene = &self->scene;
    HEAP_RESERVE(self->insights, self->insight_capacity, scene->count);
    for (size_t i = 0; i < self->work.entered_count; i++) {
        self->insights[fray_entity_index(self->work.entered[i].entity)].size = 0;
    }
    bool has_new_viewpoint = choose_viewpoint(self);
    uint64_t tick_rate = (uint64_t)fray_world_tick_rate(scene->world);
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->looks[i].entity.id != 0 &&
            (has_new_viewpoint || self->insights[i].size == 0 || is_due(scene, i, tick_rate))) {
            add_insight_if_changed(self, i, out);
        }
    }
}

void spectator_add_tick(spectator *self, const fray_world *world, buffer *out)
{
    add_events(world, out);
    if (!can_be_shown(world)) {
        return;
    }
    scene_read(&self->scene, world);
    self->is_scenery_stale |= self->scene.tile_changes.size > 0;
    size_t start = wire_open(out, FORMAT_TICK_VIEW);
    snapshot_write(&self->stream, &self->scene, &self->work, out);
    wire_close(out, start);
    add_insights(self, out);
}
