#include "orders/queue.h"

#include "archive/archive.h"
#include "movement/movement.h"
#include "orders/orders.h"
#include "population/population.h"
#include "state/events.h"
#include "state/names.h"
#include "state/sheet.h"

enum {
    MAX_HELD_ORDERS = 64
};

bool fr_order_queue_create(fray_world *world)
{
    world->order_queue = fr_store_allocate(&world->store, 1, sizeof(fr_order_queue));
    return world->order_queue != NULL;
}

fray_status fray_world_submit(fray_world *world, const fray_order *order)
{
    if (!world || !order || !fr_order_is_well_formed(world, order)) {
        return FRAY_ERROR_ARGUMENT;
    }
    bool had_failed = world->store.has_failed;
    bool has_name = order->name && fr_order_rule_of(order->type)->reads_name;
    fr_queued_order queued = {.order = *order,
                              .name = has_name ? fr_name_intern(world, order->name) : 0};
    queued.order.name = NULL;
    bool is_queued =
        (queued.name || !has_name) && FR_PUSH(&world->store, world->order_queue->waiting, queued);
    world->store.has_failed = had_failed; /* this one is reported here, not by the next step */
    return is_queued ? FRAY_OK : FRAY_ERROR_MEMORY;
}

static fray_order with_name(const fray_world *world, const fr_queued_order *queued)
{
    fray_order order = queued->order;
    order.name = fr_name_text(world, queued->name);
    return order;
}

static void run_queued(fray_world *world, const fr_queued_order *queued)
{
    fray_order order = with_name(world, queued);
    fr_order_run(world, &order);
}

static bool must_wait(const fray_world *world, const fray_order *order)
{
    if (!(order->flags & FRAY_ORDER_WITH_INPUT) || order->type == FRAY_ORDER_INPUT) {
        return false;
    }
    fr_index actor = fr_index_of(world, order->actor);
    return actor != FR_NOBODY && fr_input_is_waiting(world, actor, order->sequence);
}

static void hold_for_input(fray_world *world, const fr_queued_order *queued)
{
    fr_sheet *sheet = fr_sheet_edit(world, fray_entity_index(queued->order.actor));
    if (sheet && sheet->held_orders < MAX_HELD_ORDERS &&
        FR_PUSH(&world->store, world->order_queue->held_for_input, *queued)) {
        sheet->held_orders++;
    } else {
        fr_emit_refusal(world, queued->order.actor, queued->order.id, FRAY_REFUSAL_LIMIT, 0, 0);
    }
}

/* Orders that a host callback submits during this loop wait for the next tick. */
static void run_waiting(fray_world *world)
{
    fr_queued_orders *waiting = &world->order_queue->waiting;
    uint32_t count = waiting->count;
    for (uint32_t i = 0; i < count; i++) {
        fr_queued_order queued = waiting->items[i];
        if (must_wait(world, &queued.order)) {
            hold_for_input(world, &queued);
        } else {
            run_queued(world, &queued);
        }
    }
    if (waiting->count == count) {
        FR_CLEAR(&world->store, *waiting, world->order_queue->idle_ticks);
    } else {
        waiting->count -= count;
        memmove(waiting->items, waiting->items + count, waiting->count * sizeof(fr_queued_order));
    }
}

static void run_held(fray_world *world)
{
    fr_queued_orders *held_for_input = &world->order_queue->held_for_input;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < held_for_input->count; i++) {
        fr_queued_order queued = held_for_input->items[i];
        if (must_wait(world, &queued.order)) {
            held_for_input->items[kept++] = queued;
            continue;
        }
        fr_index actor = fr_index_of(world, queued.order.actor);
        if (actor != FR_NOBODY && world->sheets[actor]) {
            world->sheets[actor]->held_orders--;
        }
        run_queued(world, &queued);
    }
    held_for_input->count = kept;
}

/*
 * A creature that is being transferred has been saved already, so whatever it did now would cost
 * it nothing, and whatever it gained would be lost. It leaves before any order runs.
 */
static void run_transfers(fray_world *world)
{
    fr_queued_orders *waiting = &world->order_queue->waiting;
    uint32_t kept = 0;
    FR_EACH (const fr_queued_order, queued, *waiting) {
        const fray_order *order = &queued->order;
        bool is_transfer = order->type == FRAY_ORDER_DESPAWN && order->flags & FRAY_ORDER_TRANSFER;
        fr_index actor = is_transfer ? fr_index_of(world, order->actor) : FR_NOBODY;
        if (actor != FR_NOBODY) {
            fr_transfer_out(world, actor);
        } else {
            waiting->items[kept++] = *queued;
        }
    }
    waiting->count = kept;
}

void fr_order_queue_run(fray_world *world)
{
    run_transfers(world);
    run_waiting(world);
    fr_movement_take_inputs(world);
    run_held(world);
    fr_interactions_run(world);
}

static void archive_float(fr_archive *archive, float *value)
{
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    fr_archive_u32(archive, &bits);
    if (fr_archive_is_loading(archive)) {
        memcpy(value, &bits, sizeof bits);
    }
}

static void archive_double(fr_archive *archive, double *value)
{
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    fr_archive_u64(archive, &bits);
    if (fr_archive_is_loading(archive)) {
        memcpy(value, &bits, sizeof bits);
    }
}

static void archive_order(fr_archive *archive, fr_queued_order *queued)
{
    fray_order *order = &queued->order;
    uint8_t type = (uint8_t)order->type;
    fr_archive_u8(archive, &type, UINT8_MAX);
    const fr_order_rule *rule = fr_order_rule_of(type);
    fr_archive_u32(archive, &order->id);
    fr_archive_u32(archive, &order->flags);
    fr_archive_u32(archive, &order->sequence);
    fr_archive_entity(archive, &order->actor);
    fr_archive_entity(archive, &order->target);
    archive_double(archive, &order->point.x);
    archive_double(archive, &order->point.y);
    if (fr_archive_has_heights(archive)) {
        archive_float(archive, &order->height);
        archive_float(archive, &order->facing_x);
        archive_float(archive, &order->facing_y);
    }
    archive_double(archive, &order->amount);
    fr_archive_i64(archive, &order->value);
    fr_archive_name(archive, &queued->name);
    if (rule && rule->def != FR_NEED_NOT) {
        fr_archive_def(archive, rule->kind, &order->def);
        type = fr_archive_lost_id(archive) ? 0 : type;
    }
    if (fr_archive_is_loading(archive)) {
        order->type = type;
    }
}

/* Orders about what a reload has taken away are dropped. */
static void archive_orders(fr_archive *archive, fray_world *world, fr_queued_orders *orders)
{
    FR_ARCHIVE_LIST(archive, *orders);
    FR_EACH (fr_queued_order, queued, *orders) {
        archive_order(archive, queued);
    }
    if (!fr_archive_is_loading(archive)) {
        return;
    }
    uint32_t kept = 0;
    FR_EACH (const fr_queued_order, queued, *orders) {
        fray_order order = with_name(world, queued);
        if (fr_order_is_well_formed(world, &order)) {
            orders->items[kept++] = *queued;
        }
    }
    orders->count = kept;
}

static void recount_held(fray_world *world)
{
    FR_EACH (const fr_queued_order, queued, world->order_queue->held_for_input) {
        fr_index actor = fr_index_of(world, queued->order.actor);
        fr_sheet *sheet = actor == FR_NOBODY ? NULL : fr_sheet_edit(world, actor);
        if (sheet) {
            sheet->held_orders++;
        }
    }
}

void fr_order_queue_archive(fr_archive *archive, fray_world *world)
{
    fr_order_queue *queue = world->order_queue;
    archive_orders(archive, world, &queue->waiting);
    archive_orders(archive, world, &queue->held_for_input);
    FR_ARCHIVE_LIST(archive, queue->interactions);
    FR_EACH (fr_interaction, interaction, queue->interactions) {
        fr_archive_entity(archive, &interaction->actor);
        fr_archive_entity(archive, &interaction->target);
        fr_archive_u32(archive, &interaction->order);
        fr_archive_def(archive, FRAY_KIND_ITEM, &interaction->item);
        fr_archive_u8(archive, &interaction->type, FRAY_ORDER_CLOSE_DOOR);
        if (fr_archive_has_version(archive, 2)) {
            fr_archive_i32(archive, &interaction->count);
            fr_archive_name(archive, &interaction->door);
            fr_archive_check(archive, interaction->count >= 0);
        }
    }
    if (fr_archive_is_loading(archive)) {
        recount_held(world);
    }
}
