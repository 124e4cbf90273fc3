/*
 * Follows docs/tutorial.md. A `toml` block is added to the file that its first line names. In a
 * `console` block each command is run, and must print the lines shown under it.
 */
#include "content/scratch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct reader {
    const char *output; /* what is left of the latest command's */
    int status;
    bool shows_failure;
    int command_count;
} reader;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A command fails exactly when the page shows it failing. */
static void finish_command(reader *page)
{
    assert_int_equal(page->status, page->shows_failure);
    page->status = 0;
    page->shows_failure = false;
}

static void run_command(reader *page, const char *command)
{
    finish_command(page);
    if (starts_with(command, "cd ")) {
        assert_int_equal(chdir(command + strlen("cd ")), 0);
        return;
    }
    command_result result = scratch_run(FRAY_PROGRAM_FOLDER, text_of("exec 2>&1; %s", command));
    page->output = result.output;
    page->status = result.status;
    page->command_count++;
}

static void follow_console(reader *page, char *block)
{
    char *rest = NULL;
    for (char *line = strtok_r(block, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (starts_with(line, "$ ")) {
            run_command(page, line + 2);
        } else if (strcmp(line, "...") != 0) {
            const char *found = strstr(page->output, line);
            if (!found) {
                fail_msg("the tutorial shows\n%s\nwhere the command goes on\n%s", line,
                         page->output);
                return;
            }
            page->output = found + strlen(line);
            page->shows_failure |= strstr(line, "error:") || strstr(line, "FAIL");
        }
    }
    finish_command(page);
}

static void follow_toml(const char *block)
{
    assert_true(starts_with(block, "# "));
    int length = (int)strcspn(block, "\n");
    scratch_append(text_of("%.*s", length - 2, block + 2), block);
}

TEST(every_step_of_the_tutorial_works)
{
    FILE *file = fopen(FRAY_SOURCE_DIR "/docs/tutorial.md", "rb");
    char *text = scratch_read(file);
    fclose(file);
    reader page = {.output = ""};
    for (char *fence = strstr(text, "\n```"); fence; fence = strstr(fence, "\n```")) {
        char *block = strchr(fence + 1, '\n') + 1;
        char *end = strstr(block, "```");
        *end = '\0';
        if (starts_with(fence, "\n```toml")) {
            follow_toml(block);
        } else if (starts_with(fence, "\n```console")) {
            follow_console(&page, block);
        }
        fence = end + 1;
    }
    free(text);
    assert_true(page.command_count >= 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_step_of_the_tutorial_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
