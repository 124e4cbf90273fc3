/* Messages as records: each type comes back whole, and nothing malformed comes back at all. */
#include "support/test.h"

#include "bus/samples.h"
#include "memory/heap.h"
#include "server/bus/bodies.h"
#include "server/bus/codec.h"

#include <math.h>
#include <string.h>

#define WIRE_TYPE(NAME) FRAY__CLUSTER__MESSAGE_TYPE__MESSAGE_TYPE_##NAME

static codec_state writer, reader;
static buffer stream;
static arena scratch;

static int reset(void **state)
{
    (void)state;
    codec_close(&reader);
    writer = reader = (codec_state){0};
    buffer_free(&stream);
    arena_free(&scratch);
    return 0;
}

/* Reads the whole stream, and returns its last record. */
static codec_record read_all(void)
{
    codec_record record = {0};
    for (size_t at = 0; at < stream.size; at += record.size) {
        assert_null(record.message);
        record = codec_read(&reader, stream.data + at, stream.size - at, &scratch);
        assert_true(record.size > 0);
    }
    stream.size = 0;
    return record;
}

static void expect_round_trip(zone_message *sent)
{
    codec_write(&writer, &stream, sent, &scratch);
    codec_record record = read_all();
    if (record.message == NULL || !messages_are_equal(sent, record.message)) {
        fail_msg("type %d did not come back: %s", sent->type, record.problem ? record.problem : "");
    } else {
        assert_int_equal(record.message->bytes[record.message->size], 0);
        zone_message_free(record.message);
    }
    zone_message_free(sent);
}

static void expect_malformed(void)
{
    codec_record record = read_all();
    assert_null(record.message);
    assert_non_null(record.problem);
}

static void expect_refused(zone_message *sent)
{
    codec_write(&writer, &stream, sent, &scratch);
    zone_message_free(sent);
    expect_malformed();
}

/* `extra` is fields to put after the envelope's own. */
static void add_record(const Fray__Cluster__Envelope *envelope, const char *extra,
                       const char *bytes)
{
    size_t packed = fray__cluster__envelope__get_packed_size(envelope);
    uint8_t *at = buffer_room(&stream, (size_t)2 * CODEC_SIZE_BYTES + packed);
    codec_put_size(at, packed + strlen(extra));
    codec_put_size(at + CODEC_SIZE_BYTES, strlen(bytes));
    stream.size += (size_t)2 * CODEC_SIZE_BYTES;
    stream.size += fray__cluster__envelope__pack(envelope, stream.data + stream.size);
    buffer_add_text(&stream, extra);
    buffer_add_text(&stream, bytes);
}

static Fray__Cluster__Envelope envelope_of(Fray__Cluster__MessageType type, int64_t character)
{
    Fray__Cluster__Envelope envelope = FRAY__CLUSTER__ENVELOPE__INIT;
    envelope.type = type;
    envelope.character = character;
    return envelope;
}

TEST(every_type_comes_back_whole)
{
    for (int type = 0; type < ZONE_MESSAGE_FIRST_LOCAL; type++) {
        expect_round_trip(sample_message((zone_message_type)type));
    }
}

TEST(no_two_flags_of_a_session_are_mixed_up)
{
    for (size_t i = 0; i < 5; i++) {
        zone_message *message = zone_message_create(ZONE_MESSAGE_PRESENCE, 1, NULL, 0);
        session_info *info = &message->info;
        bool *const flags[] = {&info->predicts, &info->has_separate_inventory, &info->is_behind,
                               &info->must_leave, &info->has_mapper};
        *flags[i] = true;
        expect_round_trip(message);
    }
    expect_round_trip(
        zone_message_create_transfer(ZONE_MESSAGE_ENTER, 1, &(struct transfer){0}, NULL, 0));
}

TEST(part_of_a_record_is_waited_for)
{
    zone_message *message = sample_message(ZONE_MESSAGE_ENTER);
    codec_write(&writer, &stream, message, &scratch);
    zone_message_free(message);
    for (size_t size = 0; size < stream.size; size++) {
        assert_int_equal(codec_read(&reader, stream.data, size, &scratch).size, 0);
    }
}

static size_t size_with_catalog(uint64_t digest)
{
    zone_message *packet = zone_message_create_text(ZONE_MESSAGE_PACKET, 1, "zone");
    packet->content = sample_content(digest);
    codec_state copy = writer;
    codec_write(&copy, &stream, packet, &scratch);
    size_t size = stream.size;
    stream.size = 0;
    expect_round_trip(packet);
    return size;
}

TEST(a_catalog_crosses_only_when_it_differs_from_the_last)
{
    size_t with = size_with_catalog(1);
    assert_true(size_with_catalog(1) < with);
    assert_int_equal(size_with_catalog(2), with);
    assert_int_equal(size_with_catalog(1), with);
}

TEST(what_a_later_release_adds_is_skipped)
{
    Fray__Cluster__Envelope envelope = envelope_of((Fray__Cluster__MessageType)1000, 1);
    add_record(&envelope, "", "anything");
    codec_record record = read_all();
    assert_true(record.is_unknown && record.message == NULL && record.problem == NULL);

    envelope.type = WIRE_TYPE(SAY);
    add_record(&envelope, "\xf8\x07\x01", "hello"); /* field 127 */
    zone_message *message = read_all().message;
    assert_string_equal((char *)message->bytes, "hello");
    zone_message_free(message);
}

TEST(text_is_checked)
{
    static const char *const wrong[] = {"\xff",     "\xc3",    "\xed\xa0\x80",
                                        "\xc0\x80", "\x1b[2J", "\r"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        expect_refused(zone_message_create_text(ZONE_MESSAGE_COMMAND, 1, wrong[i]));
        expect_refused(zone_message_create_text(ZONE_MESSAGE_PROSE, 1, wrong[i]));
        zone_message *heard = sample_message(ZONE_MESSAGE_HEARD);
        memcpy(heard->speaker.name, wrong[i], strlen(wrong[i]) + 1);
        expect_refused(heard);
        struct transfer transfer = {.zone = (char *)wrong[i]};
        expect_refused(zone_message_create_transfer(ZONE_MESSAGE_ENTER, 1, &transfer, NULL, 0));
    }
    expect_refused(zone_message_create(ZONE_MESSAGE_SAY, 1, "a\0b", 3));
    expect_refused(zone_message_create_text(ZONE_MESSAGE_SAY, 1, "two\nlines"));

    char name[TEXT_NAME_SIZE + 1] = {0};
    Fray__Cluster__Speaker speaker = FRAY__CLUSTER__SPEAKER__INIT;
    speaker.name = memset(name, 'a', TEXT_NAME_SIZE);
    Fray__Cluster__Envelope envelope = envelope_of(WIRE_TYPE(HEARD), 1);
    envelope.body_case = FRAY__CLUSTER__ENVELOPE__BODY_SPEAKER;
    envelope.speaker = &speaker;
    add_record(&envelope, "", "hello");
    expect_malformed();
}

TEST(only_a_players_orders_are_taken)
{
    static const fray_order wrong[] = {
        {.type = 0},
        {.type = FRAY_ORDER_GIVE},
        {.type = FRAY_ORDER_TELEPORT},
        {.type = FRAY_ORDER_CAST, .flags = FRAY_ORDER_TRANSFER},
        {.type = FRAY_ORDER_INPUT, .point = {NAN, 0}},
        {.type = FRAY_ORDER_INPUT, .point = {0, INFINITY}},
        {.type = FRAY_ORDER_REPLY, .amount = NAN},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        const fray_order pair[] = {{.type = FRAY_ORDER_INPUT}, wrong[i]};
        expect_refused(zone_message_create(ZONE_MESSAGE_ORDERS, 1, pair, sizeof pair));
    }
    expect_refused(zone_message_create(ZONE_MESSAGE_ORDERS, 1, NULL, 0));
}

TEST(numbers_are_checked)
{
    const struct transfer wrong[] = {
        {.point = {NAN, 0}},
        {.revision = -1},
        {.instance = (fray_instance)(FRAY_INSTANCE_OVERFLOW + 1)},
        {.info.gateway = -1},
        {.info.role = (enum role)(ROLE_ADMIN + 1)},
        {.info.client = (client_kind)(CLIENT_MUD + 1)},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        expect_refused(zone_message_create_transfer(ZONE_MESSAGE_ENTER, 1, &wrong[i], NULL, 0));
    }
    zone_message *status = sample_message(ZONE_MESSAGE_STATUS);
    status->seconds_unsaved = NAN;
    expect_refused(status);
    expect_refused(zone_message_create_text(ZONE_MESSAGE_SAY, 0, "nobody"));
    expect_refused(zone_message_create_text(ZONE_MESSAGE_SAY, -1, "a guest of another process"));
    expect_refused(zone_message_create(ZONE_MESSAGE_LOAD_CONTENT, 1, NULL, 0));
}

TEST(a_record_must_have_the_parts_of_its_type)
{
    expect_refused(zone_message_create_text(ZONE_MESSAGE_ABSENT, 1, "bytes"));
    expect_refused(zone_message_create(ZONE_MESSAGE_PACKET, 1, NULL, 0));
    const Fray__Cluster__MessageType bodiless[] = {WIRE_TYPE(UNSPECIFIED), WIRE_TYPE(CATALOG),
                                                   WIRE_TYPE(ENTER), WIRE_TYPE(ORDERS),
                                                   WIRE_TYPE(VITALS)};
    for (size_t i = 0; i < COUNT_OF(bodiless); i++) {
        Fray__Cluster__Envelope envelope = envelope_of(bodiless[i], 1);
        add_record(&envelope, "", "");
        expect_malformed();
    }
    Fray__Cluster__Envelope envelope = envelope_of(WIRE_TYPE(PACKET), 1);
    add_record(&envelope, "\xff", "cut short");
    expect_malformed();
    envelope.needs_catalog = true;
    add_record(&envelope, "", "before any catalog");
    expect_malformed();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(every_type_comes_back_whole, reset),
        cmocka_unit_test_teardown(no_two_flags_of_a_session_are_mixed_up, reset),
        cmocka_unit_test_teardown(part_of_a_record_is_waited_for, reset),
        cmocka_unit_test_teardown(a_catalog_crosses_only_when_it_differs_from_the_last, reset),
        cmocka_unit_test_teardown(what_a_later_release_adds_is_skipped, reset),
        cmocka_unit_test_teardown(text_is_checked, reset),
        cmocka_unit_test_teardown(only_a_players_orders_are_taken, reset),
        cmocka_unit_test_teardown(numbers_are_checked, reset),
        cmocka_unit_test_teardown(a_record_must_have_the_parts_of_its_type, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
