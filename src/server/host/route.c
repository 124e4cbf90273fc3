/* Finding a character's zone, and handing it over. */
#include "server/host/route.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/host/copies.h"
#include "server/host/placement.h"
#include "server/host/seats.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double acknowledgement_seconds = 1;

typedef struct route_job {
    host_job base;
    placement place;
    copy_request request;
    bool may_use_spare;
    copy_choice choice;
} route_job;

typedef struct handover_job {
    host_job base;
    int64_t character;
    node_id next_host;
} handover_job;

/* Handing over. */

void route_send_on(struct host *host, struct resident *resident, node_id next_host)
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
    struct resident *resident = resident_awaiting(job, handover->character);
    if (resident != NULL) {
        host->handovers++;
        route_send_on(host, resident, handover->next_host);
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

/* Turning back. */

static void set_destination(const struct host *host, struct resident *resident, const char *zone)
{
    struct transfer *transfer = &resident->arrival->transfer;
    free(transfer->zone);
    transfer->zone = heap_text(zone);
    transfer->has_point = false;
    transfer->instance = copies_rules(host, zone)->instance;
}

void route_back(struct host *host, struct resident *resident)
{
    set_destination(host, resident, resident->saved_zone);
    route_onward(host, resident);
}

void route_back_through(struct host *host, struct resident *resident, node_id next_host)
{
    free(resident->arrival->transfer.zone);
    resident->arrival->transfer.zone = NULL;
    hand_over(host, resident, next_host);
}

/* For one who cannot be in the instance that it was saved in. */
static void route_to_exit(struct host *host, struct resident *resident)
{
    fray_location exit = copies_exit(host, resident->saved_zone);
    set_destination(host, resident,
                    exit.zone != NULL ? exit.zone : zone_list_start_id(host->zones));
    resident->arrival->transfer.has_point = exit.zone != NULL;
    resident->arrival->transfer.point = (fray_point){exit.x, exit.y};
    resident->cannot_go_back = true;
    route_onward(host, resident);
}

static bool is_going_back(const struct resident *resident)
{
    const struct transfer *transfer = &resident->arrival->transfer;
    return !transfer->has_point && fray_id_compare(transfer->zone, resident->saved_zone) == 0;
}

static bool has_no_other_way(const struct resident *resident)
{
    return resident->cannot_go_back || is_going_back(resident);
}

/* False if it has to wait, since it has nowhere else to go. */
static bool turn_back(struct host *host, struct resident *resident, const char *reason)
{
    if (has_no_other_way(resident)) {
        return false;
    }
    resident_notify(host, resident, "%s", reason);
    route_back(host, resident);
    return true;
}

/* A copy may stay closed for hours, so one who cannot turn back goes to the exit. */
static void refuse_copy(struct host *host, struct resident *resident, const route_job *routing)
{
    buffer reason = {0};
    copies_explain(host, &routing->request, routing->choice.verdict, &reason);
    if (!turn_back(host, resident, buffer_text(&reason))) {
        resident_notify(host, resident, "%s", buffer_text(&reason));
        route_to_exit(host, resident);
    }
    buffer_free(&reason);
}

/* Finding its zone. */

static bool has_copy(const route_job *routing)
{
    return routing->request.instance == FRAY_INSTANCE_NONE ||
           routing->choice.verdict == COPY_GRANTED || routing->may_use_spare;
}

static void run_route(host_job *job, storage *store)
{
    route_job *routing = (route_job *)job;
    routing->place.refusal = NULL;
    if (routing->request.instance != FRAY_INSTANCE_NONE) {
        routing->choice = storage_choose_copy(store, &routing->request);
        routing->place.copy = routing->choice.verdict == COPY_GRANTED ? routing->choice.copy : 0;
        /* A cluster cannot place any other zone either until its database is back. */
        if (routing->choice.verdict == COPY_FAILED && store->is_shared) {
            routing->place.refusal = placement_closed;
            return;
        }
    }
    if (has_copy(routing)) {
        placement_find(&routing->place, store);
    }
}

/* A copy that a cluster starts afresh keeps its number, but is gone for one who was not there. */
static bool is_copy_gone(const struct resident *resident, struct zone *zone)
{
    const struct transfer *transfer = &resident->arrival->transfer;
    const zone_row *row = zone_row_of(zone);
    return row->copy != resident->saved_copy ||
           (transfer->is_login && transfer->absence >= floor(clock_now() - row->started_at));
}

static void enter(struct host *host, struct resident *resident, struct zone *zone,
                  const route_job *routing)
{
    resident->arrival->transfer.has_lost_place = routing->request.instance == FRAY_INSTANCE_PARTY &&
                                                 is_going_back(resident) &&
                                                 is_copy_gone(resident, zone);
    resident_admit(host, resident, zone);
    seat_take(host, resident, &routing->choice, routing->request.party);
}

static bool finish_route(host_job *job, struct host *host)
{
    route_job *routing = (route_job *)job;
    placement *place = &routing->place;
    struct resident *resident = resident_awaiting(job, routing->request.character);
    if (resident == NULL) {
        return true;
    }
    if (place->refusal != NULL) {
        return turn_back(host, resident, place->refusal);
    }
    if (!has_copy(routing)) {
        refuse_copy(host, resident, routing);
        return true;
    }
    if (place->row.host != host->cluster->self.id) {
        seat_give_up(host, resident, place->zone, place->copy);
        hand_over(host, resident, place->row.host);
        return true;
    }
    struct zone *zone = placement_open_zone(host, place, job);
    if (zone != NULL) {
        enter(host, resident, zone, routing);
        return true;
    }
    return place->refusal != NULL && turn_back(host, resident, place->refusal);
}

static void release_route(host_job *job)
{
    placement_free(&((route_job *)job)->place);
}

/* No database is needed for a zone that runs here and has no copies, or the copy just left. */
static bool enter_at_once(struct host *host, struct resident *resident)
{
    const struct transfer *transfer = &resident->arrival->transfer;
    const char *id = transfer->zone;
    bool has_seat = is_going_back(resident) && seat_is_in(resident, id);
    struct zone *zone = has_seat || transfer->instance == FRAY_INSTANCE_NONE
                            ? placement_running_zone(host, id, has_seat ? resident->seat.copy : 0)
                            : NULL;
    if (zone == NULL) {
        return false;
    }
    resident_admit(host, resident, zone);
    if (!has_seat) {
        seat_give_up(host, resident, NULL, 0);
    }
    return true;
}

void route_onward(struct host *host, struct resident *resident)
{
    static const host_job_type type = {sizeof(route_job), run_route, finish_route, release_route};
    if (enter_at_once(host, resident)) {
        return;
    }
    route_job *routing = host_job_add(host, &type);
    routing->place = placement_of(resident->arrival->transfer.zone, 0);
    routing->request = copies_request(host, resident, routing->place.zone);
    routing->request.instance = resident->arrival->transfer.instance;
    routing->may_use_spare =
        routing->request.instance == FRAY_INSTANCE_OVERFLOW && has_no_other_way(resident);
    resident->job = &routing->base;
}

void route_departure(struct host *host, struct resident *resident, zone_message *departure)
{
    bool is_moved_out = resident->seat.is_moved_out;
    resident->seat.is_moved_out = false;
    departure->type = ZONE_MESSAGE_ARRIVE;
    resident_set_arrival(resident, departure);
    resident->zone = NULL;
    resident_set_state(resident, RESIDENT_ENTERING);
    if (departure->transfer.zone != NULL) {
        departure->transfer.instance = copies_rules(host, departure->transfer.zone)->instance;
        route_onward(host, resident);
    } else if (is_moved_out) {
        route_to_exit(host, resident);
    } else {
        route_back(host, resident);
    }
}
