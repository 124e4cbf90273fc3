/* Creating and freeing messages. */
#include "server/base/zone_message.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

typedef struct allocation {
    zone_message message;
    max_align_t tail[];
} allocation;

zone_message *zone_message_create(letter_type type, session_id session, const void *bytes,
                                  size_t size)
{
    allocation *whole = heap_resize(NULL, sizeof(allocation) + ZONE_MESSAGE_HEADROOM + size + 1, 1);
    zone_message *message = &whole->message;
    memset(message, 0, sizeof *message);
    message->type = type;
    message->session = session;
    message->size = size;
    message->bytes = (uint8_t *)whole->tail + ZONE_MESSAGE_HEADROOM;
    if (size > 0) {
        memcpy(message->bytes, bytes, size);
    }
    message->bytes[size] = 0;
    return message;
}

zone_message *zone_message_create_text(letter_type type, session_id session, const char *text)
{
    return zone_message_create(type, session, text, strlen(text));
}

zone_message *zone_message_create_shared(blob *bytes)
{
    zone_message *message = zone_message_create(ZONE_MESSAGE_PACKET, (session_id){0}, NULL, 0);
    message->shared = blob_retain(bytes);
    message->bytes = bytes->data;
    message->size = bytes->size;
    return message;
}

void zone_message_free(zone_message *message)
{
    if (message->type == ZONE_MESSAGE_ARRIVE || message->type == ZONE_MESSAGE_LEFT) {
        free(message->transfer.zone);
    }
    content_version_release(message->content);
    blob_release(message->shared);
    free(message);
}

void zone_message_free_all(queue *messages)
{
    while (messages->first != NULL) {
        zone_message_free(queue_pop(messages));
    }
}
