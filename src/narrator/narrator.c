/* One sentence pattern for each kind of event, and the words that fill it. */
#include "narrator/narrator.h"

#include "fray/creature.h"
#include "fray/defs.h"
#include "fray/orders.h"
#include "fray/world.h"

#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

typedef enum audience {
    EVERYONE,
    TARGET_ONLY,
    ONLOOKERS, /* all but the target */
    LOG_ONLY   /* only a narrator with no viewer */
} audience;

/*
 * In a pattern, %s and %t are the source and the target, %S and %T their possessives, and
 * {do|does} agrees with the last of them. What is in [brackets] is left out unless all its
 * fields have a value. See write_field for the other fields.
 */
typedef struct sentence {
    fray_event_type type;
    bool (*when)(const fray_event *event); /* null is always; the first that fits is used */
    narration_tone tone;
    audience hearers;
    const char *pattern;
} sentence;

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

static const sentence sentences[] = {
    {FRAY_EVENT_SPAWN, NULL, NARRATION_PLAIN, ONLOOKERS, "%t {arrive|arrives}."},
    {FRAY_EVENT_DESPAWN, NULL, NARRATION_PLAIN, ONLOOKERS, "%t {are|is} gone."},
    {FRAY_EVENT_REFUSED, NULL, NARRATION_WARNING, TARGET_ONLY, "%t cannot %o: %v."},
    {FRAY_EVENT_DAMAGE, is_indirect, NARRATION_HARM, EVERYONE,
     "%t {take|takes} %n damage[ from %c][ (%b absorbed)]."},
    {FRAY_EVENT_DAMAGE, NULL, NARRATION_HARM, EVERYONE,
     "%s [%k ]{hit|hits} %t[ with %c] for %n[ (%b absorbed)]."},
    {FRAY_EVENT_HEAL, is_indirect, NARRATION_HELP, EVERYONE,
     "%t {regain|regains} %n HP[ from %c]."},
    {FRAY_EVENT_HEAL, NULL, NARRATION_HELP, EVERYONE, "%s {heal|heals} %t[ with %c] for %n."},
    {FRAY_EVENT_RESTORE, NULL, NARRATION_HELP, TARGET_ONLY, "%t {regain|regains} %n %v[ from %c]."},
    {FRAY_EVENT_MISS, is_inaccurate, NARRATION_PLAIN, EVERYONE, "%s {miss|misses} %t[ with %c]."},
    {FRAY_EVENT_MISS, NULL, NARRATION_PLAIN, EVERYONE, "%t {are|is} unaffected[ by %c]: %v."},
    {FRAY_EVENT_DEATH, is_sourceless, NARRATION_WARNING, EVERYONE, "%t {die|dies}."},
    {FRAY_EVENT_DEATH, NULL, NARRATION_WARNING, EVERYONE, "%t {die|dies}, slain by %s."},
    {FRAY_EVENT_KNOCKOUT, NULL, NARRATION_WARNING, EVERYONE, "%t {are|is} knocked out."},
    {FRAY_EVENT_WAKE, NULL, NARRATION_PLAIN, EVERYONE, "%t {come|comes} to."},
    {FRAY_EVENT_RESPAWN, NULL, NARRATION_HELP, EVERYONE, "%t {live|lives} again."},
    {FRAY_EVENT_CAST_START, has_text, NARRATION_WARNING, EVERYONE,
     "%s {wind|winds} up %c[ at %t]: %x"},
    {FRAY_EVENT_CAST_START, is_on_self, NARRATION_WARNING, EVERYONE, "%s {begin|begins} %c."},
    {FRAY_EVENT_CAST_START, NULL, NARRATION_WARNING, EVERYONE, "%s {begin|begins} %c[ at %t]."},
    {FRAY_EVENT_CAST, has_item, NARRATION_PLAIN, EVERYONE, "%s {use|uses} %i."},
    {FRAY_EVENT_CAST, is_on_self, NARRATION_PLAIN, EVERYONE, "%s {use|uses} %c."},
    {FRAY_EVENT_CAST, NULL, NARRATION_DETAIL, EVERYONE, "%s {use|uses} %c[ on %t]."},
    {FRAY_EVENT_INTERRUPT, NULL, NARRATION_WARNING, EVERYONE, "%T %c is interrupted."},
    {FRAY_EVENT_PROJECTILE, NULL, NARRATION_DETAIL, EVERYONE, "%S %c flies[ at %t]."},
    {FRAY_EVENT_AREA, NULL, NARRATION_DETAIL, EVERYONE, "%S %c bursts at %p."},
    {FRAY_EVENT_AURA, NULL, NARRATION_PLAIN, EVERYONE,
     "%t {are|is} affected by %u[ (%m stacks)][ for %d s]."},
    {FRAY_EVENT_AURA_END, is_dispelled, NARRATION_PLAIN, EVERYONE, "%T %u is dispelled."},
    {FRAY_EVENT_AURA_END, NULL, NARRATION_PLAIN, EVERYONE, "%T %u ends."},
    {FRAY_EVENT_COUNTER, NULL, NARRATION_HELP, EVERYONE, "%t {counter|counters} %S %c[ with %v]."},
    {FRAY_EVENT_TAUNT, NULL, NARRATION_PLAIN, EVERYONE, "%s {taunt|taunts} %t."},
    {FRAY_EVENT_COMBAT, NULL, NARRATION_DETAIL, TARGET_ONLY, "%t {are|is} %v."},
    {FRAY_EVENT_EMOTION, NULL, NARRATION_PLAIN, EVERYONE, "%t {feel|looks} %v."},
    {FRAY_EVENT_BEHAVIOR, NULL, NARRATION_DETAIL, LOG_ONLY, "%T behavior is now %v."},
    {FRAY_EVENT_POSTURE, NULL, NARRATION_PLAIN, EVERYONE, "%t {are|is} now %v."},
    {FRAY_EVENT_AGGRO, NULL, NARRATION_WARNING, EVERYONE, "%s {turn|turns} on %t."},
    {FRAY_EVENT_EVADE, NULL, NARRATION_PLAIN, EVERYONE,
     "%t {give|gives} up and {head|heads} home."},
    {FRAY_EVENT_TELEPORT, NULL, NARRATION_DETAIL, EVERYONE, "%t {land|lands} at %p."},
    {FRAY_EVENT_WARP, NULL, NARRATION_PLAIN, EVERYONE, "%t {leave|leaves} for %v."},
    {FRAY_EVENT_TILE, NULL, NARRATION_DETAIL, EVERYONE, "The ground at %p is now %v."},
    {FRAY_EVENT_DROP, NULL, NARRATION_HELP, EVERYONE, "%t {drop|drops} [%m x ]%i."},
    {FRAY_EVENT_ITEM, is_positive, NARRATION_HELP, TARGET_ONLY, "%t {get|gets} [%m x ]%i."},
    {FRAY_EVENT_ITEM, NULL, NARRATION_PLAIN, TARGET_ONLY, "%t {part|parts} with [%m x ]%i."},
    {FRAY_EVENT_EQUIP, is_positive, NARRATION_PLAIN, EVERYONE, "%t {equip|equips} %i."},
    {FRAY_EVENT_EQUIP, NULL, NARRATION_PLAIN, EVERYONE, "%t {take|takes} off %i."},
    {FRAY_EVENT_FLAG, NULL, NARRATION_DETAIL, LOG_ONLY, "%T flag %x is now %v."},
    {FRAY_EVENT_STAT, NULL, NARRATION_HELP, TARGET_ONLY, "%T %x changes by %n."},
    {FRAY_EVENT_LEARN, is_positive, NARRATION_HELP, TARGET_ONLY, "%t {learn|learns} %c."},
    {FRAY_EVENT_LEARN, NULL, NARRATION_PLAIN, TARGET_ONLY, "%t {forget|forgets} %c."},
    {FRAY_EVENT_SAY, NULL, NARRATION_SPEECH, EVERYONE, "%s {say|says}, \"%x\""},
    {FRAY_EVENT_DIALOGUE, NULL, NARRATION_SPEECH, TARGET_ONLY, "%s {tell|tells} %t, \"%x\""},
    {FRAY_EVENT_DIALOGUE_END, NULL, NARRATION_PLAIN, TARGET_ONLY,
     "%t {stop|stops} talking with %s."},
    {FRAY_EVENT_ACTION, NULL, NARRATION_DETAIL, LOG_ONLY, "The host runs %x for %t."},
};

/* A sentence being written. */
typedef struct draft {
    const narrator *teller;
    const fray_event *event;
    const fray_defs *defs;
    narration *line;
    bool is_about_viewer; /* the last creature named */
    bool has_named;
} draft;

static void write_byte(narration *line, char byte)
{
    if (line->length + 1 < sizeof line->text) {
        line->text[line->length++] = byte;
    }
}

/* Names and speech come from players and content, so they must not steer a terminal. */
static bool write_text(draft *d, const char *text)
{
    const unsigned char *at = (const unsigned char *)(text ? text : "");
    while (*at) {
        size_t size = 1;
        while (size < 4 && (at[size] & 0xC0) == 0x80 && at[0] >= 0xC2) {
            size++;
        }
        bool is_control = at[0] < ' ' || (at[0] >= 0x7F && size == 1) ||
                          (at[0] == 0xC2 && at[1] < 0xA0) || at[0] > 0xF4;
        if (is_control) {
            write_byte(d->line, ' ');
        } else if (d->line->length + size < sizeof d->line->text) {
            memcpy(d->line->text + d->line->length, at, size);
            d->line->length += size;
        }
        at += size;
    }
    return text && *text;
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

const char *narrator_article(const fray_creature *creature)
{
    static const char *const articles[] = {"the ", "a ", "an "};
    const char *name = creature->name;
    for (size_t i = 0; i < COUNT(articles); i++) {
        if (strncmp(name, articles[i], strlen(articles[i])) == 0) {
            return "";
        }
    }
    return name[0] >= 'a' && name[0] <= 'z' && !(creature->flags & FRAY_IS_PLAYER) ? "the " : "";
}

static void write_name(draft *d, fray_entity entity)
{
    const narrator *teller = d->teller;
    const char *name = teller->name ? teller->name(teller->context, entity) : NULL;
    fray_creature creature = FRAY_CREATURE_INIT;
    if (!name && fray_creature_get(teller->world, entity, &creature) == FRAY_OK) {
        write_text(d, narrator_article(&creature));
        name = creature.name;
    }
    write_text(d, name && *name ? name : "someone");
}

static bool write_creature(draft *d, fray_entity entity, bool is_possessive)
{
    bool is_reflexive = d->has_named && is_on_self(d->event);
    d->has_named = true;
    d->is_about_viewer = entity.id && entity.id == d->teller->viewer.id;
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
    return def && write_text(d, fray_defs_name(d->defs, kind, def));
}

static const char *pick(const char *const *words, size_t count, int64_t index)
{
    return index >= 0 && (size_t)index < count ? words[index] : "unknown";
}

static const char *word_for_value(const draft *d)
{
    static const char *const pools[] = {"HP", "MP", "EP"};
    static const char *const tiles[] = {"open", "a wall", "a low obstacle"};
    static const char *const states[] = {"out of combat", "engaging", "in combat", "disengaging",
                                         "dead"};
    int64_t value = d->event->value;
    switch (d->event->type) {
    case FRAY_EVENT_REFUSED:
        return fray_refusal_text((fray_refusal)value);
    case FRAY_EVENT_RESTORE:
        return pick(pools, COUNT(pools), value);
    case FRAY_EVENT_MISS:
        return fray_miss_name((fray_miss)value);
    case FRAY_EVENT_COUNTER:
        return fray_defs_name(d->defs, FRAY_KIND_ABILITY, (fray_def)value);
    case FRAY_EVENT_COMBAT:
        return pick(states, COUNT(states), value);
    case FRAY_EVENT_EMOTION:
        return fray_emotion_name((fray_emotion)value);
    case FRAY_EVENT_BEHAVIOR:
        return fray_behavior_name((fray_behavior)value);
    case FRAY_EVENT_POSTURE:
        return fray_posture_name((fray_posture)value);
    case FRAY_EVENT_WARP:
        return fray_defs_name(d->defs, FRAY_KIND_ZONE, (fray_def)value);
    case FRAY_EVENT_TILE:
        return pick(tiles, COUNT(tiles), value);
    default:
        return NULL;
    }
}

static bool write_value(draft *d)
{
    return write_text(d, word_for_value(d)) || write_number(d, (double)d->event->value);
}

static bool write_attempt(draft *d)
{
    if (!d->event->item && !d->event->ability) {
        return write_text(d, "do that");
    }
    write_text(d, "use ");
    return write_def(d, FRAY_KIND_ITEM, d->event->item) ||
           write_def(d, FRAY_KIND_ABILITY, d->event->ability);
}

/* False if the event has no value for it. */
static bool write_field(draft *d, char field)
{
    const fray_event *event = d->event;
    double count = event->value < 0 ? -(double)event->value : (double)event->value;
    switch (field) {
    case 's':
    case 'S':
        return write_creature(d, event->source, field == 'S');
    case 't':
    case 'T':
        return write_creature(d, event->target, field == 'T');
    case 'c': /* the cause */
        return write_def(d, FRAY_KIND_AURA, event->aura) ||
               write_def(d, FRAY_KIND_ABILITY, event->ability);
    case 'u':
        return write_def(d, FRAY_KIND_AURA, event->aura);
    case 'i':
        return write_def(d, FRAY_KIND_ITEM, event->item);
    case 'o': /* what was ordered */
        return write_attempt(d);
    case 'n':
        return write_number(d, event->amount);
    case 'b':
        return event->absorbed > 0 && write_number(d, event->absorbed);
    case 'd':
        return event->duration > 0 && write_number(d, event->duration);
    case 'm': /* many */
        return count > 1 && write_number(d, count);
    case 'k':
        return event->flags & FRAY_EVENT_CRITICAL && write_text(d, "critically");
    case 'p':
        return write_number(d, event->point.x) && write_text(d, ", ") &&
               write_number(d, event->point.y);
    case 'v':
        return write_value(d);
    default:
        return write_text(d, event->text);
    }
}

/* Writes one side of {do|does}, and returns its closing brace. */
static const char *write_verb(draft *d, const char *brace)
{
    const char *bar = strchr(brace, '|');
    const char *end = strchr(bar, '}');
    for (const char *at = d->is_about_viewer ? brace + 1 : bar + 1; at != bar && at != end; at++) {
        write_byte(d->line, *at);
    }
    return end;
}

static void write_pattern(draft *d, const char *pattern)
{
    size_t clause_start = 0;
    bool is_clause_whole = true;
    for (const char *at = pattern; *at; at++) {
        if (*at == '%') {
            is_clause_whole &= write_field(d, *++at);
        } else if (*at == '{') {
            at = write_verb(d, at);
        } else if (*at == '[') {
            clause_start = d->line->length;
            is_clause_whole = true;
        } else if (*at != ']') {
            write_byte(d->line, *at);
        } else if (!is_clause_whole) {
            d->line->length = clause_start;
        }
    }
    d->line->text[d->line->length] = 0;
}

static const sentence *sentence_for(const fray_event *event)
{
    for (size_t i = 0; i < COUNT(sentences); i++) {
        if (sentences[i].type == event->type && (!sentences[i].when || sentences[i].when(event))) {
            return &sentences[i];
        }
    }
    return NULL;
}

static bool hears(fray_entity viewer, audience hearers, const fray_event *event)
{
    bool is_target = viewer.id == event->target.id;
    return !viewer.id || hearers == EVERYONE || hearers == (is_target ? TARGET_ONLY : ONLOOKERS);
}

bool narrator_tell(const narrator *teller, const fray_event *event, narration *line)
{
    const sentence *chosen = sentence_for(event);
    if (!chosen || !hears(teller->viewer, chosen->hearers, event)) {
        return false;
    }
    line->tone = chosen->tone;
    line->length = 0;
    draft d = {teller, event, fray_world_defs(teller->world), line, false, false};
    write_pattern(&d, chosen->pattern);
    if (line->text[0] >= 'a' && line->text[0] <= 'z') {
        line->text[0] -= 'a' - 'A';
    }
    return true;
}
