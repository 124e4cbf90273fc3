/* Plays the pinned scene from its content files, and checks or renews the hash. */
#include "fray/content.h"
#include "fray/world.h"
#include "pin/scene.h"
#include "support/require.h"

#include <inttypes.h>
#include <string.h>

static const char pin_path[] = FRAY_SOURCE_DIR "/tests/pin/pinned.txt";

static void describe(char *line, size_t size, const fray_defs *defs)
{
    uint64_t hash = scene_hash(defs);
    REQUIRE(hash != 0);
    snprintf(line, size, "simulation %" PRIu32 ": %016" PRIx64 "\n", fray_simulation_version(),
             hash);
}

static bool check(const fray_defs *defs)
{
    char pinned[64] = "";
    char played[64];
    FILE *file = fopen(pin_path, "r");
    REQUIRE(file != NULL && fgets(pinned, sizeof pinned, file) != NULL && fclose(file) == 0);
    describe(played, sizeof played, defs);
    if (strcmp(pinned, played) != 0) {
        printf("Pinned: %sPlayed: %s", pinned, played);
        puts("If a rule was meant to change, raise the simulation version and run ./dev pin.");
    }
    return strcmp(pinned, played) == 0;
}

static bool renew(const fray_defs *defs)
{
    char played[64];
    describe(played, sizeof played, defs);
    FILE *file = fopen(pin_path, "w");
    fputs(played, stdout);
    return file != NULL && fputs(played, file) >= 0 && fclose(file) == 0;
}

int main(int argc, char **argv)
{
    const char *verb = argc == 2 ? argv[1] : "";
    bool (*run)(const fray_defs *defs) = strcmp(verb, "check") == 0 ? check : NULL;
    run = strcmp(verb, "renew") == 0 ? renew : run;
    if (run == NULL) {
        fputs("Usage: fray-pin check | renew\n", stderr);
        return 2;
    }
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/tests/support/medley";
    fray_content *content = NULL;
    bool is_done =
        fray_content_load(&source, &content) == FRAY_OK && run(fray_content_defs(content));
    fray_content_print(content, stderr);
    fray_content_destroy(content);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
