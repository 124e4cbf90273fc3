/* The catalog's gear, shops, levels and quests, and a zone's doors. */
#ifndef NET_CATALOG_GAME_H
#define NET_CATALOG_GAME_H

#include "fray/defs.h"
#include "net/arena.h"

#include "catalog.pb-c.h"

/* The catalog must have its items, mobs and classes already. */
void catalog_add_game(arena *scratch, const fray_defs *defs, Fray__Catalog *catalog);

Fray__Door **catalog_doors(arena *scratch, const fray_zone_def *zone);

#endif
