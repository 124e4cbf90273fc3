/* A zone's recording: where its file goes, and where its errors are logged. */
#ifndef SERVER_ZONE_RECORDING_H
#define SERVER_ZONE_RECORDING_H

#include "record/recorder.h"
#include "server/zone/zone.h"

recorder_content recording_content(const zone_setup *setup, const content_version *content);

/* Sets `recording` to null if none is asked for. Why it failed is logged. */
fray_status recording_open(const zone_setup *setup, const content_version *content,
                           const char *zone_id, recorder **recording);

#endif
