/* The rig's content, its network and its two loops. */
#include "predict/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WALLS                               \
    "rows = '''\n"                          \
    "..............................\n"      \
    "..............................\n"      \
    "..............................\n"      \
    "..............................\n"      \
    "....######......#.....~~~.....\n"      \
    "....#...........#.....~~~.....\n"      \
    "....#...........#.............\n"      \
    "....#....#......#......#......\n"      \
    "................#.......#.....\n"      \
    "..........###########....#....\n"      \
    "..............................\n"      \
    "..............................\n'''\n" \
    "start = [2.5, 1.5]\n"

static const char content[] =
    "[zone.yard]\n" WALLS "[zone.board]\nmovement = 'tile'\nstep_time = 0.3\n" WALLS
    "[zone.ring]\nwrap = true\n" WALLS "[zone.plain]\nsize = [400, 20]\nstart = [5.5, 10.5]\n"
    "[class.hero]\nabilities = ['strike', 'haste', 'bolt', 'roll', 'blink', 'draw', 'focus']\n"
    "inventory = [{ item = 'tonic', count = 2 }]\ncan_fly = true\n"
    "[resource.rage]\nstart = 50\nregen = -1\n"
    "[class.brute]\nresources = ['rage']\nattributes = { might = 4 }\n"
    "abilities = ['charge', 'gamble']\n"
    "[ability.charge]\ntarget = 'self'\ncost = { rage = '5 * might' }\ncharges = 2\ncooldown = 9\n"
    "effects = [{ type = 'dash', distance = 'might / 2' }]\n"
    "[ability.gamble]\ntarget = 'self'\ncost = { rage = 5 }\n"
    "effects = [{ type = 'restore', resource = 'rage', amount = 'roll(30, 40)' }]\n"
    "[aura.terror]\nduration = 2\neffects = [{ type = 'flee' }]\n"
    "[mob.post]\nhp = 10000\n"
    "[item.tonic]\nability = 'haste'\n"
    "[ability.haste]\ntarget = 'self'\nmp_cost = 10\ncooldown = 5\n"
    "effects = [{ type = 'aura', aura = 'haste' }]\n"
    "[ability.bolt]\nrange = 30\nmp_cost = 30\ncast_time = 1\ncooldown = 2\n"
    "effects = [{ type = 'damage', amount = 1 }]\n"
    "[ability.roll]\ntarget = 'self'\nep_cost = 25\neffects = [{ type = 'dash', distance = 3 }]\n"
    "[ability.blink]\ntarget = 'ground'\nrange = 8\neffects = [{ type = 'teleport' }]\n"
    "[ability.draw]\nrange = 30\nep_cost = 50\ncharge_time = 2\ncooldown = 3\n"
    "effects = [{ type = 'damage', amount = 1 }]\n"
    "[ability.focus]\ntarget = 'self'\nchannel_time = 3\nmp_cost = 20\n"
    "effects = [{ type = 'restore_ep', amount = 5 }]\n"
    "[aura.haste]\nduration = 1.5\neffects = [{ type = 'speed_boost', magnitude = 0.6 }]\n"
    "[aura.boots]\nduration = 2\neffects = [{ type = 'stat', stat = 'speed', add = 2 }]\n"
    "[aura.frost]\nduration = 1.5\ngroup = 'cold'\neffects = [{ type = 'slow', magnitude = 0.5 }]\n"
    "[aura.chill]\nduration = 3\ngroup = 'cold'\neffects = [{ type = 'slow', magnitude = 0.2 }]\n"
    "[aura.daze]\nduration = 2\neffects = [{ type = 'stun' }]\n";

static void start_server(rig *r)
{
    fray_file file = {.path = "world.toml", .data = content, .size = sizeof content - 1};
    fray_source source = fray_source_defaults();
    source.files = &file;
    source.file_count = 1;
    fray_status status = fray_content_load(&source, &r->content);
    fray_content_print(r->content, stderr);
    assert_int_equal(status, FRAY_OK);

    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(r->content);
    def.zone = rig_find(r, FRAY_KIND_ZONE, r->options.zone ? r->options.zone : "yard");
    def.tick_rate = r->options.tick_rate;
    def.first_tick = r->options.first_tick;
    assert_int_equal(fray_world_create(&def, &r->world), FRAY_OK);

    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_CLASS;
    spawn.def = rig_find(r, FRAY_KIND_CLASS, r->options.class_id ? r->options.class_id : "hero");
    spawn.is_player = true;
    assert_int_equal(fray_world_spawn(r->world, &spawn, &r->player), FRAY_OK);
}

static void start_client(rig *r)
{
    const fray_zone_def *zone =
        fray_defs_zone(fray_world_defs(r->world), fray_world_zone(r->world));
    r->def = fray_predictor_defaults();
    r->def.rules = r->rules;
    r->def.rules_size = fray_prediction_rules(r->world, r->rules, sizeof r->rules);
    r->def.tiles = fray_world_tiles(r->world);
    r->def.tile_count = (size_t)zone->width * (size_t)zone->height;
    r->def.last_sequence = r->options.last_sequence;
    assert_true(r->def.rules_size <= sizeof r->rules);
    assert_int_equal(fray_predictor_create(&r->def, &r->predictor), FRAY_OK);
}

rig *rig_create(rig_options options)
{
    rig *r = calloc(1, sizeof *r);
    if (!r) {
        abort();
    }
    r->options = options;
    r->random = options.seed;
    start_server(r);
    start_client(r);
    fray_prediction prediction = {.struct_size = sizeof prediction};
    while (fray_predictor_get(r->predictor, &prediction) != FRAY_OK) {
        rig_run(r, 1);
    }
    r->last_picture = prediction.picture;
    r->largest_picture_step = 0;
    return r;
}

void rig_destroy(rig *r)
{
    fray_predictor_destroy(r->predictor);
    fray_world_destroy(r->world);
    fray_content_destroy(r->content);
    free(r);
}

int rig_roll(rig *r, int limit)
{
    r->random = r->random * 6364136223846793005U + 1442695040888963407U;
    return (int)((r->random >> 33) % (uint64_t)limit);
}

static rig_packet *send_on(rig *r, rig_line *line)
{
    assert_true(line->sent - line->delivered < RIG_MAX_PACKETS);
    rig_packet *packet = &line->packets[line->sent++ % RIG_MAX_PACKETS];
    int jitter = rig_roll(r, r->options.jitter + 1) - r->options.jitter / 2;
    packet->due = r->now + r->options.round_trip / 2 + jitter;
    return packet;
}

static const rig_packet *receive_on(const rig *r, rig_line *line)
{
    const rig_packet *packet = &line->packets[line->delivered % RIG_MAX_PACKETS];
    if (line->delivered == line->sent || packet->due > r->now || line->stalled_until > r->now) {
        return NULL;
    }
    line->delivered++;
    return packet;
}

void rig_submit(rig *r, fray_order order)
{
    assert_int_equal(fray_world_submit(r->world, &order), FRAY_OK);
}

static void submit_input(rig *r, const fray_input *input)
{
    /* As the protocol carries it. */
    fray_point direction = {(float)input->direction.x, (float)input->direction.y};
    rig_submit(r, (fray_order){.type = FRAY_ORDER_INPUT,
                               .flags = input->sprint ? FRAY_ORDER_SPRINT : 0,
                               .sequence = input->sequence,
                               .actor = r->player,
                               .point = direction});
    for (size_t i = 0; i < input->order_count; i++) {
        fray_order order = input->orders[i];
        order.actor = r->player;
        order.sequence = input->sequence;
        order.flags |= FRAY_ORDER_WITH_INPUT;
        rig_submit(r, order);
    }
}

static void run_server(rig *r)
{
    for (const rig_packet *packet; (packet = receive_on(r, &r->up));) {
        submit_input(r, &packet->input);
    }
    if (r->now * fray_world_tick_rate(r->world) >= 1000 * r->ticks) {
        r->ticks++;
        assert_int_equal(fray_world_step(r->world), FRAY_OK);
        rig_packet *packet = send_on(r, &r->down);
        packet->size =
            fray_prediction_capture(r->world, r->player, packet->capture, sizeof packet->capture);
        r->largest_capture = packet->size > r->largest_capture ? packet->size : r->largest_capture;
    }
}

static void run_frame(rig *r)
{
    fray_predictor_advance(r->predictor, RIG_FRAME / 1000.0);
    for (fray_input input; fray_predictor_next_input(r->predictor, &input);) {
        send_on(r, &r->up)->input = input;
    }
    fray_prediction prediction = {.struct_size = sizeof prediction};
    if (fray_predictor_get(r->predictor, &prediction) == FRAY_OK) {
        double step = rig_distance(r, r->last_picture, prediction.picture);
        r->largest_picture_step = step > r->largest_picture_step ? step : r->largest_picture_step;
        r->last_picture = prediction.picture;
    }
}

void rig_run(rig *r, int milliseconds)
{
    for (int end = r->now + milliseconds; r->now < end; r->now++) {
        run_server(r);
        for (const rig_packet *packet; (packet = receive_on(r, &r->down));) {
            assert_int_equal(fray_predictor_reconcile(r->predictor, packet->capture, packet->size),
                             FRAY_OK);
        }
        if (r->now % RIG_FRAME == 0) {
            run_frame(r);
        }
    }
}

void rig_steer(rig *r, double x, double y, bool sprint)
{
    assert_int_equal(fray_predictor_steer(r->predictor, (fray_point){x, y}, sprint), FRAY_OK);
}

void rig_cast(rig *r, const char *ability)
{
    fray_order order = {.type = FRAY_ORDER_CAST, .def = rig_find(r, FRAY_KIND_ABILITY, ability)};
    assert_int_equal(fray_predictor_order(r->predictor, &order), FRAY_OK);
}

void rig_apply_aura(rig *r, const char *aura)
{
    rig_submit(r, (fray_order){.type = FRAY_ORDER_APPLY_AURA,
                               .target = r->player,
                               .def = rig_find(r, FRAY_KIND_AURA, aura)});
}

fray_def rig_find(const rig *r, fray_kind kind, const char *id)
{
    fray_def def = fray_defs_find(fray_content_defs(r->content), kind, id);
    assert_int_not_equal(def, 0);
    return def;
}

fray_prediction rig_prediction(const rig *r)
{
    fray_prediction prediction = {.struct_size = sizeof prediction};
    assert_int_equal(fray_predictor_get(r->predictor, &prediction), FRAY_OK);
    return prediction;
}

fray_creature rig_server_state(const rig *r)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    assert_int_equal(fray_creature_get(r->world, r->player, &creature), FRAY_OK);
    return creature;
}

double rig_distance(const rig *r, fray_point a, fray_point b)
{
    return fray_world_distance(r->world, a, b);
}

void rig_assert_near(double actual, double expected, double slack, const char *file, int line)
{
    if (!(actual >= expected - slack && actual <= expected + slack)) {
        print_error("%g is not within %g of %g\n", actual, slack, expected);
        _fail(file, line);
    }
}
