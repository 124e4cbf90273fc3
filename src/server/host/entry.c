/* Claiming a character, finding its zone, and handing it over. */
#include "server/host/entry.h"

#include "fray/defs.h"
#include "fray/save.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/host/placement.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ZONE_ID_SIZE = 1024
};

static const double acknowledgement_seconds = 1;

typedef struct claim_job {
    host_job base;
    int64_t character;
    storage_result result;
    stored_character found;
} claim_job;

typedef struct route_job {
    host_job base;
    int64_t character;
    placement place;
} route_job;

typedef struct handover_job {
    host_job base;
    int64_t character;
    node_id next_host;
} handover_job;

/* Null if the character has gone, or has been given another job since. */
static struct resident *resident_of(const host_job *job, int64_t character)
{
    struct resident *resident = resident_find(job->host, character);
    return resident != NULL && resident->job == job ? resident : NULL;
}

static void set_destination(struct resident *resident, const char *zone, int64_t copy)
{
    struct transfer *transfer = &resident->arrival->transfer;
    free(transfer->zone);
    transfer->zone = heap_text(zone);
    transfer->copy = copy;
    transfer->has_point = false;
}

void entry_reject(struct host *host, struct resident *resident, const char *reason)
{
    log_line(LOG_LEVEL_ERROR, "%s cannot enter the world: %s", resident->name, reason);
    resident_tell(host, resident, ZONE_MESSAGE_REJECTED, reason);
    resident_save(host, resident, 0, NULL, 0);
    resident_remove(host, resident);
}

/* Handing over. */

static void send_on(struct host *host, struct resident *resident, node_id next_host)
{
    struct transfer transfer = resident->arrival->transfer;
    transfer.info = resident->info;
    snprintf(transfer.name, sizeof transfer.name, "%s", resident->name);
    cluster_send(host->cluster, next_host,
                 zone_message_create_transfer(ZONE_MESSAGE_ENTER, resident->character, &transfer,
                                              resident->class_id, strlen(resident->class_id)));
    resident->state = RESIDENT_SENT;
    resident->job = NULL;
    resident->next_host = next_host;
    resident->deadline = clock_now() + acknowledgement_seconds;
}

static bool finish_handover(host_job *job, struct host *host)
{
    const handover_job *handover = (handover_job *)job;
    struct resident *resident = resident_of(job, handover->character);
    if (resident != NULL) {
        host->handovers++;
        send_on(host, resident, handover->next_host);
    }
    return true;
}

/* The state that it left its zone with is queued already, and goes in the same write. */
static void hand_over(struct host *host, struct resident *resident, node_id next_host)
{
    static const host_job_type type = {sizeof(handover_job), .finish = finish_handover};
    resident_save(host, resident, next_host, NULL, 0);
    resident->arrival->transfer.revision = resident->revision;
    handover_job *handover = host_job_after_flush(host, &type);
    handover->character = resident->character;
    handover->next_host = next_host;
    resident->job = &handover->base;
}

/* Finding its zone. */

static void route(struct host *host, struct resident *resident);

static bool is_going_back(const struct resident *resident)
{
    const struct transfer *transfer = &resident->arrival->transfer;
    return resident->saved_zone[0] == '\0' ||
           (!transfer->has_point && transfer->copy == resident->saved_copy &&
            fray_id_compare(transfer->zone, resident->saved_zone) == 0);
}

/* One who cannot go on goes back to where it was saved. If it was going there, it has to wait. */
static bool turn_back(struct host *host, struct resident *resident, const char *reason)
{
    if (is_going_back(resident)) {
        return false;
    }
    resident_notify(host, resident, reason);
    set_destination(resident, resident->saved_zone, resident->saved_copy);
    route(host, resident);
    return true;
}

static void run_route(host_job *job, storage *store)
{
    placement_find(&((route_job *)job)->place, store);
}

static bool finish_route(host_job *job, struct host *host)
{
    route_job *routing = (route_job *)job;
    placement *place = &routing->place;
    struct resident *resident = resident_of(job, routing->character);
    if (resident == NULL) {
        return true;
    }
    if (place->refusal != NULL) {
        return turn_back(host, resident, place->refusal);
    }
    resident->arrival->transfer.copy = place->copy;
    if (place->row.host != host->cluster->self.id) {
        hand_over(host, resident, place->row.host);
        return true;
    }
    struct zone *zone = placement_open_zone(host, place, job);
    if (zone != NULL) {
        resident_admit(host, resident, zone);
        return true;
    }
    return place->refusal != NULL && turn_back(host, resident, place->refusal);
}

static void release_route(host_job *job)
{
    placement_free(&((route_job *)job)->place);
}

static void route(struct host *host, struct resident *resident)
{
    static const host_job_type type = {sizeof(route_job), run_route, finish_route, release_route};
    const struct transfer *transfer = &resident->arrival->transfer;
    struct zone *zone = placement_running_zone(host, transfer->zone, transfer->copy);
    if (zone != NULL) {
        resident_admit(host, resident, zone);
        return;
    }
    route_job *routing = host_job_add(host, &type);
    routing->character = resident->character;
    routing->place = placement_of(transfer->zone, transfer->copy);
    resident->job = &routing->base;
}

void entry_warp(struct host *host, struct resident *resident, zone_message *departure)
{
    departure->type = ZONE_MESSAGE_ARRIVE;
    resident_set_arrival(resident, departure);
    if (departure->transfer.zone == NULL) {
        set_destination(resident, resident->saved_zone, resident->saved_copy);
    }
    resident->zone = NULL;
    resident_set_state(resident, RESIDENT_ENTERING);
    route(host, resident);
}

/* Claiming. */

/* Where it was saved or, if it is new or the content no longer has that zone, the start. */
static void read_home(const struct host *host, struct resident *resident,
                      const stored_character *found)
{
    const fray_defs *defs = host->zones->content->defs;
    char id[ZONE_ID_SIZE];
    bool has_zone =
        found->state.size > 0 &&
        fray_character_zone(found->state.data, found->state.size, id, sizeof id) == FRAY_OK &&
        fray_defs_find(defs, FRAY_KIND_ZONE, id) != 0;
    free(resident->saved_zone);
    resident->saved_zone = heap_text(has_zone ? id : zone_list_start_id(host->zones));
    resident->saved_copy = has_zone ? found->copy : 0;
}

/* A destination that came with it holds only for the save that was handed over. */
static void take_possession(struct host *host, struct resident *resident,
                            const stored_character *found)
{
    resident->epoch = found->epoch;
    resident->revision = found->revision;
    if (!cluster_is_alone(host->cluster) && found->login > resident->info.login) {
        resident_note_login(host, resident, found->login);
    }
    read_home(host, resident, found);
    struct transfer transfer = resident->arrival->transfer;
    transfer.is_new = found->state.size == 0;
    transfer.absence = found->absence;
    resident_set_arrival(resident,
                         zone_message_create_transfer(
                             ZONE_MESSAGE_ARRIVE, resident->character, &transfer,
                             transfer.is_new ? (void *)resident->class_id : found->state.data,
                             transfer.is_new ? strlen(resident->class_id) : found->state.size));
    if (transfer.zone == NULL || transfer.revision != found->revision) {
        set_destination(resident, resident->saved_zone, resident->saved_copy);
    }
    route(host, resident);
}

static void run_claim(host_job *job, storage *store)
{
    claim_job *claim = (claim_job *)job;
    claim->result = storage_claim(store, claim->character, &claim->found);
}

static bool finish_claim(host_job *job, struct host *host)
{
    const claim_job *claim = (claim_job *)job;
    struct resident *resident = resident_of(job, claim->character);
    if (resident == NULL) {
        return true;
    }
    if (claim->result == STORAGE_OK) {
        take_possession(host, resident, &claim->found);
    } else if (claim->result == STORAGE_TAKEN) {
        send_on(host, resident, claim->found.owner);
    } else if (claim->result == STORAGE_ABSENT) {
        resident_tell(host, resident, ZONE_MESSAGE_REJECTED, "");
        resident_remove(host, resident);
    } else {
        return false;
    }
    return true;
}

static void release_claim(host_job *job)
{
    buffer_free(&((claim_job *)job)->found.state);
}

void entry_claim(struct host *host, struct resident *resident)
{
    static const host_job_type type = {sizeof(claim_job), run_claim, finish_claim, release_claim};
    if (resident->arrival == NULL) {
        resident->arrival = zone_message_create(ZONE_MESSAGE_ARRIVE, resident->character, NULL, 0);
    }
    resident->state = RESIDENT_ENTERING;
    claim_job *claim = host_job_add(host, &type);
    claim->character = resident->character;
    resident->job = &claim->base;
}

void entry_begin(struct host *host, const zone_message *enter)
{
    struct resident *resident = resident_find(host, enter->character);
    bool is_here =
        resident != NULL && resident->state != RESIDENT_SENT && resident->state != RESIDENT_GONE;
    if (resident == NULL) {
        resident =
            resident_add(host, enter->character, enter->transfer.name, (const char *)enter->bytes);
    }
    if (enter->node != host->cluster->self.id) {
        cluster_send(host->cluster, enter->node,
                     zone_message_create(ZONE_MESSAGE_RECEIVED, enter->character, NULL, 0));
    }
    resident_set_info(host, resident, &enter->transfer.info);
    if (is_here) {
        resident_tell_place(host, resident);
        return;
    }
    if (resident->arrival == NULL || enter->transfer.zone != NULL) {
        resident_set_arrival(resident,
                             zone_message_create_transfer(ZONE_MESSAGE_ARRIVE, enter->character,
                                                          &enter->transfer, NULL, 0));
    }
    if (enter->character > 0) {
        entry_claim(host, resident);
    } else {
        take_possession(host, resident, &(stored_character){0});
    }
}
