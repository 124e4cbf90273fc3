/*
 * Client prediction: the server's side, which captures what a client must know, and the client's,
 * which runs the core's own rules ahead of the server and smooths the picture.
 *
 * Both byte strings are opaque, exact and the same on every machine. A function that writes one
 * returns its size, and has written it only if that is within `capacity`.
 */
#ifndef FRAY_PREDICT_H
#define FRAY_PREDICT_H

#include "fray/orders.h"

FRAY_BEGIN_DECLS

/* No capture is larger. One is usually a few dozen bytes. */
#define FRAY_MAX_CAPTURE_SIZE 2048

/*
 * What holds for everyone in the zone: its shape, the tick rate, and what abilities cost and do to
 * their caster's speed. Send it with the tiles when a client enters the zone, and after a reload.
 */
FRAY_API size_t fray_prediction_rules(const fray_world *world, void *buffer, size_t capacity);

/* A player's state after a step. Send it in each snapshot. The size is 0 for a stale entity. */
FRAY_API size_t fray_prediction_capture(const fray_world *world, fray_entity entity, void *buffer,
                                        size_t capacity);

FRAY_END_DECLS

#endif
