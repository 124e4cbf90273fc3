/* A player's queue of inputs, of which each tick uses one. */
#include "movement/state.h"

/* With more than this waiting, empty inputs are skipped, so that a stall leaves no lasting lag. */
#define SPARE_INPUTS 2

static fr_input take_oldest(fr_move_queues *queues)
{
    fr_input input = queues->inputs.items[0];
    FR_REMOVE(queues->inputs, 0);
    queues->last_input = input.sequence;
    return input;
}

void fr_input_push(fray_world *world, fr_index index, uint32_t sequence, fr_point direction,
                   bool sprint)
{
    fr_move_queues *queues = fr_move_queues_of(world, index);
    if (!queues) {
        return;
    }
    while (queues->inputs.count >= world->tick_rate) {
        take_oldest(queues);
    }
    if (FR_PUSH(&world->store, queues->inputs, (fr_input){sequence, direction, sprint})) {
        fr_bits_add(fr_set_of(world, FR_SET_HAS_INPUT), index);
    }
}

bool fr_input_is_waiting(const fray_world *world, fr_index index, uint32_t sequence)
{
    const fr_move_queues *queues = world->movers[index].queues;
    if (!queues) {
        return false;
    }
    FR_EACH (const fr_input, input, queues->inputs) {
        if (input->sequence == sequence) {
            return true;
        }
    }
    return false;
}

uint32_t fr_input_last(const fray_world *world, fr_index index)
{
    const fr_move_queues *queues = world->movers[index].queues;
    return queues ? queues->last_input : 0;
}

uint32_t fr_input_count(const fray_world *world, fr_index index)
{
    const fr_move_queues *queues = world->movers[index].queues;
    return queues ? queues->inputs.count : 0;
}

static void use_input(fray_world *world, fr_index index, fr_move_queues *queues)
{
    fr_input input = take_oldest(queues);
    while (fr_point_is_zero(input.direction) && queues->inputs.count >= SPARE_INPUTS) {
        input = take_oldest(queues);
    }
    if (!fr_point_is_zero(input.direction) && fr_is_active(world, index)) {
        fr_move_steer(world, index, input.direction, input.sprint ? FR_MOVE_SPRINT : 0);
        world->movers[index].is_for_one_tick = true;
    }
}

void fr_movement_take_inputs(fray_world *world)
{
    uint64_t *has_input = fr_set_of(world, FR_SET_HAS_INPUT);
    FR_EACH_BIT (index, has_input, world->index_limit) {
        fr_move_queues *queues = world->movers[index].queues;
        if (queues->inputs.count > 0) {
            use_input(world, index, queues);
        }
        if (queues->inputs.count == 0) {
            fr_bits_remove(has_input, index);
        }
    }
}
