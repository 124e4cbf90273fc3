/* What the keys of an instanced zone need of each other, and of the rest of the content. */
#include "schema/builder.h"

static bool is_instance(const fr_builder *builder, fray_def zone)
{
    return fray_defs_zone(builder->defs, zone)->instance != FRAY_INSTANCE_NONE;
}

static void require_instance(fr_builder *builder, const char *key, bool is_given)
{
    if (is_given) {
        fr_report_problem(builder, key, "`%s` is about a zone's copies, so it needs `instance`",
                          key);
    }
}

static void check_instance(fr_builder *builder, const fray_zone_def *def, fray_def number)
{
    if (def->instance == FRAY_INSTANCE_OVERFLOW && def->max_players == 0) {
        fr_report_problem(builder, "instance",
                          "`instance = \"overflow\"` needs `max_players`, to say when a copy is "
                          "full");
    }
    if (def->instance == FRAY_INSTANCE_OVERFLOW && def->lockout != 0) {
        fr_report_problem(builder, "lockout",
                          "`lockout` needs `instance = \"party\"`: strangers share an overflow "
                          "copy");
    }
    if (def->instance == FRAY_INSTANCE_PARTY &&
        number == fr_max(fr_defs_settings(builder->defs)->start_zone, 1)) {
        fr_report_problem(builder, "instance",
                          "the start zone cannot have `instance = \"party\"`, since those who are "
                          "refused a copy need somewhere to go: set the world's `start_zone` to "
                          "another");
    }
    if (def->saved_count > 0) {
        fr_report_problem(builder, "saved",
                          "each copy of an instance has its own flags, so none can be `saved`");
    }
}

/* An NPC belongs to no party, and each copy would send out one of its own. */
static void check_schedule(fr_builder *builder, fray_def here, fray_def mob)
{
    const fr_creature *def = fr_defs_creature(builder->defs, FRAY_KIND_MOB, mob);
    for (size_t i = 0; i < def->schedule_count; i++) {
        fray_def there = def->schedule[i].location ? def->schedule[i].location->zone : 0;
        if (there && there != here && (is_instance(builder, here) || is_instance(builder, there))) {
            bool leads_in = is_instance(builder, there);
            fr_report_problem(builder, NULL,
                              "the schedule of `%s` leads %s the instance `%s`, and NPCs cannot "
                              "enter or leave one",
                              fray_defs_id(builder->defs, FRAY_KIND_MOB, mob),
                              leads_in ? "into" : "out of",
                              fray_defs_id(builder->defs, FRAY_KIND_ZONE, leads_in ? there : here));
            return;
        }
    }
}

void fr_link_instance(fr_builder *builder, fray_zone_def *def, const fr_zone *zone)
{
    fray_def number = (fray_def)builder->index + 1;
    if (def->instance == FRAY_INSTANCE_NONE) {
        require_instance(builder, "max_players", def->max_players != 0);
        require_instance(builder, "keep_empty", def->keep_empty != FRAY_UNSET);
        require_instance(builder, "lockout", def->lockout != 0);
    } else {
        check_instance(builder, def, number);
        def->keep_empty = def->keep_empty == FRAY_UNSET ? FRAY_KEEP_EMPTY : def->keep_empty;
    }
    for (size_t i = 0; i < zone->spawner_count; i++) {
        fr_builder_enter(builder, "spawners", 0);
        fr_builder_enter(builder, NULL, i);
        if (zone->spawners[i].mob) {
            check_schedule(builder, number, zone->spawners[i].mob);
        }
        fr_builder_leave(builder);
        fr_builder_leave(builder);
    }
}
