/*
 * Saving worlds and characters as versioned, checksummed byte strings.
 * Definitions are named by id and times are lengths of time, so edited content still opens them.
 */
#ifndef FRAY_SAVE_H
#define FRAY_SAVE_H

#include "fray/world.h"

FRAY_BEGIN_DECLS

/* Start from all zeros. Saving into it again reuses its room. */
typedef struct fray_buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
    fray_allocator allocator;
} fray_buffer;

FRAY_API void fray_buffer_free(fray_buffer *buffer);

/* Between steps. Orders that are waiting are saved too; the last step's events are not. */
FRAY_API fray_status fray_world_save(const fray_world *world, fray_buffer *buffer);

/*
 * With the same definitions, the world goes on exactly as the saved one would have. From `def`
 * come the definitions, host and allocator; the rest is as saved.
 */
FRAY_API fray_status fray_world_load(const fray_world_def *def, const void *bytes, size_t size,
                                     fray_world **world);

/*
 * Swaps the definitions between steps. Entities keep their ids and their state; NPCs whose mob is
 * gone are removed and talks end. On failure, such as FRAY_ERROR_NOT_FOUND for a zone that is gone,
 * nothing changes. On success the old definitions are no longer needed. The tick rate stays.
 */
FRAY_API fray_status fray_world_reload(fray_world *world, const fray_defs *defs);

/*
 * Position, pools, auras, cooldowns, inventory, flags, stat changes, abilities and the host's blob,
 * for fray_spawn.character in any zone at any tick rate. Ids that the content no longer has are
 * carried along, and work again if they come back.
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
