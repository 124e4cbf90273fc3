/* Starts the program with its output going to temporary files. */
#include "tools/program.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_ARGUMENTS = 32,
    OUTPUT_SIZE = 1 << 20
};

static const char *read_into(char text[OUTPUT_SIZE], FILE *file)
{
    rewind(file);
    size_t size = fread(text, 1, OUTPUT_SIZE, file);
    assert_true(size < OUTPUT_SIZE);
    text[size] = 0;
    fclose(file);
    return text;
}

const char *program_read(FILE *file)
{
    static char text[OUTPUT_SIZE];
    assert_non_null(file);
    return read_into(text, file);
}

static void become_program(const char *arguments, FILE *out, FILE *err)
{
    char line[4096];
    snprintf(line, sizeof line, "fray %s", arguments);
    char *words[MAX_ARGUMENTS + 1] = {strtok(line, " ")};
    for (int i = 1; i < MAX_ARGUMENTS; i++) {
        words[i] = strtok(NULL, " ");
    }
    if (dup2(fileno(out), STDOUT_FILENO) >= 0 && dup2(fileno(err), STDERR_FILENO) >= 0 &&
        chdir(FRAY_SOURCE_DIR "/tests/tools/data") == 0) {
        execv(FRAY_PROGRAM, words);
    }
    _exit(127);
}

outcome program_run(const char *arguments)
{
    static char texts[2][OUTPUT_SIZE];
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    assert_true(out && err);
    pid_t child = fork();
    if (child == 0) {
        become_program(arguments, out, err);
    }
    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
    outcome result = {WEXITSTATUS(status), read_into(texts[0], out), read_into(texts[1], err)};
    assert_null(strstr(result.err, "Sanitizer"));
    return result;
}

const json_t *json_at(const json_t *root, const char *path)
{
    char steps[256];
    snprintf(steps, sizeof steps, "%s", path);
    for (const char *step = strtok(steps, "/"); step; step = strtok(NULL, "/")) {
        root = json_is_array(root) ? json_array_get(root, strtoul(step, NULL, 10))
                                   : json_object_get(root, step);
    }
    if (!root) {
        fail_msg("there is no %s", path);
    }
    return root;
}
