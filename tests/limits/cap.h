/* A cap on memory and CPU time for each test. Work that grew faster than its input would pass it.
 */
#ifndef TESTS_LIMITS_CAP_H
#define TESTS_LIMITS_CAP_H

#include "support/test.h"

#include <sys/resource.h>

/* The sanitizers are slower, and reserve terabytes of addresses. */
#ifdef CAP_IS_SANITIZED
#define CAP_SLOWDOWN 10
#define CAP_BYTES(mebibytes) RLIM_INFINITY
#else
#define CAP_SLOWDOWN 1
#define CAP_BYTES(mebibytes) ((rlim_t)(mebibytes) << 20)
#endif

static inline void cap_resource(int resource, rlim_t most)
{
    struct rlimit limit;
    assert_int_equal(getrlimit(resource, &limit), 0);
    limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
    assert_int_equal(setrlimit(resource, &limit), 0);
}

/* From now on. Past the memory an allocation fails, and past the time the process is killed. */
static inline void cap(int mebibytes, int cpu_seconds)
{
    struct rusage used;
    (void)mebibytes;
    assert_int_equal(getrusage(RUSAGE_SELF, &used), 0);
    long spent = used.ru_utime.tv_sec + used.ru_stime.tv_sec + 2;
    cap_resource(RLIMIT_CPU, (rlim_t)(spent + (long)cpu_seconds * CAP_SLOWDOWN));
    cap_resource(RLIMIT_AS, CAP_BYTES(mebibytes));
}

#endif
