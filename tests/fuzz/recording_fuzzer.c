/*
 * Recordings, verified and shown. An input that has no signature is taken as entries, and is
 * wrapped in a sound frame, so that changes get past Zstandard's checksum.
 */
#include "fuzz/fuzz.h"

#include "record/chapter_index.h"
#include "record/file_reader.h"
#include "record/format.h"
#include "record/recorder.h"
#include "record/replay.h"

#include <unistd.h>
#include <zstd.h>

static const char yard[] = "zone.yard.size = [12, 12]\n"
                           "class.hero.abilities = ['strike']\n"
                           "item.pelt = {}\n"
                           "[mob.wolf]\nhp = 15\nabilities = ['strike']\nloot = ['pelt']\n";

static FILE *scratch;
static char scratch_path[32];

static void write_scratch(const void *bytes, size_t size)
{
    if (scratch == NULL) {
        scratch = tmpfile();
        REQUIRE(scratch != NULL);
        snprintf(scratch_path, sizeof scratch_path, "/dev/fd/%d", fileno(scratch));
    }
    REQUIRE(pwrite(fileno(scratch), bytes, size, 0) == (ssize_t)size);
    REQUIRE(ftruncate(fileno(scratch), (off_t)size) == 0);
}

static void add_frame(buffer *file, const uint8_t *entries, size_t size)
{
    size_t room = ZSTD_compressBound(size);
    file->size += ZSTD_compress(buffer_room(file, room), room, entries, size, -9);
}

static void show(void)
{
    buffer out = {0};
    chapter_index *shown = chapter_index_open(scratch_path);
    chapter_index_write_outline(shown, &out);
    chapter_index_write_chapter(shown, 1, &out);
    chapter_index_write_chapter(shown, 0, &out);
    chapter_index_close(shown);
    buffer_free(&out);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    buffer file = {0};
    if (format_is_signed(data, size)) {
        buffer_add(&file, data, size);
    } else {
        buffer_add(&file, format_signature, FORMAT_SIGNATURE_SIZE);
        add_frame(&file, data, size);
    }
    write_scratch(file.data, file.size);
    buffer_free(&file);
    show();
    replay_result result = replay_verify(scratch_path);
    REQUIRE((result.verdict == REPLAY_MATCHES) == (result.cause[0] == '\0'));
    return result.verdict == REPLAY_MATCHES && result.ticks > 0;
}

static void halve_damage(void *context, fray_world *world, fray_attack *attack)
{
    (void)context;
    (void)world;
    attack->amount /= 2;
}

static void drop_twice(void *context, fray_world *world, fray_drops *drops)
{
    (void)context;
    (void)world;
    drops->drops[drops->count++] = (fray_drop){1, 2};
}

static void record_fight(recorder *recording, recorder_content content, const fray_host *host)
{
    fray_world_def def = fuzz_world_def(fray_content_defs(content.content));
    def.host = host;
    fray_world *world = NULL;
    fray_spawn spawn = fray_spawn_defaults();
    spawn.def = 1;
    fray_order attack = {.type = FRAY_ORDER_ATTACK};
    REQUIRE(recorder_create_world(recording, &def, &world) == FRAY_OK);
    REQUIRE(recorder_spawn(recording, world, &spawn, &attack.target) == FRAY_OK);
    spawn.kind = FRAY_KIND_CLASS;
    spawn.is_player = true;
    REQUIRE(recorder_spawn(recording, world, &spawn, &attack.actor) == FRAY_OK);
    REQUIRE(recorder_submit(recording, world, &attack) == FRAY_OK);
    fray_order blow = {FRAY_ORDER_DAMAGE, .target = attack.target, .amount = 99, .name = "fire"};
    for (int tick = 0; tick < 8; tick++) {
        REQUIRE(tick != 4 || recorder_submit(recording, world, &blow) == FRAY_OK);
        REQUIRE(tick != 6 || recorder_reload(recording, world, content) == FRAY_OK);
        REQUIRE(recorder_step(recording, world) == FRAY_OK);
    }
    REQUIRE(recorder_close(recording));
    fray_world_destroy(world);
}

/* Both as its entries and as the file that it is. */
static void sow_fight(const fray_host *host)
{
    recorder_options options = recorder_defaults();
    fray_content *content = fuzz_load("yard.toml", (const uint8_t *)yard, sizeof yard - 1);
    write_scratch("", 0);
    options.path = scratch_path;
    options.may_replace = true;
    options.content = (recorder_content){fray_source_defaults(), content, NULL};
    record_fight(recorder_open(&options), options.content, host);
    fray_content_destroy(content);

    uint8_t file[1 << 16];
    ssize_t size = pread(fileno(scratch), file, sizeof file, 0);
    buffer entries = {0};
    file_reader *reader = file_reader_open(scratch_path);
    for (const Fray__Entry *entry = NULL; (entry = file_reader_next(reader)) != NULL;) {
        wire_add_message(&entries, FORMAT_ENTRIES, &entry->base);
    }
    file_reader_close(reader);
    fuzz_add_seed(entries.data, entries.size);
    fuzz_add_seed(file, (size_t)size);
    buffer_free(&entries);
}

void fuzz_sow(void)
{
    fray_host host = fray_host_defaults();
    host.resolve_attack = halve_damage;
    host.resolve_drops = drop_twice;
    sow_fight(NULL);
    sow_fight(&host);
}
