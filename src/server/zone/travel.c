/* Creatures leaving one zone and arriving in another, as saved characters. */
#include "server/zone/player.h"

#include "memory/heap.h"
#include "net/lists.h"

void travel_depart(zone *place, fray_entity entity, fray_def destination, const fray_point *point)
{
    player *someone = player_of_entity(place, entity);
    if (someone == NULL && (creature_of(place->world, entity).flags & FRAY_IS_PLAYER) != 0) {
        return; /* it has left already, and its body goes at the end of the step */
    }
    const fray_order despawn = {
        .type = FRAY_ORDER_DESPAWN, .actor = entity, .flags = FRAY_ORDER_TRANSFER};
    if (fray_character_save(place->world, entity, &place->saved) != FRAY_OK ||
        recorder_submit(place->recording, place->world, &despawn) != FRAY_OK) {
        return;
    }
    letter *note = letter_make(LETTER_LEFT, someone == NULL ? (session_id){0} : someone->session,
                               place->saved.data, place->saved.size);
    if (destination != 0) {
        note->journey.zone =
            heap_text(fray_defs_id(place->content->defs, FRAY_KIND_ZONE, destination));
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
    return recorder_spawn(place->recording, place->world, &spawn, entity);
}
