/*
 * One version of the content, with the messages that are encoded from it. It is immutable and
 * reference-counted, so threads can share it.
 */
#ifndef SERVER_BASE_CONTENT_VERSION_H
#define SERVER_BASE_CONTENT_VERSION_H

#include "fray/content.h"
#include "memory/blob.h"
#include "memory/buffer.h"

#include <stdatomic.h>

typedef struct content_version {
    atomic_size_t references;
    uint32_t number;    /* rises with each load */
    fray_status status; /* of loading it */
    fray_content *content;
    const fray_defs *defs; /* null if the content has errors; the members below are then empty */
    uint64_t
        digest; /* of the definitions: nodes that have the same can continue each other's zones */
    uint64_t catalog_digest;
    blob *catalog, *compressed_catalog; /* ServerMessages, which every client's queue shares */
    blob *packed;                       /* as recordings hold it; null unless zones are recorded */
    buffer *art;                        /* fields of a Zone, for each zone */
    bool needs_filled_texts;
} content_version;

/* Returns one reference, even if the content has errors. */
content_version *content_version_load(const char *path, uint32_t number);

content_version *content_version_retain(content_version *loaded);

/* Null is allowed. */
void content_version_release(content_version *loaded);

/* Appends the diagnostics as lines of text. If it did not load, at least one is an error. */
void content_version_report(const content_version *loaded, buffer *errors, buffer *warnings);

#endif
