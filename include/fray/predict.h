/*
 * Client prediction. The server captures a player's state after each step; the client's predictor
 * restores it, and replays the inputs that the server has not yet acknowledged.
 *
 * Each frame:
 *
 *     fray_predictor_steer(predictor, keys, shift);
 *     fray_predictor_advance(predictor, seconds);
 *     while (fray_predictor_next_input(predictor, &input)) { send it }
 *     fray_predictor_get(predictor, &prediction);  and draw at prediction.picture
 */
#ifndef FRAY_PREDICT_H
#define FRAY_PREDICT_H

#include "fray/creature.h"
#include "fray/orders.h"
#include "fray/world_defs.h"

FRAY_BEGIN_DECLS

/*
 * The server's side. Rules and captures are opaque byte strings, the same on every machine. Each
 * function returns the size needed; the output is complete only if that is at most `capacity`. It
 * is 0 in a host zone, which cannot be predicted.
 */

/* An upper bound. A capture is usually a few dozen bytes. */
#define FRAY_MAX_CAPTURE_SIZE 2048

/*
 * What the predictor must know about the zone: its dimensions, the tick rate, and what abilities
 * cost and do to their caster. Send it with the tiles when a client enters the zone, and after a
 * reload.
 */
FRAY_API size_t fray_prediction_rules(const fray_world *world, void *buffer, size_t capacity);

/* A player's state after a step. Send it in each snapshot. The size is 0 for a stale entity. */
FRAY_API size_t fray_prediction_capture(const fray_world *world, fray_entity entity, void *buffer,
                                        size_t capacity);

/* The client's side: its own character, in one zone. */

#define FRAY_MAX_INPUT_ORDERS 4

typedef struct fray_predictor fray_predictor;

typedef struct fray_predictor_def {
    size_t struct_size;
    const void *rules; /* from fray_prediction_rules */
    size_t rules_size;
    const uint8_t *tiles; /* as fray_world_tiles gives them; copied */
    size_t tile_count;
    /* The sequence of the last input sent, even in another zone; 0 continues from the server's. */
    uint32_t last_sequence;
    fray_allocator allocator;
} fray_predictor_def;

FRAY_DEFAULTS(fray_predictor_def, fray_predictor_defaults);

/* FRAY_ERROR_VERSION if the rules come from another simulation version. */
FRAY_API fray_status fray_predictor_create(const fray_predictor_def *def,
                                           fray_predictor **predictor);
FRAY_API void fray_predictor_destroy(fray_predictor *predictor);

/*
 * Applies a capture; pass captures in the order they were made. After FRAY_ERROR_MEMORY the
 * prediction may be wrong until the next capture. After any other error it is unchanged.
 */
FRAY_API fray_status fray_predictor_reconcile(fray_predictor *predictor, const void *capture,
                                              size_t size);

/* Call it before reconciling with the snapshot that brought the change. */
FRAY_API fray_status fray_predictor_set_tile(fray_predictor *predictor, int32_t x, int32_t y,
                                             fray_tile tile);

/* Sets the held movement keys, until the next call. A non-zero direction cancels a walk_to. */
FRAY_API fray_status fray_predictor_steer(fray_predictor *predictor, fray_point direction,
                                          bool sprint);

/* Click to move: steers the coming inputs along a path to the point, or as near as it can get. */
FRAY_API fray_status fray_predictor_walk_to(fray_predictor *predictor, fray_point point);

/*
 * Queues a player's order, to be sent with the next input that has room. `actor` and `name` are
 * ignored. Returns FRAY_ERROR_LIMIT if 2 * FRAY_MAX_INPUT_ORDERS are already queued.
 */
FRAY_API fray_status fray_predictor_order(fray_predictor *predictor, const fray_order *order);

/* Advances real time: moves the drawn position, and makes new inputs due. */
FRAY_API void fray_predictor_advance(fray_predictor *predictor, double seconds);

/* For the server to submit: a FRAY_ORDER_INPUT, then each order with FRAY_ORDER_WITH_INPUT. */
typedef struct fray_input {
    uint32_t sequence;
    bool sprint;
    fray_point direction; /* exactly representable as floats */
    size_t order_count;
    fray_order orders[FRAY_MAX_INPUT_ORDERS];
    uint64_t reserved[2];
} fray_input;

/*
 * Returns the next input to send, which is already predicted. None comes before the first capture.
 */
FRAY_API bool fray_predictor_next_input(fray_predictor *predictor, fray_input *input);

typedef struct fray_prediction {
    size_t struct_size;  /* set by the caller: start from FRAY_INIT */
    fray_point position; /* after the last input */
    fray_point picture;  /* where to draw it now */
    fray_point facing;
    double mp, ep;
    bool is_sprinting;
    bool is_walking; /* under fray_predictor_walk_to */
    bool is_led;     /* the server is moving it, in a chase or a fear; `picture` lags behind */
    fray_def casting;
    double cast_duration;
    double cast_remaining;
    uint32_t unanswered_inputs;
    uint32_t queued_inputs; /* on the server, at the last capture */
    double input_lag;       /* seconds between the last acknowledged input and its capture */
    /* How many captures differed from the predicted position by 0.01 tiles or more. */
    uint32_t correction_count;
    double last_correction;
    double largest_correction;
    /* An unanswered input does what cannot be foreseen, such as a roll. Casts wait for its answer.
     */
    bool awaits_server;
} fray_prediction;

/* FRAY_ERROR_NOT_FOUND before the first capture. */
FRAY_API fray_status fray_predictor_get(const fray_predictor *predictor,
                                        fray_prediction *prediction);

/*
 * Checks whether the character's state, cooldowns and pools allow an ability now. It does not check
 * the target, or that the ability is learnt. `wait` (may be null) receives the seconds of cooldown
 * left.
 */
FRAY_API fray_refusal fray_predictor_check(const fray_predictor *predictor, fray_def ability,
                                           double *wait);

/* How many uses of an ability are ready. FRAY_UNSET for one that is left to the server. */
FRAY_API int32_t fray_predictor_charges(const fray_predictor *predictor, fray_def ability);

/* MP, EP or a resource. FRAY_ERROR_NOT_FOUND for HP, for one that it lacks, or before a capture. */
FRAY_API fray_status fray_predictor_pool(const fray_predictor *predictor, uint32_t pool,
                                         fray_pool_state *state);

/* Whether no wall stands between the character and a point, as when picking a target. */
FRAY_API bool fray_predictor_has_sight(const fray_predictor *predictor, fray_point point);

/*
 * Other creatures: interpolated between snapshots, with as little delay as network jitter allows.
 */

typedef struct fray_interpolator fray_interpolator;

/* Reads the def's rules and allocator. */
FRAY_API fray_status fray_interpolator_create(const fray_predictor_def *def,
                                              fray_interpolator **interpolator);
/* The same with no rules, from a zone's size, `wrap`, `movement` and `step_time`. */
FRAY_API fray_status fray_interpolator_create_for_zone(const fray_zone_def *zone, int32_t tick_rate,
                                                       const fray_allocator *allocator,
                                                       fray_interpolator **interpolator);
FRAY_API void fray_interpolator_destroy(fray_interpolator *interpolator);

/* Call this when a snapshot arrives, then place each creature that appeared or moved in it. */
FRAY_API void fray_interpolator_begin(fray_interpolator *interpolator, uint64_t tick);

/*
 * A slot is any number below FRAY_MAX_ENTITIES; memory grows with the largest. Set `jumps` for a
 * creature that has just appeared or teleported, so that it is not interpolated.
 */
FRAY_API fray_status fray_interpolator_place(fray_interpolator *interpolator, uint32_t slot,
                                             fray_point position, bool jumps);

FRAY_API void fray_interpolator_advance(fray_interpolator *interpolator, double seconds);

/* Where to draw it now; 0, 0 if it was never placed. */
FRAY_API fray_point fray_interpolator_picture(const fray_interpolator *interpolator, uint32_t slot);

FRAY_END_DECLS

#endif
