/* A player's queue of inputs, of which each tick uses one. */
#include "movement/state.h"

/* With more than this waiting, empty inputs are skipped, so that a stall leaves no lasting lag. */
#define SPARE_INPUTS 2

static fr_input take_oldest(fr_agenda *agenda)
{
    fr_input input = agenda->inputs.items[0];
    FR_REMOVE(agenda->inputs, 0);
    agenda->last_input = input.sequence;
    return input;
}

void fr_input_push(fray_world *world, fr_index index, uint32_t sequence, fr_point direction,
                   bool sprint)
{
    fr_agenda *agenda = fr_agenda_of(world, index);
    if (!agenda) {
        return;
    }
    while (agenda->inputs.count >= world->tick_rate) {
        take_oldest(agenda);
    }
    if (FR_PUSH(&world->store, agenda->inputs, (fr_input){sequence, direction, sprint})) {
        fr_bits_add(fr_set_of(world, FR_SET_FED), index);
    }
}

bool fr_input_is_waiting(const fray_world *world, fr_index index, uint32_t sequence)
{
    const fr_agenda *agenda = world->movers[index].agenda;
    if (!agenda) {
        return false;
    }
    FR_EACH (const fr_input, input, agenda->inputs) {
        if (input->sequence == sequence) {
            return true;
        }
    }
    return false;
}

uint32_t fr_input_last(const fray_world *world, fr_index index)
{
    const fr_agenda *agenda = world->movers[index].agenda;
    return agenda ? agenda->last_input : 0;
}

uint32_t fr_input_count(const fray_world *world, fr_index index)
{
    const fr_agenda *agenda = world->movers[index].agenda;
    return agenda ? agenda->inputs.count : 0;
}

static void use_input(fray_world *world, fr_index index, fr_agenda *agenda)
{
    fr_input input = take_oldest(agenda);
    while (fr_point_is_zero(input.direction) && agenda->inputs.count >= SPARE_INPUTS) {
        input = take_oldest(agenda);
    }
    if (!fr_point_is_zero(input.direction) && fr_is_active(world, index)) {
        fr_move_steer(world, index, input.direction, input.sprint ? FR_MOVE_SPRINT : 0);
        world->movers[index].is_for_one_tick = true;
    }
}

void fr_movement_take_inputs(fray_world *world)
{
    uint64_t *fed = fr_set_of(world, FR_SET_FED);
    FR_EACH_BIT (index, fed, world->index_limit) {
        fr_agenda *agenda = world->movers[index].agenda;
        if (agenda->inputs.count > 0) {
            use_input(world, index, agenda);
        }
        if (agenda->inputs.count == 0) {
            fr_bits_remove(fed, index);
        }
    }
}
