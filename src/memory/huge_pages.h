/*
 * A world's creatures are in one large block, which a tick reads all over. With huge pages that
 * takes far fewer walks of the page table, but many systems give them only to those who ask.
 */
#ifndef MEMORY_HUGE_PAGES_H
#define MEMORY_HUGE_PAGES_H

#include <stddef.h>

/* A fray_allocator's `resize`, over malloc. It needs no context. */
void *huge_pages_resize(void *context, void *block, size_t old_size, size_t new_size);

#endif
