/* Numbers and bytes, written, hashed or read. */
#include "archive/stream.h"

#include "base/memory.h"

enum {
    MAGIC_SIZE = 4,
    CHECKSUM_SIZE = 8,
    LONGEST_VARINT = 10
};

static uint64_t absorb(uint64_t hash, uint64_t value)
{
    return fr_mix(hash + value + UINT64_C(0x9E3779B97F4A7C15));
}

static uint64_t little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word |= (uint64_t)bytes[i] << 8 * i;
    }
    return word;
}

static uint64_t absorb_bytes(uint64_t hash, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += 8) {
        hash = absorb(hash, little_endian(bytes + at, size - at < 8 ? size - at : 8));
    }
    return absorb(hash, size);
}

static void fail(fr_archive *archive, fray_status status)
{
    if (archive->status == FRAY_OK) {
        archive->status = status;
    }
}

bool fr_archive_is_loading(const fr_archive *archive)
{
    return archive->mode == FR_ARCHIVE_LOADING;
}

bool fr_archive_is_hashing(const fr_archive *archive)
{
    return archive->mode == FR_ARCHIVE_HASHING;
}

bool fr_archive_has_version(const fr_archive *archive, uint32_t version)
{
    return !fr_archive_is_loading(archive) || archive->version >= version;
}

bool fr_archive_check(fr_archive *archive, bool is_valid)
{
    if (fr_archive_is_loading(archive) && archive->world && archive->world->store.has_failed) {
        fail(archive, FRAY_ERROR_MEMORY);
    }
    if (fr_archive_is_loading(archive) && !is_valid) {
        fail(archive, FRAY_ERROR_CORRUPT);
    }
    return archive->status == FRAY_OK;
}

void fr_archive_out_of_memory(fr_archive *archive)
{
    fail(archive, FRAY_ERROR_MEMORY);
}

void fray_buffer_free(fray_buffer *buffer)
{
    if (buffer) {
        fr_release(&buffer->allocator, buffer->data, buffer->capacity, 1);
        *buffer = (fray_buffer){.allocator = buffer->allocator};
    }
}

static void append(fr_archive *archive, const void *bytes, size_t size)
{
    fray_buffer *buffer = archive->buffer;
    if (archive->status != FRAY_OK || size == 0) {
        return;
    }
    if (size > buffer->capacity - buffer->size) {
        size_t capacity = 2 * (buffer->size + size) + 256;
        uint8_t *data = fr_grow(&buffer->allocator, buffer->data, buffer->capacity, capacity, 1);
        if (!data) {
            fail(archive, FRAY_ERROR_MEMORY);
            return;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
}

static void write_varint(fr_archive *archive, uint64_t value)
{
    uint8_t bytes[LONGEST_VARINT];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        bytes[size++] = (uint8_t)(value | 0x80);
    }
    bytes[size++] = (uint8_t)value;
    append(archive, bytes, size);
}

static uint64_t read_varint(fr_archive *archive)
{
    uint64_t value = 0;
    for (int shift = 0; fr_archive_check(archive, archive->at < archive->end && shift < 64);
         shift += 7) {
        uint8_t byte = *archive->at++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    return 0;
}

void fr_archive_u64(fr_archive *archive, uint64_t *value)
{
    switch (archive->mode) {
    case FR_ARCHIVE_WRITING:
        write_varint(archive, *value);
        break;
    case FR_ARCHIVE_HASHING:
        archive->hash = absorb(archive->hash, *value);
        break;
    case FR_ARCHIVE_LOADING:
        *value = read_varint(archive);
        break;
    }
}

void fr_archive_bytes(fr_archive *archive, void *bytes, size_t size)
{
    if (archive->mode == FR_ARCHIVE_WRITING) {
        append(archive, bytes, size);
    } else if (archive->mode == FR_ARCHIVE_HASHING) {
        archive->hash = absorb_bytes(archive->hash, bytes, size);
    } else if (size > 0 &&
               fr_archive_check(archive, size <= (size_t)(archive->end - archive->at))) {
        memcpy(bytes, archive->at, size);
        archive->at += size;
    }
}

/* Saved with its terminator, so that it can be read in place. */
void fr_archive_text(fr_archive *archive, const char **text)
{
    if (!fr_archive_is_loading(archive)) {
        fr_archive_bytes(archive, (void *)*text, strlen(*text) + 1);
        return;
    }
    const uint8_t *end = archive->at < archive->end
                             ? memchr(archive->at, 0, (size_t)(archive->end - archive->at))
                             : NULL;
    *text = "";
    if (fr_archive_check(archive, end != NULL) && end) {
        *text = (const char *)archive->at;
        archive->at = end + 1;
    }
}

fr_archive fr_archive_write(const fray_world *world, fray_buffer *buffer, const char *magic,
                            uint32_t version)
{
    /* A walk that writes changes nothing. */
    fr_archive archive = {
        .mode = FR_ARCHIVE_WRITING, .world = (fray_world *)world, .buffer = buffer};
    buffer->size = 0;
    append(&archive, magic, MAGIC_SIZE);
    write_varint(&archive, version);
    return archive;
}

fray_status fr_archive_seal(fr_archive *archive)
{
    fray_buffer *buffer = archive->buffer;
    uint64_t checksum = absorb_bytes(0, buffer->data, buffer->size);
    uint8_t bytes[CHECKSUM_SIZE];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(checksum >> 8 * i);
    }
    append(archive, bytes, sizeof bytes);
    if (archive->status != FRAY_OK) {
        buffer->size = 0;
    }
    return archive->status;
}

fr_archive fr_archive_read(const void *bytes, size_t size, const char *magic, uint32_t version)
{
    fr_archive archive = {.mode = FR_ARCHIVE_LOADING};
    if (!bytes || size < MAGIC_SIZE + CHECKSUM_SIZE || memcmp(bytes, magic, MAGIC_SIZE) != 0) {
        archive.status = FRAY_ERROR_CORRUPT;
        return archive;
    }
    archive.at = (const uint8_t *)bytes + MAGIC_SIZE;
    archive.end = (const uint8_t *)bytes + size - CHECKSUM_SIZE;
    fr_archive_check(&archive, absorb_bytes(0, bytes, size - CHECKSUM_SIZE) ==
                                   little_endian(archive.end, CHECKSUM_SIZE));
    uint64_t found = read_varint(&archive);
    if (found > version) {
        fail(&archive, FRAY_ERROR_VERSION);
    }
    archive.version = (uint32_t)found;
    return archive;
}
