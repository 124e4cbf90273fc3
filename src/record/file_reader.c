/* A frame is decompressed whole, so that its checksum is verified before any entry is used. */
#include "record/file_reader.h"

#include "memory/heap.h"
#include "record/format.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum {
    ENTRY_TAG = 0x0A /* field 1, with a length */
};

struct file_reader {
    FILE *file;
    ZSTD_DCtx *decompressor;
    uint8_t block[ZSTD_BLOCKSIZE_MAX];
    ZSTD_inBuffer in;
    int64_t block_offset;
    buffer frame;
    int64_t frame_offset;
    size_t at;   /* within the frame */
    bool is_cut; /* the file ends inside this frame */
    bool has_heading;
    Fray__Entry *entry;
    buffer problem;
};

static bool has_problem(const file_reader *reader)
{
    return reader->problem.size > 0;
}

static void note_error(file_reader *reader, int error)
{
    buffer_print(&reader->problem, "cannot be read: %s", strerror(error));
}

static void note_damage(file_reader *reader, const char *how)
{
    buffer_print(&reader->problem, "is damaged after byte %" PRId64 ": %s", reader->frame_offset,
                 how);
}

/* False at the end of the file. */
static bool read_block(file_reader *reader)
{
    reader->block_offset += (int64_t)reader->in.size;
    reader->in = (ZSTD_inBuffer){reader->block,
                                 fread(reader->block, 1, sizeof reader->block, reader->file), 0};
    if (ferror(reader->file)) {
        note_error(reader, errno);
        return false;
    }
    return reader->in.size > 0;
}

static void check_signature(file_reader *reader)
{
    if (!format_is_signed(reader->block, reader->in.size)) {
        buffer_add_text(&reader->problem, "is not a Fray recording");
    } else if (reader->in.size > FORMAT_VERSION_AT &&
               reader->block[FORMAT_VERSION_AT] > FORMAT_VERSION) {
        buffer_print(&reader->problem,
                     "needs a newer release: its format is %d, and this one reads %d",
                     reader->block[FORMAT_VERSION_AT], FORMAT_VERSION);
    }
}

file_reader *file_reader_open(const char *path)
{
    file_reader *reader = heap_zeroed(1, sizeof *reader);
    reader->decompressor = ZSTD_createDCtx();
    reader->file = fopen(path, "rb");
    if (reader->file == NULL || reader->decompressor == NULL) {
        note_error(reader, errno);
    } else if (read_block(reader)) {
        check_signature(reader);
    }
    return reader;
}

void file_reader_close(file_reader *reader)
{
    if (reader->file != NULL) {
        fclose(reader->file);
    }
    ZSTD_freeDCtx(reader->decompressor);
    fray__entry__free_unpacked(reader->entry, NULL);
    buffer_free(&reader->frame);
    buffer_free(&reader->problem);
    free(reader);
}

/* False once the frame is over, for whatever reason. */
static bool decompress_more(file_reader *reader)
{
    ZSTD_outBuffer out = {buffer_room(&reader->frame, ZSTD_BLOCKSIZE_MAX), ZSTD_BLOCKSIZE_MAX, 0};
    size_t result = ZSTD_decompressStream(reader->decompressor, &out, &reader->in);
    reader->frame.size += out.pos;
    if (ZSTD_isError(result)) {
        note_damage(reader, ZSTD_getErrorName(result));
    } else if (reader->frame.size > FORMAT_MAX_FRAME_SIZE) {
        note_damage(reader, "a frame is larger than the limit of 1 GiB");
    } else if (result != 0 && out.pos < out.size && reader->in.pos == reader->in.size) {
        reader->is_cut = !read_block(reader);
    }
    return result != 0 && !reader->is_cut && !has_problem(reader);
}

static void decompress_frame(file_reader *reader)
{
    reader->frame_offset = reader->block_offset + (int64_t)reader->in.pos;
    reader->frame.size = 0;
    reader->at = 0;
    while (decompress_more(reader)) {
    }
}

/* Steps over an entry's tag and length. False unless all of the entry is there. */
static bool read_length(file_reader *reader, size_t *length)
{
    const uint8_t *bytes = reader->frame.data;
    uint64_t value = 0;
    bool has_more = bytes[reader->at++] == ENTRY_TAG;
    for (int shift = 0; has_more && shift < 35 && reader->at < reader->frame.size; shift += 7) {
        value |= (uint64_t)(bytes[reader->at] & 0x7F) << shift;
        if (bytes[reader->at++] < 0x80) {
            *length = (size_t)value;
            return value <= reader->frame.size - reader->at;
        }
    }
    return false;
}

static void unpack_entry(file_reader *reader)
{
    size_t length = 0;
    if (!read_length(reader, &length)) {
        reader->at = reader->frame.size;
        if (!reader->is_cut) {
            note_damage(reader, "a frame does not hold whole entries");
        }
        return;
    }
    reader->entry = fray__entry__unpack(NULL, length, reader->frame.data + reader->at);
    reader->at += length;
    if (reader->entry == NULL) {
        note_damage(reader, "an entry is malformed");
    } else if (!reader->has_heading && reader->entry->body_case != FRAY__ENTRY__BODY_HEADING) {
        note_damage(reader, "it does not begin with a heading");
    }
    reader->has_heading = true;
}

const Fray__Entry *file_reader_next(file_reader *reader)
{
    fray__entry__free_unpacked(reader->entry, NULL);
    reader->entry = NULL;
    while (!has_problem(reader) && reader->at == reader->frame.size && !reader->is_cut) {
        decompress_frame(reader);
    }
    if (!has_problem(reader) && reader->at < reader->frame.size) {
        unpack_entry(reader);
    }
    if (!has_problem(reader) && !reader->has_heading) {
        buffer_add_text(&reader->problem, "is empty, or cut off before its first entry");
    }
    return has_problem(reader) ? NULL : reader->entry;
}

const char *file_reader_problem(const file_reader *reader)
{
    return has_problem(reader) ? buffer_text((buffer *)&reader->problem) : NULL;
}

int64_t file_reader_frame_offset(const file_reader *reader)
{
    return reader->frame_offset;
}

void file_reader_seek(file_reader *reader, int64_t frame_offset)
{
    reader->problem.size = 0;
    reader->frame.size = 0;
    reader->at = 0;
    reader->is_cut = false;
    reader->in = (ZSTD_inBuffer){reader->block, 0, 0};
    reader->block_offset = frame_offset;
    ZSTD_DCtx_reset(reader->decompressor, ZSTD_reset_session_only);
    clearerr(reader->file);
    if (fseeko(reader->file, frame_offset, SEEK_SET) != 0) {
        note_error(reader, errno);
    }
}
