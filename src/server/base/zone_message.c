/* Creating and freeing messages. */
#include "server/base/zone_message.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

typedef struct allocation {
    zone_message message;
    max_align_t tail[];
} allocation;

zone_message *zone_message_create(zone_message_type type, int64_t character, const void *bytes,
                                  size_t size)
{
    allocation *whole = heap_resize(NULL, sizeof(allocation) + ZONE_MESSAGE_HEADROOM + size + 1, 1);
    zone_message *message = &whole->message;
    memset(message, 0, sizeof *message);
    message->type = type;
    message->character = character;
    message->size = size;
    message->bytes = (uint8_t *)whole->tail + ZONE_MESSAGE_HEADROOM;
    if (size > 0) {
        memcpy(message->bytes, bytes, size);
    }
    message->bytes[size] = 0;
    return message;
}

zone_message *zone_message_create_text(zone_message_type type, int64_t character, const char *text)
{
    return zone_message_create(type, character, text, strlen(text));
}

zone_message *zone_message_create_shared(blob *bytes)
{
    zone_message *message = zone_message_create(ZONE_MESSAGE_PACKET, 0, NULL, 0);
    message->shared = blob_retain(bytes);
    message->bytes = bytes->data;
    message->size = bytes->size;
    return message;
}

zone_message *zone_message_create_transfer(zone_message_type type, int64_t character,
                                           const struct transfer *transfer, const void *bytes,
                                           size_t size)
{
    zone_message *message = zone_message_create(type, character, bytes, size);
    message->transfer = *transfer;
    message->transfer.zone = transfer->zone == NULL ? NULL : heap_text(transfer->zone);
    return message;
}

static bool has_transfer(zone_message_type type)
{
    return type == ZONE_MESSAGE_ENTER || type == ZONE_MESSAGE_NPC || type == ZONE_MESSAGE_ARRIVE ||
           type == ZONE_MESSAGE_LEFT;
}

void zone_message_free(zone_message *message)
{
    if (has_transfer(message->type)) {
        free(message->transfer.zone);
    } else if (message->type == ZONE_MESSAGE_FLAG || message->type == ZONE_MESSAGE_DEFEAT) {
        free(message->flag.zone);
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
