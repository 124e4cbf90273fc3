/* The checks that make a mistake an error at load instead of a condition that is never true. */
#include "expr/parser.h"

#include "defs/choices.h"

static const struct {
    const char *name; /* with its article */
    const fray_choice *choices;
} types[FR_TYPE_LAST + 1] = {
    [FR_TYPE_NONE] = {"None", NULL},
    [FR_TYPE_BOOL] = {"True or False", NULL},
    [FR_TYPE_NUMBER] = {"a number", NULL},
    [FR_TYPE_AMOUNT] = {"a number from 0 up", NULL},
    [FR_TYPE_WHOLE] = {"a whole number", NULL},
    [FR_TYPE_COUNT] = {"a whole number from 0 up", NULL},
    [FR_TYPE_CREATURE] = {"a creature", NULL},
    [FR_TYPE_MIXED] = {"a mix of types", NULL},
    [FR_TYPE_TEXT] = {"a text", NULL},
    [FR_TYPE_EMOTION] = {"an emotion", fr_emotion_choices},
    [FR_TYPE_BEHAVIOR] = {"a behavior", fr_behavior_choices},
    [FR_TYPE_COMBAT] = {"a combat state", fr_combat_state_choices},
    [FR_TYPE_POSTURE] = {"a posture", fr_posture_choices},
    [FR_TYPE_POOL] = {"a pool", NULL},
    [FR_TYPE_STAT] = {"a stat", NULL},
    [FR_TYPE_FACTION] = {"a faction", NULL},
    [FR_TYPE_NODE] = {"a dialogue node", NULL},
    [FR_TYPE_FLAG] = {"a flag's name", NULL},
    [FR_TYPE_TAG] = {"a tag", NULL},
    [FR_TYPE_SCHOOL] = {"a school", NULL},
    [FR_TYPE_OUTCOME] = {"an outcome", NULL},
    [FR_TYPE_DAMAGE_TYPE] = {"a damage type", fr_damage_type_choices},
    [FR_TYPE_QUEST_STATUS] = {"a quest status", fr_quest_status_choices},
    [FR_TYPE_DOOR] = {"a door", NULL},
    [FR_TYPE_QUEST] = {"a quest", NULL},
    [FR_TYPE_ABILITY] = {"an ability", NULL},
    [FR_TYPE_AURA] = {"an aura", NULL},
    [FR_TYPE_DEF + FRAY_KIND_ARCHETYPE] = {"an archetype", NULL},
    [FR_TYPE_MOB] = {"a mob", NULL},
    [FR_TYPE_DEF + FRAY_KIND_CLASS] = {"a class", NULL},
    [FR_TYPE_ITEM] = {"an item", NULL},
    [FR_TYPE_ZONE] = {"a zone", NULL},
    [FR_TYPE_DEF + FRAY_KIND_DIALOGUE] = {"a dialogue", NULL},
    [FR_TYPE_DEF + FRAY_KIND_WORLD] = {"a world", NULL},
    [FR_TYPE_DEF + FRAY_KIND_RESOURCE] = {"a resource", NULL},
    [FR_TYPE_DEF + FRAY_KIND_STAT] = {"a stat", NULL},
};

const char *fr_type_name(fr_type type)
{
    return types[type].name;
}

static bool is_numeric(fr_type type)
{
    return type >= FR_TYPE_BOOL && type <= FR_TYPE_COUNT;
}

static bool is_textual(fr_type type)
{
    return type >= FR_TYPE_TEXT;
}

fr_type fr_common_type(fr_type a, fr_type b)
{
    if (a == b || b == FR_TYPE_NONE) {
        return a;
    }
    if (a == FR_TYPE_NONE) {
        return b;
    }
    if (is_numeric(a) && is_numeric(b)) {
        return FR_TYPE_NUMBER;
    }
    bool has_plain_text = a == FR_TYPE_TEXT || b == FR_TYPE_TEXT;
    return is_textual(a) && is_textual(b) && has_plain_text ? FR_TYPE_TEXT : FR_TYPE_MIXED;
}

/* Each of these gives the literal its id and its proper spelling, or else offers near misses. */

static bool find_choice(const fray_choice *choices, fr_value *literal, fray_suggestion *near)
{
    for (const fray_choice *choice = choices; choice->name; choice++) {
        if (fray_id_compare(choice->name, literal->text) == 0) {
            *literal =
                fr_text_value(fr_choice_name(choices, choice->value), (uint32_t)choice->value);
            return true;
        }
        fray_suggestion_offer(near, choice->name);
    }
    return false;
}

static bool find_id(const fr_id_table *table, uint32_t first, fr_value *literal,
                    fray_suggestion *near)
{
    uint32_t position = fr_id_find(table, literal->text);
    if (position == FR_NO_ID) {
        near->best = fr_id_suggest(table, near->wanted);
        return false;
    }
    *literal = fr_text_value(table->names.items[position], first + position);
    return true;
}

/* It reads the dialogues as they were given, since they may not be converted yet. */
static bool find_node(const fray_defs *defs, const fr_value *literal, fray_suggestion *near)
{
    for (fray_def def = 1; def <= fray_defs_count(defs, FRAY_KIND_DIALOGUE); def++) {
        const fray_dialogue_def *dialogue = fray_defs_dialogue(defs, def);
        for (size_t i = 0; i < dialogue->node_count; i++) {
            const char *id = dialogue->nodes[i].id ? dialogue->nodes[i].id : "";
            if (fray_id_compare(id, literal->text) == 0) {
                return true;
            }
            fray_suggestion_offer(near, id);
        }
    }
    return false;
}

static bool find_text(const fr_parser *parser, fr_type type, fr_value *literal,
                      fray_suggestion *near)
{
    const fray_defs *defs = parser->defs;
    if (type >= FR_TYPE_DEF) {
        return find_id(&defs->tables[type - FR_TYPE_DEF].ids, 1, literal, near);
    }
    if (type == FR_TYPE_OUTCOME && fray_id_compare(literal->text, "miss") == 0) {
        return true;
    }
    const fr_id_table *const tables[FR_TYPE_DEF] = {
        [FR_TYPE_STAT] = &defs->stats,     [FR_TYPE_FACTION] = &defs->factions,
        [FR_TYPE_POOL] = &defs->pools,     [FR_TYPE_TAG] = &defs->tags,
        [FR_TYPE_SCHOOL] = &defs->schools, [FR_TYPE_OUTCOME] = &defs->outcomes,
        [FR_TYPE_DOOR] = &defs->doors};
    if (tables[type]) {
        return find_id(tables[type], 0, literal, near);
    }
    if (type == FR_TYPE_NODE) {
        return find_node(defs, literal, near);
    }
    return !types[type].choices || find_choice(types[type].choices, literal, near);
}

static bool resolve_literal(fr_parser *parser, fr_term *term, fr_type type)
{
    const char *text = term->literal.text;
    if (type == FR_TYPE_FLAG && (!*text || strlen(text) > FRAY_MAX_NAME_LENGTH)) {
        return fr_fail(parser, term->start, NULL, "a flag's name is from 1 to 255 bytes long");
    }
    fray_suggestion near = {.wanted = parser->spares_ids ? NULL : text};
    if (!find_text(parser, type, &term->literal, &near)) {
        const char *noun = strchr(types[type].name, ' ') + 1;
        return fr_fail(parser, term->start, near.best, "there is no %s `%s`", noun, text);
    }
    term->type = type;
    return true;
}

static bool gives_an_operand(const fr_term *term)
{
    return term->kind == FR_TERM_AND || term->kind == FR_TERM_OR || term->kind == FR_TERM_IF;
}

static bool is_the_test(const fr_term *term, const fr_term *operand)
{
    return term->kind == FR_TERM_IF && operand == term->first->next;
}

/* Checks the quoted texts that a plain text term can give, as in `'a' if test else 'b'`. */
static bool resolve(fr_parser *parser, fr_term *term, fr_type type)
{
    if (term->type != FR_TYPE_TEXT) {
        return true;
    }
    if (term->kind == FR_TERM_LITERAL) {
        return resolve_literal(parser, term, type);
    }
    bool is_resolved = gives_an_operand(term);
    for (fr_term *operand = term->first; is_resolved && operand; operand = operand->next) {
        if (!is_the_test(term, operand)) {
            is_resolved = resolve(parser, operand, type) &&
                          (operand->type == type || operand->type == FR_TYPE_NONE);
        }
    }
    term->type = is_resolved ? type : FR_TYPE_TEXT;
    return !parser->has_failed;
}

/* A number that is worked out can only be judged when it runs. */
static bool is_in_range(const fr_term *term, fr_type type)
{
    const fr_term *digits = term->kind == FR_TERM_NEGATE ? term->first : term;
    if (digits->kind != FR_TERM_LITERAL) {
        return true;
    }
    bool is_negative = digits != term && digits->literal.number > 0;
    bool is_whole = digits->literal.number % FR_ONE == 0;
    return (!is_negative || (type != FR_TYPE_AMOUNT && type != FR_TYPE_COUNT)) &&
           (is_whole || (type != FR_TYPE_WHOLE && type != FR_TYPE_COUNT));
}

bool fr_check_type(fr_parser *parser, fr_term *term, fr_type type, const char *user)
{
    if (is_textual(type) && !resolve(parser, term, type)) {
        return false;
    }
    char source[FR_NAME_SIZE];
    if (!is_in_range(term, type)) {
        return fr_fail(parser, term->start, NULL, "%s needs %s, not %s", user, types[type].name,
                       fr_source_text(parser, term->start, term->end, source));
    }
    if (term->type == type || (is_numeric(type) && is_numeric(term->type)) ||
        (type == FR_TYPE_TEXT && is_textual(term->type))) {
        return true;
    }
    return fr_fail(parser, term->start, NULL, "%s needs %s, but `%s` is %s", user, types[type].name,
                   fr_source_text(parser, term->start, term->end, source), types[term->type].name);
}

bool fr_check_choice(fr_parser *parser, fr_term *term, const fray_parameter *parameter)
{
    if (term->kind != FR_TERM_LITERAL) {
        return fr_fail(parser, term->start, NULL, "the %s must be written in quotes",
                       parameter->name);
    }
    fray_suggestion near = {.wanted = term->literal.text};
    for (size_t i = 0; parameter->choice(i); i++) {
        if (fray_id_compare(parameter->choice(i), near.wanted) == 0) {
            term->literal.text = parameter->choice(i);
            return true;
        }
        fray_suggestion_offer(&near, parameter->choice(i));
    }
    return fr_fail(parser, term->start, near.best, "there is no %s `%s`", parameter->name,
                   near.wanted);
}

/* For `wolf.target == 'hero'`: the creature whose name was put in quotes, or null. */
static const char *quoted_creature(const fr_parser *parser, const fr_term *term)
{
    for (size_t i = 0; term->literal.text && i < parser->name_count; i++) {
        if (fray_id_compare(parser->names[i], term->literal.text) == 0) {
            return parser->names[i];
        }
    }
    return NULL;
}

bool fr_check_comparable(fr_parser *parser, fr_term *left, fr_term *right)
{
    if (fr_common_type(left->type, right->type) == FR_TYPE_MIXED) {
        return fr_fail(parser, right->start, quoted_creature(parser, right),
                       "%s cannot be compared with %s", types[left->type].name,
                       types[right->type].name);
    }
    return (left->type <= FR_TYPE_TEXT || resolve(parser, right, left->type)) &&
           (right->type <= FR_TYPE_TEXT || resolve(parser, left, right->type));
}

bool fr_check_test(fr_parser *parser, const fr_term *term)
{
    if (term->kind == FR_TERM_LITERAL && is_textual(term->type)) {
        return fr_fail(parser, term->start, NULL,
                       "a text in quotes is no test: compare it with something");
    }
    const fr_term *last =
        term->kind == FR_TERM_AND || term->kind == FR_TERM_OR ? term->first : NULL;
    while (last && last->next) {
        last = last->next;
    }
    return !last || fr_check_test(parser, last);
}
