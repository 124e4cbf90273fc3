/*
 * Saving worlds and characters as versioned, checksummed byte strings. Saves refer to definitions
 * by id and hold durations rather than tick counts, so they still load after the content is edited.
 */
#ifndef FRAY_SAVE_H
#define FRAY_SAVE_H

#include "fray/world.h"

FRAY_BEGIN_DECLS

/* Start from all zeros. Saving into it again reuses its memory. */
typedef struct fray_buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
    fray_allocator allocator;
} fray_buffer;

FRAY_API void fray_buffer_free(fray_buffer *buffer);

/*
 * Writes definitions as a "compiled world": bytes that the core alone can load, on any platform and
 * in any later release, without the content library and its parsers. `fray compile` calls this.
 */
FRAY_API fray_status fray_defs_save(const fray_defs *defs, fray_buffer *buffer);

/*
 * Loads a compiled world, and checks it as fray_defs_create does. Definitions keep their numbers.
 * `allocator` may be null. FRAY_ERROR_VERSION means that it uses a key that this release lacks.
 */
FRAY_API fray_status fray_defs_load(const void *bytes, size_t size, const fray_allocator *allocator,
                                    fray_defs **defs);

/* Between steps. Orders that are waiting are saved too; the last step's events are not. */
FRAY_API fray_status fray_world_save(const fray_world *world, fray_buffer *buffer);

/*
 * With the same definitions, the loaded world continues exactly as the saved one would have. Only
 * the definitions, host and allocator are read from `def`.
 */
FRAY_API fray_status fray_world_load(const fray_world_def *def, const void *bytes, size_t size,
                                     fray_world **world);

/*
 * Replaces the definitions, between steps. Entities keep their ids and state, NPCs whose mob no
 * longer exists are removed, and conversations end. The tick rate does not change. On success the
 * old definitions may be destroyed. On failure nothing changes; FRAY_ERROR_NOT_FOUND means that the
 * zone no longer exists.
 */
FRAY_API fray_status fray_world_reload(fray_world *world, const fray_defs *defs);

/*
 * Saves a creature's position, pools, auras, cooldowns, triggers, emotion, combat state, inventory,
 * flags, stat changes, abilities, pets and host blob. Pass the bytes as fray_spawn.character, in
 * any zone and at any tick rate. Ids that the content no longer defines are preserved, and work
 * again if their definitions return.
 */
FRAY_API fray_status fray_character_save(const fray_world *world, fray_entity entity,
                                         fray_buffer *buffer);

/* The id of the zone that a character was saved in, cut to fit `capacity`. */
FRAY_API fray_status fray_character_zone(const void *bytes, size_t size, char *zone,
                                         size_t capacity);

/* Bytes of the host's own that are saved with a character. They are copied, and never hashed. */
FRAY_API fray_status fray_character_set_blob(fray_world *world, fray_entity entity,
                                             const void *bytes, size_t size);
FRAY_API const void *fray_character_blob(const fray_world *world, fray_entity entity, size_t *size);

FRAY_END_DECLS

#endif
