/* The narrator, as the page calls it. web/src/state/narrator.ts is the other half. */
#include "narrator/sentence.h"

#include "export.h"

/* Each of these writes a terminated text of at most `size` bytes. The first also returns whether
 * the creature is a player. */
IMPORT(creatureName) bool page_creature_name(uint64_t entity, char *name, size_t size);
IMPORT(defName) void page_def_name(fray_kind kind, fray_def def, char *name, size_t size);
IMPORT(eventText) void page_event_text(char *text, size_t size);

static char name[NARRATION_SIZE];
static narration line;

static const char *creature_name(const void *context, fray_entity entity, bool *is_proper)
{
    (void)context;
    *is_proper = page_creature_name(entity.id, name, sizeof name);
    return name;
}

static const char *def_name(const void *context, fray_kind kind, fray_def def)
{
    (void)context;
    page_def_name(kind, def, name, sizeof name);
    return name;
}

/* Returns the sentence, or null if the event has none that a player is shown. */
EXPORT(tell)
const char *tell(uint64_t viewer, fray_event_type type, uint64_t source, uint64_t target,
                 uint32_t flags, fray_def ability, fray_def aura, fray_def item, int64_t value,
                 double amount, double absorbed, double duration, double x, double y,
                 uint32_t outcome)
{
    char text[NARRATION_SIZE];
    page_event_text(text, sizeof text);
    const fray_event event = {.type = type,
                              .source = {source},
                              .target = {target},
                              .flags = flags,
                              .ability = ability,
                              .aura = aura,
                              .item = item,
                              .value = value,
                              .amount = amount,
                              .absorbed = absorbed,
                              .duration = duration,
                              .point = {x, y},
                              .text = text,
                              .outcome = outcome};
    const sentence_names names = {{viewer}, creature_name, def_name, NULL};
    bool is_shown = sentence_write(&names, &event, &line) && line.tone != NARRATION_DETAIL;
    return is_shown ? line.text : NULL;
}
