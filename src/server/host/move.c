/* The list of zones that are moving between hosts. */
#include "server/host/move.h"

#include "memory/heap.h"
#include "server/host/entry.h"

#include <stdlib.h>

zone_move *move_find(const struct host *host, const char *zone, int64_t copy)
{
    for (queue_link *each = host->moves.first; each != NULL; each = each->next) {
        zone_move *move = (zone_move *)each;
        if (zone_row_of(move->zone)->copy == copy &&
            fray_id_compare(zone_id(move->zone), zone) == 0) {
            return move;
        }
    }
    return NULL;
}

zone_move *move_begin(struct host *host, struct zone *zone, bool is_coming)
{
    zone_move *move = heap_zeroed(1, sizeof *move);
    *move = (zone_move){.zone = zone, .is_coming = is_coming};
    queue_push(&host->moves, &move->link);
    return move;
}

void move_end(struct host *host, zone_move *move)
{
    queue all = host->moves;
    host->moves = (queue){0};
    for (zone_move *each = NULL; (each = queue_pop(&all)) != NULL;) {
        if (each != move) {
            queue_push(&host->moves, &each->link);
        }
    }
    free(move);
}

struct resident *move_next_resident(const struct host *host, const zone_move *move,
                                    const struct resident *previous)
{
    struct resident *each =
        resident_after(host, previous == NULL ? INT64_MIN : previous->character);
    while (each != NULL && each->zone != move->zone) {
        each = resident_after(host, each->character);
    }
    return each;
}

void move_reenter(struct host *host, const zone_move *move)
{
    for (struct resident *each = NULL; (each = move_next_resident(host, move, each)) != NULL;) {
        each->zone = NULL;
        resident_set_arrival(each, NULL);
        entry_claim(host, each);
    }
}

void move_drop_all(struct host *host)
{
    for (zone_move *move = NULL; (move = queue_pop(&host->moves)) != NULL;) {
        if (move->is_coming) {
            zone_destroy(move->zone);
        }
        free(move);
    }
}
