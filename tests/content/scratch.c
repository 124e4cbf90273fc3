/* A temporary folder to work in, and commands to run there. */
#include "content/scratch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int scratch_enter(void **state)
{
    const char *parent = getenv("TMPDIR");
    char *folder =
        strdup(text_of("%s/fray test XXXXXX", parent && *parent == '/' ? parent : "/tmp"));
    *state = folder;
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

int scratch_leave(void **state)
{
    int result =
        chdir("/") == 0 && setenv("SCRATCH", *state, 1) == 0 ? system("rm -r \"$SCRATCH\"") : -1;
    free(*state);
    return result;
}

void scratch_append(const char *path, const char *text)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(text_of("%.*s", (int)(slash - path), path), 0777);
    }
    FILE *file = fopen(path, "ab");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

char *scratch_read(FILE *stream)
{
    assert_non_null(stream);
    char *text = NULL;
    size_t size = 0;
    FILE *copy = open_memstream(&text, &size);
    for (int byte = fgetc(stream); byte != EOF; byte = fgetc(stream)) {
        fputc(byte, copy);
    }
    assert_int_equal(fclose(copy), 0);
    return text;
}

command_result scratch_run(const char *programs, const char *command)
{
    static char *output;
    assert_int_equal(setenv("PROGRAMS", programs, 1), 0);
    FILE *pipe = popen(text_of("PATH=\"$PROGRAMS:$PATH\"; %s", command), "r");
    free(output);
    output = scratch_read(pipe);
    int status = pclose(pipe);
    assert_true(WIFEXITED(status));
    return (command_result){WEXITSTATUS(status), output};
}
