/* The pinned scene as a WebAssembly module, for wasm.test.ts. */
#include "fray/save.h"
#include "pin/scene.h"

#include <stdlib.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#else
#define EXPORT(name)
#endif

void *allocate(size_t size);
uint64_t play(const void *compiled_world, size_t size);

EXPORT(allocate) void *allocate(size_t size)
{
    return malloc(size);
}

EXPORT(play) uint64_t play(const void *compiled_world, size_t size)
{
    fray_defs *defs = NULL;
    uint64_t hash =
        fray_defs_load(compiled_world, size, NULL, &defs) == FRAY_OK ? scene_hash(defs) : 0;
    fray_defs_destroy(defs);
    return hash;
}
