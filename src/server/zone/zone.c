/* Creating and destroying a zone. */
#include "server/zone/player.h"

#include "memory/heap.h"
#include "memory/huge_pages.h"
#include "server/base/clock.h"
#include "server/base/scheduler.h"
#include "server/zone/game_clock.h"
#include "server/zone/recording.h"

#include <stdlib.h>

static void end_phase(void *context, fray_phase phase)
{
    struct zone *zone = context;
    timing_end_phase(&zone->timing, (int)phase);
}

/* There is no game around the server to carry a host action out, so none may be paid for. */
static bool refuse_action(void *context, fray_world *world, const fray_action *action)
{
    (void)context;
    (void)world;
    (void)action;
    return false;
}

struct zone *zone_create(content_version *content, fray_def def, const zone_setup *setup,
                         const zone_origin *origin, fray_status *status)
{
    struct zone *zone = heap_zeroed(1, sizeof *zone);
    zone->id = heap_text(fray_defs_id(content->defs, FRAY_KIND_ZONE, def));
    zone->setup = *setup;
    zone->row = origin->row;
    zone->content = content_version_retain(content);
    zone->timing.next_tick = clock_now();
    mailbox_open(&zone->inbox, NULL, NULL);

    fray_host host = fray_host_defaults();
    host.context = zone;
    host.phase_done = end_phase;
    host.allow_action = refuse_action;
    fray_world_def world = fray_world_defaults();
    world.defs = content->defs;
    world.zone = def;
    world.seed = setup->seed + def + ((uint64_t)origin->row.copy << 32U);
    world.tick_rate = setup->tick_rate;
    world.start_hour = game_clock_hour(content->defs, setup->clock_origin);
    world.host = &host;
    world.allocator.resize = huge_pages_resize;
    zone->recording = recording_open(setup->recordings, content);
    *status = origin->saved_world == NULL
                  ? recorder_create_world(zone->recording, &world, &zone->world)
                  : recorder_load_world(zone->recording, &world, origin->saved_world,
                                        origin->saved_size, &zone->world);
    if (*status != FRAY_OK) {
        zone_destroy(zone);
        return NULL;
    }
    zone->row.started_at = clock_now() - (double)fray_world_tick(zone->world) / setup->tick_rate;
    return zone;
}

void zone_destroy(struct zone *zone)
{
    queue unread = mailbox_collect(&zone->inbox);
    zone_message_free_all(&unread);
    while (zone->player_count > 0) {
        player_free(zone, zone->players[0]);
    }
    mailbox_close(&zone->inbox);
    if (zone->recording != NULL) {
        recorder_end_file(
            zone->recording); /* so that closing does not wait for each file in turn */
    }
    recorder_close(zone->recording);
    fray_world_destroy(zone->world);
    content_version_release(zone->content);
    scene_free(&zone->scene);
    workspace_free(&zone->work);
    arena_free(&zone->scratch);
    buffer_free(&zone->zone_fields);
    buffer_free(&zone->packet);
    fray_buffer_free(&zone->saved);
    free(zone->players);
    id_map_free(&zone->by_character);
    zone_flags_free(&zone->stored_flags);
    for (size_t i = 0; i < zone->writer_capacity; i++) {
        workspace_free(&zone->writers[i].work);
        buffer_free(&zone->writers[i].packet);
    }
    free(zone->writers);
    free(zone->id);
    free(zone);
}

void zone_take_flags(struct zone *zone, zone_flag_list *flags)
{
    zone->stored_flags = *flags;
    zone->setup.stored_flags = &zone->stored_flags;
    *flags = (zone_flag_list){0};
}

zone_row *zone_row_of(struct zone *zone)
{
    return &zone->row;
}

const content_version *zone_frozen_content(const struct zone *zone)
{
    return zone->content;
}

fray_entity zone_frozen_entity(const struct zone *zone, int64_t character)
{
    const struct player *player = player_find(zone, character);
    return player != NULL ? player->entity : (fray_entity){0};
}

void zone_post(struct zone *zone, zone_message *message)
{
    mailbox_post(&zone->inbox, &message->link);
    if (zone->task != NULL) {
        scheduler_wake(zone->task);
    }
}

void zone_post_reload(struct zone *zone, content_version *content)
{
    zone_message *message = zone_message_create(ZONE_MESSAGE_RELOAD, 0, NULL, 0);
    message->content = content_version_retain(content);
    zone_post(zone, message);
}

void zone_set_task(struct zone *zone, struct task *task)
{
    zone->task = task;
}

struct task *zone_task(const struct zone *zone)
{
    return zone->task;
}

static bool travels(const fray_defs *defs, const char *mob, const char *zone)
{
    const fray_creature_def *def = fray_defs_mob(defs, fray_defs_find(defs, FRAY_KIND_MOB, mob));
    for (size_t i = 0; i < def->schedule_count; i++) {
        const fray_location_3d *location = def->schedule[i].location_3d;
        if (location != NULL && location->zone != NULL &&
            fray_id_compare(location->zone, zone) != 0) {
            return true;
        }
    }
    return false;
}

bool zone_runs_unattended(const fray_defs *defs, fray_def def)
{
    const fray_zone_def *zone = fray_defs_zone(defs, def);
    bool is_noticed = false;
    for (size_t i = 0; i < zone->spawner_count; i++) {
        is_noticed |= travels(defs, zone->spawners[i].mob, zone->id);
    }
    for (size_t i = 0; i < zone->trigger_count; i++) {
        is_noticed |= zone->triggers[i].on == FRAY_TRIGGER_TIMER &&
                      zone->triggers[i].target != FRAY_TRIGGER_ON_OTHER;
    }
    return is_noticed && zone->instance == FRAY_INSTANCE_NONE;
}

const char *zone_id(const struct zone *zone)
{
    return zone->id;
}

const zone_timing *zone_timings(const struct zone *zone)
{
    return &zone->timing;
}
