/* Runs the simulation over many seeds, each in a process of its own, so that none affects another.
 */
#include "soak/simulation.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    SECONDS_IN_HOUR = 3600,
    MAX_CPU_SECONDS = 120 /* for one seed, which then counts as hung */
};

static const char usage[] =
    "Usage: fray-soak [cluster] seeds FIRST COUNT   also fails unless everything counted happens\n"
    "       fray-soak [cluster] seconds SECONDS     from a seed that the time gives\n"
    "       fray-soak [cluster] hours HOURS         the same, for so much simulated time\n"
    "       fray-soak [cluster] seed SEED           prints what happens\n";

static bool is_cluster;
static simulation_state *totals; /* shared with each child */

static void add_to_totals(void)
{
    totals->seconds += simulation.seconds;
    for (int i = 0; i < COUNTER_COUNT; i++) {
        totals->counters[i] += simulation.counters[i];
    }
}

static void run_seed(uint64_t seed, bool is_verbose)
{
    simulation_setup setup = {.seed = seed, .is_verbose = is_verbose, .is_cluster = is_cluster};
    (is_cluster ? cluster_run : simulation_run)(setup);
    add_to_totals();
    if (!is_cluster) {
        uint64_t digest = simulation.digest;
        machine_log("that went well; its twin follows");
        setup.is_twin = true;
        simulation_run(setup);
        REQUIRE(simulation.digest == digest);
    }
    machine_log("that went well, and its digest is %016" PRIx64, simulation.digest);
}

static bool passes(uint64_t seed)
{
    int status = 0;
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_CPU_SECONDS, MAX_CPU_SECONDS});
        run_seed(seed, false);
        exit(EXIT_SUCCESS);
    }
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    if (status != 0) {
        printf("Seed %" PRIu64 " failed. To repeat it: ./dev soak %s--seed %" PRIu64 "\n", seed,
               is_cluster ? "cluster " : "", seed);
    }
    return status == 0;
}

static bool is_counted(int kind)
{
    return kind < COUNTER_FIRST_OF_CLUSTER || (kind < COUNTER_FIRST_OF_ALONE) == is_cluster;
}

/* Returns whether each has happened. */
static bool print_totals(uint64_t first, uint64_t count)
{
#define COUNTER_WORDS(name, words) words,
    static const char *const words[] = {COUNTERS(COUNTER_WORDS)};
    bool has_all = true;
    printf("%" PRIu64 " seeds from %" PRIu64 " passed, in %.1f simulated hours, with:\n", count,
           first, totals->seconds / SECONDS_IN_HOUR);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        if (is_counted(i)) {
            printf("%12" PRIu64 " %s\n", totals->counters[i], words[i]);
            has_all &= totals->counters[i] > 0;
        }
    }
    return has_all;
}

static bool run_seeds(uint64_t first, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        if (!passes(first + i)) {
            return false;
        }
    }
    return print_totals(first, count);
}

/* Until either limit is reached. */
static bool run_for(double real_seconds, double simulated_seconds)
{
    time_t start = time(NULL);
    uint64_t first = (uint64_t)start * 1000;
    uint64_t count = 0;
    for (; difftime(time(NULL), start) < real_seconds && totals->seconds < simulated_seconds;
         count++) {
        if (!passes(first + count)) {
            return false;
        }
    }
    print_totals(first, count);
    return true;
}

static bool read_number(const char *text, uint64_t *number)
{
    char *end = NULL;
    *number = strtoull(text, &end, 10);
    return end != text && *end == '\0';
}

int main(int argc, char **argv)
{
    is_cluster = argc > 1 && strcmp(argv[1], "cluster") == 0;
    argc -= is_cluster;
    argv += is_cluster;
    uint64_t number = 0;
    uint64_t count = 0;
    const char *mode = argc >= 3 && read_number(argv[2], &number) ? argv[1] : "";
    totals = mmap(NULL, sizeof *totals, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(totals != MAP_FAILED);
    if (argc == 4 && strcmp(mode, "seeds") == 0 && read_number(argv[3], &count)) {
        return run_seeds(number, count) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (argc == 3 && strcmp(mode, "seconds") == 0) {
        return run_for((double)number, INFINITY) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (argc == 3 && strcmp(mode, "hours") == 0) {
        return run_for(INFINITY, (double)number * SECONDS_IN_HOUR) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (argc == 3 && strcmp(mode, "seed") == 0) {
        run_seed(number, true);
        return EXIT_SUCCESS;
    }
    fputs(usage, stderr);
    return 2;
}
