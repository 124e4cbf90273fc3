/* The parts of a snapshot that are for its player alone. */
#include "net/own_writer.h"

#include "fray/fray.h"
#include "fray/predict.h"
#include "net/areas.h"
#include "net/formulas.h"
#include "net/lists.h"
#include "net/records.h"

#include <string.h>

static uint64_t hash_double(uint64_t hash, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return own_hash(hash, bits);
}

bool own_has_changed(own_writer *w, own_part part, uint64_t hash)
{
    uint64_t previous = w->own->sent[part];
    w->own->sent[part] = hash | 1;
    return previous != (hash | 1);
}

void own_add_if_changed(own_writer *w, own_part part, wire_field field,
                        const ProtobufCMessage *message)
{
    buffer *section = &w->scene->section;
    section->size = 0;
    wire_add_message(section, field, message);
    uint64_t hash = 0;
    for (size_t i = 0; i < section->size; i++) {
        hash = own_hash(hash, section->data[i]);
    }
    if (own_has_changed(w, part, hash)) {
        buffer_add(w->out, section->data, section->size);
    }
}

static void add_empty_if_changed(own_writer *w, own_part part, wire_field field)
{
    if (own_has_changed(w, part, 0)) {
        wire_open(w->out, field);
    }
}

void own_add_optional(own_writer *w, own_part part, wire_field field,
                      const ProtobufCMessage *message, bool is_empty)
{
    if (!is_empty) {
        w->own->has_had[part] = true;
        own_add_if_changed(w, part, field, message);
    } else if (w->own->has_had[part]) {
        add_empty_if_changed(w, part, field);
    }
}

static void add_stats(own_writer *w)
{
    const Fray__EntityStatsUpdate *stats = record_stats(w->scene, w->entity, &w->creature);
    uint64_t hash = own_hash(0, (uint64_t)stats->hp_current << 32 | stats->hp_max);
    hash = own_hash(hash, (uint64_t)stats->mp_current << 32 | stats->mp_max);
    hash = own_hash(hash, (uint64_t)stats->ep_current << 32 | stats->ep_max);
    for (size_t i = 0; i < stats->n_resources; i++) {
        hash =
            own_hash(hash, (uint64_t)stats->resources[i]->current << 32 | stats->resources[i]->max);
    }
    if (own_has_changed(w, OWN_STATS, hash)) {
        wire_add_message(w->out, WIRE_STATS, &stats->base);
    }
}

static void add_state(own_writer *w)
{
    Fray__OwnState state = FRAY__OWN_STATE__INIT;
    if (!w->own->predicts) {
        state.x = w->creature.position.x;
        state.y = w->creature.position.y;
        state.mp = w->creature.mp;
        state.ep = w->creature.ep;
        state.speed = (float)w->creature.speed;
    }
    state.hp = w->creature.hp;
    state.respawn_tick = record_tick_after(w->scene, w->creature.respawn_remaining);
    const double numbers[] = {state.x, state.y, state.hp, state.mp, state.ep, state.speed};
    uint64_t hash = own_hash(0, state.respawn_tick);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        hash = hash_double(hash, numbers[i]);
    }
    if (own_has_changed(w, OWN_STATE, hash)) {
        wire_add_message(w->out, WIRE_OWN, &state.base);
    }
}

static void add_prediction(own_writer *w)
{
    uint8_t capture[FRAY_MAX_CAPTURE_SIZE];
    size_t size = fray_prediction_capture(w->world, w->entity, capture, sizeof capture);
    wire_add_bytes(w->out, WIRE_PREDICTION, capture, size);
}

static void add_abilities(own_writer *w)
{
    Fray__Abilities all = FRAY__ABILITIES__INIT;
    const fray_ability_state *known =
        list_abilities(w->scratch, w->world, w->entity, &all.n_abilities);
    all.attack = w->creature.attack;
    all.global_ready_tick = record_tick_after(w->scene, w->creature.global_cooldown_remaining);
    uint64_t hash = own_hash(own_hash(0, all.attack), all.global_ready_tick);
    for (size_t i = 0; i < all.n_abilities; i++) {
        hash = own_hash(hash, (uint64_t)known[i].charges << 32 | known[i].ability);
        hash = own_hash(hash, record_tick_after(w->scene, known[i].cooldown_remaining));
    }
    if (!own_has_changed(w, OWN_ABILITIES, hash)) {
        return;
    }
    all.abilities = arena_messages(w->scratch, &fray__ability_state__descriptor, all.n_abilities);
    for (size_t i = 0; i < all.n_abilities; i++) {
        all.abilities[i]->ability = known[i].ability;
        all.abilities[i]->ready_tick = record_tick_after(w->scene, known[i].cooldown_remaining);
        if (fray_defs_ability(w->defs, known[i].ability)->charges > 1) {
            all.abilities[i]->charges = (uint32_t)known[i].charges;
        }
    }
    wire_add_message(w->out, WIRE_ABILITIES, &all.base);
}

static void describe_pet(const own_writer *w, fray_entity entity, Fray__Pet *pet)
{
    fray_creature creature = creature_of(w->world, entity);
    fray_explanation mind = {.struct_size = sizeof mind};
    fray_mind_explain(w->world, entity, &mind);
    pet->entity = entity.id;
    pet->name = wire_text(creature.name);
    pet->mob = creature.def;
    pet->hp_current = scene_points_up(creature.hp);
    pet->hp_max = scene_points_up(creature.hp_max);
    pet->stance = (Fray__Stance)mind.stance;
}

static void add_pets(own_writer *w)
{
    Fray__Pets all = FRAY__PETS__INIT;
    const fray_entity *pets = list_pets(w->scratch, w->world, w->entity, &all.n_pets);
    if (all.n_pets == 0) {
        add_empty_if_changed(w, OWN_PETS, WIRE_PETS);
        return;
    }
    all.pets = arena_messages(w->scratch, &fray__pet__descriptor, all.n_pets);
    for (size_t i = 0; i < all.n_pets; i++) {
        describe_pet(w, pets[i], all.pets[i]);
    }
    own_add_if_changed(w, OWN_PETS, WIRE_PETS, &all.base);
}

static void add_dialogue(own_writer *w)
{
    fray_talk talk;
    if (!fray_talk_get(w->world, w->entity, &talk)) {
        add_empty_if_changed(w, OWN_DIALOGUE, WIRE_DIALOGUE);
        return;
    }
    char *choices[FRAY_MAX_CHOICES];
    for (size_t i = 0; i < talk.choice_count; i++) {
        choices[i] = wire_text(talk.choices[i]);
    }
    Fray__Dialogue dialogue = FRAY__DIALOGUE__INIT;
    dialogue.npc = talk.npc.id;
    dialogue.turn = talk.turn;
    dialogue.text = wire_text(talk.text);
    dialogue.choices = choices;
    dialogue.n_choices = talk.choice_count;
    own_add_if_changed(w, OWN_DIALOGUE, WIRE_DIALOGUE, &dialogue.base);
}

static Fray__Point *point_of(own_writer *w, fray_point at)
{
    Fray__Point *point = arena_message(w->scratch, &fray__point__descriptor);
    point->x = at.x;
    point->y = at.y;
    return point;
}

static Fray__Explanation *explanation_of(own_writer *w, fray_entity npc)
{
    fray_explanation mind = {.struct_size = sizeof mind};
    if (fray_mind_explain(w->world, npc, &mind) != FRAY_OK) {
        return NULL;
    }
    Fray__Explanation *message = arena_message(w->scratch, &fray__explanation__descriptor);
    message->plan = wire_text(fray_plan_name(mind.plan));
    message->rule = (uint32_t)mind.rule;
    message->reason = wire_text(mind.reason);
    message->target = mind.target.id;
    message->ability = mind.ability;
    message->distance = (float)mind.distance;
    message->comfort_distance = (float)mind.comfort_distance;
    message->emergency_distance = (float)mind.emergency_distance;
    message->ability_range = (float)mind.ability_range;
    message->preferred_distance = (float)mind.preferred_distance;
    message->aggro_range = (float)mind.aggro_range;
    message->detection_range = (float)mind.detection_range;
    message->leash_range = (float)mind.leash_range;
    message->home = point_of(w, mind.home);
    message->slot = mind.has_slot ? point_of(w, mind.slot) : NULL;
    message->previous_behavior = (Fray__BehaviorState)mind.previous_behavior;
    message->behavior_time = (float)mind.behavior_time;
    const fray_point *path = list_path(w->scratch, w->world, npc, &message->n_path);
    message->path = arena_take(w->scratch, message->n_path, sizeof(void *));
    for (size_t i = 0; i < message->n_path; i++) {
        message->path[i] = point_of(w, path[i]);
    }
    return message;
}

static Fray__Threat **threats_of(own_writer *w, fray_entity npc, size_t *count)
{
    size_t total = 0;
    const fray_threat *list = list_threats(w->scratch, w->world, npc, &total);
    Fray__Threat **threats = arena_messages(w->scratch, &fray__threat__descriptor, total);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        if (w->view == NULL || !view_hides(w->view, w->scene, list[i].entity)) {
            Fray__Threat *threat = threats[(*count)++];
            threat->entity = list[i].entity.id;
            threat->name = wire_text(creature_of(w->world, list[i].entity).name);
            threat->amount = (float)list[i].amount;
        }
    }
    return threats;
}

static Fray__Selection selection_of(own_writer *w, fray_entity entity, bool may_loot, bool explains)
{
    fray_creature creature = creature_of(w->world, entity);
    Fray__Selection selection = FRAY__SELECTION__INIT;
    selection.entity = entity.id;
    selection.stats = record_stats(w->scene, entity, &creature);
    selection.level = has_levels(w->defs) ? (uint32_t)fray_creature_level(w->world, entity) : 0;
    selection.threats = threats_of(w, entity, &selection.n_threats);
    if ((creature.flags & FRAY_HAS_LOOT) != 0 && may_loot) {
        selection.loot = own_items_of(w, entity, &selection.n_loot);
    }
    selection.explanation = explains ? explanation_of(w, entity) : NULL;
    return selection;
}

Fray__Selection own_inspect(struct scene *scene, fray_entity entity)
{
    own_writer w = {.scene = scene,
                    .world = scene->world,
                    .defs = fray_world_defs(scene->world),
                    .scratch = &scene->scratch};
    return selection_of(&w, entity, true, true);
}

static void add_selection(own_writer *w)
{
    fray_entity entity = w->selected;
    if (entity.id == 0) {
        add_empty_if_changed(w, OWN_SELECTION, WIRE_SELECTION);
        return;
    }
    bool may_loot = fray_creature_may_loot(w->world, w->entity, entity);
    Fray__Selection selection = selection_of(w, entity, may_loot, w->own->explains);
    own_add_if_changed(w, OWN_SELECTION, WIRE_SELECTION, &selection.base);
}

static void add_areas(own_writer *w)
{
    Fray__LastingAreas all = areas_in_view(w->view, w->scene);
    own_add_optional(w, OWN_AREAS, WIRE_AREAS, &all.base, all.n_areas == 0);
}

static void add_doors(own_writer *w)
{
    Fray__OpenDoors open = FRAY__OPEN_DOORS__INIT;
    open.doors = w->scene->open_doors;
    open.n_doors = w->scene->open_door_count;
    if (own_has_changed(w, OWN_DOORS_READ, own_hash(0, w->scene->door_revision))) {
        own_add_optional(w, OWN_DOORS, WIRE_OPEN_DOORS, &open.base, open.n_doors == 0);
    }
}

/*
 * The parts that come of expressions, which can read anything. They are worked out at once after a
 * change of sheet, auras, selection or trade, and twice a second for all else.
 */
static void add_evaluated(own_writer *w)
{
    const uint64_t *sent = w->own->sent;
    uint64_t period = (uint64_t)fray_world_tick_rate(w->world) / 2;
    uint64_t inputs = own_hash(own_hash(sent[OWN_STATS_READ], sent[OWN_TRADE]), w->selected.id);
    inputs = own_hash(inputs, (w->scene->tick + fray_entity_index(w->entity)) / period);
    if (!own_has_changed(w, OWN_EXPRESSIONS_READ, inputs)) {
        return;
    }
    w->own->has_had[OWN_FORMULAS] |= w->scene->has_formulas;
    if (w->own->has_had[OWN_FORMULAS]) {
        Fray__FormulaValues all = formula_values(w->scratch, w->world, w->entity, w->selected);
        own_add_if_changed(w, OWN_FORMULAS, WIRE_FORMULAS, &all.base);
    }
    if (fray_defs_count(w->defs, FRAY_KIND_QUEST) > 0) {
        own_add_quests(w);
        own_add_quest_marks(w);
    }
    if (w->scene->fills_texts || w->own->has_had[OWN_TEXTS]) {
        own_add_texts(w);
    }
}

void own_add(buffer *out, struct own *own, const struct view *view, struct scene *scene)
{
    own_writer w = {.out = out,
                    .own = own,
                    .view = view,
                    .scene = scene,
                    .world = scene->world,
                    .defs = fray_world_defs(scene->world),
                    .scratch = &scene->scratch,
                    .entity = view->owner,
                    .creature = creature_of(scene->world, view->owner)};
    /* These two are for a spectator too, which has no character. */
    if (scene->area_count > 0 || own->has_had[OWN_AREAS]) {
        add_areas(&w);
    }
    add_doors(&w);
    if (scene_find(scene, view->owner) == NULL) {
        return;
    }
    if (own->selected.id != 0 && view_reaches(view, scene, own->selected)) {
        w.selected = own->selected;
    }
    wire_add_number(out, WIRE_LAST_PROCESSED_INPUT, w.creature.last_input);
    wire_add_number(out, WIRE_QUEUED_INPUTS, w.creature.waiting_inputs);
    add_stats(&w);
    add_state(&w);
    if (own->predicts) {
        add_prediction(&w);
    }
    add_abilities(&w);
    own_add_sheet(&w);
    own_add_trade(&w);
    add_pets(&w);
    add_dialogue(&w);
    add_selection(&w);
    add_evaluated(&w);
}
