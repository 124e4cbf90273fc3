/* Applies each of the messages in a snapshot that are about one creature, tile or event. */
#ifndef FR_CLIENT_RECORDS_H
#define FR_CLIENT_RECORDS_H

#include "client/state.h"

fray_status fr_record_entry(fray_client *client, fr_pb_reader reader);
fray_status fr_record_stats(fray_client *client, fr_pb_reader reader);
fray_status fr_record_state(fray_client *client, fr_pb_reader reader);
fray_status fr_record_status(fray_client *client, fr_pb_reader reader);
fray_status fr_record_auras(fray_client *client, fr_pb_reader reader);
fray_status fr_record_tile(fray_client *client, fr_pb_reader reader);

/* Copies its texts to `*texts`, and moves that on. */
fray_status fr_record_event(fray_client *client, fr_pb_reader reader, char **texts);

void fr_seen_turn(fr_seen_body *body, uint64_t facing);

#endif
