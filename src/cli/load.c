/* Loads a scenario, and says why if it cannot. */
#include "cli/load.h"

#include "cli/report.h"

const fray_scenario *cli_load_scenario(const fray_source *source, bool is_quiet,
                                       fray_content **content)
{
    fray_status status = fray_content_load(source, content);
    fflush(stdout); /* keeps results and diagnostics in order where they share a pipe */
    if (!is_quiet || status != FRAY_OK) {
        fray_content_print(*content, stderr);
    }
    const fray_scenario *scenario = fray_content_scenario(*content);
    if (status == FRAY_OK && !scenario) {
        cli_failure("%s is not a scenario: that is a TOML file with a [scenario] table",
                    source->path);
    } else if (status != FRAY_OK && status != FRAY_ERROR_CONTENT) {
        cli_failure("cannot load %s: %s", source->path, fray_status_name(status));
    }
    return scenario;
}
