/*
 * One walk over a world's state serves to save, load, reload and hash it, so those cannot drift.
 * A subsystem passes each member to one of these, which writes it, hashes it or fills it in.
 *
 * Loading fills a new, zeroed world, perhaps under other definitions; after a failure it yields
 * zeros. A walk that is not loading must change nothing. What can be derived is not walked, but
 * rebuilt at the end. Positions in a definition's lists must be checked against the new lists.
 */
#ifndef FR_ARCHIVE_ARCHIVE_H
#define FR_ARCHIVE_ARCHIVE_H

#include "state/world.h"

bool fr_archive_is_loading(const fr_archive *archive);

bool fr_archive_is_hashing(const fr_archive *archive);

/* Whether the state is a host zone's. A reload may load it into another kind, or the reverse. */
bool fr_archive_has_heights(const fr_archive *archive);

/* Guards what a format version added: false only while loading bytes from before it. */
bool fr_archive_has_version(const fr_archive *archive, uint32_t version);

/* While loading: marks the bytes as damaged unless this holds. Returns whether all is well. */
bool fr_archive_check(fr_archive *archive, bool is_valid);
/* Reports that there was no memory for what is being loaded. */
void fr_archive_out_of_memory(fr_archive *archive);

void fr_archive_bool(fr_archive *archive, bool *value);
/* For a bit-field, which has no address: assign it what this returns. */
bool fr_archive_bit(fr_archive *archive, bool value);
/* An enumeration or a small count. Loading refuses a value above `most`. */
void fr_archive_u8(fr_archive *archive, uint8_t *value, uint8_t most);
void fr_archive_u16(fr_archive *archive, uint16_t *value);
void fr_archive_u32(fr_archive *archive, uint32_t *value);
void fr_archive_u64(fr_archive *archive, uint64_t *value);
void fr_archive_i32(fr_archive *archive, int32_t *value);
void fr_archive_i64(fr_archive *archive, int64_t *value);
void fr_archive_fixed(fr_archive *archive, fr_fixed *value);
void fr_archive_time(fr_archive *archive, fr_time *time);
/* A time that cannot be FR_NEVER, and so can be added to. */
void fr_archive_moment(fr_archive *archive, fr_time *time);
void fr_archive_point(fr_archive *archive, fr_point *point);
/* Heights are walked only if fr_archive_has_heights; otherwise they load as 0, or as any height. */
void fr_archive_position(fr_archive *archive, fr_position *position);
void fr_archive_box(fr_archive *archive, fr_box *box);
void fr_archive_entity(fr_archive *archive, fray_entity *entity);
void fr_archive_name(fr_archive *archive, fr_name *name);
/* By id: it loads as its new number, or as 0 if the definitions no longer have it. */
void fr_archive_def(fr_archive *archive, fray_kind kind, fray_def *def);
/* While loading: the id that the last fr_archive_def could not find, or null. */
const char *fr_archive_lost_id(const fr_archive *archive);
/* Likewise, with FR_NO_STAT. */
void fr_archive_stat(fr_archive *archive, uint32_t *stat);
/* Never null. What is loaded points into the saved bytes. */
void fr_archive_text(fr_archive *archive, const char **text);
void fr_archive_bytes(fr_archive *archive, void *bytes, size_t size);

/* Of things that follow. Each takes a byte at least, so a few bytes cannot ask for much memory. */
void fr_archive_count(fr_archive *archive, uint32_t *count);

/* Behind FR_ARCHIVE_LIST. */
void *fr_archive_list(fr_archive *archive, void *items, uint32_t *count, uint32_t *capacity,
                      size_t item_size);

/* A list's length; loading makes that many zeroed items in the world's store. Then walk each. */
#define FR_ARCHIVE_LIST(archive, list)                                                         \
    do {                                                                                       \
        void *items_ = fr_archive_list(archive, (list).items, &(list).count, &(list).capacity, \
                                       FR_ITEM_SIZE(list));                                    \
        if (items_ != (list).items) {                                                          \
            (list).items = items_;                                                             \
        }                                                                                      \
    } while (0)

#endif
