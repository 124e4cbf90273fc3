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
    FR_FREE(store, sheet->inventory);
    FR_FREE(store, sheet->flags);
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
    name = name ? name : fray_defs_name(world->defs, def->kind, def->number);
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

static fr_flag *find_flag(const fray_world *world, fr_index index, fr_name name)
{
    FR_EACH (fr_flag, flag, fr_sheet_of(world, index)->flags) {
        if (flag->name == name) {
            return flag;
        }
    }
    return NULL;
}

int64_t fr_flag_get(const fray_world *world, fr_index index, const char *name)
{
    const fr_flag *flag = find_flag(world, index, fr_name_find(world, name));
    return flag ? flag->value : 0;
}

bool fr_flag_store(fray_world *world, fr_index index, const char *name, int64_t value)
{
    fr_flag flag = {fr_name_intern(world, name), fr_clamp(value, -FR_COUNT_MAX, FR_COUNT_MAX)};
    fr_sheet *sheet = flag.name ? fr_sheet_edit(world, index) : NULL;
    if (!sheet) {
        return false;
    }
    sheet->revision++;
    fr_flag *known = find_flag(world, index, flag.name);
    if (known) {
        *known = flag;
    }
    return known || FR_PUSH(&world->store, sheet->flags, flag);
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

bool fr_knows(const fray_world *world, fr_index index, fray_def ability)
{
    const fr_learned_ability *learned = find_learned(world, index, ability);
    return learned ? learned->is_known : fr_is_innate_ability(fr_def_of(world, index), ability);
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
    if (fr_knows(world, index, ability) != is_known) {
        fr_learned_ability_store(world, index, ability, is_known);
        fray_event *event = fr_emit(world, FRAY_EVENT_LEARN, FR_NOBODY, index);
        event->ability = ability;
        event->value = is_known;
    }
}

fray_def fr_next_ability(const fray_world *world, fr_index index, uint32_t *cursor)
{
    const fr_creature *def = fr_def_of(world, index);
    const fr_sheet *sheet = fr_sheet_of(world, index);
    while (*cursor < def->ability_count) {
        fray_def ability = def->abilities[(*cursor)++];
        if (sheet->learned_abilities.count == 0 || fr_knows(world, index, ability)) {
            return ability;
        }
    }
    while (*cursor - def->ability_count < sheet->learned_abilities.count) {
        const fr_learned_ability *learned =
            &sheet->learned_abilities.items[(*cursor)++ - def->ability_count];
        if (learned->is_known && !fr_is_innate_ability(def, learned->ability)) {
            return learned->ability;
        }
    }
    return 0;
}

fray_def fr_attack_of(const fray_world *world, fr_index index)
{
    fray_def attack = fr_def_of(world, index)->attack;
    if (fr_sheet_of(world, index)->learned_abilities.count == 0 ||
        (attack && fr_knows(world, index, attack))) {
        return attack;
    }
    uint32_t cursor = 0;
    do {
        attack = fr_next_ability(world, index, &cursor);
    } while (attack && fr_defs_ability(world->defs, attack)->target != FRAY_TARGET_ENEMY);
    return attack;
}
