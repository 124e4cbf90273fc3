/* Starts, times and ends other programs. */
#include "process.h"

#include "harness.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static _Noreturn void exec_child(const char *const *arguments, int output, const char *log)
{
    int errors =
        log == NULL ? STDERR_FILENO : open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && chdir(FRAY_SOURCE_DIR) == 0 &&
        dup2(output, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0) {
        execvp(arguments[0], (char *const *)arguments);
    }
    perror(arguments[0]);
    _exit(EXIT_FAILURE);
}

process process_start(const char *const *arguments, const char *log)
{
    int ends[2];
    bench_require(pipe2(ends, O_CLOEXEC) == 0, "cannot make a pipe");
    process child = {.id = fork()};
    if (child.id == 0) {
        exec_child(arguments, ends[1], log);
    }
    close(ends[1]);
    child.output = fdopen(ends[0], "r");
    bench_require(child.id > 0 && child.output != NULL, "cannot start a process");
    return child;
}

double process_seconds(process child)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    bench_require(clock_getcpuclockid(child.id, &clock) == 0 && clock_gettime(clock, &used) == 0,
                  "cannot read a process's CPU time");
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

int process_finish(process child, int signal_number)
{
    int status = 0;
    kill(child.id, signal_number);
    bench_require(waitpid(child.id, &status, 0) == child.id, "cannot wait for a process");
    (void)fclose(child.output);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
