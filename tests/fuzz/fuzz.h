/*
 * What the libFuzzer targets share. Each defines the first two functions. Given `--seeds=FOLDER`, a
 * target first writes its seeds there, so that they are always in today's formats.
 */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "fray/content.h"
#include "fray/fray.h"
#include "support/require.h"

/* Returns whether the input was accepted. */
bool fuzz_one(const uint8_t *data, size_t size);
void fuzz_sow(void);

/* It must be accepted, which shows that the seeds get past the first checks. */
void fuzz_add_seed(const void *data, size_t size);

/* Each file that matches a pattern below the source folder and is accepted, as some must be. */
void fuzz_add_seed_files(const char *pattern);

/*
 * Loads an input as files: a line "==> PATH" starts the next, and the first is named `path`. Memory
 * is capped, so that a legal but huge world is an error instead of a slow run. Null is that error.
 */
fray_content *fuzz_load(const char *path, const uint8_t *data, size_t size);

/* The defaults for a world of these definitions, with capped memory. */
fray_world_def fuzz_world_def(const fray_defs *defs);

/* Those of tests/support/medley. */
const fray_defs *fuzz_medley(void);

/* A world of them with some players, after so many ticks of random orders. */
fray_world *fuzz_medley_after(fray_def zone, int ticks);

/* Plays it at random, reads all that can be read, and checks that it saves and loads. */
void fuzz_exercise(fray_world *world, int ticks);

#endif
