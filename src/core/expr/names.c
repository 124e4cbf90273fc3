/* Names: of creatures, of the vocabulary and of the host's functions. */
#include "expr/arguments.h"

static const fr_word *find_word(const fr_word *const *tables, const char *text)
{
    for (; *tables; tables++) {
        for (const fr_word *word = *tables; word->name; word++) {
            if (fray_id_compare(word->name, text) == 0) {
                return word;
            }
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
    return FR_NOT_FOUND;
}

static uint32_t find_function(const fr_parser *parser, const char *text)
{
    for (uint32_t i = 0; i < parser->function_count; i++) {
        if (fray_id_compare(parser->functions[i].name, text) == 0) {
            return i;
        }
    }
    return FR_NOT_FOUND;
}

static fr_term *named_creature(fr_parser *parser, uint32_t number, uint32_t start)
{
    fr_term *term = fr_term_create(parser, FR_TERM_CREATURE, FR_TYPE_CREATURE, start);
    if (term) {
        term->number = number;
    }
    return term;
}

static fr_term *implied_receiver(fr_parser *parser, fr_about about, const fr_name_token *word)
{
    if (!parser->is_content) {
        return fr_fail(parser, word->start, NULL, "`%s` needs a creature before it, as in `%s.%s`",
                       word->text, parser->name_count ? parser->names[0] : "hero", word->text);
    }
    bool is_self = about == FR_ABOUT_SELF || (about == FR_ABOUT_SPEAKER && parser->is_dialogue);
    return named_creature(parser, is_self ? FR_NAMED_SELF : FR_NAMED_SUBJECT, word->start);
}

/* Whether the word can be used where this text stands. */
static bool check_site(fr_parser *parser, const fr_word *word, const fr_name_token *written)
{
    if (word->needs & FR_OFFERS_CHANCE & ~parser->offers) {
        return fr_fail(
            parser, written->start, NULL,
            "`%s` cannot be used here, since this value is read more than once or only shown",
            written->text);
    }
    if ((parser->offers & FR_OFFERS_STEADY_ONLY) && !word->is_steady && !word->is_pure) {
        return fr_fail(
            parser, written->start, NULL,
            "a stat's formula cannot read `%s`, only other stats, flags, auras and equipment",
            written->text);
    }
    parser->reads_sheet |= word->is_on_sheet;
    return true;
}

static fr_term *parse_known_word(fr_parser *parser, const fr_word *word,
                                 const fr_name_token *written, fr_term *receiver)
{
    fr_term *call = fr_term_create(parser, FR_TERM_WORD, word->type, written->start);
    fr_signature takes = fr_signature_of_word(word);
    bool is_function = !word->read || takes.count > 0 || (word->needs & FR_OFFERS_CHANCE);
    if (!call || (!is_function && fr_token_is(parser, "("))) {
        return fr_fail(parser, parser->token.start, NULL, "`%s` is a value, not a function",
                       written->text);
    }
    if (!check_site(parser, word, written)) {
        return NULL;
    }
    call->word = word;
    call->receiver = receiver;
    takes.may_take_receiver = word->read && !receiver && word->about != FR_ABOUT_NO_ONE;
    if (!fr_parse_call(parser, call, &takes)) {
        return NULL;
    }
    if (!call->receiver && word->about != FR_ABOUT_NO_ONE) {
        call->receiver = implied_receiver(parser, word->about, written);
    }
    return parser->has_failed ? NULL : call;
}

static fr_term *parse_host_call(fr_parser *parser, const fr_signature *takes, uint32_t number,
                                uint32_t start)
{
    fr_term *call = fr_term_create(parser, FR_TERM_HOST_CALL, FR_TYPE_NUMBER, start);
    if (!call || !fr_parse_call(parser, call, takes)) {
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

static bool fits(const fr_parser *parser, const fr_word *word, bool is_member)
{
    bool is_offered = !(word->needs & ~FR_OFFERS_CHANCE & ~parser->offers);
    return is_offered && (!is_member || word->about != FR_ABOUT_NO_ONE);
}

static fr_term *refuse_unknown(fr_parser *parser, const fr_name_token *written, bool is_member)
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
    for (const fr_word *const *table = parser->vocabulary->words; *table; table++) {
        for (const fr_word *word = *table; word->name; word++) {
            fray_suggestion_offer(&near, fits(parser, word, is_member) ? word->name : NULL);
        }
    }
    offer_names(&near, parser->defs->pools.names.items, parser->defs->pools.names.count);
    if (!parser->spares_ids) {
        offer_names(&near, parser->defs->stats.names.items, parser->defs->stats.names.count);
    }
    if (is_member) {
        return fr_fail(parser, written->start, near.best, "a creature has no `%s`", written->text);
    }
    return fr_fail(parser, written->start, near.best, "there is no creature or value `%s`%s",
                   written->text, near.best ? "" : " (an id goes in quotes)");
}

/* `event.amount`, with `event` taken already. */
static fr_term *parse_event(fr_parser *parser, const fr_name_token *event)
{
    fr_name_token member;
    if (!(parser->offers & FR_OFFERS_EVENT)) {
        return fr_fail(
            parser, event->start, NULL,
            "there is no `event` here: only in triggers, auras and the world's formulas");
    }
    if (!fr_token_require(parser, ".") || !fr_take_name(parser, &member, "a name")) {
        return NULL;
    }
    fray_suggestion near = {.wanted = member.text};
    for (const fr_word *word = parser->vocabulary->event_words; word->name; word++) {
        if (fray_id_compare(word->name, member.text) == 0) {
            return parse_known_word(parser, word, &member, NULL);
        }
        fray_suggestion_offer(&near, word->name);
    }
    return fr_fail(parser, member.start, near.best, "an event has no `%s`", member.text);
}

/* A stat or a pool that is written by its name. */
static fr_term *parse_numbered(fr_parser *parser, const fr_word *word, uint32_t number,
                               const fr_name_token *written, fr_term *receiver)
{
    fr_term *term = parse_known_word(parser, word, written, receiver);
    if (term) {
        term->number = number;
    }
    return term;
}

static fr_term *parse_level(fr_parser *parser, const fr_name_token *written)
{
    const fr_word *level = parser->vocabulary->level;
    if (fray_id_compare(written->text, level->name) != 0) {
        return fr_fail(parser, written->start, level->name,
                       "this formula can read only `level`, not `%s`", written->text);
    }
    return parse_known_word(parser, level, written, NULL);
}

static fr_term *parse_vocabulary(fr_parser *parser, const fr_name_token *written, fr_term *receiver)
{
    const fr_word *word = find_word(parser->vocabulary->words, written->text);
    if (parser->offers & FR_OFFERS_LEVEL_ONLY && !(word && word->is_pure)) {
        return parse_level(parser, written);
    }
    uint32_t stat = fr_id_find(&parser->defs->stats, written->text);
    uint32_t pool = fr_id_find(&parser->defs->pools, written->text);
    bool is_worlds_own = (stat != FR_NO_ID || pool != FR_NO_ID) && !fr_token_is(parser, "(");
    if (word && fits(parser, word, receiver != NULL) && !(word->yields && is_worlds_own)) {
        return parse_known_word(parser, word, written, receiver);
    }
    if (pool != FR_NO_ID) {
        return parse_numbered(parser, parser->vocabulary->pool, pool, written, receiver);
    }
    if (stat != FR_NO_ID) {
        return parse_numbered(parser, parser->vocabulary->stat, stat, written, receiver);
    }
    if (!receiver && fray_id_compare(written->text, "event") == 0) {
        return parse_event(parser, written);
    }
    return refuse_unknown(parser, written, receiver != NULL);
}

fr_term *fr_parse_word(fr_parser *parser, fr_term *receiver)
{
    fr_name_token written;
    if ((receiver && !fr_check_type(parser, receiver, FR_TYPE_CREATURE, "a dot")) ||
        !fr_take_name(parser, &written, "a name")) {
        return NULL;
    }
    bool is_call = fr_token_is(parser, "(");
    uint32_t creature = find_among(parser->names, parser->name_count, written.text);
    if (!receiver && !is_call && creature != FR_NOT_FOUND) {
        return named_creature(parser, parser->is_content ? parser->name_slots[creature] : creature,
                              written.start);
    }
    uint32_t function = receiver ? FR_NOT_FOUND : find_function(parser, written.text);
    if (function == FR_NOT_FOUND) {
        return parse_vocabulary(parser, &written, receiver);
    }
    fr_signature takes = fr_signature_of_function(&parser->functions[function]);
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

static fr_term *parse_host_action(fr_parser *parser, const fr_name_token *written, uint32_t number,
                                  fr_term *receiver)
{
    fr_signature takes = {.name = written->text, .count = FRAY_MAX_ACTION_ARGUMENTS};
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
    fr_name_token written;
    if ((receiver && !fr_check_type(parser, receiver, FR_TYPE_CREATURE, "a dot")) ||
        !fr_take_name(parser, &written, "an action")) {
        return NULL;
    }
    /* The host's come first, so that a new built-in action never takes a name from a game. */
    const fray_settings_def *settings = fray_defs_settings(parser->defs);
    uint32_t number = find_among(settings->host_actions, settings->host_action_count, written.text);
    if (number != FR_NOT_FOUND) {
        return parse_host_action(parser, &written, number, receiver);
    }
    const fr_word *word = find_word(parser->vocabulary->actions, written.text);
    if (word) {
        return parse_known_word(parser, word, &written, receiver);
    }
    fray_suggestion near = {.wanted = written.text};
    for (const fr_word *const *table = parser->vocabulary->actions; *table; table++) {
        for (word = *table; word->name; word++) {
            fray_suggestion_offer(&near, word->name);
        }
    }
    offer_names(&near, settings->host_actions, settings->host_action_count);
    return fr_fail(parser, written.start, near.best, "there is no action `%s`%s", written.text,
                   near.best ? "" : " (a game's own are listed in the world's `host_actions`)");
}
