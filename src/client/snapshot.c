/*
 * Applies a snapshot in the order that docs/protocol.md gives, straight from its bytes. The
 * switches here and in records.c have no `default`, so that a field which is added to the protocol
 * does not compile until the client reads it or says that it does not.
 */
#include "client/records.h"

/* The fields that are needed out of turn. Each list is packed, as the server writes it. */
typedef struct outline {
    bool resets, has_arrivals;
    fr_pb_reader left_slots, moved, moved_x, moved_y, repeated_moves;
    fr_pb_reader turned_slots, turned_facing, health_slots, health, prediction;
} outline;

static fray_status read_outline(fray_client *client, fr_pb_reader reader, outline *found)
{
    client->inputs.last_used = client->inputs.queued = 0;
    client->zone.tick = 0;
    client->zone.tick_time = client->time;
    for (fr_pb_value value; fr_pb_next(&reader, &value);) {
        fr_pb_reader *list = NULL;
        switch (value.number) {
        case PB_WorldSnapshot_tick:
            client->zone.tick = value.bits;
            break;
        case PB_WorldSnapshot_last_processed_input:
            client->inputs.last_used = (uint32_t)value.bits;
            break;
        case PB_WorldSnapshot_queued_inputs:
            client->inputs.queued = (uint32_t)value.bits;
            break;
        case PB_WorldSnapshot_reset:
            found->resets = value.bits != 0;
            break;
        case PB_WorldSnapshot_entered:
            found->has_arrivals = true;
            break;
#define LIST(name)                \
    case PB_WorldSnapshot_##name: \
        list = &found->name;      \
        break;
            LIST(left_slots)
            LIST(moved)
            LIST(moved_x)
            LIST(moved_y)
            LIST(repeated_moves)
            LIST(turned_slots)
            LIST(turned_facing)
            LIST(health_slots)
            LIST(health)
            LIST(prediction)
        default:
            break;
        }
        if (list) {
            reader.is_corrupt |= list->at != NULL || value.wire_type != FR_PB_LENGTH;
            *list = value.bytes;
        }
    }
    return reader.is_corrupt ? FRAY_ERROR_CORRUPT : FRAY_OK;
}

static bool has_more(const fr_pb_reader *list)
{
    return list->at != list->end;
}

static bool is_used_up(const fr_pb_reader *list)
{
    return !has_more(list) && !list->is_corrupt;
}

/* One that is never taken, if the list is cut off. */
static uint64_t next_slot(fr_pb_reader *slots)
{
    uint64_t slot = fr_pb_varint(slots);
    return slots->is_corrupt ? UINT64_MAX : slot;
}

static fray_status apply_departures(fray_client *client, outline *found)
{
    fray_status status = found->resets ? fr_zone_remove_all(client) : FRAY_OK;
    while (status == FRAY_OK && has_more(&found->left_slots)) {
        fr_seen *seen = fr_creatures_at(&client->zone.creatures, next_slot(&found->left_slots));
        status = seen ? fr_zone_remove(client, seen) : FRAY_ERROR_CORRUPT;
    }
    return status;
}

static fray_status apply_arrivals(fray_client *client, fr_pb_reader reader)
{
    fray_status status = FRAY_OK;
    for (fr_pb_value value; status == FRAY_OK && fr_pb_next(&reader, &value);) {
        if (value.number == PB_WorldSnapshot_entered) {
            status = fr_record_entry(client, value.bytes);
        }
    }
    return status;
}

static int32_t moved_by(int32_t position, int32_t delta, int32_t length)
{
    int64_t sum = (int64_t)position + delta;
    return (int32_t)(sum >= 0 && sum < length ? sum : (sum % length + length) % length);
}

static void move(fr_seen_body *body, int32_t dx, int32_t dy, int32_t width, int32_t height)
{
    body->x = moved_by(body->x, dx, width);
    body->y = moved_by(body->y, dy, height);
    body->move_x = dx;
    body->move_y = dy;
    body->facing = FR_FACES_ITS_MOVE;
    body->has_moved = true;
}

static bool apply_repeated_moves(fray_client *client, fr_pb_reader codes)
{
    const fr_creatures all = client->zone.creatures;
    const int32_t width = client->zone.width * FR_UNITS_PER_TILE;
    const int32_t height = client->zone.height * FR_UNITS_PER_TILE;
    for (size_t slot = 0, count = 2 * fr_pb_size(codes); slot < count; slot++) {
        uint32_t code = (uint32_t)codes.at[slot / 2] >> (slot % 2 * 4) & 15;
        if (code == 0) {
            continue;
        }
        fr_seen_body *body = fr_creatures_body_at(&all, slot);
        if (!body || code > 9) {
            return false;
        }
        /* Unsigned, so that no run of codes can overflow. */
        move(body, (int32_t)((uint32_t)body->move_x + (code - 1) % 3 - 1),
             (int32_t)((uint32_t)body->move_y + (code - 1) / 3 - 1), width, height);
    }
    return true;
}

static bool apply_moves(fray_client *client, const outline *found)
{
    const fr_creatures all = client->zone.creatures;
    const int32_t width = client->zone.width * FR_UNITS_PER_TILE;
    const int32_t height = client->zone.height * FR_UNITS_PER_TILE;
    fr_pb_reader xs = found->moved_x;
    fr_pb_reader ys = found->moved_y;
    size_t first = 0;
    for (const uint8_t *byte = found->moved.at; byte != found->moved.end; byte++, first += 8) {
        size_t slot = first;
        for (unsigned bits = *byte; bits != 0; bits >>= 1, slot++) {
            if (!(bits & 1)) {
                continue;
            }
            fr_seen_body *body = fr_creatures_body_at(&all, slot);
            if (!body) {
                return false;
            }
            int32_t dx = (int32_t)fr_pb_unzigzag(fr_pb_varint(&xs));
            int32_t dy = (int32_t)fr_pb_unzigzag(fr_pb_varint(&ys));
            move(body, dx, dy, width, height);
        }
    }
    return is_used_up(&xs) && is_used_up(&ys);
}

void fr_seen_turn(fr_seen_body *body, uint64_t facing)
{
    body->facing = (uint8_t)(facing % FR_FACINGS_PER_TURN);
}

static void set_health(fr_seen_body *body, uint64_t health)
{
    body->hp = (uint32_t)health;
}

static bool apply_column(fray_client *client, fr_pb_reader slots, fr_pb_reader values,
                         void (*apply)(fr_seen_body *body, uint64_t value))
{
    while (has_more(&slots)) {
        fr_seen_body *body = fr_creatures_body_at(&client->zone.creatures, next_slot(&slots));
        if (!body) {
            return false;
        }
        apply(body, fr_pb_varint(&values));
    }
    return is_used_up(&values);
}

/* A part that is for this player alone replaces the last of its name. */
static fray_status store_own_part(fray_client *client, const fr_pb_value *value)
{
    const fr_pb_field *field = fr_pb_numbered(&fr_pb_WorldSnapshot, value->number);
    client->zone.sheet_revision += value->number == PB_WorldSnapshot_sheet ||
                                   value->number == PB_WorldSnapshot_inventory ||
                                   value->number == PB_WorldSnapshot_bank;
    return fr_message_decode(&client->def.allocator,
                             &client->own_parts[field - fr_pb_WorldSnapshot.fields], field->type,
                             value->bytes);
}

static fray_status apply_record(fray_client *client, const fr_pb_value *value, char **texts)
{
    switch ((pb_WorldSnapshot)value->number) {
    case PB_WorldSnapshot_stats:
        return fr_record_stats(client, value->bytes);
    case PB_WorldSnapshot_states:
        return fr_record_state(client, value->bytes);
    case PB_WorldSnapshot_statuses:
        return fr_record_status(client, value->bytes);
    case PB_WorldSnapshot_auras:
        return fr_record_auras(client, value->bytes);
    case PB_WorldSnapshot_tiles:
        return fr_record_tile(client, value->bytes);
    case PB_WorldSnapshot_events:
        return fr_record_event(client, value->bytes, texts);
    case PB_WorldSnapshot_own:
    case PB_WorldSnapshot_abilities:
    case PB_WorldSnapshot_sheet:
    case PB_WorldSnapshot_pets:
    case PB_WorldSnapshot_dialogue:
    case PB_WorldSnapshot_selection:
    case PB_WorldSnapshot_areas:
    case PB_WorldSnapshot_formulas:
    case PB_WorldSnapshot_inventory:
    case PB_WorldSnapshot_bank:
    case PB_WorldSnapshot_trade:
    case PB_WorldSnapshot_progress:
    case PB_WorldSnapshot_quests:
    case PB_WorldSnapshot_quest_marks:
    case PB_WorldSnapshot_open_doors:
    case PB_WorldSnapshot_texts:
        return store_own_part(client, value);
    /* read_outline has taken these. */
    case PB_WorldSnapshot_tick:
    case PB_WorldSnapshot_last_processed_input:
    case PB_WorldSnapshot_queued_inputs:
    case PB_WorldSnapshot_reset:
    case PB_WorldSnapshot_left_slots:
    case PB_WorldSnapshot_entered:
    case PB_WorldSnapshot_moved:
    case PB_WorldSnapshot_moved_x:
    case PB_WorldSnapshot_moved_y:
    case PB_WorldSnapshot_repeated_moves:
    case PB_WorldSnapshot_turned_slots:
    case PB_WorldSnapshot_turned_facing:
    case PB_WorldSnapshot_health_slots:
    case PB_WorldSnapshot_health:
    case PB_WorldSnapshot_prediction:
        break;
    }
    return FRAY_OK;
}

/* The server writes an event's fields in order, so its source and target come early. */
static bool involves(fr_pb_reader event, uint64_t entity)
{
    for (fr_pb_value value; fr_pb_next(&event, &value) && value.number <= PB_Event_target;) {
        if (value.bits == entity) {
            return true;
        }
    }
    return false;
}

/* Bots often share the server's cores, and reading others' fights would be most of their work. */
static bool matters_to_load_test(const fray_client *client, const fr_pb_value *value)
{
    if (value->number == PB_WorldSnapshot_events) {
        return involves(value->bytes, client->zone.self);
    }
    return value->number != PB_WorldSnapshot_states && value->number != PB_WorldSnapshot_auras;
}

static fray_status apply_records(fray_client *client, fr_pb_reader reader)
{
    /* A text's terminator takes less room than its tag did, so this never has to move. */
    if (!fr_block_reserve(&client->def.allocator, &client->event_texts, fr_pb_size(reader))) {
        return FRAY_ERROR_MEMORY;
    }
    char *texts = client->event_texts.data;
    fray_status status = FRAY_OK;
    for (fr_pb_value value; status == FRAY_OK && fr_pb_next(&reader, &value);) {
        if (!client->def.is_load_test || matters_to_load_test(client, &value)) {
            status = apply_record(client, &value, &texts);
        }
    }
    return status;
}

static fray_status interpolate(fr_client_zone *zone)
{
    fray_status status = FRAY_OK;
    fray_interpolator_begin(zone->interpolator, zone->tick);
    for (uint32_t slot = 0; slot < zone->creatures.slot_count && status == FRAY_OK; slot++) {
        fr_seen_body *body = fr_creatures_body_at(&zone->creatures, slot);
        if (body && (body->has_moved || body->has_jumped)) {
            status = fray_interpolator_place(zone->interpolator, slot, fr_seen_position(body),
                                             body->has_jumped);
            body->has_moved = body->has_jumped = false;
        }
    }
    return status;
}

static fray_status apply(fray_client *client, fr_pb_reader snapshot, outline *found)
{
    fray_status status = apply_departures(client, found);
    if (status == FRAY_OK && found->has_arrivals) {
        status = apply_arrivals(client, snapshot);
    }
    if (status != FRAY_OK) {
        return status;
    }
    bool fits = apply_moves(client, found) && apply_repeated_moves(client, found->repeated_moves) &&
                apply_column(client, found->turned_slots, found->turned_facing, fr_seen_turn) &&
                apply_column(client, found->health_slots, found->health, set_health);
    return fits ? apply_records(client, snapshot) : FRAY_ERROR_CORRUPT;
}

fray_status fr_snapshot_apply(fray_client *client, fr_pb_reader snapshot)
{
    fr_client_zone *zone = &client->zone;
    if (!client->session.has_character) {
        return FRAY_OK; /* it was on its way when the character left */
    }
    outline found = {0};
    fray_status status =
        zone->tick_rate ? read_outline(client, snapshot, &found) : FRAY_ERROR_CORRUPT;
    if (status == FRAY_OK) {
        status = apply(client, snapshot, &found);
    }
    if (status == FRAY_OK && zone->interpolator) {
        status = interpolate(zone);
    }
    if (status == FRAY_OK && zone->predictor && has_more(&found.prediction)) {
        status = fray_predictor_reconcile(zone->predictor, found.prediction.at,
                                          fr_pb_size(found.prediction));
    }
    if (status == FRAY_OK) {
        fr_session_note_snapshot(&client->session);
    }
    return status;
}
