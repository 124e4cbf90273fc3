/* A zone whose hub does not keep up. */
#include "support/test.h"

#include "fray/defs.h"
#include "server/base/clock.h"
#include "server/tick/tick.h"

#include <string.h>

/* Empties the hub's mailbox. */
static size_t collect_packets(mailbox *hub)
{
    queue messages = mailbox_collect(hub);
    size_t count = 0;
    for (zone_message *message = NULL; (message = queue_pop(&messages)) != NULL;) {
        count += message->type == ZONE_MESSAGE_PACKET;
        zone_message_free(message);
    }
    return count;
}

static struct zone *zone_with_player(content_version *content, mailbox *hub)
{
    static const recording_folder no_recordings;
    const zone_setup setup = {
        .tick_rate = 10, .view_distance = 28, .hub = hub, .recordings = &no_recordings};
    const struct transfer player = {.info.client = CLIENT_WEB, .name = "Ann", .is_new = true};
    fray_status status = FRAY_OK;
    struct zone *zone = zone_create(content, fray_defs_find(content->defs, FRAY_KIND_ZONE, "field"),
                                    &setup, &(zone_origin){0}, &status);
    assert_int_equal(status, FRAY_OK);
    zone_post(zone, zone_message_create_transfer(ZONE_MESSAGE_ARRIVE, -1, &player, "fighter",
                                                 strlen("fighter")));
    zone_tick(zone, 0);
    assert_true(collect_packets(hub) > 0);
    return zone;
}

static void snapshots_do_not_pile_up_for_a_hub_that_is_behind(void **state)
{
    (void)state;
    content_version *content = content_version_load(FRAY_SOURCE_DIR "/tests/server/world", 1);
    mailbox hub;
    mailbox_open(&hub, NULL, NULL);
    struct zone *zone = zone_with_player(content, &hub);

    zone_tick(zone, 0);
    clock_sleep(0.3);
    for (int i = 0; i < 5; i++) {
        zone_tick(zone, 0);
    }
    assert_int_equal(collect_packets(&hub), 1);
    zone_tick(zone, 0);
    assert_int_equal(collect_packets(&hub), 1);

    zone_destroy(zone);
    mailbox_close(&hub);
    content_version_release(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_do_not_pile_up_for_a_hub_that_is_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
