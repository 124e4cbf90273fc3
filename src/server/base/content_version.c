/* Loading a version of the content. */
#include "server/base/content_version.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "net/catalog.h"
#include "net/messages.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <zlib.h>

static const char *media_type_of(const char *path)
{
    static const char *const types[][2] = {
        {".png", "image/png"}, {".jpg", "image/jpeg"},  {".jpeg", "image/jpeg"},
        {".gif", "image/gif"}, {".webp", "image/webp"}, {".bmp", "image/bmp"},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending != NULL && i < COUNT_OF(types); i++) {
        if (strcasecmp(ending, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return NULL;
}

/* The URL hides the path and changes with the file, so that browsers can cache the image. */
static char *url_of(const char *path, const struct stat *file)
{
    uint8_t digest[crypto_generichash_BYTES_MIN];
    char hex[2 * sizeof digest + 1];
    buffer text = {0};
    buffer_print(&text, "%s %jd %jd", path, (intmax_t)file->st_size, (intmax_t)file->st_mtime);
    crypto_generichash(digest, sizeof digest, text.data, text.size, NULL, 0);
    text.size = 0;
    buffer_print(&text, "art/%s%s", sodium_bin2hex(hex, sizeof hex, digest, sizeof digest),
                 strrchr(path, '.'));
    return buffer_text(&text);
}

/* Returns its URL, or null if it is not there or not a picture. */
static const char *offer_image(content_version *loaded, const char *path)
{
    struct stat file;
    const char *media_type = path == NULL ? NULL : media_type_of(path);
    if (media_type == NULL || stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
        return NULL;
    }
    HEAP_RESERVE(loaded->images, loaded->image_capacity, loaded->image_count + 1);
    loaded->images[loaded->image_count] = (content_image){url_of(path, &file), path, media_type};
    return loaded->images[loaded->image_count++].url;
}

static void prepare_art(content_version *loaded, const fray_map *map, buffer *art)
{
    const char **urls = heap_zeroed(map->tileset_count, sizeof *urls);
    for (size_t i = 0; i < map->tileset_count; i++) {
        urls[i] = offer_image(loaded, map->tilesets[i].image);
    }
    catalog_write_art(art, map, urls);
    free(urls);
}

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

static void encode_catalog(content_version *loaded)
{
    buffer packed = {0};
    catalog_write(&packed, loaded->defs);
    loaded->catalog = blob_create(packed.data, packed.size);
    buffer_free(&packed);
    loaded->compressed_catalog = compress_message(loaded->catalog);
}

static size_t zone_count(const content_version *loaded)
{
    return loaded->defs == NULL ? 0 : fray_defs_count(loaded->defs, FRAY_KIND_ZONE);
}

content_version *content_version_load(const char *path, uint32_t number)
{
    content_version *loaded = heap_zeroed(1, sizeof *loaded);
    atomic_init(&loaded->references, 1);
    loaded->number = number;
    fray_source source = fray_source_defaults();
    source.path = path;
    if (fray_content_load(&source, &loaded->content) != FRAY_OK) {
        return loaded;
    }
    loaded->defs = fray_content_defs(loaded->content);
    encode_catalog(loaded);
    loaded->art = heap_zeroed(zone_count(loaded), sizeof(buffer));
    for (size_t i = 0; i < zone_count(loaded); i++) {
        const fray_map *map = fray_content_map(loaded->content, (fray_def)i + 1);
        if (map != NULL) {
            prepare_art(loaded, map, &loaded->art[i]);
        }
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
    for (size_t i = 0; i < loaded->image_count; i++) {
        free(loaded->images[i].url);
    }
    free(loaded->art);
    free(loaded->images);
    blob_release(loaded->catalog);
    blob_release(loaded->compressed_catalog);
    fray_content_destroy(loaded->content);
    free(loaded);
}

void content_version_report(const content_version *loaded, buffer *out)
{
    for (size_t i = 0; fray_content_diagnostic(loaded->content, i) != NULL; i++) {
        const fray_diagnostic *diagnostic = fray_content_diagnostic(loaded->content, i);
        size_t length = fray_diagnostic_format(diagnostic, NULL, 0);
        fray_diagnostic_format(diagnostic, (char *)buffer_room(out, length), length + 1);
        out->size += length;
    }
}

const content_image *content_version_find_image(const content_version *loaded, const char *url)
{
    for (size_t i = 0; i < loaded->image_count; i++) {
        if (strcmp(loaded->images[i].url, url) == 0) {
            return &loaded->images[i];
        }
    }
    return NULL;
}
