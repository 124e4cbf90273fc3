/* Whether an order is well formed. What the rules make of one that is, is decided when it runs. */
#include "orders/orders.h"

#include "fray/host_movement.h"
#include "state/flags.h"
#include "zone/doors.h"

static bool is_coordinate(double value)
{
    return fr_is_finite(value) && value >= -FRAY_MAX_COORDINATE && value <= FRAY_MAX_COORDINATE;
}

static bool has_valid_operands(const fray_world *world, const fray_order *order)
{
    switch (order->type) {
    case FRAY_ORDER_DAMAGE:
        return !order->name || fr_id_find(&world->defs->schools, order->name) != FR_NO_ID;
    case FRAY_ORDER_HEAL:
        return order->value < world->pool_count;
    case FRAY_ORDER_ADD_STAT:
        return fr_id_find(&world->defs->stats, order->name) != FR_NO_ID;
    case FRAY_ORDER_OPEN_DOOR:
    case FRAY_ORDER_CLOSE_DOOR:
        return fr_door_find(world, order->name) != NULL;
    case FRAY_ORDER_SET_CALENDAR:
        return order->amount <= (double)FR_COUNT_MAX;
    case FRAY_ORDER_SET_HOUR:
        return order->amount < 24;
    case FRAY_ORDER_SET_ZONE_FLAG:
    case FRAY_ORDER_SET_FLAG:
        return order->name && *order->name && strlen(order->name) <= FRAY_MAX_NAME_LENGTH;
    case FRAY_ORDER_PLACE:
        return fr_is_host_zone(world) && is_coordinate(order->point.x) &&
               is_coordinate(order->point.y) && is_coordinate(order->height) &&
               is_coordinate(order->facing_x) && is_coordinate(order->facing_y);
    case FRAY_ORDER_SET_TILE:
        return order->point.x >= 0 && order->point.x < world->zone->width && order->point.y >= 0 &&
               order->point.y < world->zone->height;
    default:
        return true;
    }
}

/* Unknown flags and reserved members are refused, so that a later release can give them a meaning.
 */
static bool uses_reserved_room(const fray_order *order)
{
    const uint32_t known_flags = 2 * FRAY_ORDER_PUSHED - 1;
    return order->flags & ~known_flags || order->reserved[0] ||
           (order->type != FRAY_ORDER_PLACE && (order->facing_x != 0 || order->facing_y != 0));
}

bool fr_order_is_well_formed(const fray_world *world, const fray_order *order)
{
    const fr_order_rule *rule = fr_order_rule_of(order->type);
    if (!rule || uses_reserved_room(order) || !fr_is_finite(order->point.x) ||
        !fr_is_finite(order->point.y) || !fr_is_finite(order->height) ||
        !fr_is_finite(order->amount)) {
        return false;
    }
    bool has_value = rule->least != rule->most;
    bool has_def = rule->def == FR_NEED_ALWAYS || (rule->def == FR_NEED_MAYBE && order->def);
    return (!has_value || (order->value >= rule->least && order->value <= rule->most)) &&
           (!has_def || fray_defs_id(world->defs, rule->kind, order->def)) &&
           (order->amount >= 0 || order->type == FRAY_ORDER_ADD_STAT) &&
           has_valid_operands(world, order);
}
