/* The reference page and the JSON Schemas, which come from the loader's tables. */
#include "content/scratch.h"

#include <jansson.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

TEST(the_reference_page_is_current)
{
    FILE *fresh = tmpfile();
    assert_int_equal(fray_content_write_reference(fresh), FRAY_OK);
    rewind(fresh);
    FILE *page = fopen(FRAY_SOURCE_DIR "/docs/content-reference.md", "rb");
    char *expected = scratch_read(fresh);
    char *committed = scratch_read(page);
    bool is_current = strcmp(expected, committed) == 0;
    free(expected);
    free(committed);
    fclose(fresh);
    fclose(page);
    if (!is_current) {
        fail_msg("run: build/bin/fray schema --markdown > docs/content-reference.md");
    }
}

static json_t *schema_of(fray_kind kind)
{
    FILE *file = tmpfile();
    assert_int_equal(fray_content_write_json_schema(kind, file), FRAY_OK);
    rewind(file);
    json_t *schema = json_loadf(file, 0, NULL);
    fclose(file);
    assert_non_null(schema);
    return schema;
}

/* Follows a path such as "definitions/item". */
static json_t *find(json_t *value, const char *path)
{
    while (*path) {
        int length = (int)strcspn(path, "/");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_get(value, text_of("%.*s", length, path));
        path += length + (path[length] == '/');
    }
    return value;
}

static int count_sound_references(json_t *root, json_t *value)
{
    const char *reference = json_string_value(json_object_get(value, "$ref"));
    int count = reference != NULL;
    assert_true(!reference || find(root, reference + strlen("#/")));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        count += count_sound_references(root, json_object_iter_value(at));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        count += count_sound_references(root, json_array_get(value, i));
    }
    return count;
}

TEST(every_schema_is_closed_over_its_references)
{
    for (int kind = 0; kind <= FRAY_KIND_WORLD; kind++) {
        json_t *schema = schema_of((fray_kind)kind);
        assert_true(count_sound_references(schema, schema) > 10);
        json_decref(schema);
    }
    assert_int_equal(fray_content_write_json_schema((fray_kind)99, stdout), FRAY_ERROR_ARGUMENT);
}

TEST(the_schema_has_the_cores_keys_and_the_loaders)
{
    json_t *schema = schema_of(FRAY_KIND_WORLD);
    const char *const *keys =
        LIST("creature/properties/pl", "creature/properties/extends", "zone/properties/rows",
             "loot/properties/name", "actor/properties/armor", "step/properties/do",
             "dialogue/additionalProperties/$ref");
    for (; *keys; keys++) {
        assert_non_null(find(find(schema, "definitions"), *keys));
    }
    assert_null(find(schema, "definitions/creature/properties/id"));
    assert_int_equal(
        json_integer_value(find(schema, "definitions/world/properties/tick_rate/maximum")), 60);
    assert_true(json_is_false(find(schema, "definitions/ability/additionalProperties")));
    json_decref(schema);
}

TEST(a_choice_may_be_spelt_as_the_loader_allows)
{
    json_t *schema = schema_of(FRAY_KIND_WORLD);
    const char *pattern =
        json_string_value(find(schema, "definitions/step/properties/do/anyOf/1/pattern"));
    regex_t verbs;
    assert_int_equal(regcomp(&verbs, pattern, REG_EXTENDED | REG_NOSUB), 0);
    assert_int_equal(regexec(&verbs, "Walk To", 0, NULL, 0), 0);
    assert_int_equal(regexec(&verbs, "walk", 0, NULL, 0), REG_NOMATCH);
    regfree(&verbs);
    json_decref(schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_page_is_current),
        cmocka_unit_test(every_schema_is_closed_over_its_references),
        cmocka_unit_test(the_schema_has_the_cores_keys_and_the_loaders),
        cmocka_unit_test(a_choice_may_be_spelt_as_the_loader_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
