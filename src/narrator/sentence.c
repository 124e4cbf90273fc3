/* Chooses an event's sentence, and fills in its pattern. */
#include "narrator/sentence.h"

#include "fray/economy.h"
#include "fray/orders.h"
#include "fray/progress.h"

#include <stdio.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* The conditions that a sentence can have. */

static bool always(const fray_event *event)
{
    (void)event;
    return true;
}

static bool is_sourceless(const fray_event *event)
{
    return !event->source.id;
}

static bool is_indirect(const fray_event *event)
{
    return !event->source.id || event->flags & FRAY_EVENT_PERIODIC;
}

static bool is_on_self(const fray_event *event)
{
    return event->source.id == event->target.id;
}

static bool has_text(const fray_event *event)
{
    return event->text && *event->text;
}

static bool has_item(const fray_event *event)
{
    return event->item != 0;
}

static bool is_positive(const fray_event *event)
{
    return event->value > 0;
}

static bool is_dispelled(const fray_event *event)
{
    return event->flags & FRAY_EVENT_DISPELLED;
}

static bool is_inaccurate(const fray_event *event)
{
    return event->value == FRAY_MISS_ACCURACY;
}

static bool has_outcome(const fray_event *event)
{
    return event->outcome != 0;
}

static bool has_duration(const fray_event *event)
{
    return event->duration > 0;
}

static bool has_target(const fray_event *event)
{
    return event->target.id != 0;
}

static bool is_by_other(const fray_event *event)
{
    return event->source.id && !is_on_self(event);
}

static bool is_loss(const fray_event *event)
{
    return event->amount < 0;
}

static bool is_of_resource(const fray_event *event)
{
    return event->value > FRAY_POOL_EP;
}

static bool is_nothing_of_resource(const fray_event *event)
{
    return is_of_resource(event) && event->amount == 0;
}

#define VALUE_IS(condition, wanted)                \
    static bool condition(const fray_event *event) \
    {                                              \
        return event->value == (wanted);           \
    }

VALUE_IS(is_quest_ready, FRAY_QUEST_READY)
VALUE_IS(is_quest_done, FRAY_QUEST_DONE)
VALUE_IS(is_trade_asking, FRAY_TRADE_ASKING)
VALUE_IS(is_trade_asked, FRAY_TRADE_ASKED)
VALUE_IS(is_trade_opened, FRAY_TRADE_OPENED)
VALUE_IS(is_trade_changed, FRAY_TRADE_CHANGED)
VALUE_IS(is_trade_accepted, FRAY_TRADE_ACCEPTED)
VALUE_IS(is_trade_done, FRAY_TRADE_DONE)

typedef struct sentence {
    bool (*condition)(const fray_event *event); /* null ends a list */
    narration_tone tone;
    const char *pattern;
} sentence;

static const sentence *const sentences[] = {
#define SENTENCE(condition, tone, pattern)   \
    {                                        \
        condition, NARRATION_##tone, pattern \
    }
#define NO_SENTENCE \
    {               \
        0           \
    }
#define EVENT(type, name, audience, delivery, ...) \
    [FRAY_EVENT_##type] = (const sentence[]){__VA_ARGS__, {0}},
#include "core/events.def"
};

static const sentence *sentence_for(const fray_event *event)
{
    const sentence *next =
        (size_t)event->type < COUNT_OF(sentences) ? sentences[event->type] : NULL;
    while (next && next->condition && !next->condition(event)) {
        next++;
    }
    return next && next->condition ? next : NULL;
}

/* A sentence being written. */
typedef struct draft {
    const sentence_names *names;
    const fray_event *event;
    narration *line;
    bool has_named;       /* any creature yet */
    bool is_about_viewer; /* the last creature named is "you" */
} draft;

/* What does not fit is cut off between two characters. */
static void write_bytes(draft *d, const char *bytes, size_t size)
{
    size_t room = sizeof d->line->text - 1 - d->line->length;
    if (size > room) {
        for (size = room; size > 0 && (bytes[size] & 0xC0) == 0x80;) {
            size--;
        }
    }
    memcpy(d->line->text + d->line->length, bytes, size);
    d->line->length += size;
}

/* This and the other writers return false if there was nothing to write. */
static bool write_text(draft *d, const char *text)
{
    if (!text || !*text) {
        return false;
    }
    write_bytes(d, text, strlen(text));
    return true;
}

/* To two decimals at most. */
static bool write_number(draft *d, double number)
{
    char text[64];
    size_t length = (size_t)snprintf(text, sizeof text, "%.2f", number);
    while (length < sizeof text && text[length - 1] == '0') {
        text[--length] = 0;
    }
    if (length < sizeof text && text[length - 1] == '.') {
        text[length - 1] = 0;
    }
    return write_text(d, text);
}

const char *sentence_article(const char *name)
{
    static const char *const articles[] = {"the ", "a ", "an "};
    for (size_t i = 0; i < COUNT_OF(articles); i++) {
        if (strncmp(name, articles[i], strlen(articles[i])) == 0) {
            return "";
        }
    }
    return name[0] >= 'a' && name[0] <= 'z' ? "the " : "";
}

static void write_name(draft *d, fray_entity entity)
{
    bool is_proper = false;
    const char *name = d->names->creature(d->names->context, entity, &is_proper);
    write_text(d, name && !is_proper ? sentence_article(name) : "");
    write_text(d, name && *name ? name : "someone");
}

static bool write_creature(draft *d, fray_entity entity, bool is_possessive)
{
    bool is_reflexive = d->has_named && is_on_self(d->event);
    d->has_named = true;
    d->is_about_viewer = entity.id && entity.id == d->names->viewer.id;
    if (d->is_about_viewer) {
        const char *you = is_reflexive ? "yourself" : "you";
        write_text(d, is_possessive ? "your" : you);
    } else if (is_reflexive && !is_possessive) {
        write_text(d, "themself");
    } else {
        write_name(d, entity);
        write_text(d, is_possessive ? "'s" : "");
    }
    return entity.id != 0;
}

static bool write_def(draft *d, fray_kind kind, fray_def def)
{
    return def && write_text(d, d->names->def(d->names->context, kind, def));
}

static bool write_choice(draft *d, const char *const *words, size_t count)
{
    int64_t index = d->event->value;
    return write_text(d, index >= 0 && (uint64_t)index < count ? words[index] : "unknown");
}

/* What a refused order tried. The event does not say whether an item was to be worn, sold or used.
 */
static bool write_attempt(draft *d)
{
    if (!d->event->item && !d->event->ability) {
        return write_text(d, "do that");
    }
    write_text(d, d->event->ability ? "use " : "do that with ");
    return write_def(d, FRAY_KIND_ITEM, d->event->item) ||
           write_def(d, FRAY_KIND_ABILITY, d->event->ability);
}

static const char *const pools[] = {"HP", "MP", "EP"};
static const char *const tiles[] = {"open", "a wall", "a low obstacle"};
static const char *const combat_states[] = {"out of combat", "engaging", "in combat", "disengaging",
                                            "dead"};

/* The fields that a pattern can have. `field` points at the opening < of one. */
static bool write_field(draft *d, const char *field)
{
    const fray_event *event = d->event;
    double count = event->value < 0 ? -(double)event->value : (double)event->value;
#define FIELD(name, write)                                     \
    if (strncmp(field, "<" name ">", sizeof(name) + 1) == 0) { \
        return write;                                          \
    }
    FIELD("source", write_creature(d, event->source, false))
    FIELD("source's", write_creature(d, event->source, true))
    FIELD("target", write_creature(d, event->target, false))
    FIELD("target's", write_creature(d, event->target, true))
    FIELD("cause", write_def(d, FRAY_KIND_AURA, event->aura) ||
                       write_def(d, FRAY_KIND_ABILITY, event->ability))
    FIELD("aura", write_def(d, FRAY_KIND_AURA, event->aura))
    FIELD("item", write_def(d, FRAY_KIND_ITEM, event->item))
    FIELD("attempt", write_attempt(d))
    FIELD("amount", write_number(d, event->amount))
    FIELD("loss", write_number(d, -event->amount))
    FIELD("outcome", write_def(d, SENTENCE_KIND_OUTCOME, event->outcome))
    FIELD("absorbed", event->absorbed > 0 && write_number(d, event->absorbed))
    FIELD("duration", event->duration > 0 && write_number(d, event->duration))
    FIELD("critically", event->flags & FRAY_EVENT_CRITICAL && write_text(d, "critically"))
    FIELD("point",
          write_number(d, event->point.x) && write_text(d, ", ") && write_number(d, event->point.y))
    FIELD("text", write_text(d, event->text))
    /* These are all ways to read the event's `value`. */
    FIELD("value", write_number(d, (double)event->value))
    FIELD("count", count > 1 && write_number(d, count))
    FIELD("defence", write_def(d, FRAY_KIND_ABILITY, (fray_def)event->value))
    FIELD("zone", write_def(d, FRAY_KIND_ZONE, (fray_def)event->value))
    FIELD("refusal", write_text(d, fray_refusal_text((fray_refusal)event->value)))
    FIELD("miss", write_text(d, fray_miss_name((fray_miss)event->value)))
    FIELD("emotion", write_text(d, fray_emotion_name((fray_emotion)event->value)))
    FIELD("behavior", write_text(d, fray_behavior_name((fray_behavior)event->value)))
    FIELD("posture", write_text(d, fray_posture_name((fray_posture)event->value)))
    FIELD("pool", is_of_resource(event)
                      ? write_def(d, FRAY_KIND_RESOURCE, (fray_def)(event->value - FRAY_POOL_EP))
                      : write_choice(d, pools, COUNT_OF(pools)))
    FIELD("tile", write_choice(d, tiles, COUNT_OF(tiles)))
    FIELD("combat state", write_choice(d, combat_states, COUNT_OF(combat_states)))
    /* A misspelt field stays as it is, so that narrator_test.c finds it. */
    write_bytes(d, field, strcspn(field, ">") + 1);
    return true;
}

/* Writes one side of {hit|hits}. */
static void write_verb(draft *d, const char *brace)
{
    const char *verb = d->is_about_viewer ? brace + 1 : strchr(brace, '|') + 1;
    write_bytes(d, verb, strcspn(verb, "|}"));
}

static void write_pattern(draft *d, const char *pattern)
{
    size_t clause_start = 0;
    bool is_clause_whole = true;
    for (const char *at = pattern; *at; at++) {
        if (*at == '<') {
            is_clause_whole &= write_field(d, at);
            at = strchr(at, '>');
        } else if (*at == '{') {
            write_verb(d, at);
            at = strchr(at, '}');
        } else if (*at == '[') {
            clause_start = d->line->length;
            is_clause_whole = true;
        } else if (*at != ']') {
            write_bytes(d, at, 1);
        } else if (!is_clause_whole) {
            d->line->length = clause_start;
        }
    }
    d->line->text[d->line->length] = 0;
}

bool sentence_write(const sentence_names *names, const fray_event *event, narration *line)
{
    const sentence *chosen = sentence_for(event);
    if (!chosen) {
        return false;
    }
    line->tone = chosen->tone;
    line->length = 0;
    draft d = {.names = names, .event = event, .line = line};
    write_pattern(&d, chosen->pattern);
    if (line->text[0] >= 'a' && line->text[0] <= 'z') {
        line->text[0] -= 'a' - 'A';
    }
    return true;
}
