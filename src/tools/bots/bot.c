/* A bot joins, reads its snapshots, sends an input every tick, and times the answers. */
#include "tools/bots/bot.h"

#include "net/messages.h"
#include "net/scene.h"

#include <math.h>

enum {
    LONGEST_ZONE_SIDE = 4096
};

/* In seconds. */
static const double ping_interval = 1;
static const double longest_join = 30;
static const double longest_silence = 10;

bot bot_make(uint32_t number, ledger *book, bot_sender *send, double now)
{
    return (bot){.number = number,
                 .book = book,
                 .send = send,
                 .plan = tactics_make(number),
                 .started_at = now};
}

static Fray__ClientMessage envelope(Fray__ClientMessage__BodyCase body)
{
    Fray__ClientMessage message = FRAY__CLIENT_MESSAGE__INIT;
    message.body_case = body;
    return message;
}

static void end(bot *self)
{
    self->stage = BOT_GONE;
    sight_free(&self->known);
}

void bot_lose(bot *self, const char *reason)
{
    if (self->stage != BOT_GONE) {
        self->book->failed += self->stage == BOT_JOINING;
        self->book->dropped += self->stage == BOT_PLAYING;
        ledger_blame(self->book, reason);
        end(self);
    }
}

void bot_leave(bot *self)
{
    if (self->stage == BOT_PLAYING) {
        Fray__Leave leave = FRAY__LEAVE__INIT;
        Fray__ClientMessage message = envelope(FRAY__CLIENT_MESSAGE__BODY_LEAVE);
        message.leave = &leave;
        end(self);
        self->send(self, &message);
    }
    bot_lose(self, "The test ended before it had joined.");
}

void bot_greet(bot *self)
{
    Fray__Hello hello = FRAY__HELLO__INIT;
    Fray__ClientMessage message = envelope(FRAY__CLIENT_MESSAGE__BODY_HELLO);
    hello.version = MESSAGE_VERSION;
    hello.predicts = true; /* so that it is sent what a browser is */
    message.hello = &hello;
    self->send(self, &message);
}

/* The bots take the classes in turn. A catalog comes again after a reload. */
static void read_catalog(bot *self, const Fray__Catalog *catalog)
{
    Fray__Play play = FRAY__PLAY__INIT;
    Fray__ClientMessage message = envelope(FRAY__CLIENT_MESSAGE__BODY_PLAY);
    message.play = &play;
    if (catalog->n_classes > 0) {
        play.class_id = catalog->classes[self->number % catalog->n_classes]->id;
    }
    if (!self->has_asked_to_play) {
        self->has_asked_to_play = true;
        self->send(self, &message);
    }
}

static void read_zone(bot *self, const Fray__Zone *zone)
{
    if (zone->tick_rate == 0 || zone->width > LONGEST_ZONE_SIDE ||
        zone->height > LONGEST_ZONE_SIDE) {
        bot_lose(self, "The server sent a zone that cannot be.");
        return;
    }
    self->known.width = (int32_t)zone->width * SCENE_UNITS_PER_TILE;
    self->known.height = (int32_t)zone->height * SCENE_UNITS_PER_TILE;
    self->known.slot_count = 0;
    self->entity = zone->own_entity;
    self->period = 1.0 / zone->tick_rate;
    self->tick = 0;
    self->acknowledged = self->sequence;
}

/* Real clients' clocks are not in step with each other, so each bot takes its own part of a tick.
 */
static void start_playing(bot *self, double now)
{
    double phase = fmod(self->number * M_SQRT2, 1);
    self->stage = BOT_PLAYING;
    self->input_at = now + phase * self->period;
    self->ping_at = now + phase * ping_interval;
    self->book->connected++;
    ledger_time(&self->book->joins, now - self->started_at);
}

static void count_event(bot *self, const Fray__Event *event)
{
    ledger_play *play = &self->book->play;
    bool is_own_deed = event->source == self->entity && event->target != self->entity;
    if (event->type == FRAY__EVENT_TYPE__EVENT_TYPE_DEATH) {
        play->kills += is_own_deed;
        play->deaths += event->target == self->entity;
    } else if (event->type == FRAY__EVENT_TYPE__EVENT_TYPE_DAMAGE && is_own_deed &&
               (event->flags & FRAY__EVENT_FLAG__EVENT_FLAG_PERIODIC) == 0) {
        play->blows++;
        play->fighters += !self->has_struck;
        self->has_struck = true;
    }
}

static void count_snapshot(bot *self, const Fray__WorldSnapshot *snapshot, double now)
{
    ledger_play *play = &self->book->play;
    uint32_t used = snapshot->last_processed_input;
    play->snapshots++;
    for (size_t slot = 0; slot < self->known.slot_count; slot++) {
        play->sightings += self->known.slots[slot].entity != 0;
    }
    if (self->tick != 0 && snapshot->tick > self->tick) {
        play->missed_ticks += snapshot->tick - self->tick - 1;
        ledger_time(&play->snapshot_gaps, now - self->heard_at);
    }
    if (used > self->acknowledged && self->sequence - used < BOT_TIMED_INPUTS) {
        ledger_time(&play->input_delays, now - self->sent_at[used % BOT_TIMED_INPUTS]);
    }
    for (size_t i = 0; i < snapshot->n_events; i++) {
        count_event(self, snapshot->events[i]);
    }
}

static void read_snapshot(bot *self, const Fray__WorldSnapshot *snapshot, double now)
{
    if (self->period == 0 || !sight_apply(&self->known, snapshot)) {
        bot_lose(self, "A snapshot did not fit those before it.");
        return;
    }
    if (self->stage == BOT_JOINING) {
        start_playing(self, now);
    }
    if (self->book->is_timing) {
        count_snapshot(self, snapshot, now);
    }
    if (snapshot->abilities != NULL) {
        tactics_learn(&self->plan, snapshot->abilities);
    }
    for (size_t i = 0; i < snapshot->n_events; i++) {
        const Fray__Event *event = snapshot->events[i];
        if (event->type == FRAY__EVENT_TYPE__EVENT_TYPE_DAMAGE && event->source == self->entity) {
            tactics_note_blow(&self->plan, now);
        }
    }
    self->tick = snapshot->tick;
    self->heard_at = now;
    if (snapshot->last_processed_input > self->acknowledged) {
        self->acknowledged = snapshot->last_processed_input;
    }
}

/* A ping comes back unread, so it can carry a finer time than its field's name says. */
static uint32_t microseconds(double time)
{
    return (uint32_t)(uint64_t)(time * 1e6);
}

void bot_receive(bot *self, arena *scratch, const uint8_t *bytes, size_t size, double now)
{
    arena_reset(scratch);
    ProtobufCAllocator allocator = arena_allocator(scratch);
    const Fray__ServerMessage *message = fray__server_message__unpack(&allocator, size, bytes);
    if (message == NULL) {
        bot_lose(self, "The server sent something that is not a ServerMessage.");
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_SNAPSHOT) {
        read_snapshot(self, message->snapshot, now);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_PONG && self->book->is_timing) {
        ledger_time(&self->book->play.round_trips,
                    1e-6 * (microseconds(now) - message->pong->client_time_ms));
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_CATALOG) {
        read_catalog(self, message->catalog);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_ZONE) {
        read_zone(self, message->zone);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_FAILURE) {
        bot_lose(self, message->failure->text);
    }
}

static void send_input(bot *self, double now)
{
    tactics_move move = tactics_decide(&self->plan, &self->known, self->entity, now);
    Fray__Order *orders[] = {&move.order};
    Fray__PlayerInput input = FRAY__PLAYER_INPUT__INIT;
    Fray__ClientMessage message = envelope(FRAY__CLIENT_MESSAGE__BODY_INPUT);
    input.sequence = ++self->sequence;
    input.client_time_ms = (uint32_t)((now - self->started_at) * 1e3);
    input.move_x = move.x;
    input.move_y = move.y;
    input.orders = orders;
    input.n_orders = move.order.type != FRAY__ORDER_TYPE__ORDER_TYPE_UNSPECIFIED;
    message.input = &input;
    self->sent_at[self->sequence % BOT_TIMED_INPUTS] = now;
    self->book->play.inputs += self->book->is_timing;
    self->send(self, &message);
}

static void send_ping(bot *self, double now)
{
    Fray__Ping ping = FRAY__PING__INIT;
    Fray__ClientMessage message = envelope(FRAY__CLIENT_MESSAGE__BODY_PING);
    ping.client_time_ms = microseconds(now);
    message.ping = &ping;
    self->send(self, &message);
}

/* The next beat after `now`. Those that were slept through are not made up for in a burst. */
static double next_beat(double beat, double period, double now)
{
    return beat + period * (floor((now - beat) / period) + 1);
}

void bot_act(bot *self, double now)
{
    if (self->stage == BOT_JOINING && now - self->started_at > longest_join) {
        bot_lose(self, "It was not in the game after 30 seconds.");
    }
    if (self->stage == BOT_PLAYING && now - self->heard_at > longest_silence) {
        bot_lose(self, "No snapshot came for 10 seconds.");
    }
    if (self->stage == BOT_PLAYING && now >= self->input_at) {
        self->input_at = next_beat(self->input_at, self->period, now);
        send_input(self, now);
    }
    if (self->stage == BOT_PLAYING && now >= self->ping_at) {
        self->ping_at = next_beat(self->ping_at, ping_interval, now);
        send_ping(self, now);
    }
}
