/* The functions of numbers, and of chance. */
#include "script/vocabulary.h"

#include "space/geometry.h"

static fr_value calculate_abs(const fr_call *call)
{
    return fr_number(fr_max(call->arguments[0].number, -call->arguments[0].number));
}

enum {
    LEAST,
    GREATEST
};

static fr_value calculate_extreme(const fr_call *call)
{
    fr_fixed extreme = call->arguments[0].number;
    for (uint32_t i = 1; fr_call_has(call, i); i++) {
        fr_fixed number = call->arguments[i].number;
        extreme =
            call->term->word->variant == LEAST ? fr_min(extreme, number) : fr_max(extreme, number);
    }
    return fr_number(extreme);
}

static fr_value calculate_round(const fr_call *call)
{
    int64_t digits = fr_call_has(call, 1) ? call->arguments[1].number / FR_ONE : 0;
    fr_fixed step = 1;
    for (int64_t place = 6; place > fr_max(digits, -10); place--) {
        step *= 10;
    }
    return fr_number(fr_round_to(call->arguments[0].number, step));
}

static int64_t floor_of(fr_fixed number)
{
    return number / FR_ONE - (number % FR_ONE < 0);
}

static fr_value calculate_floor(const fr_call *call)
{
    return fr_number(floor_of(call->arguments[0].number) * FR_ONE);
}

static fr_value calculate_ceil(const fr_call *call)
{
    return fr_number(-floor_of(-call->arguments[0].number) * FR_ONE);
}

static fr_value calculate_clamp(const fr_call *call)
{
    return fr_number(
        fr_clamp(call->arguments[0].number, call->arguments[1].number, call->arguments[2].number));
}

/* Exact to six decimals up to a million, and to three beyond that. */
static fr_value calculate_sqrt(const fr_call *call)
{
    fr_fixed number = call->arguments[0].number;
    if (number < 0) {
        return fr_none();
    }
    return fr_number(number <= FR_ONE * FR_ONE ? fr_square_root(number * FR_ONE)
                                               : fr_square_root(number) * 1000);
}

static int64_t draw(const fr_context *context, int64_t low, int64_t high)
{
    if (context->random) {
        return fr_random_between(context->random, low, high);
    }
    return context->rolls_highest ? high : low;
}

static fr_value draw_roll(const fr_call *call)
{
    int64_t a = floor_of(call->arguments[0].number);
    int64_t b = floor_of(call->arguments[1].number);
    return fr_number(draw(call->context, fr_min(a, b), fr_max(a, b)) * FR_ONE);
}

static fr_value draw_random(const fr_call *call)
{
    return fr_number(draw(call->context, 0, FR_ONE - 1));
}

#define PURE .about = FR_ABOUT_NO_ONE, .is_pure = true
#define CHANCE .about = FR_ABOUT_NO_ONE, .needs = FR_OFFERS_CHANCE

const fr_word fr_math_words[] = {
    {"abs", FR_TYPE_NUMBER, .read = calculate_abs, PURE, FR_TAKES(FR_NEEDS("number", NUMBER))},
    {"min", FR_TYPE_NUMBER, .read = calculate_extreme, .variant = LEAST, PURE,
     FR_TAKES(FR_NEEDS("a", NUMBER), FR_NEEDS("b", NUMBER)), .repeats = true},
    {"max", FR_TYPE_NUMBER, .read = calculate_extreme, .variant = GREATEST, PURE,
     FR_TAKES(FR_NEEDS("a", NUMBER), FR_NEEDS("b", NUMBER)), .repeats = true},
    {"round", FR_TYPE_NUMBER, .read = calculate_round, PURE,
     FR_TAKES(FR_NEEDS("number", NUMBER), FR_MAY_HAVE("digits", WHOLE))},
    {"floor", FR_TYPE_NUMBER, .read = calculate_floor, PURE, FR_TAKES(FR_NEEDS("number", NUMBER)),
     .yields = true},
    {"ceil", FR_TYPE_NUMBER, .read = calculate_ceil, PURE, FR_TAKES(FR_NEEDS("number", NUMBER)),
     .yields = true},
    {"sqrt", FR_TYPE_NUMBER, .read = calculate_sqrt, PURE, FR_TAKES(FR_NEEDS("number", NUMBER)),
     .yields = true},
    {"clamp", FR_TYPE_NUMBER, .read = calculate_clamp, PURE,
     FR_TAKES(FR_NEEDS("number", NUMBER), FR_NEEDS("low", NUMBER), FR_NEEDS("high", NUMBER)),
     .yields = true},
    {"roll", FR_TYPE_NUMBER, .read = draw_roll, CHANCE,
     FR_TAKES(FR_NEEDS("low", WHOLE), FR_NEEDS("high", WHOLE)), .yields = true},
    {"random", FR_TYPE_NUMBER, .read = draw_random, CHANCE, .yields = true},
    {0},
};
