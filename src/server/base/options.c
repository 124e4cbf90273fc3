/* What the server does unless it is told otherwise. */
#include "server/base/options.h"

#include "server/base/node.h"

server_options server_defaults(void)
{
    return (server_options){
        .database = "fray.db",
        .node_name = "fray",
        .roles = NODE_GATEWAY | NODE_ZONES,
        .host = "127.0.0.1",
        .port = 8080,
        .telnet_port = 4000,
        .view_distance = 28,
        .grace = 30,
        .slow_timeout = 20,
        .idle_timeout = 360,
        .max_copies = 1000,
        .max_connections = 4096,
        .max_per_address = 32,
        .max_failed_logins = 10,
        .max_new_accounts = 10,
    };
}
