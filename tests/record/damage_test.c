/* Files that are cut off, damaged, or not recordings at all. */
#include "record/fixture.h"

#include "memory/heap.h"
#include "record/chapter_index.h"
#include "record/file_writer.h"
#include "record/format.h"

enum {
    TICKS = 18,
    TICK_RATE = 10,
    STRIDE = 23,          /* between flipped bits, in bytes */
    FIRST_ENTRY_END = 100 /* at the latest */
};

static buffer fight_bytes(const char *path)
{
    fixture_fight(path, TICKS);
    return file_read(path);
}

static uint64_t shown_ticks(const char *path)
{
    chapter_index *shown = chapter_index_open(path);
    uint64_t count = chapter_index_tick_count(shown);
    chapter_index_close(shown);
    return count;
}

static uint64_t whole_ticks(const char *path, size_t size)
{
    chapter_index *shown = chapter_index_open(path);
    if (chapter_index_problem(shown) != NULL) {
        assert_string_equal(chapter_index_problem(shown),
                            "is empty, or cut off before its first entry");
        assert_true(size <= FIRST_ENTRY_END);
    }
    uint64_t count = chapter_index_tick_count(shown);
    chapter_index_close(shown);
    return count;
}

TEST(a_file_cut_at_any_byte_plays_up_to_the_cut)
{
    const char *path = scratch_path("cut");
    buffer whole = fight_bytes(path);
    uint64_t reached = 0;
    for (size_t size = 0; size <= whole.size; size++) {
        file_write(path, whole.data, size);
        uint64_t ticks = whole_ticks(path, size);
        /* A frame holds a second at most, so a cut costs no more than that. */
        assert_in_range(ticks, reached, reached + TICK_RATE);
        /* The replay reads the same entries, but loading the content each time takes long. */
        if (size > FIRST_ENTRY_END && (ticks > reached || size % 32 == 0)) {
            replay_result result = replay_verify(path);
            assert_string_equal(result.cause, "");
            assert_int_equal(result.ticks, ticks);
            assert_true(!result.has_ending || ticks == TICKS);
        }
        reached = ticks;
    }
    assert_int_equal(reached, TICKS);
    buffer_free(&whole);
}

TEST(a_flipped_bit_is_never_blamed_on_the_simulation)
{
    const char *path = scratch_path("flipped");
    buffer bytes = fight_bytes(path);
    size_t refusals = 0;
    for (size_t at = 0; at < bytes.size; at += STRIDE) {
        bytes.data[at] ^= (uint8_t)(1 << at % 8);
        file_write(path, bytes.data, bytes.size);
        bytes.data[at] ^= (uint8_t)(1 << at % 8);
        replay_result result = replay_verify(path);
        assert_int_not_equal(result.verdict, REPLAY_DIFFERS);
        assert_true(!result.has_ending || result.ticks == TICKS);
        refusals += result.verdict == REPLAY_UNREADABLE;
    }
    assert_true(refusals > bytes.size / STRIDE * 9 / 10);
    buffer_free(&bytes);
}

static void assert_refused(const char *path, const char *cause)
{
    replay_result result = replay_verify(path);
    assert_says(result.cause, cause);
    assert_int_equal(result.verdict, REPLAY_UNREADABLE);
}

TEST(what_is_no_recording_is_said_to_be_none)
{
    const char *path = scratch_path("other");
    assert_refused(path, "cannot be read: No such file");
    assert_refused(FRAY_SOURCE_DIR, "cannot be read: Is a directory");
    assert_refused(FRAY_SOURCE_DIR "/CMakeLists.txt", "is not a Fray recording");
    buffer bytes = fight_bytes(path);
    bytes.data[FORMAT_VERSION_AT] = 3;
    file_write(path, bytes.data, bytes.size);
    assert_refused(path, "needs a newer release: its format is 3, and this one reads 2");
    buffer_free(&bytes);
}

TEST(the_chapters_before_damage_still_play)
{
    const char *path = scratch_path("late");
    buffer bytes = fight_bytes(path);
    bytes.data[bytes.size - 1] ^= 1;
    file_write(path, bytes.data, bytes.size);
    assert_refused(path, "is damaged after byte ");
    assert_int_equal(replay_verify(path).last_tick, 15);
    assert_int_equal(shown_ticks(path), 15);
    buffer_free(&bytes);
}

TEST(a_sound_frame_of_nonsense_is_refused)
{
    static const char *const cases[][2] = {
        {"hello", "does not hold whole entries"},
        {"\x0A\x7F", "does not hold whole entries"},
        {"\x0A\xFF\xFF\xFF\xFF\xFF\xFF\x01", "does not hold whole entries"},
        {"\x0A\x01\xFF", "an entry is malformed"},
        {"\x0A\x04\x42\x02\x08\x01", "does not begin with a heading"},
    };
    const char *path = scratch_path("nonsense");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_writer *out = file_writer_open(path, true);
        buffer frame = {0};
        buffer_add_text(&frame, cases[i][0]);
        file_writer_add(out, &frame, false);
        assert_int_equal(file_writer_close(out), 0);
        assert_refused(path, cases[i][1]);
    }
}

static bool drop_the_content(Fray__Entry *entry)
{
    return entry->body_case != FRAY__ENTRY__BODY_CONTENT;
}

static bool spoil_the_content(Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_CONTENT) {
        entry->content->files[0]->data.data[0] = '=';
    }
    return true;
}

static bool drop_the_files(Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_CONTENT) {
        protobuf_c_message_free_unpacked(&entry->content->files[0]->base, NULL);
        entry->content->n_files = 0;
    }
    return true;
}

static bool spoil_the_tick_rate(Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_HEADING) {
        entry->heading->tick_rate = 1000;
    }
    return true;
}

TEST(a_recording_of_no_possible_world_is_refused)
{
    static const struct {
        bool (*edit)(Fray__Entry *entry);
        const char *cause;
    } cases[] = {
        {drop_the_content, "does not hold its content"},
        {spoil_the_content, "has content that does not load: yard/world.toml:1: "},
        {drop_the_files, "content that is empty"},
        {spoil_the_tick_rate, "a world that cannot be made"},
    };
    const char *path = scratch_path("sound");
    const char *changed = scratch_path("unsound");
    fixture_fight(path, TICKS);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_rewrite(path, changed, cases[i].edit);
        assert_refused(changed, cases[i].cause);
    }
}

TEST(entries_of_a_later_release_are_skipped)
{
    static const char unknown[] = "\x0A\x04\xA2\x06\x01x"; /* field 100 of an Entry */
    const char *path = scratch_path("later");
    buffer bytes = fight_bytes(path);
    file_writer *out = file_writer_open(path, true);
    buffer frame = {0};
    buffer_add(&frame, unknown, sizeof unknown - 1);
    file_writer_add(out, &frame, false);
    assert_int_equal(file_writer_close(out), 0);
    buffer more = file_read(path);
    buffer_add(&bytes, more.data, more.size);
    file_write(path, bytes.data, bytes.size);
    assert_int_equal(replay_verify(path).verdict, REPLAY_MATCHES);
    assert_int_equal(shown_ticks(path), TICKS);
    buffer_free(&bytes);
    buffer_free(&more);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_at_any_byte_plays_up_to_the_cut),
        cmocka_unit_test(a_flipped_bit_is_never_blamed_on_the_simulation),
        cmocka_unit_test(what_is_no_recording_is_said_to_be_none),
        cmocka_unit_test(the_chapters_before_damage_still_play),
        cmocka_unit_test(a_sound_frame_of_nonsense_is_refused),
        cmocka_unit_test(a_recording_of_no_possible_world_is_refused),
        cmocka_unit_test(entries_of_a_later_release_are_skipped),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
