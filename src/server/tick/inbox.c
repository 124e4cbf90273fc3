/* What a zone does with each message from its host. */
#include "server/tick/inbox.h"

#include "net/lists.h"
#include "server/base/log.h"
#include "server/commands/commands.h"
#include "server/tick/lasting_state.h"
#include "server/zone/recording.h"

#include <string.h>

static void reload(struct zone *zone, content_version *content)
{
    fray_status status = recorder_reload(zone->recording, zone->world,
                                         recording_content(zone->setup.recordings, content));
    if (status != FRAY_OK) {
        log_line(LOG_LEVEL_ERROR, "zone %s keeps its old content: %s", zone->id,
                 fray_status_name(status));
        return;
    }
    content_version_release(zone->content);
    zone->content = content_version_retain(content);
    zone->zone_fields.size = 0;
    lasting_state_restore_flags(zone);
    lasting_state_sync_clocks(zone); /* `hour_length` may have changed */
    for (size_t i = 0; i < zone->player_count; i++) {
        struct player *player = zone->players[i];
        if (player->info.client == CLIENT_WEB) {
            player->needs_full_state = true;
            player_send(zone, player, ZONE_MESSAGE_RELOADED, NULL, 0);
        }
    }
}

static void take_orders(struct zone *zone, struct player *player, const zone_message *message)
{
    for (size_t at = 0; at < message->size; at += sizeof(fray_order)) {
        fray_order order;
        memcpy(&order, message->bytes + at, sizeof order);
        fray_refusal refusal = player_order(zone, player, order);
        if (refusal != FRAY_REFUSAL_NONE) {
            snapshot_refuse(&player->stream, order.id, refusal);
        }
    }
}

static void say(struct zone *zone, const struct player *speaker, const zone_message *words)
{
    size_t count = 0;
    const fray_entity *near = player_nearby(zone, speaker, &count);
    for (size_t i = 0; i < count; i++) {
        const struct player *listener = player_of_entity(zone, near[i]);
        if (listener != NULL && listener->info.client != CLIENT_NONE) {
            zone_message *heard =
                player_send(zone, listener, ZONE_MESSAGE_HEARD, words->bytes, words->size);
            heard->speaker.entity = speaker->entity;
            memcpy(heard->speaker.name, speaker->name, sizeof speaker->name);
        }
    }
}

static void read_from_player(struct zone *zone, struct player *player, zone_message *message)
{
    switch (message->type) {
    case ZONE_MESSAGE_PRESENCE:
        player_set_info(zone, player, message->info);
        break;
    case ZONE_MESSAGE_ORDERS:
        take_orders(zone, player, message);
        break;
    case ZONE_MESSAGE_SELECT:
        player->stream.own.selected = message->selection.entity;
        player->stream.own.explains =
            message->selection.explains && player->info.role >= ROLE_BUILDER;
        break;
    case ZONE_MESSAGE_COMMAND:
        command_run(zone, player, (char *)message->bytes);
        break;
    case ZONE_MESSAGE_EXPEL:
        travel_depart(zone, player->entity, 0, NULL);
        break;
    case ZONE_MESSAGE_SAY:
        say(zone, player, message);
        break;
    default:
        break;
    }
}

static void admit(struct zone *zone, const zone_message *arrival)
{
    bool is_from_outside = arrival->transfer.entity.id == 0;
    if (player_arrive(zone, arrival) != NULL && is_from_outside &&
        lasting_state_has_boss_corpse(zone)) {
        zone_report(zone, ZONE_MESSAGE_LATECOMER, arrival->character, NULL, 0);
    }
}

static void read_message(struct zone *zone, zone_message *message)
{
    struct player *player = player_find(zone, message->character);
    if (message->type == ZONE_MESSAGE_RELOAD) {
        reload(zone, message->content);
    } else if (message->type == ZONE_MESSAGE_NODE_LEFT) {
        recorder_submit(zone->recording, zone->world,
                        &(fray_order){.type = FRAY_ORDER_REPLACE_TRAVELLERS});
    } else if (message->type == ZONE_MESSAGE_FREEZE) {
        zone->is_frozen = true;
    } else if (message->type == ZONE_MESSAGE_ARRIVE && message->character == 0) {
        travel_admit_npc(zone, message);
        lasting_state_catch_up_hour(zone);
    } else if (message->type == ZONE_MESSAGE_ARRIVE) {
        admit(zone, message);
    } else if (player != NULL) {
        read_from_player(zone, player, message);
    } else if (message->type == ZONE_MESSAGE_COMMAND || message->type == ZONE_MESSAGE_SAY) {
        /* It was typed as the character was leaving. The host forwards it to the new zone. */
        zone_report(zone, message->type, message->character, message->bytes, message->size);
    }
}

void inbox_read(struct zone *zone)
{
    queue messages = mailbox_collect(&zone->inbox);
    for (zone_message *message = queue_pop(&messages); message != NULL;
         message = queue_pop(&messages)) {
        arena_reset(&zone->scratch);
        read_message(zone, message);
        zone_message_free(message);
    }
}
