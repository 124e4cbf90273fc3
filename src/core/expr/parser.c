/* Python's operators with Python's precedence, from the tightest to the loosest. */
#include "expr/parser.h"

typedef fr_term *parse_function(fr_parser *parser);

typedef struct sign {
    const char *spelling; /* null past the last */
    fr_operator meaning;
} sign;

static const sign products[] = {{"*", FR_OPERATOR_MULTIPLY},
                                {"/", FR_OPERATOR_DIVIDE},
                                {"//", FR_OPERATOR_FLOOR_DIVIDE},
                                {"%", FR_OPERATOR_MODULO},
                                {0}};
static const sign sums[] = {{"+", FR_OPERATOR_ADD}, {"-", FR_OPERATOR_SUBTRACT}, {0}};
static const sign comparisons[] = {{"<", FR_OPERATOR_LESS},    {"<=", FR_OPERATOR_LESS_OR_EQUAL},
                                   {">", FR_OPERATOR_GREATER}, {">=", FR_OPERATOR_GREATER_OR_EQUAL},
                                   {"==", FR_OPERATOR_EQUAL},  {"!=", FR_OPERATOR_NOT_EQUAL},
                                   {"in", FR_OPERATOR_IN},     {0}};

fr_term *fr_term_create(fr_parser *parser, fr_term_kind kind, fr_type type, uint32_t start)
{
    fr_term *term = fr_store_allocate(parser->store, 1, sizeof *term);
    if (!term) {
        return fr_fail(parser, start, NULL, "out of memory");
    }
    *term = (fr_term){.kind = kind, .type = type, .start = start, .end = parser->previous_end};
    return term;
}

/* Of operands that are linked already. */
static fr_term *create_parent(fr_parser *parser, fr_term_kind kind, fr_type type, uint32_t start,
                              fr_term *first)
{
    fr_term *term = fr_term_create(parser, kind, type, start);
    if (term) {
        term->first = first;
    }
    return term;
}

bool fr_parser_descend(fr_parser *parser)
{
    if (parser->depth++ > FRAY_MAX_CONDITION_NESTING) {
        return fr_fail(parser, parser->token.start, NULL, "this is nested more than 64 deep");
    }
    return true;
}

static fr_term *parse_nested(fr_parser *parser, parse_function *parse)
{
    fr_term *term = fr_parser_descend(parser) ? parse(parser) : NULL;
    parser->depth--;
    return term;
}

static fr_operator take_sign(fr_parser *parser, const sign *signs)
{
    while (signs->spelling && !fr_token_take(parser, signs->spelling)) {
        signs++;
    }
    return signs->meaning;
}

static fr_term *parse_literal(fr_parser *parser, fr_value value)
{
    uint32_t start = parser->token.start;
    fr_token_advance(parser);
    fr_term *term = fr_term_create(parser, FR_TERM_LITERAL, value.type, start);
    if (term) {
        term->literal = value;
    }
    return term;
}

static fr_term *parse_atom(fr_parser *parser)
{
    if (parser->token.kind == FR_TOKEN_NAME) {
        return fr_parse_word(parser, NULL);
    }
    if (parser->token.kind == FR_TOKEN_NUMBER || parser->token.kind == FR_TOKEN_TEXT) {
        return parse_literal(parser, parser->token.value);
    }
    if (fr_token_is(parser, "True") || fr_token_is(parser, "False")) {
        return parse_literal(parser, fr_truth(fr_token_is(parser, "True")));
    }
    if (fr_token_is(parser, "None")) {
        return parse_literal(parser, fr_none());
    }
    if (fr_token_take(parser, "(")) {
        fr_term *inner = fr_parse_expression(parser);
        return inner && fr_token_require(parser, ")") ? inner : NULL;
    }
    return fr_fail_unexpected(parser, "a value");
}

/* An atom and the members of it, as in `hero.target.hp`. */
static fr_term *parse_members(fr_parser *parser)
{
    uint32_t start = parser->token.start;
    uint32_t depth = parser->depth;
    fr_term *term = parse_atom(parser);
    while (term && fr_token_take(parser, ".")) {
        term = fr_parser_descend(parser) ? fr_parse_word(parser, term) : NULL;
        if (term) {
            term->start = start;
        }
    }
    parser->depth = depth;
    return term;
}

static fr_term *parse_signed(fr_parser *parser)
{
    uint32_t start = parser->token.start;
    fr_operator prefix = take_sign(parser, sums);
    if (!prefix) {
        return parse_members(parser);
    }
    fr_term *operand = parse_nested(parser, parse_signed);
    if (!operand || !fr_check_type(parser, operand, FR_TYPE_NUMBER, "a sign")) {
        return NULL;
    }
    if (prefix == FR_OPERATOR_ADD) {
        return operand;
    }
    return create_parent(parser, FR_TERM_NEGATE, FR_TYPE_NUMBER, start, operand);
}

static fr_term *parse_arithmetic(fr_parser *parser, const sign *signs, parse_function *parse)
{
    fr_term *first = parse(parser);
    fr_term *last = first;
    for (fr_operator join; last && (join = take_sign(parser, signs)); last = last->next) {
        if (!fr_check_type(parser, last, FR_TYPE_NUMBER, "arithmetic")) {
            return NULL;
        }
        last->next = parse(parser);
        if (!last->next || !fr_check_type(parser, last->next, FR_TYPE_NUMBER, "arithmetic")) {
            return NULL;
        }
        last->next->joined_by = join;
    }
    if (last == first) {
        return first;
    }
    return create_parent(parser, FR_TERM_ARITHMETIC, FR_TYPE_NUMBER, first->start, first);
}

static fr_term *parse_product(fr_parser *parser)
{
    return parse_arithmetic(parser, products, parse_signed);
}

static fr_term *parse_sum(fr_parser *parser)
{
    return parse_arithmetic(parser, sums, parse_product);
}

/* What follows `in`. Each entry must be comparable with `left`. */
static fr_term *parse_list(fr_parser *parser, fr_term *left)
{
    fr_term *list = fr_term_create(parser, FR_TERM_LIST, FR_TYPE_MIXED, parser->token.start);
    const char *closer = fr_token_is(parser, "(") ? ")" : "]";
    if (!list || !(fr_token_take(parser, "(") || fr_token_take(parser, "["))) {
        return fr_fail_unexpected(parser, "a list such as [1, 2]");
    }
    for (fr_term **link = &list->first; !fr_token_is(parser, closer); link = &(*link)->next) {
        *link = fr_parse_expression(parser);
        if (!*link || !fr_check_comparable(parser, left, *link)) {
            return NULL;
        }
        if (!fr_token_take(parser, ",")) {
            break;
        }
    }
    return fr_token_require(parser, closer) ? list : NULL;
}

static fr_operator take_comparison(fr_parser *parser)
{
    if (fr_token_take(parser, "is")) {
        return fr_token_take(parser, "not") ? FR_OPERATOR_NOT_EQUAL : FR_OPERATOR_EQUAL;
    }
    if (fr_token_take(parser, "not")) {
        return fr_token_require(parser, "in") ? FR_OPERATOR_NOT_IN : FR_OPERATOR_NONE;
    }
    return take_sign(parser, comparisons);
}

static fr_term *parse_compared(fr_parser *parser, fr_term *left, fr_operator join)
{
    if (left->kind == FR_TERM_LIST) {
        return fr_fail(parser, left->start, NULL, "a list cannot be compared any further");
    }
    if (join == FR_OPERATOR_IN || join == FR_OPERATOR_NOT_IN) {
        return parse_list(parser, left);
    }
    fr_term *right = parse_sum(parser);
    if (join == FR_OPERATOR_EQUAL || join == FR_OPERATOR_NOT_EQUAL) {
        return right && fr_check_comparable(parser, left, right) ? right : NULL;
    }
    const char *user = "a comparison by size";
    bool are_numbers = right && fr_check_type(parser, left, FR_TYPE_NUMBER, user) &&
                       fr_check_type(parser, right, FR_TYPE_NUMBER, user);
    return are_numbers ? right : NULL;
}

static fr_term *parse_comparison(fr_parser *parser)
{
    fr_term *first = parse_sum(parser);
    fr_term *last = first;
    for (fr_operator join; last && (join = take_comparison(parser)); last = last->next) {
        last->next = parse_compared(parser, last, join);
        if (!last->next) {
            return NULL;
        }
        last->next->joined_by = join;
    }
    if (last == first) {
        return first;
    }
    return create_parent(parser, FR_TERM_COMPARISON, FR_TYPE_BOOL, first->start, first);
}

static fr_term *parse_not(fr_parser *parser)
{
    uint32_t start = parser->token.start;
    if (!fr_token_take(parser, "not")) {
        return parse_comparison(parser);
    }
    fr_term *operand = parse_nested(parser, parse_not);
    if (!operand || !fr_check_test(parser, operand)) {
        return NULL;
    }
    return create_parent(parser, FR_TERM_NOT, FR_TYPE_BOOL, start, operand);
}

static fr_term *parse_logic(fr_parser *parser, fr_term_kind kind, parse_function *parse)
{
    fr_term *first = parse(parser);
    fr_term *last = first;
    fr_type type = first ? first->type : FR_TYPE_NONE;
    for (; last && fr_token_take(parser, kind == FR_TERM_AND ? "and" : "or"); last = last->next) {
        last->next = fr_check_test(parser, last) ? parse(parser) : NULL;
        if (!last->next) {
            return NULL;
        }
        type = fr_common_type(type, last->next->type);
    }
    return last == first ? first : create_parent(parser, kind, type, first->start, first);
}

static fr_term *parse_and(fr_parser *parser)
{
    return parse_logic(parser, FR_TERM_AND, parse_not);
}

static fr_term *parse_or(fr_parser *parser)
{
    return parse_logic(parser, FR_TERM_OR, parse_and);
}

static fr_term *parse_if(fr_parser *parser)
{
    fr_term *chosen = parse_or(parser);
    if (!chosen || !fr_token_take(parser, "if")) {
        return chosen;
    }
    fr_term *test = parse_or(parser);
    if (!test || !fr_check_test(parser, test) || !fr_token_require(parser, "else")) {
        return NULL;
    }
    chosen->next = test;
    test->next = fr_parse_expression(parser);
    if (!test->next) {
        return NULL;
    }
    fr_type type = fr_common_type(chosen->type, test->next->type);
    return create_parent(parser, FR_TERM_IF, type, chosen->start, chosen);
}

fr_term *fr_parse_expression(fr_parser *parser)
{
    return parse_nested(parser, parse_if);
}

static fr_term *parse_value(fr_parser *parser, fr_text_kind kind)
{
    fr_term *root = fr_parse_expression(parser);
    if (root && parser->token.kind != FR_TOKEN_END) {
        return fr_fail_unexpected(parser, "an operator or the end");
    }
    if (kind == FR_TEXT_PLACEHOLDER) {
        return root;
    }
    bool is_valid =
        root && (kind == FR_TEXT_FORMULA ? fr_check_type(parser, root, FR_TYPE_NUMBER, "a formula")
                                         : fr_check_test(parser, root));
    return is_valid ? root : NULL;
}

/* `take('coin')`, or with whom it is about: `npc.owner.give('coin')`. */
static fr_term *parse_action(fr_parser *parser)
{
    fr_term *receiver = NULL;
    while (!fr_is_action_next(parser)) {
        receiver = fr_parser_descend(parser) ? fr_parse_word(parser, receiver) : NULL;
        if (!receiver || !fr_token_require(parser, ".")) {
            return NULL;
        }
    }
    fr_term *root = fr_parse_action(parser, receiver);
    if (root && parser->token.kind != FR_TOKEN_END) {
        return fr_fail_unexpected(parser, "the end (several actions go in a list)");
    }
    return root;
}

fr_expr *fr_parse(fr_parser *parser, const char *text, fr_text_kind kind)
{
    *parser->error = (fray_condition_error){0};
    if (strlen(text) > FR_MAX_SOURCE_SIZE) {
        fr_fail(parser, 0, NULL, "this is longer than 65536 bytes");
        return NULL;
    }
    fr_expr *expr = fr_store_allocate(parser->store, 1, sizeof *expr);
    parser->source = fr_store_copy_text(parser->store, text);
    if (!expr || !parser->source) {
        fr_fail(parser, 0, NULL, "out of memory");
        return NULL;
    }
    fr_token_advance(parser);
    expr->source = parser->source;
    expr->root = kind == FR_TEXT_ACTION ? parse_action(parser) : parse_value(parser, kind);
    expr->reads_sheet = parser->reads_sheet;
    return parser->has_failed ? NULL : expr;
}
