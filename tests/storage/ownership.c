/* Who owns a character, and which saves are accepted. */
#include "storage/fixture.h"

#include "memory/heap.h"

#include <string.h>

static storage_result try_claim(storage *store, int64_t character)
{
    return storage_claim(store, character, fixture_found());
}

TEST(a_character_has_one_owner_until_that_releases_it)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    stored_character *ana = fixture_claim(a, fixture_character(a, "Ana"));
    assert_int_equal(fixture_claim(a, ana->id)->epoch, ana->epoch);
    stored_character *seen = fixture_found();
    assert_int_equal(storage_claim(b, ana->id, seen), STORAGE_TAKEN);
    assert_int_equal(seen->owner, a->self.id);
    assert_int_equal(storage_delete_character(b, ana->id), STORAGE_TAKEN);
    assert_int_equal(try_claim(b, 99), STORAGE_ABSENT);

    fixture_put(a, ana, 0, "left");
    assert_int_equal(try_claim(b, ana->id), STORAGE_TAKEN);
    fixture_flush(a);
    seen = fixture_claim(b, ana->id);
    assert_int_equal(seen->epoch, ana->epoch + 1);
    assert_string_equal(state_of(seen), "left");
}

TEST(a_claim_comes_after_the_nodes_own_unsaved_release)
{
    storage *node = fixture_node();
    stored_character *ana = fixture_claim(node, fixture_character(node, "Ana"));
    fixture_put(node, ana, 0, "left");
    assert_int_equal(fixture_claim(node, ana->id)->epoch, ana->epoch + 1);
    fixture_flush(node);
    assert_int_equal(fixture_read(node, ana->id)->owner, node->self.id);
}

TEST(claiming_ahead_takes_only_those_that_no_node_has)
{
    storage *lost = fixture_node();
    storage *other = fixture_node();
    storage *node = fixture_node();
    stored_character *ana = fixture_claim(lost, fixture_character(node, "Ana"));
    stored_character *ben = fixture_claim(other, fixture_character(node, "Ben"));
    int64_t unasked = fixture_character(node, "Di");
    int64_t wanted[] = {ana->id, ana->id, ben->id, fixture_character(node, "Cy"), 99};
    fixture_evict(node, lost);
    storage_claim_ahead(lost, wanted, COUNT_OF(wanted));
    assert_number(node, "SELECT sum(epoch) FROM characters", 2);

    for (int repeats = 0; repeats < 2; repeats++) {
        storage_claim_ahead(node, wanted, COUNT_OF(wanted));
        assert_int_equal(fixture_read(node, ana->id)->owner, node->self.id);
        assert_int_equal(fixture_read(node, ben->id)->owner, other->self.id);
        assert_int_equal(fixture_read(node, wanted[3])->owner, node->self.id);
        assert_int_equal(fixture_read(node, unasked)->owner, 0);
        assert_int_equal(fixture_claim(node, ana->id)->epoch, ana->epoch + 1);
    }
}

TEST(a_handover_saves_and_fences_off_the_old_owner)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    stored_character *ana = fixture_claim(a, fixture_character(a, "Ana"));
    stored_character *ben = fixture_claim(a, fixture_character(a, "Ben"));
    ana->copy = 7;
    fixture_put(a, ana, b->self.id, "warped");
    assert_int_equal(fixture_flush(a), 0);
    stored_character *arrived = fixture_claim(b, ana->id);
    assert_int_equal(arrived->epoch, ana->epoch + 1);
    assert_int_equal(arrived->copy, 7);

    fixture_put(a, ana, a->self.id, "stale");
    fixture_put(a, ben, a->self.id, "fresh");
    buffer lost = {0};
    assert_int_equal(storage_flush(a, &lost), STORAGE_OK);
    assert_int_equal(lost.size, sizeof ana->id);
    assert_memory_equal(lost.data, &ana->id, sizeof ana->id);
    buffer_free(&lost);
    assert_string_equal(state_of(fixture_claim(b, ana->id)), "warped");
    assert_string_equal(state_of(fixture_read(b, ben->id)), "fresh");
}

TEST(an_older_revision_is_ignored_whether_or_not_the_newer_is_written)
{
    storage *node = fixture_node();
    stored_character *ana = fixture_claim(node, fixture_character(node, "Ana"));
    ana->revision = 5;
    fixture_put(node, ana, node->self.id, "newer");
    for (int flushes = 0; flushes < 2; flushes++) {
        ana->revision = 3;
        fixture_put(node, ana, 0, "older");
        assert_int_equal(fixture_flush(node), 0);
        assert_string_equal(state_of(fixture_read(node, ana->id)), "newer");
        assert_int_equal(fixture_read(node, ana->id)->owner, node->self.id);
    }
}

TEST(a_save_without_bytes_keeps_the_state_and_the_absence)
{
    storage *node = fixture_node();
    stored_character *ana = fixture_claim(node, fixture_character(node, "Ana"));
    fixture_put(node, ana, node->self.id, "played");
    fixture_put(node, ana, node->self.id, NULL);
    fixture_flush(node);
    assert_runs(node, "UPDATE characters SET played_at = played_at - 500");
    fixture_put(node, ana, node->self.id, NULL);
    storage_put_token(node, ana->id, &(token_hash){.bytes = {1}});
    for (int flushes = 0; flushes < 2; flushes++) {
        stored_character *read = fixture_read(node, ana->id);
        assert_string_equal(state_of(read), "played");
        assert_true(read->absence >= 499);
        fixture_flush(node);
    }
    fixture_put(node, ana, node->self.id, "again");
    fixture_flush(node);
    assert_true(fixture_read(node, ana->id)->absence < 400);
}

TEST(an_evicted_node_writes_nothing_and_joins_afresh)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    stored_character *ana = fixture_claim(a, fixture_character(a, "Ana"));
    fixture_put(a, ana, a->self.id, "stale");
    storage_put_flag(a, "town", "bells", 1);
    fixture_evict(b, a);
    assert_int_equal(storage_flush(a, NULL), STORAGE_EVICTED);
    assert_int_equal(try_claim(a, fixture_character(b, "Ben")), STORAGE_EVICTED);
    assert_int_equal(fixture_read(b, ana->id)->owner, 0);

    assert_true(storage_join(a));
    assert_true(a->self.id > b->self.id);
    fixture_flush(a);
    assert_string_equal(state_of(fixture_claim(b, ana->id)), "");
    assert_number(b, "SELECT count(*) FROM zone_flags", 0);
}

TEST(a_node_that_has_renewed_is_not_evicted)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    int64_t seen = fixture_record(b, a->self.id).renewals;
    a->self.content = UINT64_MAX - 1;
    a->self.connections = 12;
    a->self.is_on_bus = false;
    fixture_flush(a);
    assert_true(storage_evict(b, a->self.id, seen));
    node_record record = fixture_record(b, a->self.id);
    assert_true(record.renewals > seen && !record.is_on_bus);
    assert_int_equal(record.content, UINT64_MAX - 1);
    assert_int_equal(record.connections, 12);
    assert_true(storage_leave(a));
    assert_int_equal(fixture_record(b, a->self.id).id, 0);
}

TEST(a_node_follows_the_clock_of_those_before_it)
{
    storage *a = fixture_node();
    a->self.clock_origin = 1700000000.25;
    assert_true(storage_leave(a) && storage_join(a));
    assert_true(fixture_node()->self.clock_origin == 1700000000.25);
}

TEST(a_handover_that_is_written_twice_happens_once)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    stored_character *ana = fixture_claim(a, fixture_character(a, "Ana"));
    fixture_put(a, ana, b->self.id, "warped");
    fixture_break_write(a, FAIL_AFTER_COMMIT);
    assert_int_equal(storage_flush(a, NULL), STORAGE_FAILED);
    stored_character *arrived = fixture_claim(b, ana->id);
    fixture_put(b, arrived, b->self.id, "played on");
    fixture_flush(b);
    assert_int_equal(fixture_flush(a), 0);
    assert_int_equal(fixture_claim(b, ana->id)->epoch, arrived->epoch);
    assert_string_equal(state_of(fixture_read(b, ana->id)), "played on");
}

TEST(a_flush_that_arrives_after_a_later_one_does_nothing)
{
    storage *node = fixture_node();
    int64_t ana = fixture_character(node, "Ana");
    storage_put_flag(node, "town", "bells", 1);
    storage_put_token(node, ana, &(token_hash){.bytes = {1}});
    fixture_break_write(node, HOLD_BACK);
    assert_int_equal(storage_flush(node, NULL), STORAGE_FAILED);
    storage_put_flag(node, "town", "bells", 2);
    storage_put_token(node, ana, &(token_hash){0});
    fixture_flush(node);
    fixture_land(node);
    assert_number(node, "SELECT value FROM zone_flags", 2);
    assert_number(node, "SELECT count(token_hash) FROM logins", 0);
}

TEST(a_claim_that_is_repeated_or_late_takes_nothing_more)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    int64_t id = fixture_character(a, "Ana");
    fixture_break_write(a, FAIL_AFTER_COMMIT);
    assert_int_equal(try_claim(a, id), STORAGE_FAILED);
    stored_character *ana = fixture_claim(a, id);
    assert_int_equal(ana->epoch, 1);
    fixture_put(a, ana, 0, NULL);
    fixture_flush(a);

    fixture_break_write(a, HOLD_BACK);
    assert_int_equal(try_claim(a, id), STORAGE_FAILED);
    fixture_put(b, fixture_claim(b, id), 0, NULL);
    fixture_flush(b);
    fixture_land(a);
    assert_int_equal(fixture_read(b, id)->owner, 0);
}

TEST(a_join_that_arrives_late_displaces_nobody)
{
    storage *alone = fixture_open(DATABASE_SERVE);
    fixture_break_write(alone, HOLD_BACK);
    assert_false(storage_join(alone));
    assert_true(storage_join(alone));
    fixture_land(alone);
    fixture_flush(alone);
    assert_number(alone, "SELECT count(*) FROM nodes", 1);
}

TEST(alone_a_login_needs_no_write_and_sees_what_is_unsaved)
{
    storage *store = fixture_open(DATABASE_SERVE);
    stored_character *ana = fixture_claim(store, fixture_character(store, "Ana"));
    fixture_break_write(store, HOLD_BACK);
    fixture_flush(store);
    ana->copy = 3;
    fixture_put(store, ana, 0, "left");
    stored_character *back = fixture_claim(store, ana->id);
    assert_string_equal(state_of(back), "left");
    assert_int_equal(back->copy, 3);
    assert_int_equal(storage_flush(store, NULL), STORAGE_FAILED);
    fixture_put(store, back, store->self.id, "back");
    assert_int_equal(fixture_flush(store), 0);
    assert_string_equal(state_of(fixture_read(fixture_open(DATABASE_EDIT), ana->id)), "back");
}

static stored_character *add_guest(storage *store, const char *name)
{
    stored_character *guest = fixture_found();
    assert_int_equal(storage_add_guest(store, name, "knight", guest), STORAGE_OK);
    return fixture_claim(store, guest->id);
}

TEST(a_guest_resumes_like_anybody_and_is_deleted_on_leaving)
{
    storage *node = fixture_node();
    stored_character *guest = add_guest(node, "Bill");
    const token_hash token = {.bytes = {1}};
    int64_t login = 0;
    assert_int_equal(guest->account, 0);
    assert_int_equal(guest->role, ROLE_PLAYER);
    assert_int_equal(storage_add_guest(node, "BiII", "", fixture_found()), STORAGE_LOOKALIKE);
    assert_int_equal(storage_begin_login(node, guest->id, &token, &login), STORAGE_OK);
    assert_int_equal(storage_find_by_token(node, &token, fixture_found()), STORAGE_OK);

    /* In either order, a token in the same flush must not outlive it, nor fail the flush. */
    stored_character *other = add_guest(node, "Cy");
    storage_put_token(node, other->id, &token);
    fixture_put(node, other, 0, "left");
    fixture_flush(node);
    stored_character *third = add_guest(node, "Di");
    fixture_put(node, guest, 0, NULL);
    fixture_put(node, third, 0, NULL);
    storage_put_token(node, guest->id, &token);
    storage_put_token(node, third->id, &token);
    fixture_flush(node);
    assert_number(node, "SELECT count(*) + (SELECT count(*) FROM logins) FROM characters", 0);
}

TEST(an_idle_guest_outlasts_its_host_by_a_minute)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    int64_t resumed = add_guest(a, "Ana")->id;
    add_guest(a, "Ben");
    fixture_character(a, "Member");
    assert_runs(a, "UPDATE characters SET played_at = played_at - 3600");
    fixture_evict(b, a);
    assert_true(fixture_claim(b, resumed)->absence > 3000);
    assert_int_equal(storage_add_guest(b, "Ben", "", fixture_found()), STORAGE_TAKEN);
    assert_runs(b, "UPDATE characters SET abandoned_at = abandoned_at - 61");
    add_guest(b, "Ben");
    assert_number(b, "SELECT count(*) FROM characters", 3);
}

TEST(a_lone_server_clears_away_what_a_cluster_left)
{
    storage *node = fixture_node();
    add_guest(node, "Guest");
    stored_character *ana = fixture_claim(node, fixture_character(node, "Ana"));
    fixture_place(node, "town", 0);
    storage_close(node);
    storage *alone = fixture_open(DATABASE_SERVE);
    assert_number(alone, "SELECT count(*) FROM nodes", 1);
    assert_number(alone, "SELECT count(*) FROM zones", 0);
    assert_number(alone, "SELECT id FROM characters", ana->id);
    fixture_put(alone, fixture_claim(alone, ana->id), alone->self.id, "played");
    assert_int_equal(fixture_flush(alone), 0);
}

TEST(two_thousand_characters_are_saved_together)
{
    enum {
        COUNT = 2000
    };
    storage *node = fixture_node();
    assert_runs(node,
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)"
                " INSERT INTO characters (id, name, name_key, class) SELECT i, i, i, '' FROM n");
    char bytes[1025] = "";
    for (int64_t id = COUNT; id > 0; id--) {
        memset(bytes, 'a' + (int)(id % 26), sizeof bytes - 1);
        fixture_put(node, &(stored_character){.id = id, .epoch = id % 500 == 0}, node->self.id,
                    bytes);
    }
    assert_int_equal(storage_count_unsaved_characters(node), COUNT);
    assert_int_equal(fixture_flush(node), 4);
    assert_number(node, "SELECT sum(length(state)) FROM characters", (COUNT - 4) * 1024);
    assert_int_equal(state_of(fixture_read(node, 1999))[1023], 'a' + 1999 % 26);
}

int run_ownership_tests(void)
{
    const struct CMUnitTest ownership[] = {
        FIXTURE_TEST(a_character_has_one_owner_until_that_releases_it),
        FIXTURE_TEST(a_claim_comes_after_the_nodes_own_unsaved_release),
        FIXTURE_TEST(claiming_ahead_takes_only_those_that_no_node_has),
        FIXTURE_TEST(a_handover_saves_and_fences_off_the_old_owner),
        FIXTURE_TEST(an_older_revision_is_ignored_whether_or_not_the_newer_is_written),
        FIXTURE_TEST(a_save_without_bytes_keeps_the_state_and_the_absence),
        FIXTURE_TEST(an_evicted_node_writes_nothing_and_joins_afresh),
        FIXTURE_TEST(a_node_that_has_renewed_is_not_evicted),
        FIXTURE_TEST(a_node_follows_the_clock_of_those_before_it),
        FIXTURE_TEST(a_handover_that_is_written_twice_happens_once),
        FIXTURE_TEST(a_flush_that_arrives_after_a_later_one_does_nothing),
        FIXTURE_TEST(a_claim_that_is_repeated_or_late_takes_nothing_more),
        FIXTURE_TEST(a_join_that_arrives_late_displaces_nobody),
        FIXTURE_TEST(alone_a_login_needs_no_write_and_sees_what_is_unsaved),
        FIXTURE_TEST(a_guest_resumes_like_anybody_and_is_deleted_on_leaving),
        FIXTURE_TEST(an_idle_guest_outlasts_its_host_by_a_minute),
        FIXTURE_TEST(a_lone_server_clears_away_what_a_cluster_left),
        FIXTURE_TEST(two_thousand_characters_are_saved_together),
    };
    return cmocka_run_group_tests(ownership, NULL, NULL);
}
