#include "state/sheet.h"

#include "state/events.h"
#include "state/names.h"
#include "state/notify.h"

const fr_sheet *fr_sheet_of(const fray_world *world, fr_index index)
{
    static const fr_sheet empty = {0};
    return world->sheets[index] ? world->sheets[index] : &empty;
}

fr_sheet *fr_sheet_edit(fray_world *world, fr_index index)
{
    if (!world->sheets[index]) {
        world->sheets[index] = fr_store_allocate(&world->store, 1, sizeof(fr_sheet));
    }
    return world->sheets[index];
}

void fr_sheet_free(fray_world *world, fr_index index)
{
    fr_store *store = &world->store;
    fr_sheet *sheet = world->sheets[index];
    if (!sheet) {
        return;
    }
    fr_store_free(store, sheet->name, sheet->name ? strlen(sheet->name) + 1 : 0, 1);
    fr_bag_free(&sheet->inventory, store);
    fr_bag_free(&sheet->bank, store);
    FR_FREE(store, sheet->worn);
    fr_flags_free(world, &sheet->flags);
    FR_FREE(store, sheet->stat_changes);
    FR_FREE(store, sheet->learned_abilities);
    FR_FREE(store, sheet->spent_shields);
    FR_FREE(store, sheet->pets);
    FR_FREE(store, sheet->blob);
    FR_FREE(store, sheet->unread_records);
    fr_store_free(store, sheet, 1, sizeof *sheet);
    world->sheets[index] = NULL;
}

bool fr_sheet_set_name(fray_world *world, fr_index index, const char *name)
{
    if (!name || !*name) {
        return true;
    }
    fr_sheet *sheet = fr_sheet_edit(world, index);
    if (sheet) {
        sheet->name = fr_store_copy_text(&world->store, name);
    }
    return sheet && sheet->name;
}

const char *fr_name_of(const fray_world *world, fr_index index)
{
    const fr_creature *def = fr_def_of(world, index);
    const char *name = fr_sheet_of(world, index)->name;
    name = name ? name : def->name;
    return name ? name : "someone";
}

void fr_sheet_note_lost_def(fray_world *world, fr_index index, fray_kind kind, const char *id)
{
    fr_sheet *sheet = id ? fr_sheet_edit(world, index) : NULL;
    if (sheet) {
        sheet->lost_def = fr_name_intern(world, id);
        sheet->lost_kind = kind;
    }
}

bool fr_are_rivals(const fray_world *world, fr_index a, fr_index b)
{
    a = fr_master_of(world, a);
    b = fr_master_of(world, b);
    int64_t party = fr_sheet_of(world, a)->party;
    return a != b && (party == 0 || party != fr_sheet_of(world, b)->party);
}

int64_t fr_sheet_add_item(fray_world *world, fr_sheet *sheet, fr_bag *bag, fray_def item,
                          int64_t count)
{
    fr_item_stack *stack = fr_bag_find(bag, item);
    if (!stack) {
        stack =
            count > 0 ? fr_bag_append(bag, &world->store, item, sheet->last_instance + 1) : NULL;
        sheet->last_instance += stack != NULL;
    }
    int64_t added = stack ? fr_clamp(count, 0, FR_COUNT_MAX - stack->count) : 0;
    if (stack) {
        stack->count += added;
        sheet->revision++;
    }
    return added;
}

int32_t fr_level_of(const fray_world *world, fr_index index)
{
    const fr_flag *flag = fr_flags_find(world, &fr_sheet_of(world, index)->flags, FR_LEVEL_FLAG);
    return flag && flag->value > 0 ? (int32_t)flag->value : fr_def_of(world, index)->level;
}

int64_t fr_flag_get(const fray_world *world, fr_index index, const char *name)
{
    const fr_flag *flag = fr_flags_find(world, &fr_sheet_of(world, index)->flags, name);
    return flag ? flag->value : 0;
}

bool fr_flag_store(fray_world *world, fr_index index, const char *name, int64_t value)
{
    fr_sheet *sheet = fr_sheet_edit(world, index);
    if (sheet) {
        sheet->revision++;
    }
    return sheet && fr_flags_put(world, &sheet->flags, name, value);
}

void fr_flag_set(fray_world *world, fr_index index, const char *name, int64_t value)
{
    if (fr_flag_store(world, index, name, value)) {
        fray_event *event = fr_emit(world, FRAY_EVENT_FLAG, FR_NOBODY, index);
        event->text = fr_name_text(world, fr_name_find(world, name));
        event->value = fr_flag_get(world, index, name);
        fr_notify(world, FR_NOTIFY_FLAG_CHANGED, index);
    }
}

void fr_stat_store(fray_world *world, fr_index index, uint32_t stat, fr_fixed amount)
{
    fr_sheet *sheet = fr_sheet_edit(world, index);
    if (!sheet) {
        return;
    }
    sheet->revision++;
    FR_EACH (fr_stat_change, change, sheet->stat_changes) {
        if (change->stat == stat) {
            change->amount = fr_saturate(change->amount + fr_saturate(amount));
            return;
        }
    }
    (void)FR_PUSH(&world->store, sheet->stat_changes, (fr_stat_change){stat, fr_saturate(amount)});
}

static fr_learned_ability *find_learned(const fray_world *world, fr_index index, fray_def ability)
{
    FR_EACH (fr_learned_ability, learned, fr_sheet_of(world, index)->learned_abilities) {
        if (learned->ability == ability) {
            return learned;
        }
    }
    return NULL;
}

bool fr_is_innate_ability(const fr_creature *def, fray_def ability)
{
    for (size_t i = 0; i < def->ability_count; i++) {
        if (def->abilities[i] == ability) {
            return true;
        }
    }
    return false;
}

static bool is_unlocked(const fray_world *world, fr_index index, fray_def ability)
{
    const fr_creature *def = fr_def_of(world, index);
    for (size_t i = 0; i < def->unlock_count; i++) {
        if (def->unlocks[i].ability == ability) {
            return fr_level_of(world, index) >= def->unlocks[i].level;
        }
    }
    return false;
}

/* Leaving aside what its weapon gives it. */
static bool knows_by_itself(const fray_world *world, fr_index index, fray_def ability)
{
    const fr_learned_ability *learned = find_learned(world, index, ability);
    if (learned) {
        return learned->is_known;
    }
    return fr_is_innate_ability(fr_def_of(world, index), ability) ||
           is_unlocked(world, index, ability);
}

bool fr_knows(const fray_world *world, fr_index index, fray_def ability)
{
    return knows_by_itself(world, index, ability) ||
           ability == fr_sheet_of(world, index)->weapon_attack;
}

void fr_learned_ability_store(fray_world *world, fr_index index, fray_def ability, bool is_known)
{
    fr_sheet *sheet = fr_sheet_edit(world, index);
    if (!sheet) {
        return;
    }
    sheet->revision++;
    fr_learned_ability *learned = find_learned(world, index, ability);
    if (learned) {
        learned->is_known = is_known;
    } else {
        (void)FR_PUSH(&world->store, sheet->learned_abilities,
                      (fr_learned_ability){ability, is_known});
    }
}

void fr_learn(fray_world *world, fr_index index, fray_def ability, bool is_known)
{
    if (knows_by_itself(world, index, ability) != is_known) {
        fr_learned_ability_store(world, index, ability, is_known);
        fray_event *event = fr_emit(world, FRAY_EVENT_LEARN, FR_NOBODY, index);
        event->ability = ability;
        event->value = is_known;
    }
}

/* Beyond its innate ones: those that it unlocks, then those that it learnt, then its weapon's. 0
 * for one to skip. */
static fray_def gained_ability(const fray_world *world, fr_index index, size_t position)
{
    const fr_creature *def = fr_def_of(world, index);
    const fr_sheet *sheet = fr_sheet_of(world, index);
    if (position < def->unlock_count) {
        fray_def ability = def->unlocks[position].ability;
        return !find_learned(world, index, ability) && is_unlocked(world, index, ability) ? ability
                                                                                          : 0;
    }
    position -= def->unlock_count;
    if (position < sheet->learned_abilities.count) {
        const fr_learned_ability *learned = &sheet->learned_abilities.items[position];
        return learned->is_known && !fr_is_innate_ability(def, learned->ability) ? learned->ability
                                                                                 : 0;
    }
    fray_def attack = sheet->weapon_attack;
    return attack && !knows_by_itself(world, index, attack) ? attack : 0;
}

fray_def fr_next_ability_of_sheet(const fray_world *world, fr_index index, uint32_t *cursor)
{
    const fr_creature *def = fr_def_of(world, index);
    const fr_sheet *sheet = fr_sheet_of(world, index);
    while (*cursor < def->ability_count) {
        fray_def ability = def->abilities[(*cursor)++];
        if (sheet->learned_abilities.count == 0 || knows_by_itself(world, index, ability)) {
            return ability;
        }
    }
    size_t gained =
        def->unlock_count + sheet->learned_abilities.count + (sheet->weapon_attack != 0);
    fray_def ability = 0;
    while (!ability && *cursor - def->ability_count < gained) {
        ability = gained_ability(world, index, (*cursor)++ - def->ability_count);
    }
    return ability;
}

fray_def fr_attack_of(const fray_world *world, fr_index index)
{
    const fr_sheet *sheet = fr_sheet_of(world, index);
    fray_def attack = sheet->weapon_attack ? sheet->weapon_attack : fr_def_of(world, index)->attack;
    if ((attack && sheet->learned_abilities.count == 0) ||
        (attack && fr_knows(world, index, attack))) {
        return attack;
    }
    uint32_t cursor = 0;
    do {
        attack = fr_next_ability(world, index, &cursor);
    } while (attack && fr_defs_ability(world->defs, attack)->target != FRAY_TARGET_ENEMY);
    return attack;
}
