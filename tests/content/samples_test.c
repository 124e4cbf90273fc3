/* Public files that others wrote: real Tiled maps, and the TOML conformance suite. */
#include "content/loading.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum {
    SKIPPED = 77,
    TAR_BLOCK = 512
};

typedef enum column {
    PATH,
    ORIENTATION,
    INFINITE,
    WIDTH,
    HEIGHT,
    ENCODING,
    COLLISION,
    COLLISION_CELLS,
    OBJECTS,
    OBJECT_TYPES,
    MARKED_CELLS,
    NONEMPTY_CELLS,
    GID_SUM,
    BOUNDS,
    COLUMN_COUNT
} column;

static long number_in(const char *text)
{
    return strtol(text, NULL, 10);
}

/* Adds up the entries of "Spawn=1,spawn=8,warp=2" that have this type. */
static long count_of_type(const char *types, const char *type)
{
    long count = 0;
    for (const char *at = types; strchr(at, '='); at += strcspn(at, ",")) {
        at += *at == ',';
        int length = (int)strcspn(at, "=");
        count += fray_id_compare(text_of("%.*s", length, at), type) == 0
                     ? number_in(at + length + 1)
                     : 0;
    }
    return count;
}

static void assert_cells(const fray_map *map, char *const *row)
{
    long filled = 0;
    long sum = 0;
    int32_t bounds[] = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t layer = 0; layer < map->layer_count; layer++) {
        for (int32_t i = 0; i < map->width * map->height; i++) {
            uint32_t tile = map->layers[layer].cells[i] & FRAY_CELL_TILE_MASK;
            const int32_t at[] = {map->origin_x + i % map->width, map->origin_y + i / map->width};
            filled += tile != 0;
            sum += tile;
            for (int axis = 0; tile && axis < 2; axis++) {
                bounds[axis] = at[axis] < bounds[axis] ? at[axis] : bounds[axis];
                bounds[axis + 2] = at[axis] > bounds[axis + 2] ? at[axis] : bounds[axis + 2];
            }
        }
    }
    assert_int_equal(filled, number_in(row[NONEMPTY_CELLS]));
    assert_int_equal(sum, number_in(row[GID_SUM]));
    assert_string_equal(filled ? text_of("%d,%d,%d,%d", bounds[0], bounds[1], bounds[2], bounds[3])
                               : "-",
                        row[BOUNDS]);
}

static void assert_row(char *const *row)
{
    const fray_content *content = load_path(text_of("%s/tiled/%s", FRAY_TEST_DATA, row[PATH]));
    if (strstr("hexagonal staggered", row[ORIENTATION])) {
        assert_said(content, LIST(text_of("%s maps are not supported", row[ORIENTATION])));
        return;
    }
    clean_defs(content);
    const fray_map *map = fray_content_map(content, 1);
    assert_int_equal(map->is_isometric, strcmp(row[ORIENTATION], "isometric") == 0);
    if (!number_in(row[INFINITE])) {
        assert_int_equal(map->width, number_in(row[WIDTH]));
        assert_int_equal(map->height, number_in(row[HEIGHT]));
    }
    assert_int_equal(map->wall_count,
                     number_in(row[COLLISION_CELLS]) + number_in(row[MARKED_CELLS]));
    assert_int_equal(map->spawn_count, count_of_type(row[OBJECT_TYPES], "spawn"));
    assert_int_equal(map->warp_count, count_of_type(row[OBJECT_TYPES], "warp") +
                                          count_of_type(row[OBJECT_TYPES], "exit"));
    assert_cells(map, row);
}

TEST(real_maps_agree_with_an_independent_reading)
{
    FILE *table = fopen(FRAY_TEST_DATA "/tiled/EXPECTED.tsv", "r");
    assert_non_null(table);
    char line[1024];
    int count = 0;
    for (; fgets(line, sizeof line, table); count++) {
        char *row[COLUMN_COUNT];
        char *rest = NULL;
        for (int i = 0; i < COLUMN_COUNT; i++) {
            row[i] = strtok_r(i ? NULL : line, "\t\r\n", &rest);
        }
        if (count > 0) {
            assert_row(row);
        }
    }
    fclose(table);
    assert_true(count > 10);
}

static bool is_refused_as_toml(const fray_file *file)
{
    static const char *const causes[] = {"syntax error", "this file is in UTF-16",
                                         "this character is in an older", "this line ends in"};
    fray_source source = fray_source_defaults();
    source.path = file->path;
    source.files = file;
    source.file_count = 1;
    const fray_diagnostic *first = fray_content_diagnostic(load_source(source, NULL), 0);
    for (size_t i = 0; first && i < COUNT(causes); i++) {
        if (strstr(first->message, causes[i]) == first->message) {
            return true;
        }
    }
    return false;
}

TEST(toml_is_refused_exactly_when_it_is_invalid)
{
    static char data[1 << 20];
    gzFile archive = gzopen(FRAY_TEST_DATA "/toml/toml-test-1.0.0.tar.gz", "rb");
    assert_non_null(archive);
    int counts[2] = {0};
    char header[TAR_BLOCK];
    while (gzread(archive, header, TAR_BLOCK) == TAR_BLOCK && header[0]) {
        fray_file file = {text_of("%.100s", header), data, strtoul(header + 124, NULL, 8)};
        unsigned padded = (unsigned)(file.size + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK;
        assert_true(padded <= sizeof data && gzread(archive, data, padded) == (int)padded);
        bool is_invalid = strstr(file.path, "/invalid/");
        if (strstr(file.path, ".toml")) {
            counts[is_invalid]++;
            if (is_refused_as_toml(&file) != is_invalid) {
                fail_msg("%s was misjudged", file.path);
            }
        }
    }
    gzclose(archive);
    assert_int_equal(counts[false], 210);
    assert_int_equal(counts[true], 499);
}

int main(void)
{
    if (access(FRAY_TEST_DATA "/tiled", F_OK) != 0 || access(FRAY_TEST_DATA "/toml", F_OK) != 0) {
        puts("skipped: the public test files are not in " FRAY_TEST_DATA);
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_maps_agree_with_an_independent_reading),
        cmocka_unit_test(toml_is_refused_exactly_when_it_is_invalid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
