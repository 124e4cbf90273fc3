/* Names: of creatures, of the vocabulary and of the host's functions, with their arguments. */
#include "expr/parser.h"

#include "base/text.h"
#include "expr/vocabulary.h"

#define NOT_FOUND UINT32_MAX

typedef struct name {
    uint32_t start;
    char text[FR_NAME_SIZE];
} name;

/* What a call takes, be it a word or a function of the host's. */
typedef struct signature {
    const char *name;
    fr_parameter parameters[FRAY_MAX_PARAMETERS];
    uint32_t count;
    const fray_function *host; /* or null */
    bool may_take_receiver;    /* as its first argument: distance(a, b) is a.distance(b) */
} signature;

static bool take_name(fr_parser *parser, name *taken, const char *wanted)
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

static const fr_word *find_word(const fr_word *words, const char *text)
{
    for (; words->name; words++) {
        if (fray_id_compare(words->name, text) == 0) {
            return words;
        }
    }
    return NULL;
}

static uint32_t find_among(const char *const *names, size_t count, const char *text)
{
    for (uint32_t i = 0; i < count; i++) {
        if (fray_id_compare(names[i], text) == 0) {
            return i;
        }
    }
    return NOT_FOUND;
}

static uint32_t find_function(const fr_parser *parser, const char *text)
{
    for (uint32_t i = 0; i < parser->function_count; i++) {
        if (fray_id_compare(parser->functions[i].name, text) == 0) {
            return i;
        }
    }
    return NOT_FOUND;
}

/* Arguments. */

static signature signature_of_word(const fr_word *word)
{
    signature taken = {.name = word->name};
    for (; taken.count < FR_WORD_PARAMETERS && word->parameters[taken.count].name; taken.count++) {
        taken.parameters[taken.count] = word->parameters[taken.count];
    }
    for (; word->repeats && taken.count < FRAY_MAX_PARAMETERS; taken.count++) {
        taken.parameters[taken.count] = (fr_parameter){"", taken.parameters[0].type, true};
    }
    return taken;
}

static signature signature_of_function(const fray_function *function)
{
    static const fr_type types[] = {[FRAY_PARAMETER_NUMBER] = FR_TYPE_NUMBER,
                                    [FRAY_PARAMETER_BOOL] = FR_TYPE_BOOL,
                                    [FRAY_PARAMETER_TEXT] = FR_TYPE_TEXT,
                                    [FRAY_PARAMETER_CREATURE] = FR_TYPE_CREATURE};
    signature taken = {.name = function->name, .host = function};
    for (; taken.count < function->parameter_count; taken.count++) {
        const fray_parameter *given = &function->parameters[taken.count];
        fr_type type = given->type == FRAY_PARAMETER_DEF ? (fr_type)(FR_TYPE_DEF + given->kind)
                                                         : types[given->type];
        taken.parameters[taken.count] = (fr_parameter){given->name, type, given->is_optional};
    }
    return taken;
}

/* Reads `target=`, and gives that parameter. */
static uint32_t take_label(fr_parser *parser, const signature *takes)
{
    name label;
    take_name(parser, &label, "a name");
    fr_token_advance(parser);
    fray_suggestion near = {.wanted = label.text};
    for (uint32_t i = 0; i < takes->count; i++) {
        if (fray_id_compare(takes->parameters[i].name, label.text) == 0) {
            return i;
        }
        fray_suggestion_offer(&near, takes->parameters[i].name);
    }
    fr_fail(parser, label.start, near.best, "`%s` has no parameter `%s`", takes->name, label.text);
    return NOT_FOUND;
}

/* Links them to the call. Those without a label are left with NOT_FOUND as their parameter. */
static bool parse_arguments(fr_parser *parser, fr_term *call, const signature *takes)
{
    if (!fr_token_take(parser, "(")) {
        return true;
    }
    bool has_labels = false;
    for (fr_term **link = &call->first; !fr_token_is(parser, ")"); link = &(*link)->next) {
        bool has_label = fr_token_is_label(parser);
        uint32_t parameter = has_label ? take_label(parser, takes) : NOT_FOUND;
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
    return argument && argument->parameter == NOT_FOUND && argument->type == FR_TYPE_CREATURE;
}

/* One creature more than it takes, at the front, is whom it is about. */
static void take_receiver(fr_term *call, const signature *takes)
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

static bool check_argument(fr_parser *parser, fr_term *argument, const signature *takes)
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

static bool bind_arguments(fr_parser *parser, fr_term *call, const signature *takes)
{
    uint32_t given = 0;
    uint32_t position = 0;
    for (fr_term *argument = call->first; argument; argument = argument->next, position++) {
        uint32_t parameter = argument->parameter == NOT_FOUND ? position : argument->parameter;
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

static bool parse_call(fr_parser *parser, fr_term *call, const signature *takes)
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

/* Words. */

static fr_term *named_creature(fr_parser *parser, uint32_t number, uint32_t start)
{
    fr_term *term = fr_term_create(parser, FR_TERM_CREATURE, FR_TYPE_CREATURE, start);
    if (term) {
        term->number = number;
    }
    return term;
}

static fr_term *implied_receiver(fr_parser *parser, fr_about about, const name *word)
{
    if (!parser->is_content) {
        return fr_fail(parser, word->start, NULL, "`%s` needs a creature before it, as in `%s.%s`",
                       word->text, parser->name_count ? parser->names[0] : "hero", word->text);
    }
    bool is_self = about == FR_ABOUT_SELF || (about == FR_ABOUT_SPEAKER && parser->is_dialogue);
    return named_creature(parser, is_self ? FR_NAMED_SELF : FR_NAMED_SUBJECT, word->start);
}

static fr_term *parse_known_word(fr_parser *parser, const fr_word *word, const name *written,
                                 fr_term *receiver)
{
    fr_term *call = fr_term_create(parser, FR_TERM_WORD, word->type, written->start);
    signature takes = signature_of_word(word);
    if (!call || (word->read && takes.count == 0 && fr_token_is(parser, "("))) {
        return fr_fail(parser, parser->token.start, NULL, "`%s` is a value, not a function",
                       written->text);
    }
    call->word = word;
    call->receiver = receiver;
    takes.may_take_receiver = word->read && !receiver && word->about != FR_ABOUT_NO_ONE;
    if (!parse_call(parser, call, &takes)) {
        return NULL;
    }
    if (!call->receiver && word->about != FR_ABOUT_NO_ONE) {
        call->receiver = implied_receiver(parser, word->about, written);
    }
    return parser->has_failed ? NULL : call;
}

static fr_term *parse_host_call(fr_parser *parser, const signature *takes, uint32_t number,
                                uint32_t start)
{
    fr_term *call = fr_term_create(parser, FR_TERM_HOST_CALL, FR_TYPE_NUMBER, start);
    if (!call || !parse_call(parser, call, takes)) {
        return NULL;
    }
    call->number = number;
    return call;
}

static void offer_names(fray_suggestion *near, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fray_suggestion_offer(near, names[i]);
    }
}

static fr_term *refuse_unknown(fr_parser *parser, const name *written, bool is_member)
{
    if (find_word(parser->vocabulary->actions, written->text)) {
        return fr_fail(parser, written->start, NULL, "`%s` is an action, and gives no value",
                       written->text);
    }
    fray_suggestion near = {.wanted = written->text};
    if (!is_member) {
        offer_names(&near, parser->names, parser->name_count);
        fr_offer_keywords(&near);
        for (size_t i = 0; i < parser->function_count; i++) {
            fray_suggestion_offer(&near, parser->functions[i].name);
        }
    }
    for (const fr_word *word = parser->vocabulary->words; word->name; word++) {
        fray_suggestion_offer(&near,
                              !is_member || word->about != FR_ABOUT_NO_ONE ? word->name : NULL);
    }
    if (!parser->spares_ids) {
        offer_names(&near, parser->defs->stats.names.items, parser->defs->stats.names.count);
    }
    if (is_member) {
        return fr_fail(parser, written->start, near.best, "a creature has no `%s`", written->text);
    }
    return fr_fail(parser, written->start, near.best, "there is no creature or value `%s`%s",
                   written->text, near.best ? "" : " (an id goes in quotes)");
}

static fr_term *parse_vocabulary(fr_parser *parser, const name *written, fr_term *receiver)
{
    const fr_word *word = find_word(parser->vocabulary->words, written->text);
    if (word && (!receiver || word->about != FR_ABOUT_NO_ONE)) {
        return parse_known_word(parser, word, written, receiver);
    }
    uint32_t stat = fr_id_find(&parser->defs->stats, written->text);
    if (stat == FR_NO_ID) {
        return refuse_unknown(parser, written, receiver != NULL);
    }
    fr_term *term = parse_known_word(parser, parser->vocabulary->stat, written, receiver);
    if (term) {
        term->number = stat;
    }
    return term;
}

fr_term *fr_parse_word(fr_parser *parser, fr_term *receiver)
{
    name written;
    if ((receiver && !fr_check_type(parser, receiver, FR_TYPE_CREATURE, "a dot")) ||
        !take_name(parser, &written, "a name")) {
        return NULL;
    }
    bool is_call = fr_token_is(parser, "(");
    uint32_t creature = find_among(parser->names, parser->name_count, written.text);
    if (!receiver && !is_call && creature != NOT_FOUND) {
        return named_creature(parser, parser->is_content ? creature % 2 : creature, written.start);
    }
    uint32_t function = receiver ? NOT_FOUND : find_function(parser, written.text);
    if (function == NOT_FOUND) {
        return parse_vocabulary(parser, &written, receiver);
    }
    signature takes = signature_of_function(&parser->functions[function]);
    return parse_host_call(parser, &takes, function, written.start);
}

/* Actions. */

bool fr_is_action_next(const fr_parser *parser)
{
    fr_parser ahead = *parser;
    if (ahead.token.kind == FR_TOKEN_NAME) {
        fr_token_advance(&ahead);
    }
    return parser->token.kind != FR_TOKEN_NAME || !fr_token_is(&ahead, ".");
}

static fr_term *parse_host_action(fr_parser *parser, const name *written, uint32_t number,
                                  fr_term *receiver)
{
    signature takes = {.name = written->text, .count = FRAY_MAX_ACTION_ARGUMENTS};
    for (uint32_t i = 0; i < takes.count; i++) {
        takes.parameters[i] = (fr_parameter){"", FR_TYPE_MIXED, true};
    }
    fr_term *call = parse_host_call(parser, &takes, number, written->start);
    if (call) {
        call->word = parser->vocabulary->host_action;
        call->receiver = receiver ? receiver : implied_receiver(parser, FR_ABOUT_SUBJECT, written);
    }
    return call;
}

fr_term *fr_parse_action(fr_parser *parser, fr_term *receiver)
{
    name written;
    if ((receiver && !fr_check_type(parser, receiver, FR_TYPE_CREATURE, "a dot")) ||
        !take_name(parser, &written, "an action")) {
        return NULL;
    }
    /* The host's come first, so that a new built-in action never takes a name from a game. */
    const fray_settings_def *settings = fray_defs_settings(parser->defs);
    uint32_t number = find_among(settings->host_actions, settings->host_action_count, written.text);
    if (number != NOT_FOUND) {
        return parse_host_action(parser, &written, number, receiver);
    }
    const fr_word *word = find_word(parser->vocabulary->actions, written.text);
    if (word) {
        return parse_known_word(parser, word, &written, receiver);
    }
    fray_suggestion near = {.wanted = written.text};
    for (word = parser->vocabulary->actions; word->name; word++) {
        fray_suggestion_offer(&near, word->name);
    }
    offer_names(&near, settings->host_actions, settings->host_action_count);
    return fr_fail(parser, written.start, near.best, "there is no action `%s`%s", written.text,
                   near.best ? "" : " (a game's own are listed in the world's `host_actions`)");
}
