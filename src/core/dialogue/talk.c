/* Conversations: the node that each player is at, and every way that a conversation ends. */
#include "dialogue/talk.h"

#include "archive/archive.h"
#include "combat/vitals.h"
#include "expr/expr.h"
#include "expr/template.h"
#include "fray/talk.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "state/events.h"

typedef struct fr_talk {
    fray_entity player;
    fray_entity npc;
    fray_def dialogue; /* 0 if a reload has changed its node; upkeep then ends it */
    uint32_t node;
    uint32_t offered; /* a bit for each choice whose condition held when the node was shown */
    uint32_t turn;
    fr_time expires;
    FR_LIST(char) filled; /* derived: the texts shown that are templates, one after another */
} fr_talk;

typedef struct fr_talks {
    FR_LIST(fr_talk) open; /* by the player's index */
    uint32_t last_turn;
    FR_LIST(uint64_t) busy; /* derived: a bit for each creature that is in a conversation */
} fr_talks;

bool fr_talks_create(fray_world *world)
{
    world->talks = fr_store_allocate(&world->store, 1, sizeof *world->talks);
    return world->talks != NULL;
}

bool fr_is_talking(const fray_world *world, fr_index index)
{
    const fr_talks *talks = world->talks;
    return index / 64 < talks->busy.count && fr_bits_has(talks->busy.items, index);
}

static bool reserve_busy_bits(fray_world *world, fr_index player, fr_index npc)
{
    fr_talks *talks = world->talks;
    while (talks->busy.count <= fr_max(player, npc) / 64) {
        if (!FR_PUSH(&world->store, talks->busy, 0)) {
            return false;
        }
    }
    return true;
}

/* The position in the list where the player's conversation is, or belongs. */
static uint32_t position_of(const fr_talks *talks, fr_index player)
{
    uint32_t low = 0;
    for (uint32_t high = talks->open.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (fray_entity_index(talks->open.items[middle].player) < player) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static fr_talk *talk_of(const fray_world *world, fr_index player)
{
    const fr_talks *talks = world->talks;
    uint32_t position = position_of(talks, player);
    bool is_found = position < talks->open.count &&
                    talks->open.items[position].player.id == fr_entity_at(world, player).id;
    return is_found ? &talks->open.items[position] : NULL;
}

static const fr_node *node_of(const fray_world *world, const fr_talk *talk)
{
    if (!talk || !talk->dialogue) {
        return NULL;
    }
    return &fr_defs_dialogue(world->defs, talk->dialogue)->nodes[talk->node];
}

const fr_node *fr_talk_node(const fray_world *world, fr_index player)
{
    return node_of(world, talk_of(world, player));
}

static fr_scope scope_of(const fray_world *world, const fr_talk *talk)
{
    fr_index player = fr_index_of(world, talk->player);
    return (fr_scope){.self = fr_index_of(world, talk->npc),
                      .other = player,
                      .subject = player,
                      .recipient = player};
}

/* Ending. */

static bool has_conversation(const fr_talks *talks, fray_entity npc)
{
    FR_EACH (const fr_talk, talk, talks->open) {
        if (talk->npc.id == npc.id) {
            return true;
        }
    }
    return false;
}

static void end_talk(fray_world *world, uint32_t position)
{
    fr_talks *talks = world->talks;
    fr_talk ended = talks->open.items[position];
    fr_scope scope = scope_of(world, &ended);
    FR_FREE(&world->store, ended.filled);
    FR_REMOVE(talks->open, position);
    fr_bits_remove(talks->busy.items, fray_entity_index(ended.player));
    fr_emit(world, FRAY_EVENT_DIALOGUE_END, scope.self, scope.other);
    if (has_conversation(talks, ended.npc)) {
        return;
    }
    fr_bits_remove(talks->busy.items, fray_entity_index(ended.npc));
    if (scope.self != FR_NOBODY) {
        fr_mind_on_talk(world, scope.self, false);
    }
}

void fr_talk_end_for(fray_world *world, fr_index index)
{
    const fr_talks *talks = world->talks;
    for (uint32_t i = talks->open.count; fr_is_talking(world, index) && i-- > 0;) {
        const fr_talk *talk = &talks->open.items[i];
        if (fray_entity_index(talk->player) == index || fray_entity_index(talk->npc) == index) {
            end_talk(world, i);
        }
    }
}

void fr_talk_end_all(fray_world *world)
{
    while (world->talks->open.count > 0) {
        end_talk(world, world->talks->open.count - 1);
    }
}

static bool is_in_talk_range(const fray_world *world, fr_index player, fr_index npc)
{
    return fr_distance(world, fr_position_of(world, player), fr_position_of(world, npc)) <=
           world->settings->talk_range;
}

static bool can_continue(const fray_world *world, const fr_talk *talk)
{
    fr_scope scope = scope_of(world, talk);
    return talk->dialogue && world->now < talk->expires && fr_is_active(world, scope.self) &&
           fr_is_active(world, scope.other) && is_in_talk_range(world, scope.other, scope.self);
}

void fr_talk_upkeep(fray_world *world)
{
    for (uint32_t i = world->talks->open.count; i-- > 0;) {
        if (!can_continue(world, &world->talks->open.items[i])) {
            end_talk(world, i);
        }
    }
}

/* Talking. */

static void fill_text(fray_world *world, fr_talk *talk, const char *text)
{
    const fr_template *pattern = fr_template_find(world->defs, text);
    size_t room = pattern ? fr_template_capacity(pattern) : 0;
    if (pattern && FR_RESERVE(&world->store, talk->filled, talk->filled.count + room)) {
        fr_text out = fr_text_over(talk->filled.items + talk->filled.count, room);
        fr_template_write(world, pattern, scope_of(world, talk), &out);
        talk->filled.count += (uint32_t)out.length + 1;
    }
}

/* Once for each node shown, so that a text does not change under its reader. */
static void fill_texts(fray_world *world, fr_talk *talk)
{
    const fr_node *node = node_of(world, talk);
    talk->filled.count = 0;
    fill_text(world, talk, node ? node->text : NULL);
    for (uint32_t i = 0; node && i < node->choice_count; i++) {
        fill_text(world, talk, talk->offered >> i & 1 ? node->choices[i].text : NULL);
    }
}

/* Takes the texts in the order that they were filled in. Start `cursor` at 0. */
static const char *shown_text(const fray_world *world, const fr_talk *talk, const char *text,
                              size_t *cursor)
{
    if (*cursor == talk->filled.count || !fr_template_find(world->defs, text)) {
        return text;
    }
    const char *filled = talk->filled.items + *cursor;
    *cursor += strlen(filled) + 1;
    return filled;
}

void fr_talks_loaded(fray_world *world)
{
    FR_EACH (fr_talk, talk, world->talks->open) {
        fill_texts(world, talk);
    }
}

static void show_node(fray_world *world, fr_talk *talk, int32_t position)
{
    fr_talks *talks = world->talks;
    talks->last_turn = talks->last_turn % UINT32_MAX + 1;
    talk->turn = talks->last_turn;
    talk->node = (uint32_t)position;
    talk->expires = world->begin + world->settings->talk_timeout;
    talk->offered = 0;
    const fr_node *node = &fr_defs_dialogue(world->defs, talk->dialogue)->nodes[position];
    fr_scope scope = scope_of(world, talk);
    for (uint32_t i = 0; i < node->choice_count; i++) {
        talk->offered |= (uint32_t)fr_expr_holds(world, node->choices[i].condition, scope) << i;
    }
    fill_texts(world, talk);
    const char *text = fr_template_fill(world, node->text, scope);
    fr_emit(world, FRAY_EVENT_DIALOGUE, scope.self, scope.other)->text = text;
}

fray_refusal fr_talk_check(const fray_world *world, fr_index player, fr_index npc)
{
    if (!fr_is_active(world, player) || !world->entities[player].is_player ||
        fr_is_controlled(world, player)) {
        return FRAY_REFUSAL_STATE;
    }
    if (!fr_is_active(world, npc)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    if (world->entities[npc].is_player || !fr_def_of(world, npc)->dialogue) {
        return FRAY_REFUSAL_INVALID_TARGET;
    }
    bool is_free = fr_is_talking(world, npc) || fr_mind_will_talk(world, npc);
    return is_free ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_STATE;
}

/* The caller has reserved the memory for it. */
static fr_talk *open_talk(fray_world *world, fr_index player, fr_index npc)
{
    fr_talks *talks = world->talks;
    fr_talk_end_for(world, player);
    uint32_t position = position_of(talks, player);
    fr_talk opened = {.player = fr_entity_at(world, player), .npc = fr_entity_at(world, npc)};
    (void)FR_INSERT(&world->store, talks->open, position, opened);
    fr_bits_add(talks->busy.items, player);
    if (!fr_is_talking(world, npc)) {
        fr_bits_add(talks->busy.items, npc);
        fr_mind_wake(world, npc);
        fr_mind_on_talk(world, npc, true);
        fr_move_face(world, npc, fr_position_of(world, player));
    }
    return &talks->open.items[position];
}

fray_refusal fr_talk_begin(fray_world *world, fr_index player, fr_index npc)
{
    fray_refusal refusal = fr_talk_check(world, player, npc);
    if (refusal || !is_in_talk_range(world, player, npc)) {
        return refusal ? refusal : FRAY_REFUSAL_RANGE;
    }
    if (!reserve_busy_bits(world, player, npc) ||
        !FR_RESERVE(&world->store, world->talks->open, world->talks->open.count + 1)) {
        return FRAY_REFUSAL_LIMIT;
    }
    fr_talk *talk = talk_of(world, player);
    if (!talk || talk->npc.id != fr_entity_at(world, npc).id) {
        talk = open_talk(world, player, npc);
    }
    talk->dialogue = fr_def_of(world, npc)->dialogue;
    fr_move_face(world, player, fr_position_of(world, npc));
    show_node(world, talk, fr_defs_dialogue(world->defs, talk->dialogue)->greeting);
    return FRAY_REFUSAL_NONE;
}

/* The choices on offer are numbered from 1. Null if there is no such choice. */
static const fr_choice *offered_choice(const fray_world *world, const fr_talk *talk, int64_t number)
{
    const fr_node *node = node_of(world, talk);
    int64_t offered = 0;
    for (uint32_t i = 0; node && i < node->choice_count; i++) {
        if (talk->offered >> i & 1 && ++offered == number) {
            return &node->choices[i];
        }
    }
    return NULL;
}

static fray_refusal take_choice(fray_world *world, fr_talk before, const fr_choice *choice)
{
    fr_scope scope = scope_of(world, &before);
    if (!fr_expr_require(world, choice->condition, choice->refusal, scope) ||
        !fr_actions_try(world, choice->action, choice->action_count, choice->refusal, scope)) {
        return FRAY_REFUSAL_CONDITION;
    }
    fr_talk *talk = talk_of(world, scope.other);
    if (choice->next < 0) {
        fr_talk_end_for(world, scope.other);
    } else if (talk) {
        show_node(world, talk, choice->next);
    } else {
        /* The choice's action, such as an attack, ended the talk. The NPC still says its reply. */
        const fr_node *last = &fr_defs_dialogue(world->defs, before.dialogue)->nodes[choice->next];
        const char *text = fr_template_fill(world, last->text, scope);
        fr_emit(world, FRAY_EVENT_SAY, scope.self, FR_NOBODY)->text = text;
    }
    return FRAY_REFUSAL_NONE;
}

fray_refusal fr_talk_reply(fray_world *world, fr_index player, int64_t choice, uint32_t turn)
{
    const fr_talk *talk = talk_of(world, player);
    if (choice == 0) {
        /* Leaving always works, so that a host can order it for anyone who disconnects. */
        if (talk) {
            fr_talk_end_for(world, player);
        }
        return FRAY_REFUSAL_NONE;
    }
    const fr_choice *chosen = offered_choice(world, talk, choice);
    if (!chosen || (turn != 0 && turn != talk->turn) || !can_continue(world, talk)) {
        return FRAY_REFUSAL_STALE_CHOICE;
    }
    return fr_is_controlled(world, player) ? FRAY_REFUSAL_STATE : take_choice(world, *talk, chosen);
}

bool fray_talk_get(const fray_world *world, fray_entity player, fray_talk *talk)
{
    if (!talk) {
        return false;
    }
    *talk = (fray_talk){0};
    const fr_talk *open = world ? talk_of(world, fr_index_of(world, player)) : NULL;
    const fr_node *node = node_of(world, open);
    if (!node) {
        return false;
    }
    size_t cursor = 0;
    *talk = (fray_talk){.npc = open->npc,
                        .turn = open->turn,
                        .node = node->id,
                        .text = shown_text(world, open, node->text, &cursor)};
    for (uint32_t i = 0; i < node->choice_count; i++) {
        if (open->offered >> i & 1) {
            talk->choices[talk->choice_count++] =
                shown_text(world, open, node->choices[i].text, &cursor);
        }
    }
    return true;
}

/* Saving. */

/*
 * A hash of the choices on show. After a reload that edits them, a reply could pick the wrong one.
 */
static uint64_t hash_of_choices(const fray_world *world, const fr_talk *talk)
{
    const fr_node *node = node_of(world, talk);
    uint64_t hash = 0;
    for (size_t i = 0; node && i < node->choice_count; i++) {
        for (const char *at = node->choices[i].text; *at; at++) {
            hash = fr_mix(hash ^ (unsigned char)*at);
        }
        hash = fr_mix(hash + 1);
    }
    return hash;
}

static void archive_talk(fr_archive *archive, const fray_world *world, fr_talk *talk)
{
    uint64_t hash = hash_of_choices(world, talk);
    fr_archive_entity(archive, &talk->player);
    fr_archive_entity(archive, &talk->npc);
    fr_archive_def(archive, FRAY_KIND_DIALOGUE, &talk->dialogue);
    fr_archive_u32(archive, &talk->node);
    fr_archive_u32(archive, &talk->offered);
    fr_archive_u32(archive, &talk->turn);
    fr_archive_time(archive, &talk->expires);
    fr_archive_u64(archive, &hash);
    if (fr_archive_is_loading(archive) && talk->dialogue &&
        (talk->node >= fr_defs_dialogue(world->defs, talk->dialogue)->node_count ||
         hash != hash_of_choices(world, talk))) {
        talk->dialogue = 0;
    }
}

static void rebuild_busy_bits(fr_archive *archive, fray_world *world)
{
    fr_talks *talks = world->talks;
    for (uint32_t i = 0; i < talks->open.count; i++) {
        fr_index player = fray_entity_index(talks->open.items[i].player);
        fr_index npc = fray_entity_index(talks->open.items[i].npc);
        bool is_in_order = i == 0 || fray_entity_index(talks->open.items[i - 1].player) < player;
        if (!fr_archive_check(archive, is_in_order && fr_max(player, npc) < FRAY_MAX_ENTITIES)) {
            return;
        }
        if (!reserve_busy_bits(world, player, npc)) {
            fr_archive_out_of_memory(archive);
            return;
        }
        fr_bits_add(talks->busy.items, player);
        fr_bits_add(talks->busy.items, npc);
    }
}

void fr_talks_archive(fr_archive *archive, fray_world *world)
{
    fr_talks *talks = world->talks;
    fr_archive_u32(archive, &talks->last_turn);
    FR_ARCHIVE_LIST(archive, talks->open);
    FR_EACH (fr_talk, talk, talks->open) {
        archive_talk(archive, world, talk);
    }
    if (fr_archive_is_loading(archive)) {
        rebuild_busy_bits(archive, world);
    }
}
