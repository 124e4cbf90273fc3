/* The protocol's numbers against the core's, and what gets through from a client. */
#include "support/test.h"

#include "fray/fray.h"
#include "net/audience.h"
#include "net/messages.h"

#include <string.h>
#include <strings.h>

/* Every value but an unspecified one must be the core's of the same name. */
#define ASSERT_MIRRORS(descriptor, prefix, name_of)                                          \
    for (unsigned i = 0; i < (descriptor).n_values; i++) {                                   \
        const char *name = (descriptor).values[i].name + strlen(prefix);                     \
        assert_true(strcmp(name, "UNSPECIFIED") == 0 ||                                      \
                    strcasecmp(name, name_of((unsigned)(descriptor).values[i].value)) == 0); \
    }

TEST(enumerations_have_the_cores_numbers)
{
    ASSERT_MIRRORS(fray__emotional_state__descriptor, "EMOTIONAL_", fray_emotion_name)
    ASSERT_MIRRORS(fray__behavior_state__descriptor, "BEHAVIOR_", fray_behavior_name)
    ASSERT_MIRRORS(fray__posture__descriptor, "POSTURE_", fray_posture_name)
    ASSERT_MIRRORS(fray__order_type__descriptor, "ORDER_TYPE_", fray_order_name)
    ASSERT_MIRRORS(fray__event_type__descriptor, "EVENT_TYPE_", fray_event_name)
    ASSERT_MIRRORS(fray__refusal__descriptor, "REFUSAL_", fray_refusal_name)
    assert_int_equal(FRAY__COMBAT_STATE__COMBAT_DEAD, FRAY_COMBAT_DEAD);
    assert_int_equal(FRAY__ENTITY_FLAG__ENTITY_FLAG_HAS_DIALOGUE, FRAY_HAS_DIALOGUE);
}

TEST(the_protocol_lists_exactly_the_events_that_are_sent)
{
    for (fray_event_type type = 1; type < 256; type++) {
        if (audience_gets_event(type) != (protobuf_c_enum_descriptor_get_value(
                                              &fray__event_type__descriptor, (int)type) != NULL)) {
            fail_msg("events.def and EventType in snapshot.proto disagree about `%s`",
                     fray_event_name(type));
        }
    }
}

TEST(no_order_of_the_hosts_gets_through)
{
    Fray__Order order = FRAY__ORDER__INIT;
    Fray__ClientMessage message = FRAY__CLIENT_MESSAGE__INIT;
    message.body_case = FRAY__CLIENT_MESSAGE__BODY_ORDER;
    message.order = &order;
    for (int type = -2; type < 300; type++) {
        fray_order orders[MESSAGE_MAX_ORDERS];
        order.type = (Fray__OrderType)type;
        bool is_a_players = type > FRAY_ORDER_INPUT && type < FRAY_ORDER_FIRST_HOST &&
                            strcmp(fray_order_name((fray_order_type)type), "unknown") != 0;
        assert_int_equal(message_orders(&message, orders), is_a_players);
    }
}

TEST(damaged_bytes_are_refused_or_read_safely)
{
    /* An input that moves east with a cast at a point attached. */
    static const uint8_t sound[] = {0x32, 0x18, 0x08, 0x09, 0x1D, 0,    0,    0x80, 0x3F,
                                    0x32, 0x0F, 0x08, 0x06, 0x20, 0x02, 0x2A, 0x09, 0x09,
                                    0,    0,    0,    0,    0,    0,    0x08, 0x40};
    arena scratch = {0};
    fray_order orders[MESSAGE_MAX_ORDERS];
    assert_int_equal(message_orders(message_read(&scratch, sound, sizeof sound), orders), 2);
    assert_int_equal(orders[1].flags, FRAY_ORDER_WITH_INPUT | FRAY_ORDER_AT_POINT);
    assert_int_equal(orders[1].sequence, 9);
    assert_true(orders[0].point.x == 1 && orders[1].point.x == 3);

    for (size_t trial = 0; trial < sizeof sound * 256; trial++) {
        uint8_t damaged[sizeof sound];
        memcpy(damaged, sound, sizeof sound);
        damaged[trial / 256] = (uint8_t)trial;
        arena_reset(&scratch);
        const Fray__ClientMessage *message = message_read(&scratch, damaged, sizeof damaged);
        for (size_t i = message == NULL ? 0 : message_orders(message, orders); i-- > 0;) {
            assert_in_range(orders[i].type, FRAY_ORDER_INPUT, FRAY_ORDER_FIRST_HOST - 1);
        }
    }
    arena_free(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enumerations_have_the_cores_numbers),
        cmocka_unit_test(the_protocol_lists_exactly_the_events_that_are_sent),
        cmocka_unit_test(no_order_of_the_hosts_gets_through),
        cmocka_unit_test(damaged_bytes_are_refused_or_read_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
