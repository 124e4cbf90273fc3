/* What the web port answers besides the page's own files. */
#ifndef SERVER_HUB_HTTP_H
#define SERVER_HUB_HTTP_H

#include "server/hub/hub.h"

struct lws;

/* Each returns what libwebsockets expects of its callback. */

/* /healthz, /metrics and tileset images. */
int http_answer(const hub *center, struct lws *socket);

/* Lets a WebSocket open only at /ws, and only for a page that may use this server. */
int http_confirm_upgrade(const hub *center, struct lws *socket);

#endif
