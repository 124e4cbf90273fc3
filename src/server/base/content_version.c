/* Loading a version of the content. */
#include "server/base/content_version.h"

#include "fray/defs.h"
#include "fray/save.h"
#include "memory/heap.h"
#include "net/art.h"
#include "net/catalog.h"
#include "net/messages.h"
#include "net/own.h"
#include "server/base/digest.h"

#include <stdlib.h>
#include <zlib.h>

static blob *compress_message(const blob *plain)
{
    uLongf size = compressBound(plain->size);
    uint8_t *deflated = heap_resize(NULL, size, 1);
    /* With room for the worst case, it can only fail for lack of memory. */
    heap_required(compress(deflated, &size, plain->data, plain->size) == Z_OK ? deflated : NULL);

    Fray__ServerMessage message = FRAY__SERVER_MESSAGE__INIT;
    message.body_case = FRAY__SERVER_MESSAGE__BODY_COMPRESSED;
    message.compressed = (ProtobufCBinaryData){size, deflated};
    buffer packed = {0};
    packed.size = fray__server_message__pack(
        &message, buffer_room(&packed, fray__server_message__get_packed_size(&message)));
    blob *compressed = blob_create(packed.data, packed.size);
    buffer_free(&packed);
    free(deflated);
    return compressed;
}

static fray_status digest_defs(content_version *loaded)
{
    fray_buffer compiled = {0};
    fray_status status = fray_defs_save(fray_content_defs(loaded->content), &compiled);
    loaded->digest = digest_of(compiled.data, compiled.size);
    fray_buffer_free(&compiled);
    return status;
}

static void encode_catalog(content_version *loaded)
{
    buffer packed = {0};
    catalog_write(&packed, loaded->defs, loaded->content);
    loaded->catalog = blob_create(packed.data, packed.size);
    loaded->catalog_digest = digest_of(packed.data, packed.size);
    buffer_free(&packed);
    loaded->compressed_catalog = compress_message(loaded->catalog);
    loaded->needs_filled_texts = own_needs_filled_texts(loaded->defs);
}

static size_t zone_count(const content_version *loaded)
{
    return loaded->defs == NULL ? 0 : fray_defs_count(loaded->defs, FRAY_KIND_ZONE);
}

/* The id of a zone that only a game can run, or null. */
static const char *host_zone_in(const content_version *loaded)
{
    const fray_defs *defs = fray_content_defs(loaded->content);
    for (fray_def zone = 1; defs != NULL && zone <= fray_defs_count(defs, FRAY_KIND_ZONE); zone++) {
        if (fray_defs_zone(defs, zone)->movement == FRAY_MOVEMENT_HOST) {
            return fray_defs_id(defs, FRAY_KIND_ZONE, zone);
        }
    }
    return NULL;
}

content_version *content_version_load(const char *path, uint32_t number)
{
    content_version *loaded = heap_zeroed(1, sizeof *loaded);
    atomic_init(&loaded->references, 1);
    loaded->number = number;
    fray_source source = fray_source_defaults();
    source.path = path;
    loaded->status = fray_content_load(&source, &loaded->content);
    if (loaded->status == FRAY_OK) {
        loaded->status = digest_defs(loaded);
    }
    if (loaded->status != FRAY_OK || host_zone_in(loaded) != NULL) {
        return loaded;
    }
    loaded->defs = fray_content_defs(loaded->content);
    encode_catalog(loaded);
    loaded->art = heap_zeroed(zone_count(loaded), sizeof(buffer));
    for (size_t i = 0; i < zone_count(loaded); i++) {
        art_write_map(&loaded->art[i], fray_content_map_art(loaded->content, (fray_def)i + 1),
                      true);
    }
    return loaded;
}

content_version *content_version_retain(content_version *loaded)
{
    atomic_fetch_add(&loaded->references, 1);
    return loaded;
}

void content_version_release(content_version *loaded)
{
    if (loaded == NULL || atomic_fetch_sub(&loaded->references, 1) > 1) {
        return;
    }
    for (size_t i = 0; i < zone_count(loaded); i++) {
        buffer_free(&loaded->art[i]);
    }
    free(loaded->art);
    blob_release(loaded->packed);
    blob_release(loaded->catalog);
    blob_release(loaded->compressed_catalog);
    fray_content_destroy(loaded->content);
    free(loaded);
}

void content_version_report(const content_version *loaded, buffer *errors, buffer *warnings)
{
    for (size_t i = 0; fray_content_diagnostic(loaded->content, i) != NULL; i++) {
        const fray_diagnostic *diagnostic = fray_content_diagnostic(loaded->content, i);
        buffer *out = diagnostic->severity == FRAY_SEVERITY_ERROR ? errors : warnings;
        size_t length = fray_diagnostic_format(diagnostic, NULL, 0);
        fray_diagnostic_format(diagnostic, (char *)buffer_room(out, length), length + 1);
        out->size += length;
    }
    if (host_zone_in(loaded) != NULL) {
        buffer_print(
            errors,
            "error: zone `%s` has `movement = \"host\"`, so only a game that embeds Fray can "
            "run it: the server has no level to move its creatures in\n",
            host_zone_in(loaded));
    }
    if (loaded->status == FRAY_ERROR_MEMORY || (loaded->status != FRAY_OK && errors->size == 0)) {
        buffer_print(errors, "error: cannot load the content: %s\n",
                     fray_status_name(loaded->status));
    }
}
