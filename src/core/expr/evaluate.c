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

static fr_value evaluate_arithmetic(const fr_term *term, const fray_situation *situation)
{
    fr_value result = fr_evaluate(term->first, situation);
    for (const fr_term *operand = term->first->next; operand; operand = operand->next) {
        result = calculate(operand->joined_by, result, fr_evaluate(operand, situation));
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

static bool contains(const fr_term *list, fr_value value, const fray_situation *situation)
{
    for (const fr_term *entry = list->first; entry; entry = entry->next) {
        if (are_equal(value, fr_evaluate(entry, situation))) {
            return true;
        }
    }
    return false;
}

static bool comparison_holds(const fr_term *term, const fray_situation *situation)
{
    fr_value left = fr_evaluate(term->first, situation);
    for (const fr_term *operand = term->first->next; operand; operand = operand->next) {
        if (operand->kind == FR_TERM_LIST) {
            return contains(operand, left, situation) == (operand->joined_by == FR_OPERATOR_IN);
        }
        fr_value right = fr_evaluate(operand, situation);
        if (!compare(operand->joined_by, left, right)) {
            return false;
        }
        left = right;
    }
    return true;
}

/* `and` and `or` give the operand that settles them. */
static fr_value evaluate_logic(const fr_term *term, const fray_situation *situation)
{
    for (const fr_term *operand = term->first;; operand = operand->next) {
        fr_value value = fr_evaluate(operand, situation);
        if (!operand->next || fr_is_true(value) == (term->kind == FR_TERM_OR)) {
            return value;
        }
    }
}

static fr_value evaluate_if(const fr_term *term, const fray_situation *situation)
{
    const fr_term *test = term->first->next;
    bool holds = fr_is_true(fr_evaluate(test, situation));
    return fr_evaluate(holds ? term->first : test->next, situation);
}

bool fr_call_prepare(fr_call *call, const fr_term *term, const fray_situation *situation)
{
    call->world = situation->world;
    call->term = term;
    call->receiver = FR_NOBODY;
    call->given = 0;
    if (term->receiver) {
        call->receiver = fr_index_of(call->world, fr_evaluate(term->receiver, situation).creature);
    }
    bool is_whole = !term->receiver || call->receiver != FR_NOBODY;
    for (const fr_term *argument = term->first; argument; argument = argument->next) {
        call->arguments[argument->parameter] = fr_evaluate(argument, situation);
        call->given |= UINT32_C(1) << argument->parameter;
        is_whole &= call->arguments[argument->parameter].type != FR_TYPE_NONE;
    }
    return is_whole;
}

static fr_value evaluate_word(const fr_term *term, const fray_situation *situation)
{
    fr_call call;
    if (fr_call_prepare(&call, term, situation)) {
        return term->word->read(&call);
    }
    return term->type == FR_TYPE_BOOL ? fr_truth(false) : fr_none();
}

static fr_value evaluate_host_call(const fr_term *term, const fray_situation *situation)
{
    fray_value arguments[FRAY_MAX_PARAMETERS] = {{0}};
    for (const fr_term *argument = term->first; argument; argument = argument->next) {
        fr_value value = fr_evaluate(argument, situation);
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
        situation->call && situation->call(situation->context, term->number, arguments, &result);
    return has_result && fr_is_finite(result) ? fr_number(fr_fixed_from(result)) : fr_none();
}

fr_value fr_evaluate(const fr_term *term, const fray_situation *situation)
{
    switch (term->kind) {
    case FR_TERM_CREATURE:
        return fr_creature_value(situation->world, situation->creatures[term->number]);
    case FR_TERM_WORD:
        return evaluate_word(term, situation);
    case FR_TERM_HOST_CALL:
        return evaluate_host_call(term, situation);
    case FR_TERM_NOT:
        return fr_truth(!fr_is_true(fr_evaluate(term->first, situation)));
    case FR_TERM_NEGATE:
        return calculate(FR_OPERATOR_SUBTRACT, fr_number(0), fr_evaluate(term->first, situation));
    case FR_TERM_ARITHMETIC:
        return evaluate_arithmetic(term, situation);
    case FR_TERM_COMPARISON:
        return fr_truth(comparison_holds(term, situation));
    case FR_TERM_AND:
    case FR_TERM_OR:
        return evaluate_logic(term, situation);
    case FR_TERM_IF:
        return evaluate_if(term, situation);
    default:
        return term->literal;
    }
}

fray_situation fr_situation_of(const fray_world *world, fr_scope scope,
                               fray_entity creatures[FR_NAMED_COUNT])
{
    creatures[FR_NAMED_SELF] = fr_entity_at(world, scope.self);
    creatures[FR_NAMED_OTHER] = fr_entity_at(world, scope.other);
    creatures[FR_NAMED_SUBJECT] = fr_entity_at(world, scope.subject);
    return (fray_situation){.world = world, .creatures = creatures};
}

bool fr_expr_holds(const fray_world *world, const fr_expr *condition, fr_scope scope)
{
    if (!condition) {
        return true;
    }
    fray_entity creatures[FR_NAMED_COUNT];
    fray_situation situation = fr_situation_of(world, scope, creatures);
    return fr_is_true(fr_evaluate(condition->root, &situation));
}
