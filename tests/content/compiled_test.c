/* Compiled worlds: nothing is lost on the way through one, and damage is refused. */
#include "archive/stream.h"
#include "content/loading.h"

#undef LIST /* the schema tables have a macro of that name */
#include "schema/builder.h"

#include <stdlib.h>
#include <string.h>

static void assert_same_text(const char *a, const char *b)
{
    assert_int_equal(a == NULL, b == NULL);
    assert_string_equal(a ? a : "", b ? b : "");
}

static void assert_same_struct(const fray_schema *schema, const char *a, const char *b);

static void assert_same_items(const fray_field *field, const char *a, const char *b, size_t count)
{
    for (size_t i = 0; a && b && i < count; i++) {
        if (field->schema) {
            size_t offset = i * field->schema->size;
            assert_same_struct(field->schema, a + offset, b + offset);
        } else if (fr_field_is_text(field)) {
            assert_same_text(fr_pointer_at(a, i * sizeof a), fr_pointer_at(b, i * sizeof b));
        } else {
            bool is_narrow = field->type == FRAY_FIELD_ENUM || field->type == FRAY_FIELD_INTEGER;
            size_t size = is_narrow ? sizeof(int32_t) : sizeof(double);
            assert_memory_equal(a + i * size, b + i * size, size);
        }
    }
}

/* A member such as `start_3d` has a twin without heights, which the core derives from it. */
static void assert_twin_is_derived(const fr_field *field, char *expected, const char *b,
                                   size_t count)
{
    const char *theirs = fr_pointer_at(b, field->flat_offset);
    const char *items = fr_pointer_at(b, field->info.offset);
    for (size_t i = 0; i < count; i++) {
        assert_memory_equal(theirs + i * field->flat_size, items + i * field->info.schema->size,
                            field->flat_size);
    }
    fr_set_pointer_at(expected, field->flat_offset, theirs);
}

/*
 * Follows the pointers that the schema describes, and compares every other byte. So this also fails
 * if a def struct has a member that its schema, and therefore the file, knows nothing of.
 */
static void assert_same_struct(const fray_schema *schema, const char *a, const char *b)
{
    char *expected = memcpy(test_malloc(schema->size), a, schema->size);
    for (size_t i = 0; i < schema->field_count; i++) {
        const fray_field *field = fray_schema_field(schema, i);
        bool is_list = field->flags & FRAY_FIELD_LIST;
        if (!is_list && !field->schema && !fr_field_is_text(field)) {
            continue;
        }
        const char *ours = fr_pointer_at(a, field->offset);
        const char *theirs = fr_pointer_at(b, field->offset);
        assert_int_equal(ours == NULL, theirs == NULL);
        if (is_list || field->schema) {
            size_t count = is_list ? fr_size_at(a, field->count_offset) : ours != NULL;
            assert_same_items(field, ours, theirs, count);
            if (fr_schema_from(schema)->fields[i].flat_size > 0) {
                assert_twin_is_derived(&fr_schema_from(schema)->fields[i], expected, b, count);
            }
        } else {
            assert_same_text(ours, theirs);
        }
        memcpy(expected + field->offset, &theirs, sizeof theirs);
    }
    if (schema == fray_schema_of(FRAY_KIND_ZONE)) {
        fray_zone_def *zone = (void *)expected;
        const uint8_t *tiles = ((const fray_zone_def *)(const void *)b)->tiles;
        assert_int_equal(zone->tiles == NULL, tiles == NULL);
        assert_memory_equal(zone->tiles, tiles,
                            tiles ? (size_t)zone->width * (size_t)zone->height : 0);
        zone->tiles = tiles;
    }
    if (memcmp(expected, b, schema->size) != 0) {
        fail_msg("a member of the %s struct is lost in a compiled world", schema->name);
    }
    test_free(expected);
}

static void assert_round_trip(const fray_defs *original)
{
    fray_buffer compiled = {0};
    fray_defs *loaded = NULL;
    assert_int_equal(fray_defs_save(original, &compiled), FRAY_OK);
    assert_int_equal(fray_defs_load(compiled.data, compiled.size, NULL, &loaded), FRAY_OK);
    memset(compiled.data, 0xAA, compiled.size); /* nothing may still point into it */
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        uint32_t count = fray_defs_count(original, (fray_kind)kind);
        assert_int_equal(fray_defs_count(loaded, (fray_kind)kind), count);
        assert_same_items(&(fray_field){.schema = fray_schema_of((fray_kind)kind)},
                          original->tables[kind].given, loaded->tables[kind].given, count);
    }
    fray_defs_destroy(loaded);
    fray_buffer_free(&compiled);
}

TEST(whole_worlds_come_back_unchanged)
{
    static const char *const paths[] = {"worlds/demo", "worlds/starter", "tests/support/medley"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        assert_round_trip(fray_content_defs(load_path(text_of(FRAY_SOURCE_DIR "/%s", paths[i]))));
    }
    assert_round_trip(clean_defs(load_text("[mob.a]\ncustom = { xp = 7.5, cry = '', b.c = [1] }")));
}

/* Every rule has a scenario, so these use every key. */
TEST(the_definitions_of_every_scenario_come_back_unchanged)
{
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/tests/scenarios";
    fray_content *folder = NULL;
    fray_content_load(&source, &folder);
    size_t count = 0;
    for (; fray_content_scenario_path(folder, count); count++) {
        assert_round_trip(fray_content_defs(load_path(fray_content_scenario_path(folder, count))));
    }
    assert_true(count > 100);
    fray_content_destroy(folder);
}

/* Gives the text a header and a valid checksum, and loads it. In the text, ' ' is a zero byte. */
static fray_status load_written(uint32_t version, const char *text)
{
    fray_buffer bytes = {0};
    fr_archive archive = fr_archive_write(NULL, &bytes, "FRYD", version);
    for (; *text; text++) {
        fr_archive_bytes(&archive, &(char){(char)(*text == ' ' ? 0 : *text)}, 1);
    }
    assert_int_equal(fr_archive_seal(&archive), FRAY_OK);
    fray_defs *defs = NULL;
    fray_status status = fray_defs_load(bytes.data, bytes.size, NULL, &defs);
    assert_int_equal(defs != NULL, status == FRAY_OK);
    fray_defs_destroy(defs);
    fray_buffer_free(&bytes);
    return status;
}

/* These bytes are format 1, which every later release must read. */
TEST(each_fault_has_its_own_status)
{
    static const struct {
        const char *text;
        fray_status status;
    } cases[] = {
        {"zone \1id \1z width \4height \2tiles \2\1\2  ", FRAY_OK},
        {"zone \1id \1z width \6height \2tiles \2\1\2  ", FRAY_ERROR_CORRUPT},
        {"zone \1id \1z width \4height \2tiles \2\1\7  ", FRAY_ERROR_CONTENT},
        {"mob \1id \1m attack \1nothing   ", FRAY_ERROR_CONTENT},
        {"mob \1id \1m newer_key \1  ", FRAY_ERROR_VERSION},
        {"newer_kind \1  ", FRAY_ERROR_VERSION},
        {"zone \1tiles \3  ", FRAY_ERROR_CORRUPT},
        {"mob \177  ", FRAY_ERROR_CORRUPT},
        {"world \2   ", FRAY_ERROR_CORRUPT},
        {"mob \1id \1m", FRAY_ERROR_CORRUPT},
        {" more", FRAY_ERROR_CORRUPT},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(load_written(1, cases[i].text), cases[i].status);
    }
    assert_int_equal(load_written(1000, cases[0].text), FRAY_ERROR_VERSION);
}

TEST(a_damaged_or_cut_file_is_refused)
{
    fray_buffer compiled = {0};
    fray_defs *defs = NULL;
    assert_int_equal(fray_defs_save(clean_defs(load_text("[mob.a]")), &compiled), FRAY_OK);
    for (size_t i = 0; i < compiled.size; i++) {
        assert_int_equal(fray_defs_load(compiled.data, i, NULL, &defs), FRAY_ERROR_CORRUPT);
        compiled.data[i] ^= 4;
        assert_int_equal(fray_defs_load(compiled.data, compiled.size, NULL, &defs),
                         FRAY_ERROR_CORRUPT);
        compiled.data[i] ^= 4;
    }
    assert_int_equal(fray_defs_load(NULL, 0, NULL, &defs), FRAY_ERROR_CORRUPT);
    assert_int_equal(fray_defs_save(NULL, &compiled), FRAY_ERROR_ARGUMENT);
    fray_buffer_free(&compiled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_worlds_come_back_unchanged),
        cmocka_unit_test(the_definitions_of_every_scenario_come_back_unchanged),
        cmocka_unit_test(each_fault_has_its_own_status),
        cmocka_unit_test(a_damaged_or_cut_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
