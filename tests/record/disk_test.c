/* A disk that stalls or fills up costs the recording ticks, and the world nothing. */
#include "record/fixture.h"

#include "record/chapter_index.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_TICKS = 1000000 /* so that a loop that waits for a problem fails, and does not hang */
};

/* A pipe stands in for a disk that takes nothing until it is told to. */
typedef struct slow_disk {
    int pipe;
    pthread_t thread;
    buffer bytes;
} slow_disk;

static slow_disk stall(const char *path)
{
    assert_int_equal(mkfifo(path, 0600), 0);
    slow_disk disk = {.pipe = open(path, O_RDONLY | O_NONBLOCK)};
    assert_int_equal(fcntl(disk.pipe, F_SETFL, 0), 0);
    return disk;
}

static void *drain(void *context)
{
    slow_disk *disk = context;
    for (ssize_t size = 0;
         (size = read(disk->pipe, buffer_room(&disk->bytes, BUFSIZ), BUFSIZ)) > 0;) {
        disk->bytes.size += (size_t)size;
    }
    return NULL;
}

static void wake(slow_disk *disk)
{
    assert_int_equal(pthread_create(&disk->thread, NULL, drain, disk), 0);
}

/* Ends the fixture, and replaces the pipe by a file of what went through it. */
static replay_result finish(fixture *s, slow_disk *disk, const char *path)
{
    uint64_t tick = fray_world_tick(s->world);
    assert_true(fixture_finish(s));
    pthread_join(disk->thread, NULL);
    close(disk->pipe);
    file_write(path, disk->bytes.data, disk->bytes.size);
    buffer_free(&disk->bytes);
    replay_result result = replay_verify(path);
    assert_string_equal(result.cause, "");
    assert_int_equal(result.ticks + result.missing_ticks, tick);
    return result;
}

static void run_until_told(fixture *s, const char *words)
{
    for (int i = 0; i < MAX_TICKS && strstr(s->problem, words) == NULL; i++) {
        fixture_run(s, 1);
        if (i > 10000) {
            usleep(50); /* a busy machine may keep the writer waiting */
        }
    }
    assert_says(s->problem, words);
}

TEST(a_stalled_disk_leaves_a_gap_and_the_rest_is_verified)
{
    static const char *const tougher = "mob.wolf.armor=300";
    const char *path = scratch_path("stalled");
    slow_disk disk = stall(path);
    recorder_options options = fixture_options(path);
    options.max_backlog = 256 << 10;
    fixture s;
    fixture_start(&s, options, NULL);
    run_until_told(&s, "the disk is too slow");
    fixture_reload(&s, &tougher);
    fixture_order(&s, (fray_order){FRAY_ORDER_SET_TILE, .point = {2, 2}, .value = FRAY_TILE_WALL});
    wake(&disk);
    run_until_told(&s, "again from tick");
    fixture_order(&s, (fray_order){FRAY_ORDER_ATTACK, .actor = s.hero, .target = s.wolf});
    fixture_run(&s, 50);
    uint64_t hash = fray_world_hash(s.world);

    replay_result result = finish(&s, &disk, path);
    assert_true(result.missing_ticks > 0);
    assert_int_equal(result.reloads, 1);
    assert_int_equal(result.last_hash, hash);
    chapter_index *shown = chapter_index_open(path);
    assert_int_equal(chapter_index_tick_count(shown), result.ticks);
    chapter_index_close(shown);
}

TEST(a_recording_that_may_wait_loses_nothing)
{
    const char *path = scratch_path("patient");
    slow_disk disk = stall(path);
    recorder_options options = fixture_options(path);
    options.max_backlog = 0;
    options.may_wait = true;
    fixture s;
    fixture_start(&s, options, NULL);
    wake(&disk);
    fixture_run(&s, 50);
    assert_int_equal(finish(&s, &disk, path).ticks, 50);
    assert_int_equal(s.problem_count, 0);
}

TEST(a_full_disk_is_reported_once_and_play_goes_on)
{
    const char *path = scratch_path("full");
    struct rlimit former;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &former), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8000, former.rlim_max}), 0);
    fixture s;
    fixture_start(&s, fixture_options(path), NULL);
    run_until_told(&s, "stopped recording to");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &former), 0);
    assert_says(s.problem, "File too large");

    fixture_order(&s, (fray_order){FRAY_ORDER_DESPAWN, .actor = s.priest});
    fixture_reload(&s, NULL);
    fixture_run(&s, 20);
    assert_false(fray_creature_exists(s.world, s.priest));
    assert_false(fixture_finish(&s));
    assert_int_equal(s.problem_count, 1);
    replay_result result = replay_verify(path);
    assert_true(result.verdict == REPLAY_MATCHES && result.ticks > 10 && !result.has_ending);
}

TEST(a_recording_is_replaced_only_when_that_is_asked_for)
{
    recorder_options options = fixture_options(scratch_path("kept"));
    uint64_t hash = fixture_fight(options.path, 20);
    options.may_replace = false;
    assert_null(recorder_open(&options));
    assert_int_equal(replay_verify(options.path).last_hash, hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stalled_disk_leaves_a_gap_and_the_rest_is_verified),
        cmocka_unit_test(a_recording_that_may_wait_loses_nothing),
        cmocka_unit_test(a_full_disk_is_reported_once_and_play_goes_on),
        cmocka_unit_test(a_recording_is_replaced_only_when_that_is_asked_for),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
