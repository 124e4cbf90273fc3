/* A client that is given wrong bytes, too many of them, or too little memory. */
#include "client/transcript.h"

#include "memory/heap.h"
#include "net/messages.h"
#include "net/wire.h"
#include "support/meter.h"
#include "support/test.h"

#include <string.h>
#include <zlib.h>

TEST(each_allocation_may_fail_and_nothing_leaks)
{
    fray_client_def def = fray_client_defaults();
    buffer transcript = transcript_record(def);
    meter whole = {0};
    def.allocator = meter_allocator(&whole);
    assert_int_equal(transcript_replay(def, transcript.data, transcript.size), FRAY_OK);
    assert_int_equal(whole.bytes, 0);
    for (size_t call = 1; call <= whole.calls; call++) {
        meter failing = {.fail_at = call, .stays_failed = call % 2};
        def.allocator = meter_allocator(&failing);
        fray_status status = transcript_replay(def, transcript.data, transcript.size);
        /* The predictor reports a failure in the last frame only with the next snapshot. */
        assert_true(status == FRAY_ERROR_MEMORY || (status == FRAY_OK && call > whole.calls / 2));
        assert_int_equal(failing.bytes, 0);
    }
    buffer_free(&transcript);
}

/* A client in a zone of 8 by 8, with creature 1 in slot 0. */
static fray_client *create_playing(void)
{
    fray_client_def def = fray_client_defaults();
    fray_client *client = NULL;
    def.is_load_test = true;
    assert_int_equal(fray_client_create(&def, &client), FRAY_OK);
    assert_int_equal(fray_client_opened(client), FRAY_OK);
    static const char *const messages[] = {"\x2A\x03\x22\x01t", "\x32\x06\x20\x08\x28\x08\x70\x0A",
                                           "\x0A\x04\x2A\x02\x18\x01"};
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        assert_int_equal(fray_client_receive(client, messages[i], strlen(messages[i])), FRAY_OK);
    }
    assert_int_equal(fray_client_state_of(client), FRAY_CLIENT_PLAYING);
    return client;
}

static void assert_receives(const void *bytes, size_t size, fray_status expected)
{
    fray_client *client = create_playing();
    assert_int_equal(fray_client_receive(client, bytes, size), expected);
    assert_int_equal(fray_client_state_of(client),
                     expected == FRAY_OK ? FRAY_CLIENT_PLAYING : FRAY_CLIENT_WAITING);
    fray_client_destroy(client);
}

static void assert_snapshot(Fray__WorldSnapshot snapshot, fray_status expected)
{
    buffer bytes = {0};
    snapshot.base = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(&fray__world_snapshot__descriptor);
    message_write(&bytes, &snapshot.base);
    assert_receives(bytes.data, bytes.size, expected);
    buffer_free(&bytes);
}

static void assert_entry(uint32_t slot, uint64_t entity, uint32_t x, fray_status expected)
{
    Fray__EntityEntry entry = FRAY__ENTITY_ENTRY__INIT;
    entry.slot = slot;
    entry.entity = entity;
    entry.x = x;
    assert_snapshot(
        (Fray__WorldSnapshot){.n_entered = 1, .entered = (Fray__EntityEntry *[]){&entry}},
        expected);
}

TEST(a_snapshot_that_does_not_fit_ends_the_connection)
{
    assert_entry(FRAY_CLIENT_MAX_CREATURES - 1, 2, 511, FRAY_OK);
    assert_entry(FRAY_CLIENT_MAX_CREATURES, 2, 0, FRAY_ERROR_LIMIT);
    assert_entry(0, 2, 0, FRAY_ERROR_CORRUPT);
    assert_entry(1, 1, 0, FRAY_ERROR_CORRUPT);
    assert_entry(1, 2, 512, FRAY_ERROR_CORRUPT);
    for (uint32_t slot = 0; slot <= 1; slot++) {
        fray_status expected = slot == 0 ? FRAY_OK : FRAY_ERROR_CORRUPT;
        int32_t step = 1;
        uint8_t bit = (uint8_t)(1 << slot);
        Fray__WorldSnapshot moves = {
            .moved = {1, &bit}, .n_moved_x = 1, .moved_x = &step, .n_moved_y = 1, .moved_y = &step};
        assert_snapshot(moves, expected);
        moves.n_moved_y = 0;
        assert_snapshot(moves, FRAY_ERROR_CORRUPT);
        assert_snapshot((Fray__WorldSnapshot){.n_left_slots = 1, .left_slots = &slot}, expected);
        Fray__WorldSnapshot health = {
            .n_health_slots = 1, .health_slots = &slot, .n_health = 1, .health = &slot};
        assert_snapshot(health, expected);
        health.n_health = 0;
        assert_snapshot(health, FRAY_ERROR_CORRUPT);
    }
}

TEST(messages_and_fields_of_a_later_version_are_passed_over)
{
    assert_receives("\xFA\x06\x01x", 4, FRAY_OK);
    assert_receives("\x0A\x04\xFA\x06\x01x", 6, FRAY_OK);
    assert_receives("\x0A\x05\xFA\x06\x01x", 6, FRAY_ERROR_CORRUPT);
}

static void assert_inflates(size_t size, fray_status expected)
{
    buffer plain = {0};
    buffer packed = {0};
    buffer message = {0};
    size_t start = wire_open(&plain, 1000); /* 2 bytes of tag, and 4 of length */
    memset(buffer_room(&plain, size), 0, size);
    plain.size += size - 6;
    wire_close(&plain, start);
    uLongf packed_size = compressBound(plain.size);
    assert_int_equal(
        compress2(buffer_room(&packed, packed_size), &packed_size, plain.data, plain.size, 1),
        Z_OK);
    wire_add_bytes(&message, (wire_field)FRAY__SERVER_MESSAGE__BODY_COMPRESSED, packed.data,
                   packed_size);
    assert_receives(message.data, message.size, expected);
    assert_receives(plain.data, plain.size, expected);
    buffer_free(&plain);
    buffer_free(&packed);
    buffer_free(&message);
}

TEST(a_message_may_be_as_large_as_the_limit_and_no_larger)
{
    assert_inflates(FRAY_CLIENT_MAX_MESSAGE_SIZE, FRAY_OK);
    assert_inflates(FRAY_CLIENT_MAX_MESSAGE_SIZE + 1, FRAY_ERROR_LIMIT);
}

TEST(a_struct_from_a_newer_header_is_refused)
{
    fray_client_def def = fray_client_defaults();
    fray_client *client = NULL;
    def.struct_size++;
    assert_int_equal(fray_client_create(&def, &client), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_client_create(NULL, &client), FRAY_ERROR_ARGUMENT);
    assert_null(client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail_and_nothing_leaks),
        cmocka_unit_test(a_snapshot_that_does_not_fit_ends_the_connection),
        cmocka_unit_test(messages_and_fields_of_a_later_version_are_passed_over),
        cmocka_unit_test(a_message_may_be_as_large_as_the_limit_and_no_larger),
        cmocka_unit_test(a_struct_from_a_newer_header_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
