/* Tells a player which part of a condition does not hold, and what it would take. */
#include "expr/evaluate.h"

#include "expr/template.h"
#include "expr/vocabulary.h"
#include "state/events.h"

/* Of `a and b`, the first part that fails. */
static const fr_term *failing_part(const fr_term *term, const fr_context *context)
{
    for (const fr_term *part = term->kind == FR_TERM_AND ? term->first : NULL; part;
         part = part->next) {
        if (!fr_is_true(fr_evaluate(part, context))) {
            return failing_part(part, context);
        }
    }
    return term;
}

/* Leaves `why` empty unless the term is a word about the subject that can explain itself. */
static void explain_word(const fr_term *term, fr_value needed, const fr_context *context,
                         fr_text *why)
{
    fr_call call;
    if (term->kind == FR_TERM_WORD && term->word->explain && needed.type != FR_TYPE_NONE &&
        fr_call_prepare(&call, term, context) &&
        fr_entity_at(call.world, call.receiver).id ==
            context->situation.creatures[FR_NAMED_SUBJECT].id) {
        term->word->explain(&call, needed, why);
    }
}

/* It knows `word`, `not word`, `word >= number` and `word == text`. */
static void explain(const fr_term *term, const fr_context *context, fr_text *why)
{
    if (term->kind == FR_TERM_COMPARISON) {
        const fr_term *right = term->first->next;
        fr_value needed =
            right->next || right->kind == FR_TERM_LIST ? fr_none() : fr_evaluate(right, context);
        if (right->joined_by ==
            (needed.type == FR_TYPE_TEXT ? FR_OPERATOR_EQUAL : FR_OPERATOR_GREATER_OR_EQUAL)) {
            explain_word(term->first, needed, context, why);
        }
    } else if (term->kind == FR_TERM_NOT && term->first->type == FR_TYPE_BOOL) {
        explain_word(term->first, fr_truth(false), context, why);
    } else if (term->type == FR_TYPE_BOOL) {
        explain_word(term, fr_truth(true), context, why);
    }
}

bool fr_expr_require(fray_world *world, const fr_expr *condition, const char *refusal,
                     fr_scope scope)
{
    if (fr_expr_holds(world, condition, scope)) {
        return true;
    }
    char reason[FR_REASON_SIZE];
    fr_text why = fr_text_over(reason, sizeof reason);
    fray_entity creatures[FR_NAMED_COUNT];
    const fr_context context = fr_context_of(world, scope, creatures);
    const fr_term *part = failing_part(condition->root, &context);
    explain(part, &context, &why);
    if (why.length == 0) {
        fr_text_add(&why, "It needs: ");
        fr_text_add_bytes(&why, condition->source + part->start, part->end - part->start);
        fr_text_add(&why, ".");
    }
    fr_give_reason(world, scope.subject,
                   refusal ? fr_template_fill(world, refusal, scope) : reason);
    return false;
}
