/* The memory of one load: a chain of blocks, each handed out from front to back. */
#include "content/base/arena.h"

#include <assert.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 64 * 1024
};

struct fr_arena_block {
    struct fr_arena_block *next;
    size_t size;
    max_align_t data[];
};

bool fr_arena_run(fr_arena *arena, void (*work)(void *context), void *context)
{
    jmp_buf *const outer = arena->on_failure;
    const bool was_holding = arena->release != NULL;
    jmp_buf on_failure;
    arena->on_failure = &on_failure;
    if (setjmp(on_failure)) {
        arena->on_failure = outer;
        if (!was_holding) {
            fr_arena_release(arena);
        }
        return false;
    }
    work(context);
    arena->on_failure = outer;
    return true;
}

void fr_arena_destroy(fr_arena *arena)
{
    fray_allocator allocator = arena->allocator;
    struct fr_arena_block *block = arena->blocks;
    while (block) {
        struct fr_arena_block *next = block->next;
        if (allocator.resize) {
            allocator.resize(allocator.context, block, block->size, 0);
        } else {
            free(block);
        }
        block = next;
    }
}

_Noreturn void fr_arena_out_of_memory(fr_arena *arena)
{
    longjmp(*arena->on_failure, 1);
}

void fr_arena_hold(fr_arena *arena, void (*release)(void *held), void *held)
{
    assert(!arena->release);
    arena->release = release;
    arena->held = held;
}

void fr_arena_release(fr_arena *arena)
{
    if (arena->release) {
        arena->release(arena->held);
        arena->release = NULL;
    }
}

static char *add_block(fr_arena *arena, size_t available)
{
    const fray_allocator *allocator = &arena->allocator;
    size_t size = sizeof(struct fr_arena_block) + available;
    struct fr_arena_block *block =
        allocator->resize ? allocator->resize(allocator->context, NULL, 0, size) : malloc(size);
    if (!block) {
        fr_arena_out_of_memory(arena);
    }
    block->next = arena->blocks;
    block->size = size;
    arena->blocks = block;
    return (char *)block->data;
}

void *fr_arena_allocate(fr_arena *arena, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        fr_arena_out_of_memory(arena);
    }
    size_t wanted = count * size;
    if (wanted > BLOCK_SIZE / 4) {
        return memset(add_block(arena, wanted), 0, wanted);
    }
    size_t taken = wanted ? (wanted + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1)
                          : alignof(max_align_t);
    if (taken > arena->available) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->available = BLOCK_SIZE;
    }
    char *memory = arena->next;
    arena->next += taken;
    arena->available -= taken;
    return memset(memory, 0, wanted);
}

char *fr_arena_copy(fr_arena *arena, const char *text, size_t length)
{
    char *copy = fr_arena_allocate(arena, length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *fr_arena_format_list(fr_arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0) {
        fr_arena_out_of_memory(arena);
    }
    char *text = fr_arena_allocate(arena, (size_t)length + 1, 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *fr_arena_format(fr_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = fr_arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *fr_arena_reserve(fr_arena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity) {
        return items;
    }
    size_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *moved = fr_arena_allocate(arena, grown, size);
    if (items) {
        memcpy(moved, items, *capacity * size);
    }
    *capacity = grown;
    return moved;
}
