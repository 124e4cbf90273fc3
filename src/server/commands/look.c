/* `look`: a text map of the surroundings, a creature, or an item. */
#include "server/commands/commands.h"

#include "narrator/narrator.h"
#include "net/lists.h"

#include <math.h>
#include <string.h>

enum {
    MAX_ACROSS = 12, /* tiles on each side of the player */
    MAX_DOWN = 6,
    MAX_LISTED = 10,
    MAX_EXITS = 6
};

typedef struct glyph {
    char symbol;
    prose_tone tone;
} glyph;

typedef struct text_map {
    int across, down;
    glyph cells[2 * MAX_DOWN + 1][2 * MAX_ACROSS + 1];
} text_map;

static char *joined(const struct request *request, const char *first, const char *second)
{
    char *text = arena_take(request->scratch, strlen(first) + strlen(second) + 1, 1);
    stpcpy(stpcpy(text, first), second);
    return text;
}

const char *look_name(const struct request *request, fray_entity entity)
{
    if (request_is_hidden(request, entity)) {
        return "someone";
    }
    fray_creature creature = creature_of(request->world, entity);
    return joined(request, narrator_article(&creature), creature.name);
}

const char *look_capitalised(const struct request *request, const char *text)
{
    char *copy = joined(request, "", text);
    if (copy[0] >= 'a' && copy[0] <= 'z') {
        copy[0] -= 'a' - 'A';
    }
    return copy;
}

const char *look_bearing(const struct request *request, fray_point to)
{
    fray_point offset = fray_world_offset(request->world, request->self.position, to);
    long direction = lround(atan2(offset.y, offset.x) / (2 * M_PI) * DIRECTION_COUNT);
    return walk_direction_name((int)(direction + DIRECTION_COUNT) % DIRECTION_COUNT);
}

void look_add_distance(const struct request *request, fray_point at)
{
    double distance = fray_world_distance(request->world, request->self.position, at);
    if (distance < 0.5) {
        prose_add(request->reply, PROSE_DETAIL, ", here");
    } else {
        prose_add(request->reply, PROSE_DETAIL, ", %.0f %s", fmax(distance, 1),
                  look_bearing(request, at));
    }
}

static glyph glyph_of(const struct request *request, fray_entity entity,
                      const fray_creature *creature)
{
    if (creature->combat == FRAY_COMBAT_DEAD) {
        return (glyph){(creature->flags & FRAY_HAS_LOOT) != 0 ? '$' : '%', PROSE_WARNING};
    }
    const char *space = strrchr(creature->name, ' ');
    const char *name = space == NULL ? creature->name : space + 1;
    bool is_hostile = fray_creature_is_hostile(request->world, request->player->entity, entity);
    glyph shown = {'?', is_hostile ? PROSE_HARM : PROSE_HELP};
    int small = name[0] | ('a' - 'A');
    if (small >= 'a' && small <= 'z') {
        shown.symbol = (char)((creature->flags & FRAY_IS_PLAYER) != 0 ? small - 'a' + 'A' : small);
    }
    return shown;
}

static const fray_zone_def *zone_def(const struct request *request)
{
    return fray_defs_zone(request->defs, fray_world_zone(request->world));
}

static glyph ground_at(const struct request *request, int x, int y)
{
    static const glyph tiles[] = {{'.', PROSE_DETAIL}, {'#', PROSE_PLAIN}, {'~', PROSE_SPEECH}};
    const fray_zone_def *def = zone_def(request);
    if (def->wrap) {
        x = (x % def->width + def->width) % def->width;
        y = (y % def->height + def->height) % def->height;
    } else if (x < -1 || y < -1 || x > def->width || y > def->height) {
        return (glyph){' ', PROSE_PLAIN};
    }
    for (size_t i = 0; i < def->warp_count; i++) {
        const fray_rect *region = def->warps[i].region;
        if (x + 1 > region->x_min && x < region->x_max && y + 1 > region->y_min &&
            y < region->y_max) {
            return (glyph){'>', PROSE_WARNING};
        }
    }
    char door = door_symbol_at(request, x, y);
    return door != 0 ? (glyph){door, PROSE_WARNING} : tiles[fray_world_tile(request->world, x, y)];
}

static int clamp_extent(int wanted, int max)
{
    if (wanted < 2) {
        return 2;
    }
    return wanted < max ? wanted : max;
}

static text_map draw_ground(const struct request *request)
{
    const session_info *info = &request->player->info;
    /* A tile takes two columns, which makes it about square. */
    text_map map = {.across = clamp_extent((info->columns - 2) / 4, MAX_ACROSS),
                    .down = clamp_extent((info->rows - 12) / 2, MAX_DOWN)};
    for (int row = 0; row <= 2 * map.down; row++) {
        for (int column = 0; column <= 2 * map.across; column++) {
            map.cells[row][column] =
                ground_at(request, (int)request->self.position.x + column - map.across,
                          (int)request->self.position.y + row - map.down);
        }
    }
    return map;
}

/* Null if the point is off the map. */
static glyph *cell_at(const struct request *request, text_map *map, fray_point point)
{
    fray_point here = request->self.position;
    fray_point offset = fray_world_offset(request->world, here, point);
    int column = (int)floor(here.x + offset.x) - (int)here.x + map->across;
    int row = (int)floor(here.y + offset.y) - (int)here.y + map->down;
    bool is_on_map = column >= 0 && column <= 2 * map->across && row >= 0 && row <= 2 * map->down;
    return is_on_map ? &map->cells[row][column] : NULL;
}

static void draw_creature(const struct request *request, text_map *map, fray_entity entity)
{
    fray_creature creature = creature_of(request->world, entity);
    glyph *cell = cell_at(request, map, creature.position);
    if (cell != NULL) {
        *cell = glyph_of(request, entity, &creature);
    }
}

/* Those that the player can see, in the scratch memory. */
static const fray_lasting_area *visible_areas(const struct request *request, size_t *count)
{
    size_t total = fray_world_areas(request->world, NULL, 0);
    fray_lasting_area *areas = arena_take(request->scratch, total, sizeof *areas);
    fray_world_areas(request->world, areas, total);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        const fray_area_def *shape = fray_defs_ability(request->defs, areas[i].ability)->area;
        double distance =
            fray_world_distance(request->world, request->self.position, areas[i].point);
        if (distance <= TEXT_VIEW_DISTANCE + fmax(shape->radius, shape->length) &&
            !(shape->follows && request_is_hidden(request, areas[i].source))) {
            areas[(*count)++] = areas[i];
        }
    }
    return areas;
}

static prose_tone tone_of_area(const struct request *request, const fray_lasting_area *area)
{
    return fray_creature_is_hostile(request->world, area->source, request->player->entity)
               ? PROSE_HARM
               : PROSE_HELP;
}

/* Marks the open tiles whose middles it covers. */
static void draw_area(const struct request *request, text_map *map, const fray_lasting_area *area)
{
    fray_point here = request->self.position;
    for (int row = 0; row <= 2 * map->down; row++) {
        for (int column = 0; column <= 2 * map->across; column++) {
            fray_point middle = {floor(here.x) + column - map->across + 0.5,
                                 floor(here.y) + row - map->down + 0.5};
            glyph *cell = &map->cells[row][column];
            if (cell->symbol == '.' && fray_world_area_covers(request->world, area->id, middle)) {
                *cell = (glyph){'*', tone_of_area(request, area)};
            }
        }
    }
}

static void list_area(const struct request *request, const fray_lasting_area *area)
{
    prose_add(request->reply, tone_of_area(request, area), " * %s",
              fray_defs_name(request->defs, FRAY_KIND_ABILITY, area->ability));
    look_add_distance(request, area->point);
    prose_line(request->reply, PROSE_DETAIL, ", %.0f s left", ceil(area->remaining));
}

static void add_map(const struct request *request, const text_map *map)
{
    for (int row = 0; row <= 2 * map->down; row++) {
        int end = 2 * map->across + 1;
        while (end > 0 && map->cells[row][end - 1].symbol == ' ') {
            end--;
        }
        for (int column = 0; column < end; column++) {
            glyph cell = map->cells[row][column];
            prose_add(request->reply, cell.tone, " %c", cell.symbol);
        }
        buffer_add_text(request->reply, end > 0 ? "\n" : "");
    }
}

static const char *health_of(const fray_creature *creature)
{
    static const char *const words[] = {"nearly dead", "badly hurt", "hurt", "scratched", "unhurt"};
    if (creature->combat == FRAY_COMBAT_DEAD) {
        return "dead";
    }
    return words[creature->hp < creature->hp_max ? (int)(4 * creature->hp / creature->hp_max) : 4];
}

const char *const *look_states(const struct request *request, const fray_creature *creature)
{
    static const struct {
        uint32_t flag;
        const char *word;
    } states[] = {
        {FRAY_IS_HIDDEN, "hidden"}, {FRAY_IS_FEARED, "feared"}, {FRAY_IS_PROTECTED, "protected"}};
    const size_t total = sizeof states / sizeof *states;
    const char **words = arena_take(request->scratch, total + 1, sizeof *words);
    size_t count = 0;
    for (size_t i = 0; i < total; i++) {
        if ((creature->flags & states[i].flag) != 0) {
            words[count++] = states[i].word;
        }
    }
    words[count] = NULL;
    return words;
}

/* What an NPC can do for the player. */
static void add_services(const struct request *request, fray_entity entity,
                         const fray_creature *creature)
{
    static const char *const marks[] = {[FRAY_MARK_NONE] = "",
                                        [FRAY_MARK_OFFER] = ", has a quest for you",
                                        [FRAY_MARK_REWARD] = ", has your reward"};
    const fray_creature_def *def = creature_definition(request->world, creature);
    prose_add(request->reply, PROSE_DETAIL, "%s%s%s",
              (creature->flags & FRAY_HAS_DIALOGUE) != 0 ? ", will talk" : "",
              def != NULL && def->shop != NULL ? ", keeps a shop" : "",
              def != NULL && def->bank ? ", keeps a bank" : "");
    prose_add(request->reply, PROSE_WARNING, "%s",
              marks[fray_creature_quest_mark(request->world, entity, request->player->entity)]);
}

static void list_creature(const struct request *request, fray_entity entity)
{
    fray_creature creature = creature_of(request->world, entity);
    glyph shown = glyph_of(request, entity, &creature);
    prose_add(request->reply, shown.tone, " %c %s", shown.symbol, creature.name);
    look_add_distance(request, creature.position);
    if (creature.hp < creature.hp_max) {
        prose_add(request->reply, PROSE_DETAIL, ", %s", health_of(&creature));
    }
    for (const char *const *state = look_states(request, &creature); *state != NULL; state++) {
        prose_add(request->reply, PROSE_DETAIL, ", %s", *state);
    }
    if (creature.target.id != 0) {
        bool is_on_player = creature.target.id == request->player->entity.id;
        prose_add(request->reply, PROSE_WARNING, ", fighting %s",
                  is_on_player ? "you" : look_name(request, creature.target));
    }
    if (creature.combat == FRAY_COMBAT_OUT) {
        add_services(request, entity, &creature);
    }
    buffer_add_text(request->reply, "\n");
}

static void list_creatures(const struct request *request, const fray_entity *nearby, size_t count)
{
    size_t listed = 0;
    for (; listed < count && listed < MAX_LISTED; listed++) {
        fray_point at = creature_of(request->world, nearby[listed]).position;
        if (fray_world_distance(request->world, request->self.position, at) >
            TEXT_VIEW_DISTANCE + 2) {
            break;
        }
        list_creature(request, nearby[listed]);
    }
    if (listed < count) {
        prose_line(request->reply, PROSE_DETAIL, "   %zu further off", count - listed);
    }
}

void look_around(const struct request *request)
{
    size_t count = 0;
    const fray_entity *nearby = request_nearby(request, &count);
    size_t area_count = 0;
    const fray_lasting_area *areas = visible_areas(request, &area_count);
    text_map map = draw_ground(request);
    for (size_t i = 0; i < area_count; i++) {
        draw_area(request, &map, &areas[i]);
    }
    for (size_t i = count; i-- > 0;) {
        draw_creature(request, &map, nearby[i]);
    }
    map.cells[map.down][map.across] = (glyph){'@', PROSE_TITLE};

    double hour = fray_world_hour(request->world);
    prose_add(request->reply, PROSE_TITLE, "%s",
              fray_defs_name(request->defs, FRAY_KIND_ZONE, fray_world_zone(request->world)));
    prose_line(request->reply, PROSE_DETAIL, " (%d, %d) %02d:%02d", (int)request->self.position.x,
               (int)request->self.position.y, (int)hour, (int)(hour * 60) % 60);
    add_map(request, &map);
    list_creatures(request, nearby, count);
    doors_list(request);
    for (size_t i = 0; i < area_count && i < MAX_LISTED; i++) {
        list_area(request, &areas[i]);
    }
}

static void list_exits(const struct request *request)
{
    const fray_zone_def *def = zone_def(request);
    for (size_t i = 0; i < def->warp_count && i < MAX_EXITS; i++) {
        prose_add(request->reply, PROSE_WARNING, " > to %s",
                  walk_exit_name(request, &def->warps[i]));
        look_add_distance(request, walk_exit_point(&def->warps[i]));
        buffer_add_text(request->reply, "\n");
    }
}

static void add_description(const struct request *request, const char *description)
{
    if (description != NULL && description[0] != '\0') {
        prose_line(request->reply, PROSE_PLAIN, "%s",
                   look_capitalised(request, request_fill(request, description)));
    }
}

static void look_at_creature(const struct request *request, fray_entity entity)
{
    fray_creature creature = creature_of(request->world, entity);
    const fray_creature_def *def = creature_definition(request->world, &creature);
    list_creature(request, entity);
    add_description(request, def == NULL ? NULL : def->description);
    if (creature.combat != FRAY_COMBAT_DEAD) {
        prose_line(request->reply, PROSE_PLAIN, "%s is %s, and looks %s and %s (HP: %u/%u).",
                   look_capitalised(request, look_name(request, entity)),
                   fray_posture_name(creature.posture), fray_emotion_name(creature.emotion),
                   health_of(&creature), scene_points_up(creature.hp),
                   scene_points_up(creature.hp_max));
        if (has_levels(request->defs)) {
            prose_line(request->reply, PROSE_DETAIL, "  Level %d",
                       fray_creature_level(request->world, entity));
        }
        sheet_add_auras(request, entity);
    } else if ((creature.flags & FRAY_HAS_LOOT) != 0 &&
               fray_creature_may_loot(request->world, request->player->entity, entity)) {
        sheet_add_items(request, entity);
    }
}

static bool look_at_item(const struct request *request, const char *name)
{
    size_t count = 0;
    const fray_item_state *items =
        list_items(request->scratch, request->world, request->player->entity, &count);
    struct request trial = request_make(request->zone, request->player, name);
    fray_def item = choice_take_best(&trial, choices_of_items(request, items, count));
    item = item != 0 && trial.arguments[0] == '\0' ? item : shop_find_ware(request, name);
    if (item != 0) {
        prose_add(request->reply, PROSE_TITLE, "%s",
                  fray_defs_name(request->defs, FRAY_KIND_ITEM, item));
        item_add_gear(request, item);
        buffer_add_text(request->reply, "\n");
        add_description(request, fray_defs_item(request->defs, item)->description);
    }
    return item != 0;
}

void look_command(struct request *request)
{
    const char *name = request->arguments + (strncmp(request->arguments, "at ", 3) == 0 ? 3 : 0);
    if (name[0] == '\0') {
        look_around(request);
        list_exits(request);
        add_description(request, zone_def(request)->description);
        return;
    }
    if (request_seek(request, name).id == 0 && look_at_item(request, name)) {
        return;
    }
    fray_entity entity = request_find(request, name);
    if (entity.id != 0) {
        look_at_creature(request, entity);
    }
}
