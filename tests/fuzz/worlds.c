/* Content and worlds for the targets, and what any world must put up with. */
#include "fuzz/fuzz.h"

#include "fray/predict.h"
#include "memory/heap.h"
#include "net/catalog.h"
#include "net/snapshot.h"
#include "support/stir.h"

#include <string.h>

enum {
    LARGEST_BLOCK = 1 << 20,
    MOST_FILES = 8,
    MOST_EXERCISED = 100, /* creatures */
    PLAYERS = 3
};

static void *resize_capped(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return new_size > LARGEST_BLOCK ? NULL : realloc(block, new_size);
}

static const char *find_heading(const char *at, const char *end)
{
    for (; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++) {
        if (strncmp(at, "\n==> ", 5) == 0 && strchr(at + 1, '\n') != NULL) {
            return at;
        }
    }
    return end;
}

static void check_diagnostics(const fray_content *content)
{
    const fray_diagnostic *each = NULL;
    for (size_t i = 0; (each = fray_content_diagnostic(content, i)) != NULL; i++) {
        char text[1024];
        fray_diagnostic_format(each, text, sizeof text);
        for (const char *at = text; *at != '\0'; at++) {
            REQUIRE(*at == '\n' || ((uint8_t)*at >= ' ' && *at != '\x7F'));
        }
    }
}

fray_content *fuzz_load(const char *path, const uint8_t *data, size_t size)
{
    char *text = memcpy(heap_zeroed(size + 1, 1), data, size);
    const char *end = text + size;
    fray_file files[MOST_FILES];
    fray_source source = fray_source_defaults();
    source.path = path;
    source.files = files;
    source.advise = true;
    source.allocator.resize = resize_capped;
    for (char *at = text; at != NULL && source.file_count < MOST_FILES;) {
        const char *heading = find_heading(at, end);
        files[source.file_count++] = (fray_file){path, at, (size_t)(heading - at)};
        at = heading == end ? NULL : strchr(heading + 1, '\n');
        if (at != NULL) {
            *at++ = '\0';
            path = heading + 5;
        }
    }
    fray_content *content = NULL;
    fray_status status = fray_content_load(&source, &content);
    free(text);
    size_t errors = fray_content_diagnostic_count(content, FRAY_SEVERITY_ERROR);
    REQUIRE((status == FRAY_ERROR_CONTENT) == (errors > 0));
    REQUIRE((status == FRAY_OK) == (fray_content_defs(content) != NULL));
    check_diagnostics(content);
    return content;
}

fray_world_def fuzz_world_def(const fray_defs *defs)
{
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    def.allocator.resize = resize_capped;
    return def;
}

const fray_defs *fuzz_medley(void)
{
    static fray_content *content;
    if (content == NULL) {
        fray_source source = fray_source_defaults();
        source.path = FRAY_SOURCE_DIR "/tests/support/medley";
        fray_status status = fray_content_load(&source, &content);
        fray_content_print(content, stderr);
        REQUIRE(status == FRAY_OK);
    }
    return fray_content_defs(content);
}

fray_world *fuzz_medley_after(fray_def zone, int ticks)
{
    fray_world_def def = fuzz_world_def(fuzz_medley());
    def.zone = zone;
    fray_world *world = NULL;
    fr_random random = {(uint64_t)ticks};
    REQUIRE(fray_world_create(&def, &world) == FRAY_OK);
    REQUIRE(stir_add_players(world, PLAYERS) == FRAY_OK);
    for (int i = 0; i < ticks; i++) {
        REQUIRE(stir_tick(world, &random) == FRAY_OK);
    }
    return world;
}

/* A builder's snapshot, with its selection explained, reads nearly all that there is. */
static void show_to_players(fray_world *world)
{
    struct scene scene = {0};
    struct workspace work = {0};
    buffer message = {0};
    fray_entity selected = {0};
    scene_read(&scene, world);
    for (fray_entity each = {0}; (each = fray_world_next(world, each)).id != 0; selected = each) {
        fray_creature creature = FRAY_CREATURE_INIT;
        fray_explanation why = {.struct_size = sizeof why};
        REQUIRE(fray_creature_get(world, each, &creature) == FRAY_OK);
        if (fray_mind_explain(world, each, &why) == FRAY_OK) {
            REQUIRE(why.reason != NULL);
            continue;
        }
        snapshot_stream stream = snapshot_open(each, 28);
        stream.own.selected = selected;
        stream.own.explains = true;
        snapshot_write(&stream, &scene, &work, &message);
        snapshot_close(&stream);
    }
    buffer_free(&message);
    scene_free(&scene);
    workspace_free(&work);
}

static void save_and_load(const fray_world *world)
{
    fray_world_def def = fuzz_world_def(fray_world_defs(world));
    fray_buffer saved = {0};
    fray_world *copy = NULL;
    REQUIRE(fray_world_save(world, &saved) == FRAY_OK);
    fray_status status = fray_world_load(&def, saved.data, saved.size, &copy);
    REQUIRE(status == FRAY_OK || status == FRAY_ERROR_MEMORY);
    fray_world_destroy(copy);
    fray_buffer_free(&saved);
}

void fuzz_exercise(fray_world *world, int ticks)
{
    fr_random random = {fray_world_hash(world)};
    if (fray_world_population(world) > MOST_EXERCISED) {
        return;
    }
    show_to_players(world);
    for (int i = 0; i < ticks && fray_world_population(world) <= MOST_EXERCISED; i++) {
        if (stir_tick(world, &random) != FRAY_OK) {
            return;
        }
    }
    show_to_players(world);
    save_and_load(world);
}
