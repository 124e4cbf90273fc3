/* Finds a `refusal` that is never said, and a `condition` that asks for too high a level. */
#include "content/lint/lint.h"

#include "content/base/text.h"

#include <string.h>

/* The N of a condition that is just `level >= N`, or else 0. */
static double level_asked_for(const char *condition)
{
    static const char start[] = "level >= ";
    double level = 0;
    const char *end = strncmp(condition, start, strlen(start)) == 0
                          ? fr_text_read_number(condition + strlen(start), &level)
                          : NULL;
    return end && !*end ? level : 0;
}

void fr_lint_requirement(const fr_linter *lint, const fr_node *table)
{
    const char *condition = fr_node_get_text(table, "condition");
    if (!condition && !fr_node_get(table, "action")) {
        fr_lint_idle_key(lint, table, "refusal", "without a `condition` that could refuse");
    }
    int32_t highest = fr_lint_highest_level(lint);
    if (condition && highest > 0 && level_asked_for(condition) > highest &&
        !fr_lint_sets_flag(lint, "level")) {
        fr_report_warning(lint->loader, fr_lint_place(table, "condition"),
                          "no player can meet this: the world's highest level is %d", highest);
    }
}
