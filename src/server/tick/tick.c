/* A zone's tick: messages in, one step of its world, messages out. */
#include "server/tick/tick.h"

#include "server/base/log.h"
#include "server/tick/inbox.h"
#include "server/tick/lasting_state.h"
#include "server/tick/output.h"
#include "server/zone/player.h"

#include <stdlib.h>

/*
 * Each of the two has this event, and is saved before either can leave the zone. From then on the
 * database has the trade for both or for neither: see routing_read_local.
 */
static void save_trader(struct zone *zone, fray_entity trader)
{
    struct player *player = player_of_entity(zone, trader);
    if (player != NULL && !player_save(zone, player)) {
        /* Nothing of this tick has reached the hub, so the trade will never have happened. */
        log_line(LOG_LEVEL_ERROR, "out of memory while saving a trade");
        abort();
    }
}

static void step(struct zone *zone)
{
    fray_status status = recorder_step(zone->recording, zone->world);
    if (status != FRAY_OK) {
        log_line(LOG_LEVEL_ERROR, "zone %s: %s", zone->id, fray_status_name(status));
    }
    size_t count = 0;
    const fray_event *events = fray_world_events(zone->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == FRAY_EVENT_TILE) {
            zone->zone_fields.size = 0;
        } else if (events[i].type == FRAY_EVENT_TRADE && events[i].value == FRAY_TRADE_DONE) {
            save_trader(zone, events[i].target);
        } else if (events[i].type == FRAY_EVENT_ZONE_FLAG) {
            lasting_state_store_flag(zone, events[i].text, events[i].value);
        }
    }
}

static void follow_warps(struct zone *zone)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(zone->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == FRAY_EVENT_WARP) {
            travel_depart(zone, events[i].target, (fray_def)events[i].value, &events[i].point);
        }
    }
}

static void save_players(struct zone *zone)
{
    /* Backward, because one who leaves is replaced by the last. */
    for (size_t i = zone->player_count; i-- > 0;) {
        player_autosave_or_leave(zone, zone->players[i]);
    }
    zone->timing.players = (uint32_t)zone->player_count;
    zone->timing.creatures = fray_world_population(zone->world);
}

static void save_everyone(struct zone *zone)
{
    for (size_t i = 0; i < zone->player_count; i++) {
        player_save(zone, zone->players[i]);
    }
}

/* The zone's last act on this host. */
static void freeze(struct zone *zone)
{
    save_everyone(zone);
    bool is_saved = fray_world_save(zone->world, &zone->saved) == FRAY_OK;
    zone_report(zone, ZONE_MESSAGE_FROZEN, 0, zone->saved.data, is_saved ? zone->saved.size : 0)
        ->frozen = zone;
}

static uint32_t ticks_to_sleep(const struct zone *zone)
{
    bool is_watched = zone->player_count > 0 || zone->recording_times.has_file;
    return is_watched ? 0 : fray_world_idle_ticks(zone->world);
}

uint32_t zone_tick(void *context, uint32_t slept)
{
    struct zone *zone = context;
    if (zone->is_frozen) {
        return UINT32_MAX;
    }
    timing_start_tick(&zone->timing);
    zone->now = zone->timing.tick_start;
    /* No recording has a file open while its zone sleeps, so none needs to hear of this. */
    fray_world_skip(zone->world, slept);
    if (fray_world_tick(zone->world) == 0) {
        lasting_state_restore_flags(zone);
        lasting_state_restore_defeats(zone);
    }
    lasting_state_sync_clocks(zone);
    inbox_read(zone);
    timing_end_phase(&zone->timing, TIMING_INBOX);
    step(zone);
    output_send(zone);
    timing_end_phase(&zone->timing, TIMING_SNAPSHOTS);
    follow_warps(zone);
    save_players(zone);
    recording_update(zone);
    if (zone->is_frozen) {
        freeze(zone);
    }
    timing_end_phase(&zone->timing, TIMING_SAVES);
    uint32_t sleep = ticks_to_sleep(zone);
    timing_end_tick(&zone->timing, (double)sleep / zone->setup.tick_rate);
    mailbox_post_all(zone->setup.hub, &zone->outbox);
    return sleep;
}

void zone_shut_down(struct zone *zone)
{
    inbox_read(zone);
    save_everyone(zone);
    mailbox_post_all(zone->setup.hub, &zone->outbox);
}
