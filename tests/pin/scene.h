/* The scene whose hash is pinned: a crowd at random in each zone of tests/support/medley. */
#ifndef TESTS_PIN_SCENE_H
#define TESTS_PIN_SCENE_H

#include "fray/defs.h"

/* Of every tick's hash, every event's numbers and the bytes of saves. 0 if a call failed. */
uint64_t scene_hash(const fray_defs *defs);

#endif
