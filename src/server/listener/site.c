/* Headers, mounts and small pages, on libwebsockets. */
#include "server/listener/site.h"

#include <string.h>
#include <strings.h>

enum {
    HEAD_SIZE = 2048
};

const struct lws_protocol_vhost_options site_headers[] = {
    {&site_headers[1], NULL, "content-security-policy:",
     "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'unsafe-eval'; "
     "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; worker-src 'self' blob:; "
     "connect-src 'self' data: blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'self'"},
    {&site_headers[2], NULL, "x-content-type-options:", "nosniff"},
    {NULL, NULL, "referrer-policy:", "no-referrer"},
};

/* Beside the library's own, such as .html, .js, .css and .png. Each entry links to the next. */
static const struct lws_protocol_vhost_options media_types[] = {
    {&media_types[1], NULL, ".wasm", "application/wasm"},
    {&media_types[2], NULL, ".mjs", "text/javascript"},
    {&media_types[3], NULL, ".map", "application/json"},
    {&media_types[4], NULL, ".webmanifest", "application/manifest+json"},
    {&media_types[5], NULL, ".htm", "text/html"},
    {&media_types[6], NULL, ".jpeg", "image/jpeg"},
    {&media_types[7], NULL, ".webp", "image/webp"},
    {&media_types[8], NULL, ".avif", "image/avif"},
    {&media_types[9], NULL, ".woff2", "font/woff2"},
    {&media_types[10], NULL, ".ogg", "audio/ogg"},
    {&media_types[11], NULL, ".opus", "audio/ogg"},
    {&media_types[12], NULL, ".mp3", "audio/mpeg"},
    {&media_types[13], NULL, ".m4a", "audio/mp4"},
    {&media_types[14], NULL, ".wav", "audio/wav"},
    {&media_types[15], NULL, ".mp4", "video/mp4"},
    {&media_types[16], NULL, ".webm", "video/webm"},
    {&media_types[17], NULL, ".gltf", "model/gltf+json"},
    {&media_types[18], NULL, ".glb", "model/gltf-binary"},
    {NULL, NULL, "*", "application/octet-stream"},
};

struct lws_http_mount site_mount_callback(const char *path, const char *protocol,
                                          const struct lws_http_mount *next)
{
    return (struct lws_http_mount){
        .mount_next = next,
        .mountpoint = path,
        .mountpoint_len = (unsigned char)strlen(path),
        .origin_protocol = LWSMPRO_CALLBACK,
        .origin = protocol,
        .protocol = protocol,
    };
}

struct lws_http_mount site_mount_files(const char *folder)
{
    return (struct lws_http_mount){
        .mountpoint = "/",
        .mountpoint_len = 1,
        .origin_protocol = LWSMPRO_FILE,
        .origin = folder,
        .def = "index.html",
        .extra_mimetypes = media_types,
        .cache_max_age = 1,
        .cache_reusable = 1,
        .cache_revalidate = 1,
    };
}

const char *site_header(struct lws *socket, enum lws_token_indexes which,
                        char value[SITE_HEADER_SIZE])
{
    if (lws_hdr_copy(socket, value, SITE_HEADER_SIZE, which) <= 0) {
        value[0] = '\0';
    }
    return value;
}

/* The library has no way to decline an upgrade, but it looks at the header again afterwards. */
bool site_ignore_upgrade(char *protocol)
{
    if (strcasecmp(protocol, "h2c") != 0) {
        return false;
    }
    protocol[0] = '\0';
    return true;
}

static bool write_head(struct lws *socket, unsigned status, const char *media_type, size_t size)
{
    uint8_t head[LWS_PRE + HEAD_SIZE];
    uint8_t *at = head + LWS_PRE;
    uint8_t *end = head + sizeof head;
    return lws_add_http_common_headers(socket, status, media_type, size, &at, end) == 0 &&
           lws_add_http_header_by_token(socket, WSI_TOKEN_HTTP_CACHE_CONTROL,
                                        (const uint8_t *)"no-store", 8, &at, end) == 0 &&
           lws_finalize_write_http_header(socket, head + LWS_PRE, &at, end) == 0;
}

bool site_write_page(struct lws *socket, unsigned status, const char *media_type, buffer *body)
{
    size_t size = body->size - LWS_PRE;
    bool is_written = write_head(socket, status, media_type, size) &&
                      (lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0 ||
                       lws_write(socket, body->data + LWS_PRE, size, LWS_WRITE_HTTP_FINAL) >= 0);
    buffer_free(body);
    return is_written;
}

buffer site_new_body(void)
{
    buffer body = {0};
    buffer_room(&body, LWS_PRE);
    body.size = LWS_PRE;
    return body;
}
