/* Creatures leaving one zone and arriving in another, as saved characters. */
#include "server/zone/player.h"

#include "net/heap.h"
#include "net/lists.h"

/* Null if it cannot be saved, and then it stays. */
static letter *take_out(zone *place, fray_entity entity, letter_type type, session_id session)
{
    const fray_order despawn = {
        .type = FRAY_ORDER_DESPAWN, .actor = entity, .flags = FRAY_ORDER_TRANSFER};
    if (fray_character_save(place->world, entity, &place->saved) != FRAY_OK ||
        fray_world_submit(place->world, &despawn) != FRAY_OK) {
        return NULL;
    }
    return letter_make(type, session, place->saved.data, place->saved.size);
}

static void take_pets(zone *place, fray_entity owner, queue *taken)
{
    size_t count = 0;
    const fray_entity *pets = list_pets(&place->scratch, place->world, owner, &count);
    for (size_t i = 0; i < count; i++) {
        if (creature_of(place->world, pets[i]).combat != FRAY_COMBAT_DEAD) {
            letter *pet = take_out(place, pets[i], LETTER_SAVED, (session_id){0});
            if (pet != NULL) {
                queue_push(taken, &pet->link);
            }
        }
    }
}

void travel_depart(zone *place, fray_entity entity, fray_def destination, const fray_point *point)
{
    player *someone = player_of_entity(place, entity);
    if (someone == NULL && (creature_of(place->world, entity).flags & FRAY_IS_PLAYER) != 0) {
        return; /* it has left already, and its body goes at the end of the step */
    }
    letter *note =
        take_out(place, entity, LETTER_LEFT, someone == NULL ? (session_id){0} : someone->session);
    if (note == NULL) {
        return;
    }
    if (destination != 0) {
        note->journey.zone =
            heap_text(fray_defs_id(place->content->defs, FRAY_KIND_ZONE, destination));
        take_pets(place, entity, &note->journey.pets);
    }
    if (point != NULL) {
        note->journey.has_point = true;
        note->journey.point = *point;
    }
    if (someone != NULL) {
        if (someone->prose.size > 0) {
            player_write(place, someone, LETTER_PROSE, someone->prose.data, someone->prose.size);
        }
        player_free(place, someone);
    }
    queue_push(&place->outbox, &note->link);
}

static void bring_pets(zone *place, const queue *pets, fray_entity owner)
{
    fray_point beside = creature_of(place->world, owner).position;
    for (const queue_link *link = pets->first; link != NULL; link = link->next) {
        const letter *pet = (const letter *)link;
        fray_spawn spawn = fray_spawn_defaults();
        spawn.character = pet->bytes;
        spawn.character_size = pet->size;
        spawn.owner = owner;
        spawn.at = &beside;
        fray_entity entity;
        fray_world_spawn(place->world, &spawn, &entity);
    }
}

fray_status travel_arrive(zone *place, const letter *arrival, fray_entity *entity)
{
    const journey *trip = &arrival->journey;
    fray_spawn spawn = fray_spawn_defaults();
    spawn.at = trip->has_point ? &trip->point : NULL;
    if (trip->is_new) {
        spawn.kind = FRAY_KIND_CLASS;
        spawn.def = fray_defs_find(place->content->defs, FRAY_KIND_CLASS, (char *)arrival->bytes);
        spawn.is_player = true;
        spawn.name = trip->name;
    } else {
        spawn.character = arrival->bytes;
        spawn.character_size = arrival->size;
    }
    fray_status status = fray_world_spawn(place->world, &spawn, entity);
    if (status == FRAY_OK) {
        bring_pets(place, &trip->pets, *entity);
    }
    return status;
}
