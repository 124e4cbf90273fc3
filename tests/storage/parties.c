/* Parties' rows, and who is online. */
#include "server/storage/parties.h"

#include "storage/fixture.h"

/* As "version: name party seniority, ...". */
static const char *read_since(storage *store, int64_t since)
{
    party_update update = {0};
    assert_true(fixture_check(&store->db, storage_read_parties(store, since, &update)));
    const party_row *rows = (const party_row *)update.rows.data;
    char *text = text_of("%d:", (int)update.version);
    for (size_t i = 0; i < update.rows.size / sizeof *rows; i++) {
        text = text_of("%s %s %d %d,", text, rows[i].label.name, (int)rows[i].party,
                       (int)rows[i].seniority);
    }
    buffer_free(&update.rows);
    return text;
}

static party_change pairing(int64_t version, int64_t first, int64_t second)
{
    return (party_change){.version = version,
                          .rows = {{.character = first, .party = version, .seniority = -version},
                                   {.character = second, .party = version, .seniority = version}},
                          .count = 2};
}

static party_change leaving(int64_t version, int64_t character)
{
    return (party_change){.version = version, .rows = {{.character = character}}, .count = 1};
}

static storage_result change(storage *store, party_change wanted)
{
    return storage_change_parties(store, &wanted);
}

TEST(only_a_gateway_that_is_up_to_date_changes_parties)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    int64_t ana = fixture_character(a, "Ana");
    int64_t bo = fixture_character(a, "Bo");
    assert_string_equal(read_since(b, 0), "0:");
    assert_int_equal(change(a, pairing(1, ana, bo)), STORAGE_OK);
    assert_int_equal(change(b, pairing(1, bo, ana)), STORAGE_TAKEN);
    assert_string_equal(read_since(b, 0), "1: Ana 1 -1, Bo 1 1,");

    fixture_break_write(b, HOLD_BACK);
    assert_int_equal(change(b, leaving(2, ana)), STORAGE_FAILED);
    assert_int_equal(change(a, leaving(2, bo)), STORAGE_OK);
    fixture_land(b);
    assert_string_equal(read_since(b, 1), "2: Bo 0 0,");
    assert_string_equal(read_since(b, 2), "2:");
}

TEST(a_lone_server_saves_parties_with_its_flush_and_restarts_without_guests)
{
    storage *store = fixture_open(DATABASE_SERVE);
    party_change changes[] = {pairing(1, fixture_character(store, "Ana"), -1), pairing(2, -2, -3)};
    storage_put_parties(store, &changes[0]);
    storage_put_parties(store, &changes[1]);
    fixture_flush(store);
    assert_true(storage_join(store));
    assert_string_equal(read_since(store, 0), "2: Ana 1 -1,");
}

TEST(rows_of_the_departed_are_purged_after_a_month)
{
    storage *store = fixture_node();
    int64_t ana = fixture_character(store, "Ana");
    int64_t bo = fixture_character(store, "Bo");
    int64_t cy = fixture_character(store, "Cy");
    change(store, pairing(1, ana, bo));
    change(store, leaving(2, cy));
    assert_int_equal(storage_delete_character(store, bo), STORAGE_OK);
    assert_true(storage_purge_parties(store));
    assert_string_equal(read_since(store, 0), "2: Cy 0 0, Ana 1 -1,  0 1,");
    assert_runs(store, "UPDATE party_members SET changed_at = changed_at - 31 * 86400");
    assert_true(storage_purge_parties(store));
    assert_string_equal(read_since(store, 0), "2: Ana 1 -1,");
}

static void list(void *context, const online_character *character)
{
    const char **names = context;
    *names = text_of("%s%s ", *names, character->label.name);
}

TEST(those_are_online_whose_owner_has_a_lease)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    fixture_claim(b, fixture_character(a, "Ana"));
    fixture_claim(a, fixture_character(a, "Bo"));
    fixture_character(a, "Cy");
    const char *names = "";
    assert_int_equal(storage_each_online(a, 1, list, &names), 2);
    fixture_evict(a, b);
    assert_int_equal(storage_each_online(a, 9, list, &names), 1);
    assert_string_equal(names, "Ana Bo ");
}

int run_party_tests(void)
{
    const struct CMUnitTest parties[] = {
        FIXTURE_TEST(only_a_gateway_that_is_up_to_date_changes_parties),
        FIXTURE_TEST(a_lone_server_saves_parties_with_its_flush_and_restarts_without_guests),
        FIXTURE_TEST(rows_of_the_departed_are_purged_after_a_month),
        FIXTURE_TEST(those_are_online_whose_owner_has_a_lease),
    };
    return cmocka_run_group_tests(parties, NULL, NULL);
}
