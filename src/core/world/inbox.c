#include "world/inbox.h"

#include "movement/movement.h"
#include "save/archive.h"
#include "world/events.h"
#include "world/names.h"
#include "world/orders.h"
#include "world/sheet.h"

enum {
    MOST_RIDING_ORDERS = 64
};

bool fr_inbox_create(fray_world *world)
{
    world->inbox = fr_store_take(&world->store, 1, sizeof(fr_inbox));
    return world->inbox != NULL;
}

fray_status fray_world_submit(fray_world *world, const fray_order *order)
{
    if (!world || !order || !fr_order_is_well_formed(world, order)) {
        return FRAY_ERROR_ARGUMENT;
    }
    bool had_failed = world->store.has_failed;
    bool has_name =
        order->name && (order->type == FRAY_ORDER_DAMAGE || order->type == FRAY_ORDER_SET_FLAG ||
                        order->type == FRAY_ORDER_ADD_STAT);
    fr_letter letter = {.order = *order, .name = has_name ? fr_name_intern(world, order->name) : 0};
    letter.order.name = NULL;
    bool is_queued =
        (letter.name || !has_name) && FR_PUSH(&world->store, world->inbox->waiting, letter);
    world->store.has_failed = had_failed; /* this one is reported here, not by the next step */
    return is_queued ? FRAY_OK : FRAY_ERROR_MEMORY;
}

static fray_order open_letter(const fray_world *world, const fr_letter *letter)
{
    fray_order order = letter->order;
    order.name = fr_name_text(world, letter->name);
    return order;
}

static void deliver(fray_world *world, const fr_letter *letter)
{
    fray_order order = open_letter(world, letter);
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

static void hold_for_input(fray_world *world, const fr_letter *letter)
{
    fr_sheet *sheet = fr_sheet_edit(world, fray_entity_index(letter->order.actor));
    if (sheet && sheet->riding_orders < MOST_RIDING_ORDERS &&
        FR_PUSH(&world->store, world->inbox->riding, *letter)) {
        sheet->riding_orders++;
    } else {
        fr_emit_refusal(world, letter->order.actor, letter->order.id, FRAY_REFUSAL_LIMIT, 0, 0);
    }
}

/* What a host callback submits meanwhile stays for the next tick. */
static void run_waiting(fray_world *world)
{
    fr_letters *waiting = &world->inbox->waiting;
    uint32_t count = waiting->count;
    for (uint32_t i = 0; i < count; i++) {
        fr_letter letter = waiting->items[i];
        if (must_wait(world, &letter.order)) {
            hold_for_input(world, &letter);
        } else {
            deliver(world, &letter);
        }
    }
    if (waiting->count == count) {
        FR_CLEAR(&world->store, *waiting, world->inbox->idle_ticks);
    } else {
        waiting->count -= count;
        memmove(waiting->items, waiting->items + count, waiting->count * sizeof(fr_letter));
    }
}

static void run_riding(fray_world *world)
{
    fr_letters *riding = &world->inbox->riding;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < riding->count; i++) {
        fr_letter letter = riding->items[i];
        if (must_wait(world, &letter.order)) {
            riding->items[kept++] = letter;
            continue;
        }
        fr_index actor = fr_index_of(world, letter.order.actor);
        if (actor != FR_NOBODY && world->sheets[actor]) {
            world->sheets[actor]->riding_orders--;
        }
        deliver(world, &letter);
    }
    riding->count = kept;
}

/* Whatever one who is being transferred picked up now would be lost with its body. */
static void mark_transfers(fray_world *world)
{
    FR_EACH (const fr_letter, letter, world->inbox->waiting) {
        const fray_order *order = &letter->order;
        bool is_transfer = order->type == FRAY_ORDER_DESPAWN && order->flags & FRAY_ORDER_TRANSFER;
        fr_index actor = is_transfer ? fr_index_of(world, order->actor) : FR_NOBODY;
        if (actor != FR_NOBODY) {
            world->tags[actor].is_in_transit = true;
            fr_errand_drop(world, actor);
        }
    }
}

void fr_inbox_run(fray_world *world)
{
    mark_transfers(world);
    run_waiting(world);
    fr_movement_take_inputs(world);
    run_riding(world);
    fr_errands_run(world);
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

static void archive_letter(fr_archive *archive, fr_letter *letter)
{
    fray_order *order = &letter->order;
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
    archive_double(archive, &order->amount);
    fr_archive_i64(archive, &order->value);
    fr_archive_name(archive, &letter->name);
    if (rule && rule->def != FR_NEED_NOT) {
        fr_archive_def(archive, rule->kind, &order->def);
        type = fr_archive_lost_id(archive) ? 0 : type;
    }
    if (fr_archive_is_loading(archive)) {
        order->type = type;
    }
}

/* Orders about what a reload has taken away are dropped. */
static void archive_letters(fr_archive *archive, fray_world *world, fr_letters *letters)
{
    FR_ARCHIVE_LIST(archive, *letters);
    FR_EACH (fr_letter, letter, *letters) {
        archive_letter(archive, letter);
    }
    if (!fr_archive_is_loading(archive)) {
        return;
    }
    uint32_t kept = 0;
    FR_EACH (const fr_letter, letter, *letters) {
        fray_order order = open_letter(world, letter);
        if (fr_order_is_well_formed(world, &order)) {
            letters->items[kept++] = *letter;
        }
    }
    letters->count = kept;
}

static void recount_riding(fray_world *world)
{
    FR_EACH (const fr_letter, letter, world->inbox->riding) {
        fr_index actor = fr_index_of(world, letter->order.actor);
        fr_sheet *sheet = actor == FR_NOBODY ? NULL : fr_sheet_edit(world, actor);
        if (sheet) {
            sheet->riding_orders++;
        }
    }
}

void fr_inbox_archive(fr_archive *archive, fray_world *world)
{
    fr_inbox *inbox = world->inbox;
    archive_letters(archive, world, &inbox->waiting);
    archive_letters(archive, world, &inbox->riding);
    FR_ARCHIVE_LIST(archive, inbox->errands);
    FR_EACH (fr_errand, errand, inbox->errands) {
        fr_archive_entity(archive, &errand->actor);
        fr_archive_entity(archive, &errand->target);
        fr_archive_u32(archive, &errand->order);
        fr_archive_def(archive, FRAY_KIND_ITEM, &errand->item);
        fr_archive_u8(archive, &errand->type, FRAY_ORDER_TALK);
    }
    if (fr_archive_is_loading(archive)) {
        recount_riding(world);
    }
}
