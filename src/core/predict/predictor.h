/* A predictor from the inside. predictor.c runs it, and predictor_queries.c answers the host. */
#ifndef FR_PREDICT_PREDICTOR_H
#define FR_PREDICT_PREDICTOR_H

#include "predict/pacer.h"
#include "predict/picture.h"
#include "predict/replica.h"

enum {
    FR_MAX_UNACKED = 128, /* a power of two, so that sequences can wrap */
    FR_MAX_WAITING_ORDERS = 2 * FRAY_MAX_INPUT_ORDERS
};

typedef struct fr_sent_input {
    fray_input input;
    fray_point position; /* as predicted after it */
    double sent_at;
} fr_sent_input;

struct fray_predictor {
    fray_allocator allocator;
    fr_replica replica;
    fr_pacer pacer;
    double time; /* seconds */
    bool has_capture;
    bool is_out_of_memory; /* since the last capture, in a call that has no status */

    fray_point steering;
    bool sprint;
    fray_point goal;
    fray_order waiting_orders[FR_MAX_WAITING_ORDERS];
    size_t waiting_order_count;

    /* By sequence. Those after `last_acked`, up to `last_sent`, are not yet acknowledged. */
    fr_sent_input inputs[FR_MAX_UNACKED];
    uint32_t last_acked;
    uint32_t last_sent;
    uint32_t last_early; /* the last input that was sent ahead of its tick */
    fray_point acked_position;
    int64_t captured_ticks;

    fr_picture picture;
    fray_point error; /* added to the picture, and fading */
    /*
     * Also added to the picture. When the player steers out of a chase, the server chases on for a
     * round trip. That distance is held here and made up gradually, so that the key shows at once.
     */
    fray_point chase_lag;
    double last_due; /* of the last input, on the pacer's clock */
    fray_prediction report;
};

static inline const fr_zone *fr_predictor_zone(const fray_predictor *predictor)
{
    return &predictor->replica.header.zone;
}

static inline fray_point fr_predictor_position(const fray_predictor *predictor)
{
    return fr_point_out(fr_replica_body(&predictor->replica)->position);
}

static inline uint32_t fr_unacked_count(const fray_predictor *predictor)
{
    return predictor->last_sent - predictor->last_acked;
}

#endif
