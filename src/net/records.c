/* Before each message's writer are the numbers that proto/snapshot.proto gives its fields. */
#include "net/records.h"

#include "fray/orders.h"
#include "memory/heap.h"
#include "net/lists.h"
#include "net/wire.h"

/* An entity in the form of eight bytes. */
static void add_id_bytes(buffer *out, uint32_t field, fray_entity entity)
{
    if (entity.id != 0) {
        wire_add_header(out, field, WIRE_TYPE_LENGTH, sizeof entity.id);
        wire_fixed(buffer_room(out, sizeof entity.id), entity.id, sizeof entity.id);
        out->size += sizeof entity.id;
    }
}

size_t record_read_pools(record_pools *pools, const struct scene *scene, fray_entity entity,
                         const fray_creature *creature)
{
    /* Through float, as the health column is, so that the two never disagree. */
    pools->hp = scene_points_up((float)creature->hp);
    pools->hp_max = scene_points_up((float)creature->hp_max);
    pools->mp = scene_points_down(creature->mp);
    pools->mp_max = scene_points_down(creature->mp_max);
    pools->ep = scene_points_down(creature->ep);
    pools->ep_max = scene_points_down(creature->ep_max);
    fray_pool_state all[FRAY_POOL_EP + 1 + FRAY_MAX_RESOURCES];
    size_t count =
        scene->has_resources ? fray_creature_pools(scene->world, entity, all, COUNT_OF(all)) : 0;
    uint32_t used = 0;
    for (size_t i = FRAY_POOL_EP + 1; i < count; i++, used++) {
        pools->resources[used].number = all[i].pool - FRAY_POOL_EP;
        pools->resources[used].current = scene_points_down(all[i].value);
        pools->resources[used].max = scene_points_down(all[i].max);
    }
    pools->resource_count = used;
    return offsetof(record_pools, resources) + used * sizeof *pools->resources;
}

/* clang-format off */
enum { STATS_ENTITY = 1, STATS_HP, STATS_HP_MAX, STATS_MP, STATS_MP_MAX, STATS_EP, STATS_EP_MAX,
       STATS_RESOURCES };
enum { RESOURCE_NUMBER = 1, RESOURCE_CURRENT, RESOURCE_MAX };
/* clang-format on */

void record_stats(buffer *out, uint32_t field, fray_entity entity, const record_pools *pools)
{
    size_t start = wire_open(out, field);
    add_id_bytes(out, STATS_ENTITY, entity);
    wire_add_number(out, STATS_HP, pools->hp);
    wire_add_number(out, STATS_HP_MAX, pools->hp_max);
    wire_add_number(out, STATS_MP, pools->mp);
    wire_add_number(out, STATS_MP_MAX, pools->mp_max);
    wire_add_number(out, STATS_EP, pools->ep);
    wire_add_number(out, STATS_EP_MAX, pools->ep_max);
    for (size_t i = 0; i < pools->resource_count; i++) {
        size_t resource = wire_open(out, STATS_RESOURCES);
        wire_add_number(out, RESOURCE_NUMBER, pools->resources[i].number);
        wire_add_number(out, RESOURCE_CURRENT, pools->resources[i].current);
        wire_add_number(out, RESOURCE_MAX, pools->resources[i].max);
        wire_close(out, resource);
    }
    wire_close(out, start);
}

/* clang-format off */
enum { STATE_ENTITY = 1, STATE_EMOTION, STATE_BEHAVIOR, STATE_COMBAT, STATE_DISENGAGE_TIMER,
       STATE_TARGET };
/* clang-format on */

static void add_state(buffer *out, const fray_look *look, const fray_creature *creature)
{
    size_t start = wire_open(out, WIRE_STATES);
    add_id_bytes(out, STATE_ENTITY, look->entity);
    wire_add_number(out, STATE_EMOTION, look->emotion);
    wire_add_number(out, STATE_BEHAVIOR, look->behavior);
    wire_add_number(out, STATE_COMBAT, look->combat);
    if (look->combat == FRAY_COMBAT_DISENGAGING) {
        wire_add_float(out, STATE_DISENGAGE_TIMER, (float)creature->disengage_remaining);
    }
    add_id_bytes(out, STATE_TARGET, look->target);
    wire_close(out, start);
}

/* clang-format off */
enum { STATUS_ENTITY = 1, STATUS_FLAGS, STATUS_POSTURE, STATUS_CAST };
enum { CAST_ABILITY = 1, CAST_TARGET, CAST_START_TICK, CAST_END_TICK };
/* clang-format on */

static void add_status(buffer *out, const struct scene *scene, const fray_look *look,
                       const fray_creature *creature)
{
    size_t start = wire_open(out, WIRE_STATUSES);
    wire_add_number(out, STATUS_ENTITY, look->entity.id);
    wire_add_number(out, STATUS_FLAGS, look->flags & SCENE_SHOWN_FLAGS);
    wire_add_number(out, STATUS_POSTURE, look->posture);
    if (look->casting != 0) {
        uint64_t length = record_ticks(scene, creature->cast_duration);
        uint64_t end = scene->tick + record_ticks(scene, creature->cast_remaining);
        size_t cast = wire_open(out, STATUS_CAST);
        wire_add_number(out, CAST_ABILITY, look->casting);
        wire_add_number(out, CAST_TARGET, creature->cast_target.id);
        wire_add_number(out, CAST_START_TICK, end > length ? end - length : 0);
        wire_add_number(out, CAST_END_TICK, end);
        wire_close(out, cast);
    }
    wire_close(out, start);
}

/* clang-format off */
enum { AURAS_ENTITY = 1, AURAS_LIST };
enum { AURA_NUMBER = 1, AURA_STACKS, AURA_SOURCE, AURA_END_TICK, AURA_DURATION, AURA_SUPPRESSED };
/* clang-format on */

static void add_auras(buffer *out, const struct scene *scene, arena *scratch, fray_entity entity)
{
    size_t count = 0;
    const fray_aura_state *auras = list_auras(scratch, scene->world, entity, &count);
    size_t start = wire_open(out, WIRE_AURAS);
    wire_add_number(out, AURAS_ENTITY, entity.id);
    for (const fray_aura_state *aura = auras; aura < auras + count; aura++) {
        size_t item = wire_open(out, AURAS_LIST);
        wire_add_number(out, AURA_NUMBER, aura->aura);
        wire_add_number(out, AURA_STACKS, (uint32_t)aura->stacks);
        wire_add_number(out, AURA_SOURCE, aura->source.id);
        wire_add_number(out, AURA_END_TICK, record_tick_after(scene, aura->remaining));
        wire_add_float(out, AURA_DURATION, aura->duration > 0 ? (float)aura->duration : 0);
        wire_add_number(out, AURA_SUPPRESSED, aura->is_suppressed);
        wire_close(out, item);
    }
    wire_close(out, start);
}

/* Most changes can be told from the look, and reading the whole creature costs more than that. */
static bool needs_creature(const fray_look *look, unsigned kinds)
{
    return (kinds & RECORD_STATS) != 0 ||
           ((kinds & RECORD_STATE) != 0 && look->combat == FRAY_COMBAT_DISENGAGING) ||
           ((kinds & RECORD_STATUS) != 0 && look->casting != 0);
}

static void add_records(buffer *out, const struct scene *scene, arena *scratch,
                        const fray_look *look, const fray_creature *creature, unsigned kinds)
{
    if ((kinds & RECORD_STATS) != 0) {
        record_pools pools;
        record_read_pools(&pools, scene, look->entity, creature);
        record_stats(out, WIRE_STATS, look->entity, &pools);
    }
    if ((kinds & RECORD_STATE) != 0) {
        add_state(out, look, creature);
    }
    if ((kinds & RECORD_STATUS) != 0) {
        add_status(out, scene, look, creature);
    }
    if ((kinds & RECORD_AURAS) != 0) {
        add_auras(out, scene, scratch, look->entity);
    }
}

void record_add(buffer *out, const struct scene *scene, arena *scratch, uint32_t index,
                unsigned kinds)
{
    const fray_look *look = &scene->looks[index];
    static const fray_creature unread;
    fray_creature creature;
    bool is_needed = needs_creature(look, kinds);
    if (is_needed) {
        creature_read(scene->world, look->entity, &creature);
    }
    add_records(out, scene, scratch, look, is_needed ? &creature : &unread, kinds);
}

/* clang-format off */
enum { ENTRY_SLOT = 1, ENTRY_HOSTILE, ENTRY_ENTITY, ENTRY_NAME, ENTRY_MOB, ENTRY_CLASS, ENTRY_X,
       ENTRY_Y, ENTRY_FACING, ENTRY_RADIUS, ENTRY_SIZE, ENTRY_OWNER, ENTRY_FACTION };
/* clang-format on */

void record_arrival(buffer *out, const struct scene *scene, arena *scratch, uint32_t index,
                    uint32_t slot, bool is_hostile)
{
    const fray_look *look = &scene->looks[index];
    fray_creature creature;
    creature_read(scene->world, look->entity, &creature);
    size_t start = wire_open(out, WIRE_ENTERED);
    wire_add_number(out, ENTRY_SLOT, slot);
    wire_add_number(out, ENTRY_HOSTILE, is_hostile);
    wire_add_number(out, ENTRY_ENTITY, look->entity.id);
    wire_add_text(out, ENTRY_NAME, creature.name);
    wire_add_number(out, ENTRY_MOB, creature.kind == FRAY_KIND_MOB ? creature.def : 0);
    wire_add_number(out, ENTRY_CLASS, creature.kind == FRAY_KIND_CLASS ? creature.def : 0);
    wire_add_number(out, ENTRY_X, (uint32_t)scene->bodies[index].x);
    wire_add_number(out, ENTRY_Y, (uint32_t)scene->bodies[index].y);
    wire_add_number(out, ENTRY_FACING, scene_facing_of(look));
    wire_add_float(out, ENTRY_RADIUS, (float)creature.radius);
    wire_add_number(out, ENTRY_SIZE, (uint32_t)creature.size);
    wire_add_number(out, ENTRY_OWNER, creature.owner.id);
    wire_add_text(out, ENTRY_FACTION, creature.faction);
    wire_close(out, start);
    bool has_auras = fray_creature_auras(scene->world, look->entity, NULL, 0) > 0;
    add_records(out, scene, scratch, look, &creature,
                RECORD_STATS | RECORD_STATE | RECORD_STATUS | (has_auras ? RECORD_AURAS : 0));
}

/* clang-format off */
enum { EVENT_TYPE = 1, EVENT_SOURCE, EVENT_TARGET, EVENT_FLAGS, EVENT_ABILITY, EVENT_AURA,
       EVENT_ITEM, EVENT_VALUE, EVENT_AMOUNT, EVENT_ABSORBED, EVENT_DURATION, EVENT_X, EVENT_Y,
       EVENT_TEXT, EVENT_ORDER, EVENT_SOUND, EVENT_GRAPHIC, EVENT_OUTCOME, EVENT_QUEST };
/* clang-format on */

void record_event(buffer *out, uint32_t field, const fray_event *event)
{
    bool needs_reason = event->type == FRAY_EVENT_REFUSED && event->text == NULL;
    size_t start = wire_open(out, field);
    wire_add_number(out, EVENT_TYPE, event->type);
    wire_add_number(out, EVENT_SOURCE, event->source.id);
    wire_add_number(out, EVENT_TARGET, event->target.id);
    wire_add_number(out, EVENT_FLAGS, event->flags);
    wire_add_number(out, EVENT_ABILITY, event->ability);
    wire_add_number(out, EVENT_AURA, event->aura);
    wire_add_number(out, EVENT_ITEM, event->item);
    wire_add_number(out, EVENT_VALUE, wire_zigzag(event->value));
    wire_add_float(out, EVENT_AMOUNT, (float)event->amount);
    wire_add_float(out, EVENT_ABSORBED, (float)event->absorbed);
    wire_add_float(out, EVENT_DURATION, (float)event->duration);
    wire_add_float(out, EVENT_X, (float)event->point.x);
    wire_add_float(out, EVENT_Y, (float)event->point.y);
    wire_add_text(out, EVENT_TEXT,
                  needs_reason ? fray_refusal_text((fray_refusal)event->value) : event->text);
    wire_add_number(out, EVENT_ORDER, event->order);
    wire_add_text(out, EVENT_SOUND, event->sound);
    wire_add_text(out, EVENT_GRAPHIC, event->graphic);
    wire_add_number(out, EVENT_OUTCOME, event->outcome);
    wire_add_number(out, EVENT_QUEST, event->quest);
    wire_close(out, start);
}

/* clang-format off */
enum { TILE_X = 1, TILE_Y, TILE_KIND };
/* clang-format on */

void record_tile_change(buffer *out, const fray_event *event)
{
    size_t start = wire_open(out, WIRE_TILES);
    wire_add_number(out, TILE_X, (uint32_t)event->point.x);
    wire_add_number(out, TILE_Y, (uint32_t)event->point.y);
    wire_add_number(out, TILE_KIND, (uint32_t)event->value);
    wire_close(out, start);
}
