/* A real world and a predictor, joined by a simulated network, on a clock that counts milliseconds.
 */
#ifndef TESTS_PREDICT_RIG_H
#define TESTS_PREDICT_RIG_H

#include "fray/content.h"
#include "fray/fray.h"
#include "fray/predict.h"
#include "support/test.h"

enum {
    RIG_FRAME = 16, /* milliseconds from one of the client's frames to the next */
    RIG_MAX_PACKETS = 256
};

typedef struct rig_options {
    const char *zone;  /* of the rig's content: "yard" by default, "board" or "ring" */
    int32_t tick_rate; /* 0 is 10 */
    int round_trip;    /* milliseconds */
    int jitter;        /* the spread of each one-way delay */
    uint64_t seed;
    uint32_t last_sequence;
    uint64_t first_tick;
    const char *class_id; /* "hero" by default, or "brute" */
} rig_options;

typedef struct rig_packet {
    int due;
    fray_input input;
    size_t size;
    uint8_t capture[FRAY_MAX_CAPTURE_SIZE];
} rig_packet;

/* One direction. Like TCP, it keeps packets in order. */
typedef struct rig_line {
    rig_packet packets[RIG_MAX_PACKETS];
    size_t sent, delivered;
    int stalled_until;
} rig_line;

typedef struct rig {
    rig_options options;
    fray_content *content;
    fray_world *world;
    fray_entity player;
    uint8_t rules[4096];
    fray_predictor_def def;
    fray_predictor *predictor;
    rig_line up, down;
    uint64_t random;
    int now;
    int ticks;
    size_t largest_capture;
    double largest_picture_step; /* from one frame to the next */
    fray_point last_picture;
} rig;

/* Runs it until the predictor has its first capture. */
rig *rig_create(rig_options options);
void rig_destroy(rig *r);

void rig_run(rig *r, int milliseconds);
void rig_steer(rig *r, double x, double y, bool sprint);
void rig_cast(rig *r, const char *ability);
/* On the server alone, so that the client cannot predict it. */
void rig_apply_aura(rig *r, const char *aura);
void rig_submit(rig *r, fray_order order);

/* From 0 to under `limit`. */
int rig_roll(rig *r, int limit);
fray_def rig_find(const rig *r, fray_kind kind, const char *id);
fray_prediction rig_prediction(const rig *r);
fray_creature rig_server_state(const rig *r);
double rig_distance(const rig *r, fray_point a, fray_point b);

#define assert_near(actual, expected, slack) \
    rig_assert_near(actual, expected, slack, __FILE__, __LINE__)
void rig_assert_near(double actual, double expected, double slack, const char *file, int line);

#endif
