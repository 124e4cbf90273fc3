/* Scratch memory for the parts of a message, all freed at once. */
#ifndef NET_ARENA_H
#define NET_ARENA_H

#include <protobuf-c/protobuf-c.h>

/* Start from all zeros. */
typedef struct arena {
    struct arena_block *newest;
    size_t used; /* bytes of the newest block */
} arena;

void arena_free(arena *scratch);

/* Frees everything, but keeps the largest block for the next message. */
void arena_reset(arena *scratch);

/* Not zeroed. */
__attribute__((returns_nonnull)) void *arena_take(arena *scratch, size_t count, size_t size);

/* A message with every field at its default. */
__attribute__((returns_nonnull)) void *arena_message(arena *scratch,
                                                     const ProtobufCMessageDescriptor *type);

/* What a repeated field holds: an array of pointers to such messages. */
__attribute__((returns_nonnull)) void *
arena_messages(arena *scratch, const ProtobufCMessageDescriptor *type, size_t count);

/* The bytes, compressed with zlib. */
ProtobufCBinaryData arena_deflate(arena *scratch, const uint8_t *bytes, size_t size);

/* For unpacking into the arena. What is unpacked needs no freeing of its own. */
ProtobufCAllocator arena_allocator(arena *scratch);

#endif
