/* `fray compile`: writes a world as one file, for games that link only the core. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/report.h"
#include "fray/content.h"
#include "fray/save.h"

static bool write_file(const fray_buffer *compiled, const char *path)
{
    const cli_file_kind kind = {"a compiled world", "FRYD"};
    FILE *out = cli_may_write(path, kind) ? cli_open_output(path) : NULL;
    if (!out) {
        return false;
    }
    fwrite(compiled->data, 1, compiled->size, out);
    return cli_close_output(out, path);
}

static int compile(const fray_source *source, const char *path)
{
    fray_content *content = NULL;
    fray_buffer compiled = {0};
    fray_status status = fray_content_load(source, &content);
    fray_content_print(content, stderr);
    if (status == FRAY_OK) {
        status = fray_defs_save(fray_content_defs(content), &compiled);
    }
    if (status != FRAY_OK && status != FRAY_ERROR_CONTENT) {
        cli_failure("cannot compile %s: %s", source->path, fray_status_name(status));
    }
    bool is_written = status == FRAY_OK && write_file(&compiled, path);
    fray_buffer_free(&compiled);
    fray_content_destroy(content);
    return is_written ? CLI_EXIT_OK : CLI_EXIT_FAILURE;
}

int compile_command(int argc, char **argv)
{
    cli_list overrides = {0};
    const cli_option options[] = {
        {"set", 0, "KEY=VALUE", "Change a value of the content; may be repeated",
         .list = &overrides},
    };
    const cli_syntax syntax = {
        .command = "compile",
        .operands = "WORLD OUT",
        .description =
            "Writes a world's definitions and terrain as one file, which a game loads with\n"
            "fray_defs_load, or Content.LoadCompiled in C#. That needs only the core library, on\n"
            "any platform. Art is left out.",
        .examples = "fray compile myworld myworld.frayworld",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 2,
        .max_operands = 2,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    fray_source source = fray_source_defaults();
    source.path = arguments.operands[0];
    source.overrides = overrides.items;
    source.override_count = overrides.count;
    return compile(&source, arguments.operands[1]);
}
