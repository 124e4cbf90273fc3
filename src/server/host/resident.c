/* A host's characters: their sessions, their messages and their saves. */
#include "server/host/resident.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/prose.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_HELD = 256
};

/* In seconds. */
static const double max_order_delay = 1; /* after which an order would come as a surprise */
static const double forwarding_time = 3;

struct resident *resident_find(const struct host *host, int64_t character)
{
    return id_map_find(&host->residents, character);
}

struct resident *resident_awaiting(const host_job *job, int64_t character)
{
    struct resident *resident = resident_find(job->host, character);
    return resident != NULL && resident->job == job ? resident : NULL;
}

struct resident *resident_after(const struct host *host, int64_t character)
{
    return id_map_after(&host->residents, character);
}

struct resident *resident_add(struct host *host, int64_t character, const char *name,
                              const char *class_id)
{
    struct resident *resident = heap_zeroed(1, sizeof *resident);
    resident->character = character;
    snprintf(resident->name, sizeof resident->name, "%s", name);
    resident->class_id = heap_text(class_id);
    resident->saved_zone = heap_text("");
    resident->since = clock_now();
    resident->grace_ends = resident->since + host->options->grace;
    id_map_put(&host->residents, character, resident);
    return resident;
}

void resident_set_arrival(struct resident *resident, zone_message *arrival)
{
    if (resident->arrival != NULL) {
        zone_message_free(resident->arrival);
    }
    resident->arrival = arrival;
}

void resident_forget_seat(struct resident *resident)
{
    free(resident->seat.zone);
    resident->seat = (struct seat){0};
}

void resident_remove(struct host *host, struct resident *resident)
{
    id_map_remove(&host->residents, resident->character);
    zone_message_free_all(&resident->held);
    resident_set_arrival(resident, NULL);
    resident_forget_seat(resident);
    free(resident->class_id);
    free(resident->saved_zone);
    free(resident);
}

void resident_set_state(struct resident *resident, resident_state state)
{
    resident->state = state;
    resident->since = clock_now();
    resident->job = NULL;
}

void resident_save(struct host *host, struct resident *resident, node_id owner, const void *state,
                   size_t size)
{
    if (resident->character > 0) {
        persistence_save(host->persistence, &(character_save){
                                                .character = resident->character,
                                                .epoch = resident->epoch,
                                                .revision = ++resident->revision,
                                                .owner = owner,
                                                .zone = resident->saved_zone,
                                                .copy = resident->saved_copy,
                                                .is_away = resident->info.client == CLIENT_NONE,
                                                .state = state,
                                                .size = size,
                                            });
    }
}

/* Its session. */

session_info resident_zone_info(const struct resident *resident)
{
    session_info info = resident->info;
    info.must_leave |= resident->is_overdue;
    info.is_behind |= resident->is_congested;
    return info;
}

static zone_message *presence_of(const struct resident *resident, session_info info)
{
    zone_message *message =
        zone_message_create(ZONE_MESSAGE_PRESENCE, resident->character, NULL, 0);
    message->info = info;
    return message;
}

static void pass_info_on(struct host *host, const struct resident *resident)
{
    if (resident->state == RESIDENT_PLAYING) {
        zone_post(resident->zone, presence_of(resident, resident_zone_info(resident)));
    } else if (resident->state == RESIDENT_SENT || resident->state == RESIDENT_GONE) {
        cluster_send(host->cluster, resident->next_host, presence_of(resident, resident->info));
    }
}

static void change_info(struct host *host, struct resident *resident, const session_info *info)
{
    bool was_away = resident->info.client == CLIENT_NONE;
    bool is_away = info->client == CLIENT_NONE;
    uint32_t last_sequence = resident->info.last_sequence;
    resident->info = *info;
    resident->info.last_sequence = last_sequence;
    if (was_away != is_away) {
        resident->grace_ends = clock_now() + host->options->grace;
        resident->is_overdue = false;
        if (resident->state == RESIDENT_PLAYING && !cluster_is_alone(host->cluster)) {
            resident_save(host, resident, host->cluster->self.id, NULL, 0); /* for `who` */
        }
    }
    pass_info_on(host, resident);
}

static void tell_replaced(struct host *host, int64_t character, const session_info *info,
                          const session_info *successor)
{
    zone_message *message = zone_message_create(ZONE_MESSAGE_REPLACED, character, NULL, 0);
    message->info = *info;
    message->login = successor->gateway != 0 ? successor->login : 0;
    cluster_send(host->cluster, info->gateway, message);
}

void resident_set_info(struct host *host, struct resident *resident, const session_info *info)
{
    const session_info *known = &resident->info;
    if (info->last_sequence > known->last_sequence) {
        resident->info.last_sequence = info->last_sequence;
    }
    if (info->login < known->login) {
        tell_replaced(host, resident->character, info, known);
    } else if (info->login > known->login || info->revision > known->revision) {
        bool has_moved = info->gateway != known->gateway;
        if (has_moved) {
            tell_replaced(host, resident->character, known, info);
        }
        change_info(host, resident, info);
        if (has_moved) {
            resident_tell_place(host, resident);
        }
    }
}

void resident_note_login(struct host *host, struct resident *resident, int64_t login)
{
    resident_set_info(host, resident,
                      &(session_info){.login = login, .party = resident->info.party});
}

void resident_sweep(struct host *host, struct resident *resident, double now)
{
    session_info info = resident->info;
    if (info.client != CLIENT_NONE && cluster_has_left(host->cluster, info.gateway)) {
        info.client = CLIENT_NONE;
        change_info(host, resident, &info);
    }
    bool is_overdue = info.client == CLIENT_NONE && now >= resident->grace_ends;
    bool is_congested = cluster_is_congested(host->cluster, info.gateway);
    if (is_overdue != resident->is_overdue || is_congested != resident->is_congested) {
        resident->is_overdue = is_overdue;
        resident->is_congested = is_congested;
        pass_info_on(host, resident);
    }
}

void resident_tell_place(struct host *host, const struct resident *resident)
{
    if (resident->state == RESIDENT_PLAYING) {
        zone_message *message = zone_message_create_text(ZONE_MESSAGE_ADMITTED, resident->character,
                                                         resident->saved_zone);
        message->place.copy = resident->saved_copy;
        message->place.epoch = resident->epoch;
        message->place.login = resident->info.login;
        message->place.last_sequence = resident->info.last_sequence;
        cluster_send(host->cluster, resident->info.gateway, message);
    }
}

void resident_tell(struct host *host, const struct resident *resident, zone_message_type type,
                   const char *text)
{
    zone_message *message = zone_message_create_text(type, resident->character, text);
    message->connection_serial = resident->info.connection_serial;
    cluster_send(host->cluster, resident->info.gateway, message);
}

void resident_notify(struct host *host, const struct resident *resident, const char *format, ...)
{
    buffer prose = {0};
    va_list arguments;
    va_start(arguments, format);
    prose_line_list(&prose, PROSE_WARNING, format, arguments);
    va_end(arguments);
    resident_tell(host, resident, ZONE_MESSAGE_PROSE, buffer_text(&prose));
    buffer_free(&prose);
}

/* Its player's messages. */

void resident_deliver(struct host *host, struct resident *resident, zone_message *message)
{
    if (resident->state == RESIDENT_PLAYING) {
        zone_post(resident->zone, message);
    } else if (resident->state == RESIDENT_GONE) {
        cluster_send(host->cluster, resident->next_host, message);
    } else if (resident->held.count < MAX_HELD) {
        queue_push(&resident->held, &message->link);
    } else {
        zone_message_free(message);
    }
}

static void release_held(struct host *host, struct resident *resident, resident_state state)
{
    bool is_late = clock_now() - resident->since > max_order_delay;
    queue held = resident->held;
    resident->held = (queue){0};
    resident_set_state(resident, state);
    for (zone_message *message = NULL; (message = queue_pop(&held)) != NULL;) {
        if (is_late && message->type == ZONE_MESSAGE_ORDERS) {
            zone_message_free(message);
        } else {
            resident_deliver(host, resident, message);
        }
    }
}

void resident_admit(struct host *host, struct resident *resident, struct zone *zone)
{
    free(resident->saved_zone);
    resident->saved_zone = heap_text(zone_id(zone));
    resident->saved_copy = zone_row_of(zone)->copy;
    zone_row_of(zone)->check_expiry_at = 0; /* a check that is under way must not end the zone */
    resident->cannot_go_back = false;
    resident->zone = zone;
    resident->state = RESIDENT_PLAYING;
    resident_tell_place(host, resident); /* before the zone can send anything */
    struct transfer *transfer = &resident->arrival->transfer;
    transfer->info = resident_zone_info(resident);
    snprintf(transfer->name, sizeof transfer->name, "%s", resident->name);
    zone_post(zone, resident->arrival);
    resident->arrival = NULL;
    release_held(host, resident, RESIDENT_PLAYING);
}

void resident_forward(struct host *host, struct resident *resident, node_id next_host)
{
    resident->zone = NULL;
    resident->next_host = next_host;
    resident->deadline = clock_now() + forwarding_time;
    resident_set_arrival(resident, NULL);
    resident_forget_seat(resident);
    release_held(host, resident, RESIDENT_GONE);
    pass_info_on(host, resident);
}
