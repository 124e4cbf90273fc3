/* What a viewer gets of a recording, without any simulation. */
#include "record/fixture.h"

#include "net/arena.h"
#include "record/chapter_index.h"
#include "record/file_reader.h"

/* Format 1, with a simulation version that no release has. It must never be made again. */
#define STORED FRAY_SOURCE_DIR "/tests/record/data/format-1.frayrec"

typedef struct viewer {
    chapter_index *shown;
    arena scratch;
    const Fray__Outline *outline;
} viewer;

static void *unpack(viewer *v, const ProtobufCMessageDescriptor *type, buffer *bytes)
{
    ProtobufCAllocator allocator = arena_allocator(&v->scratch);
    void *message = protobuf_c_message_unpack(type, &allocator, bytes->size, bytes->data);
    assert_non_null(message);
    buffer_free(bytes);
    return message;
}

static viewer open_viewer(const char *path)
{
    viewer v = {.shown = chapter_index_open(path)};
    buffer bytes = {0};
    assert_null(chapter_index_problem(v.shown));
    chapter_index_write_outline(v.shown, &bytes);
    v.outline = unpack(&v, &fray__outline__descriptor, &bytes);
    return v;
}

static void close_viewer(viewer *v)
{
    chapter_index_close(v->shown);
    arena_free(&v->scratch);
}

static const Fray__Recording *chapter_of(viewer *v, size_t number)
{
    buffer bytes = {0};
    assert_true(chapter_index_write_chapter(v->shown, number, &bytes));
    return unpack(v, &fray__recording__descriptor, &bytes);
}

static const Fray__Tick *first_tick_of(viewer *v, size_t number)
{
    bool has_scenery = v->outline->chapters[number]->scenery == number;
    const Fray__Entry *entry = chapter_of(v, number)->entries[has_scenery ? 1 : 0];
    assert_int_equal(entry->body_case, FRAY__ENTRY__BODY_TICK);
    return entry->tick;
}

TEST(every_chapter_stands_alone_in_any_order)
{
    static const uint64_t expected[][3] = {{1, 10, 0}, {11, 15, 0}, {16, 25, 2}, {26, 30, 2}};
    const char *path = scratch_path("fight.frayrec");
    fixture_fight(path, 30);
    viewer v = open_viewer(path);
    assert_string_equal(v.outline->name, "fight.frayrec");
    assert_int_equal(v.outline->n_chapters, 4);
    for (size_t i = 4; i-- > 0;) {
        const Fray__Chapter *chapter = v.outline->chapters[i];
        const uint64_t found[] = {chapter->first_tick, chapter->last_tick, chapter->scenery};
        assert_memory_equal(found, expected[i], sizeof found);
        const Fray__Tick *tick = first_tick_of(&v, i);
        assert_int_equal(tick->tick, chapter->first_tick);
        assert_true(tick->view->snapshot->reset);
        assert_int_equal(tick->view->snapshot->n_entered, 3);
        assert_int_equal(tick->n_insights, 3);
    }
    assert_false(chapter_index_write_chapter(v.shown, 4, &(buffer){0}));
    close_viewer(&v);
}

TEST(a_changed_tile_renews_the_scenery)
{
    const char *path = scratch_path("tiles");
    fixture s;
    fixture_start(&s, fixture_options(path), NULL);
    fixture_run(&s, 10);
    fixture_order(&s, (fray_order){FRAY_ORDER_SET_TILE, .point = {2, 2}, .value = FRAY_TILE_WALL});
    fixture_run(&s, 25);
    assert_true(fixture_finish(&s));
    viewer v = open_viewer(path);
    assert_int_equal(first_tick_of(&v, 1)->view->snapshot->n_tiles, 1);
    assert_int_equal(v.outline->chapters[1]->scenery, 0);
    assert_int_equal(v.outline->chapters[2]->scenery, 2);
    assert_int_equal(v.outline->chapters[3]->scenery, 2);
    close_viewer(&v);
}

TEST(every_event_is_kept)
{
    const char *path = scratch_path("events");
    fixture s;
    fixture_start(&s, fixture_options(path), NULL);
    fixture_order(&s, (fray_order){FRAY_ORDER_ATTACK, .actor = s.hero, .target = s.wolf});
    fray_event_type types[1000];
    size_t total = 0;
    for (int tick = 0; tick < 50; tick++) {
        size_t count = 0;
        fixture_run(&s, 1);
        const fray_event *events = fray_world_events(s.world, &count);
        for (size_t i = 0; i < count && total < 1000; i++) {
            types[total++] = events[i].type;
        }
    }
    assert_true(fixture_finish(&s) && total > 10);
    file_reader *entries = file_reader_open(path);
    size_t found = 0;
    for (const Fray__Entry *entry = NULL; (entry = file_reader_next(entries)) != NULL;) {
        size_t count = entry->body_case == FRAY__ENTRY__BODY_TICK ? entry->tick->n_events : 0;
        for (size_t i = 0; i < count && found < total; i++) {
            assert_int_equal(entry->tick->events[i]->type, types[found++]);
        }
    }
    assert_int_equal(found, total);
    file_reader_close(entries);
}

TEST(the_stored_recording_is_shown_though_it_cannot_be_verified)
{
    assert_int_equal(replay_verify(STORED).verdict, REPLAY_OTHER_VERSION);
    viewer v = open_viewer(STORED);
    assert_int_equal(chapter_index_tick_count(v.shown), 350);
    assert_int_equal(v.outline->n_chapters, 2);
    const Fray__Scenery *scenery = chapter_of(&v, 0)->entries[0]->scenery;
    assert_string_equal(scenery->zone->zone->id, "yard");
    assert_true(scenery->catalog->catalog->n_abilities > 0);

    const Fray__Tick *tick = first_tick_of(&v, 1);
    const Fray__Insight *wolf = tick->insights[1];
    assert_string_equal(tick->view->snapshot->entered[1]->name, "Wolf");
    assert_true(wolf->hostile);
    assert_string_equal(wolf->selection->threats[0]->name, "Hero");
    assert_true(wolf->selection->explanation->leash_range > 0);
    close_viewer(&v);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_chapter_stands_alone_in_any_order),
        cmocka_unit_test(a_changed_tile_renews_the_scenery),
        cmocka_unit_test(every_event_is_kept),
        cmocka_unit_test(the_stored_recording_is_shown_though_it_cannot_be_verified),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
