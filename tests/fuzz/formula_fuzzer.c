/* Formulas. One text is tried in each key that takes one, and the world is then played at random.
 */
#include "fuzz/fuzz.h"

#include "memory/buffer.h"
#include "memory/heap.h"

#include <string.h>

/* What comes before the formula, and after it. The first byte of an input picks a row. */
static const char *const places[][2] = {
    {"[ability.strike]\neffects = [{ type = 'damage', amount = ", " }]"},
    {"[ability.strike]\neffects = [{ type = 'knockback', distance = ", " }]"},
    {"[ability.strike]\neffects = [{ type = 'summon', mob = 'imp', duration = 1, count = ", " }]"},
    {"[ability.strike]\neffects = [{ type = 'restore', resource = 'rage', amount = ", " }]"},
    {"[ability.strike]\ncharges = 2\ncooldown = ", ""},
    {"[ability.strike]\ncast_time = ", ""},
    {"[ability.strike]\ncost.rage = ", ""},
    {"[aura.mark]\nduration = ", ""},
    {"[aura.mark]\neffects = [{ type = 'stat', stat = 'hp_max', percent = ", " }]"},
    {"[aura.mark]\neffects = [{ type = 'slow', magnitude = ", " }]"},
    {"[aura.mark]\ntriggers = [{ on = 'hit', action = 'heal', chance = ", " }]"},
    {"[stat.hp_max]\nformula = ", ""},
    {"[world.formulas]\nhit = ", ""},
    {"[world.formulas]\nmitigation = ", ""},
    {"[world.formulas]\nthreat = ", ""},
    {"[[world.outcomes]]\nid = 'block'\nchance = 0.5\ndamage = ", ""},
};

static const char scene[] =
    "[resource.rage]\n"
    "[zone.pit]\nsize = [6, 6]\nspawners = [{ mob = 'wolf', count = 2 }]\n"
    "[mob.imp]\n"
    "[mob.wolf]\ntemper = 'aggressive'\nresources = ['rage']\nabilities = ['strike', 'jab']\n"
    "[ability.jab]\ncooldown = 1\n"
    "effects = [{ type = 'damage', amount = 5 }, { type = 'aura', aura = 'mark' }]\n";

bool fuzz_one(const uint8_t *data, size_t size)
{
    if (size == 0 || memchr(data, '"', size) != NULL) {
        return false;
    }
    const char *const *place = places[data[0] % COUNT_OF(places)];
    buffer text = {0};
    buffer_print(&text, "%s%s%s\"%.*s\"%s\n", scene,
                 strstr(place[0], "aura.mark") ? "" : "[aura.mark]\n", place[0], (int)size - 1,
                 (const char *)data + 1, place[1]);
    fray_content *content = fuzz_load("world.toml", text.data, text.size);
    buffer_free(&text);
    const fray_defs *defs = fray_content_defs(content);
    fray_world_def def = fuzz_world_def(defs);
    fray_world *world = NULL;
    if (defs != NULL && fray_world_create(&def, &world) == FRAY_OK) {
        fuzz_exercise(world, 30);
    }
    fray_world_destroy(world);
    fray_content_destroy(content);
    return defs != NULL;
}

static void add_seed(size_t place, const char *formula)
{
    buffer seed = {0};
    buffer_print(&seed, "%c%s", (int)(COUNT_OF(places) * 4 + place), formula);
    fuzz_add_seed(seed.data, seed.size);
    buffer_free(&seed);
}

void fuzz_sow(void)
{
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        add_seed(i, "clamp(sqrt(self.armor + 4), floor(0.5), ceil(self.rage_max / 7)) * 1e9");
        add_seed(i, "1 / 0 if self.power else -1e9");
    }
    add_seed(0, "roll(-1e9, 1e9) * random() + target.faces(self) + self.rage + pl - stamina");
    add_seed(10, "event.amount / 10 if event.school == 'fire' or event.critical else random()");
    add_seed(13, "amount * 400 / (400 + resistance) + (event.ability == 'jab')");
}
