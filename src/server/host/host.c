/* What a host does with each message, and as time passes. */
#include "server/host/host.h"

#include "server/base/log.h"
#include "server/host/copies.h"
#include "server/host/entry.h"
#include "server/host/lockouts.h"
#include "server/host/move.h"
#include "server/host/placement.h"
#include "server/host/route.h"
#include "server/host/seats.h"
#include "server/host/strays.h"

/* It has left its zone: for another, or for good. If its player has just come back, it returns. */
static void read_departure(struct host *host, struct resident *resident, zone_message *departure)
{
    session_info info = resident_zone_info(resident);
    bool is_leaving = departure->transfer.zone == NULL && (info.must_leave || resident->is_lost);
    resident_save(host, resident, is_leaving ? 0 : host->cluster->self.id, departure->bytes,
                  departure->size);
    if (is_leaving) {
        log_line(LOG_LEVEL_INFO, "%s left", resident->name);
        resident_tell(host, resident, ZONE_MESSAGE_ABSENT, "");
        seat_give_up(host, resident, NULL, 0);
        resident_remove(host, resident);
        zone_message_free(departure);
    } else {
        route_departure(host, resident, departure);
    }
}

/* Returns false if it has left the message for the caller to free. */
static bool read_about(struct host *host, struct resident *resident, zone_message *message)
{
    switch (message->type) {
    case ZONE_MESSAGE_PRESENCE:
        resident_set_info(host, resident, &message->info);
        seat_review_if_due(host, resident);
        return false;
    case ZONE_MESSAGE_RECEIVED:
        if (resident->state == RESIDENT_SENT && resident->next_host == message->node) {
            resident_forward(host, resident, message->node);
        }
        return false;
    case ZONE_MESSAGE_SAVED:
        resident_save(host, resident, host->cluster->self.id, message->bytes, message->size);
        return false;
    case ZONE_MESSAGE_NOT_SPAWNED:
        entry_reject(host, resident, (const char *)message->bytes);
        return false;
    case ZONE_MESSAGE_LATECOMER:
        lockouts_bind_latecomer(host, resident);
        return false;
    case ZONE_MESSAGE_LOCKOUTS:
        lockouts_list(host, resident);
        return false;
    case ZONE_MESSAGE_LEFT:
        read_departure(host, resident, message);
        return true;
    default:
        /* A replaced login's message is dropped. A client that has resumed sends it again. */
        if (message->login != 0 && message->login < resident->info.login) {
            return false;
        }
        resident_deliver(host, resident, message);
        return true;
    }
}

/* Likewise, for a message that is about none of this host's characters. */
static bool read_other(struct host *host, zone_message *message)
{
    switch (message->type) {
    case ZONE_MESSAGE_PRESENCE:
        cluster_send(host->cluster, message->info.gateway,
                     zone_message_create(ZONE_MESSAGE_ABSENT, message->character, NULL, 0));
        return false;
    case ZONE_MESSAGE_FLAG:
        persistence_save_flag(host->persistence, message->flag.zone, (const char *)message->bytes,
                              message->flag.value);
        return false;
    case ZONE_MESSAGE_DEFEAT:
        lockouts_read_defeat(host, message);
        return false;
    case ZONE_MESSAGE_NPC:
        placement_send_npc(host, message);
        return true;
    case ZONE_MESSAGE_FROZEN:
        drain_read_frozen(host, message);
        return false;
    case ZONE_MESSAGE_ZONE_OFFER:
        adoption_read_offer(host, message);
        return false;
    case ZONE_MESSAGE_ZONE_TAKEN:
    case ZONE_MESSAGE_ZONE_REFUSED:
        drain_read_answer(host, message);
        return false;
    default:
        return false;
    }
}

void host_receive(struct host *host, zone_message *message)
{
    struct resident *resident = resident_find(host, message->character);
    bool is_kept = false;
    if (message->type == ZONE_MESSAGE_ENTER) {
        entry_begin(host, message);
    } else {
        is_kept =
            resident != NULL ? read_about(host, resident, message) : read_other(host, message);
    }
    if (!is_kept) {
        zone_message_free(message);
    }
}

/* Its row has been deleted or changed by hand: nothing else takes one from a node that is alive. */
static void expel(struct host *host, int64_t character)
{
    struct resident *resident = resident_find(host, character);
    if (resident != NULL && resident->state == RESIDENT_PLAYING && !resident->is_lost) {
        log_line(LOG_LEVEL_ERROR, "the database no longer has %s as this server's", resident->name);
        resident->is_lost = true;
        zone_post(resident->zone, zone_message_create(ZONE_MESSAGE_EXPEL, character, NULL, 0));
    }
}

void host_read_report(struct host *host, const flush_report *report)
{
    const int64_t *lost = (const int64_t *)report->lost.data;
    for (size_t i = 0; i < report->lost.size / sizeof *lost; i++) {
        expel(host, lost[i]);
    }
    host_jobs_read_flush(host);
}

void host_sweep(struct host *host, double now)
{
    int64_t character = INT64_MIN;
    for (struct resident *each = NULL; (each = resident_after(host, character)) != NULL;) {
        character = each->character;
        if (each->state == RESIDENT_GONE && now >= each->deadline) {
            resident_remove(host, each);
        } else if (each->state == RESIDENT_SENT && now >= each->deadline) {
            entry_claim(host, each);
        } else if (each->state != RESIDENT_GONE) {
            resident_sweep(host, each, now);
            seat_sweep(host, each, now);
        }
    }
    host_jobs_retry(host);
    if ((host->options->roles & NODE_ZONES) != 0) {
        entry_sweep(host);
        placement_sweep(host);
        copies_sweep(host, now);
        strays_sweep(host, now);
        drain_advance(host);
    }
}

void host_drop_all(struct host *host)
{
    host_jobs_cancel(host);
    move_drop_all(host);
    while (host->residents.count > 0) {
        resident_remove(host, host->residents.entries[host->residents.count - 1].value);
    }
    id_map_free(&host->residents);
    buffer_free(&host->strays);
    host->find_strays_at = 0;
    host->checked_content = 0;
    host->is_releasing = false;
}
