/*
 * The API's structs as a recording's messages, and back. A result points into what it was made
 * from, and into `scratch`.
 */
#ifndef RECORD_CONVERT_H
#define RECORD_CONVERT_H

#include "fray/content.h"
#include "fray/fray.h"
#include "fray/host_movement.h"
#include "net/arena.h"

#include "recording.pb-c.h"

/* `world` was just made from `def`. */
Fray__Heading convert_pack_heading(const fray_world_def *def, const fray_world *world);
/* Without a host. Its zone is 0 if `defs` do not have it. */
fray_world_def convert_unpack_heading(const Fray__Heading *heading, const fray_defs *defs);

/* The files are those that `content` read. */
Fray__Content convert_pack_content(arena *scratch, const fray_source *source,
                                   const fray_content *content);
fray_source convert_unpack_content(arena *scratch, const Fray__Content *content);

Fray__WorldOrder convert_pack_order(arena *scratch, const fray_order *order);
fray_order convert_unpack_order(const Fray__WorldOrder *order);

Fray__Placements convert_pack_placements(arena *scratch, const fray_placement *placements,
                                         size_t count);
/* It has n_entities of them. Null if its lists do not match in length. */
const fray_placement *convert_unpack_placements(arena *scratch, const Fray__Placements *packed);

Fray__Arrival convert_pack_arrival(arena *scratch, const fray_spawn *spawn);
fray_spawn convert_unpack_arrival(arena *scratch, const Fray__Arrival *arrival);

/* Unpacking these two writes the answer into the struct that the callback was given. */
Fray__AttackAnswer convert_pack_attack(arena *scratch, const fray_attack *attack);
void convert_unpack_attack(const Fray__AttackAnswer *answer, fray_attack *attack);

Fray__DropsAnswer convert_pack_drops(arena *scratch, const fray_drops *drops);
void convert_unpack_drops(const Fray__DropsAnswer *answer, fray_drops *drops);

#endif
