/* `look`: a text map of the surroundings, a creature, or an item. */
#include "server/mud/commands.h"

#include "narrator/narrator.h"
#include "net/lists.h"

#include <math.h>
#include <string.h>

enum {
    MOST_ACROSS = 12, /* tiles on each side of the player */
    MOST_DOWN = 6,
    MOST_LISTED = 10,
    MOST_EXITS = 6
};

typedef struct glyph {
    char symbol;
    prose_tone tone;
} glyph;

typedef struct chart {
    int across, down;
    glyph cells[2 * MOST_DOWN + 1][2 * MOST_ACROSS + 1];
} chart;

static char *joined(const request *asked, const char *first, const char *second)
{
    char *text = arena_take(asked->scratch, strlen(first) + strlen(second) + 1, 1);
    stpcpy(stpcpy(text, first), second);
    return text;
}

const char *look_name(const request *asked, fray_entity entity)
{
    fray_creature creature = creature_of(asked->world, entity);
    return joined(asked, narrator_article(&creature), creature.name);
}

const char *look_capitalised(const request *asked, const char *text)
{
    char *copy = joined(asked, "", text);
    if (copy[0] >= 'a' && copy[0] <= 'z') {
        copy[0] -= 'a' - 'A';
    }
    return copy;
}

const char *look_bearing(const request *asked, fray_point to)
{
    fray_point offset = fray_world_offset(asked->world, asked->self.position, to);
    long way = lround(atan2(offset.y, offset.x) / (2 * M_PI) * WAY_COUNT);
    return walk_way_name((int)(way + WAY_COUNT) % WAY_COUNT);
}

static void add_whereabouts(const request *asked, fray_point at)
{
    double distance = fray_world_distance(asked->world, asked->self.position, at);
    if (distance < 0.5) {
        prose_add(asked->reply, PROSE_DETAIL, ", here");
    } else {
        prose_add(asked->reply, PROSE_DETAIL, ", %.0f %s", fmax(distance, 1),
                  look_bearing(asked, at));
    }
}

static glyph glyph_of(const request *asked, fray_entity entity, const fray_creature *creature)
{
    if (creature->combat == FRAY_COMBAT_DEAD) {
        return (glyph){(creature->flags & FRAY_HAS_LOOT) != 0 ? '$' : '%', PROSE_WARNING};
    }
    const char *space = strrchr(creature->name, ' ');
    const char *name = space == NULL ? creature->name : space + 1;
    bool is_hostile = fray_creature_is_hostile(asked->world, asked->someone->entity, entity);
    glyph shown = {'?', is_hostile ? PROSE_HARM : PROSE_HELP};
    int small = name[0] | ('a' - 'A');
    if (small >= 'a' && small <= 'z') {
        shown.symbol = (char)((creature->flags & FRAY_IS_PLAYER) != 0 ? small - 'a' + 'A' : small);
    }
    return shown;
}

static const fray_zone_def *zone_def(const request *asked)
{
    return fray_defs_zone(asked->defs, fray_world_zone(asked->world));
}

static glyph ground_at(const request *asked, int x, int y)
{
    static const glyph tiles[] = {{'.', PROSE_DETAIL}, {'#', PROSE_PLAIN}, {'~', PROSE_SPEECH}};
    const fray_zone_def *def = zone_def(asked);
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
    return tiles[fray_world_tile(asked->world, x, y)];
}

static int within(int wanted, int most)
{
    if (wanted < 2) {
        return 2;
    }
    return wanted < most ? wanted : most;
}

static chart chart_ground(const request *asked)
{
    const presence *who = &asked->someone->who;
    /* A tile takes two columns, which makes it about square. */
    chart map = {.across = within((who->columns - 2) / 4, MOST_ACROSS),
                 .down = within((who->rows - 12) / 2, MOST_DOWN)};
    for (int row = 0; row <= 2 * map.down; row++) {
        for (int column = 0; column <= 2 * map.across; column++) {
            map.cells[row][column] =
                ground_at(asked, (int)asked->self.position.x + column - map.across,
                          (int)asked->self.position.y + row - map.down);
        }
    }
    return map;
}

static void chart_creature(const request *asked, chart *map, fray_entity entity)
{
    fray_creature creature = creature_of(asked->world, entity);
    fray_point here = asked->self.position;
    fray_point offset = fray_world_offset(asked->world, here, creature.position);
    int column = (int)floor(here.x + offset.x) - (int)here.x + map->across;
    int row = (int)floor(here.y + offset.y) - (int)here.y + map->down;
    if (column >= 0 && column <= 2 * map->across && row >= 0 && row <= 2 * map->down) {
        map->cells[row][column] = glyph_of(asked, entity, &creature);
    }
}

static void add_chart(const request *asked, const chart *map)
{
    for (int row = 0; row <= 2 * map->down; row++) {
        int end = 2 * map->across + 1;
        while (end > 0 && map->cells[row][end - 1].symbol == ' ') {
            end--;
        }
        for (int column = 0; column < end; column++) {
            glyph cell = map->cells[row][column];
            prose_add(asked->reply, cell.tone, " %c", cell.symbol);
        }
        buffer_add_text(asked->reply, end > 0 ? "\n" : "");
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

static void list_creature(const request *asked, fray_entity entity)
{
    fray_creature creature = creature_of(asked->world, entity);
    glyph shown = glyph_of(asked, entity, &creature);
    prose_add(asked->reply, shown.tone, " %c %s", shown.symbol, creature.name);
    add_whereabouts(asked, creature.position);
    if (creature.hp < creature.hp_max) {
        prose_add(asked->reply, PROSE_DETAIL, ", %s", health_of(&creature));
    }
    if (creature.target.id != 0) {
        bool is_on_player = creature.target.id == asked->someone->entity.id;
        prose_add(asked->reply, PROSE_WARNING, ", fighting %s",
                  is_on_player ? "you" : look_name(asked, creature.target));
    }
    if ((creature.flags & FRAY_HAS_DIALOGUE) != 0 && creature.combat == FRAY_COMBAT_OUT) {
        prose_add(asked->reply, PROSE_DETAIL, ", will talk");
    }
    buffer_add_text(asked->reply, "\n");
}

static void list_creatures(const request *asked, const fray_entity *nearby, size_t count)
{
    size_t listed = 0;
    for (; listed < count && listed < MOST_LISTED; listed++) {
        fray_point at = creature_of(asked->world, nearby[listed]).position;
        if (fray_world_distance(asked->world, asked->self.position, at) > READER_SIGHT + 2) {
            break;
        }
        list_creature(asked, nearby[listed]);
    }
    if (listed < count) {
        prose_line(asked->reply, PROSE_DETAIL, "   %zu further off", count - listed);
    }
}

void look_around(const request *asked)
{
    size_t count = 0;
    const fray_entity *nearby = request_nearby(asked, &count);
    chart map = chart_ground(asked);
    for (size_t i = count; i-- > 0;) {
        chart_creature(asked, &map, nearby[i]);
    }
    map.cells[map.down][map.across] = (glyph){'@', PROSE_TITLE};

    double hour = fray_world_hour(asked->world);
    prose_add(asked->reply, PROSE_TITLE, "%s",
              fray_defs_name(asked->defs, FRAY_KIND_ZONE, fray_world_zone(asked->world)));
    prose_line(asked->reply, PROSE_DETAIL, " (%d, %d) %02d:%02d", (int)asked->self.position.x,
               (int)asked->self.position.y, (int)hour, (int)(hour * 60) % 60);
    add_chart(asked, &map);
    list_creatures(asked, nearby, count);
}

static void list_exits(const request *asked)
{
    const fray_zone_def *def = zone_def(asked);
    for (size_t i = 0; i < def->warp_count && i < MOST_EXITS; i++) {
        prose_add(asked->reply, PROSE_WARNING, " > to %s", walk_exit_name(asked, &def->warps[i]));
        add_whereabouts(asked, walk_exit_point(&def->warps[i]));
        buffer_add_text(asked->reply, "\n");
    }
}

static void add_description(const request *asked, const char *description)
{
    if (description != NULL && description[0] != '\0') {
        prose_line(asked->reply, PROSE_PLAIN, "%s", look_capitalised(asked, description));
    }
}

static void look_at_creature(const request *asked, fray_entity entity)
{
    fray_creature creature = creature_of(asked->world, entity);
    const fray_creature_def *def = creature_definition(asked->world, &creature);
    list_creature(asked, entity);
    add_description(asked, def == NULL ? NULL : def->description);
    if (creature.combat != FRAY_COMBAT_DEAD) {
        prose_line(asked->reply, PROSE_PLAIN, "%s is %s, and looks %s and %s (HP: %u/%u).",
                   look_capitalised(asked, look_name(asked, entity)),
                   fray_posture_name(creature.posture), fray_emotion_name(creature.emotion),
                   health_of(&creature), scene_points_up(creature.hp),
                   scene_points_up(creature.hp_max));
        sheet_add_auras(asked, entity);
    } else if ((creature.flags & FRAY_HAS_LOOT) != 0 &&
               fray_creature_may_loot(asked->world, asked->someone->entity, entity)) {
        sheet_add_items(asked, entity);
    }
}

static bool look_at_item(const request *asked, const char *name)
{
    size_t count = 0;
    const fray_item_state *items =
        list_items(asked->scratch, asked->world, asked->someone->entity, &count);
    for (size_t i = 0; i < count; i++) {
        const char *shown = fray_defs_name(asked->defs, FRAY_KIND_ITEM, items[i].item);
        if (items[i].item != 0 && text_has_word(shown, name)) {
            prose_line(asked->reply, PROSE_TITLE, "%s", shown);
            add_description(asked, fray_defs_item(asked->defs, items[i].item)->description);
            return true;
        }
    }
    return false;
}

void look_command(request *asked)
{
    const char *name = asked->arguments + (strncmp(asked->arguments, "at ", 3) == 0 ? 3 : 0);
    if (name[0] == '\0') {
        look_around(asked);
        list_exits(asked);
        add_description(asked, zone_def(asked)->description);
        return;
    }
    if (request_seek(asked, name).id == 0 && look_at_item(asked, name)) {
        return;
    }
    fray_entity entity = request_find(asked, name);
    if (entity.id != 0) {
        look_at_creature(asked, entity);
    }
}
