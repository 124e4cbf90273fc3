/* fray schema: describes the keys of content, for editors and for people. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "fray/content.h"
#include "fray/schema.h"

static int write_json_schema(const char *name)
{
    for (int kind = 0; fray_schema_of((fray_kind)kind); kind++) {
        if (fray_id_compare(name, fray_kind_name((fray_kind)kind)) == 0) {
            fray_status status = fray_content_write_json_schema((fray_kind)kind, stdout);
            return status == FRAY_OK ? CLI_EXIT_OK : cli_failure("%s", fray_status_name(status));
        }
    }
    return cli_usage_error("schema", "there is no kind of definition called `%s`", name);
}

int schema_command(int argc, char **argv)
{
    bool as_markdown = false;
    const cli_option options[] = {
        {.name = "markdown",
         .help = "Print the reference of every key instead",
         .flag = &as_markdown},
    };
    const cli_syntax syntax = {
        .command = "schema",
        .operands = "[KIND]",
        .description =
            "Prints the JSON Schema of a world's files and scenarios, by which an editor completes "
            "keys.\n"
            "With a KIND, it is the schema of a file that is one definition, such as "
            "mobs/wolf.toml.\n"
            "The kinds are ability, aura, archetype, mob, class, item, zone and dialogue.",
        .examples = "fray schema > fray.schema.json\nfray schema mob > mob.schema.json",
        .options = options,
        .option_count = CLI_COUNT(options),
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    if (!as_markdown) {
        return write_json_schema(arguments.count ? arguments.operands[0] : "world");
    }
    if (arguments.count) {
        return cli_usage_error("schema", "--markdown covers every kind, and takes no KIND");
    }
    fray_status status = fray_content_write_reference(stdout);
    return status == FRAY_OK ? CLI_EXIT_OK : cli_failure("%s", fray_status_name(status));
}
