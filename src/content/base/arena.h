/*
 * An arena allocator: the memory of one load, freed all at once.
 *
 * Allocation never returns null. When memory runs out, the arena releases the resource registered
 * with fr_arena_hold and longjmps back to fr_arena_run, so callers need no error handling.
 */
#ifndef FR_CONTENT_ARENA_H
#define FR_CONTENT_ARENA_H

#include "fray/base.h"

#include <setjmp.h>
#include <stdarg.h>

#ifdef __GNUC__
#define FR_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define FR_PRINTF(text, first)
#endif

#define FR_COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct fr_arena {
    fray_allocator allocator;
    struct fr_arena_block *blocks;
    char *next; /* the free part of the current block */
    size_t available;
    jmp_buf *on_failure;
    void (*release)(void *held);
    void *held;
} fr_arena;

/*
 * Calls `work`; the arena may allocate only during this call. False if memory ran out. A callback
 * from a third-party library must start a nested run, so that no longjmp crosses that library.
 */
bool fr_arena_run(fr_arena *arena, void (*work)(void *context), void *context);
void fr_arena_destroy(fr_arena *arena);

/* Fails the run, for when some other allocator, such as a parser's, has run out. */
_Noreturn void fr_arena_out_of_memory(fr_arena *arena);

/* Registers a parser or an open file to be released if memory runs out. Only one at a time. */
void fr_arena_hold(fr_arena *arena, void (*release)(void *held), void *held);
void fr_arena_release(fr_arena *arena);

/* Zeroed. */
void *fr_arena_allocate(fr_arena *arena, size_t count, size_t size);
#define FR_ARENA_NEW(arena, type, count) ((type *)fr_arena_allocate(arena, count, sizeof(type)))

/* Both results end in a terminator. */
char *fr_arena_copy(fr_arena *arena, const char *text, size_t length);
char *fr_arena_format(fr_arena *arena, const char *format, ...) FR_PRINTF(2, 3);
char *fr_arena_format_list(fr_arena *arena, const char *format, va_list arguments) FR_PRINTF(2, 0);

/* A growing array; start from all zeros. Its items move when it grows. */
#define FR_ARENA_LIST(type) \
    struct {                \
        type *items;        \
        size_t count;       \
        size_t capacity;    \
    }

/* Returns `items`, or a copy with room for `needed` of them. */
void *fr_arena_reserve(fr_arena *arena, void *items, size_t *capacity, size_t needed, size_t size);

/* Appends a zeroed item and gives its address. */
#define FR_ARENA_PUSH(arena, list)                                                                \
    ((list)->items = fr_arena_reserve(arena, (list)->items, &(list)->capacity, (list)->count + 1, \
                                      sizeof(list)->items[0]),                                    \
     &(list)->items[(list)->count++])

#endif
