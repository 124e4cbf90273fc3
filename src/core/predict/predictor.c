/* The predictor: makes inputs, keeps the unacknowledged ones, and replays them on each capture. */
#include "predict/predictor.h"

#include "base/memory.h"
#include "base/sized.h"
#include "movement/movement.h"
#include "movement/state.h"
#include "predict/route.h"
#include "world/world.h"

/* Errors in tiles: one under the first is ignored, and one over the second snaps. */
#define IGNORED_ERROR 0.01
#define MAX_SMOOTHED_ERROR 0.5
#define FADE_RATE 10.0 /* a second */
/* A move that the server made is drawn over this many ticks, enough to cover a late capture. */
#define SERVER_MOVE_TICKS 1.5
/* Chase lag is made up at this fraction of the body's speed, so steering outweighs it. */
#define CATCH_UP_SHARE 0.4
#define MIN_CATCH_UP 1.0 /* tiles a second */
#define MAX_ADVANCE 10.0 /* seconds */

void fray_predictor_defaults_into(fray_predictor_def *def, size_t size)
{
    const fray_predictor_def defaults = {.struct_size = sizeof(fray_predictor_def)};
    fr_sized_start(def, size, &defaults, sizeof defaults);
}

fray_status fray_predictor_create(const fray_predictor_def *def, fray_predictor **predictor)
{
    fray_predictor_def whole = fray_predictor_defaults();
    if (!predictor) {
        return FRAY_ERROR_ARGUMENT;
    }
    *predictor = NULL;
    if (!fr_sized_read(&whole, sizeof whole, def) || !whole.tiles) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_predictor *made = fr_allocate(&whole.allocator, 1, sizeof *made);
    if (!made) {
        return FRAY_ERROR_MEMORY;
    }
    made->allocator = whole.allocator;
    made->last_sent = whole.last_sequence;
    fray_status status = fr_replica_create(&made->replica, &whole);
    if (status != FRAY_OK) {
        fray_predictor_destroy(made);
        return status;
    }
    *predictor = made;
    return FRAY_OK;
}

void fray_predictor_destroy(fray_predictor *predictor)
{
    if (predictor) {
        fray_allocator allocator = predictor->allocator;
        fr_replica_destroy(&predictor->replica);
        fr_release(&allocator, predictor, 1, sizeof *predictor);
    }
}

static bool is_unacked(const fray_predictor *predictor, uint32_t sequence)
{
    return predictor->last_sent - sequence < fr_unacked_count(predictor);
}

/* The ticks from one move of the body to its next. */
static double move_duration(const fray_predictor *predictor)
{
    const fr_motor_rules *rules = &predictor->replica.world->movement->rules;
    fr_length speed = fr_replica_body(&predictor->replica)->speed;
    double beat = (double)rules->beat * rules->tick_rate / (speed > 0 ? speed : FR_BEAT_SPEED);
    return rules->on_tiles && beat > 1 ? beat : 1;
}

/* Reconciling. */

static void begin(fray_predictor *predictor, const fr_capture *capture)
{
    if (predictor->last_sent == 0) {
        predictor->last_sent = capture->last_input + capture->waiting_inputs;
    }
    predictor->has_capture = true;
    predictor->last_acked = predictor->last_sent;
    predictor->last_early = predictor->last_sent;
    predictor->acked_position = fr_point_out(capture->body.position);
    predictor->pacer = fr_pacer_start(predictor->replica.header.tick_rate);
    fr_picture_jump(&predictor->picture, predictor->acked_position);
}

/* An acknowledgement of no pending input is stale, perhaps from an earlier connection. */
static void drop_acked(fray_predictor *predictor, const fr_capture *capture)
{
    bool is_ack = is_unacked(predictor, capture->last_input);
    if (is_ack) {
        const fr_sent_input *sent = &predictor->inputs[capture->last_input % FR_MAX_UNACKED];
        predictor->last_acked = capture->last_input;
        predictor->acked_position = sent->position;
        predictor->report.input_lag = predictor->time - sent->sent_at;
    }
    bool is_idle = fr_unacked_count(predictor) == 0;
    fr_pacer_note_capture(&predictor->pacer, capture->waiting_inputs, is_ack || is_idle);
}

static void count_correction(fray_predictor *predictor, fray_point actual)
{
    fray_prediction *report = &predictor->report;
    double error =
        fr_picture_distance(fr_predictor_zone(predictor), predictor->acked_position, actual);
    if (error >= IGNORED_ERROR) {
        report->correction_count++;
        report->last_correction = error;
    }
    if (error > report->largest_correction) {
        report->largest_correction = error;
    }
}

static fray_status run(fray_predictor *predictor, fr_sent_input *sent)
{
    fray_status status = fr_replica_step(&predictor->replica, &sent->input);
    sent->position = fr_predictor_position(predictor);
    return status;
}

static fray_status replay(fray_predictor *predictor)
{
    fray_status status = FRAY_OK;
    for (uint32_t at = predictor->last_acked; at != predictor->last_sent && status == FRAY_OK;) {
        status = run(predictor, &predictor->inputs[++at % FR_MAX_UNACKED]);
    }
    return status;
}

static void correct_picture(fray_predictor *predictor)
{
    fr_picture *picture = &predictor->picture;
    fray_point now = fr_predictor_position(predictor);
    fray_point error = fr_picture_offset(fr_predictor_zone(predictor), now, picture->position);
    double size = fr_picture_distance(fr_predictor_zone(predictor), now, picture->position);
    if (size > MAX_SMOOTHED_ERROR) {
        fr_picture_jump(picture, now);
        predictor->error = predictor->chase_lag = (fray_point){0, 0};
    } else if (size >= IGNORED_ERROR) {
        predictor->error.x += error.x;
        predictor->error.y += error.y;
    }
    picture->position = now;
}

static bool is_zero(fray_point point)
{
    return point.x == 0 && point.y == 0;
}

/* Whether the player is steering, or has steered in an input that the server has yet to use. */
static bool has_taken_over(const fray_predictor *predictor)
{
    bool is_steering = !is_zero(predictor->steering) || predictor->report.is_walking;
    for (uint32_t at = predictor->last_acked; at != predictor->last_sent && !is_steering;) {
        is_steering = !is_zero(predictor->inputs[++at % FR_MAX_UNACKED].input.direction);
    }
    return is_steering && !fr_replica_is_feared(&predictor->replica);
}

static void add_chase_lag(fray_predictor *predictor, fray_point actual, fray_point shown)
{
    fray_point lag = fr_picture_offset(fr_predictor_zone(predictor), actual, shown);
    predictor->chase_lag.x += lag.x;
    predictor->chase_lag.y += lag.y;
}

/* Called as the player steers: the part of a chase that is still being shown becomes lag too. */
static void take_over(fray_predictor *predictor)
{
    fr_picture *picture = &predictor->picture;
    if (predictor->report.is_led && !has_taken_over(predictor) &&
        !fr_replica_is_feared(&predictor->replica)) {
        add_chase_lag(predictor, picture->position,
                      fr_picture_at(picture, fr_predictor_zone(predictor), predictor->pacer.clock));
        fr_picture_jump(picture, picture->position);
    }
}

static void reduce_chase_lag(fray_predictor *predictor, double seconds)
{
    fray_point *lag = &predictor->chase_lag;
    double rate = CATCH_UP_SHARE * fr_length_out(fr_replica_body(&predictor->replica)->speed);
    double step = seconds * (rate > MIN_CATCH_UP ? rate : MIN_CATCH_UP);
    double size = fr_length_out(fr_point_length(fr_point_from(*lag)));
    double kept = size > step ? 1 - step / size : 0;
    *lag = (fray_point){lag->x * kept, lag->y * kept};
}

/* Movement that the server drives is no correction. It is drawn as a walk, unless it is too far. */
static void follow_server(fray_predictor *predictor, int64_t ticks)
{
    const fr_replica *replica = &predictor->replica;
    fray_point now = fr_predictor_position(predictor);
    double stride = fr_length_out(fr_replica_body(replica)->speed) / replica->header.tick_rate;
    double farthest = 3 + 2 * stride * (double)ticks;
    if (fr_picture_distance(fr_predictor_zone(predictor), predictor->picture.position, now) >
        farthest) {
        fr_picture_jump(&predictor->picture, now);
        predictor->chase_lag = (fray_point){0, 0};
    } else if (has_taken_over(predictor)) {
        add_chase_lag(predictor, now, predictor->picture.position);
        predictor->picture.position = now;
    } else {
        double duration = move_duration(predictor) + SERVER_MOVE_TICKS - 1;
        fr_picture_move(&predictor->picture, fr_predictor_zone(predictor), now,
                        predictor->pacer.clock, duration);
    }
}

fray_status fray_predictor_reconcile(fray_predictor *predictor, const void *capture, size_t size)
{
    fr_capture state;
    if (!predictor) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (!fr_capture_read(&state, &predictor->replica.header, capture, size)) {
        return FRAY_ERROR_CORRUPT;
    }
    if (!predictor->has_capture) {
        begin(predictor, &state);
    }
    drop_acked(predictor, &state);
    fr_replica_restore(&predictor->replica, &state);
    fray_point actual = fr_predictor_position(predictor);
    fray_status status = fr_world_take_failure(predictor->replica.world);
    if (replay(predictor) != FRAY_OK || predictor->is_out_of_memory) {
        status = FRAY_ERROR_MEMORY;
    }
    predictor->is_out_of_memory = false;
    if (state.is_led || predictor->report.is_led) {
        follow_server(predictor, state.ticks - predictor->captured_ticks);
    } else {
        count_correction(predictor, actual);
        correct_picture(predictor);
    }
    predictor->acked_position = actual;
    predictor->captured_ticks = state.ticks;
    predictor->report.is_led = state.is_led;
    predictor->report.queued_inputs = state.waiting_inputs;
    return status;
}

fray_status fray_predictor_set_tile(fray_predictor *predictor, int32_t x, int32_t y, fray_tile tile)
{
    if (!predictor || x < 0 || x >= fr_predictor_zone(predictor)->width || y < 0 ||
        y >= fr_predictor_zone(predictor)->height || (unsigned)tile > FRAY_TILE_LOW) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_move_set_tile(predictor->replica.world, x, y, tile);
    return fr_world_take_failure(predictor->replica.world);
}

/* Making inputs. */

static bool is_finite(fray_point point)
{
    return fr_is_finite(point.x) && fr_is_finite(point.y);
}

/* A player who was standing need not wait for the next tick to see the first step. */
static void send_early(fray_predictor *predictor)
{
    const fray_input *last = &predictor->inputs[predictor->last_sent % FR_MAX_UNACKED].input;
    bool has_room =
        predictor->report.queued_inputs <= 1 && !is_unacked(predictor, predictor->last_early);
    if (has_room && is_zero(last->direction)) {
        predictor->last_early = predictor->last_sent + 1;
        fr_pacer_send_early(&predictor->pacer);
    }
}

fray_status fray_predictor_steer(fray_predictor *predictor, fray_point direction, bool sprint)
{
    if (!predictor || !is_finite(direction)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_point steering = fr_point_out(fr_point_limit(fr_point_from(direction), FR_TILE));
    if (!is_zero(steering)) {
        take_over(predictor);
    }
    predictor->steering = steering;
    predictor->sprint = sprint;
    if (!is_zero(predictor->steering)) {
        predictor->report.is_walking = false;
        send_early(predictor);
    }
    return FRAY_OK;
}

fray_status fray_predictor_walk_to(fray_predictor *predictor, fray_point point)
{
    if (!predictor || !is_finite(point)) {
        return FRAY_ERROR_ARGUMENT;
    }
    take_over(predictor);
    predictor->goal = point;
    predictor->report.is_walking = true;
    send_early(predictor);
    return FRAY_OK;
}

/* Whether a walk's next input would undo the order. */
static bool ends_walk(const fray_predictor *predictor, const fray_order *order)
{
    const uint32_t steering_orders =
        1U << FRAY_ORDER_MOVE | 1U << FRAY_ORDER_WALK_TO | 1U << FRAY_ORDER_STOP |
        1U << FRAY_ORDER_ATTACK | 1U << FRAY_ORDER_FINISH | 1U << FRAY_ORDER_LOOT |
        1U << FRAY_ORDER_POSTURE | 1U << FRAY_ORDER_TALK | 1U << FRAY_ORDER_BUY |
        1U << FRAY_ORDER_SELL | 1U << FRAY_ORDER_DEPOSIT | 1U << FRAY_ORDER_WITHDRAW |
        1U << FRAY_ORDER_TRADE | 1U << FRAY_ORDER_OPEN_DOOR | 1U << FRAY_ORDER_CLOSE_DOOR;
    return (steering_orders >> order->type & 1) ||
           fr_replica_is_stationary_cast(&predictor->replica, order);
}

fray_status fray_predictor_order(fray_predictor *predictor, const fray_order *order)
{
    if (!predictor || !order || order->type <= FRAY_ORDER_INPUT ||
        order->type > FRAY_ORDER_CLOSE_DOOR || !is_finite(order->point)) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (predictor->waiting_order_count == FR_MAX_WAITING_ORDERS) {
        return FRAY_ERROR_LIMIT;
    }
    fray_order *waiting = &predictor->waiting_orders[predictor->waiting_order_count++];
    *waiting = *order;
    waiting->name = NULL;
    predictor->report.is_walking = predictor->report.is_walking && !ends_walk(predictor, order);
    send_early(predictor);
    return FRAY_OK;
}

void fray_predictor_advance(fray_predictor *predictor, double seconds)
{
    if (!predictor || !(seconds > 0)) {
        return;
    }
    seconds = seconds < MAX_ADVANCE ? seconds : MAX_ADVANCE;
    predictor->time += seconds;
    fr_pacer_advance(&predictor->pacer, seconds);
    /* The first terms of e to the x. */
    double x = FADE_RATE * seconds;
    double divisor = 1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4)));
    predictor->error = (fray_point){predictor->error.x / divisor, predictor->error.y / divisor};
    reduce_chase_lag(predictor, seconds);
}

static void compose(fray_predictor *predictor, fray_input *input)
{
    *input = (fray_input){.sequence = predictor->last_sent, .sprint = predictor->sprint};
    predictor->report.is_walking =
        predictor->report.is_walking && fr_route_steer(&predictor->replica, predictor->goal, input);
    if (!predictor->report.is_walking) {
        input->direction = predictor->steering;
    }
    fray_order *waiting = predictor->waiting_orders;
    input->order_count =
        (size_t)fr_min((int64_t)predictor->waiting_order_count, FRAY_MAX_INPUT_ORDERS);
    predictor->waiting_order_count -= input->order_count;
    memcpy(input->orders, waiting, input->order_count * sizeof *waiting);
    memmove(waiting, waiting + input->order_count,
            predictor->waiting_order_count * sizeof *waiting);
}

bool fray_predictor_next_input(fray_predictor *predictor, fray_input *input)
{
    if (!predictor || !input || !predictor->has_capture ||
        !fr_pacer_take(&predictor->pacer, &predictor->last_due)) {
        return false;
    }
    predictor->last_acked += fr_unacked_count(predictor) == FR_MAX_UNACKED;
    fr_sent_input *sent = &predictor->inputs[++predictor->last_sent % FR_MAX_UNACKED];
    sent->sent_at = predictor->time;
    compose(predictor, &sent->input);
    predictor->is_out_of_memory |= run(predictor, sent) == FRAY_ERROR_MEMORY;

    const fr_body *body = fr_replica_body(&predictor->replica);
    /* A dash or a teleport is shown within a tick, even on tiles. */
    double duration = body->has_moved ? move_duration(predictor) : 1;
    fr_picture_move(&predictor->picture, fr_predictor_zone(predictor), sent->position,
                    predictor->last_due, duration);
    predictor->report.is_walking =
        predictor->report.is_walking && (body->is_moving || body->step_wait > 0);
    *input = sent->input;
    return true;
}
