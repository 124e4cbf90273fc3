/* Each pack function is next to its unpack function, so that a new member is added to both. */
#include "record/convert.h"

#include "net/wire.h"

#include <string.h>
#include <time.h>

static Fray__Text *pack_text(arena *scratch, const char *value)
{
    if (value == NULL) {
        return NULL;
    }
    Fray__Text *text = arena_message(scratch, &fray__text__descriptor);
    text->value = wire_text(value);
    return text;
}

static const char *unpack_text(const Fray__Text *text)
{
    return text == NULL ? NULL : text->value;
}

Fray__Heading convert_pack_heading(const fray_world_def *def, const fray_world *world)
{
    fray_host host = def->host != NULL ? *def->host : fray_host_defaults();
    Fray__Heading heading = FRAY__HEADING__INIT;
    heading.simulation_version = fray_simulation_version();
    heading.release = wire_text(fray_version());
    heading.start_time = time(NULL);
    heading.zone_id = wire_text(fray_defs_id(def->defs, FRAY_KIND_ZONE, fray_world_zone(world)));
    heading.seed = def->seed;
    heading.tick_rate = (uint32_t)fray_world_tick_rate(world);
    heading.first_tick = def->first_tick;
    heading.start_hour = def->start_hour;
    heading.capacity = def->capacity;
    heading.keep_awake = def->keep_awake;
    heading.resolves_attacks = host.resolve_attack != NULL;
    heading.resolves_drops = host.resolve_drops != NULL;
    heading.allows_actions = host.allow_action != NULL;
    heading.runs_actions = host.run_action != NULL;
    heading.answers_sight = host.can_see != NULL;
    heading.answers_reach = host.can_reach != NULL;
    heading.picks_targets = host.pick_target != NULL;
    heading.picks_abilities = host.pick_ability != NULL;
    return heading;
}

fray_world_def convert_unpack_heading(const Fray__Heading *heading, const fray_defs *defs)
{
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    def.zone = fray_defs_find(defs, FRAY_KIND_ZONE, heading->zone_id);
    def.seed = heading->seed;
    def.tick_rate = (int32_t)heading->tick_rate;
    def.first_tick = heading->first_tick;
    def.start_hour = heading->start_hour;
    def.capacity = heading->capacity;
    def.keep_awake = heading->keep_awake;
    return def;
}

Fray__Content convert_pack_content(arena *scratch, const fray_source *source,
                                   const fray_content *content)
{
    Fray__Content packed = FRAY__CONTENT__INIT;
    const fray_file *files = fray_content_files(content, &packed.n_files);
    packed.path = pack_text(scratch, source->path);
    packed.overrides = (char **)source->overrides;
    packed.n_overrides = source->override_count;
    packed.files = arena_messages(scratch, &fray__content_file__descriptor, packed.n_files);
    for (size_t i = 0; i < packed.n_files; i++) {
        packed.files[i]->path = wire_text(files[i].path);
        packed.files[i]->data = (ProtobufCBinaryData){files[i].size, (uint8_t *)files[i].data};
    }
    return packed;
}

fray_source convert_unpack_content(arena *scratch, const Fray__Content *content)
{
    fray_file *files = arena_take(scratch, content->n_files, sizeof *files);
    for (size_t i = 0; i < content->n_files; i++) {
        const Fray__ContentFile *file = content->files[i];
        files[i] = (fray_file){file->path, (const char *)file->data.data, file->data.len};
    }
    fray_source source = fray_source_defaults();
    source.path = unpack_text(content->path);
    source.overrides = (const char *const *)content->overrides;
    source.override_count = content->n_overrides;
    source.files = files;
    source.file_count = content->n_files;
    return source;
}

Fray__WorldOrder convert_pack_order(arena *scratch, const fray_order *order)
{
    Fray__WorldOrder packed = FRAY__WORLD_ORDER__INIT;
    packed.type = order->type;
    packed.id = order->id;
    packed.flags = order->flags;
    packed.sequence = order->sequence;
    packed.actor = order->actor.id;
    packed.target = order->target.id;
    packed.x = order->point.x;
    packed.y = order->point.y;
    packed.height = order->height;
    packed.facing_x = order->facing_x;
    packed.facing_y = order->facing_y;
    packed.amount = order->amount;
    packed.value = order->value;
    packed.def = order->def;
    packed.name = pack_text(scratch, order->name);
    return packed;
}

fray_order convert_unpack_order(const Fray__WorldOrder *order)
{
    return (fray_order){
        .type = (fray_order_type)order->type,
        .id = order->id,
        .flags = order->flags,
        .sequence = order->sequence,
        .actor = {order->actor},
        .target = {order->target},
        .point = {order->x, order->y},
        .height = order->height,
        .facing_x = order->facing_x,
        .facing_y = order->facing_y,
        .amount = order->amount,
        .value = order->value,
        .def = order->def,
        .name = unpack_text(order->name),
    };
}

enum {
    NUMBERS_PER_PLACEMENT = 5
};

Fray__Placements convert_pack_placements(arena *scratch, const fray_placement *placements,
                                         size_t count)
{
    Fray__Placements packed = FRAY__PLACEMENTS__INIT;
    packed.n_entities = packed.n_flags = count;
    packed.n_numbers = NUMBERS_PER_PLACEMENT * count;
    packed.entities = arena_take(scratch, count, sizeof *packed.entities);
    packed.flags = arena_take(scratch, count, sizeof *packed.flags);
    packed.numbers = arena_take(scratch, packed.n_numbers, sizeof *packed.numbers);
    for (size_t i = 0; i < count; i++) {
        const fray_placement *at = &placements[i];
        const float numbers[NUMBERS_PER_PLACEMENT] = {at->x, at->y, at->height, at->facing_x,
                                                      at->facing_y};
        packed.entities[i] = at->entity.id;
        packed.flags[i] = at->flags;
        memcpy(&packed.numbers[NUMBERS_PER_PLACEMENT * i], numbers, sizeof numbers);
    }
    return packed;
}

const fray_placement *convert_unpack_placements(arena *scratch, const Fray__Placements *packed)
{
    size_t count = packed->n_entities;
    if (packed->n_flags != count || packed->n_numbers != NUMBERS_PER_PLACEMENT * count) {
        return NULL;
    }
    fray_placement *placements = arena_take(scratch, count, sizeof *placements);
    for (size_t i = 0; i < count; i++) {
        const float *n = &packed->numbers[NUMBERS_PER_PLACEMENT * i];
        placements[i] =
            (fray_placement){{packed->entities[i]}, n[0], n[1], n[2], n[3], n[4], packed->flags[i]};
    }
    return placements;
}

static void pack_places(arena *scratch, const fray_spawn *spawn, Fray__Arrival *arrival)
{
    if (spawn->at != NULL) {
        arrival->at = arena_message(scratch, &fray__point__descriptor);
        arrival->at->x = spawn->at->x;
        arrival->at->y = spawn->at->y;
    }
    if (spawn->home != NULL) {
        arrival->home = arena_message(scratch, &fray__region__descriptor);
        arrival->home->x_min = spawn->home->x_min;
        arrival->home->y_min = spawn->home->y_min;
        arrival->home->x_max = spawn->home->x_max;
        arrival->home->y_max = spawn->home->y_max;
    }
    arrival->height = spawn->height;
    if (spawn->home_3d != NULL) {
        Fray__Region *home = arena_message(scratch, &fray__region__descriptor);
        home->x_min = spawn->home_3d->x_min;
        home->y_min = spawn->home_3d->y_min;
        home->x_max = spawn->home_3d->x_max;
        home->y_max = spawn->home_3d->y_max;
        home->height_min = spawn->home_3d->height_min;
        home->height_max = spawn->home_3d->height_max;
        arrival->home_3d = home;
    }
}

static void unpack_places(arena *scratch, const Fray__Arrival *arrival, fray_spawn *spawn)
{
    if (arrival->at != NULL) {
        fray_point *at = arena_take(scratch, 1, sizeof *at);
        *at = (fray_point){arrival->at->x, arrival->at->y};
        spawn->at = at;
    }
    if (arrival->home != NULL) {
        fray_rect *home = arena_take(scratch, 1, sizeof *home);
        *home = (fray_rect){.x_min = arrival->home->x_min,
                            .y_min = arrival->home->y_min,
                            .x_max = arrival->home->x_max,
                            .y_max = arrival->home->y_max};
        spawn->home = home;
    }
    spawn->height = arrival->height;
    if (arrival->home_3d != NULL) {
        const Fray__Region *packed = arrival->home_3d;
        fray_rect_3d *home = arena_take(scratch, 1, sizeof *home);
        *home = (fray_rect_3d){packed->x_min, packed->y_min,      packed->x_max,
                               packed->y_max, packed->height_min, packed->height_max};
        spawn->home_3d = home;
    }
}

Fray__Arrival convert_pack_arrival(arena *scratch, const fray_spawn *spawn)
{
    Fray__Arrival arrival = FRAY__ARRIVAL__INIT;
    arrival.kind = spawn->kind;
    arrival.def = spawn->def;
    arrival.is_player = spawn->is_player;
    arrival.name = pack_text(scratch, spawn->name);
    arrival.owner = spawn->owner.id;
    arrival.stance = spawn->stance;
    arrival.group = pack_text(scratch, spawn->group);
    arrival.role = spawn->role;
    arrival.absence = spawn->absence;
    arrival.character.data = (uint8_t *)spawn->character;
    arrival.character.len = spawn->character != NULL ? spawn->character_size : 0;
    pack_places(scratch, spawn, &arrival);
    return arrival;
}

fray_spawn convert_unpack_arrival(arena *scratch, const Fray__Arrival *arrival)
{
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = (fray_kind)arrival->kind;
    spawn.def = arrival->def;
    spawn.is_player = arrival->is_player;
    spawn.name = unpack_text(arrival->name);
    spawn.owner.id = arrival->owner;
    spawn.stance = (fray_stance)arrival->stance;
    spawn.group = unpack_text(arrival->group);
    spawn.role = (fray_role)arrival->role;
    spawn.absence = arrival->absence;
    spawn.character = arrival->character.len > 0 ? arrival->character.data : NULL;
    spawn.character_size = arrival->character.len;
    unpack_places(scratch, arrival, &spawn);
    return spawn;
}

Fray__AttackAnswer convert_pack_attack(arena *scratch, const fray_attack *attack)
{
    Fray__AttackAnswer answer = FRAY__ATTACK_ANSWER__INIT;
    answer.amount = attack->amount;
    answer.damage_type = attack->damage_type;
    answer.hits = attack->hits;
    answer.is_critical = attack->is_critical;
    answer.sound = pack_text(scratch, attack->sound);
    answer.graphic = pack_text(scratch, attack->graphic);
    return answer;
}

void convert_unpack_attack(const Fray__AttackAnswer *answer, fray_attack *attack)
{
    attack->amount = answer->amount;
    attack->damage_type = (fray_damage_type)answer->damage_type;
    attack->hits = answer->hits;
    attack->is_critical = answer->is_critical;
    attack->sound = unpack_text(answer->sound);
    attack->graphic = unpack_text(answer->graphic);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

Fray__DropsAnswer convert_pack_drops(arena *scratch, const fray_drops *drops)
{
    Fray__DropsAnswer answer = FRAY__DROPS_ANSWER__INIT;
    answer.n_items = least(drops->count, FRAY_MAX_DROPS);
    answer.n_counts = answer.n_items;
    answer.items = arena_take(scratch, answer.n_items, sizeof *answer.items);
    answer.counts = arena_take(scratch, answer.n_counts, sizeof *answer.counts);
    for (size_t i = 0; i < answer.n_items; i++) {
        answer.items[i] = drops->drops[i].item;
        answer.counts[i] = drops->drops[i].count;
    }
    return answer;
}

void convert_unpack_drops(const Fray__DropsAnswer *answer, fray_drops *drops)
{
    drops->count = least(least(answer->n_items, answer->n_counts), FRAY_MAX_DROPS);
    for (size_t i = 0; i < drops->count; i++) {
        drops->drops[i] = (fray_drop){answer->items[i], answer->counts[i]};
    }
}
