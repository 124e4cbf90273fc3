/* The page does the playing. It asks for /recording/outline, then for /recording/0 and so on. */
#include "server/viewer.h"

#include "server/listener/site.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "/recording"

/* Another site could read the recording by giving its own name this machine's address. */
static bool is_asked_by_local_name(struct lws *socket)
{
    char host[SITE_HEADER_SIZE];
    site_header(socket, WSI_TOKEN_HOST, host);
    host[strcspn(host, ":")] = '\0';
    return strcmp(host, "127.0.0.1") == 0 || strcmp(host, "localhost") == 0;
}

static bool write_part(chapter_index *chapters, const char *path, buffer *body)
{
    if (strncmp(path, FOLDER "/", sizeof FOLDER) != 0) {
        return false;
    }
    const char *name = path + sizeof FOLDER;
    if (strcmp(name, "outline") == 0) {
        chapter_index_write_outline(chapters, body);
        return true;
    }
    char *end = NULL;
    size_t chapter = strtoul(name, &end, 10);
    return end != name && *end == '\0' && chapter_index_write_chapter(chapters, chapter, body);
}

static int answer(struct lws *socket)
{
    char path[SITE_HEADER_SIZE];
    site_header(socket, WSI_TOKEN_GET_URI, path);
    buffer body = site_new_body();
    unsigned status = HTTP_STATUS_OK;
    if (!is_asked_by_local_name(socket)) {
        status = HTTP_STATUS_FORBIDDEN;
    } else if (!write_part(lws_context_user(lws_get_context(socket)), path, &body)) {
        status = HTTP_STATUS_NOT_FOUND;
    }
    bool is_written = site_write_page(socket, status, "application/x-protobuf", &body);
    /* Any other method may have a body behind it, which is not read. */
    return is_written && path[0] != '\0' && lws_http_transaction_completed(socket) == 0 ? 0 : -1;
}

static int on_socket(struct lws *socket, enum lws_callback_reasons reason, void *user, void *bytes,
                     size_t size)
{
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE) {
        return site_ignore_upgrade(bytes) ? 0 : -1;
    }
    return reason == LWS_CALLBACK_HTTP ? answer(socket)
                                       : lws_callback_http_dummy(socket, reason, user, bytes, size);
}

static const struct lws_protocols protocols[] = {
    {.name = "viewer", .callback = on_socket},
    {0},
};

void viewer_serve(chapter_index *chapters, const char *web_folder, int port)
{
    struct lws_http_mount page = site_mount_files(web_folder);
    page.def = "replay.html";
    const struct lws_http_mount parts = site_mount_callback(FOLDER, protocols[0].name, &page);
    const struct lws_context_creation_info info = {
        .iface = "127.0.0.1",
        .port = port,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DISABLE_IPV6 |
                   LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME,
        .protocols = protocols,
        .mounts = &parts,
        .headers = site_headers,
        .user = chapters,
        .max_http_header_data = SITE_MAX_HEADERS,
    };
    signal(SIGPIPE, SIG_IGN);
    lws_set_log_level(0, NULL);
    struct lws_context *context = lws_create_context(&info);
    struct lws_vhost *site = context != NULL ? lws_create_vhost(context, &info) : NULL;
    if (site != NULL) {
        printf("Watch at http://127.0.0.1:%d/\n", lws_get_vhost_listen_port(site));
        fflush(stdout);
        while (lws_service(context, 0) >= 0) {
        }
    }
    lws_context_destroy(context);
}
