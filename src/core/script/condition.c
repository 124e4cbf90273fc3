/* The two ways in: texts in the content, and the host's own conditions. */
#include "base/sized.h"
#include "expr/evaluate.h"
#include "expr/parser.h"
#include "movement/movement.h"
#include "script/script.h"
#include "script/vocabulary.h"

static const fr_word *const word_tables[] = {
    fr_body_words,  fr_condition_words, fr_math_words, fr_formula_words,
    fr_sheet_words, fr_zone_words,      NULL};
static const fr_word *const action_tables[] = {fr_sheet_actions, fr_action_words, fr_zone_actions,
                                               NULL};

static const fr_vocabulary vocabulary = {
    .words = word_tables,
    .event_words = fr_event_words,
    .actions = action_tables,
    .level = &fr_level_variable,
    .stat = &fr_stat_word,
    .pool = &fr_pool_word,
    .host_action = &fr_host_action_word,
};

enum {
    SELF = FR_NAMED_SELF,
    OTHER = FR_NAMED_OTHER,
    SUBJECT = FR_NAMED_SUBJECT,
    RECIPIENT = FR_NAMED_RECIPIENT
};

static const struct {
    size_t count;
    const char *names[5];
    uint8_t slots[5];
    uint8_t offers;
} sites[] = {
    [FR_SITE_DIALOGUE] = {4, {"npc", "player", "self", "other"}, {SELF, OTHER, SELF, OTHER}, 0},
    [FR_SITE_TRIGGER] = {2, {"self", "other"}, {SELF, OTHER}, FR_OFFERS_EVENT},
    [FR_SITE_ABILITY] = {2, {"self", "target"}, {SELF, OTHER}, 0},
    [FR_SITE_EFFECT] = {2, {"self", "target"}, {SELF, RECIPIENT}, 0},
    [FR_SITE_TRIGGER_EFFECT] = {3,
                                {"self", "target", "other"},
                                {SELF, RECIPIENT, OTHER},
                                FR_OFFERS_EVENT},
    [FR_SITE_BLOW] = {2, {"self", "target"}, {SELF, OTHER}, FR_OFFERS_EVENT},
    [FR_SITE_THREAT] = {2, {"self", "target"}, {SELF, OTHER}, FR_OFFERS_EVENT | FR_OFFERS_AMOUNT},
    [FR_SITE_MITIGATION] = {2,
                            {"self", "target"},
                            {SELF, OTHER},
                            FR_OFFERS_EVENT | FR_OFFERS_AMOUNT | FR_OFFERS_RESISTANCE},
    [FR_SITE_PLAYER] = {5,
                        {"player", "self", "npc", "other", "target"},
                        {SUBJECT, SELF, SELF, OTHER, OTHER},
                        FR_OFFERS_EVENT},
    [FR_SITE_OBJECTIVE] = {2, {"player", "self"}, {SELF, SELF}, 0},
    [FR_SITE_LEVELS] = {.offers = FR_OFFERS_LEVEL_ONLY},
    [FR_SITE_STAT] = {1, {"self"}, {SELF}, FR_OFFERS_STEADY_ONLY},
};

/* What is left to do once a text has parsed. */
static void finish_terms(fray_defs *defs, const fr_compile_request *request, fr_term *term)
{
    for (; term; term = term->next) {
        if (request->kind == FR_TEXT_ACTION && term->literal.type == FR_TYPE_TEXT) {
            fr_template_compile(defs, term->literal.text);
        }
        /* Quests whose objectives ask about each other would otherwise never finish asking. */
        if (request->site == FR_SITE_OBJECTIVE && fr_is_quest_word(term)) {
            term->number = 1;
        }
        finish_terms(defs, request, term->receiver);
        finish_terms(defs, request, term->first);
    }
}

fr_expr *fr_expr_compile(fray_defs *defs, const fr_compile_request *request,
                         fray_condition_error *error)
{
    fr_site site = request->site;
    fr_parser parser = {
        .vocabulary = &vocabulary,
        .spares_ids = request->spares_ids,
        .defs = defs,
        .names = sites[site].names,
        .name_slots = sites[site].slots,
        .name_count = sites[site].count,
        .offers = sites[site].offers | (request->may_roll ? FR_OFFERS_CHANCE : 0),
        .is_content = true,
        .is_dialogue = site == FR_SITE_DIALOGUE,
        .store = request->store ? request->store : &defs->store,
        .error = error,
    };
    fr_expr *expr = fr_parse(&parser, request->text, request->kind);
    finish_terms(defs, request, expr ? (fr_term *)expr->root : NULL);
    return expr;
}

static bool reads_stat(const fr_term *term, uint32_t stat)
{
    bool is_read = term->word == &fr_stat_word && term->number == stat;
    bool takes_stat = term->word && term->word->parameters[0].type == FR_TYPE_STAT;
    for (const fr_term *operand = term->first; operand && !is_read; operand = operand->next) {
        bool names_it = operand->kind != FR_TERM_LITERAL || operand->literal.id == stat;
        is_read = (takes_stat && names_it) || reads_stat(operand, stat);
    }
    return is_read;
}

bool fr_expr_reads_stat(const fr_expr *formula, uint32_t stat)
{
    return reads_stat(formula->root, stat);
}

struct fray_condition {
    fr_store store; /* holds everything here, and this struct */
    const fray_defs *defs;
    const fr_expr *expr;
    const char **names;
    size_t name_count;
};

void fray_condition_defaults_into(fray_condition_def *def, size_t size)
{
    const fray_condition_def defaults = {.struct_size = sizeof(fray_condition_def)};
    fr_sized_start(def, size, &defaults, sizeof defaults);
}

static bool is_valid_function(const fray_function *function)
{
    size_t count = function->parameter_count;
    bool is_valid =
        function->name && count <= FRAY_MAX_PARAMETERS && (function->parameters || count == 0);
    for (size_t i = 0; is_valid && i < count; i++) {
        const fray_parameter *parameter = &function->parameters[i];
        is_valid = parameter->name && (unsigned)parameter->type <= FRAY_PARAMETER_OUTCOME &&
                   (unsigned)parameter->kind < FR_KIND_COUNT;
    }
    return is_valid;
}

static bool is_valid_def(const fray_condition_def *def)
{
    bool is_valid = def->defs && def->text && (def->names || def->name_count == 0) &&
                    (def->functions || def->function_count == 0);
    for (size_t i = 0; is_valid && i < def->name_count; i++) {
        is_valid = def->names[i] != NULL;
    }
    for (size_t i = 0; is_valid && i < def->function_count; i++) {
        is_valid = is_valid_function(&def->functions[i]);
    }
    return is_valid;
}

/* Null for a mistake or without memory. */
static fray_condition *compile(const fray_condition_def *def, fr_store *store,
                               fray_condition_error *error)
{
    fr_parser parser = {
        .vocabulary = &vocabulary,
        .defs = def->defs,
        .names = def->names,
        .name_count = def->name_count,
        .functions = def->functions,
        .function_count = def->function_count,
        .store = store,
        .error = error,
    };
    const fr_expr *expr = fr_parse(&parser, def->text, FR_TEXT_CONDITION);
    fray_condition *condition = fr_store_allocate(store, 1, sizeof *condition);
    const char **names = fr_store_allocate(store, def->name_count, sizeof *names);
    for (size_t i = 0; names && i < def->name_count; i++) {
        names[i] = fr_store_copy_text(store, def->names[i]);
    }
    if (!expr || !condition || store->has_failed) {
        return NULL;
    }
    *condition = (fray_condition){*store, def->defs, expr, names, def->name_count};
    return condition;
}

fray_status fray_condition_create(const fray_condition_def *def, fray_condition **condition,
                                  fray_condition_error *error)
{
    if (condition) {
        *condition = NULL;
    }
    fray_condition_def whole = fray_condition_defaults();
    if (!condition || !fr_sized_read(&whole, sizeof whole, def) || !is_valid_def(&whole)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_condition_error unread;
    fr_store store = {.allocator = whole.allocator};
    *condition = compile(&whole, &store, error ? error : &unread);
    if (*condition) {
        return FRAY_OK;
    }
    fray_status status = store.has_failed ? FRAY_ERROR_MEMORY : FRAY_ERROR_CONTENT;
    fr_store_destroy(&store);
    return status;
}

void fray_condition_destroy(fray_condition *condition)
{
    if (condition) {
        fr_store store = condition->store;
        fr_store_destroy(&store);
    }
}

static bool can_run(const fray_condition *condition, const fray_situation *situation)
{
    return condition && situation && situation->world &&
           situation->world->defs == condition->defs &&
           (situation->creatures || condition->name_count == 0);
}

bool fray_condition_holds(const fray_condition *condition, const fray_situation *situation)
{
    if (!can_run(condition, situation)) {
        return false;
    }
    bool was_asking = fr_set_host_asking(situation->world, true);
    fr_value value = fr_evaluate(condition->expr->root, &(fr_context){.situation = *situation});
    fr_set_host_asking(situation->world, was_asking);
    return fr_is_true(value);
}

void fray_condition_describe(const fray_condition *condition, const fray_situation *situation,
                             char *text, size_t capacity)
{
    if (!text || capacity == 0) {
        return;
    }
    text[0] = 0;
    if (can_run(condition, situation)) {
        bool was_asking = fr_set_host_asking(situation->world, true);
        fr_describe(condition->expr, &(fr_context){.situation = *situation}, condition->names,
                    condition->name_count, text, capacity);
        fr_set_host_asking(situation->world, was_asking);
    }
}
