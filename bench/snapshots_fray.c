/* A real world's snapshots, written as the server writes them and read as a bot reads them. */
#include "snapshots.h"

#include "fray/client.h"
#include "fray/content.h"
#include "fray/fray.h"
#include "memory/cache.h"
#include "net/catalog.h"
#include "net/lists.h"
#include "net/messages.h"
#include "net/snapshot.h"
#include "server/server.h"

#include <math.h>
#include <stdlib.h>

/* In tiles. All in a pen see each other, and nobody in another. */
enum {
    PEN_RADIUS = 12,
    PEN_SPACING = 64
};

#define TURN_CHANCE 0.025
#define HURT_SHARE 0.05

typedef struct walker {
    fray_entity entity;
    fray_point pen; /* its centre */
    fray_point at;
    double heading;
} walker;

/* The first SNAPSHOTS_CLIENTS walkers have clients, and the first one's is decoded. */
typedef struct crowd {
    snapshots_load load;
    double view_distance;
    size_t pens_across;
    int32_t side;
    fray_content *content;
    fray_world *world;
    walker *walkers;
    uint64_t random;
    struct scene scene;
    struct workspace work;
    snapshot_stream streams[SNAPSHOTS_CLIENTS];
    fray_entity viewers[SNAPSHOTS_CLIENTS];
    buffer message, unread;
    fray_client *client;
} crowd;

typedef struct totals {
    size_t bytes, sightings, entries;
} totals;

/* Moving views roam a torus of the size that puts as many in a view as a pen holds. */
static void create_world(crowd *all)
{
    double pens = (double)all->load.entities / SNAPSHOTS_SEEN;
    all->pens_across = (size_t)ceil(sqrt(pens));
    all->side = all->load.views_move ? (int32_t)(sqrt(pens * M_PI) * (all->view_distance + 1))
                                     : (int32_t)all->pens_across * PEN_SPACING;
    char text[256];
    int size = snprintf(text, sizeof text,
                        "[class.walker]\nhp = 10000\nhp_regen = 0\nabilities = ['strike']\n"
                        "[zone.plain]\nsize = [%d, %d]\nwrap = %s\n",
                        all->side, all->side, all->load.views_move ? "true" : "false");
    fray_source source = fray_source_defaults();
    source.files = &(fray_file){.path = "plain.toml", .data = text, .size = (size_t)size};
    source.file_count = 1;
    bench_require(fray_content_load(&source, &all->content) == FRAY_OK, "cannot load the content");
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(all->content);
    bench_require(fray_world_create(&def, &all->world) == FRAY_OK, "cannot create the world");
}

static void add_walker(crowd *all, size_t number)
{
    walker *one = &all->walkers[number];
    size_t pen = number % (all->load.entities / SNAPSHOTS_SEEN);
    size_t row = pen / all->pens_across;
    one->pen = (fray_point){((double)(pen % all->pens_across) + 0.5) * PEN_SPACING,
                            ((double)row + 0.5) * PEN_SPACING};
    one->heading = 2 * M_PI * bench_random(&all->random);
    double x = bench_random(&all->random);
    double y = bench_random(&all->random);
    one->at = all->load.views_move ? (fray_point){x * all->side, y * all->side}
                                   : (fray_point){one->pen.x + (x - 0.5) * PEN_RADIUS,
                                                  one->pen.y + (y - 0.5) * PEN_RADIUS};
    fray_spawn arrival = fray_spawn_defaults();
    arrival.kind = FRAY_KIND_CLASS;
    arrival.def = fray_defs_find(fray_world_defs(all->world), FRAY_KIND_CLASS, "walker");
    arrival.is_player = true;
    arrival.at = &one->at;
    bench_require(fray_world_spawn(all->world, &arrival, &one->entity) == FRAY_OK, "cannot spawn");
    if (number < SNAPSHOTS_CLIENTS) {
        all->streams[number] = snapshot_open(one->entity, all->view_distance);
        all->viewers[number] = one->entity;
        /* As the browser does. */
        all->streams[number].own.predicts = true;
        all->streams[number].reads_repeated_moves = true;
    }
}

static void submit(crowd *all, fray_order order)
{
    bench_require(fray_world_submit(all->world, &order) == FRAY_OK, "an order was not accepted");
}

static void steer(crowd *all, walker *one)
{
    fray_point home = {one->pen.x - one->at.x, one->pen.y - one->at.y};
    if (!all->load.views_move && hypot(home.x, home.y) > PEN_RADIUS) {
        one->heading = atan2(home.y, home.x) + 2 * bench_random(&all->random) - 1;
    } else if (bench_random(&all->random) < TURN_CHANCE) {
        one->heading = 2 * M_PI * bench_random(&all->random);
    }
    submit(all, (fray_order){.type = FRAY_ORDER_INPUT,
                             .actor = one->entity,
                             .sequence = (uint32_t)fray_world_tick(all->world) + 1,
                             .point = {cos(one->heading), sin(one->heading)}});
    if (bench_random(&all->random) < HURT_SHARE) {
        submit(all, (fray_order){.type = FRAY_ORDER_DAMAGE,
                                 .target = one->entity,
                                 .amount = 10,
                                 .value = FRAY_DAMAGE_TRUE});
    }
}

static void step(crowd *all)
{
    for (size_t i = 0; i < all->load.entities; i++) {
        steer(all, &all->walkers[i]);
    }
    bench_require(fray_world_step(all->world) == FRAY_OK, "a step failed");
    for (walker *one = all->walkers; one < all->walkers + all->load.entities; one++) {
        fray_point at = creature_of(all->world, one->entity).position;
        bench_require(at.x != one->at.x || at.y != one->at.y, "an entity stood still");
        one->at = at;
    }
}

static snapshot_stream *stream_in_turn(crowd *all, size_t turn)
{
    return &all->streams[all->scene.viewers.indexes[turn % SNAPSHOTS_CLIENTS]];
}

/* Returns the CPU seconds that it took. The first client's message is kept. */
static double write_snapshots(crowd *all, totals *sums)
{
    double start = bench_clock();
    scene_read_around(&all->scene, all->world, all->viewers, SNAPSHOTS_CLIENTS,
                      view_outer_distance(all->view_distance));
    for (size_t turn = 0; turn < SNAPSHOTS_CLIENTS; turn++) {
        snapshot_stream *stream = stream_in_turn(all, turn);
        buffer *out = stream == all->streams ? &all->message : &all->unread;
        out->size = 0;
        snapshot_prefetch(stream_in_turn(all, turn + 1));
        cache_prefetch(stream_in_turn(all, turn + 2), sizeof *stream);
        snapshot_write(stream, &all->scene, &all->work, out);
        sums->bytes += out->size;
        sums->entries += all->work.entered_count;
    }
    return bench_clock() - start;
}

static void count_views(const crowd *all, totals *sums)
{
    for (size_t i = 0; i < SNAPSHOTS_CLIENTS; i++) {
        const struct view *around = &all->streams[i].view;
        for (size_t slot = 0; slot < around->slot_count; slot++) {
            sums->sightings += view_index_in(around, slot) != VIEW_FREE;
        }
    }
}

static void decode(crowd *all)
{
    bench_require(fray_client_receive(all->client, all->message.data, all->message.size) == FRAY_OK,
                  "a message does not decode");
    all->message.size = 0;
}

static void connect_client(crowd *all)
{
    fray_client_def def = fray_client_defaults();
    def.is_load_test = true;
    bench_require(fray_client_create(&def, &all->client) == FRAY_OK &&
                      fray_client_opened(all->client) == FRAY_OK,
                  "cannot create a client");
    Fray__Joined joined = FRAY__JOINED__INIT;
    message_write(&all->message, &joined.base);
    decode(all);
    buffer ground = {0};
    catalog_write_ground(&ground, all->world);
    catalog_write_zone(&all->message, all->world, &ground, all->walkers[0].entity,
                       all->view_distance);
    decode(all);
    buffer_free(&ground);
}

static void verify(const crowd *all, const walker *one)
{
    fray_creature seen = FRAY_CREATURE_INIT;
    double distance = fray_world_distance(all->world, all->walkers[0].at, one->at);
    if (fray_client_creature(all->client, one->entity, &seen) != FRAY_OK) {
        bench_require(distance > all->view_distance - 0.1, "the client lacks an entity in view");
        return;
    }
    double error = fray_world_distance(all->world, seen.position, one->at);
    bench_require(distance < all->view_distance + 2.1, "the client has an entity out of view");
    bench_require(error < 1.5 / SCENE_UNITS_PER_TILE &&
                      seen.hp == ceil(creature_of(all->world, one->entity).hp),
                  "the client's copy differs from the world");
}

static double run_tick(crowd *all, totals *sums)
{
    step(all);
    double seconds = write_snapshots(all, sums);
    count_views(all, sums);
    decode(all);
    for (size_t i = 0; i < all->load.entities; i++) {
        verify(all, &all->walkers[i]);
    }
    return seconds;
}

static snapshots_result measure(crowd *all)
{
    size_t ticks = all->load.timed_ticks;
    double *times = bench_allocate(ticks, sizeof(double));
    totals sums = {0};
    for (size_t tick = 0; tick < all->load.warm_up_ticks; tick++) {
        run_tick(all, &(totals){0});
    }
    for (size_t tick = 0; tick < ticks; tick++) {
        times[tick] = run_tick(all, &sums);
    }
    double median = bench_percentile(times, ticks, 0.5);
    free(times);
    size_t views = ticks * SNAPSHOTS_CLIENTS;
    bench_require(all->load.views_move ||
                      (sums.entries == 0 && sums.sightings == views * SNAPSHOTS_SEEN),
                  "the fixed views changed");
    return (snapshots_result){
        .nanoseconds = 1e9 * median * (double)ticks / (double)sums.sightings,
        .bytes = (double)sums.bytes / (double)sums.sightings,
        .seen = (double)sums.sightings / (double)views,
        .entries = (double)sums.entries / (double)views,
    };
}

static void free_crowd(crowd *all)
{
    for (size_t i = 0; i < SNAPSHOTS_CLIENTS; i++) {
        snapshot_close(&all->streams[i]);
    }
    scene_free(&all->scene);
    workspace_free(&all->work);
    buffer_free(&all->message);
    buffer_free(&all->unread);
    fray_client_destroy(all->client);
    fray_world_destroy(all->world);
    fray_content_destroy(all->content);
    free(all->walkers);
    free(all);
}

snapshots_result snapshots_run_fray(snapshots_load load)
{
    crowd *all = bench_allocate(1, sizeof *all);
    all->load = load;
    all->view_distance = server_defaults().view_distance;
    all->walkers = bench_allocate(load.entities, sizeof(walker));
    all->random = 3;
    create_world(all);
    for (size_t i = 0; i < load.entities; i++) {
        add_walker(all, i);
    }
    connect_client(all);
    snapshots_result result = measure(all);
    free_crowd(all);
    return result;
}
