/* Messages of every type that crosses a link, for the tests and the fuzzer. */
#ifndef TESTS_BUS_SAMPLES_H
#define TESTS_BUS_SAMPLES_H

#include "server/base/zone_message.h"

/* Every member that the type uses has a value of its own, and none is zero. */
zone_message *sample_message(zone_message_type type);

/* A version of the content that has nothing but a catalog, which the digest decides. */
content_version *sample_content(uint64_t digest);

/* In all that crosses a link. */
bool messages_are_equal(const zone_message *a, const zone_message *b);

#endif
