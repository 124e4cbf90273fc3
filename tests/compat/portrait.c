#include "compat/portrait.h"

#include <inttypes.h>

enum {
    ROOM = 16 /* more than any list of the stored world has */
};

static const char *id_of(const fray_world *world, fray_kind kind, fray_def def)
{
    return def ? fray_defs_id(fray_world_defs(world), kind, def) : "none";
}

static void portray_belongings(const fray_world *world, fray_entity who, FILE *out)
{
    fray_item_state items[ROOM];
    for (size_t i = 0; i < fray_creature_items(world, who, items, ROOM); i++) {
        fprintf(out, "  item %" PRIu64 ": %" PRId64 " %s, %s\n", items[i].instance, items[i].count,
                items[i].id, items[i].slot ? items[i].slot : "carried");
    }
    fray_flag_state flags[ROOM];
    for (size_t i = 0; i < fray_creature_flags(world, who, flags, ROOM); i++) {
        fprintf(out, "  flag %s = %" PRId64 "\n", flags[i].name, flags[i].value);
    }
    size_t size;
    const char *blob = fray_character_blob(world, who, &size);
    if (blob) {
        fprintf(out, "  blob %.*s\n", (int)size, blob);
    }
}

static void portray_timers(const fray_world *world, fray_entity who, FILE *out)
{
    fray_ability_state abilities[ROOM];
    for (size_t i = 0; i < fray_creature_abilities(world, who, abilities, ROOM); i++) {
        fprintf(out, "  ability %s, ready in %.2f\n",
                id_of(world, FRAY_KIND_ABILITY, abilities[i].ability),
                abilities[i].cooldown_remaining);
    }
    fray_aura_state auras[ROOM];
    for (size_t i = 0; i < fray_creature_auras(world, who, auras, ROOM); i++) {
        fprintf(out, "  aura %s x%d from %" PRIx64 ", %.2f left, absorbs %g\n",
                id_of(world, FRAY_KIND_AURA, auras[i].aura), auras[i].stacks, auras[i].source.id,
                auras[i].remaining, auras[i].absorb);
    }
}

static void portray_creature(const fray_world *world, fray_entity who, FILE *out)
{
    fray_creature it = FRAY_INIT(fray_creature);
    double armor = 0;
    double power = 0;
    fray_creature_get(world, who, &it);
    fray_creature_stat(world, who, "armor", NULL, &armor);
    fray_creature_stat(world, who, "power", NULL, &power);
    fprintf(out, "%" PRIx64 ": %s, a %s at %.3f, %.3f\n", who.id, it.name,
            id_of(world, it.kind, it.def), it.position.x, it.position.y);
    fprintf(out, "  hp %g, mp %g, ep %g, armor %g, power %g\n", it.hp, it.mp, it.ep, armor, power);
    fprintf(out, "  %s, %s, %s, %s\n", fray_combat_state_name(it.combat),
            fray_behavior_name(it.behavior), fray_emotion_name(it.emotion),
            fray_posture_name(it.posture));
    fprintf(out, "  target %" PRIx64 ", owner %" PRIx64 ", party %" PRId64 ", casting %s\n",
            it.target.id, it.owner.id, it.party, id_of(world, FRAY_KIND_ABILITY, it.casting));
    portray_belongings(world, who, out);
    portray_timers(world, who, out);
    fray_threat threats[ROOM];
    for (size_t i = 0; i < fray_creature_threats(world, who, threats, ROOM); i++) {
        fprintf(out, "  threat %g from %" PRIx64 "\n", threats[i].amount, threats[i].entity.id);
    }
    fray_talk talk;
    if (fray_talk_get(world, who, &talk)) {
        fprintf(out, "  talking to %" PRIx64 " at %s\n", talk.npc.id, talk.node);
    }
}

static void portray_ground(const fray_world *world, FILE *out)
{
    const fray_zone_def *zone = fray_defs_zone(fray_world_defs(world), fray_world_zone(world));
    fprintf(out, "%s at tick %" PRIu64 " of %d a second, hour %.3f\n", zone->id,
            fray_world_tick(world), fray_world_tick_rate(world), fray_world_hour(world));
    for (int32_t y = 0; y < zone->height; y++) {
        for (int32_t x = 0; x < zone->width; x++) {
            fputc(".#~"[fray_world_tile(world, x, y)], out);
        }
        fputc('\n', out);
    }
}

fray_status portray_world(const fray_defs *defs, const void *bytes, size_t size, FILE *out)
{
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    fray_world *world;
    fray_status status = fray_world_load(&def, bytes, size, &world);
    if (status == FRAY_OK) {
        portray_ground(world, out);
    }
    for (fray_entity who = {0}; (who = fray_world_next(world, who)).id;) {
        portray_creature(world, who, out);
    }
    fray_world_destroy(world);
    return status;
}

fray_status portray_character(const fray_defs *defs, const void *bytes, size_t size, FILE *out)
{
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    fray_world *world;
    fray_world_create(&def, &world);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = bytes;
    spawn.character_size = size;
    fray_entity who;
    fray_status status = fray_world_spawn(world, &spawn, &who);
    if (status == FRAY_OK) {
        portray_creature(world, who, out);
    }
    /* Where a pet appears is a rule, and no part of the save. */
    fray_entity pets[ROOM];
    for (size_t i = 0; i < fray_creature_pets(world, who, pets, ROOM); i++) {
        fray_creature pet = FRAY_INIT(fray_creature);
        fray_creature_get(world, pets[i], &pet);
        fprintf(out, "  pet %s, hp %g\n", pet.name, pet.hp);
    }
    fray_world_destroy(world);
    return status;
}
