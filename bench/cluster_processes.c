/* Starts a cluster's services with tests/services, and its nodes; and asks about them. */
#include "cluster.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    NAME_SIZE = 32,
    TRIES = 300,
    RETRY_MICROSECONDS = 100000
};

/* Runs a program that must succeed, and keeps its output, which is short. */
static void run(const char *const *arguments, char output[CLUSTER_LINE_SIZE])
{
    process child = process_start(arguments, NULL);
    size_t size = fread(output, 1, CLUSTER_LINE_SIZE - 1, child.output);
    output[size > 0 ? size - 1 : 0] = '\0'; /* in place of the last line's end */
    bench_require(process_finish(child, 0) == 0, "a command on the cluster failed");
}

/* A null service means both. */
static void run_services(const local_cluster *cluster, const char *command, const char *service,
                         char output[CLUSTER_LINE_SIZE])
{
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s/services", cluster->folder);
    run(WORDS("tests/services", folder, command, service), output);
}

double cluster_query(const local_cluster *cluster, const char *sql)
{
    char output[CLUSTER_LINE_SIZE];
    run(WORDS("psql", "-XAtqc", sql, cluster->database), output);
    return strtod(output, NULL);
}

static void start_services(local_cluster *cluster)
{
    char text[PATH_MAX];
    char output[CLUSTER_LINE_SIZE];
    (void)snprintf(text, sizeof text, "%d", (int)getpid());
    /* Under root, PostgreSQL runs as another user. */
    bench_require(setenv("SERVICES_OWNER", text, true) == 0 &&
                      chmod(cluster->folder, S_IRWXU | S_IXOTH) == 0,
                  "cannot prepare for the services");
    run_services(cluster, "start", NULL, output);
    run_services(cluster, "url", "postgresql", cluster->database);
    run_services(cluster, "url", "nats", cluster->nats);
    /* The tests do without it, but no real server would. */
    cluster_query(cluster, "ALTER SYSTEM SET fsync = on");
    cluster_query(cluster, "SELECT pg_reload_conf()");
    (void)snprintf(text, sizeof text, "%s/fray.db", cluster->folder);
    run(WORDS(FRAY_PROGRAM, "migrate", "--from", text, "--to", cluster->database), output);
}

static server_process start_node(const local_cluster *cluster, const char *role, const char *stem,
                                 size_t index)
{
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s%zu", stem, index + 1);
    return server_start(cluster->folder, WORDS("--db", cluster->database, "--nats", cluster->nats,
                                               "--role", role, "--name", name));
}

local_cluster cluster_start(const char *folder, size_t hosts)
{
    local_cluster cluster = {.folder = folder, .host_count = hosts};
    start_services(&cluster);
    for (size_t i = 0; i < hosts; i++) {
        cluster.hosts[i] = start_node(&cluster, "zones", "host", i);
    }
    for (size_t i = 0; i < CLUSTER_GATEWAYS; i++) {
        cluster.gateways[i] = start_node(&cluster, "gateway", "gateway", i);
    }
    for (int tries = 0; cluster_query(&cluster, "SELECT min(is_on_bus) FROM nodes") == 0; tries++) {
        bench_require(tries < TRIES, "a node did not come up");
        usleep(RETRY_MICROSECONDS);
    }
    return cluster;
}

void cluster_stop(local_cluster *cluster)
{
    for (size_t i = 0; i < CLUSTER_GATEWAYS; i++) {
        server_stop(cluster->gateways[i]);
    }
    for (size_t i = 0; i < cluster->host_count; i++) {
        server_stop(cluster->hosts[i]);
    }
    char output[CLUSTER_LINE_SIZE];
    run_services(cluster, "kill", NULL, output);
}

void cluster_operate(const local_cluster *cluster, const char *action, const char *host)
{
    char output[CLUSTER_LINE_SIZE];
    run(WORDS(FRAY_PROGRAM, "cluster", action, host, "--db", cluster->database), output);
}

void cluster_kill_first_host(local_cluster *cluster)
{
    process_finish(cluster->hosts[0].child, SIGKILL);
    cluster->hosts[0] = cluster->hosts[--cluster->host_count];
}

/* Its own time and that of its ended children are fields 14 to 17 of this file: see proc(5). */
static double seconds_with_children(long id)
{
    enum {
        NAME_FIELD = 2,
        FIRST_TIME_FIELD = 14,
        LAST_TIME_FIELD = 17
    };
    char text[CLUSTER_LINE_SIZE];
    (void)snprintf(text, sizeof text, "/proc/%ld/stat", id);
    FILE *file = fopen(text, "r");
    if (file == NULL) {
        return 0; /* it has just ended */
    }
    char *rest = fgets(text, sizeof text, file) != NULL ? strrchr(text, ')') : NULL;
    double ticks = 0;
    for (int field = NAME_FIELD; rest != NULL && field <= LAST_TIME_FIELD; field++) {
        const char *value = strsep(&rest, " ");
        ticks += field >= FIRST_TIME_FIELD ? strtod(value, NULL) : 0;
    }
    (void)fclose(file);
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

double cluster_service_seconds(const local_cluster *cluster, const char *service)
{
    char ids[CLUSTER_LINE_SIZE];
    run_services(cluster, "pids", service, ids);
    bench_require(ids[0] != '\0', "a service has stopped");
    double seconds = 0;
    for (char *rest = ids; rest != NULL;) {
        seconds += seconds_with_children(strtol(strsep(&rest, "\n"), NULL, 10));
    }
    return seconds;
}
