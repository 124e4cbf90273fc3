/* Loads content from memory, and checks its diagnostics. */
#include "content/loading.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FILES = 16,
    TEXT_COUNT = 16,
    TEXT_SIZE = 1 << 16
};

static fray_content *latest;

const fray_content *load_source(fray_source source, const char *const *files)
{
    fray_file given[MOST_FILES];
    for (; files && *files; files += 2) {
        assert_true(source.file_count < MOST_FILES);
        given[source.file_count++] = (fray_file){files[0], files[1], strlen(files[1])};
        source.files = given;
    }
    fray_content *content = NULL;
    fray_status status = fray_content_load(&source, &content);
    bool has_errors = fray_content_diagnostic_count(content, FRAY_SEVERITY_ERROR) > 0;
    assert_int_equal(status, has_errors ? FRAY_ERROR_CONTENT : FRAY_OK);
    assert_int_equal(fray_content_defs(content) == NULL, has_errors);
    fray_content_destroy(latest);
    latest = content;
    return content;
}

const fray_content *load_files(const char *path, const char *const *files)
{
    fray_source source = fray_source_defaults();
    source.path = path;
    return load_source(source, files);
}

const fray_content *load_path(const char *path)
{
    return load_files(path, NULL);
}

const fray_content *load_text(const char *text)
{
    return load_files("w.toml", LIST("w.toml", text));
}

const fray_defs *clean_defs(const fray_content *content)
{
    assert_said(content, (const char *const[]){NULL});
    return fray_content_defs(content);
}

void assert_said(const fray_content *content, const char *const *expected)
{
    for (size_t i = 0; expected[i] || fray_content_diagnostic(content, i); i++) {
        char line[2048];
        fray_diagnostic_format(fray_content_diagnostic(content, i), line, sizeof line);
        line[strcspn(line, "\n")] = '\0';
        if (!expected[i] || !strstr(line, expected[i])) {
            fray_content_print(content, stderr);
            fail_msg("diagnostic %zu should be: %s", i + 1, expected[i] ? expected[i] : "absent");
            return;
        }
    }
}

static const void *present(const void *def)
{
    assert_non_null(def);
    return def;
}

const fray_creature_def *mob_named(const fray_defs *defs, const char *id)
{
    return present(fray_defs_mob(defs, fray_defs_find(defs, FRAY_KIND_MOB, id)));
}

const fray_ability_def *ability_named(const fray_defs *defs, const char *id)
{
    return present(fray_defs_ability(defs, fray_defs_find(defs, FRAY_KIND_ABILITY, id)));
}

const fray_zone_def *zone_named(const fray_defs *defs, const char *id)
{
    return present(fray_defs_zone(defs, fray_defs_find(defs, FRAY_KIND_ZONE, id)));
}

void assert_tiles(const uint8_t *tiles, int32_t width, int32_t height, const char *picture)
{
    char drawn[1024] = {0};
    size_t length = 0;
    assert_true((width + 1) * height < (int32_t)sizeof drawn);
    for (int32_t i = 0; i < width * height; i++) {
        drawn[length++] = ".#~"[tiles[i]];
        if (i % width == width - 1) {
            drawn[length++] = ' ';
        }
    }
    assert_string_equal(drawn, picture);
}

const char *text_of(const char *format, ...)
{
    static char texts[TEXT_COUNT][TEXT_SIZE];
    static size_t next;
    char *text = texts[next++ % TEXT_COUNT];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, TEXT_SIZE, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, TEXT_SIZE - 1);
    return text;
}

const fray_content *advise(const char *text)
{
    fray_source source = fray_source_defaults();
    source.advise = true;
    clean_defs(load_text(text));
    return load_source(source, LIST("w.toml", text));
}
