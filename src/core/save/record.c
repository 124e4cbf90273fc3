#include "save/record.h"

void fr_record_archive(fr_archive *archive, fr_record *record)
{
    fr_archive_u32(archive, &record->tag);
    if (record->tag == FR_TAG_END) {
        return;
    }
    fr_archive_text(archive, &record->id);
    fr_archive_u32(archive, &record->count);
    for (uint32_t i = 0; i < record->count && fr_archive_check(archive, true); i++) {
        int64_t skipped = 0;
        fr_archive_i64(archive, i < FR_MAX_RECORD_VALUES ? &record->values[i] : &skipped);
    }
}

void fr_record_write(const fr_record_subject *subject, fr_record record)
{
    record.tag += subject->is_pet ? FR_TAG_OF_PET : 0;
    fr_record_archive(subject->archive, &record);
}
