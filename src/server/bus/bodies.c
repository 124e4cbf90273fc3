/*
 * Converting and checking each kind of body. Structs are read with initializers that name no
 * members, so that a new member is a compiler warning here until it crosses a link too.
 */
#include "server/bus/bodies.h"

#include "memory/heap.h"
#include "net/messages.h"
#include "net/wire.h"
#include "server/base/prose.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

#define NEW_BODY(scratch, name) arena_message((scratch), &fray__cluster__##name##__descriptor)
#define BODY_CASE(NAME) FRAY__CLUSTER__ENVELOPE__BODY_##NAME

bool body_is_text(const void *bytes, size_t size, bool is_prose)
{
    const uint8_t *text = bytes;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t length =
            utf8proc_iterate(text + at, (utf8proc_ssize_t)(size - at), &character);
        bool is_markup =
            character == '\n' || (character >= PROSE_PLAIN && character < PROSE_END_OF_TONES);
        if (length <= 0 || (character < ' ' && !(is_prose && is_markup))) {
            return false;
        }
        at += (size_t)length;
    }
    return true;
}

bool body_read_name(const char *in, char name[TEXT_NAME_SIZE])
{
    size_t length = strlen(in);
    if (length >= TEXT_NAME_SIZE || !body_is_text(in, length, false)) {
        return false;
    }
    memcpy(name, in, length + 1);
    return true;
}

Fray__Cluster__SessionInfo *body_write_info(const session_info *info, arena *scratch)
{
    Fray__Cluster__SessionInfo *out = NEW_BODY(scratch, session_info);
    out->gateway = info->gateway;
    out->login = info->login;
    out->revision = info->revision;
    out->client = info->client;
    out->connection_serial = info->connection_serial;
    out->role = info->role;
    out->party = info->party;
    out->party_revision = info->party_revision;
    out->predicts = info->predicts;
    out->has_separate_inventory = info->has_separate_inventory;
    out->reads_repeated_moves = info->reads_repeated_moves;
    out->is_behind = info->is_behind;
    out->must_leave = info->must_leave;
    out->columns = info->columns;
    out->rows = info->rows;
    out->has_mapper = info->has_mapper;
    out->last_sequence = info->last_sequence;
    return out;
}

bool body_read_info(const Fray__Cluster__SessionInfo *in, session_info *info)
{
    if (in == NULL || in->gateway < 0 || in->login < 0 || in->client > CLIENT_MUD ||
        in->role > ROLE_ADMIN || in->columns > UINT16_MAX || in->rows > UINT16_MAX) {
        return false;
    }
    *info = (session_info){
        in->gateway,
        in->login,
        in->revision,
        (client_kind)in->client,
        in->connection_serial,
        (enum role)in->role,
        in->party,
        in->party_revision,
        in->predicts != 0,
        in->has_separate_inventory != 0,
        in->reads_repeated_moves != 0,
        in->is_behind != 0,
        in->must_leave != 0,
        (uint16_t)in->columns,
        (uint16_t)in->rows,
        in->has_mapper != 0,
        in->last_sequence,
    };
    return true;
}

static void write_info(Fray__Cluster__Envelope *out, const zone_message *message, arena *scratch)
{
    out->info = body_write_info(&message->info, scratch);
}

static bool read_info(const Fray__Cluster__Envelope *in, zone_message *message)
{
    return body_read_info(in->info, &message->info);
}

const body_codec info_body = {BODY_CASE(INFO), write_info, read_info};

static void write_transfer(Fray__Cluster__Envelope *out, const zone_message *message,
                           arena *scratch)
{
    const struct transfer *transfer = &message->transfer;
    Fray__Cluster__Transfer *body = out->transfer = NEW_BODY(scratch, transfer);
    body->info = body_write_info(&transfer->info, scratch);
    body->name = wire_text(transfer->name);
    body->zone = wire_text(transfer->zone);
    body->has_point = transfer->has_point;
    body->x = transfer->point.x;
    body->y = transfer->point.y;
    body->revision = transfer->revision;
    body->instance = transfer->instance;
    body->is_login = transfer->is_login;
}

static bool read_transfer(const Fray__Cluster__Envelope *in, zone_message *message)
{
    const Fray__Cluster__Transfer *body = in->transfer;
    session_info info;
    if (!body_read_info(body->info, &info) || !isfinite(body->x) || !isfinite(body->y) ||
        body->revision < 0 || body->instance > FRAY_INSTANCE_OVERFLOW ||
        !body_is_text(body->zone, strlen(body->zone), false)) {
        return false;
    }
    message->transfer = (struct transfer){
        .info = info,
        .zone = body->zone[0] == '\0' ? NULL : heap_text(body->zone),
        .has_point = body->has_point != 0,
        .point = {body->x, body->y},
        .revision = body->revision,
        .instance = (fray_instance)body->instance,
        .is_login = body->is_login != 0,
    };
    return body_read_name(body->name, message->transfer.name);
}

const body_codec transfer_body = {BODY_CASE(TRANSFER), write_transfer, read_transfer};

static void write_selection(Fray__Cluster__Envelope *out, const zone_message *message,
                            arena *scratch)
{
    out->selection = NEW_BODY(scratch, selection);
    out->selection->entity = message->selection.entity.id;
    out->selection->explains = message->selection.explains;
}

static bool read_selection(const Fray__Cluster__Envelope *in, zone_message *message)
{
    message->selection.entity.id = in->selection->entity;
    message->selection.explains = in->selection->explains != 0;
    return true;
}

const body_codec selection_body = {BODY_CASE(SELECTION), write_selection, read_selection};

static void write_place(Fray__Cluster__Envelope *out, const zone_message *message, arena *scratch)
{
    out->place = NEW_BODY(scratch, place);
    out->place->copy = message->place.copy;
    out->place->epoch = message->place.epoch;
    out->place->login = message->place.login;
    out->place->last_sequence = message->place.last_sequence;
}

static bool read_place(const Fray__Cluster__Envelope *in, zone_message *message)
{
    message->place.copy = in->place->copy;
    message->place.epoch = in->place->epoch;
    message->place.login = in->place->login;
    message->place.last_sequence = in->place->last_sequence;
    return in->place->copy >= 0 && in->place->login >= 0 && in->place->epoch >= 0;
}

const body_codec place_body = {BODY_CASE(PLACE), write_place, read_place};

static void write_speaker(Fray__Cluster__Envelope *out, const zone_message *message, arena *scratch)
{
    out->speaker = NEW_BODY(scratch, speaker);
    out->speaker->entity = message->speaker.entity.id;
    out->speaker->name = wire_text(message->speaker.name);
}

static bool read_speaker(const Fray__Cluster__Envelope *in, zone_message *message)
{
    message->speaker.entity.id = in->speaker->entity;
    return body_read_name(in->speaker->name, message->speaker.name);
}

const body_codec speaker_body = {BODY_CASE(SPEAKER), write_speaker, read_speaker};

Fray__Cluster__Vitals *body_write_vitals(const party_vitals *vitals, arena *scratch)
{
    Fray__Cluster__Vitals *out = NEW_BODY(scratch, vitals);
    out->entity = vitals->entity.id;
    out->hp = vitals->hp;
    out->hp_max = vitals->hp_max;
    out->mp = vitals->mp;
    out->mp_max = vitals->mp_max;
    return out;
}

party_vitals body_read_vitals(const Fray__Cluster__Vitals *in)
{
    return (party_vitals){{in->entity}, in->hp, in->hp_max, in->mp, in->mp_max};
}

static void write_vitals(Fray__Cluster__Envelope *out, const zone_message *message, arena *scratch)
{
    out->vitals = body_write_vitals(&message->vitals, scratch);
}

static bool read_vitals(const Fray__Cluster__Envelope *in, zone_message *message)
{
    message->vitals = body_read_vitals(in->vitals);
    return true;
}

const body_codec vitals_body = {BODY_CASE(VITALS), write_vitals, read_vitals};

static void write_chat(Fray__Cluster__Envelope *out, const zone_message *message, arena *scratch)
{
    out->chat = NEW_BODY(scratch, chat);
    out->chat->channel = message->chat.channel;
    out->chat->receipt_id = message->chat.receipt_id;
    out->chat->from = wire_text(message->chat.from);
    out->chat->to = wire_text(message->chat.to);
}

static bool read_chat(const Fray__Cluster__Envelope *in, zone_message *message)
{
    const Fray__Cluster__Chat *body = in->chat;
    message->chat.channel = body->channel;
    message->chat.receipt_id = body->receipt_id;
    return body->channel >= FRAY__CHANNEL__CHANNEL_PARTY &&
           body->channel <= FRAY__CHANNEL__CHANNEL_SYSTEM &&
           body_read_name(body->from, message->chat.from) &&
           body_read_name(body->to, message->chat.to);
}

const body_codec chat_body = {BODY_CASE(CHAT), write_chat, read_chat};

static void write_id(Fray__Cluster__Envelope *out, const zone_message *message, arena *scratch)
{
    (void)scratch;
    out->id = message->id;
}

static bool read_id(const Fray__Cluster__Envelope *in, zone_message *message)
{
    message->id = in->id;
    return in->id > 0;
}

const body_codec id_body = {BODY_CASE(ID), write_id, read_id};

static void write_status(Fray__Cluster__Envelope *out, const zone_message *message, arena *scratch)
{
    out->status = NEW_BODY(scratch, status);
    out->status->seconds_unsaved = message->seconds_unsaved;
}

static bool read_status(const Fray__Cluster__Envelope *in, zone_message *message)
{
    message->seconds_unsaved = in->status->seconds_unsaved;
    return isfinite(message->seconds_unsaved) && message->seconds_unsaved >= 0;
}

const body_codec status_body = {BODY_CASE(STATUS), write_status, read_status};

Fray__Cluster__Orders *body_write_orders(const zone_message *message, arena *scratch)
{
    Fray__Cluster__Orders *body = NEW_BODY(scratch, orders);
    body->n_orders = message->size / sizeof(fray_order);
    body->orders = arena_messages(scratch, &fray__cluster__order__descriptor, body->n_orders);
    for (size_t i = 0; i < body->n_orders; i++) {
        fray_order order;
        memcpy(&order, message->bytes + i * sizeof order, sizeof order);
        Fray__Cluster__Order *out = body->orders[i];
        out->type = order.type;
        out->id = order.id;
        out->flags = order.flags;
        out->sequence = order.sequence;
        out->target = order.target.id;
        out->x = order.point.x;
        out->y = order.point.y;
        out->amount = order.amount;
        out->value = order.value;
        out->def = order.def;
    }
    return body;
}

static bool is_players_order(const Fray__Cluster__Order *order)
{
    const uint32_t flags =
        FRAY_ORDER_SPRINT | FRAY_ORDER_AT_POINT | FRAY_ORDER_APPEND | FRAY_ORDER_WITH_INPUT;
    bool is_listed =
        order->type == FRAY_ORDER_INPUT ||
        (order->type != FRAY__ORDER_TYPE__ORDER_TYPE_UNSPECIFIED &&
         protobuf_c_enum_descriptor_get_value(&fray__order_type__descriptor, (int)order->type));
    return is_listed && (order->flags & ~flags) == 0 && isfinite(order->x) && isfinite(order->y) &&
           isfinite(order->amount);
}

fray_order *body_read_orders(const Fray__Cluster__Orders *in, arena *scratch)
{
    if (in->n_orders == 0 || in->n_orders > MESSAGE_MAX_ORDERS) {
        return NULL;
    }
    fray_order *orders = arena_take(scratch, in->n_orders, sizeof *orders);
    for (size_t i = 0; i < in->n_orders; i++) {
        const Fray__Cluster__Order *sent = in->orders[i];
        if (!is_players_order(sent)) {
            return NULL;
        }
        orders[i] = (fray_order){
            .type = (fray_order_type)sent->type,
            .id = sent->id,
            .flags = sent->flags,
            .sequence = sent->sequence,
            .target = {sent->target},
            .point = {sent->x, sent->y},
            .amount = sent->amount,
            .value = sent->value,
            .def = sent->def,
        };
    }
    return orders;
}
