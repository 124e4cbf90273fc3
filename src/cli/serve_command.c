/* `fray serve`: runs a world for browsers and MUD clients. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/share.h"
#include "server/base/node.h"
#include "server/listener/proxy.h"
#include "server/server.h"
#include "server/storage/location.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LAST_PORT = 65535,
    MOST_OF_ANYTHING = 1000000
};

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"

static int check_options(const server_options *options)
{
    if ((options->tls_certificate == NULL) != (options->tls_key == NULL)) {
        return cli_usage_error("serve", "--tls-cert and --tls-key go together");
    }
    if (options->record_folder == NULL &&
        (options->record_max_size > 0 || options->record_max_age > 0)) {
        return cli_usage_error("serve", "--record-max-size and --record-max-age need --record");
    }
    if (options->telnet_tls && options->tls_certificate == NULL) {
        return cli_usage_error("serve", "--telnet-tls needs --tls-cert and --tls-key");
    }
    for (size_t i = 0; i < options->origin_count; i++) {
        const char *host = strstr(options->origins[i], "://");
        if (host == NULL || strchr(host + 3, '/') != NULL) {
            return cli_usage_error("serve", "an origin is written like https://example.com, not %s",
                                   options->origins[i]);
        }
    }
    for (size_t i = 0; i < options->trusted_proxy_count; i++) {
        if (!proxy_is_valid_network(options->trusted_proxies[i])) {
            return cli_usage_error("serve",
                                   "a proxy is an address, or a network like 10.0.0.0/8, not %s",
                                   options->trusted_proxies[i]);
        }
    }
    const char *secrets[] = {options->tls_certificate, options->tls_key};
    for (size_t i = 0; i < CLI_COUNT(secrets); i++) {
        if (secrets[i] != NULL && access(secrets[i], R_OK) != 0) {
            return cli_failure("cannot read %s: %s", secrets[i], strerror(errno));
        }
    }
    return CLI_EXIT_OK;
}

static int check_cluster_options(const server_options *options, const char *role)
{
    bool has_any = role != NULL || options->node_name != NULL ||
                   options->nats_credentials != NULL || options->nats_ca != NULL ||
                   options->nats_cert != NULL || options->nats_key != NULL;
    if (options->nats_url == NULL) {
        return has_any ? cli_usage_error("serve",
                                         "--role, --name and the --nats-... options need --nats")
                       : CLI_EXIT_OK;
    }
    if (!location_is_postgresql(options->database)) {
        return cli_usage_error("serve",
                               "a cluster shares one database: give --db postgresql://...");
    }
    if (role != NULL && strcmp(role, "gateway") != 0 && strcmp(role, "zones") != 0) {
        return cli_usage_error("serve", "--role is `gateway` or `zones`; leave it out for both");
    }
    if ((options->nats_cert == NULL) != (options->nats_key == NULL)) {
        return cli_usage_error("serve", "--nats-cert and --nats-key go together");
    }
    const char *name = options->node_name;
    if (name != NULL && (name[0] == '\0' || strlen(name) >= NODE_NAME_SIZE ||
                         name[strspn(name, NAME_CHARACTERS)] != '\0')) {
        return cli_usage_error("serve",
                               "--name is up to %d letters, digits, dots, dashes and underscores",
                               NODE_NAME_SIZE - 1);
    }
    return CLI_EXIT_OK;
}

/* A zone host has no players' ports, so several can share a machine with no more said. */
static void apply_role(server_options *options, const char *role)
{
    if (role != NULL) {
        options->roles = strcmp(role, "gateway") == 0 ? NODE_GATEWAY : NODE_ZONES;
    }
    bool is_gateway = (options->roles & NODE_GATEWAY) != 0;
    options->no_telnet |= !is_gateway;
    if ((options->roles & NODE_ZONES) == 0) {
        options->record_folder = NULL; /* so that every node can be given the same options */
    }
    if (options->port < 0) {
        options->port = is_gateway ? server_defaults().port : 0;
    }
}

static int serve(server_options *options, const char *world)
{
    char *demo = world == NULL ? cli_share_path("demo") : NULL;
    if (world == NULL && demo == NULL) {
        return CLI_EXIT_FAILURE;
    }
    /* Without the page, other clients can still play. */
    char *page = options->web_folder == NULL ? cli_share_path("web") : NULL;
    options->world = world != NULL ? world : demo;
    options->web_folder = options->web_folder != NULL ? options->web_folder : page;
    bool is_clean = server_run(options);
    free(page);
    free(demo);
    return is_clean ? CLI_EXIT_OK : CLI_EXIT_FAILURE;
}

/* What the table below fills in. */
static server_options set;
static const char *given_role;
static cli_list given_origins, given_proxies;

/* clang-format off */
static const cli_option serve_options[] = {
    {"host", 0, "ADDRESS", "Where to listen; 0.0.0.0 or :: is everywhere (127.0.0.1)",
     .text = &set.host},
    {"port", 0, "PORT", "For browsers; 0 lets the system choose (8080)",
     .integer = &set.port, .max = LAST_PORT},
    {"telnet-port", 0, "PORT", "For MUD clients; 0 lets the system choose (4000)",
     .integer = &set.telnet_port, .max = LAST_PORT},
    {"no-telnet", 0, NULL, "Do not listen for MUD clients", .flag = &set.no_telnet},
    {"db", 0, "DATABASE", "A SQLite file or a postgresql:// URL (fray.db)", .text = &set.database},
    {"nats", 0, "URL", "Be a node of a cluster, which talks through this NATS server",
     .text = &set.nats_url},
    {"role", 0, "ROLE", "In a cluster, only a `gateway` or only a host of `zones` (both)",
     .text = &given_role},
    {"name", 0, "NAME", "Of this node, for `fray cluster` and the logs (the machine's)",
     .text = &set.node_name},
    {"nats-creds", 0, "FILE", "A NATS credentials file", .text = &set.nats_credentials},
    {"nats-ca", 0, "FILE", "PEM certificates to verify NATS with, over TLS", .text = &set.nats_ca},
    {"nats-cert", 0, "FILE", "A PEM client certificate for NATS", .text = &set.nats_cert},
    {"nats-key", 0, "FILE", "Its PEM key", .text = &set.nats_key},
    {"watch", 0, NULL, "Reload the world whenever its files change", .flag = &set.watch},
    {"record", 0, "DIR", "Record each zone that has players into this folder",
     .text = &set.record_folder},
    {"record-max-size", 0, "MIB", "Delete the oldest recordings beyond this total size",
     .number = &set.record_max_size, .max = 1000000000},
    {"record-max-age", 0, "HOURS", "Delete recordings older than this",
     .number = &set.record_max_age, .max = MOST_OF_ANYTHING},
    {"web", 0, "DIR", "Serve this folder in place of the built-in page", .text = &set.web_folder},
    {"tls-cert", 0, "FILE", "Use TLS, with this PEM certificate chain",
     .text = &set.tls_certificate},
    {"tls-key", 0, "FILE", "The certificate's PEM key", .text = &set.tls_key},
    {"telnet-tls", 0, NULL, "Use TLS on the telnet port too", .flag = &set.telnet_tls},
    {"origin", 0, "URL", "Another site whose pages may connect; can be repeated",
     .list = &given_origins},
    {"trusted-proxy", 0, "ADDRESS", "Believe its X-Forwarded-For; may be a network, or repeated",
     .list = &given_proxies},
    {"no-guests", 0, NULL, "Let only accounts play", .flag = &set.no_guests},
    {"grace", 0, "SECONDS", "How long a character waits for a lost client (30)",
     .number = &set.grace, .max = 3600},
    {"slow-timeout", 0, "SECONDS", "How long a client may stay behind (20)",
     .number = &set.slow_timeout, .min = 1, .max = 600},
    {"idle-timeout", 0, "SECONDS", "How long a WebSocket may leave pings unanswered (360)",
     .number = &set.idle_timeout, .min = 3, .max = 86400},
    {"view-distance", 0, "TILES", "How far players see (28)",
     .number = &set.view_distance, .min = 4, .max = 256},
    {"threads", 0, "N", "That zones tick on (one for each core, and at least 2)",
     .integer = &set.threads, .min = 1, .max = 256},
    {"seed", 0, "N", "For the zones' random numbers (a random one)",
     .integer = &set.seed, .min = 1, .max = INT64_MAX},
    {"max-copies", 0, "N", "Of instanced zones, all together (1000)",
     .integer = &set.max_copies, .min = 1, .max = MOST_OF_ANYTHING},
    {"max-connections", 0, "N", "At once (4096)",
     .integer = &set.max_connections, .min = 1, .max = MOST_OF_ANYTHING},
    {"max-per-address", 0, "N", "Connections at once from one address (32)",
     .integer = &set.max_per_address, .min = 1, .max = MOST_OF_ANYTHING},
    {"max-failed-logins", 0, "N", "In ten minutes, from one address (10)",
     .integer = &set.max_failed_logins, .min = 1, .max = MOST_OF_ANYTHING},
    {"max-new-accounts", 0, "N", "In an hour, from one address; 0 allows none (10)",
     .integer = &set.max_new_accounts, .max = MOST_OF_ANYTHING},
};
/* clang-format on */

int serve_command(int argc, char **argv)
{
    const cli_syntax syntax = {
        .command = "serve",
        .operands = "[WORLD]",
        .description =
            "Runs a world, or the demo, for browsers and MUD clients. SIGTERM or Ctrl-C\n"
            "saves everyone and stops it; SIGHUP reloads the world.",
        .examples =
            "fray serve my-world --watch\n"
            "fray serve my-world --host :: --port 443 --tls-cert chain.pem --tls-key key.pem\n"
            "fray serve my-world --db postgresql://db/game --nats nats://bus --role zones",
        .options = serve_options,
        .option_count = CLI_COUNT(serve_options),
        .max_operands = 1,
    };
    set = server_defaults();
    set.port = -1;
    set.node_name = NULL;
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    set.origins = given_origins.items;
    set.origin_count = given_origins.count;
    set.trusted_proxies = given_proxies.items;
    set.trusted_proxy_count = given_proxies.count;
    int status = check_options(&set);
    status = status != CLI_EXIT_OK ? status : check_cluster_options(&set, given_role);
    apply_role(&set, given_role);
    static char machine[HOST_NAME_MAX + 1];
    gethostname(machine, sizeof machine - 1);
    set.node_name = set.node_name != NULL ? set.node_name : machine;
    return status != CLI_EXIT_OK ? status
                                 : serve(&set, arguments.count == 0 ? NULL : arguments.operands[0]);
}
