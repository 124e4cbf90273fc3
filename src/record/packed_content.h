/*
 * The content as every recording of it holds it: packed and compressed once, for any number of
 * zones.
 */
#ifndef RECORD_PACKED_CONTENT_H
#define RECORD_PACKED_CONTENT_H

#include "fray/content.h"
#include "memory/blob.h"

/*
 * Returns two frames, with the Content entry and the catalog; or null if one would pass the limit
 * on a frame's size. Only the path and the overrides are read from `source`.
 */
blob *packed_content_create(const fray_source *source, const fray_content *content);

#endif
