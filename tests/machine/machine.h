/*
 * A simulated machine for the server's hub to run on: a clock, threads, a network and a disk, all
 * on one real thread and all decided by a seed. There is one machine in a process. It runs one
 * server alone, or the nodes of a cluster.
 */
#ifndef TESTS_MACHINE_MACHINE_H
#define TESTS_MACHINE_MACHINE_H

#include "base/random.h"
#include "server/hub/hub.h"
#include "support/require.h"

enum {
    MACHINE_UNIX_TIME = 1800000000 /* when every machine is opened */
};

typedef struct machine_setup {
    uint64_t seed;
    double origin;       /* what the server's clock reads at first; a whole number */
    double jitter;       /* the most by which a thread is usually late, in seconds */
    double stall_chance; /* that it is seconds late */
    bool is_verbose;     /* shows the log */
    /* Each may be null. */
    void (*before_tick)(struct zone *zone);
    void (*after_tick)(struct zone *zone);
    void (*read_log)(const char *line);
} machine_setup;

/* A server's process. Start from all zeros. */
typedef struct machine_node {
    char name[16];                    /* for the log */
    double clock_offset;              /* as different computers' clocks differ */
    bool is_off_bus, is_off_database; /* the network between it and that service is cut */

    /* The machine's to set. */
    struct hub *hub; /* null while it does not run */
    bool is_in_cluster;
    bool is_frozen; /* as by SIGSTOP */
    bool is_killed; /* it is only being wound down, and nothing that it does gets out */
    bool is_woken;
    double poll_at;
} machine_node;

typedef struct machine_state {
    machine_setup setup;
    fr_random random;
    double now;            /* from 0 */
    double clock_error;    /* added to the time of day */
    double faulty_until;   /* the end of the latest stall or disk fault */
    machine_node *alone;   /* the server that machine_start_server runs */
    struct hub *hub;       /* its hub; null while it does not run */
    machine_node *running; /* whose code is being run; may be null */
    server_options options;
    char folder[64]; /* a real one, which is removed with its files when the machine closes */
    char database_path[80];
} machine_state;

extern machine_state machine;

void machine_open(machine_setup setup);
void machine_close(void);

/* Lets time pass. It ends early if a crash that was planned with disk_crash_after happens. */
void machine_run(double seconds);

/* What is due at one moment is called in the order that it was asked for. */
void machine_call_after(double delay, void (*call)(void *context), void *context);
void machine_cancel(const void *context);

/* The same for a node's own code, which waits while the node is frozen. */
void machine_call_on(machine_node *node, double delay, void (*call)(void *context), void *context);
void machine_set_frozen(machine_node *node, bool is_frozen);

/* How late a thread is this time. */
double machine_lateness(void);

/* Shows a line with the time, if the machine is verbose. */
__attribute__((format(printf, 1, 2))) void machine_log(const char *format, ...);

/*
 * threads.c. Blocks the job that calls it, in a cluster's node, while the rest of the machine runs.
 * Returns false at once anywhere else, or if the node is ending.
 */
bool machine_wait(double seconds);

/* server.c. False if it cannot reach a service. The options must outlast it. */
bool machine_start_node(machine_node *node, server_options *options);

/* As by SIGTERM, but it takes no time. Returns whether everyone was saved. */
bool machine_stop_node(machine_node *node);
void machine_kill_node(machine_node *node);

/* The same for one server alone, which starts with `machine.options`. */
void machine_start_server(void);

bool machine_stop_server(void);

/* As by kill -9 or, with `loses_power`, by pulling the plug. */
void machine_kill_server(bool loses_power);

static inline uint32_t draw_below(fr_random *random, size_t limit)
{
    return fr_random_below(random, (uint32_t)limit);
}

static inline double draw_between(fr_random *random, double least, double most)
{
    return least + (most - least) * draw_below(random, 1 << 24) / (1 << 24);
}

static inline bool draw_chance(fr_random *random, double chance)
{
    return draw_between(random, 0, 1) < chance;
}

#define DRAW_FROM(random, array) (array)[draw_below(random, COUNT_OF(array))]

#endif
