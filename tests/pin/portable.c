/* Prints the pinned scene's hash, using only the core. tests/platforms runs it on other platforms.
 */
#include "fray/save.h"
#include "pin/scene.h"
#include "support/require.h"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    static char compiled[1 << 20];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("Usage: portable COMPILED_WORLD\n", stderr);
        return 2;
    }
    size_t size = fread(compiled, 1, sizeof compiled, file);
    fclose(file);
    fray_defs *defs = NULL;
    REQUIRE(fray_defs_load(compiled, size, NULL, &defs) == FRAY_OK);
    printf("simulation %" PRIu32 ": %016" PRIx64 "\n", fray_simulation_version(), scene_hash(defs));
    fray_defs_destroy(defs);
    return 0;
}
