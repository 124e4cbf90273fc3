/* Sprite sheets, as Aseprite and TexturePacker export them. JSON is written here with ' for ". */
#include "content/loading.h"
#include "fray/art.h"

#include <string.h>

/* A frame is known by its x. */
#define BOX(x) "'frame': {'x': " #x ", 'y': 0, 'w': 8, 'h': 12}"
#define FOUR_FRAMES \
    "'frames': {'a': {" BOX(0) "}, 'b': {" BOX(1) "}, 'c': {" BOX(2) "}, 'd': {" BOX(3) "}}"

static const fray_content *load_with(const char *world, const char *json)
{
    char text[2048];
    snprintf(text, sizeof text, "%s", json);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    fray_source source = fray_source_defaults();
    source.advise = true;
    return load_source(source, LIST("mobs/w.toml", world, "art/wolf.json", text));
}

static const fray_content *load_sheet(const char *json)
{
    return load_with("[mob.wolf]\nsprite = '../art/wolf.json'\n", json);
}

/* Such as "walk 90: 0 1; idle -1: 2; ". */
static void assert_animations(const char *json, const char *expected)
{
    const fray_content *content = load_sheet(json);
    clean_defs(content);
    const fray_sprite *sprite = fray_content_creature_art(content, 0)->sprite;
    const char *found = "";
    for (size_t i = 0; i < sprite->animation_count; i++) {
        const fray_sprite_animation *animation = &sprite->animations[i];
        found = text_of("%s%s %d:", found, animation->action, animation->direction);
        for (size_t frame = 0; frame < animation->frame_count; frame++) {
            found = text_of("%s %d", found, animation->frames[frame].x);
        }
        found = text_of("%s; ", found);
    }
    assert_string_equal(found, expected);
}

TEST(aseprites_tags_name_actions_and_directions)
{
    assert_animations("{" FOUR_FRAMES ", 'meta': {'image': 'w.png', 'frameTags': ["
                      "{'name': 'WalkSE', 'from': 0, 'to': 1},"
                      "{'name': 'guard run down-left', 'from': 1, 'to': 3, 'direction': 'reverse'},"
                      "{'name': 'FLEE', 'from': 0, 'to': 3, 'direction': 'pingpong'},"
                      "{'name': 'up', 'from': 2, 'to': 2}]}}",
                      "walk 45: 0 1; run 135: 3 2 1; flee -1: 0 1 2 3 2 1; walk 270: 2; ");
}

TEST(texturepackers_frames_are_grouped_by_name_and_ordered_by_number)
{
    assert_animations("{'textures': [{'image': 'w.png', 'frames': ["
                      "{'filename': 'wolf/walk_left_10.png', " BOX(
                          0) "},"
                             "{'filename': 'wolf/walk_left_9.png', " BOX(
                                 1) "},"
                                    "{'filename': 'wolf/die.png', " BOX(2) "}]}]}",
                      "death -1: 2; walk 180: 1 0; ");
    assert_animations("{" FOUR_FRAMES ", 'animations': {'attack_n': ['d', 'a']},"
                      "'meta': {'image': 'w.png'}}",
                      "attack 270: 3 0; ");
    assert_animations("{" FOUR_FRAMES ", 'meta': {'image': 'w.png'}}", "idle -1: 0 1 2 3; ");
}

TEST(a_frame_is_placed_by_its_trim_and_its_pivot)
{
    const fray_content *content = load_sheet("\xEF\xBB\xBF{'frames': [{" BOX(
        0) ", 'duration': 250, 'rotated': true,"
           "'spriteSourceSize': {'x': 3, 'y': 5}, 'sourceSize': {'w': 20, 'h': 30}},"
           "{" BOX(1) ", 'pivot': {'x': 0.25, 'y': 0.5}}], 'meta': {'image': 'w.png'}}");
    const fray_sprite *sprite = fray_content_creature_art(content, 0)->sprite;
    const fray_sprite_frame *frames = sprite->animations->frames;
    assert_string_equal(sprite->image->path, "art/w.png");
    assert_int_equal(sprite->height, 30);
    assert_true(frames[0].is_rotated && frames[0].milliseconds == 250);
    assert_true(frames[0].offset.x == -7 && frames[0].offset.y == -25);
    assert_true(frames[1].offset.x == -2 && frames[1].offset.y == -6);
}

TEST(creatures_share_a_sheet_and_can_go_back_to_a_token)
{
    const fray_content *content =
        load_with("[mob.wolf]\nsprite = '../art/wolf.json'\n[mob.ghost]\nextends = 'wolf'\n"
                  "sprite = ''\n[mob.alpha]\nextends = 'wolf'\nsprite_height = 3\n",
                  "{" FOUR_FRAMES ", 'meta': {'image': 'w.png'}}");
    const fray_creature_art *alpha = fray_content_creature_art(content, 1);
    assert_int_equal(alpha->def, fray_defs_find(clean_defs(content), FRAY_KIND_MOB, "alpha"));
    assert_ptr_equal(alpha->sprite, fray_content_creature_art(content, 0)->sprite);
    assert_true(alpha->height == 3);
    assert_null(fray_content_creature_art(content, 2));
}

TEST(what_is_wrong_with_a_sheet_is_named)
{
    assert_said(load_with("[mob.wolf]\nsprite = 'wolf.png'\n", ""), LIST("must name the .json"));
    assert_said(load_with("[mob.wolf]\nsprite = 'wolf.json'\n", ""), LIST("cannot read"));
    assert_said(load_with("[mob.wolf]\nsprite_height = 2\n", ""), LIST("needs a `sprite`"));
    assert_said(load_sheet("{"), LIST("syntax error in JSON"));
    assert_said(load_sheet("[1]"), LIST("needs `frames` and one image"));
    assert_said(load_sheet("{'frames': [1], 'meta': {'image': 'w.png'}}"), LIST("needs a `frame`"));
    assert_said(load_sheet("{" FOUR_FRAMES ", 'meta': {'image': 'w.png', 'frameTags': ["
                           "{'name': 'walk', 'from': 0, 'to': 4}]}}"),
                LIST("from 0 to 3"));
    assert_said(load_sheet("{" FOUR_FRAMES ", 'animations': {'run': ['z']},"
                           "'meta': {'image': 'w.png'}}"),
                LIST("lists a frame that is not here: `z`"));
    assert_said(load_sheet("{" FOUR_FRAMES ", 'meta': {'image': 'w.png', 'frameTags': ["
                           "{'name': 'juggle', 'from': 0, 'to': 1}]}}"),
                LIST("warning: the animation `juggle` is never played"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aseprites_tags_name_actions_and_directions),
        cmocka_unit_test(texturepackers_frames_are_grouped_by_name_and_ordered_by_number),
        cmocka_unit_test(a_frame_is_placed_by_its_trim_and_its_pivot),
        cmocka_unit_test(creatures_share_a_sheet_and_can_go_back_to_a_token),
        cmocka_unit_test(what_is_wrong_with_a_sheet_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
