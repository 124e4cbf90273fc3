/*
 * The simulated clock and its timers, the log, and cheap stand-ins for password hashes and random
 * bytes.
 */
#include "machine/machine.h"

#include "machine/database_server.h"
#include "machine/disk.h"
#include "machine/nats.h"
#include "machine/network.h"
#include "memory/heap.h"
#include "server/base/log.h"

#include <dirent.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct timer {
    double time; /* infinity if it fell due while its node was frozen */
    machine_node *node;
    void (*call)(void *context);
    void *context;
} timer;

machine_state machine;

static timer *timers; /* the soonest last */
static size_t timer_count, timer_capacity;

/* Moments are whole binary fractions, so that adding the clock's origin rounds nothing. */
static double moment_after(double delay)
{
    return machine.now + ceil(fmax(delay, 0) * 65536) / 65536;
}

void machine_call_on(machine_node *node, double delay, void (*call)(void *context), void *context)
{
    timer added = {moment_after(delay), node, call, context};
    HEAP_RESERVE(timers, timer_capacity, timer_count + 1);
    size_t index = timer_count++;
    for (; index > 0 && timers[index - 1].time <= added.time; index--) {
        timers[index] = timers[index - 1];
    }
    timers[index] = added;
}

void machine_call_after(double delay, void (*call)(void *context), void *context)
{
    machine_call_on(NULL, delay, call, context);
}

/* Its threads wake in any order. */
void machine_set_frozen(machine_node *node, bool is_frozen)
{
    const double spread = 0.01;
    node->is_frozen = is_frozen;
    for (size_t i = 0; !is_frozen && i < timer_count && isinf(timers[i].time);) {
        timer held = timers[i];
        if (held.node == node) {
            memmove(timers + i, timers + i + 1, (--timer_count - i) * sizeof *timers);
            machine_call_on(node, draw_between(&machine.random, 0, spread), held.call,
                            held.context);
        } else {
            i++;
        }
    }
}

void machine_cancel(const void *context)
{
    size_t kept = 0;
    for (size_t i = 0; i < timer_count; i++) {
        if (timers[i].context != context) {
            timers[kept++] = timers[i];
        }
    }
    timer_count = kept;
}

void machine_run(double seconds)
{
    double end = moment_after(seconds);
    while (timer_count > 0 && timers[timer_count - 1].time <= end) {
        timer due = timers[--timer_count];
        machine.now = fmax(machine.now, due.time);
        if (due.node != NULL && due.node->is_frozen) {
            machine_call_on(due.node, INFINITY, due.call, due.context);
            continue;
        }
        machine.running = due.node;
        due.call(due.context);
        machine.running = NULL;
        if (disk_has_crashed()) {
            return;
        }
    }
    machine.now = fmax(machine.now, end);
}

double machine_lateness(void)
{
    double lateness = draw_between(&machine.random, 0, machine.setup.jitter);
    if (draw_chance(&machine.random, machine.setup.stall_chance)) {
        lateness += draw_between(&machine.random, 0, 6);
        machine.faulty_until = fmax(machine.faulty_until, machine.now + lateness);
        machine_log("a thread stalls for %.1f s", lateness);
    }
    return lateness;
}

double clock_now(void)
{
    double offset = machine.running != NULL ? machine.running->clock_offset : 0;
    return machine.setup.origin + offset + machine.now;
}

double clock_unix_time(void)
{
    return MACHINE_UNIX_TIME + machine.now + machine.clock_error;
}

/* A node that is ending must not hold the others up, so only its own clock moves. */
void clock_sleep(double seconds)
{
    if (machine.running == NULL || !machine.running->is_in_cluster) {
        machine.now = moment_after(seconds);
    } else if (!machine_wait(seconds)) {
        machine.running->clock_offset += seconds;
    }
}

void machine_log(const char *format, ...)
{
    if (machine.setup.is_verbose && (machine.running == NULL || !machine.running->is_killed)) {
        va_list arguments;
        va_start(arguments, format);
        fprintf(stderr, "%8.3f ", machine.now);
        if (machine.running != NULL && machine.running->name[0] != '\0') {
            fprintf(stderr, "[%s] ", machine.running->name);
        }
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
        va_end(arguments);
    }
}

void log_line(log_level level, const char *format, ...)
{
    buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&line, format, arguments);
    va_end(arguments);
    machine_log("log%s: %s", level == LOG_LEVEL_ERROR ? " error" : "", buffer_text(&line));
    if (machine.setup.read_log != NULL) {
        machine.setup.read_log(buffer_text(&line));
    }
    buffer_free(&line);
}

void log_report(const char *lines)
{
    if (lines[0] != '\0') {
        machine_log("log: %s", lines);
    }
}

bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE])
{
    uint8_t digest[crypto_generichash_BYTES];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)password, strlen(password), NULL, 0);
    sodium_bin2hex(hash, PASSWORD_HASH_SIZE, digest, sizeof digest);
    return true;
}

password_verdict password_verify(const char *password, const char hash[PASSWORD_HASH_SIZE])
{
    char fresh[PASSWORD_HASH_SIZE];
    password_hash(password, fresh);
    return strcmp(fresh, hash) == 0 ? PASSWORD_RIGHT : PASSWORD_WRONG;
}

static uint32_t draw_word(void)
{
    return draw_below(&machine.random, UINT32_MAX);
}

static void draw_bytes(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)draw_word();
    }
}

void machine_open(machine_setup setup)
{
    static randombytes_implementation seeded = {.random = draw_word, .buf = draw_bytes};
    REQUIRE(randombytes_set_implementation(&seeded) == 0 && sodium_init() >= 0);
    machine = (machine_state){
        .setup = setup,
        .random = {setup.seed},
        .options = server_defaults(),
        .folder = "/tmp/fray-machine-XXXXXX",
    };
    REQUIRE(mkdtemp(machine.folder) != NULL);
    snprintf(machine.database_path, sizeof machine.database_path, "%s/game.db", machine.folder);
    disk_open();
}

static void remove_folder(void)
{
    DIR *folder = heap_required(opendir(machine.folder));
    for (const struct dirent *entry = NULL; (entry = readdir(folder)) != NULL;) {
        unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
    rmdir(machine.folder);
}

void machine_close(void)
{
    REQUIRE(machine.hub == NULL);
    network_close();
    nats_close();
    database_server_close();
    disk_close();
    remove_folder();
    timer_count = 0;
}
