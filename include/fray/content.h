/*
 * libfray-content: turns TOML files and Tiled maps into definitions, and says where they are wrong.
 *
 *     fray_source source = fray_source_defaults();
 *     source.path = "worlds/demo";
 *     fray_content *content = NULL;
 *     fray_status status = fray_content_load(&source, &content);
 *     fray_content_print(content, stderr);
 *     if (status == FRAY_OK) { ... fray_content_defs(content) ... }
 *     fray_content_destroy(content);
 *
 * Whatever a fray_content returns lives as long as it does and never changes, so threads can
 * share it. Every function takes a null one as holding nothing.
 */
#ifndef FRAY_CONTENT_H
#define FRAY_CONTENT_H

#include "fray/types.h"

#include <stdio.h>

FRAY_BEGIN_DECLS

#define FRAY_MAX_CONTENT_FILE_SIZE ((size_t)8 << 20)
#define FRAY_MAX_MAP_FILE_SIZE ((size_t)256 << 20)
#define FRAY_MAX_CONTENT_NESTING 64 /* of keys, layers or `extends` */

typedef struct fray_content fray_content;

/* A file, in memory. */
typedef struct fray_file {
    const char *path; /* with '/' between folders */
    const char *data; /* needs no terminator */
    size_t size;
} fray_file;

/* What to load. All of it is copied. */
typedef struct fray_source {
    size_t struct_size;
    /* A world's folder, one TOML file, a scenario (scenario.h) or a Tiled map (map.h), which loads
     * as a world of one zone. With `files`, null is the folder that holds them all. */
    const char *path;
    /* In-memory files. If any are given, the disk is never read. */
    const fray_file *files;
    size_t file_count;
    /* Each is KEY=VALUE, such as "mob.wolf.armor=25", "actor.hero.hp=50", "scenario.seed=3" or
     * "ability.fireball.effects.0.amount=40". VALUE is TOML, or else a bare string. */
    const char *const *overrides;
    size_t override_count;
    /* Also warn about content that is valid but probably a mistake, such as an unreachable node. */
    bool advise;
    fray_allocator allocator; /* for all but the parsers' own working memory */
} fray_source;

FRAY_DEFAULTS(fray_source, fray_source_defaults);

/*
 * FRAY_ERROR_CONTENT means that some diagnostics are errors; a path that cannot be read is one.
 * Then, as on success, `*content` is set and must be destroyed. On any other error it is null.
 */
FRAY_API fray_status fray_content_load(const fray_source *source, fray_content **content);

/* Destroy the worlds that use its definitions first. */
FRAY_API void fray_content_destroy(fray_content *content);

/* Null if there were errors. */
FRAY_API const fray_defs *fray_content_defs(const fray_content *content);

/* Every file that was read, maps and tilesets too. As a source's `files`, with the same `path`
 * and overrides, they load the same content again. */
FRAY_API const fray_file *fray_content_files(const fray_content *content, size_t *count);

/*
 * Checks the disk for files edited, removed or added since the load. It also works on content with
 * errors. Always false for content loaded from memory.
 */
FRAY_API bool fray_content_is_stale(const fray_content *content);

typedef enum fray_severity {
    FRAY_SEVERITY_ERROR,
    FRAY_SEVERITY_WARNING
} fray_severity;

typedef struct fray_place {
    const char *file;
    uint32_t line;   /* from 1; 0 is the file as a whole */
    uint32_t column; /* from 1, in characters */
} fray_place;

/* Its texts are valid UTF-8 without control characters, whatever the files held. */
typedef struct fray_diagnostic {
    fray_severity severity;
    fray_place place;
    const char *message;
    const char *suggestion;  /* a "did you mean" name, or null */
    const char *excerpt;     /* the line at fault, or a part of a long one, or null */
    uint32_t excerpt_column; /* where in the excerpt the fault is, from 1 */
} fray_diagnostic;

/* In the order of files and lines. Null past the last. */
FRAY_API const fray_diagnostic *fray_content_diagnostic(const fray_content *content, size_t index);
FRAY_API size_t fray_content_diagnostic_count(const fray_content *content, fray_severity severity);

/*
 * Writes "file:line:column: error: what is wrong", the line and a caret, each ending in a newline.
 * Like snprintf, it cuts the text to fit and returns the length of the whole.
 */
FRAY_API size_t fray_diagnostic_format(const fray_diagnostic *diagnostic, char *text,
                                       size_t capacity);

/* Writes every diagnostic in that form. */
FRAY_API void fray_content_print(const fray_content *content, FILE *stream);

/*
 * Writes a JSON Schema, for an editor to complete and check keys by. FRAY_KIND_WORLD is the schema
 * of any file of keyed tables, scenarios too; the others are for files that are one definition.
 */
FRAY_API fray_status fray_content_write_json_schema(fray_kind kind, FILE *stream);

/* Writes the reference of every key, in Markdown. */
FRAY_API fray_status fray_content_write_reference(FILE *stream);

FRAY_END_DECLS

#endif
