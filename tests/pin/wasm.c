/* The pinned scene as a WebAssembly module, for wasm.test.ts. */
#include "pin/scene.h"
#include "support/transcript.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#else
#define EXPORT(name)
#endif

uint8_t *transcript_bytes(void);
uint64_t play(void);

static transcript text;

EXPORT(transcript_bytes) uint8_t *transcript_bytes(void)
{
    return text.bytes;
}

EXPORT(play) uint64_t play(void)
{
    fray_catalog catalog = transcript_read(&text);
    fray_defs *defs = NULL;
    uint64_t hash = fray_defs_create(&catalog, &defs) == FRAY_OK ? scene_hash(defs) : 0;
    fray_defs_destroy(defs);
    return hash;
}
