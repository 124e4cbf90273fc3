/* Creatures leaving one zone and arriving in another, as saved characters. */
#include "server/zone/player.h"

#include "memory/heap.h"
#include "net/lists.h"

void travel_depart(struct zone *zone, fray_entity entity, fray_def destination,
                   const fray_point *point)
{
    struct player *player = player_of_entity(zone, entity);
    if (player == NULL && (creature_of(zone->world, entity).flags & FRAY_IS_PLAYER) != 0) {
        return; /* it has left already, and its body goes as the next step begins */
    }
    const fray_order despawn = {
        .type = FRAY_ORDER_DESPAWN, .actor = entity, .flags = FRAY_ORDER_TRANSFER};
    if (fray_character_save(zone->world, entity, &zone->saved) != FRAY_OK ||
        recorder_submit(zone->recording, zone->world, &despawn) != FRAY_OK) {
        return;
    }
    if (player != NULL && player->prose.size > 0) {
        player_send(zone, player, ZONE_MESSAGE_PROSE, player->prose.data, player->prose.size);
    }
    zone_message *message =
        zone_report(zone, player != NULL ? ZONE_MESSAGE_LEFT : ZONE_MESSAGE_NPC,
                    player != NULL ? player->character : 0, zone->saved.data, zone->saved.size);
    if (destination != 0) {
        message->transfer.zone =
            heap_text(fray_defs_id(zone->content->defs, FRAY_KIND_ZONE, destination));
    }
    if (point != NULL) {
        message->transfer.has_point = true;
        message->transfer.point = *point;
    }
    if (player != NULL) {
        player_free(zone, player);
    }
}

fray_status travel_arrive(struct zone *zone, const zone_message *arrival, fray_entity *entity)
{
    const struct transfer *transfer = &arrival->transfer;
    if (transfer->entity.id != 0) {
        *entity = transfer->entity;
        return fray_creature_exists(zone->world, *entity) ? FRAY_OK : FRAY_ERROR_NOT_FOUND;
    }
    fray_spawn spawn = fray_spawn_defaults();
    fray_point point = transfer->has_point ? transfer->point : fray_world_start(zone->world);
    spawn.at = transfer->has_point || transfer->has_lost_place ? &point : NULL;
    if (transfer->is_new) {
        spawn.kind = FRAY_KIND_CLASS;
        spawn.def = fray_defs_find(zone->content->defs, FRAY_KIND_CLASS, (char *)arrival->bytes);
        spawn.is_player = true;
        spawn.name = transfer->name;
    } else {
        spawn.character = arrival->bytes;
        spawn.character_size = arrival->size;
        spawn.absence = transfer->absence;
    }
    return recorder_spawn(zone->recording, zone->world, &spawn, entity);
}

/* A cluster replaces travellers who may have been lost, so it must remove any that were not. */
void travel_admit_npc(struct zone *zone, const zone_message *arrival)
{
    fray_order check = {.type = FRAY_ORDER_DESPAWN_SURPLUS};
    if (travel_arrive(zone, arrival, &check.actor) == FRAY_OK && zone->setup.is_in_cluster) {
        recorder_submit(zone->recording, zone->world, &check);
    }
}
