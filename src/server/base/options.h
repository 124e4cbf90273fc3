/* The server's options: one member for each flag of `fray serve`. */
#ifndef SERVER_BASE_OPTIONS_H
#define SERVER_BASE_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Its strings must outlast the server. docs/operating.md describes each. */
typedef struct server_options {
    const char *world;
    const char *web_folder; /* null serves no page */
    const char *database;
    const char *record_folder; /* null records nothing */
    double record_max_size;    /* MiB; 0 is no limit */
    double record_max_age;     /* hours; 0 is no limit */
    bool watch;

    const char *nats_url;                                          /* null serves alone */
    const char *nats_credentials, *nats_ca, *nats_cert, *nats_key; /* files; each may be null */
    const char *node_name;
    unsigned roles; /* NODE_GATEWAY, NODE_ZONES or both */

    const char *host;
    int64_t port, telnet_port; /* 0 lets the system choose */
    bool no_telnet;
    const char *tls_certificate, *tls_key;
    bool telnet_tls;
    const char *const *origins; /* allowed beside the server's own */
    size_t origin_count;
    const char *const *trusted_proxies; /* addresses and networks */
    size_t trusted_proxy_count;

    int64_t threads; /* 0 is one for each core, and at least 2 */
    int64_t seed;    /* 0 is a random one */
    double view_distance;
    double grace;        /* seconds */
    double slow_timeout; /* seconds */
    double idle_timeout; /* seconds */
    bool no_guests;

    int64_t max_copies; /* of instanced zones, in the whole cluster */
    int64_t max_connections;
    int64_t max_per_address;
    int64_t max_failed_logins; /* from an address in ten minutes */
    int64_t max_new_accounts;  /* from an address in an hour */
} server_options;

server_options server_defaults(void);

#endif
