/* What recording costs: many zones at once under a cap, and a zone that players have left. */
#include "limits/cap.h"
#include "machine/machine.h"
#include "machine/network.h"
#include "memory/heap.h"
#include "record/packed_content.h"
#include "record/replay.h"

#include <glob.h>

enum {
#ifdef CAP_IS_SANITIZED
    WORLDS = 300,
#else
    WORLDS = 2000,
#endif
    ITEMS = 1000,
    DESCRIPTORS = 290, /* fewer than there are files */
    TICKS = 25
};

static glob_t list_recordings(void)
{
    buffer pattern = {0};
    glob_t found = {0};
    buffer_print(&pattern, "%s/*.frayrec", machine.folder);
    glob(buffer_text(&pattern), 0, NULL, &found);
    buffer_free(&pattern);
    return found;
}

static replay_result verify(const char *path)
{
    replay_result result = replay_verify(path);
    assert_string_equal(result.cause, "");
    assert_true(result.has_ending && result.missing_ticks == 0);
    return result;
}

static void visit(double seconds)
{
    Fray__Hello hello = FRAY__HELLO__INIT;
    hello.version = MESSAGE_VERSION;
    test_pipe *client = network_connect((pipe_setup){.kind = CLIENT_WEB});
    pipe_send_message(client, &hello.base);
    pipe_send_message(client, &(Fray__Play)FRAY__PLAY__INIT.base);
    machine_run(seconds);
    pipe_send_message(client, &(Fray__Leave)FRAY__LEAVE__INIT.base);
}

TEST(a_zone_is_recorded_until_it_has_been_empty_for_a_minute)
{
    machine_open((machine_setup){.seed = 1});
    machine.options.world = FRAY_SOURCE_DIR "/tests/server/world";
    machine.options.record_folder = machine.folder;
    machine_start_server();
    for (int i = 0; i < 2; i++) {
        machine_run(100);
        visit(5);
        machine_run(50);
        visit(5);
    }
    machine_run(100);
    assert_true(machine_stop_server());

    glob_t found = list_recordings();
    assert_int_equal(found.gl_pathc, 2);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        replay_result result = verify(found.gl_pathv[i]);
        assert_int_equal(result.arrivals, 2);
        assert_in_range(result.ticks, 1190, 1210); /* two minutes */
    }
    globfree(&found);
    machine_close();
}

static recorder_content load_large_content(buffer *text)
{
    buffer_add_text(text, "[zone.yard]\nsize = [8, 8]\nspawners = [{ mob = 'hen', count = 2 }]\n"
                          "[mob.hen]\nbehavior = 'wander'\n");
    for (int i = 0; i < ITEMS; i++) {
        buffer_print(text, "[item.i%d]\ndescription = '%01000d'\n", i, i);
    }
    recorder_content loaded = {.source = fray_source_defaults()};
    fray_source source = loaded.source;
    source.files = &(fray_file){"yard.toml", buffer_text(text), text->size};
    source.file_count = 1;
    assert_int_equal(fray_content_load(&source, (fray_content **)&loaded.content), FRAY_OK);
    loaded.packed = packed_content_create(&loaded.source, loaded.content);
    return loaded;
}

/* A thread, a compressor or a copy of this megabyte for each would pass the cap on memory. */
TEST(many_zones_share_a_thread_a_compressor_and_the_content)
{
    static recorder *recorders[WORLDS];
    static fray_world *worlds[WORLDS];
    cap(1024, 20);
    cap_resource(RLIMIT_NOFILE, DESCRIPTORS);
    machine_open((machine_setup){.seed = 1});
    buffer text = {0};
    recorder_options options = recorder_defaults();
    options.content = load_large_content(&text);
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(options.content.content);
    def.keep_awake = true;
    writer_thread *thread = writer_thread_start(NULL);
    for (size_t i = 0; i < WORLDS; i++) {
        char stem[sizeof machine.folder + 16];
        snprintf(stem, sizeof stem, "%s/yard%zu", machine.folder, i / 2); /* names collide */
        def.seed = i;
        recorders[i] = recorder_open(&options);
        assert_int_equal(recorder_create_world(recorders[i], &def, &worlds[i]), FRAY_OK);
        recorder_start_file(recorders[i], worlds[i], thread, stem);
    }
    for (size_t i = 0; i < (size_t)TICKS * WORLDS; i++) {
        assert_int_equal(recorder_step(recorders[i % WORLDS], worlds[i % WORLDS]), FRAY_OK);
    }
    for (size_t i = 0; i < WORLDS; i++) {
        recorder_end_file(recorders[i]);
        assert_true(recorder_close(recorders[i]));
        fray_world_destroy(worlds[i]);
    }
    writer_thread_stop(thread);

    glob_t found = list_recordings();
    assert_int_equal(found.gl_pathc, WORLDS);
    for (size_t i = 0; i < WORLDS; i += WORLDS / 10) {
        assert_int_equal(verify(found.gl_pathv[i]).ticks, TICKS);
    }
    globfree(&found);
    blob_release(options.content.packed);
    fray_content_destroy((fray_content *)options.content.content);
    buffer_free(&text);
    machine_close();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_is_recorded_until_it_has_been_empty_for_a_minute),
        cmocka_unit_test(many_zones_share_a_thread_a_compressor_and_the_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
