/* The pages for operators. */
#ifndef SERVER_HUB_METRICS_H
#define SERVER_HUB_METRICS_H

#include "server/hub/hub.h"

/* Appends /metrics, in Prometheus's text format. */
void metrics_write(const struct hub *hub, buffer *out);

/* Appends /healthz, and returns whether all is well. */
bool metrics_write_health(const struct hub *hub, buffer *out);

/* For the two files that write them. */
void metrics_add_heading(buffer *out, const char *name, const char *type, const char *help);
void metrics_add_zones(const zone_list *zones, buffer *out);

#endif
