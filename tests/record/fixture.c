/* A small world being recorded, and ways to get at the file. */
#include "record/fixture.h"

#include "record/file_reader.h"
#include "record/file_writer.h"
#include "record/format.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_PATHS = 32
};

static const char yard[] =
    "world.host_actions = ['ring_bell']\n"
    "zone.yard.size = [24, 24]\n"
    "item = { pelt = {}, gem = {} }\n"
    "mob.hero = { name = 'Hero', hp = 900, faction = 'players', abilities = ['strike'] }\n"
    "mob.priest = { faction = 'players', dialogue = 'priest' }\n"
    "dialogue.priest.greeting.text = 'Yes?'\n"
    "dialogue.priest.greeting.choices = [{ text = 'Ring', action = ['ring_bell', "
    "\"give('gem')\"] }]\n"
    "[mob.wolf]\nname = 'Wolf'\nhp = 60\nabilities = ['strike']\nloot = [{ item = 'pelt' }]\n";

static char folder[] = "/tmp/fray-record-XXXXXX";
static char paths[MAX_PATHS][128];
static size_t path_count;

int scratch_set_up(void **state)
{
    (void)state;
    return mkdtemp(folder) == NULL;
}

int scratch_tear_down(void **state)
{
    (void)state;
    for (size_t i = 0; i < path_count; i++) {
        unlink(paths[i]);
    }
    return rmdir(folder);
}

const char *scratch_path(const char *name)
{
    assert_true(path_count < MAX_PATHS);
    snprintf(paths[path_count], sizeof paths[0], "%s/%s", folder, name);
    return paths[path_count++];
}

recorder_options fixture_options(const char *path)
{
    recorder_options options = recorder_defaults();
    options.path = path;
    options.may_replace = true;
    options.chapter_length = 1;
    return options;
}

static recorder_content load(const char *const *override)
{
    static const fray_file file = {"yard/world.toml", yard, sizeof yard - 1};
    fray_source source = fray_source_defaults();
    source.files = &file;
    source.file_count = 1;
    source.overrides = override;
    source.override_count = override != NULL;
    fray_content *content = NULL;
    fray_status status = fray_content_load(&source, &content);
    fray_content_print(content, stderr);
    assert_int_equal(status, FRAY_OK);
    return (recorder_content){source, content, NULL};
}

static void note_problem(void *context, const char *problem)
{
    fixture *s = context;
    s->problem_count++;
    snprintf(s->problem, sizeof s->problem, "%s", problem);
}

static fray_entity spawn(fixture *s, const char *mob, fray_point at)
{
    fray_spawn arrival = fray_spawn_defaults();
    arrival.def = fray_defs_find(fray_world_defs(s->world), FRAY_KIND_MOB, mob);
    arrival.is_player = strcmp(mob, "hero") == 0;
    arrival.at = &at;
    fray_entity entity = {0};
    assert_int_equal(recorder_spawn(s->recording, s->world, &arrival, &entity), FRAY_OK);
    return entity;
}

void fixture_start(fixture *s, recorder_options options, const fray_host *host)
{
    options.content = load(NULL);
    options.report = note_problem;
    options.context = s;
    *s = (fixture){.content = (fray_content *)options.content.content};
    if (options.path != NULL) {
        s->recording = recorder_open(&options);
        assert_non_null(s->recording);
    }
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(s->content);
    def.seed = 7;
    def.start_hour = 21.5;
    def.host = host;
    assert_int_equal(recorder_create_world(s->recording, &def, &s->world), FRAY_OK);
    s->hero = spawn(s, "hero", (fray_point){5.5, 5.5});
    s->wolf = spawn(s, "wolf", (fray_point){9.5, 5.5});
    s->priest = spawn(s, "priest", (fray_point){5.5, 6.5});
}

void fixture_order(fixture *s, fray_order order)
{
    assert_int_equal(recorder_submit(s->recording, s->world, &order), FRAY_OK);
}

void fixture_run(fixture *s, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(recorder_step(s->recording, s->world), FRAY_OK);
    }
}

void fixture_reload(fixture *s, const char *const *override)
{
    recorder_content loaded = load(override);
    assert_int_equal(recorder_reload(s->recording, s->world, loaded), FRAY_OK);
    fray_content_destroy(s->content);
    s->content = (fray_content *)loaded.content;
}

bool fixture_finish(fixture *s)
{
    bool is_whole = recorder_close(s->recording);
    fray_world_destroy(s->world);
    fray_content_destroy(s->content);
    return is_whole;
}

uint64_t fixture_fight(const char *path, int ticks)
{
    static const char *const tougher = "mob.wolf.armor=300";
    fixture s;
    fixture_start(&s, fixture_options(path), NULL);
    fixture_run(&s, 5);
    fixture_order(&s, (fray_order){FRAY_ORDER_ATTACK, .actor = s.hero, .target = s.wolf});
    fixture_run(&s, 10);
    fixture_reload(&s, &tougher);
    fixture_run(&s, ticks - 15);
    uint64_t hash = fray_world_hash(s.world);
    assert_true(fixture_finish(&s));
    assert_int_equal(s.problem_count, 0);
    return hash;
}

buffer file_read(const char *path)
{
    buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (size_t size = 1; size > 0; bytes.size += size) {
        size = fread(buffer_room(&bytes, BUFSIZ), 1, BUFSIZ, file);
    }
    fclose(file);
    return bytes;
}

void file_write(const char *path, const void *bytes, size_t size)
{
    unlink(path); /* to truncate a file is far slower on some file systems */
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void file_rewrite(const char *from, const char *to, bool (*edit)(Fray__Entry *entry))
{
    file_reader *in = file_reader_open(from);
    file_writer *out = file_writer_open(to, true);
    buffer frame = {0};
    int64_t offset = FORMAT_SIGNATURE_SIZE;
    for (const Fray__Entry *entry = NULL; (entry = file_reader_next(in)) != NULL;) {
        if (file_reader_frame_offset(in) != offset) {
            file_writer_add(out, &frame, false);
            frame.size = 0;
            offset = file_reader_frame_offset(in);
        }
        if (edit((Fray__Entry *)entry)) {
            wire_add_message(&frame, FORMAT_ENTRIES, &entry->base);
        }
    }
    file_writer_add(out, &frame, false);
    assert_null(file_reader_problem(in));
    assert_int_equal(file_writer_close(out), 0);
    file_reader_close(in);
    buffer_free(&frame);
}
