/* What the game's web port and the viewer of recordings have in common. */
#ifndef SERVER_LISTENER_SITE_H
#define SERVER_LISTENER_SITE_H

#include "memory/buffer.h"

#include <libwebsockets.h>
#include <stdbool.h>

enum {
    SITE_HEADER_SIZE = 512
};

/* Sent with every response: the content security policy and other security headers. */
extern const struct lws_protocol_vhost_options site_headers[];

/* A mount for a path that the protocol's callback serves, and one for the page's files. */
struct lws_http_mount site_mount_callback(const char *path, const char *protocol,
                                          const struct lws_http_mount *next);
struct lws_http_mount site_mount_files(const char *folder);

/* Empty if it is absent or too long. */
const char *site_header(struct lws *socket, enum lws_token_indexes which,
                        char value[SITE_HEADER_SIZE]);

/* A body begins with LWS_PRE spare bytes. Writing it frees it. */
buffer site_new_body(void);
bool site_write_page(struct lws *socket, unsigned status, const char *media_type, buffer *body);

#endif
