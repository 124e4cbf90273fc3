#include "state/events.h"

/* The events of one step, and the copied texts that they point to. */
typedef struct batch {
    FR_LIST(fray_event) events;
    FR_LIST(char *) texts;
    uint32_t idle_ticks;
} batch;

typedef struct fr_event_queue {
    batch step;  /* this step's or, between steps, the last one's */
    batch early; /* raised between steps, for the next */
    fray_event spare;
    fray_entity refused; /* whom `reason` is for */
    const char *reason;
} fr_event_queue;

bool fr_events_create(fray_world *world)
{
    world->event_queue = fr_store_allocate(&world->store, 1, sizeof(fr_event_queue));
    return world->event_queue != NULL;
}

static batch *open_batch(const fray_world *world)
{
    return world->is_stepping ? &world->event_queue->step : &world->event_queue->early;
}

fray_event *fr_emit(fray_world *world, fray_event_type type, fr_index source, fr_index target)
{
    batch *pending = open_batch(world);
    bool has_room = FR_RESERVE(&world->store, pending->events, pending->events.count + 1);
    fray_event *event =
        has_room ? &pending->events.items[pending->events.count++] : &world->event_queue->spare;
    *event = (fray_event){
        .type = type, .source = fr_entity_at(world, source), .target = fr_entity_at(world, target)};
    return event;
}

void fr_emit_refusal(fray_world *world, fray_entity actor, uint32_t order, fray_refusal refusal,
                     fray_def ability, fray_def item)
{
    fray_event *event = fr_emit(world, FRAY_EVENT_REFUSED, FR_NOBODY, FR_NOBODY);
    event->source = actor;
    event->target = actor;
    event->order = order;
    event->value = refusal;
    event->ability = ability;
    event->item = item;
    fr_event_queue *queue = world->event_queue;
    event->text = queue->refused.id == actor.id ? queue->reason : NULL;
    queue->reason = NULL;
}

const char *fr_event_text(fray_world *world, const char *text)
{
    batch *pending = open_batch(world);
    if (!text || !FR_RESERVE(&world->store, pending->texts, pending->texts.count + 1)) {
        return NULL;
    }
    char *copy = fr_store_copy_text(&world->store, text);
    if (copy) {
        pending->texts.items[pending->texts.count++] = copy;
    }
    return copy;
}

void fr_give_reason(fray_world *world, fr_index actor, const char *reason)
{
    world->event_queue->refused = fr_entity_at(world, actor);
    world->event_queue->reason = *reason ? fr_event_text(world, reason) : NULL;
}

void fr_events_carry_over(const fray_world *from, fray_world *to)
{
    FR_EACH (const fray_event, event, from->event_queue->early.events) {
        if (event->type == FRAY_EVENT_SPAWN) {
            *fr_emit(to, event->type, FR_NOBODY, FR_NOBODY) = *event;
        }
    }
}

static void clear(fr_store *store, batch *spent)
{
    for (uint32_t i = 0; i < spent->texts.count; i++) {
        fr_store_free(store, spent->texts.items[i], strlen(spent->texts.items[i]) + 1, 1);
    }
    spent->texts.count = 0;
    FR_CLEAR(store, spent->events, spent->idle_ticks);
}

void fr_events_begin(fray_world *world)
{
    fr_event_queue *queue = world->event_queue;
    queue->reason = NULL;
    clear(&world->store, &queue->step);
    FR_EACH (const fray_event, early, queue->early.events) {
        const char *text = fr_event_text(world, early->text);
        fray_event *event = fr_emit(world, early->type, FR_NOBODY, FR_NOBODY);
        *event = *early;
        event->text = text;
    }
    clear(&world->store, &queue->early);
}

const fray_event *fray_world_events(const fray_world *world, size_t *count)
{
    if (count) {
        *count = world ? world->event_queue->step.events.count : 0;
    }
    return world ? world->event_queue->step.events.items : NULL;
}
