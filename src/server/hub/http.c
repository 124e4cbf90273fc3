/* What the web port answers besides the page's own files. */
#include "server/hub/http.h"

#include "server/base/log.h"

#include <libwebsockets.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    HEADER_SIZE = 512,
    HEAD_SIZE = 2048
};

/* Empty if it is absent or too long. */
static const char *header(struct lws *socket, enum lws_token_indexes which, char value[HEADER_SIZE])
{
    if (lws_hdr_copy(socket, value, HEADER_SIZE, which) <= 0) {
        value[0] = '\0';
    }
    return value;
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

/* The body begins with LWS_PRE spare bytes. It is freed. */
static bool write_page(struct lws *socket, unsigned status, const char *media_type, buffer *body)
{
    size_t size = body->size - LWS_PRE;
    bool is_written = write_head(socket, status, media_type, size) &&
                      (lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0 ||
                       lws_write(socket, body->data + LWS_PRE, size, LWS_WRITE_HTTP_FINAL) >= 0);
    buffer_free(body);
    return is_written;
}

static buffer new_body(void)
{
    buffer body = {0};
    buffer_room(&body, LWS_PRE);
    body.size = LWS_PRE;
    return body;
}

static int send_image(struct lws *socket, const edition_image *image)
{
    static const char lasting[] = "cache-control: max-age=31536000, immutable\r\n";
    int result =
        lws_serve_http_file(socket, image->path, image->media_type, lasting, sizeof lasting - 1);
    return result < 0 || (result > 0 && lws_http_transaction_completed(socket) != 0) ? -1 : 0;
}

int http_answer(const hub *center, struct lws *socket)
{
    char path[HEADER_SIZE];
    bool is_head = lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0;
    header(socket, is_head ? WSI_TOKEN_HEAD_URI : WSI_TOKEN_GET_URI, path);
    const edition_image *image = edition_find_image(center->content, path + (path[0] == '/'));
    if (image != NULL && access(image->path, R_OK) == 0) {
        return send_image(socket, image);
    }
    unsigned status = HTTP_STATUS_OK;
    const char *media_type = "text/plain; charset=utf-8";
    buffer body = new_body();
    if (strcmp(path, "/metrics") == 0) {
        media_type = "text/plain; version=0.0.4; charset=utf-8";
        metrics_write(center, &body);
    } else if (strcmp(path, "/healthz") == 0) {
        status = metrics_write_health(center, &body) ? status : HTTP_STATUS_SERVICE_UNAVAILABLE;
    } else {
        status = HTTP_STATUS_NOT_FOUND;
        buffer_add_text(&body, "There is nothing here.\n");
    }
    bool is_written = write_page(socket, status, media_type, &body);
    /* Any other method may have a body behind it, which is not read. */
    return is_written && path[0] != '\0' && lws_http_transaction_completed(socket) == 0 ? 0 : -1;
}

/* Only browsers send an origin, and only they need guarding from other sites' pages. */
static bool is_allowed_origin(const server_options *options, struct lws *socket, const char *origin)
{
    char host[HEADER_SIZE];
    const char *scheme_end = strstr(origin, "://");
    if (lws_hdr_total_length(socket, WSI_TOKEN_ORIGIN) == 0 ||
        (scheme_end != NULL &&
         strcasecmp(scheme_end + 3, header(socket, WSI_TOKEN_HOST, host)) == 0)) {
        return true;
    }
    for (size_t i = 0; i < options->origin_count; i++) {
        if (strcasecmp(origin, options->origins[i]) == 0) {
            return true;
        }
    }
    return false;
}

static int refuse_upgrade(struct lws *socket, unsigned status, const char *text)
{
    buffer body = new_body();
    buffer_add_text(&body, text);
    return write_page(socket, status, "text/plain; charset=utf-8", &body) ? 1 : -1;
}

int http_confirm_upgrade(const hub *center, struct lws *socket)
{
    char value[HEADER_SIZE];
    if (strcasecmp(header(socket, WSI_TOKEN_UPGRADE, value), "websocket") != 0 ||
        strcmp(header(socket, WSI_TOKEN_GET_URI, value), "/ws") != 0) {
        return refuse_upgrade(socket, HTTP_STATUS_NOT_FOUND, "The game is a WebSocket at /ws.\n");
    }
    if (!is_allowed_origin(center->options, socket, header(socket, WSI_TOKEN_ORIGIN, value))) {
        log_line(LOG_LEVEL_WARNING, "refused a page from %.100s, which --origin does not list",
                 value);
        return refuse_upgrade(socket, HTTP_STATUS_FORBIDDEN, "This origin is not allowed.\n");
    }
    return 0;
}
