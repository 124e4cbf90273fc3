#include "combat/trigger.h"

#include "archive/archive.h"
#include "combat/effects.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "expr/expr.h"
#include "movement/movement.h"
#include "state/sheet.h"

/*
 * A trigger is known by its aura and its number there. Without an aura, the numbers below this are
 * the creature's own, and each zone has the next so many.
 */
enum {
    NUMBERS_PER_OWNER = 256
};

/* The triggers of a creature's definition, of one of its auras, or of its zone. */
typedef struct trigger_list {
    const fr_trigger *items;
    size_t count;
    fray_def aura;
    fr_time started;
    uint32_t first; /* the number of items[0] */
} trigger_list;

static trigger_list list_of(const fray_world *world, fr_index index, fray_def aura)
{
    if (aura) {
        const fr_aura *def = fr_defs_aura(world->defs, aura);
        return (trigger_list){def->triggers, def->trigger_count, aura, 0, 0};
    }
    const fr_creature *def = fr_def_of(world, index);
    return (trigger_list){def->triggers, def->trigger_count, 0, world->begin, 0};
}

static trigger_list list_of_zone(const fray_world *world, fray_def number)
{
    const fr_zone *zone = fr_defs_zone(world->defs, number);
    return (trigger_list){zone->triggers, zone->trigger_count, 0, 0, number * NUMBERS_PER_OWNER};
}

/* Null if the content no longer has it. */
static const fr_trigger *trigger_at(const fray_world *world, fr_index index, fray_def aura,
                                    uint32_t number)
{
    fray_def zone = number / NUMBERS_PER_OWNER;
    bool is_of_zone = !aura && fray_defs_zone(world->defs, zone);
    trigger_list list = is_of_zone ? list_of_zone(world, zone) : list_of(world, index, aura);
    return number - list.first < list.count ? &list.items[number - list.first] : NULL;
}

/* List 0 is the creature's own triggers, and list n its nth aura's. An aura from several casters
 * fires once. */
static trigger_list list_at(const fray_world *world, fr_index index, uint32_t position)
{
    if (position == 0) {
        return list_of(world, index, 0);
    }
    const fr_aura_instance *auras = world->aura_sets[index].auras.items;
    const fr_aura_instance *instance = &auras[position - 1];
    trigger_list list = list_of(world, index, instance->aura);
    list.started = instance->started;
    for (const fr_aura_instance *older = auras; list.count > 0 && older < instance; older++) {
        list.count = older->aura == instance->aura && !older->is_suppressed ? 0 : list.count;
    }
    list.count = instance->is_suppressed ? 0 : list.count;
    return list;
}

static fr_trigger_state *state_of(const fray_world *world, fr_index index, fray_def aura,
                                  uint32_t number)
{
    FR_EACH (fr_trigger_state, state, world->aura_sets[index].triggers) {
        if (state->aura == aura && state->number == number) {
            return state;
        }
    }
    return NULL;
}

void fr_trigger_set_state(fray_world *world, fr_index index, fr_trigger_state state)
{
    fr_trigger_state *known = state_of(world, index, state.aura, state.number);
    if (known) {
        *known = state;
    } else {
        (void)FR_PUSH(&world->store, world->aura_sets[index].triggers, state);
    }
}

/* A timer's `ready` is a cooldown only if that is longer than its interval. */
static bool is_cooling_down(const fray_world *world, fr_index index, const fr_trigger_state *state)
{
    const fr_trigger *trigger = trigger_at(world, index, state->aura, state->number);
    return trigger && state->ready > world->now &&
           (trigger->on != FRAY_TRIGGER_TIMER || trigger->cooldown > trigger->interval);
}

static fr_scope scope_of(const fray_world *world, const fr_trigger *trigger,
                         const fr_queued_trigger *queued)
{
    fr_scope scope = fr_scope_with(fr_index_of(world, queued->self),
                                   fr_index_of(world, queued->other), &queued->event);
    scope.subject = trigger->target == FRAY_TRIGGER_ON_SELF ? scope.self : scope.other;
    return scope;
}

static bool is_ready(const fray_world *world, fr_index index, fray_def aura, uint32_t number)
{
    const fr_trigger_state *state = state_of(world, index, aura, number);
    return !state || (!state->is_spent && state->ready <= world->now);
}

static void start_cooldown(fray_world *world, fr_index index, const fr_trigger *trigger,
                           const fr_queued_trigger *queued)
{
    bool is_threshold = trigger->on == FRAY_TRIGGER_HEALTH_BELOW;
    fr_trigger_state *state = state_of(world, index, queued->aura, queued->number);
    if (trigger->on == FRAY_TRIGGER_TIMER && state) {
        state->ready += fr_max(trigger->cooldown - trigger->interval, 0);
    } else if (trigger->on != FRAY_TRIGGER_TIMER && (is_threshold || trigger->cooldown > 0)) {
        fr_trigger_set_state(world, index,
                             (fr_trigger_state){queued->aura, queued->number,
                                                world->now + trigger->cooldown, is_threshold});
    }
}

/* Checks its cooldown, condition and chance. If all pass, its cooldown starts. */
static bool passes(fray_world *world, const fr_trigger *trigger, const fr_queued_trigger *queued)
{
    fr_scope scope = scope_of(world, trigger, queued);
    if ((trigger->on != FRAY_TRIGGER_TIMER &&
         !is_ready(world, scope.self, queued->aura, queued->number)) ||
        !fr_expr_test(world, trigger->condition, scope) ||
        !fr_random_chance(&world->random, FR_ROLL(world, trigger, chance, scope))) {
        return false;
    }
    start_cooldown(world, scope.self, trigger, queued);
    return true;
}

static void enqueue(fray_world *world, fr_index index, const trigger_list *list, uint32_t number,
                    fr_index other, const fr_event_facts *event)
{
    const fr_trigger *trigger = &list->items[number];
    fr_index credit = trigger->on == FRAY_TRIGGER_KILL ? index : fr_fighter_credited(world, index);
    /* A summon without rewards credits nobody, whoever's trigger it is. */
    fr_index victim = trigger->on == FRAY_TRIGGER_KILL ? other : index;
    fr_queued_trigger queued = {
        .self = fr_entity_at(world, index),
        .other = fr_entity_at(world, other),
        .credit =
            fr_entity_at(world, world->entities[victim].gives_no_rewards ? FR_NOBODY : credit),
        .aura = list->aura,
        .number = list->first + number,
        .event = event ? *event : (fr_event_facts){.school_stat = FR_NO_STAT},
        /* Evading clears auras and the target before the queue runs, but not flags or items. */
        .has_passed = trigger->on == FRAY_TRIGGER_EVADE && !fr_expr_reads_sheet(trigger->condition),
    };
    if (!queued.has_passed || passes(world, trigger, &queued)) {
        (void)FR_PUSH(&world->store, world->combat->triggers, queued);
    }
}

static void fire_list(fray_world *world, fr_index index, const trigger_list *list,
                      fray_trigger_type type, fr_index other, const fr_event_facts *event)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const fr_trigger *trigger = &list->items[i];
        if (trigger->on == type && !trigger->region &&
            is_ready(world, index, list->aura, list->first + i) &&
            (type != FRAY_TRIGGER_HEALTH_BELOW ||
             fr_hp_fraction(world, index) < trigger->threshold)) {
            enqueue(world, index, list, i, other, event);
        }
    }
}

void fr_trigger_fire_all(fray_world *world, fr_index index, fray_trigger_type type, fr_index other,
                         const fr_event_facts *event)
{
    for (uint32_t position = 0; position <= world->aura_sets[index].auras.count; position++) {
        trigger_list list = list_at(world, index, position);
        fire_list(world, index, &list, type, other, event);
    }
    if (world->entities[index].is_player) {
        trigger_list list = list_of_zone(world, world->zone_number);
        fire_list(world, index, &list, type, type == FRAY_TRIGGER_ENTER ? index : other, event);
    }
}

void fr_trigger_fire_of_zone(fray_world *world, fr_index player, uint32_t position)
{
    trigger_list list = list_of_zone(world, world->zone_number);
    enqueue(world, player, &list, position, player, NULL);
}

static void tick_timer(fray_world *world, fr_index index, const trigger_list *list, uint32_t number)
{
    const fr_trigger *trigger = &list->items[number];
    const fr_trigger_state *state = state_of(world, index, list->aura, number);
    if (!fr_is_active(world, index) || (!list->aura && !fr_is_fighting(world, index))) {
        if (state && !is_cooling_down(world, index, state)) {
            size_t position = (size_t)(state - world->aura_sets[index].triggers.items);
            FR_REMOVE(world->aura_sets[index].triggers, position);
        }
        return;
    }
    fr_time ready = state ? state->ready : list->started + trigger->interval;
    if (list->aura && trigger->cooldown > trigger->interval) {
        /* Its cooldown may be left from an earlier instance of the aura. */
        ready = fr_max(ready, list->started + trigger->interval);
    }
    if (ready < world->begin) {
        /* It was suppressed, or saved, meanwhile: skip what it missed. */
        ready +=
            (world->begin - ready + trigger->interval - 1) / trigger->interval * trigger->interval;
    }
    if (ready <= world->now) {
        enqueue(world, index, list, number, fr_target_of(world, index), NULL);
        ready += trigger->interval;
    }
    fr_trigger_set_state(world, index, (fr_trigger_state){list->aura, number, ready, false});
}

static bool has_timers(const fray_world *world, fr_index index)
{
    return world->aura_sets[index].trigger_types >> FRAY_TRIGGER_TIMER & 1;
}

void fr_trigger_tick(fray_world *world, fr_index index)
{
    for (uint32_t position = 0;
         has_timers(world, index) && position <= world->aura_sets[index].auras.count; position++) {
        trigger_list list = list_at(world, index, position);
        for (uint32_t number = 0; number < list.count; number++) {
            if (list.items[number].on == FRAY_TRIGGER_TIMER) {
                tick_timer(world, index, &list, number);
            }
        }
    }
}

fr_time fr_trigger_next_timer(const fray_world *world, fr_index index)
{
    bool could_run = fr_is_fighting(world, index) || world->aura_sets[index].auras.count > 0 ||
                     world->aura_sets[index].triggers.count > 0;
    return has_timers(world, index) && could_run ? world->now : FR_NEVER;
}

fr_time fr_trigger_next_aura_timer(const fray_world *world, fr_index index)
{
    fr_time next = FR_NEVER;
    bool can_fire = has_timers(world, index) && fr_is_active(world, index);
    for (uint32_t i = 0; can_fire && i < world->aura_sets[index].auras.count; i++) {
        trigger_list list = list_at(world, index, i + 1);
        for (uint32_t number = 0; number < list.count; number++) {
            if (list.items[number].on == FRAY_TRIGGER_TIMER) {
                const fr_trigger_state *state = state_of(world, index, list.aura, number);
                next = fr_min(next, state ? state->ready : world->now);
            }
        }
    }
    return next;
}

static void run_on(fray_world *world, const fr_trigger *trigger, fr_scope scope)
{
    if (scope.subject == FR_NOBODY ||
        !fr_actions_run(world, trigger->action, trigger->action_count, scope)) {
        return;
    }
    fr_impact impact = {
        .effects = trigger->effects,
        .effect_count = trigger->effect_count,
        .source = scope.self,
        .target = scope.subject,
        .point = fr_position_of(world, scope.subject),
        .origin = fr_position_of(world, scope.self),
        .power = FR_ONE,
        .at = world->begin,
        .is_reaction = true,
        .other = scope.other,
        .event = scope.event,
    };
    fr_impact_land(world, &impact);
}

static void run_on_credited(fray_world *world, const fr_trigger *trigger, fr_scope scope,
                            fr_index credit)
{
    if (credit == FR_NOBODY || !world->entities[credit].is_player) {
        return;
    }
    int64_t party = fr_sheet_of(world, credit)->party;
    scope.subject = credit;
    run_on(world, trigger, scope);
    FR_EACH_BIT (player, world->players, party ? world->index_limit : 0) {
        if (player != credit && fr_sheet_of(world, player)->party == party) {
            scope.subject = player;
            run_on(world, trigger, scope);
        }
    }
}

static void run(fray_world *world, fr_queued_trigger queued)
{
    fr_index self = fr_index_of(world, queued.self);
    const fr_trigger *trigger =
        self == FR_NOBODY ? NULL : trigger_at(world, self, queued.aura, queued.number);
    if (!trigger || (!queued.has_passed && !passes(world, trigger, &queued))) {
        return;
    }
    fr_scope scope = scope_of(world, trigger, &queued);
    if (trigger->target == FRAY_TRIGGER_ON_CREDITED) {
        run_on_credited(world, trigger, scope, fr_index_of(world, queued.credit));
    } else {
        run_on(world, trigger, scope);
    }
    if (queued.aura) {
        fr_aura_spend_charge(world, self, queued.aura);
    }
}

void fr_trigger_run(fray_world *world)
{
    fr_combat_queues *queues = world->combat;
    queues->is_running_triggers = true;
    for (uint32_t i = 0; i < queues->triggers.count; i++) {
        run(world, queues->triggers.items[i]);
    }
    queues->is_running_triggers = false;
    queues->triggers.count = 0;
}

static uint16_t types_in(trigger_list list)
{
    unsigned types = 0;
    for (size_t i = 0; i < list.count; i++) {
        types |= 1U << list.items[i].on;
    }
    return (uint16_t)types;
}

void fr_trigger_update_types(fray_world *world, fr_index index)
{
    fr_aura_set *set = &world->aura_sets[index];
    set->trigger_types = types_in(list_of(world, index, 0));
    if (world->entities[index].is_player) {
        set->trigger_types |= types_in(list_of_zone(world, world->zone_number)) &
                              (UINT16_MAX ^ 1U << FRAY_TRIGGER_TIMER);
    }
    FR_EACH (const fr_aura_instance, instance, set->auras) {
        set->trigger_types |= types_in(list_of(world, index, instance->aura));
    }
}

void fr_trigger_reset(fray_world *world, fr_index index)
{
    world->aura_sets[index].triggers.count = 0;
}

/* An aura that a trigger removes does not get its own turn afterwards. */
static void cancel_queued(fray_world *world, fr_index index, fray_def aura)
{
    FR_EACH (fr_queued_trigger, queued, world->combat->triggers) {
        if (queued->aura == aura && fr_index_of(world, queued->self) == index) {
            queued->self = (fray_entity){0};
        }
    }
}

/* Leaves nothing of a state but a cooldown that is still running. */
static void rearm(fray_world *world, fr_index index, uint32_t position)
{
    fr_aura_set *set = &world->aura_sets[index];
    set->triggers.items[position].is_spent = false;
    if (!is_cooling_down(world, index, &set->triggers.items[position])) {
        FR_REMOVE(set->triggers, position);
    }
}

void fr_trigger_rearm(fray_world *world, fr_index index)
{
    for (uint32_t i = world->aura_sets[index].triggers.count; i-- > 0;) {
        rearm(world, index, i);
    }
}

/*
 * An aura that is applied again is a new one. An innate one comes back with its bearer's next life,
 * and an item's whenever it is put on, which costs nothing and so re-arms nothing.
 */
void fr_trigger_aura_ended(fray_world *world, fr_index index, const fr_aura_instance *instance)
{
    if (world->combat->is_running_triggers) {
        cancel_queued(world, index, instance->aura);
    }
    fr_aura_set *set = &world->aura_sets[index];
    for (uint32_t i = set->triggers.count; i-- > 0;) {
        if (set->triggers.items[i].aura != instance->aura) {
            continue;
        }
        if (instance->origin == FR_AURA_APPLIED) {
            FR_REMOVE(set->triggers, i);
        } else if (instance->origin == FR_AURA_INNATE || !set->triggers.items[i].is_spent) {
            rearm(world, index, i);
        }
    }
}

void fr_trigger_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_aura_set *set = &world->aura_sets[index];
    FR_ARCHIVE_LIST(archive, set->triggers);
    FR_EACH (fr_trigger_state, state, set->triggers) {
        bool is_of_aura = state->aura != 0;
        fr_archive_bool(archive, &is_of_aura);
        fr_archive_def(archive, FRAY_KIND_AURA, &state->aura);
        fr_archive_u32(archive, &state->number);
        fr_archive_time(archive, &state->ready);
        if (fr_archive_has_version(archive, 2)) {
            fr_archive_bool(archive, &state->is_spent);
        }
        if (state->ready == FR_NEVER) { /* how format 1 marked one as spent */
            *state = (fr_trigger_state){state->aura, state->number, 0, true};
        }
        if (is_of_aura && !state->aura) {
            state->number = UINT32_MAX; /* its aura is gone, so it must match no trigger */
        }
    }
}

/* Only `enter` and `respawn` triggers wait between ticks, and they have no event to keep. */
void fr_trigger_queue_archive(fr_archive *archive, fray_world *world)
{
    FR_ARCHIVE_LIST(archive, world->combat->triggers);
    FR_EACH (fr_queued_trigger, queued, world->combat->triggers) {
        fr_archive_entity(archive, &queued->self);
        fr_archive_entity(archive, &queued->other);
        fr_archive_entity(archive, &queued->credit);
        fr_archive_u32(archive, &queued->number);
        fr_archive_def(archive, FRAY_KIND_AURA, &queued->aura);
        if (fr_archive_is_loading(archive)) {
            queued->event.school_stat = FR_NO_STAT;
            queued->self.id = fr_archive_lost_id(archive) ? 0 : queued->self.id;
        }
    }
}
