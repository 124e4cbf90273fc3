/*
 * What a creature keeps: its name, inventory, flags, permanent stat changes and learned abilities.
 * Most NPCs keep nothing, so a sheet is made when it is first written to.
 */
#ifndef FR_STATE_SHEET_H
#define FR_STATE_SHEET_H

#include "state/bag.h"
#include "state/flags.h"
#include "state/world.h"

/* The flags that hold a character's progress. */
#define FR_LEVEL_FLAG "level"
#define FR_EXPERIENCE_FLAG "experience"

typedef struct fr_stat_change {
    uint32_t stat;
    fr_fixed amount;
} fr_stat_change;

/* A difference from the abilities of its definition. */
typedef struct fr_learned_ability {
    fray_def ability;
    bool is_known;
} fr_learned_ability;

/* How much of an equipment aura's shield is spent, which taking the item off does not undo. */
typedef struct fr_spent_shield {
    fray_def aura;
    fr_fixed amount;
} fr_spent_shield;

typedef FR_LIST(uint8_t) fr_bytes;

typedef struct fr_sheet {
    char *name;
    fr_name lost_def; /* the id of its mob or class, while the content does not have that */
    fray_kind lost_kind;
    int64_t party;
    fr_time leaves; /* when it despawns by itself; 0 for never */
    uint32_t revision;
    uint64_t last_instance;
    fr_bag inventory;
    fr_bag bank;
    FR_LIST(fray_def) worn; /* derived: an entry for each place filled, in the inventory's order */
    fray_def weapon_attack; /* derived: of the first of those that has one */
    fr_flags flags;
    uint32_t progress_checked; /* one more than the revision at which levels and quests last were */
    uint64_t regions_entered;  /* a bit for each of the zone's triggers whose region it is in */
    FR_LIST(fr_stat_change) stat_changes;
    FR_LIST(fr_learned_ability) learned_abilities;
    FR_LIST(fr_spent_shield) spent_shields;
    int64_t hp_debt;         /* see fr_pool_resize */
    fr_time protected_until; /* after a respawn; else 0 */
    fr_entity_list pets;     /* by id */
    uint32_t held_orders;    /* that wait for one of its inputs */
    /* Whose its corpse is, and until when. */
    fray_entity looter;
    uint64_t looter_name; /* a hash, which still tells the looter after a warp and back; or 0 */
    int64_t looter_party;
    fr_time loot_opens;
    fr_bytes blob;           /* the host's */
    fr_bytes unread_records; /* saved records whose ids the content no longer has */
} fr_sheet;

/* Never null: an empty sheet stands in for one that was not made. */
const fr_sheet *fr_sheet_of(const fray_world *world, fr_index index);
/* Null without memory. */
fr_sheet *fr_sheet_edit(fray_world *world, fr_index index);
void fr_sheet_free(fray_world *world, fr_index index);

/* False without memory. */
bool fr_sheet_set_name(fray_world *world, fr_index index, const char *name);
const char *fr_name_of(const fray_world *world, fr_index index);

/* Does nothing for a null id. */
void fr_sheet_note_lost_def(fray_world *world, fr_index index, fray_kind kind, const char *id);

/* Adds to its inventory or its bank, without an event. Returns how many fitted. */
int64_t fr_sheet_add_item(fray_world *world, fr_sheet *sheet, fr_bag *bag, fray_def item,
                          int64_t count);

int32_t fr_level_of(const fray_world *world, fr_index index);

int64_t fr_flag_get(const fray_world *world, fr_index index, const char *name);
/* Without an event. False without memory. */
bool fr_flag_store(fray_world *world, fr_index index, const char *name, int64_t value);
void fr_flag_set(fray_world *world, fr_index index, const char *name, int64_t value);

/* Without an event, and leaving fr_vitals_refresh to the caller. */
void fr_stat_store(fray_world *world, fr_index index, uint32_t stat, fr_fixed amount);

bool fr_is_innate_ability(const fr_creature *def, fray_def ability);
bool fr_knows(const fray_world *world, fr_index index, fray_def ability);
void fr_learned_ability_store(fray_world *world, fr_index index, fray_def ability, bool is_known);
void fr_learn(fray_world *world, fr_index index, fray_def ability, bool is_known);

fray_def fr_next_ability_of_sheet(const fray_world *world, fr_index index, uint32_t *cursor);

/*
 * Walks what it knows: start `cursor` at 0, and stop when this gives 0. Minds call it in their
 * inner loop, and most NPCs have only their definition's abilities.
 */
static inline fray_def fr_next_ability(const fray_world *world, fr_index index, uint32_t *cursor)
{
    const fr_creature *def = fr_def_of(world, index);
    if (world->sheets[index] || def->unlock_count > 0) {
        return fr_next_ability_of_sheet(world, index, cursor);
    }
    return *cursor < def->ability_count ? def->abilities[(*cursor)++] : 0;
}

/* What an attack order repeats, or 0. */
fray_def fr_attack_of(const fray_world *world, fr_index index);

#endif
