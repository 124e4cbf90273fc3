/* Raising events. */
#ifndef FR_STATE_EVENTS_H
#define FR_STATE_EVENTS_H

#include "state/world.h"

bool fr_events_create(fray_world *world);

/*
 * Appends an event, and returns it for the caller to fill in before the next one is raised. Never
 * null: without memory it is a dummy that nobody reads. Either index may be FR_NOBODY.
 */
fray_event *fr_emit(fray_world *world, fray_event_type type, fr_index source, fr_index target);

/* Sets an event's point and height. */
static inline void fr_event_at(fray_event *event, fr_position position)
{
    event->point = fr_point_out(fr_flat(position));
    /* Dropping the low bits first makes the conversion exact, whatever the rounding mode. */
    event->height = (float)fr_length_out(position.height / 32 * 32);
}

enum {
    FR_REASON_SIZE = 768
};

/* Says what is lacking, for the refusal that is about to be emitted. The text is copied. */
void fr_give_reason(fray_world *world, fr_index actor, const char *reason);
void fr_emit_refusal(fray_world *world, fray_entity actor, uint32_t order, fray_refusal refusal,
                     fray_def ability, fray_def item);

/* A copy that lasts as long as this tick's events, for text that is not in the definitions. */
const char *fr_event_text(fray_world *world, const char *text);

/* For a reload: copies the spawn events that the host has not seen yet into the new world. */
void fr_events_carry_over(const fray_world *from, fray_world *to);

/* Begins a step's events with those that were raised since the last one. */
void fr_events_begin(fray_world *world);

#endif
