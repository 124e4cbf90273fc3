/*
 * A number is a varint of its sign, how many times it divides by 1,000, and the quotient. A
 * quotient of 0 has no use for the other two, so their bits count how many more zeros follow it.
 */
#include "predict/wire.h"

enum {
    THOUSANDS_BITS = 2,
    MAX_THOUSANDS = (1 << THOUSANDS_BITS) - 1,
    MORE = 0x80
};

fr_wire fr_wire_writer(void *buffer, size_t capacity)
{
    return (fr_wire){.sink = buffer, .capacity = buffer ? capacity : 0};
}

fr_wire fr_wire_reader(const void *bytes, size_t size)
{
    return (fr_wire){.source = bytes ? bytes : "", .capacity = bytes ? size : 0};
}

bool fr_wire_is_complete(const fr_wire *wire)
{
    return !wire->is_corrupt && wire->size == wire->capacity && wire->zeros == 0;
}

static void write_byte(fr_wire *wire, size_t at, uint64_t byte)
{
    if (at < wire->capacity) {
        wire->sink[at] = (uint8_t)byte;
    }
}

static void write_zero(fr_wire *wire)
{
    uint8_t before = wire->zeros % FR_WIRE_ZEROS_PER_BYTE;
    wire->size += before == 0;
    wire->zeros = before + 1;
    write_byte(wire, wire->size - 1, before);
}

static void write_number(fr_wire *wire, int64_t value)
{
    if (value == 0) {
        write_zero(wire);
        return;
    }
    uint64_t digits = (uint64_t)(value < 0 ? -value : value);
    uint64_t thousands = 0;
    for (; digits % 1000 == 0 && thousands < MAX_THOUSANDS; thousands++) {
        digits /= 1000;
    }
    fr_wire out = *wire; /* a copy, which the bytes cannot alias */
    uint64_t bits = (digits << THOUSANDS_BITS | thousands) << 1 | (value < 0);
    for (; bits >= MORE; bits /= MORE) {
        write_byte(&out, out.size++, bits | MORE);
    }
    write_byte(&out, out.size++, bits);
    wire->size = out.size;
    wire->zeros = 0;
}

static uint64_t read_bits(fr_wire *wire)
{
    uint64_t bits = 0;
    for (int shift = 0; shift < 64 && wire->size < wire->capacity; shift += 7) {
        uint8_t byte = wire->source[wire->size++];
        bits |= (uint64_t)(byte % MORE) << shift;
        if (byte < MORE) {
            return bits;
        }
    }
    wire->is_corrupt = true;
    return 0;
}

static int64_t read_number(fr_wire *wire)
{
    if (wire->zeros > 0) {
        wire->zeros--;
        return 0;
    }
    uint64_t bits = read_bits(wire);
    wire->zeros = bits < FR_WIRE_ZEROS_PER_BYTE ? (uint8_t)bits : 0;
    int64_t value = (int64_t)(bits >> (THOUSANDS_BITS + 1));
    for (uint64_t thousands = bits >> 1 & MAX_THOUSANDS; thousands > 0; thousands--) {
        value = value > FR_WIRE_MAX / 1000 ? INT64_MAX : value * 1000;
    }
    return bits & 1 ? -value : value;
}

int64_t fr_wire_number(fr_wire *wire, int64_t value, int64_t min, int64_t max)
{
    if (!wire->source) {
        write_number(wire, fr_clamp(value, min, max));
        return value;
    }
    value = read_number(wire);
    wire->is_corrupt |= value < min || value > max;
    return wire->is_corrupt ? min : value;
}

void fr_wire_flags(fr_wire *wire, bool *const *flags, size_t count)
{
    int64_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= (int64_t)*flags[i] << i;
    }
    bits = fr_wire_number(wire, bits, 0, (INT64_C(1) << count) - 1);
    for (size_t i = 0; i < count; i++) {
        *flags[i] = bits >> i & 1;
    }
}

void fr_wire_time(fr_wire *wire, fr_time *time, fr_time now)
{
    const fr_time never = FR_FIXED_MAX;
    fr_time wait = fr_wire_number(wire, *time == FR_NEVER ? never : *time - now, -never, never);
    *time = wait == never ? FR_NEVER : now + wait;
}

void fr_wire_deadline(fr_wire *wire, fr_time *deadline, fr_time now)
{
    *deadline = fr_max(*deadline, now);
    fr_wire_time(wire, deadline, now);
}
