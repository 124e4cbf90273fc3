#include "zone/defeats.h"

#include "base/text.h"
#include "combat/death.h"
#include "fray/zone_state.h"
#include "zone/zone.h"

typedef struct flag_name {
    char text[FRAY_MAX_NAME_LENGTH + 1];
} flag_name;

static flag_name flag_of(const fray_world *world, const fr_creature *def)
{
    flag_name name;
    fr_text text = fr_text_over(name.text, sizeof name.text);
    fr_text_add(&text, FRAY_DEFEATED_PREFIX);
    fr_text_add(&text, fray_defs_id(world->defs, FRAY_KIND_MOB, def->number));
    return name;
}

static bool is_counted(const fray_world *world, fr_index index)
{
    return index != FR_NOBODY && fr_stays_dead(world, index);
}

bool fr_is_defeated(const fray_world *world, const fr_creature *def)
{
    return fr_kind_stays_dead(world, def) && fr_zone_flag_get(world, flag_of(world, def).text) > 0;
}

bool fr_defeat_flag_counts(const fray_world *world, const char *flag, fr_index index)
{
    return is_counted(world, index) &&
           fray_id_compare(flag, flag_of(world, fr_def_of(world, index)).text) == 0;
}

void fr_defeats_count(fray_world *world)
{
    size_t count = 0;
    (void)fray_world_events(world, &count);
    for (size_t i = 0; world->zone->lockout > 0 && i < count; i++) {
        /* Setting a flag emits an event, which may move the others. */
        const fray_event *event = &fray_world_events(world, NULL)[i];
        fr_index dead =
            event->type == FRAY_EVENT_DEATH ? fr_index_of(world, event->target) : FR_NOBODY;
        if (is_counted(world, dead)) {
            flag_name flag = flag_of(world, fr_def_of(world, dead));
            fr_zone_flag_set(world, flag.text, fr_zone_flag_get(world, flag.text) + 1);
        }
    }
}
