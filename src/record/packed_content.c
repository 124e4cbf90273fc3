/* The two are in separate frames, so that a viewer decompresses only the catalog. */
#include "record/packed_content.h"

#include "net/catalog.h"
#include "record/convert.h"
#include "record/format.h"

/* Empties `entries`. */
static bool add_frame(buffer *frames, ZSTD_CCtx *compressor, buffer *entries)
{
    bool fits =
        entries->size <= FORMAT_MAX_FRAME_SIZE && format_add_frame(frames, compressor, entries);
    buffer_free(entries);
    return fits;
}

blob *packed_content_create(const fray_source *source, const fray_content *content)
{
    ZSTD_CCtx *compressor = format_create_compressor();
    buffer frames = {0};
    buffer entries = {0};
    arena scratch = {0};
    Fray__Content files = convert_pack_content(&scratch, source, content);
    format_add_entry(&entries, &files.base);
    bool fits = add_frame(&frames, compressor, &entries);

    size_t entry = wire_open(&entries, FORMAT_ENTRIES);
    size_t catalog = wire_open(&entries, FORMAT_ENTRY_CATALOG);
    catalog_write(&entries, fray_content_defs(content), NULL);
    wire_close(&entries, catalog);
    wire_close(&entries, entry);
    fits &= add_frame(&frames, compressor, &entries);

    blob *packed = fits ? blob_create(frames.data, frames.size) : NULL;
    buffer_free(&frames);
    arena_free(&scratch);
    ZSTD_freeCCtx(compressor);
    return packed;
}
