/* Sample messages, and comparing messages. */
#include "bus/samples.h"

#include "memory/heap.h"

#include "cluster.pb-c.h"

#include <string.h>

/* It names no members, so that a new one is a compiler warning until it is tested too. */
static const session_info sample_info = {
    1, 2, 3, CLIENT_MUD, 4, ROLE_ADMIN, 5, 6, true, true, true, true, true, 7, 8, true, 25,
};

content_version *sample_content(uint64_t digest)
{
    content_version *content = heap_zeroed(1, sizeof *content);
    atomic_init(&content->references, 1);
    content->catalog_digest = digest;
    content->catalog = blob_create(&digest, sizeof digest);
    content->compressed_catalog = blob_create(&digest, 1);
    return content;
}

static zone_message *sample_transfer(zone_message_type type, int64_t character, const char *bytes)
{
    struct transfer transfer = {.info = sample_info,
                                .name = "Zoë",
                                .zone = (char *)"caves",
                                .has_point = true,
                                .point = {1.25, -2.1},
                                .revision = 10,
                                .instance = FRAY_INSTANCE_PARTY,
                                .is_login = true};
    return zone_message_create_transfer(type, character, &transfer, bytes, strlen(bytes));
}

static zone_message *sample_orders(int64_t character)
{
    static const fray_order orders[] = {
        {.type = FRAY_ORDER_INPUT, .sequence = UINT32_MAX, .point = {0.1, -1}},
        {.type = FRAY_ORDER_CAST,
         .id = 1,
         .flags = FRAY_ORDER_AT_POINT | FRAY_ORDER_WITH_INPUT,
         .sequence = 2,
         .target = {UINT64_MAX},
         .point = {3, 4},
         .amount = 5,
         .value = INT64_MIN,
         .def = 6},
    };
    return zone_message_create(ZONE_MESSAGE_ORDERS, character, orders, sizeof orders);
}

static zone_message *sample_profile(int64_t character)
{
    Fray__Cluster__Profile profile = FRAY__CLUSTER__PROFILE__INIT;
    profile.vitals = &(Fray__Cluster__Vitals)FRAY__CLUSTER__VITALS__INIT;
    profile.login = 2;
    profile.name = (char *)"Bea";
    uint8_t bytes[32];
    return zone_message_create(ZONE_MESSAGE_PROFILE, character, bytes,
                               fray__cluster__profile__pack(&profile, bytes));
}

static zone_message *sample_chat(zone_message_type type, int64_t character)
{
    zone_message *message = zone_message_create_text(type, character, "psst");
    message->chat.channel = 4;
    message->chat.receipt_id = 23;
    memcpy(message->chat.from, "Bea", sizeof "Bea");
    memcpy(message->chat.to, "Cy", sizeof "Cy");
    return message;
}

static zone_message *with_place(zone_message *message)
{
    message->place.copy = 11;
    message->place.epoch = 12;
    message->place.login = 22;
    message->place.last_sequence = 26;
    return message;
}

static zone_message *create_sample(zone_message_type type)
{
    const int64_t character = INT64_MAX;
    zone_message *message = NULL;
    switch (type) {
    case ZONE_MESSAGE_ENTER:
        return sample_transfer(type, character, "mage");
    case ZONE_MESSAGE_NPC:
        return sample_transfer(type, 0, "\xff\x01");
    case ZONE_MESSAGE_PRESENCE:
    case ZONE_MESSAGE_REPLACED:
        message = zone_message_create(type, character, NULL, 0);
        message->info = sample_info;
        return message;
    case ZONE_MESSAGE_ORDERS:
        return sample_orders(character);
    case ZONE_MESSAGE_SELECT:
        message = zone_message_create(type, character, NULL, 0);
        message->selection.entity.id = 13;
        message->selection.explains = true;
        return message;
    case ZONE_MESSAGE_COMMAND:
    case ZONE_MESSAGE_SAY:
    case ZONE_MESSAGE_REJECTED:
    case ZONE_MESSAGE_GMCP:
        return zone_message_create_text(type, character, "grüß 世界");
    case ZONE_MESSAGE_RECEIVED:
    case ZONE_MESSAGE_ABSENT:
    case ZONE_MESSAGE_KICK:
        return zone_message_create(type, character, NULL, 0);
    case ZONE_MESSAGE_ZONE_OFFER:
        return zone_message_create(type, 0, "\0\xff", 2);
    case ZONE_MESSAGE_ZONE_TAKEN:
    case ZONE_MESSAGE_ZONE_REFUSED:
        return with_place(zone_message_create_text(type, 0, "caves"));
    case ZONE_MESSAGE_ADMITTED:
        return with_place(zone_message_create_text(type, character, "caves"));
    case ZONE_MESSAGE_PACKET:
        message = zone_message_create(type, character, "\0\xff", 2);
        message->content = sample_content(14);
        return message;
    case ZONE_MESSAGE_RELOADED:
        return zone_message_create(type, character, NULL, 0);
    case ZONE_MESSAGE_PROSE:
    case ZONE_MESSAGE_PROMPT:
        return zone_message_create_text(type, character, "\x11Ouch.\n");
    case ZONE_MESSAGE_TELL_BUILDERS:
        return zone_message_create_text(type, 0, "\x13Reloaded.\n");
    case ZONE_MESSAGE_HEARD:
        message = zone_message_create_text(type, character, "hello");
        message->speaker.entity.id = 15;
        memcpy(message->speaker.name, "Bea", sizeof "Bea");
        return message;
    case ZONE_MESSAGE_VITALS:
        message = zone_message_create(type, character, NULL, 0);
        message->vitals = (party_vitals){{16}, 17, 18, 19, 20};
        return message;
    case ZONE_MESSAGE_PROFILE:
        return sample_profile(character);
    case ZONE_MESSAGE_CHAT:
        return sample_chat(type, character);
    case ZONE_MESSAGE_SHOUT:
        return sample_chat(type, 0);
    case ZONE_MESSAGE_RECEIPT:
    case ZONE_MESSAGE_INVITE:
    case ZONE_MESSAGE_SIGN_OUT:
        message = zone_message_create(type, type == ZONE_MESSAGE_SIGN_OUT ? 0 : character, NULL, 0);
        message->id = 24;
        return message;
    case ZONE_MESSAGE_STATUS:
        message = zone_message_create(type, 0, NULL, 0);
        message->seconds_unsaved = 2.5;
        return message;
    default:
        return zone_message_create(type, 0, NULL, 0);
    }
}

zone_message *sample_message(zone_message_type type)
{
    zone_message *message = create_sample(type);
    message->connection_serial = 21;
    message->login = 27;
    return message;
}

static bool are_same_bytes(const void *a, size_t a_size, const void *b, size_t b_size)
{
    return a_size == b_size && memcmp(a, b, a_size) == 0;
}

static bool are_same_blobs(const blob *a, const blob *b)
{
    return are_same_bytes(a->data, a->size, b->data, b->size);
}

static bool are_same_catalogs(const content_version *a, const content_version *b)
{
    if (a == NULL || b == NULL) {
        return a == b;
    }
    return a->catalog_digest == b->catalog_digest && are_same_blobs(a->catalog, b->catalog) &&
           are_same_blobs(a->compressed_catalog, b->compressed_catalog);
}

static bool are_same_infos(const session_info *a, const session_info *b)
{
    return a->gateway == b->gateway && a->login == b->login && a->revision == b->revision &&
           a->client == b->client && a->connection_serial == b->connection_serial &&
           a->role == b->role && a->party == b->party && a->party_revision == b->party_revision &&
           a->predicts == b->predicts && a->has_separate_inventory == b->has_separate_inventory &&
           a->reads_repeated_moves == b->reads_repeated_moves && a->is_behind == b->is_behind &&
           a->must_leave == b->must_leave && a->columns == b->columns && a->rows == b->rows &&
           a->has_mapper == b->has_mapper && a->last_sequence == b->last_sequence;
}

static bool are_same_transfers(const struct transfer *a, const struct transfer *b)
{
    bool is_same_zone =
        a->zone == NULL || b->zone == NULL ? a->zone == b->zone : strcmp(a->zone, b->zone) == 0;
    return is_same_zone && are_same_infos(&a->info, &b->info) && strcmp(a->name, b->name) == 0 &&
           a->has_point == b->has_point && a->point.x == b->point.x && a->point.y == b->point.y &&
           a->revision == b->revision && a->instance == b->instance && a->is_login == b->is_login;
}

static bool are_same_unions(const zone_message *a, const zone_message *b)
{
    if (a->type == ZONE_MESSAGE_ENTER || a->type == ZONE_MESSAGE_NPC) {
        return are_same_transfers(&a->transfer, &b->transfer);
    }
    if (a->type == ZONE_MESSAGE_PRESENCE || a->type == ZONE_MESSAGE_REPLACED) {
        return are_same_infos(&a->info, &b->info);
    }
    /* The others are set a member at a time, over zeros. */
    return are_same_bytes(&a->transfer, sizeof a->transfer, &b->transfer, sizeof b->transfer);
}

bool messages_are_equal(const zone_message *a, const zone_message *b)
{
    return a->type == b->type && a->character == b->character && a->login == b->login &&
           a->connection_serial == b->connection_serial && are_same_unions(a, b) &&
           are_same_catalogs(a->content, b->content) &&
           are_same_bytes(a->bytes, a->size, b->bytes, b->size);
}
