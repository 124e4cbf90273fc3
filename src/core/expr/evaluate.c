/* Gives each term the meaning that it has in Python, with None where Python would raise. */
#include "expr/evaluate.h"

#include "expr/vocabulary.h"

bool fr_is_true(fr_value value)
{
    if (value.type == FR_TYPE_TEXT) {
        return value.text[0] != 0;
    }
    return value.type == FR_TYPE_CREATURE || value.number != 0;
}

/* Rounded towards minus infinity. */
static int64_t floor_quotient(int64_t a, int64_t b)
{
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static fr_value divide(fr_operator sign, fr_fixed a, fr_fixed b)
{
    if (b == 0) {
        return fr_none();
    }
    if (sign == FR_OPERATOR_DIVIDE) {
        return fr_number(b < 0 ? fr_mul_div(-a, FR_ONE, -b) : fr_mul_div(a, FR_ONE, b));
    }
    if (sign == FR_OPERATOR_FLOOR_DIVIDE) {
        return fr_number(fr_mul_div(floor_quotient(a, b), FR_ONE, 1));
    }
    return fr_number(a - floor_quotient(a, b) * b);
}

static fr_value calculate(fr_operator sign, fr_value a, fr_value b)
{
    if (a.type == FR_TYPE_NONE || b.type == FR_TYPE_NONE) {
        return fr_none();
    }
    switch (sign) {
    case FR_OPERATOR_ADD:
        return fr_number(a.number + b.number);
    case FR_OPERATOR_SUBTRACT:
        return fr_number(a.number - b.number);
    case FR_OPERATOR_MULTIPLY:
        return fr_number(fr_scale(a.number, b.number));
    default:
        return divide(sign, a.number, b.number);
    }
}

static fr_value evaluate_arithmetic(const fr_term *term, const fr_context *context)
{
    fr_value result = fr_evaluate(term->first, context);
    for (const fr_term *operand = term->first->next; operand; operand = operand->next) {
        result = calculate(operand->joined_by, result, fr_evaluate(operand, context));
    }
    return result;
}

static bool are_equal(fr_value a, fr_value b)
{
    if (a.type == FR_TYPE_NONE || b.type == FR_TYPE_NONE) {
        return a.type == b.type;
    }
    if (a.type == FR_TYPE_TEXT) {
        return a.text == b.text || fray_id_compare(a.text, b.text) == 0;
    }
    return a.number == b.number && a.creature.id == b.creature.id;
}

static bool compare(fr_operator sign, fr_value a, fr_value b)
{
    bool have_order = a.type != FR_TYPE_NONE && b.type != FR_TYPE_NONE;
    switch (sign) {
    case FR_OPERATOR_LESS:
        return have_order && a.number < b.number;
    case FR_OPERATOR_LESS_OR_EQUAL:
        return have_order && a.number <= b.number;
    case FR_OPERATOR_GREATER:
        return have_order && a.number > b.number;
    case FR_OPERATOR_GREATER_OR_EQUAL:
        return have_order && a.number >= b.number;
    default:
        return are_equal(a, b) == (sign == FR_OPERATOR_EQUAL);
    }
}

static bool contains(const fr_term *list, fr_value value, const fr_context *context)
{
    for (const fr_term *entry = list->first; entry; entry = entry->next) {
        if (are_equal(value, fr_evaluate(entry, context))) {
            return true;
        }
    }
    return false;
}

static bool comparison_holds(const fr_term *term, const fr_context *context)
{
    fr_value left = fr_evaluate(term->first, context);
    for (const fr_term *operand = term->first->next; operand; operand = operand->next) {
        if (operand->kind == FR_TERM_LIST) {
            return contains(operand, left, context) == (operand->joined_by == FR_OPERATOR_IN);
        }
        fr_value right = fr_evaluate(operand, context);
        if (!compare(operand->joined_by, left, right)) {
            return false;
        }
        left = right;
    }
    return true;
}

/* `and` and `or` give the operand that settles them. */
static fr_value evaluate_logic(const fr_term *term, const fr_context *context)
{
    for (const fr_term *operand = term->first;; operand = operand->next) {
        fr_value value = fr_evaluate(operand, context);
        if (!operand->next || fr_is_true(value) == (term->kind == FR_TERM_OR)) {
            return value;
        }
    }
}

static fr_value evaluate_if(const fr_term *term, const fr_context *context)
{
    const fr_term *test = term->first->next;
    bool holds = fr_is_true(fr_evaluate(test, context));
    return fr_evaluate(holds ? term->first : test->next, context);
}

bool fr_call_prepare(fr_call *call, const fr_term *term, const fr_context *context)
{
    call->world = context->situation.world;
    call->context = context;
    call->term = term;
    call->receiver = FR_NOBODY;
    call->given = 0;
    if (term->receiver) {
        call->receiver = fr_index_of(call->world, fr_evaluate(term->receiver, context).creature);
    }
    bool is_whole = !term->receiver || call->receiver != FR_NOBODY;
    for (const fr_term *argument = term->first; argument; argument = argument->next) {
        call->arguments[argument->parameter] = fr_evaluate(argument, context);
        call->given |= UINT32_C(1) << argument->parameter;
        is_whole &= call->arguments[argument->parameter].type != FR_TYPE_NONE;
    }
    return is_whole;
}

static fr_value evaluate_word(const fr_term *term, const fr_context *context)
{
    fr_call call;
    if (fr_call_prepare(&call, term, context)) {
        return term->word->read(&call);
    }
    return term->type == FR_TYPE_BOOL ? fr_truth(false) : fr_none();
}

static fr_value evaluate_host_call(const fr_term *term, const fr_context *context)
{
    fray_value arguments[FRAY_MAX_PARAMETERS] = {{0}};
    for (const fr_term *argument = term->first; argument; argument = argument->next) {
        fr_value value = fr_evaluate(argument, context);
        arguments[argument->parameter] = (fray_value){
            .is_given = true,
            .number = fr_fixed_out(value.number),
            .text = value.text,
            .def = argument->type >= FR_TYPE_DEF ? value.id : 0,
            .creature = value.creature,
        };
    }
    double result = 0;
    bool has_result =
        context->situation.call &&
        context->situation.call(context->situation.context, term->number, arguments, &result);
    return has_result && fr_is_finite(result) ? fr_number(fr_fixed_from(result)) : fr_none();
}

fr_value fr_evaluate(const fr_term *term, const fr_context *context)
{
    switch (term->kind) {
    case FR_TERM_CREATURE:
        return fr_creature_value(context->situation.world,
                                 context->situation.creatures[term->number]);
    case FR_TERM_WORD:
        return evaluate_word(term, context);
    case FR_TERM_HOST_CALL:
        return evaluate_host_call(term, context);
    case FR_TERM_NOT:
        return fr_truth(!fr_is_true(fr_evaluate(term->first, context)));
    case FR_TERM_NEGATE:
        return calculate(FR_OPERATOR_SUBTRACT, fr_number(0), fr_evaluate(term->first, context));
    case FR_TERM_ARITHMETIC:
        return evaluate_arithmetic(term, context);
    case FR_TERM_COMPARISON:
        return fr_truth(comparison_holds(term, context));
    case FR_TERM_AND:
    case FR_TERM_OR:
        return evaluate_logic(term, context);
    case FR_TERM_IF:
        return evaluate_if(term, context);
    default:
        return term->literal;
    }
}
