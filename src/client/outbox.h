/* Writing ClientMessages, and the queue in which they wait for the host to send them. */
#ifndef FR_CLIENT_OUTBOX_H
#define FR_CLIENT_OUTBOX_H

#include "client/memory.h"
#include "client/protobuf.h"
#include "fray/message.h"

enum {
    FR_MAX_PACKET_SIZE = 4096 /* the server closes the connection beyond it */
};

/* A message being written. Set `size` to 0 to start. */
typedef struct fr_packet {
    size_t size; /* goes on counting past the limit */
    uint8_t bytes[FR_MAX_PACKET_SIZE];
} fr_packet;

/* As in proto3, these write nothing for zero or for an empty text. */
void fr_packet_integer(fr_packet *packet, uint32_t field, uint64_t value);
void fr_packet_float(fr_packet *packet, uint32_t field, float value);
void fr_packet_double(fr_packet *packet, uint32_t field, double value);
void fr_packet_text(fr_packet *packet, uint32_t field, const char *text);

/* A nested message: pass what the first returns to the second. */
size_t fr_packet_open(fr_packet *packet, uint32_t field);
void fr_packet_close(fr_packet *packet, size_t start);

/* A nested message whose fields are given by name. */
fray_status fr_packet_fields(fr_packet *packet, const fr_pb_field *body,
                             const fray_message_field *fields, size_t count);

/* Packets, each after its size. Start from all zeros. */
typedef struct fr_outbox {
    fr_block block;
    size_t read, written;
} fr_outbox;

fray_status fr_outbox_push(const fray_allocator *allocator, fr_outbox *outbox,
                           const fr_packet *packet);
const void *fr_outbox_pop(fr_outbox *outbox, size_t *size);

/* Also erases the bytes, which may hold a password. */
void fr_outbox_clear(fr_outbox *outbox);

#endif
