/* Warns about content that is valid but probably a mistake. It runs only on content without errors.
 */
#ifndef FR_CONTENT_LINT_H
#define FR_CONTENT_LINT_H

#include "content/world/registry.h"
#include "fray/defs.h"

/* `scenario` is the root of its file, or null for a world. */
void fr_lint(fr_registry *registry, const fray_defs *defs, const fr_node *scenario);

/* For the files of this folder. */

/* A call in an expression, with one of its quoted arguments or else none. */
typedef struct fr_lint_call {
    const char *function;
    const char *argument; /* null in the entry for the call as such */
    const fr_node *source;
    size_t offset;              /* of the argument, or else of the function's name */
    const fr_definition *owner; /* null in a scenario's steps and expectations */
    bool is_on_entry;           /* in a trigger that fires when a character enters a zone */
} fr_lint_call;

/* What every check is given. The survey fills in the second half. */
typedef struct fr_linter {
    fr_loader *loader;
    const fr_registry *registry;
    const fray_defs *defs;
    const fr_node *scenario;

    FR_ARENA_LIST(fr_lint_call) calls;
    fr_dict arguments;  /* for each function that is called, a dictionary of its quoted arguments */
    fr_dict values;     /* for each key, a dictionary of the strings that it is given anywhere */
    fr_dict worn_auras; /* those of items */
} fr_linter;

/* survey.c: reads every string of the content once, and checks the texts among them. */
void fr_lint_survey(fr_linter *lint);

/* Whether any expression calls the function with this argument; with null, with any. */
bool fr_lint_is_called(const fr_linter *lint, const char *function, const char *argument);

/* Whether the key has this string anywhere, alone or in a list; with null, any. */
bool fr_lint_is_written(const fr_linter *lint, const char *key, const char *value);

fray_place fr_lint_call_place(const fr_lint_call *call);

/* lint.c */

/* Where a key's value was written, or where the table was if it lacks the key. */
fray_place fr_lint_place(const fr_node *table, const char *key);

/* Whether the key holds this string, compared as ids are. */
bool fr_lint_has(const fr_node *table, const char *key, const char *value);

/* If the table has the key, warns that it does nothing. `why` ends that sentence. */
void fr_lint_idle_key(const fr_linter *lint, const fr_node *table, const char *key,
                      const char *why);

/* texts.c. `offset` is where `text` starts in `source`. */
void fr_lint_filled_text(const fr_linter *lint, const fr_node *source, size_t offset,
                         const char *text);
void fr_lint_plain_text(const fr_linter *lint, const char *key, const fr_node *source);

/* Checks of one definition. */
void fr_lint_ability(const fr_linter *lint, const fr_definition *ability);
void fr_lint_archetype(const fr_linter *lint, const fr_definition *archetype);
void fr_lint_aura(const fr_linter *lint, const fr_definition *aura);
void fr_lint_creature(const fr_linter *lint, const fr_definition *creature);
void fr_lint_dialogue(const fr_linter *lint, const fr_definition *dialogue);
void fr_lint_item(const fr_linter *lint, const fr_definition *item);
void fr_lint_resource(const fr_linter *lint, const fr_definition *resource);
void fr_lint_settings(const fr_linter *lint, const fr_definition *world);
void fr_lint_zone(const fr_linter *lint, const fr_definition *zone);
void fr_lint_summons(const fr_linter *lint, const fr_definition *definition);
void fr_lint_triggers(const fr_linter *lint, const fr_definition *definition);

/* Checks of the whole. */
void fr_lint_flags(const fr_linter *lint);
void fr_lint_quests(const fr_linter *lint);
void fr_lint_services(const fr_linter *lint);

/* roles.c: who plays a mob, a class, an actor or, for a zone, who has its triggers. */
void fr_lint_find_roles(const fr_linter *lint);
bool fr_lint_can_be_npc(const fr_definition *definition);
bool fr_lint_can_be_player(const fr_definition *definition);
void fr_lint_role_keys(const fr_linter *lint, const fr_definition *creature);

/* levels.c */
int32_t fr_lint_highest_level(const fr_linter *lint); /* 0 in a world without levels */
bool fr_lint_sets_flag(const fr_linter *lint, const char *name);
void fr_lint_levels(const fr_linter *lint, const fr_definition *creature);

/* requirements.c: the `condition` and `refusal` of whatever a player can be refused. */
void fr_lint_requirement(const fr_linter *lint, const fr_node *table);

#endif
