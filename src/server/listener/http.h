/* What the web port answers besides the page's own files. */
#ifndef SERVER_LISTENER_HTTP_H
#define SERVER_LISTENER_HTTP_H

#include "server/hub/hub.h"

struct lws;

/* Each returns what libwebsockets expects of its callback. */

/* /healthz, /metrics and tileset images. */
int http_answer(const struct hub *hub, struct lws *socket);

/* Lets a WebSocket open only at /ws, and only for a page that may use this server. */
int http_confirm_upgrade(const struct hub *hub, struct lws *socket);

#endif
