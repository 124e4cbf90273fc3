/*
 * Fray: a deterministic combat and NPC engine.
 *
 * Make definitions once (defs.h), then a world for each zone (world.h). Each tick, submit orders
 * (orders.h), call fray_world_step and read what happened (events.h).
 *
 * Times are seconds and lengths are tiles; x grows east and y south. A struct that begins with
 * `struct_size` must start from its defaults function or macro, so that it can grow.
 * A world is for one thread at a time, but any number may read it at once through a const pointer,
 * unless it is a host zone. Definitions never change, and can always be shared.
 */
#ifndef FRAY_FRAY_H
#define FRAY_FRAY_H

#include "fray/base.h"
#include "fray/combat_defs.h"
#include "fray/condition.h"
#include "fray/creature.h"
#include "fray/creature_defs.h"
#include "fray/defs.h"
#include "fray/economy.h"
#include "fray/events.h"
#include "fray/host.h"
#include "fray/host_movement.h"
#include "fray/mind.h"
#include "fray/orders.h"
#include "fray/predict.h"
#include "fray/progress.h"
#include "fray/save.h"
#include "fray/schema.h"
#include "fray/talk.h"
#include "fray/terrain.h"
#include "fray/text.h"
#include "fray/types.h"
#include "fray/world.h"
#include "fray/world_defs.h"
#include "fray/zone_state.h"

#endif
