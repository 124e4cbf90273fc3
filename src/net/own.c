/* The parts of a snapshot that are for its player alone. */
#include "net/own_writer.h"

#include "fray/fray.h"
#include "fray/predict.h"
#include "net/areas.h"
#include "net/formulas.h"
#include "net/lists.h"

#include <string.h>

void own_reset(struct own *own)
{
    own->has_sent_numbers = false;
    memset(own->sent, 0, sizeof own->sent);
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
    buffer *section = &w->work->section;
    section->size = 0;
    wire_add_message(section, field, message);
    uint64_t hash = 0;
    memset(buffer_room(section, sizeof hash), 0, sizeof hash);
    for (size_t i = 0; i < section->size; i += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, section->data + i, sizeof word);
        hash = own_hash(hash, word);
    }
    if (own_has_changed(w, part, hash)) {
        buffer_add(w->out, section->data, section->size);
    }
}

void own_add_empty(own_writer *w, own_part part, wire_field field)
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
        own_add_empty(w, part, field);
    }
}

static void add_stats(own_writer *w)
{
    record_pools pools;
    size_t size = record_read_pools(&pools, w->scene, w->entity, w->creature);
    if (!w->own->has_sent_numbers || memcmp(&pools, &w->own->pools, size) != 0) {
        memcpy(&w->own->pools, &pools, size);
        record_stats(w->out, WIRE_STATS, w->entity, &pools);
    }
}

static bool is_same_state(const own_state *a, const own_state *b)
{
    return a->hp == b->hp && a->respawn_tick == b->respawn_tick && a->x == b->x && a->y == b->y &&
           a->mp == b->mp && a->ep == b->ep && a->speed == b->speed;
}

static void add_state(own_writer *w)
{
    const fray_creature *self = w->creature;
    own_state now = {0};
    if (!w->own->predicts) {
        now = (own_state){self->position.x, self->position.y, .mp = self->mp, .ep = self->ep,
                          .speed = self->speed};
    }
    now.hp = self->hp;
    now.respawn_tick = record_tick_after(w->scene, self->respawn_remaining);
    if (w->own->has_sent_numbers && is_same_state(&now, &w->own->state)) {
        return;
    }
    w->own->state = now;
    Fray__OwnState state = FRAY__OWN_STATE__INIT;
    state.x = now.x;
    state.y = now.y;
    state.hp = now.hp;
    state.mp = now.mp;
    state.ep = now.ep;
    state.speed = (float)now.speed;
    state.respawn_tick = now.respawn_tick;
    wire_add_message(w->out, WIRE_OWN, &state.base);
}

static void add_prediction(own_writer *w)
{
    uint8_t capture[FRAY_MAX_CAPTURE_SIZE];
    size_t size = fray_prediction_capture(w->world, w->entity, capture, sizeof capture);
    wire_add_bytes(w->out, WIRE_PREDICTION, capture, size);
}

/* A cooldown starts with an event, and ends at a tick that is known. */
static bool may_abilities_differ(own_writer *w)
{
    uint32_t index = fray_entity_index(w->entity);
    uint64_t inputs = own_hash(w->creature->sheet_revision, w->scene->looks[index].aura_revision);
    inputs = own_hash(own_hash(inputs, w->creature->attack),
                      record_tick_after(w->scene, w->creature->global_cooldown_remaining));
    return own_has_changed(w, OWN_ABILITIES_READ, inputs) ||
           (w->scene->bodies[index].changes & SCENE_EVENTS) != 0 ||
           w->own->last_read + 1 != w->scene->read_count || w->scene->tick >= w->own->cooldown_tick;
}

/*
 * The time of the next charge is not known, so one that lacks any is read in every tick. So is one
 * that has them all, if its cooldown may be a formula: they are counted by its present value.
 */
static uint64_t next_change_of(const own_writer *w, const fray_ability_state *known)
{
    if (known->cooldown_remaining > 0) {
        return record_tick_after(w->scene, known->cooldown_remaining);
    }
    int32_t most = fray_defs_ability(w->defs, known->ability)->charges;
    return known->charges < most || (most > 1 && w->scene->has_formulas) ? 0 : UINT64_MAX;
}

static void add_abilities(own_writer *w)
{
    if (!may_abilities_differ(w)) {
        return;
    }
    Fray__Abilities all = FRAY__ABILITIES__INIT;
    const fray_ability_state *known =
        list_abilities(w->scratch, w->world, w->entity, &all.n_abilities);
    w->own->cooldown_tick = UINT64_MAX;
    all.attack = w->creature->attack;
    all.global_ready_tick = record_tick_after(w->scene, w->creature->global_cooldown_remaining);
    uint64_t hash = own_hash(own_hash(0, all.attack), all.global_ready_tick);
    for (size_t i = 0; i < all.n_abilities; i++) {
        hash = own_hash(hash, (uint64_t)known[i].charges << 32 | known[i].ability);
        hash = own_hash(hash, record_tick_after(w->scene, known[i].cooldown_remaining));
        uint64_t next = next_change_of(w, &known[i]);
        w->own->cooldown_tick = next < w->own->cooldown_tick ? next : w->own->cooldown_tick;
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
    if (fray_creature_pets(w->world, w->entity, NULL, 0) == 0) {
        own_add_empty(w, OWN_PETS, WIRE_PETS);
        return;
    }
    Fray__Pets all = FRAY__PETS__INIT;
    const fray_entity *pets = list_pets(w->scratch, w->world, w->entity, &all.n_pets);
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
        own_add_empty(w, OWN_DIALOGUE, WIRE_DIALOGUE);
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

static void add_areas(own_writer *w)
{
    Fray__LastingAreas all = areas_in_view(w->view, w->scene, w->work);
    own_add_optional(w, OWN_AREAS, WIRE_AREAS, &all.base, all.n_areas == 0);
}

static void add_doors(own_writer *w)
{
    if (own_has_changed(w, OWN_DOORS_READ, own_hash(0, w->scene->door_revision))) {
        Fray__OpenDoors open = FRAY__OPEN_DOORS__INIT;
        open.doors = w->scene->open_doors;
        open.n_doors = w->scene->open_door_count;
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
    uint64_t period = (uint64_t)w->scene->tick_rate / 2;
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

void own_add(buffer *out, struct own *own, const struct view *view, const struct scene *scene,
             struct workspace *work)
{
    fray_creature creature;
    own_writer w = {.out = out,
                    .own = own,
                    .view = view,
                    .scene = scene,
                    .world = scene->world,
                    .defs = fray_world_defs(scene->world),
                    .work = work,
                    .scratch = &work->scratch,
                    .entity = view->owner,
                    .creature = &creature};
    /* These two are for a spectator too, which has no character. */
    if (scene->area_count > 0 || own->has_had[OWN_AREAS]) {
        add_areas(&w);
    }
    add_doors(&w);
    if (scene_find(scene, view->owner) == NULL) {
        return;
    }
    creature_read(w.world, w.entity, &creature);
    if (own->selected.id != 0 && view_reaches(view, scene, own->selected)) {
        w.selected = own->selected;
    }
    wire_add_number(out, WIRE_LAST_PROCESSED_INPUT, creature.last_input);
    wire_add_number(out, WIRE_QUEUED_INPUTS, creature.waiting_inputs);
    add_stats(&w);
    add_state(&w);
    own->has_sent_numbers = true;
    if (own->predicts) {
        add_prediction(&w);
    }
    add_abilities(&w);
    own_add_sheet(&w);
    own_add_trade(&w);
    add_pets(&w);
    add_dialogue(&w);
    own_add_selection(&w);
    add_evaluated(&w);
    own->last_read = scene->read_count;
}
