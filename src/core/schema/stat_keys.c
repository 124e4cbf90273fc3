/* The keys and defaults of resources and derived stats. */
#include "base/sized.h"

#include "schema/builder.h"

/* clang-format off */

#define GIVEN fray_resource_def
#define COMPILED fr_resource
static const GIVEN resource_defaults = {.struct_size = sizeof(GIVEN), .max = 100, .start = FRAY_UNSET,
    .combat_regen = FRAY_SAME_REGEN};
static const fr_field resource_fields[] = {
    ID_ROW, NAME_ROW,
    {KEPT(color, "The colour of its bar, such as \"#c03020\"."), OF(TEXT)},
    {NUMBER(max, 0, LARGEST, "The base of the stat `ID_max`.")},
    {NUMBER(start, 0, LARGEST, "What it holds at first, and after a respawn or an evade; by default it is full."), OPTIONAL},
    {NUMBER(regen, -1e6, LARGEST, "Gained a second, or lost if negative: the base of the stat `ID_regen`.")},
    {NUMBER(combat_regen, -LARGEST, LARGEST, "The same in combat; by default `regen`.")},
    CUSTOM_ROW,
};
const fr_schema fr_resource_schema = {
    SCHEMA("resource", resource_fields, resource_defaults, "A pool of the world's own, such as rage. A creature has those that it lists in `resources`."),
    SIZED, CONVERTED, .link = fr_link_resource};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_stat_def
#define COMPILED fr_derived_stat
static const GIVEN stat_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field stat_fields[] = {
    ID_ROW,
    {KEY(formula, "Its base value, for each creature that does not give one of its own. Modifiers apply on top."), OF(CONDITION), RANGE(-LARGEST, LARGEST), .info.flags = FRAY_FIELD_FORMULA | FRAY_FIELD_REQUIRED, .site = FR_SITE_STAT},
    CUSTOM_ROW,
};
const fr_schema fr_stat_schema = {
    SCHEMA("stat", stat_fields, stat_defaults, "A stat, built in or new, that is worked out from others."),
    SIZED, CONVERTED, .link = fr_link_stat};
#undef GIVEN
#undef COMPILED

/* clang-format on */

void fray_resource_defaults_into(fray_resource_def *def, size_t size)
{
    fr_sized_start(def, size, &resource_defaults, sizeof *def);
}

void fray_stat_defaults_into(fray_stat_def *def, size_t size)
{
    fr_sized_start(def, size, &stat_defaults, sizeof *def);
}
