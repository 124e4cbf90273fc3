/* Feeds each entry to a new world, as the recorded host did. */
#include "record/replay.h"

#include "memory/heap.h"
#include "record/callback_replayer.h"
#include "record/convert.h"
#include "record/file_reader.h"
#include "record/format.h"

#include <inttypes.h>
#include <string.h>

typedef struct replayer {
    replay_result result;
    Fray__Heading *heading; /* in `kept` */
    fray_content *content;
    fray_content *reloaded; /* until the keyframe that follows it */
    fray_world *world;
    fray_host host;
    callback_replayer answers;
    arena kept, scratch;
} replayer;

__attribute__((format(printf, 2, 3))) static void add_cause(replayer *self, const char *format, ...)
{
    size_t length = strlen(self->result.cause);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->result.cause + length, REPLAY_TEXT_SIZE - length, format, arguments);
    va_end(arguments);
}

static void refuse(replayer *self, const char *cause)
{
    self->result.verdict = REPLAY_UNREADABLE;
    add_cause(self, "%s", cause);
}

static void differ(replayer *self, uint64_t tick, const char *how)
{
    self->result.verdict = REPLAY_DIFFERS;
    self->result.differing_tick = tick;
    add_cause(self, "first differs at tick %" PRIu64 ": %s", tick, how);
}

/* Whatever is wrong between two steps shows in the second. */
static void differ_next(replayer *self, const char *how)
{
    differ(self, fray_world_tick(self->world) + 1, how);
}

static bool check_hash(replayer *self, const fray_world *world, uint64_t recorded,
                       const char *whose)
{
    uint64_t hash = fray_world_hash(world);
    if (hash != recorded) {
        differ(self, fray_world_tick(world), whose);
        add_cause(self, " is %016" PRIx64 ", but %016" PRIx64 " was recorded", hash, recorded);
    }
    return hash == recorded;
}

static fray_world_def world_def_of(const replayer *self)
{
    fray_world_def def = convert_unpack_heading(self->heading, fray_content_defs(self->content));
    def.host = &self->host;
    return def;
}

static void play_heading(replayer *self, const Fray__Entry *entry)
{
    const Fray__Heading *heading = entry->heading;
    if (self->heading != NULL) {
        refuse(self, "is damaged: it has a second heading");
    } else if (heading->simulation_version != fray_simulation_version()) {
        self->result.verdict = REPLAY_OTHER_VERSION;
        add_cause(self, "cannot be verified: Fray %s recorded it with simulation version %" PRIu32,
                  heading->release, heading->simulation_version);
        add_cause(self, ", and this release has %" PRIu32, fray_simulation_version());
    } else {
        self->heading = arena_take(&self->kept, 1, sizeof *heading);
        *self->heading = *heading;
        size_t size = strlen(heading->zone_id) + 1;
        self->heading->zone_id = memcpy(arena_take(&self->kept, size, 1), heading->zone_id, size);
        self->host = callback_replayer_host(&self->answers, heading);
        self->result.tick_rate = heading->tick_rate;
        self->result.last_tick = heading->first_tick;
    }
}

static void refuse_content(replayer *self, const fray_content *content, fray_status status)
{
    refuse(self, "has content that does not load: ");
    const fray_diagnostic *problem = NULL;
    for (size_t i = 0; (problem = fray_content_diagnostic(content, i)) != NULL; i++) {
        if (problem->severity == FRAY_SEVERITY_ERROR) {
            add_cause(self, "%s:%" PRIu32 ": %s", problem->place.file, problem->place.line,
                      problem->message);
            return;
        }
    }
    add_cause(self, "%s", fray_status_name(status));
}

static void create_world(replayer *self)
{
    fray_world_def def = world_def_of(self);
    fray_status status =
        def.zone != 0 ? fray_world_create(&def, &self->world) : FRAY_ERROR_NOT_FOUND;
    if (status != FRAY_OK) {
        refuse(self, "describes a world that cannot be made: ");
        add_cause(self, "%s", fray_status_name(status));
    }
}

static void play_content(replayer *self, const Fray__Entry *entry)
{
    fray_source source = convert_unpack_content(&self->scratch, entry->content);
    /* Without files, its path would be looked for on this machine's disk. */
    if (source.file_count == 0 || self->reloaded != NULL) {
        refuse(self, "is damaged: it has content that is empty or out of place");
        return;
    }
    fray_content **content = self->content == NULL ? &self->content : &self->reloaded;
    fray_status status = fray_content_load(&source, content);
    if (status != FRAY_OK) {
        refuse_content(self, *content, status);
    } else if (self->world == NULL) {
        create_world(self);
    }
}

/* Once the world has no more need of the former content. */
static void adopt_reloaded(replayer *self)
{
    fray_content_destroy(self->content);
    self->content = self->reloaded;
    self->reloaded = NULL;
    self->result.reloads++;
}

/* Null unless it loads, and has the hash that it should. */
static fray_world *load_keyframe(replayer *self, const Fray__Keyframe *keyframe)
{
    fray_world_def def = world_def_of(self);
    fray_world *world = NULL;
    fray_status status = fray_world_load(&def, keyframe->world.data, keyframe->world.len, &world);
    if (status != FRAY_OK) {
        differ(self, keyframe->tick, "its keyframe does not load: ");
        add_cause(self, "%s", fray_status_name(status));
    } else if (!check_hash(self, world, keyframe->hash, "the hash of its keyframe")) {
        fray_world_destroy(world);
        return NULL;
    }
    return world;
}

static void skip_gap(replayer *self, const Fray__Keyframe *keyframe)
{
    self->result.missing_ticks += keyframe->tick - fray_world_tick(self->world);
    fray_world_destroy(self->world);
    if (self->reloaded != NULL) {
        adopt_reloaded(self);
    }
    self->world = load_keyframe(self, keyframe);
}

static void check_keyframe(replayer *self, const Fray__Keyframe *keyframe)
{
    if (self->reloaded != NULL) {
        if (fray_world_reload(self->world, fray_content_defs(self->reloaded)) != FRAY_OK) {
            differ_next(self, "the world cannot take the reloaded content");
            return;
        }
        adopt_reloaded(self);
    }
    if (check_hash(self, self->world, keyframe->hash, "the hash")) {
        fray_world_destroy(load_keyframe(self, keyframe));
    }
}

static void play_keyframe(replayer *self, const Fray__Entry *entry)
{
    if (entry->keyframe->follows_gap) {
        skip_gap(self, entry->keyframe);
    } else {
        check_keyframe(self, entry->keyframe);
    }
    self->result.keyframes += self->result.verdict == REPLAY_MATCHES;
}

static void play_order(replayer *self, const Fray__Entry *entry)
{
    fray_order order = convert_unpack_order(entry->order);
    if (fray_world_submit(self->world, &order) != FRAY_OK) {
        differ_next(self, "the world does not accept an order");
        return;
    }
    self->result.orders++;
}

static void play_placements(replayer *self, const Fray__Entry *entry)
{
    const fray_placement *placements = convert_unpack_placements(&self->scratch, entry->placements);
    if (fray_world_place(self->world, placements, entry->placements->n_entities) != FRAY_OK) {
        differ_next(self, "the world does not accept a placement");
        return;
    }
    self->result.orders += entry->placements->n_entities;
}

static void play_arrival(replayer *self, const Fray__Entry *entry)
{
    fray_spawn spawn = convert_unpack_arrival(&self->scratch, entry->arrival);
    fray_entity entity = {0};
    fray_world_spawn(self->world, &spawn, &entity);
    if (entity.id != entry->arrival->entity) {
        differ_next(self, "a creature does not arrive as it did");
        return;
    }
    self->result.arrivals += entity.id != 0;
}

/* The fields that are compared and described. */
static Fray__Event outline_of(const fray_event *event)
{
    return (Fray__Event){.type = (Fray__EventType)event->type,
                         .source = event->source.id,
                         .target = event->target.id,
                         .amount = (float)event->amount,
                         .value = event->value};
}

static bool is_same_event(const Fray__Event *a, const Fray__Event *b)
{
    return a->type == b->type && a->source == b->source && a->target == b->target &&
           a->amount == b->amount && a->value == b->value;
}

static void describe_event(replayer *self, const Fray__Event *event)
{
    if (event == NULL) {
        add_cause(self, "absent");
        return;
    }
    fray_creature target = FRAY_CREATURE_INIT;
    add_cause(self, "`%s`", fray_event_name((fray_event_type)event->type));
    if (event->amount != 0) {
        add_cause(self, " of %g", (double)event->amount);
    }
    if (fray_creature_get(self->world, (fray_entity){event->target}, &target) == FRAY_OK) {
        add_cause(self, " for %s", target.name);
    }
}

/* A hash says only that something differs. An event may say what. */
static void add_first_odd_event(replayer *self, const Fray__Tick *tick)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(self->world, &count);
    for (size_t i = 0; i < count || i < tick->n_events; i++) {
        Fray__Event now = i < count ? outline_of(&events[i]) : (Fray__Event){0};
        const Fray__Event *then = i < tick->n_events ? tick->events[i] : NULL;
        if (then == NULL || !is_same_event(&now, then)) {
            add_cause(self, "; event %zu is ", i + 1);
            describe_event(self, i < count ? &now : NULL);
            add_cause(self, ", but was ");
            describe_event(self, then);
            return;
        }
    }
}

static void play_tick(replayer *self, const Fray__Entry *entry)
{
    const Fray__Tick *tick = entry->tick;
    if (tick->tick != fray_world_tick(self->world) + 1) {
        differ_next(self, "it is not in the recording");
        return;
    }
    callback_replayer_set_tick(&self->answers, self->world, tick);
    fray_status status = fray_world_step(self->world);
    if (status != FRAY_OK) {
        differ(self, tick->tick, fray_status_name(status));
    } else if (!callback_replayer_matched(&self->answers)) {
        differ(self, tick->tick, "the world asks its host other questions than were answered");
    } else if (!check_hash(self, self->world, tick->hash, "the hash")) {
        add_first_odd_event(self, tick);
    } else {
        self->result.ticks++;
        self->result.last_tick = tick->tick;
        self->result.last_hash = tick->hash;
        self->result.answers += tick->n_answers;
    }
    callback_replayer_set_tick(&self->answers, NULL, NULL);
}

static void play_ending(replayer *self, const Fray__Entry *entry)
{
    self->result.has_ending = true;
    self->result.missing_ticks += entry->ending->tick - fray_world_tick(self->world);
}

static const struct {
    void (*play)(replayer *self, const Fray__Entry *entry);
    bool needs_world;
} kinds[] = {
    [FRAY__ENTRY__BODY_HEADING] = {play_heading, false},
    [FRAY__ENTRY__BODY_CONTENT] = {play_content, false},
    [FRAY__ENTRY__BODY_KEYFRAME] = {play_keyframe, true},
    [FRAY__ENTRY__BODY_ORDER] = {play_order, true},
    [FRAY__ENTRY__BODY_PLACEMENTS] = {play_placements, true},
    [FRAY__ENTRY__BODY_ARRIVAL] = {play_arrival, true},
    [FRAY__ENTRY__BODY_TICK] = {play_tick, true},
    [FRAY__ENTRY__BODY_ENDING] = {play_ending, true},
};

static void play_entry(replayer *self, const Fray__Entry *entry)
{
    size_t kind = entry->body_case;
    if (kind >= COUNT_OF(kinds) || kinds[kind].play == NULL) {
        return;
    }
    if (kinds[kind].needs_world && self->world == NULL) {
        refuse(self, "is damaged: it does not hold its content");
        return;
    }
    kinds[kind].play(self, entry);
    arena_reset(&self->scratch);
}

replay_result replay_verify(const char *path)
{
    replayer self = {0};
    file_reader *entries = file_reader_open(path);
    const Fray__Entry *entry = NULL;
    while (self.result.verdict == REPLAY_MATCHES && (entry = file_reader_next(entries)) != NULL) {
        play_entry(&self, entry);
    }
    if (file_reader_problem(entries) != NULL) {
        refuse(&self, file_reader_problem(entries));
    }
    file_reader_close(entries);
    fray_world_destroy(self.world);
    fray_content_destroy(self.content);
    fray_content_destroy(self.reloaded);
    arena_free(&self.kept);
    arena_free(&self.scratch);
    return self.result;
}
