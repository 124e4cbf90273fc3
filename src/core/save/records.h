/*
 * What a character keeps, as records of a tag, an id and some numbers. A reader that cannot use a
 * record, since its id or even its tag is unknown, keeps its bytes to be saved again.
 */
#ifndef FR_SAVE_RECORDS_H
#define FR_SAVE_RECORDS_H

#include "archive/stream.h"

/* Inventory, flags, stat changes and learned abilities, with what was kept unread. */
void fr_records_write_belongings(fr_archive *archive, fr_index index);
/* Its timers and its pets, timed from now. A saved world has these exactly, by other means. */
void fr_records_write_timed(fr_archive *archive, fr_index index);
void fr_records_write_end(fr_archive *archive);

/* Reads up to the end mark, `absence` after they were written. It may spawn pets. */
void fr_records_read(fr_archive *archive, fr_index index, bool with_timed, fr_time absence);
/* After its records: works out its stats, and gives it the lasting auras that it should have. */
void fr_records_settle(fray_world *world, fr_index index);

#endif
