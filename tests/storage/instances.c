/* Choosing copies of instanced zones, and what is kept of them. */
#include "storage/fixture.h"

#include "server/storage/instances.h"
#include "server/storage/parties.h"

enum {
    ANA = 1,
    BEA,
    CY,
    DAN,
    PARTY = 7,
    OTHER_PARTY,
    KEEP = 100,
    LOCKOUT = 1000
};

static copy_request to_crypt(int64_t character, int64_t party)
{
    return (copy_request){.zone = "Crypt",
                          .instance = FRAY_INSTANCE_PARTY,
                          .max_players = 3,
                          .keep_empty = KEEP,
                          .max_copies = 1000,
                          .character = character,
                          .party = party};
}

static copy_request to_plaza(int64_t character, int64_t party)
{
    copy_request request = to_crypt(character, party);
    request.zone = "plaza";
    request.instance = FRAY_INSTANCE_OVERFLOW;
    request.max_players = 2;
    return request;
}

static copy_choice choose(storage *store, copy_request request)
{
    copy_choice choice = storage_choose_copy(store, &request);
    assert_true(fixture_check(&store->db, choice.verdict != COPY_FAILED));
    return choice;
}

static int64_t enter(storage *store, copy_request request)
{
    copy_choice choice = choose(store, request);
    assert_int_equal(choice.verdict, COPY_GRANTED);
    return choice.copy;
}

static bool may_stay(storage *store, copy_request request, int64_t copy)
{
    request.inside = copy;
    return choose(store, request).verdict == COPY_GRANTED;
}

static void leave(storage *store, const char *zone, int64_t copy, int64_t character)
{
    storage_put_seat(store, zone, copy, character, false, KEEP);
}

static void slay(storage *store, int64_t copy, int64_t character)
{
    storage_put_defeat(store, "crypt", copy, "defeated.King", 1, LOCKOUT);
    storage_put_lockout(store, "crypt", copy, character, LOCKOUT);
}

static size_t count_defeats(storage *store, int64_t copy)
{
    zone_flag_list flags = {0};
    assert_true(fixture_check(&store->db, storage_read_defeats(store, "CRYPT", copy, &flags)));
    size_t count = flags.count;
    zone_flags_free(&flags);
    return count;
}

static void pass_time(storage *store, int seconds)
{
    fixture_flush(store);
    assert_runs(
        store,
        text_of("UPDATE seats SET held_until = held_until - %d, kept_until = kept_until - %d",
                seconds, seconds));
    assert_runs(store, text_of("UPDATE lockouts SET ends_at = ends_at - %d", seconds));
    assert_runs(store, text_of("UPDATE defeats SET ends_at = ends_at - %d", seconds));
}

TEST(a_party_has_one_copy_with_only_so_many_seats)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    int64_t copy = enter(a, to_crypt(ANA, PARTY));
    assert_int_equal(enter(b, to_crypt(BEA, PARTY)), copy);
    assert_int_equal(enter(a, to_crypt(CY, PARTY)), copy);
    assert_int_equal(choose(b, to_crypt(DAN, PARTY)).verdict, COPY_FULL);
    assert_int_equal(enter(b, to_crypt(CY, PARTY)), copy);
    assert_int_not_equal(enter(b, to_crypt(DAN, 0)), copy);
    leave(a, "crypt", copy, ANA);
    assert_int_equal(enter(a, to_crypt(DAN, PARTY)), copy);
}

TEST(a_copy_stays_with_its_party_and_a_loner_brings_one_along)
{
    storage *store = fixture_node();
    int64_t copy = enter(store, to_crypt(ANA, 0));
    assert_true(may_stay(store, to_crypt(ANA, PARTY), copy));
    assert_false(may_stay(store, to_crypt(ANA, 0), copy));
    assert_false(may_stay(store, to_crypt(ANA, OTHER_PARTY), copy));
    leave(store, "crypt", copy, ANA);
    assert_int_equal(enter(store, to_crypt(BEA, PARTY)), copy);
    int64_t own = enter(store, to_crypt(CY, 0));
    assert_false(may_stay(store, to_crypt(CY, PARTY), own));
    assert_true(may_stay(store, to_crypt(CY, 0), own));
}

TEST(a_copy_ends_when_it_has_been_empty_or_its_host_has_been_silent)
{
    storage *store = fixture_node();
    int64_t copy = enter(store, to_crypt(ANA, PARTY));
    for (int i = 0; i < 10; i++) {
        pass_time(store, STORAGE_SEAT_SECONDS / 2);
        storage_put_seat(store, "crypt", copy, ANA, true, KEEP);
    }
    leave(store, "crypt", copy, ANA);
    pass_time(store, KEEP - 20);
    int64_t seconds = 0;
    assert_true(storage_read_time_kept(store, "crypt", copy, &seconds));
    assert_in_range(seconds, 1, 25);
    assert_int_equal(enter(store, to_crypt(BEA, PARTY)), copy);
    pass_time(store, STORAGE_SEAT_SECONDS + KEEP + 5);
    assert_true(storage_read_time_kept(store, "crypt", copy, &seconds));
    assert_true(seconds < 0);
    assert_true(enter(store, to_crypt(ANA, PARTY)) > copy);
}

static void put_in_party(storage *store, int64_t character, int64_t party)
{
    storage_put_parties(
        store, &(party_change){.rows = {{.character = character, .party = party}}, .count = 1});
    fixture_flush(store);
}

TEST(a_party_follows_a_bound_guest_only_while_that_is_a_member)
{
    const int64_t guest = -1;
    storage *store = fixture_open(DATABASE_SERVE);
    put_in_party(store, guest, PARTY);
    slay(store, enter(store, to_crypt(guest, PARTY)), guest);
    for (int64_t is_member = 1; is_member >= 0; is_member--) {
        put_in_party(store, guest, is_member ? PARTY : 0);
        pass_time(store, 2 * KEEP);
        assert_int_equal(count_defeats(store, enter(store, to_crypt(BEA, PARTY))), is_member);
    }
    assert_true(storage_join(store));
    assert_number(store, "SELECT count(*) FROM party_members", 0);
}

TEST(nor_does_it_follow_one_who_has_been_deleted)
{
    storage *store = fixture_node();
    put_in_party(store, fixture_character(store, "Ana"), PARTY);
    slay(store, enter(store, to_crypt(ANA, PARTY)), ANA);
    put_in_party(store, -1, PARTY); /* as a lone server would have left it */
    slay(store, enter(store, to_crypt(-1, PARTY)), -1);
    pass_time(store, 2 * KEEP);
    assert_int_equal(storage_delete_character(store, ANA), STORAGE_OK);
    assert_int_equal(count_defeats(store, enter(fixture_node(), to_crypt(BEA, PARTY))), 0);
}

TEST(a_copy_that_a_member_had_alone_passes_to_the_party_for_good)
{
    storage *store = fixture_node();
    int64_t copy = enter(store, to_crypt(fixture_character(store, "Ana"), 0));
    put_in_party(store, ANA, PARTY);
    assert_int_equal(enter(store, to_crypt(BEA, PARTY)), copy);
    put_in_party(store, ANA, 0);
    assert_int_not_equal(enter(store, to_crypt(ANA, 0)), copy);
}

TEST(a_lockout_outlasts_the_copy_the_party_and_the_process)
{
    storage *store = fixture_node();
    fixture_character(store, "Ana");
    put_in_party(store, fixture_character(store, "Bea"), PARTY);
    int64_t copy = enter(store, to_crypt(ANA, PARTY));
    slay(store, copy, ANA);
    storage_put_lockout(store, "crypt", copy, BEA, LOCKOUT);
    assert_true(may_stay(store, to_crypt(ANA, 0), copy));
    int64_t outsiders = enter(store, to_crypt(DAN, OTHER_PARTY));
    copy_choice choice = choose(store, to_crypt(ANA, OTHER_PARTY));
    assert_true(choice.copy == copy && choice.is_apart);
    assert_in_range(choice.lockout_left, LOCKOUT - 30, LOCKOUT + 1);
    assert_int_equal(enter(store, to_crypt(DAN, OTHER_PARTY)), outsiders);

    pass_time(store, 2 * KEEP);
    int64_t again = enter(store, to_crypt(CY, PARTY));
    assert_true(again != copy && count_defeats(store, again) == 1);
    assert_int_equal(enter(store, to_crypt(BEA, 0)), again);
    zone_flag_list listed = {0};
    assert_true(storage_read_lockouts(store, ANA, &listed));
    assert_in_range(zone_flags_find(&listed, "crypt", "defeated.king")->value,
                    LOCKOUT - 2 * KEEP - 30, LOCKOUT - 2 * KEEP);
    zone_flags_free(&listed);
}

TEST(once_its_lockout_is_over_a_copy_starts_afresh_when_it_is_empty)
{
    storage *store = fixture_node();
    int64_t copy = enter(store, to_crypt(ANA, PARTY));
    slay(store, copy, ANA);
    pass_time(store, LOCKOUT + 5);
    storage_put_seat(store, "crypt", copy, ANA, true, KEEP);
    assert_int_equal(enter(store, to_crypt(BEA, PARTY)), copy);
    leave(store, "crypt", copy, ANA);
    leave(store, "crypt", copy, BEA);
    int64_t fresh = enter(store, to_crypt(ANA, PARTY));
    assert_true(fresh != copy && count_defeats(store, fresh) == 0);
}

TEST(a_server_that_starts_alone_forgets_copies_and_guests_but_no_lockout)
{
    storage *store = fixture_open(DATABASE_SERVE);
    int64_t copy = enter(store, to_crypt(ANA, PARTY));
    slay(store, copy, ANA);
    slay(store, copy, -1);
    fixture_flush(store);
    assert_true(storage_join(store));
    assert_int_equal(count_defeats(store, enter(store, to_crypt(-1, 0))), 0);
    int64_t again = enter(store, to_crypt(ANA, 0));
    assert_true(again != copy && count_defeats(store, again) == 1);
}

TEST(overflow_fills_the_oldest_copy_and_keeps_a_party_together)
{
    storage *store = fixture_node();
    int64_t first = enter(store, to_plaza(ANA, 0));
    assert_int_equal(enter(store, to_plaza(BEA, 0)), first);
    int64_t second = enter(store, to_plaza(CY, 0));
    assert_int_not_equal(second, first);
    assert_true(may_stay(store, to_plaza(ANA, PARTY), first));
    assert_int_equal(enter(store, to_plaza(DAN, PARTY)), first);
    assert_int_equal(enter(store, to_plaza(CY, PARTY)), second);
    leave(store, "plaza", first, ANA);
    assert_int_equal(enter(store, to_plaza(ANA, 0)), second);
    leave(store, "plaza", first, BEA);
    assert_int_equal(enter(store, to_plaza(BEA, 0)), first);
}

TEST(copies_are_limited_and_what_is_over_is_deleted)
{
    storage *store = fixture_node();
    for (int i = 1; i <= STORAGE_MAX_OWN_COPIES; i++) {
        int64_t copy = enter(store, to_crypt(ANA, i));
        slay(store, copy, BEA + i);
        storage_put_zone(store, "crypt", copy, fixture_place(store, "crypt", copy).epoch, 0, true);
    }
    assert_int_equal(choose(store, to_crypt(ANA, 99)).verdict, COPY_OVER_OWN_LIMIT);
    copy_request limited = to_plaza(BEA, 0);
    limited.max_copies = STORAGE_MAX_OWN_COPIES;
    assert_int_equal(choose(store, limited).verdict, COPY_OVER_SERVER_LIMIT);
    pass_time(store, 24 * 60 * 60);
    for (int i = 1; i <= STORAGE_MAX_OWN_COPIES; i++) {
        enter(store, to_crypt(ANA, i));
    }
    assert_number(store, "SELECT count(*) FROM seats", STORAGE_MAX_OWN_COPIES);
    assert_number(store,
                  "SELECT (SELECT count(*) FROM lockouts) + (SELECT count(*) FROM defeats)"
                  " + (SELECT count(*) FROM zones)",
                  0);
}

TEST(a_copy_that_never_ends_forgets_its_old_visitors)
{
    enum {
        VISITORS = 40
    };
    storage *store = fixture_node();
    int64_t copy = enter(store, to_plaza(ANA, 0));
    for (int i = 0; i < VISITORS; i++) {
        assert_int_equal(enter(store, to_plaza(BEA + i, 0)), copy);
        pass_time(store, 24 * 60 * 60); /* as if its host had died */
        storage_put_seat(store, "plaza", copy, ANA, true, KEEP);
    }
    assert_true(database_number(&store->db, "SELECT count(*) FROM seats") < VISITORS / 2);
}

TEST(an_overflow_copy_keeps_no_seat_that_was_given_up_before_its_last_entry)
{
    storage *store = fixture_node();
    int64_t copy = enter(store, to_plaza(ANA, 0));
    for (int64_t visitor = BEA; visitor <= DAN; visitor++) {
        assert_int_equal(enter(store, to_plaza(visitor, 0)), copy);
        assert_number(store, "SELECT count(*) FROM seats", 2);
        leave(store, "plaza", copy, visitor);
    }
}

TEST(one_who_holds_its_seat_is_given_it_again_without_a_write)
{
    storage *store = fixture_node();
    int64_t copy = enter(store, to_crypt(ANA, PARTY));
    assert_int_equal(enter(fixture_node(), to_crypt(ANA, PARTY)), copy);
    assert_number(store, "SELECT version FROM instances", 1);
    pass_time(store, STORAGE_SEAT_SECONDS - 2);
    assert_int_equal(enter(store, to_crypt(ANA, PARTY)), copy);
    assert_number(store, "SELECT version FROM instances", 2);
}

/* Its host could not renew the seats for a while, and another has made the copy again. */
TEST(a_copy_that_was_taken_for_ended_keeps_its_defeats)
{
    storage *store = fixture_node();
    put_in_party(store, fixture_character(store, "Ana"), PARTY);
    int64_t running = enter(store, to_crypt(ANA, PARTY));
    slay(store, running, ANA);
    pass_time(store, 2 * KEEP);
    int64_t remade = enter(fixture_node(), to_crypt(BEA, PARTY));
    assert_int_not_equal(remade, running);
    assert_int_equal(count_defeats(store, remade), 1);

    storage_put_defeat(store, "crypt", running, "defeated.Queen", 1, LOCKOUT);
    storage_put_lockout(store, "crypt", running, ANA, LOCKOUT);
    assert_int_equal(count_defeats(store, enter(store, to_crypt(ANA, PARTY))), 2);
}

TEST(a_choice_that_fails_may_land_and_still_leaves_one_copy)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    copy_request request = to_crypt(ANA, PARTY);
    fixture_break_write(a, HOLD_BACK);
    assert_int_equal(storage_choose_copy(a, &request).verdict, COPY_FAILED);
    int64_t copy = enter(b, to_crypt(BEA, PARTY));
    fixture_land(a);
    assert_number(b, "SELECT count(*) FROM seats", 1);
    fixture_break_write(a, FAIL_AFTER_COMMIT);
    assert_int_equal(storage_choose_copy(a, &request).verdict, COPY_FAILED);
    assert_int_equal(enter(a, request), copy);
    assert_number(b, "SELECT count(*) FROM seats", 2);
}

int run_instance_tests(void)
{
    const struct CMUnitTest instances[] = {
        FIXTURE_TEST(a_party_has_one_copy_with_only_so_many_seats),
        FIXTURE_TEST(a_copy_stays_with_its_party_and_a_loner_brings_one_along),
        FIXTURE_TEST(a_copy_ends_when_it_has_been_empty_or_its_host_has_been_silent),
        FIXTURE_TEST(a_party_follows_a_bound_guest_only_while_that_is_a_member),
        FIXTURE_TEST(nor_does_it_follow_one_who_has_been_deleted),
        FIXTURE_TEST(a_copy_that_a_member_had_alone_passes_to_the_party_for_good),
        FIXTURE_TEST(a_lockout_outlasts_the_copy_the_party_and_the_process),
        FIXTURE_TEST(once_its_lockout_is_over_a_copy_starts_afresh_when_it_is_empty),
        FIXTURE_TEST(a_server_that_starts_alone_forgets_copies_and_guests_but_no_lockout),
        FIXTURE_TEST(overflow_fills_the_oldest_copy_and_keeps_a_party_together),
        FIXTURE_TEST(copies_are_limited_and_what_is_over_is_deleted),
        FIXTURE_TEST(a_copy_that_never_ends_forgets_its_old_visitors),
        FIXTURE_TEST(an_overflow_copy_keeps_no_seat_that_was_given_up_before_its_last_entry),
        FIXTURE_TEST(one_who_holds_its_seat_is_given_it_again_without_a_write),
        FIXTURE_TEST(a_copy_that_was_taken_for_ended_keeps_its_defeats),
        FIXTURE_TEST(a_choice_that_fails_may_land_and_still_leaves_one_copy),
    };
    return cmocka_run_group_tests(instances, NULL, NULL);
}
