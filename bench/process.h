/* Other programs that a benchmark runs. They inherit the caller's CPU affinity. */
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

#include <stdio.h>
#include <sys/types.h>

typedef struct process {
    pid_t id;
    FILE *output; /* its standard output */
} process;

/*
 * Starts it in the source folder, adding its standard error to the file `log` unless that is null.
 * It is killed if the benchmark ends first.
 */
process process_start(const char *const *arguments, const char *log);

/* The CPU time of all its threads so far. */
double process_seconds(process child);

/* Sends it `signal_number` unless that is 0, and waits. Returns its exit status, or else -1. */
int process_finish(process child, int signal_number);

#endif
