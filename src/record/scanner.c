/* A frame is inflated whole, so that its checksum is known before any of it is believed. */
#include "record/scanner.h"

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

struct scanner {
    FILE *file;
    ZSTD_DCtx *inflater;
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

static bool has_problem(const scanner *r)
{
    return r->problem.size > 0;
}

static void note_error(scanner *r, int error)
{
    buffer_print(&r->problem, "cannot be read: %s", strerror(error));
}

static void note_damage(scanner *r, const char *how)
{
    buffer_print(&r->problem, "is damaged after byte %" PRId64 ": %s", r->frame_offset, how);
}

/* False at the end of the file. */
static bool read_block(scanner *r)
{
    r->block_offset += (int64_t)r->in.size;
    r->in = (ZSTD_inBuffer){r->block, fread(r->block, 1, sizeof r->block, r->file), 0};
    if (ferror(r->file)) {
        note_error(r, errno);
        return false;
    }
    return r->in.size > 0;
}

static void check_signature(scanner *r)
{
    if (!format_is_signed(r->block, r->in.size)) {
        buffer_add_text(&r->problem, "is not a Fray recording");
    } else if (r->in.size > FORMAT_VERSION_AT && r->block[FORMAT_VERSION_AT] > FORMAT_VERSION) {
        buffer_print(&r->problem, "needs a newer release: its format is %d, and this one reads %d",
                     r->block[FORMAT_VERSION_AT], FORMAT_VERSION);
    }
}

scanner *scanner_open(const char *path)
{
    scanner *r = heap_zeroed(1, sizeof *r);
    r->inflater = ZSTD_createDCtx();
    r->file = fopen(path, "rb");
    if (r->file == NULL || r->inflater == NULL) {
        note_error(r, errno);
    } else if (read_block(r)) {
        check_signature(r);
    }
    return r;
}

void scanner_close(scanner *r)
{
    if (r->file != NULL) {
        fclose(r->file);
    }
    ZSTD_freeDCtx(r->inflater);
    fray__entry__free_unpacked(r->entry, NULL);
    buffer_free(&r->frame);
    buffer_free(&r->problem);
    free(r);
}

/* False once the frame is over, for whatever reason. */
static bool inflate_more(scanner *r)
{
    ZSTD_outBuffer out = {buffer_room(&r->frame, ZSTD_BLOCKSIZE_MAX), ZSTD_BLOCKSIZE_MAX, 0};
    size_t result = ZSTD_decompressStream(r->inflater, &out, &r->in);
    r->frame.size += out.pos;
    if (ZSTD_isError(result)) {
        note_damage(r, ZSTD_getErrorName(result));
    } else if (r->frame.size > FORMAT_MAX_FRAME_SIZE) {
        note_damage(r, "a frame is larger than the limit of 1 GiB");
    } else if (result != 0 && out.pos < out.size && r->in.pos == r->in.size) {
        r->is_cut = !read_block(r);
    }
    return result != 0 && !r->is_cut && !has_problem(r);
}

static void inflate_frame(scanner *r)
{
    r->frame_offset = r->block_offset + (int64_t)r->in.pos;
    r->frame.size = 0;
    r->at = 0;
    while (inflate_more(r)) {
    }
}

/* Steps over an entry's tag and length. False unless all of the entry is there. */
static bool read_length(scanner *r, size_t *length)
{
    const uint8_t *bytes = r->frame.data;
    uint64_t value = 0;
    bool has_more = bytes[r->at++] == ENTRY_TAG;
    for (int shift = 0; has_more && shift < 35 && r->at < r->frame.size; shift += 7) {
        value |= (uint64_t)(bytes[r->at] & 0x7F) << shift;
        if (bytes[r->at++] < 0x80) {
            *length = (size_t)value;
            return value <= r->frame.size - r->at;
        }
    }
    return false;
}

static void unpack_entry(scanner *r)
{
    size_t length = 0;
    if (!read_length(r, &length)) {
        r->at = r->frame.size;
        if (!r->is_cut) {
            note_damage(r, "a frame does not hold whole entries");
        }
        return;
    }
    r->entry = fray__entry__unpack(NULL, length, r->frame.data + r->at);
    r->at += length;
    if (r->entry == NULL) {
        note_damage(r, "an entry is malformed");
    } else if (!r->has_heading && r->entry->body_case != FRAY__ENTRY__BODY_HEADING) {
        note_damage(r, "it does not begin with a heading");
    }
    r->has_heading = true;
}

const Fray__Entry *scanner_next(scanner *r)
{
    fray__entry__free_unpacked(r->entry, NULL);
    r->entry = NULL;
    while (!has_problem(r) && r->at == r->frame.size && !r->is_cut) {
        inflate_frame(r);
    }
    if (!has_problem(r) && r->at < r->frame.size) {
        unpack_entry(r);
    }
    if (!has_problem(r) && !r->has_heading) {
        buffer_add_text(&r->problem, "is empty, or cut off before its first entry");
    }
    return has_problem(r) ? NULL : r->entry;
}

const char *scanner_problem(const scanner *r)
{
    return has_problem(r) ? buffer_text((buffer *)&r->problem) : NULL;
}

int64_t scanner_frame_offset(const scanner *r)
{
    return r->frame_offset;
}

void scanner_seek(scanner *r, int64_t frame_offset)
{
    r->problem.size = 0;
    r->frame.size = 0;
    r->at = 0;
    r->is_cut = false;
    r->in = (ZSTD_inBuffer){r->block, 0, 0};
    r->block_offset = frame_offset;
    ZSTD_DCtx_reset(r->inflater, ZSTD_reset_session_only);
    clearerr(r->file);
    if (fseeko(r->file, frame_offset, SEEK_SET) != 0) {
        note_error(r, errno);
    }
}
