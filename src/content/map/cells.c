/* Decodes a layer's cells: CSV, or base64 that may be packed with zlib, gzip or zstd. */
#include "content/map/reader.h"

#define ZLIB_CONST
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* As many as 16 layers of the largest zone have. */
#define MAX_CELLS ((size_t)1 << 28)

static const char *const too_few = "has too few cells; it may have been cut off";
static const char *const too_many = "has more cells than its size allows";
static const char *const damaged = "is damaged, and cannot be unpacked";

typedef struct bytes {
    uint8_t *data;
    size_t size;
} bytes;

bool fr_cells_reserve(fr_map_reader *reader, size_t count, fray_place place)
{
    bool had_room = reader->cell_count <= MAX_CELLS;
    reader->cell_count += had_room ? count : 0;
    if (had_room && reader->cell_count > MAX_CELLS) {
        fr_report_error(reader->loader, place,
                        "the layers of this map have more cells than the limit of %zu", MAX_CELLS);
    }
    return reader->cell_count <= MAX_CELLS;
}

/* Each of these decoders returns what is wrong with the data, or null. */

static const char *compare_sizes(size_t found, size_t wanted)
{
    if (found == wanted) {
        return NULL;
    }
    return found < wanted ? too_few : too_many;
}

static const char *decode_csv(const char *text, uint32_t *cells, size_t count)
{
    size_t found = 0;
    while (*(text += strspn(text, " \t\r\n"))) {
        uint64_t cell = 0;
        const char *start = text;
        for (; *text >= '0' && *text <= '9' && cell <= UINT32_MAX; text++) {
            cell = cell * 10 + (uint64_t)(*text - '0');
        }
        if (text == start || cell > UINT32_MAX) {
            return "holds something that is not a tile's id";
        }
        if (found == count) {
            return too_many;
        }
        cells[found++] = (uint32_t)cell;
        text += strspn(text, " \t\r\n");
        text += *text == ',';
    }
    return compare_sizes(found, count);
}

static const char *decode_base64(const char *text, bytes *decoded)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            bit_count += 6;
        } else if (!strchr(" \t\r\n=", *text)) {
            return "is not valid base64";
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            decoded->data[decoded->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return NULL;
}

/* Never inflates more than the layer has room for. */
static const char *unpack_zlib(fr_arena *arena, bytes packed, bytes cells)
{
    enum {
        ZLIB_OR_GZIP = MAX_WBITS + 32
    };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = cells.data,
                       .avail_out = (uInt)cells.size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        fr_arena_out_of_memory(arena);
    }
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR) {
        fr_arena_out_of_memory(arena);
    }
    if (result == Z_STREAM_END) {
        return compare_sizes(stream.total_out, cells.size);
    }
    if (result == Z_BUF_ERROR) {
        return stream.avail_in > 0 ? too_many : "has been cut off";
    }
    return damaged;
}

static const char *unpack_zstd(fr_arena *arena, bytes packed, bytes cells)
{
    size_t size = ZSTD_decompress(cells.data, cells.size, packed.data, packed.size);
    switch (ZSTD_getErrorCode(size)) {
    case ZSTD_error_no_error:
        return compare_sizes(size, cells.size);
    case ZSTD_error_memory_allocation:
        fr_arena_out_of_memory(arena);
    case ZSTD_error_dstSize_tooSmall:
        return too_many;
    case ZSTD_error_srcSize_wrong:
        return "has been cut off";
    default:
        return damaged;
    }
}

static const char *unpack(fr_arena *arena, const char *compression, bytes packed, bytes cells)
{
    if (!compression || !*compression) {
        memcpy(cells.data, packed.data, packed.size < cells.size ? packed.size : cells.size);
        return compare_sizes(packed.size, cells.size);
    }
    if (fray_id_compare(compression, "zlib") == 0 || fray_id_compare(compression, "gzip") == 0) {
        return unpack_zlib(arena, packed, cells);
    }
    if (fray_id_compare(compression, "zstd") == 0) {
        return unpack_zstd(arena, packed, cells);
    }
    return fr_arena_format(arena, "is packed with `%s`, not with zlib, gzip or zstd", compression);
}

static const char *decode_binary(fr_arena *arena, const fr_node *layer, const char *text,
                                 uint32_t *cells, size_t count)
{
    bytes packed = {fr_arena_allocate(arena, strlen(text), 1), 0};
    uint8_t *raw = (uint8_t *)cells;
    const char *error = decode_base64(text, &packed);
    if (!error) {
        error =
            unpack(arena, fr_node_get_text(layer, "compression"), packed, (bytes){raw, count * 4});
    }
    for (size_t i = 0; i < count && !error; i++, raw += 4) {
        cells[i] = raw[0] | (uint32_t)raw[1] << 8 | (uint32_t)raw[2] << 16 | (uint32_t)raw[3] << 24;
    }
    return error;
}

static const char *decode(fr_arena *arena, const fr_node *layer, const fr_node *data, size_t count,
                          const uint32_t **result)
{
    if (fr_node_is(data, FR_NODE_CELLS)) {
        *result = data->cells.items;
        return data->cells.count ? compare_sizes(data->cells.count, count) : "is empty";
    }
    if (data && data->type != FR_NODE_STRING) {
        return "holds something that is not a tile's id";
    }
    if (!data || !data->text[strspn(data->text, " \t\r\n")]) {
        return "is empty";
    }
    const char *compression = fr_node_get_text(layer, "compression");
    if ((!compression || !*compression) && strlen(data->text) < count) {
        return too_few; /* checked first, so that a false size allocates nothing */
    }
    const char *encoding = fr_node_get_text(layer, "encoding");
    uint32_t *cells = FR_ARENA_NEW(arena, uint32_t, count);
    *result = cells;
    if (fray_id_compare(encoding, "base64") == 0) {
        return decode_binary(arena, layer, data->text, cells, count);
    }
    if (!encoding || fray_id_compare(encoding, "csv") == 0) {
        return decode_csv(data->text, cells, count);
    }
    return fr_arena_format(arena, "is encoded as `%s`, not as csv or base64", encoding);
}

const uint32_t *fr_cells_decode(fr_map_reader *reader, const fr_node *layer, const fr_node *holder,
                                size_t count)
{
    if (!fr_cells_reserve(reader, count, holder->place)) {
        return NULL;
    }
    const uint32_t *cells = NULL;
    const char *error = decode(reader->arena, layer, fr_node_get(holder, "data"), count, &cells);
    if (error) {
        const char *name = fr_node_get_text(layer, "name");
        fr_report_error(reader->loader, holder->place, "the data of layer `%s` %s",
                        name ? name : "", error);
    }
    return error ? NULL : cells;
}
