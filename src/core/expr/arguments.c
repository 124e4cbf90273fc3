#include "expr/arguments.h"

#include "base/text.h"

bool fr_take_name(fr_parser *parser, fr_name_token *taken, const char *wanted)
{
    if (parser->token.kind != FR_TOKEN_NAME) {
        fr_fail_unexpected(parser, wanted);
        return false;
    }
    taken->start = parser->token.start;
    fr_source_text(parser, parser->token.start, parser->token.end, taken->text);
    fr_token_advance(parser);
    return true;
}

fr_signature fr_signature_of_word(const fr_word *word)
{
    fr_signature taken = {.name = word->name};
    for (; taken.count < FR_WORD_PARAMETERS && word->parameters[taken.count].name; taken.count++) {
        taken.parameters[taken.count] = word->parameters[taken.count];
    }
    for (; word->repeats && taken.count < FRAY_MAX_PARAMETERS; taken.count++) {
        taken.parameters[taken.count] = (fr_parameter){"", taken.parameters[0].type, true};
    }
    return taken;
}

fr_signature fr_signature_of_function(const fray_function *function)
{
    static const fr_type types[] = {[FRAY_PARAMETER_NUMBER] = FR_TYPE_NUMBER,
                                    [FRAY_PARAMETER_BOOL] = FR_TYPE_BOOL,
                                    [FRAY_PARAMETER_TEXT] = FR_TYPE_TEXT,
                                    [FRAY_PARAMETER_CREATURE] = FR_TYPE_CREATURE,
                                    [FRAY_PARAMETER_OUTCOME] = FR_TYPE_OUTCOME};
    fr_signature taken = {.name = function->name, .host = function};
    for (; taken.count < function->parameter_count; taken.count++) {
        const fray_parameter *given = &function->parameters[taken.count];
        fr_type type = given->type == FRAY_PARAMETER_DEF ? (fr_type)(FR_TYPE_DEF + given->kind)
                                                         : types[given->type];
        taken.parameters[taken.count] = (fr_parameter){given->name, type, given->is_optional};
    }
    return taken;
}

/* Reads `target=`, and gives that parameter. */
static uint32_t take_label(fr_parser *parser, const fr_signature *takes)
{
    fr_name_token label = {0};
    fr_take_name(parser, &label, "a name");
    fr_token_advance(parser);
    fray_suggestion near = {.wanted = label.text};
    for (uint32_t i = 0; i < takes->count; i++) {
        if (fray_id_compare(takes->parameters[i].name, label.text) == 0) {
            return i;
        }
        fray_suggestion_offer(&near, takes->parameters[i].name);
    }
    fr_fail(parser, label.start, near.best, "`%s` has no parameter `%s`", takes->name, label.text);
    return FR_NOT_FOUND;
}

/* Links them to the call. Those without a label are left with NOT_FOUND as their parameter. */
static bool parse_arguments(fr_parser *parser, fr_term *call, const fr_signature *takes)
{
    if (!fr_token_take(parser, "(")) {
        return true;
    }
    bool has_labels = false;
    for (fr_term **link = &call->first; !fr_token_is(parser, ")"); link = &(*link)->next) {
        bool has_label = fr_token_is_label(parser);
        uint32_t parameter = has_label ? take_label(parser, takes) : FR_NOT_FOUND;
        *link = fr_parse_expression(parser);
        if (!*link) {
            return false;
        }
        if (has_labels && !has_label) {
            return fr_fail(parser, (*link)->start, NULL, "after a named argument, all need names");
        }
        (*link)->parameter = parameter;
        has_labels = has_label;
        if (!fr_token_take(parser, ",")) {
            break;
        }
    }
    return fr_token_require(parser, ")");
}

static bool is_unlabelled_creature(const fr_term *argument)
{
    return argument && argument->parameter == FR_NOT_FOUND && argument->type == FR_TYPE_CREATURE;
}

/* One creature more than it takes, at the front, is whom it is about. */
static void take_receiver(fr_term *call, const fr_signature *takes)
{
    fr_term *first = call->first;
    bool takes_creature = takes->parameters[0].type == FR_TYPE_CREATURE;
    if (!is_unlabelled_creature(first)) {
        return;
    }
    if (!takes_creature || (first->next && first->next->type == FR_TYPE_CREATURE)) {
        call->receiver = first;
        call->first = first->next;
        first->next = NULL;
    }
}

static bool check_argument(fr_parser *parser, fr_term *argument, const fr_signature *takes)
{
    fr_type type = takes->parameters[argument->parameter].type;
    if (takes->host && argument->type == FR_TYPE_NONE) {
        return true;
    }
    if (type == FR_TYPE_MIXED) {
        type = argument->type >= FR_TYPE_TEXT ? FR_TYPE_TEXT : FR_TYPE_NUMBER;
    }
    char user[FR_NAME_SIZE];
    fr_text quoted = fr_text_over(user, sizeof user);
    fr_text_add(&quoted, "`");
    fr_text_add(&quoted, takes->name);
    fr_text_add(&quoted, "`");
    const fray_parameter *own = takes->host ? &takes->host->parameters[argument->parameter] : NULL;
    return fr_check_type(parser, argument, type, user) &&
           (!own || !own->choice || type != FR_TYPE_TEXT || fr_check_choice(parser, argument, own));
}

static bool bind_arguments(fr_parser *parser, fr_term *call, const fr_signature *takes)
{
    uint32_t given = 0;
    uint32_t position = 0;
    for (fr_term *argument = call->first; argument; argument = argument->next, position++) {
        uint32_t parameter = argument->parameter == FR_NOT_FOUND ? position : argument->parameter;
        if (parameter >= takes->count) {
            return fr_fail(parser, argument->start, NULL, "`%s` takes no more arguments",
                           takes->name);
        }
        if (given >> parameter & 1) {
            return fr_fail(parser, argument->start, NULL, "`%s` is given twice",
                           takes->parameters[parameter].name);
        }
        given |= UINT32_C(1) << parameter;
        argument->parameter = parameter;
        if (!check_argument(parser, argument, takes)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < takes->count; i++) {
        if (!takes->parameters[i].is_optional && !(given >> i & 1)) {
            return fr_fail(parser, call->start, NULL, "`%s` needs its argument `%s`, which is %s",
                           takes->name, takes->parameters[i].name,
                           fr_type_name(takes->parameters[i].type));
        }
    }
    return true;
}

bool fr_parse_call(fr_parser *parser, fr_term *call, const fr_signature *takes)
{
    if (!parse_arguments(parser, call, takes)) {
        return false;
    }
    call->end = parser->previous_end;
    if (takes->may_take_receiver) {
        take_receiver(call, takes);
    }
    return bind_arguments(parser, call, takes);
}
