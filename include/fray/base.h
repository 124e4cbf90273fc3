/* What every other header needs: statuses, the allocator hook and the rules for ids. */
#ifndef FRAY_BASE_H
#define FRAY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The release of these headers. fray_version gives that of the library. */
#define FRAY_VERSION_MAJOR 0
#define FRAY_VERSION_MINOR 2
#define FRAY_VERSION_PATCH 0

#if defined(_WIN32) && defined(FRAY_EXPORTING)
#define FRAY_API __declspec(dllexport)
#elif defined(__GNUC__)
#define FRAY_API __attribute__((visibility("default")))
#else
#define FRAY_API
#endif

/* clang-format off */
#ifdef __cplusplus
#define FRAY_BEGIN_DECLS extern "C" {
#define FRAY_END_DECLS }
#else
#define FRAY_BEGIN_DECLS
#define FRAY_END_DECLS
#endif

/*
 * A struct that begins with `struct_size` (a "sized" struct) may gain members in later releases, so
 * a program and the library can disagree about its size. These three macros make that safe.
 */

/*
 * Declares `type name(void)`, which returns the struct with its default values. It is inline so
 * that it passes the size that your program was compiled with. Bindings for other languages call
 * name_into with their own size.
 */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FRAY_DEFAULTS(type, name)                      \
    FRAY_API void name##_into(type *def, size_t size); \
    static inline type name(void)                      \
    {                                                  \
        type def;                                      \
        name##_into(&def, sizeof def);                 \
        return def;                                    \
    }                                                  \
    static inline type name(void)

/* Initialises an output struct: fray_creature wolf = FRAY_INIT(fray_creature); */
#ifdef __cplusplus
#define FRAY_INIT(type) ([] { type empty{}; empty.struct_size = sizeof empty; return empty; }())
#else
#define FRAY_INIT(type) {.struct_size = sizeof(type)}
#endif

/* Indexes an array of sized structs from the library: FRAY_AT(fray_effect_def, bite->effects, 1) */
#define FRAY_AT(type, list, index) \
    ((const type *)(const void *)((const char *)(list) + (index) * (list)->struct_size))
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

FRAY_BEGIN_DECLS

/* The result of a call. An order that the game's rules reject is not an error: see fray_refusal. */
typedef enum fray_status {
    FRAY_OK = 0,
    FRAY_ERROR_ARGUMENT = 1,  /* a null pointer, a NaN, a struct not from its defaults function */
    FRAY_ERROR_MEMORY = 2,    /* the allocator returned null */
    FRAY_ERROR_LIMIT = 3,     /* a documented limit was reached */
    FRAY_ERROR_NOT_FOUND = 4, /* no definition or file has that name */
    FRAY_ERROR_STALE = 5,     /* the entity is gone */
    FRAY_ERROR_CONTENT = 6,   /* definitions or files are wrong; each problem was reported */
    FRAY_ERROR_CORRUPT = 7,   /* saved bytes are damaged or cut off */
    FRAY_ERROR_VERSION = 8,   /* saved bytes come from a newer release */
    FRAY_ERROR_BUSY = 9,      /* called from inside a step of the same world */
    FRAY_ERROR_IO = 10        /* a file could not be read or written */
} fray_status;

/* A short English phrase, such as "out of memory". Never null. */
FRAY_API const char *fray_status_name(fray_status status);

/* The library's version, such as "0.2.0". */
FRAY_API const char *fray_version(void);

/*
 * Where memory comes from; all zeros means malloc. `resize` works like realloc: a null `block`
 * allocates, a `new_size` of 0 frees, and on failure it returns null and leaves `block` alone.
 */
typedef struct fray_allocator {
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} fray_allocator;

/*
 * Ids of definitions are UTF-8. They ignore letter case (Latin, Greek and Cyrillic) and treat
 * space, '-' and '_' alike, so "Punch Left" is "punch_left".
 */

/* Compares two ids like strcmp; 0 means they are the same id. */
FRAY_API int fray_id_compare(const char *a, const char *b);

/* Rewrites an id as the one spelling that all of its spellings share, to use as a key. */
FRAY_API void fray_id_fold(char *id);

/* Finds the closest name for "did you mean": set `wanted`, then offer each candidate. */
typedef struct fray_suggestion {
    const char *wanted;
    const char *best; /* null until a candidate is close enough */
    uint32_t distance;
} fray_suggestion;

FRAY_API void fray_suggestion_offer(fray_suggestion *suggestion, const char *candidate);

FRAY_END_DECLS

#endif
