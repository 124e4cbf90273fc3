/* Running out of memory at any point of a load. */
#include "content/loading.h"
#include "fray/history.h"
#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

typedef struct budget {
    long allocations_left; /* the one that finds it at 0 fails */
    size_t bytes_held;
} budget;

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    budget *memory = context;
    if (new_size == 0) {
        memory->bytes_held -= old_size;
        free(block);
        return NULL;
    }
    if (memory->allocations_left-- == 0) {
        return NULL;
    }
    memory->bytes_held += new_size - old_size;
    return realloc(block, new_size);
}

static void fail_each_allocation(fray_source source, fray_status outcome)
{
    /* There are more than 200 only under ASan, where the core shares no memory among small blocks.
     */
    for (long doomed = 0;; doomed += doomed < 200 ? 1 : 13) {
        budget memory = {.allocations_left = doomed};
        source.allocator = (fray_allocator){resize, &memory};
        fray_content *content = NULL;
        fray_status status = fray_content_load(&source, &content);
        bool has_failed = memory.allocations_left < 0;
        assert_int_equal(status, has_failed ? FRAY_ERROR_MEMORY : outcome);
        assert_int_equal(content == NULL, has_failed);
        fray_content_destroy(content);
        assert_int_equal(memory.bytes_held, 0);
        if (!has_failed) {
            assert_true(doomed > 3);
            return;
        }
    }
}

TEST(a_scenario_with_its_world_and_map)
{
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/worlds/starter/tests/wolf.toml";
    source.advise = true;
    fail_each_allocation(source, FRAY_OK);
}

TEST(while_a_parser_is_at_work_or_the_core_is_reporting)
{
    /* Each long text needs a block of its own. */
    const char *toml =
        text_of("zone.a.map = 'a.tmx'\nzone.b.map = 'b.json'\nmob.a.name = '%20000s'\n", "");
    for (int i = 0; i < 300; i++) {
        toml = text_of("%smob.m%d.attack = 'gone'\n", toml, i);
    }
    const char *xml = text_of("<map class='%20000s'/>", "");
    const char *json = text_of("{\"class\": \"%20000s\"}", "");
    const fray_file files[] = {{"w.toml", toml, strlen(toml)},
                               {"a.tmx", xml, strlen(xml)},
                               {"b.json", json, strlen(json)}};
    fray_source source = fray_source_defaults();
    source.files = files;
    source.file_count = COUNT(files);
    fail_each_allocation(source, FRAY_ERROR_CONTENT);
}

TEST(a_history_takes_its_memory_from_the_host)
{
    rig r = rig_open("[zone.yard]\nsize = [5, 5]\n[class.hero]\n", NULL);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 1, 1);
    rig_submit(&r,
               (fray_order){.type = FRAY_ORDER_SET_FLAG, .actor = hero, .name = "a", .value = 1});
    rig_run(&r, 1);
    /* The history itself, its table, and the flag's name. */
    for (long doomed = 0; doomed <= 3; doomed++) {
        budget memory = {.allocations_left = doomed};
        fray_history *history = NULL;
        fray_status status = fray_history_create(&(fray_allocator){resize, &memory}, &history);
        status = status == FRAY_OK ? fray_history_record(history, r.world) : status;
        assert_int_equal(status, doomed < 3 ? FRAY_ERROR_MEMORY : FRAY_OK);
        fray_history_destroy(history);
        assert_int_equal(memory.bytes_held, 0);
    }
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_with_its_world_and_map),
        cmocka_unit_test(while_a_parser_is_at_work_or_the_core_is_reporting),
        cmocka_unit_test(a_history_takes_its_memory_from_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
