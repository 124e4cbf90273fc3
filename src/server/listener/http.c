/* What the web port answers besides the page's own files. */
#include "server/listener/http.h"

#include "net/art.h"
#include "server/base/log.h"
#include "server/hub/metrics.h"
#include "server/listener/site.h"

#include <libwebsockets.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static int send_image(struct lws *socket, const fray_image *image)
{
    static const char lasting[] = "cache-control: max-age=31536000, immutable\r\n";
    int result =
        lws_serve_http_file(socket, image->path, image->media_type, lasting, sizeof lasting - 1);
    return result < 0 || (result > 0 && lws_http_transaction_completed(socket) != 0) ? -1 : 0;
}

int http_answer(const struct hub *hub, struct lws *socket)
{
    char path[SITE_HEADER_SIZE];
    bool is_head = lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0;
    site_header(socket, is_head ? WSI_TOKEN_HEAD_URI : WSI_TOKEN_GET_URI, path);
    const fray_image *image = art_find_image(hub->zones.content->content, path + (path[0] == '/'));
    if (image != NULL && access(image->path, R_OK) == 0) {
        return send_image(socket, image);
    }
    unsigned status = HTTP_STATUS_OK;
    const char *media_type = "text/plain; charset=utf-8";
    buffer body = site_new_body();
    if (strcmp(path, "/metrics") == 0) {
        media_type = "text/plain; version=0.0.4; charset=utf-8";
        metrics_write(hub, &body);
    } else if (strcmp(path, "/healthz") == 0) {
        status = metrics_write_health(hub, &body) ? status : HTTP_STATUS_SERVICE_UNAVAILABLE;
    } else {
        status = HTTP_STATUS_NOT_FOUND;
        buffer_add_text(&body, "There is nothing here.\n");
    }
    bool is_written = site_write_page(socket, status, media_type, &body);
    /* Any other method may have a body behind it, which is not read. */
    return is_written && path[0] != '\0' && lws_http_transaction_completed(socket) == 0 ? 0 : -1;
}

/* A Host header with no port fits any, since nginx's `$host` leaves the port out. */
static bool is_origin_of_host(const char *origin, const char *host)
{
    const char *scheme_end = strstr(origin, "://");
    size_t length = strlen(host);
    if (scheme_end == NULL || length == 0 || strncasecmp(scheme_end + 3, host, length) != 0) {
        return false;
    }
    const char *rest = scheme_end + 3 + length;
    return rest[0] == '\0' || (rest[0] == ':' && rest[1 + strspn(rest + 1, "0123456789")] == '\0');
}

/* Only browsers send an origin, and only they can be made to connect by another site's page. */
static bool is_allowed_origin(const server_options *options, struct lws *socket, const char *origin)
{
    char host[SITE_HEADER_SIZE];
    if (lws_hdr_total_length(socket, WSI_TOKEN_ORIGIN) == 0 ||
        is_origin_of_host(origin, site_header(socket, WSI_TOKEN_HOST, host))) {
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
    buffer body = site_new_body();
    buffer_add_text(&body, text);
    return site_write_page(socket, status, "text/plain; charset=utf-8", &body) ? 1 : -1;
}

int http_confirm_upgrade(const struct hub *hub, struct lws *socket)
{
    char value[SITE_HEADER_SIZE];
    char host[SITE_HEADER_SIZE];
    if (strcasecmp(site_header(socket, WSI_TOKEN_UPGRADE, value), "websocket") != 0 ||
        strcmp(site_header(socket, WSI_TOKEN_GET_URI, value), "/ws") != 0) {
        return refuse_upgrade(socket, HTTP_STATUS_NOT_FOUND, "The game is a WebSocket at /ws.\n");
    }
    if (!is_allowed_origin(hub->options, socket, site_header(socket, WSI_TOKEN_ORIGIN, value))) {
        log_line(LOG_LEVEL_WARNING,
                 "refused a page from %.100s: that is not the Host, %.100s, and --origin does not "
                 "list it",
                 value, site_header(socket, WSI_TOKEN_HOST, host));
        return refuse_upgrade(socket, HTTP_STATUS_FORBIDDEN, "This origin is not allowed.\n");
    }
    return 0;
}
