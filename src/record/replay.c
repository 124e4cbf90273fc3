/* Gives each entry to a world of its own, as the recorded host once did. */
#include "record/replay.h"

#include "memory/heap.h"
#include "net/records.h"
#include "record/convert.h"
#include "record/format.h"
#include "record/prompter.h"
#include "record/scanner.h"

#include <inttypes.h>
#include <string.h>

typedef struct replayer {
    replay_result result;
    Fray__Heading *heading; /* in `kept` */
    fray_content *content;
    fray_content *reloaded; /* until the keyframe that follows it */
    fray_world *world;
    fray_host host;
    prompter answers;
    arena kept, scratch;
} replayer;

__attribute__((format(printf, 2, 3))) static void add_cause(replayer *p, const char *format, ...)
{
    size_t length = strlen(p->result.cause);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->result.cause + length, REPLAY_TEXT_SIZE - length, format, arguments);
    va_end(arguments);
}

static void refuse(replayer *p, const char *cause)
{
    p->result.verdict = REPLAY_UNREADABLE;
    add_cause(p, "%s", cause);
}

static void differ(replayer *p, uint64_t tick, const char *how)
{
    p->result.verdict = REPLAY_DIFFERS;
    p->result.differing_tick = tick;
    add_cause(p, "first differs at tick %" PRIu64 ": %s", tick, how);
}

/* Whatever is wrong between two steps shows in the second. */
static void differ_next(replayer *p, const char *how)
{
    differ(p, fray_world_tick(p->world) + 1, how);
}

static bool check_hash(replayer *p, const fray_world *world, uint64_t recorded, const char *whose)
{
    uint64_t hash = fray_world_hash(world);
    if (hash != recorded) {
        differ(p, fray_world_tick(world), whose);
        add_cause(p, " is %016" PRIx64 ", but %016" PRIx64 " was recorded", hash, recorded);
    }
    return hash == recorded;
}

static fray_world_def world_def_of(const replayer *p)
{
    fray_world_def def = convert_unpack_heading(p->heading, fray_content_defs(p->content));
    def.host = &p->host;
    return def;
}

static void play_heading(replayer *p, const Fray__Entry *entry)
{
    const Fray__Heading *heading = entry->heading;
    if (p->heading != NULL) {
        refuse(p, "is damaged: it has a second heading");
    } else if (heading->simulation_version != fray_simulation_version()) {
        p->result.verdict = REPLAY_OTHER_VERSION;
        add_cause(p, "cannot be verified: Fray %s recorded it with simulation version %" PRIu32,
                  heading->release, heading->simulation_version);
        add_cause(p, ", and this release has %" PRIu32, fray_simulation_version());
    } else {
        p->heading = arena_take(&p->kept, 1, sizeof *heading);
        *p->heading = *heading;
        size_t size = strlen(heading->zone_id) + 1;
        p->heading->zone_id = memcpy(arena_take(&p->kept, size, 1), heading->zone_id, size);
        p->host = prompter_host(&p->answers, heading);
        p->result.tick_rate = heading->tick_rate;
        p->result.last_tick = heading->first_tick;
    }
}

static void refuse_content(replayer *p, const fray_content *content, fray_status status)
{
    refuse(p, "has content that does not load: ");
    const fray_diagnostic *problem = NULL;
    for (size_t i = 0; (problem = fray_content_diagnostic(content, i)) != NULL; i++) {
        if (problem->severity == FRAY_SEVERITY_ERROR) {
            add_cause(p, "%s:%" PRIu32 ": %s", problem->place.file, problem->place.line,
                      problem->message);
            return;
        }
    }
    add_cause(p, "%s", fray_status_name(status));
}

static void create_world(replayer *p)
{
    fray_world_def def = world_def_of(p);
    fray_status status = def.zone != 0 ? fray_world_create(&def, &p->world) : FRAY_ERROR_NOT_FOUND;
    if (status != FRAY_OK) {
        refuse(p, "describes a world that cannot be made: ");
        add_cause(p, "%s", fray_status_name(status));
    }
}

static void play_content(replayer *p, const Fray__Entry *entry)
{
    fray_source source = convert_unpack_content(&p->scratch, entry->content);
    /* Without files, its path would be looked for on this machine's disk. */
    if (source.file_count == 0 || p->reloaded != NULL) {
        refuse(p, "is damaged: it has content that is empty or out of place");
        return;
    }
    fray_content **content = p->content == NULL ? &p->content : &p->reloaded;
    fray_status status = fray_content_load(&source, content);
    if (status != FRAY_OK) {
        refuse_content(p, *content, status);
    } else if (p->world == NULL) {
        create_world(p);
    }
}

/* Once the world has no more need of the former content. */
static void adopt_reloaded(replayer *p)
{
    fray_content_destroy(p->content);
    p->content = p->reloaded;
    p->reloaded = NULL;
    p->result.reloads++;
}

/* Null unless it loads, and has the hash that it should. */
static fray_world *load_keyframe(replayer *p, const Fray__Keyframe *keyframe)
{
    fray_world_def def = world_def_of(p);
    fray_world *world = NULL;
    fray_status status = fray_world_load(&def, keyframe->world.data, keyframe->world.len, &world);
    if (status != FRAY_OK) {
        differ(p, keyframe->tick, "its keyframe does not load: ");
        add_cause(p, "%s", fray_status_name(status));
    } else if (!check_hash(p, world, keyframe->hash, "the hash of its keyframe")) {
        fray_world_destroy(world);
        return NULL;
    }
    return world;
}

static void leap_gap(replayer *p, const Fray__Keyframe *keyframe)
{
    p->result.missing_ticks += keyframe->tick - fray_world_tick(p->world);
    fray_world_destroy(p->world);
    if (p->reloaded != NULL) {
        adopt_reloaded(p);
    }
    p->world = load_keyframe(p, keyframe);
}

static void check_keyframe(replayer *p, const Fray__Keyframe *keyframe)
{
    if (p->reloaded != NULL) {
        if (fray_world_reload(p->world, fray_content_defs(p->reloaded)) != FRAY_OK) {
            differ_next(p, "the world cannot take the reloaded content");
            return;
        }
        adopt_reloaded(p);
    }
    if (check_hash(p, p->world, keyframe->hash, "the hash")) {
        fray_world_destroy(load_keyframe(p, keyframe));
    }
}

static void play_keyframe(replayer *p, const Fray__Entry *entry)
{
    if (entry->keyframe->follows_gap) {
        leap_gap(p, entry->keyframe);
    } else {
        check_keyframe(p, entry->keyframe);
    }
    p->result.keyframes += p->result.verdict == REPLAY_MATCHES;
}

static void play_order(replayer *p, const Fray__Entry *entry)
{
    fray_order order = convert_unpack_order(entry->order);
    if (fray_world_submit(p->world, &order) != FRAY_OK) {
        differ_next(p, "the world does not accept an order");
        return;
    }
    p->result.orders++;
}

static void play_arrival(replayer *p, const Fray__Entry *entry)
{
    fray_spawn spawn = convert_unpack_arrival(&p->scratch, entry->arrival);
    fray_entity entity = {0};
    fray_world_spawn(p->world, &spawn, &entity);
    if (entity.id != entry->arrival->entity) {
        differ_next(p, "a creature does not arrive as it did");
        return;
    }
    p->result.arrivals += entity.id != 0;
}

static bool is_same_event(const Fray__Event *a, const Fray__Event *b)
{
    return a->type == b->type && a->source == b->source && a->target == b->target &&
           a->amount == b->amount && a->value == b->value;
}

static void describe_event(replayer *p, const Fray__Event *event)
{
    if (event == NULL) {
        add_cause(p, "absent");
        return;
    }
    fray_creature target = FRAY_CREATURE_INIT;
    add_cause(p, "`%s`", fray_event_name((fray_event_type)event->type));
    if (event->amount != 0) {
        add_cause(p, " of %g", (double)event->amount);
    }
    if (fray_creature_get(p->world, (fray_entity){event->target}, &target) == FRAY_OK) {
        add_cause(p, " for %s", target.name);
    }
}

/* A hash says only that something differs. An event may say what. */
static void add_first_odd_event(replayer *p, const Fray__Tick *tick)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(p->world, &count);
    for (size_t i = 0; i < count || i < tick->n_events; i++) {
        Fray__Event now = i < count ? record_of_event(&events[i]) : (Fray__Event){0};
        const Fray__Event *then = i < tick->n_events ? tick->events[i] : NULL;
        if (then == NULL || !is_same_event(&now, then)) {
            add_cause(p, "; event %zu is ", i + 1);
            describe_event(p, i < count ? &now : NULL);
            add_cause(p, ", but was ");
            describe_event(p, then);
            return;
        }
    }
}

static void play_tick(replayer *p, const Fray__Entry *entry)
{
    const Fray__Tick *tick = entry->tick;
    if (tick->tick != fray_world_tick(p->world) + 1) {
        differ_next(p, "it is not in the recording");
        return;
    }
    prompter_cue(&p->answers, p->world, tick);
    fray_status status = fray_world_step(p->world);
    if (status != FRAY_OK) {
        differ(p, tick->tick, fray_status_name(status));
    } else if (!prompter_was_followed(&p->answers)) {
        differ(p, tick->tick, "the world asks its host other questions than were answered");
    } else if (!check_hash(p, p->world, tick->hash, "the hash")) {
        add_first_odd_event(p, tick);
    } else {
        p->result.ticks++;
        p->result.last_tick = tick->tick;
        p->result.last_hash = tick->hash;
        p->result.answers += tick->n_answers;
    }
    prompter_cue(&p->answers, NULL, NULL);
}

static void play_ending(replayer *p, const Fray__Entry *entry)
{
    p->result.has_ending = true;
    p->result.missing_ticks += entry->ending->tick - fray_world_tick(p->world);
}

static const struct {
    void (*play)(replayer *p, const Fray__Entry *entry);
    bool needs_world;
} kinds[] = {
    [FRAY__ENTRY__BODY_HEADING] = {play_heading, false},
    [FRAY__ENTRY__BODY_CONTENT] = {play_content, false},
    [FRAY__ENTRY__BODY_KEYFRAME] = {play_keyframe, true},
    [FRAY__ENTRY__BODY_ORDER] = {play_order, true},
    [FRAY__ENTRY__BODY_ARRIVAL] = {play_arrival, true},
    [FRAY__ENTRY__BODY_TICK] = {play_tick, true},
    [FRAY__ENTRY__BODY_ENDING] = {play_ending, true},
};

static void play_entry(replayer *p, const Fray__Entry *entry)
{
    size_t kind = entry->body_case;
    if (kind >= COUNT_OF(kinds) || kinds[kind].play == NULL) {
        return;
    }
    if (kinds[kind].needs_world && p->world == NULL) {
        refuse(p, "is damaged: it does not hold its content");
        return;
    }
    kinds[kind].play(p, entry);
    arena_reset(&p->scratch);
}

replay_result replay_verify(const char *path)
{
    replayer p = {0};
    scanner *entries = scanner_open(path);
    const Fray__Entry *entry = NULL;
    while (p.result.verdict == REPLAY_MATCHES && (entry = scanner_next(entries)) != NULL) {
        play_entry(&p, entry);
    }
    if (scanner_problem(entries) != NULL) {
        refuse(&p, scanner_problem(entries));
    }
    scanner_close(entries);
    fray_world_destroy(p.world);
    fray_content_destroy(p.content);
    fray_content_destroy(p.reloaded);
    arena_free(&p.kept);
    arena_free(&p.scratch);
    return p.result;
}
