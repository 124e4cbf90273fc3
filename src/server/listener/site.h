/* What the game's web port and the viewer of recordings have in common. */
#ifndef SERVER_LISTENER_SITE_H
#define SERVER_LISTENER_SITE_H

#include "memory/buffer.h"

#include <libwebsockets.h>
#include <stdbool.h>

enum {
    SITE_HEADER_SIZE = 512,
    SITE_MAX_HEADERS = 32 << 10 /* bytes in a request; other programs on the host add cookies */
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

/*
 * Takes the argument of LWS_CALLBACK_HTTP_CONFIRM_UPGRADE. If that offers HTTP/2, it returns true,
 * and the request is served as plain HTTP/1.1 once the callback has returned 0.
 */
bool site_ignore_upgrade(char *protocol);

/* A body begins with LWS_PRE spare bytes. Writing it frees it. */
buffer site_new_body(void);
bool site_write_page(struct lws *socket, unsigned status, const char *media_type, buffer *body);

#endif
