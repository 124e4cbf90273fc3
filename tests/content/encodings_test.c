/* One map in every encoding, finite and infinite, whole and broken. */
#include "content/loading.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum {
    MOST_BYTES = 1 << 16
};

typedef enum encoding {
    CSV,
    BASE64,
    ZLIB,
    GZIP,
    ZSTD,
    ENCODING_COUNT
} encoding;

static const char *const compressions[ENCODING_COUNT] = {"", "", "zlib", "gzip", "zstd"};

typedef struct payload {
    uint8_t bytes[MOST_BYTES];
    size_t size;
} payload;

static void compress_as(encoding how, payload *data)
{
    const payload raw = *data;
    if (how == ZSTD) {
        data->size = ZSTD_compress(data->bytes, MOST_BYTES, raw.bytes, raw.size, 1);
    } else if (how != BASE64) {
        z_stream stream = {.next_in = raw.bytes,
                           .avail_in = (uInt)raw.size,
                           .next_out = data->bytes,
                           .avail_out = MOST_BYTES};
        int window = how == GZIP ? MAX_WBITS + 16 : MAX_WBITS;
        assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY), Z_OK);
        assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
        data->size = stream.total_out;
        deflateEnd(&stream);
    }
}

static const char *base64_of(const payload *data)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[MOST_BYTES] = {0};
    size_t length = 0;
    for (size_t bit = 0; bit < data->size * 8; bit += 6) {
        int next = bit / 8 + 1 < data->size ? data->bytes[bit / 8 + 1] : 0;
        text[length++] = digits[(data->bytes[bit / 8] << 8 | next) >> (10 - bit % 8) & 63];
    }
    return text_of("%s%.*s", text, (int)((4 - length % 4) % 4), "==");
}

/* `cells` has '#' for each tile. `lost` bytes, or cells of CSV, are cut off the end. */
static const char *encode(encoding how, const char *cells, size_t lost)
{
    payload data = {0};
    for (; *cells; cells++) {
        data.bytes[data.size] = how == CSV ? '0' + (*cells == '#') : *cells == '#';
        data.bytes[data.size + 1] = how == CSV ? ',' : 0;
        data.size += how == CSV ? 2 : 4;
    }
    if (how == CSV) {
        return text_of("%.*s", (int)(data.size - 1 - 2 * lost), (const char *)data.bytes);
    }
    compress_as(how, &data);
    data.size -= lost;
    return base64_of(&data);
}

static const fray_content *load_xml(encoding how, bool is_infinite, const char *data)
{
    const char *text = text_of(
        "<map width='4' height='2' tilewidth='8' tileheight='8' infinite='%d'>\n"
        "<layer name='Collision'><data encoding='%s' compression='%s'>\n %s\n</data></layer></map>",
        is_infinite, how == CSV ? "csv" : "base64", compressions[how], data);
    return load_files("m.tmx", LIST("m.tmx", text));
}

static const char *json_data(encoding how, const char *data)
{
    return how == CSV ? text_of("\"data\": [%s]", data) : text_of("\"data\": \"%s\"", data);
}

static const fray_content *load_json(encoding how, bool is_infinite, const char *member)
{
    const char *text = text_of(
        "{\"width\": 4, \"height\": 2, \"tilewidth\": 8, \"tileheight\": 8, \"infinite\": %s,\n"
        "\"layers\": [{\"type\": \"tilelayer\", \"name\": \"Collision\", \"encoding\": \"%s\", "
        "\"compression\": \"%s\", %s}]}",
        is_infinite ? "true" : "false", how == CSV ? "csv" : "base64", compressions[how], member);
    return load_files("m.json", LIST("m.json", text));
}

static void assert_the_zone(const fray_content *content, int32_t origin_x, int32_t origin_y)
{
    const fray_zone_def *zone = zone_named(clean_defs(content), "m");
    assert_tiles(zone->tiles, zone->width, zone->height, "##.. .#.# ");
    assert_int_equal(fray_content_map(content, 1)->origin_x, origin_x);
    assert_int_equal(fray_content_map(content, 1)->origin_y, origin_y);
}

TEST(every_encoding_gives_the_same_zone)
{
    for (encoding how = CSV; how < ENCODING_COUNT; how++) {
        assert_the_zone(load_xml(how, false, encode(how, "##...#.#", 0)), 0, 0);
        assert_the_zone(load_json(how, false, json_data(how, encode(how, "##...#.#", 0))), 0, 0);
    }
}

TEST(so_do_negative_chunks)
{
    for (encoding how = CSV; how < ENCODING_COUNT; how++) {
        const char *west = encode(how, "....##..#", 0);
        const char *east = encode(how, ".......#.", 0);
        assert_the_zone(load_xml(how, true,
                                 text_of("<chunk x='-3' y='-3' width='3' height='3'>%s</chunk>"
                                         "<chunk x='0' y='-3' width='3' height='3'>%s</chunk>",
                                         west, east)),
                        -2, -2);
        const char *chunks =
            text_of("\"chunks\": [{\"x\": -3, \"y\": -3, \"width\": 3, \"height\": 3, %s},"
                    "{\"x\": 0, \"y\": -3, \"width\": 3, \"height\": 3, %s}]",
                    json_data(how, west), json_data(how, east));
        assert_the_zone(load_json(how, true, chunks), -2, -2);
    }
}

TEST(broken_data_names_its_layer)
{
    for (encoding how = CSV; how < ENCODING_COUNT; how++) {
        assert_said(load_xml(how, false, ""),
                    LIST("m.tmx:2:1: error: the data of layer `Collision` is empty"));
        assert_said(load_json(how, false, json_data(how, "")),
                    LIST("m.json:2:12: error: the data of layer `Collision` is empty"));
        for (size_t lost = 1; lost < 8; lost++) {
            assert_said(load_xml(how, false, encode(how, "##...#.#", lost)),
                        LIST("the data of layer `Collision` "));
        }
        assert_said(load_xml(how, false, encode(how, "##..", 0)),
                    LIST("layer `Collision` has too few cells"));
        assert_said(load_xml(how, false, encode(how, text_of("%4000s", ""), 0)),
                    LIST("layer `Collision` has more cells than its size allows"));
        assert_said(load_xml(how, false, "1,?"), LIST("the data of layer `Collision` "));
    }
}

TEST(chunks_far_apart_pass_the_limit)
{
    assert_said(load_xml(CSV, true,
                         "<chunk x='-4000' y='0' width='1' height='1'>1</chunk><chunk x='4000' "
                         "y='0' width='1' height='1'>1</chunk>"),
                LIST("spans 8001 by 1 tiles, and the limit is 4096 by 4096"));
}

TEST(an_infinite_map_with_nothing_drawn_has_its_nominal_size)
{
    const fray_content *content = load_xml(CSV, true, "");
    assert_tiles(zone_named(clean_defs(content), "m")->tiles, 4, 2, ".... .... ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_zone),
        cmocka_unit_test(so_do_negative_chunks),
        cmocka_unit_test(broken_data_names_its_layer),
        cmocka_unit_test(chunks_far_apart_pass_the_limit),
        cmocka_unit_test(an_infinite_map_with_nothing_drawn_has_its_nominal_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
