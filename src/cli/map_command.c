/* fray map: shows what was recognised in a Tiled map. */
#include "cli/commands.h"
#include "cli/map/views.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/report.h"
#include "fray/defs.h"

typedef struct map_request {
    const char *path;
    const char *zone;
    const char *svg_path;
    bool as_json;
} map_request;

static bool save_svg(const fray_map *map, const char *path)
{
    const cli_file_kind picture = {"a picture from `fray map`", MAP_SVG_SIGNATURE};
    FILE *out = cli_may_write(path, picture) ? cli_open_output(path) : NULL;
    if (!out) {
        return false;
    }
    map_write_svg(map, out);
    return cli_close_output(out, path);
}

static int show(const fray_content *content, const map_request *request)
{
    const fray_defs *defs = fray_content_defs(content);
    if (!request->zone && fray_defs_count(defs, FRAY_KIND_ZONE) != 1) {
        return cli_usage_error("map", "%s is not a Tiled map; for a zone of a world, give --zone",
                               request->path);
    }
    fray_def zone = request->zone ? fray_defs_find(defs, FRAY_KIND_ZONE, request->zone) : 1;
    const fray_map *map = fray_content_map(content, zone);
    if (!map) {
        return zone ? cli_failure("the zone `%s` has no `map`",
                                  fray_defs_id(defs, FRAY_KIND_ZONE, zone))
                    : cli_failure("there is no zone `%s` in %s", request->zone, request->path);
    }
    if (request->svg_path && !save_svg(map, request->svg_path)) {
        return CLI_EXIT_FAILURE;
    }
    if (!request->as_json) {
        map_write_text(map, stdout);
    } else if (!map_write_json(map, stdout)) {
        return cli_failure("cannot write the report");
    }
    return CLI_EXIT_OK;
}

int map_command(int argc, char **argv)
{
    map_request request = {0};
    const cli_option options[] = {
        {.name = "json", .help = "Print it as JSON", .flag = &request.as_json},
        {.name = "svg",
         .value = "OUT",
         .help = "Also draw it into a file",
         .text = &request.svg_path},
        {.name = "zone",
         .value = "ID",
         .help = "With a world for FILE: read this zone's map, by the zone's own names",
         .text = &request.zone},
    };
    const cli_syntax syntax = {
        .command = "map",
        .operands = "FILE",
        .description =
            "Shows the walls, start, spawners, warps and doors recognised in a Tiled map.",
        .examples = "fray map glade.tmx --svg glade.svg\nfray map myworld --zone glade",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    fray_source source = fray_source_defaults();
    source.path = request.path = arguments.operands[0];
    fray_content *content = NULL;
    fray_status status = fray_content_load(&source, &content);
    if (!content) {
        return cli_failure("cannot load %s: %s", source.path, fray_status_name(status));
    }
    fray_content_print(content, stderr);
    int result = status == FRAY_OK ? show(content, &request) : CLI_EXIT_FAILURE;
    fray_content_destroy(content);
    return result;
}
