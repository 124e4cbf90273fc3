/* Runs the simulation over many seeds, each in a process of its own, so that none affects another.
 */
#include "soak/simulation.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_CPU_SECONDS = 120 /* for one seed, which then counts as hung */
};

static const char usage[] =
    "Usage: fray-soak seeds FIRST COUNT   also fails unless everything counted happens\n"
    "       fray-soak seconds SECONDS     from a seed that the time gives\n"
    "       fray-soak seed SEED           prints what happens\n";

static uint64_t *totals; /* shared with each child */

static void run_with_twin(uint64_t seed, bool is_verbose)
{
    simulation_run((simulation_setup){.seed = seed, .is_verbose = is_verbose});
    simulation_state first = simulation;
    machine_log("that went well; its twin follows");
    simulation_run((simulation_setup){.seed = seed, .is_verbose = is_verbose, .is_twin = true});
    REQUIRE(simulation.digest == first.digest);
    machine_log("the digest of both is %016" PRIx64, first.digest);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        totals[i] += first.counters[i];
    }
}

static bool passes(uint64_t seed)
{
    int status = 0;
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_CPU_SECONDS, MAX_CPU_SECONDS});
        run_with_twin(seed, false);
        exit(EXIT_SUCCESS);
    }
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    if (status != 0) {
        printf("Seed %" PRIu64 " failed. To repeat it: ./dev soak --seed %" PRIu64 "\n", seed,
               seed);
    }
    return status == 0;
}

/* Returns whether each has happened. */
static bool print_totals(uint64_t first, uint64_t count)
{
#define COUNTER_WORDS(name, words) words,
    static const char *const words[] = {COUNTERS(COUNTER_WORDS)};
    bool has_all = true;
    printf("%" PRIu64 " seeds from %" PRIu64 " passed, with:\n", count, first);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        printf("%12" PRIu64 " %s\n", totals[i], words[i]);
        has_all &= totals[i] > 0;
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

static bool run_for(uint64_t seconds)
{
    uint64_t start = (uint64_t)time(NULL);
    uint64_t first = start * 1000;
    uint64_t count = 0;
    for (; (uint64_t)time(NULL) - start < seconds; count++) {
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
    uint64_t number = 0;
    uint64_t count = 0;
    const char *mode = argc >= 3 && read_number(argv[2], &number) ? argv[1] : "";
    totals = mmap(NULL, sizeof simulation.counters, PROT_READ | PROT_WRITE,
                  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(totals != MAP_FAILED);
    if (argc == 4 && strcmp(mode, "seeds") == 0 && read_number(argv[3], &count)) {
        return run_seeds(number, count) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (argc == 3 && strcmp(mode, "seconds") == 0) {
        return run_for(number) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (argc == 3 && strcmp(mode, "seed") == 0) {
        run_with_twin(number, true);
        return EXIT_SUCCESS;
    }
    fputs(usage, stderr);
    return 2;
}
