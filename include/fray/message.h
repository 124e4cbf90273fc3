/*
 * Reading a message of the protocol by the names of its fields, which the .proto files describe:
 *
 *     const fray_message *party = fray_client_message(client, "party");
 *     for (size_t i = 0; i < fray_message_count(party, "members"); i++) {
 *         puts(fray_message_text(fray_message_child(party, "members", i), "name", 0));
 *     }
 *
 * `index` picks an entry of a repeated field, and is 0 for any other. What was not sent reads as
 * zero or empty, and so does every field of a null message. Part of libfray-client.
 */
#ifndef FRAY_MESSAGE_H
#define FRAY_MESSAGE_H

#include "fray/base.h"

FRAY_BEGIN_DECLS

typedef struct fray_message fray_message;

typedef enum fray_message_value {
    FRAY_MESSAGE_VALUE_INTEGER, /* also an enumeration or a bool */
    FRAY_MESSAGE_VALUE_NUMBER,
    FRAY_MESSAGE_VALUE_TEXT,
    FRAY_MESSAGE_VALUE_BYTES,
    FRAY_MESSAGE_VALUE_CHILD
} fray_message_value;

/* Lists its type's fields, sent or not: the name of each `position` from 0, and then null. */
FRAY_API const char *fray_message_describe(const fray_message *message, size_t position,
                                           fray_message_value *value);

FRAY_API size_t fray_message_count(const fray_message *message, const char *field);

/* Any number, enumeration or bool. Read entity ids as integers, since a double would round them. */
FRAY_API double fray_message_number(const fray_message *message, const char *field, size_t index);
FRAY_API int64_t fray_message_integer(const fray_message *message, const char *field, size_t index);

/* Never null. */
FRAY_API const char *fray_message_text(const fray_message *message, const char *field,
                                       size_t index);
FRAY_API const void *fray_message_bytes(const fray_message *message, const char *field,
                                        size_t index, size_t *size);

/* Null if it was not sent. */
FRAY_API const fray_message *fray_message_child(const fray_message *message, const char *field,
                                                size_t index);

/* One field of a message to send. A string takes `text`, and any other scalar `integer`. */
typedef struct fray_message_field {
    const char *name;
    const char *text;
    int64_t integer;
    uint64_t reserved;
} fray_message_field;

FRAY_END_DECLS

#endif
