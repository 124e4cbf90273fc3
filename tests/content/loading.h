/* Loads content from memory, and checks its diagnostics. */
#ifndef TESTS_CONTENT_LOADING_H
#define TESTS_CONTENT_LOADING_H

#include "fray/defs.h"
#include "fray/map.h"
#include "fray/scenario.h"
#include "support/test.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Lists of strings, for the functions below. */
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The content lasts until the next load, or the end of the program. `files` is path, text, ... */
const fray_content *load_source(fray_source source, const char *const *files);
const fray_content *load_files(const char *path, const char *const *files);
const fray_content *load_path(const char *path);

/* As the one file "w.toml". */
const fray_content *load_text(const char *text);

/* The same with advice. Fails unless the text loads cleanly without. */
const fray_content *advise(const char *text);

/* Fails unless there are no diagnostics at all. */
const fray_defs *clean_defs(const fray_content *content);

/* There must be exactly these, in order. Each is part of a diagnostic's first line. */
void assert_said(const fray_content *content, const char *const *expected);

const fray_creature_def *mob_named(const fray_defs *defs, const char *id);
const fray_ability_def *ability_named(const fray_defs *defs, const char *id);
const fray_zone_def *zone_named(const fray_defs *defs, const char *id);

/* `picture` has a character for each tile, as `rows` does, and a space after each row. */
void assert_tiles(const uint8_t *tiles, int32_t width, int32_t height, const char *picture);

/* Formats into memory that lasts for the next fifteen calls. */
__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);

#endif
