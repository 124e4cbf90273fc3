/* Reads what the name of a sprite's tag or frame says. */
#include "content/sprite/names.h"

#include "content/base/arena.h"

#include <stdlib.h>
#include <string.h>

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

enum {
    MAX_WORD_LENGTH = 15
};

static const struct {
    const char *word, *action;
} action_words[] = {
    {"stand", "idle"},    {"walk", "walk"},   {"walking", "walk"}, {"move", "walk"},
    {"run", "run"},       {"running", "run"}, {"cast", "cast"},    {"hurt", "hurt"},
    {"hit", "hurt"},      {"death", "death"}, {"dead", "death"},   {"die", "death"},
    {"talk", "interact"},
};

/* Two words add up, so "down_left" is south-west. */
static const struct {
    const char *word;
    int x, y;
} direction_words[] = {
    {"n", 0, -1},          {"north", 0, -1},    {"up", 0, -1},        {"back", 0, -1},
    {"s", 0, 1},           {"south", 0, 1},     {"down", 0, 1},       {"front", 0, 1},
    {"e", 1, 0},           {"east", 1, 0},      {"right", 1, 0},      {"side", 1, 0},
    {"w", -1, 0},          {"west", -1, 0},     {"left", -1, 0},      {"ne", 1, -1},
    {"nw", -1, -1},        {"se", 1, 1},        {"sw", -1, 1},        {"northeast", 1, -1},
    {"northwest", -1, -1}, {"southeast", 1, 1}, {"southwest", -1, 1},
};

static const char *action_named(const char *word)
{
    for (int behavior = 0; behavior <= FRAY_BEHAVIOR_WORKING; behavior++) {
        const char *name = fray_behavior_name((fray_behavior)behavior);
        if (fray_id_compare(word, name) == 0) {
            return name;
        }
    }
    for (size_t i = 0; i < FR_COUNT_OF(action_words); i++) {
        if (fray_id_compare(word, action_words[i].word) == 0) {
            return action_words[i].action;
        }
    }
    return NULL;
}

/* The length of the word that `text` starts with, or 0. "WalkSE" is "Walk" and "SE". */
static size_t word_length(const char *text)
{
    size_t capitals = strspn(text, UPPER_CASE);
    size_t rest = strspn(text + capitals, LOWER_CASE);
    return capitals > 1 && rest > 0 ? capitals - 1 : capitals + rest;
}

static int32_t degrees_of(int x, int y)
{
    static const int32_t by_sign[3][3] = {{225, 270, 315}, {180, -1, 0}, {135, 90, 45}};
    return by_sign[1 + (y > 0) - (y < 0)][1 + (x > 0) - (x < 0)];
}

fr_sprite_name fr_sprite_name_read(const char *name)
{
    fr_sprite_name meaning = {0};
    int x = 0;
    int y = 0;
    for (size_t length = 0; *name; name += length) {
        char word[MAX_WORD_LENGTH + 1] = {0};
        length = word_length(name);
        memcpy(word, name, length <= MAX_WORD_LENGTH ? length : 0);
        /* The last action counts, since a name often starts with the creature's: "guard_walk". */
        meaning.action = action_named(word) ? action_named(word) : meaning.action;
        for (size_t i = 0; i < FR_COUNT_OF(direction_words); i++) {
            if (fray_id_compare(word, direction_words[i].word) == 0) {
                x += direction_words[i].x;
                y += direction_words[i].y;
            }
        }
        if (length == 0 && strchr(DIGITS, *name)) {
            meaning.number = (uint32_t)strtoul(name, NULL, 10);
            length = strspn(name, DIGITS);
        }
        length += length == 0;
    }
    meaning.direction = degrees_of(x, y);
    return meaning;
}
