/* The client's own Protobuf code, with protobuf-c as the judge. */
#include "support/test.h"

#include "client/message.h"
#include "memory/heap.h"
#include "net/wire.h"

#include "protocol.h"
#include "session.pb-c.h"

static void assert_same_type(const fr_pb_type *ours, const ProtobufCMessageDescriptor *theirs)
{
    static const fr_pb_kind kinds[] = {
        [PROTOBUF_C_TYPE_INT32] = FR_PB_INT32,    [PROTOBUF_C_TYPE_SINT32] = FR_PB_SINT32,
        [PROTOBUF_C_TYPE_INT64] = FR_PB_INT64,    [PROTOBUF_C_TYPE_SINT64] = FR_PB_SINT64,
        [PROTOBUF_C_TYPE_UINT32] = FR_PB_UINT32,  [PROTOBUF_C_TYPE_UINT64] = FR_PB_UINT64,
        [PROTOBUF_C_TYPE_FLOAT] = FR_PB_FLOAT,    [PROTOBUF_C_TYPE_DOUBLE] = FR_PB_DOUBLE,
        [PROTOBUF_C_TYPE_BOOL] = FR_PB_BOOL,      [PROTOBUF_C_TYPE_ENUM] = FR_PB_INT32,
        [PROTOBUF_C_TYPE_STRING] = FR_PB_STRING,  [PROTOBUF_C_TYPE_BYTES] = FR_PB_BYTES,
        [PROTOBUF_C_TYPE_MESSAGE] = FR_PB_MESSAGE};
    assert_int_equal(ours->count, theirs->n_fields);
    for (size_t i = 0; i < theirs->n_fields; i++) {
        const ProtobufCFieldDescriptor *expected = &theirs->fields[i];
        const fr_pb_field *field = fr_pb_named(ours, expected->name);
        assert_non_null(field);
        assert_ptr_equal(field, fr_pb_numbered(ours, expected->id));
        assert_int_equal(field->kind, kinds[expected->type]);
        assert_int_equal(field->is_repeated, expected->label == PROTOBUF_C_LABEL_REPEATED);
        if (field->kind == FR_PB_MESSAGE) {
            assert_same_type(field->type, expected->descriptor);
        }
    }
}

TEST(the_generated_tables_are_those_of_protoc)
{
    assert_same_type(&fr_pb_ServerMessage, &fray__server_message__descriptor);
    assert_same_type(&fr_pb_ClientMessage, &fray__client_message__descriptor);
}

static fray_status decode(fr_stored_message *stored, const fr_pb_type *type, const buffer *bytes)
{
    fr_pb_reader reader = {bytes->data, bytes->data + bytes->size, false};
    return fr_message_decode(&(fray_allocator){0}, stored, type, reader);
}

TEST(every_kind_of_field_reads_back)
{
    Fray__Event event = FRAY__EVENT__INIT;
    Fray__OwnState own = FRAY__OWN_STATE__INIT;
    Fray__WorldSnapshot sent = FRAY__WORLD_SNAPSHOT__INIT;
    event.source = UINT64_MAX - 1;
    event.value = INT64_MIN;
    event.amount = 2.5F;
    event.text = wire_text("żółw");
    own.x = -0.1;
    sent.events = (Fray__Event *[]){&event, &event};
    sent.n_events = 2;
    sent.own = &own;
    sent.reset = true;
    sent.moved = (ProtobufCBinaryData){3, (uint8_t[]){1, 0, 2}};
    sent.moved_x = (int32_t[]){-1, 300, INT32_MIN};
    sent.n_moved_x = 3;
    buffer bytes = {0};
    wire_add_number(&bytes, WIRE_TICK, 5);
    wire_add_number(&bytes, 1000, 1); /* unknown */
    wire_add_fields(&bytes, &sent.base);
    wire_add_number(&bytes, WIRE_MOVED_X, wire_zigzag(-7)); /* not packed */
    wire_add_number(&bytes, WIRE_TICK, 6);                  /* the last one counts */

    fr_stored_message stored = {0};
    assert_int_equal(decode(&stored, &fr_pb_WorldSnapshot, &bytes), FRAY_OK);
    const fray_message *root = stored.root;
    const fray_message *second = fray_message_child(root, "events", 1);
    assert_int_equal(fray_message_integer(root, "tick", 0), 6);
    assert_int_equal(fray_message_count(root, "tick"), 1);
    assert_int_equal(fray_message_integer(root, "reset", 0), 1);
    assert_int_equal(fray_message_count(root, "moved_x"), 4);
    const int64_t moves[] = {-1, 300, INT32_MIN, -7, 0};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        assert_int_equal(fray_message_integer(root, "moved_x", i), moves[i]);
    }
    size_t size = 0;
    assert_memory_equal(fray_message_bytes(root, "moved", 0, &size), "\1\0\2", 3);
    assert_int_equal(size, 3);
    assert_int_equal(fray_message_integer(second, "source", 0), UINT64_MAX - 1);
    assert_int_equal(fray_message_integer(second, "value", 0), INT64_MIN);
    assert_true(fray_message_number(second, "amount", 0) == 2.5);
    assert_string_equal(fray_message_text(second, "text", 0), "żółw");
    assert_true(fray_message_number(fray_message_child(root, "own", 0), "x", 0) == -0.1);

    /* What is absent, misspelt or of another type reads as nothing. */
    assert_null(fray_message_child(root, "events", 2));
    assert_null(fray_message_child(second, "text", 0));
    assert_string_equal(fray_message_text(root, "own", 0), "");
    assert_string_equal(fray_message_text(NULL, "text", 0), "");
    assert_int_equal(fray_message_integer(second, "text", 0), 0);

    fray_message_value value = FRAY_MESSAGE_VALUE_CHILD;
    assert_string_equal(fray_message_describe(root, 0, &value), "tick");
    assert_int_equal(value, FRAY_MESSAGE_VALUE_INTEGER);
    assert_null(fray_message_describe(root, fr_pb_WorldSnapshot.count, &value));

    bytes.size--;
    assert_int_equal(decode(&stored, &fr_pb_WorldSnapshot, &bytes), FRAY_ERROR_CORRUPT);
    assert_int_equal(fray_message_integer(stored.root, "tick", 0), 6);
    fr_block_free(&(fray_allocator){0}, &stored.block);
    buffer_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generated_tables_are_those_of_protoc),
        cmocka_unit_test(every_kind_of_field_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
