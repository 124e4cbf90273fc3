/* What the schema alone cannot check or work out about zones and settings. */
#include "schema/builder.h"

void fr_link_rect(fr_builder *builder, void *given, void *compiled)
{
    const fr_box *rect = compiled;
    (void)given;
    if (rect->x_min > rect->x_max || rect->y_min > rect->y_max) {
        fr_report_problem(
            builder, NULL,
            "a rectangle is [x_min, y_min, x_max, y_max], and here a minimum is the greater");
    } else if (rect->height_min > rect->height_max) {
        fr_report_problem(builder, NULL, "a rectangle's `height_min` is above its `height_max`");
    }
}

/* A `number` of 0 is any zone. */
static bool is_host_zone(const fray_defs *defs, fray_def number)
{
    bool is_host = number && fray_defs_zone(defs, number)->movement == FRAY_MOVEMENT_HOST;
    for (fray_def each = 1; !number && !is_host && fray_defs_zone(defs, each); each++) {
        is_host = is_host_zone(defs, each);
    }
    return is_host;
}

void fr_link_location(fr_builder *builder, void *given, void *compiled)
{
    const fr_location *location = compiled;
    fray_def here = builder->kind == FRAY_KIND_ZONE ? (fray_def)builder->index + 1 : 0;
    (void)given;
    if ((location->x < 0 || location->y < 0) &&
        !is_host_zone(builder->defs, location->zone ? location->zone : here)) {
        fr_report_problem(builder, NULL,
                          "a negative place needs a zone with `movement = \"host\"`");
    }
}

void fr_link_spawner(fr_builder *builder, void *given, void *compiled)
{
    fr_spawner *spawner = compiled;
    (void)given;
    if (spawner->respawn < 0) {
        fr_time own = spawner->mob
                          ? fr_defs_creature(builder->defs, FRAY_KIND_MOB, spawner->mob)->respawn
                          : -1;
        spawner->respawn = own >= 0 ? own : fr_defs_settings(builder->defs)->mob_respawn;
    }
}

static void copy_tiles(fr_builder *builder, fray_zone_def *def, fr_zone *zone)
{
    size_t count = (size_t)zone->width * (size_t)zone->height;
    uint8_t *tiles = fr_store_allocate(&builder->defs->store, count, 1);
    if (!tiles) {
        return;
    }
    zone->tiles = def->tiles = memcpy(tiles, def->tiles, count);
    for (size_t i = 0; i < count; i++) {
        if (tiles[i] > FRAY_TILE_LOW) {
            fr_report_problem(builder, NULL, "tile %zu is %d, which is no fray_tile", i, tiles[i]);
            return;
        }
    }
}

static bool has_heights(const fr_box *region)
{
    return region &&
           (region->height_min != -FR_MAX_COORDINATE || region->height_max != FR_MAX_COORDINATE);
}

/* The key of a place in the zone that gives a height, or null. */
static const char *key_with_height(const fr_zone *zone)
{
    for (const fr_spawner *spawner = zone->spawners;
         spawner && spawner < zone->spawners + zone->spawner_count; spawner++) {
        bool has_height = has_heights(spawner->region);
        for (size_t i = 0; i < spawner->patrol_count; i++) {
            has_height = has_height || spawner->patrol[i].height != 0;
        }
        if (has_height) {
            return "spawners";
        }
    }
    for (size_t i = 0; i < zone->warp_count; i++) {
        if (has_heights(zone->warps[i].region)) {
            return "warps";
        }
    }
    return zone->start && zone->start->height != 0 ? "start" : NULL;
}

static void link_grid(fr_builder *builder, fray_zone_def *def, fr_zone *zone)
{
    if (zone->width != def->width || zone->height != def->height) {
        return; /* out of range, and reported */
    }
    if (def->tiles) {
        copy_tiles(builder, def, zone);
    }
    fr_link_zone_doors(builder, def, zone);
    const fr_position *start = zone->start;
    if (start && (start->x < 0 || start->y < 0 || start->x > zone->width * FR_TILE ||
                  start->y > zone->height * FR_TILE)) {
        fr_report_problem(builder, "start", "`start` lies outside the zone, which is %d by %d",
                          zone->width, zone->height);
    }
    const char *key = key_with_height(zone);
    if (key) {
        fr_report_problem(builder, key, "`%s` gives a height, which needs `movement = \"host\"`",
                          key);
    }
}

static void link_host_zone(fr_builder *builder, fray_zone_def *def, const fr_zone *zone)
{
    if (def->tiles || def->width || def->height) {
        fr_report_problem(builder, "movement", "a host zone has no size and no tiles");
        def->tiles = NULL;
    }
    for (size_t i = 0; i < zone->spawner_count; i++) {
        const fr_spawner *spawner = &zone->spawners[i];
        if (!spawner->region && spawner->mob &&
            !fr_defs_creature(builder->defs, FRAY_KIND_MOB, spawner->mob)->home) {
            fr_builder_enter(builder, "spawners", 0);
            fr_builder_enter(builder, NULL, i);
            fr_report_problem(builder, NULL,
                              "a host zone has no size, so this spawner needs a `region`");
            fr_builder_leave(builder);
            fr_builder_leave(builder);
        }
    }
}

void fr_link_zone(fr_builder *builder, void *given, void *compiled)
{
    fr_zone *zone = compiled;
    if (zone->movement == FRAY_MOVEMENT_HOST) {
        link_host_zone(builder, given, zone);
        fr_link_zone_doors(builder, given, zone);
    } else {
        link_grid(builder, given, zone);
    }
    fr_link_instance(builder, given, zone);
    int64_t population = 0;
    for (size_t i = 0; i < zone->spawner_count; i++) {
        population += zone->spawners[i].count;
    }
    if (population > FRAY_MAX_ENTITIES) {
        fr_report_problem(builder, "spawners",
                          "the spawners pass the limit of %d entities in a zone",
                          FRAY_MAX_ENTITIES);
    }
}

static void set_built_in_emotions(fr_emotion emotion[FR_EMOTION_COUNT])
{
    for (int i = 0; i < FR_EMOTION_COUNT; i++) {
        emotion[i] = (fr_emotion){.emotion = (fray_emotion)i,
                                  .damage = FR_ONE,
                                  .defence = FR_ONE,
                                  .accuracy = FR_ONE,
                                  .speed = FR_ONE,
                                  .hp_regen = FR_ONE,
                                  .detection = FR_ONE,
                                  .aggro_range = FR_ONE,
                                  .reaction_time = FR_ONE,
                                  .flee_at = FR_PERCENT(25)};
    }
    emotion[FRAY_EMOTION_ALERT].detection = FR_PERCENT(150);
    emotion[FRAY_EMOTION_ALERT].reaction_time = FR_PERCENT(70);
    emotion[FRAY_EMOTION_ANGRY].damage = FR_PERCENT(120);
    emotion[FRAY_EMOTION_ANGRY].defence = FR_PERCENT(90);
    emotion[FRAY_EMOTION_ANGRY].aggro_range = FR_PERCENT(130);
    emotion[FRAY_EMOTION_ANGRY].flee_at = FR_PERCENT(10);
    emotion[FRAY_EMOTION_AFRAID].damage = FR_PERCENT(80);
    emotion[FRAY_EMOTION_AFRAID].defence = FR_PERCENT(110);
    emotion[FRAY_EMOTION_AFRAID].speed = FR_PERCENT(120);
    emotion[FRAY_EMOTION_AFRAID].flee_at = FR_PERCENT(50);
    emotion[FRAY_EMOTION_HAPPY].hp_regen = FR_PERCENT(120);
    emotion[FRAY_EMOTION_HAPPY].interaction_bonus = FR_PERCENT(20);
    emotion[FRAY_EMOTION_SAD].hp_regen = FR_PERCENT(80);
    emotion[FRAY_EMOTION_SAD].speed = FR_PERCENT(80);
    emotion[FRAY_EMOTION_SAD].interaction_penalty = FR_PERCENT(20);
    emotion[FRAY_EMOTION_CONFUSED].accuracy = FR_PERCENT(70);
    emotion[FRAY_EMOTION_CONFUSED].detection = FR_PERCENT(60);
    emotion[FRAY_EMOTION_CONFUSED].reaction_time = FR_PERCENT(150);
}

static void override(fr_fixed *value, fr_fixed change)
{
    if (change >= 0) {
        *value = change;
    }
}

static void link_emotions(fr_settings *settings)
{
    set_built_in_emotions(settings->emotion);
    for (size_t i = 0; i < settings->emotion_count; i++) {
        const fr_emotion *change = &settings->emotions[i];
        fr_emotion *emotion = &settings->emotion[change->emotion];
        override(&emotion->damage, change->damage);
        override(&emotion->defence, change->defence);
        override(&emotion->accuracy, change->accuracy);
        override(&emotion->speed, change->speed);
        override(&emotion->hp_regen, change->hp_regen);
        override(&emotion->detection, change->detection);
        override(&emotion->aggro_range, change->aggro_range);
        override(&emotion->reaction_time, change->reaction_time);
        override(&emotion->flee_at, change->flee_at);
        override(&emotion->interaction_bonus, change->interaction_bonus);
        override(&emotion->interaction_penalty, change->interaction_penalty);
    }
}

static void link_regen(fr_builder *builder, fr_settings *settings)
{
    static const fr_regen built_in[FR_COMBAT_STATE_COUNT] = {
        {FRAY_COMBAT_OUT, FR_ONE, FR_ONE},
        {FRAY_COMBAT_ENGAGING, FR_PERCENT(50), FR_PERCENT(75)},
        {FRAY_COMBAT_IN, FR_PERCENT(25), FR_PERCENT(50)},
        {FRAY_COMBAT_DISENGAGING, FR_PERCENT(50), FR_PERCENT(75)},
        {FRAY_COMBAT_DEAD, 0, 0},
    };
    memcpy(settings->regen, built_in, sizeof built_in);
    for (size_t i = 0; i < settings->combat_state_count; i++) {
        const fr_regen *change = &settings->combat_states[i];
        if (change->state == FRAY_COMBAT_DEAD) {
            fr_report_problem(builder, "combat_states", "the dead regenerate nothing");
        }
        override(&settings->regen[change->state].hp_regen, change->hp_regen);
        override(&settings->regen[change->state].ep_regen, change->ep_regen);
    }
}

static void link_behavior_speeds(fr_builder *builder, const fray_settings_def *def,
                                 fr_settings *settings)
{
    static const fr_fixed built_in[FR_BEHAVIOR_COUNT] = {
        [FRAY_BEHAVIOR_PATROL] = FR_PERCENT(60), [FRAY_BEHAVIOR_WANDER] = FR_PERCENT(60),
        [FRAY_BEHAVIOR_RETURN] = FR_PERCENT(80), [FRAY_BEHAVIOR_FOLLOW] = FR_PERCENT(80),
        [FRAY_BEHAVIOR_CHASE] = FR_PERCENT(120), [FRAY_BEHAVIOR_FLEE] = FR_PERCENT(150),
        [FRAY_BEHAVIOR_ATTACK] = FR_PERCENT(30),
    };
    memcpy(settings->behavior_speed, built_in, sizeof built_in);
    for (size_t i = 0; i < def->behavior_speed_count; i++) {
        const fray_behavior_speed *change = &def->behavior_speeds[i];
        if ((unsigned)change->behavior < FR_BEHAVIOR_COUNT && built_in[change->behavior] > 0) {
            settings->behavior_speed[change->behavior] = fr_fixed_from(change->speed);
        } else {
            fr_report_problem(builder, "behavior_speeds", "`%s` stands still, and has no speed",
                              fray_behavior_name(change->behavior));
        }
    }
}

void fr_link_settings(fr_builder *builder, void *given, void *compiled)
{
    fr_settings *settings = compiled;
    if (settings->defeat == FRAY_DEFEAT_DEFAULT) {
        settings->defeat = FRAY_DEFEAT_DEATH;
    }
    static const fr_formulas built_in_formulas = {0};
    settings->formulas = settings->formulas ? settings->formulas : &built_in_formulas;
    fr_link_levels(builder, given, settings);
    fr_check_slots(builder, given);
    link_emotions(settings);
    link_regen(builder, settings);
    link_behavior_speeds(builder, given, settings);
}
