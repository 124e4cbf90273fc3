/* What the game's web port and the viewer of recordings have in common. */
#ifndef SERVER_BASE_SITE_H
#define SERVER_BASE_SITE_H

#include "memory/buffer.h"

#include <libwebsockets.h>
#include <stdbool.h>

enum {
    SITE_HEADER_SIZE = 512
};

/* For every answer: the content security policy and its like. */
extern const struct lws_protocol_vhost_options site_headers[];

/* A path that the protocol's callback answers, and the page's files for all other paths. */
struct lws_http_mount site_mount_answers(const char *path, const char *protocol,
                                         const struct lws_http_mount *next);
struct lws_http_mount site_mount_files(const char *folder);

/* Empty if it is absent or too long. */
const char *site_header(struct lws *socket, enum lws_token_indexes which,
                        char value[SITE_HEADER_SIZE]);

/* A body begins with LWS_PRE spare bytes. Writing it frees it. */
buffer site_new_body(void);
bool site_write_page(struct lws *socket, unsigned status, const char *media_type, buffer *body);

#endif
