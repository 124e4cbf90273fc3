/* Comparing ids regardless of case and separators, and finding "did you mean" suggestions. */
#include "fray/base.h"

enum {
    /* Suggestions compare only this many characters of a longer id. */
    NEAR_MISS_LENGTH = 64
};

/*
 * Reads one character. Only two-byte UTF-8 sequences are decoded, as only they have case to fold.
 */
static uint32_t read_character(const unsigned char **text)
{
    const unsigned char *at = *text;
    if ((at[0] & 0xE0) == 0xC0 && (at[1] & 0xC0) == 0x80) {
        *text += 2;
        return (uint32_t)(at[0] & 0x1F) << 6 | (at[1] & 0x3FU);
    }
    *text += at[0] != 0;
    return at[0] < 0x80 ? at[0] : 0x800U + at[0];
}

static uint32_t fold(uint32_t c)
{
    static const struct {
        uint16_t first, last, stride, shift;
    } capitals[] = {
        {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},   {0x100, 0x12E, 2, 1},  {0x132, 0x136, 2, 1},
        {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},  {0x179, 0x17D, 2, 1},  {0x218, 0x21A, 2, 1},
        {0x386, 0x386, 1, 38}, {0x388, 0x38A, 1, 37}, {0x38C, 0x38C, 1, 64}, {0x38E, 0x38F, 1, 63},
        {0x391, 0x3AB, 1, 32}, {0x3C2, 0x3C2, 1, 1},  {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32},
        {0x48A, 0x4BE, 2, 1},
    };
    if (c == ' ' || c == '-') {
        return '_';
    }
    if (c < 0x80) {
        return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }
    for (size_t i = 0; i < sizeof capitals / sizeof *capitals && c >= capitals[i].first; i++) {
        if (c <= capitals[i].last && (c - capitals[i].first) % capitals[i].stride == 0) {
            return c + capitals[i].shift;
        }
    }
    return c;
}

int fray_id_compare(const char *a, const char *b)
{
    const unsigned char *left = (const unsigned char *)(a ? a : "");
    const unsigned char *right = (const unsigned char *)(b ? b : "");
    for (;;) {
        while (*left == *right && *left > 0 && *left < 0x80) { /* these need no folding */
            left++;
            right++;
        }
        uint32_t l = fold(read_character(&left));
        uint32_t r = fold(read_character(&right));
        if (l != r) {
            return l < r ? -1 : 1;
        }
        if (l == 0) {
            return 0;
        }
    }
}

void fray_id_fold(char *id)
{
    if (!id) {
        return;
    }
    unsigned char *out = (unsigned char *)id;
    for (const unsigned char *at = out; *at;) {
        uint32_t c = fold(read_character(&at));
        if (c >= 0x80 && c < 0x800) {
            *out++ = (unsigned char)(0xC0 | c >> 6);
            c = 0x80 | (c & 0x3F);
        }
        *out++ = (unsigned char)c;
    }
    *out = 0;
}

static uint32_t fold_all(const char *text, uint32_t folded[NEAR_MISS_LENGTH])
{
    const unsigned char *at = (const unsigned char *)text;
    uint32_t length = 0;
    while (*at && length < NEAR_MISS_LENGTH) {
        folded[length++] = fold(read_character(&at));
    }
    return length;
}

static uint8_t least(uint8_t a, int b)
{
    return b < a ? (uint8_t)b : a;
}

/*
 * Edit distance, counting a swap of two adjacent characters as one edit. It returns early, with a
 * value above `most`, once the distance must exceed that.
 */
static uint32_t edit_distance(const uint32_t *a, uint32_t a_length, const uint32_t *b,
                              uint32_t b_length, uint32_t most)
{
    uint8_t cost[NEAR_MISS_LENGTH + 1][NEAR_MISS_LENGTH + 1];
    for (uint32_t i = 0; i <= a_length; i++) {
        uint8_t least_in_row = UINT8_MAX;
        for (uint32_t j = 0; j <= b_length; j++) {
            uint8_t best = (uint8_t)(i + j);
            if (i > 0 && j > 0) {
                best = least(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
                best = least(best, cost[i - 1][j] + 1);
                best = least(best, cost[i][j - 1] + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = least(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
            least_in_row = least(least_in_row, best);
        }
        if (least_in_row > most) {
            return least_in_row;
        }
    }
    return cost[a_length][b_length];
}

void fray_suggestion_offer(fray_suggestion *suggestion, const char *candidate)
{
    if (!suggestion || !suggestion->wanted || !candidate ||
        (suggestion->best && suggestion->distance == 0)) {
        return;
    }
    uint32_t wanted[NEAR_MISS_LENGTH];
    uint32_t offered[NEAR_MISS_LENGTH];
    uint32_t wanted_length = fold_all(suggestion->wanted, wanted);
    uint32_t offered_length = fold_all(candidate, offered);
    uint32_t most = suggestion->best ? suggestion->distance - 1 : 1 + wanted_length / 4;
    uint32_t distance = edit_distance(wanted, wanted_length, offered, offered_length, most);
    if (distance <= most && distance < wanted_length) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
