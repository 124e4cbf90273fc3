/* A bot joins, plays, and times the server's answers. It never reconnects: that is a failure. */
#include "tools/bots/bot.h"

#include "memory/buffer.h"
#include "memory/heap.h"

#include <inttypes.h>
#include <string.h>

/* In seconds. */
static const double max_join_time = 30;
static const double max_snapshot_gap = 20; /* longer than a cluster takes to replace a host */

bot bot_make(uint32_t number, const bot_accounts *accounts, load_stats *stats, bot_sender *send,
             double now)
{
    fray_client_def def = fray_client_defaults();
    fray_client *client = NULL;
    def.is_load_test = true;
    fray_client_create(&def, &client);
    return (bot){.number = number,
                 .accounts = accounts,
                 .stats = stats,
                 .send = send,
                 .client = heap_required(client),
                 .tactics = tactics_make(number),
                 .started_at = now,
                 .advanced_at = now};
}

static fray_client_info info_of(const bot *self)
{
    fray_client_info info = FRAY_INIT(fray_client_info);
    fray_client_get(self->client, &info);
    return info;
}

static void flush(bot *self)
{
    size_t size = 0;
    for (const void *bytes; (bytes = fray_client_next_packet(self->client, &size)) != NULL;) {
        self->send(self, bytes, size);
    }
}

static void end(bot *self)
{
    self->stage = BOT_GONE;
    fray_client_destroy(self->client);
    self->client = NULL;
    tactics_free(&self->tactics);
}

void bot_lose(bot *self, const char *reason)
{
    if (self->stage != BOT_GONE) {
        self->stats->failed += self->stage == BOT_JOINING;
        self->stats->dropped += self->stage == BOT_PLAYING;
        stats_add_reason(self->stats, reason);
        end(self);
    }
}

void bot_leave(bot *self)
{
    if (self->stage == BOT_PLAYING) {
        fray_client_leave(self->client);
        flush(self);
        end(self);
    }
    bot_lose(self, "The test ended before it had joined.");
}

void bot_greet(bot *self)
{
    fray_client_opened(self->client);
    flush(self);
}

/* The bots take the classes in turn. */
static void join(bot *self)
{
    const fray_message *catalog = fray_client_message(self->client, "catalog");
    size_t count = fray_message_count(catalog, "classes");
    const fray_message *class =
        fray_message_child(catalog, "classes", count > 0 ? self->number % count : 0);
    fray_join request = fray_join_defaults();
    request.class_id = fray_message_text(class, "id", 0);
    buffer name = {0};
    if (self->accounts->prefix != NULL) {
        buffer_print(&name, "%s%" PRIu32, self->accounts->prefix, self->number + 1);
        request.account = request.name = buffer_text(&name);
        request.password = self->accounts->password;
        request.creates_account = self->accounts->are_new;
    }
    if (fray_client_join(self->client, &request) == FRAY_OK) {
        flush(self);
    } else {
        bot_lose(self, "Its name or its password is too long to send.");
    }
    buffer_free(&name);
}

static void advance(bot *self, double now)
{
    if (now >= self->wake_at) {
        tactics_play(&self->tactics, self->client, info_of(self).self, now);
    }
    fray_client_advance(self->client, now - self->advanced_at);
    self->advanced_at = now;
    flush(self);
    fray_client_info info = info_of(self);
    self->wake_at = now + info.idle_time;
    if (info.last_input_sent != self->last_input_sent) {
        self->last_input_sent = info.last_input_sent;
        self->sent_at[info.last_input_sent % BOT_TIMED_INPUTS] = now;
        self->stats->play.inputs += self->stats->is_timing;
    }
}

static void count_event(bot *self, const fray_event *event, fray_entity own)
{
    play_stats *play = &self->stats->play;
    bool is_own_attack = event->source.id == own.id && event->target.id != own.id;
    if (event->type == FRAY_EVENT_DEATH) {
        play->kills += is_own_attack;
        play->deaths += event->target.id == own.id;
    } else if (event->type == FRAY_EVENT_DAMAGE && is_own_attack &&
               (event->flags & FRAY_EVENT_PERIODIC) == 0) {
        play->blows++;
        play->fighters += !self->has_dealt_damage;
        self->has_dealt_damage = true;
    }
}

static void count_snapshot(bot *self, const fray_client_info *info, double now)
{
    play_stats *play = &self->stats->play;
    uint32_t used = info->last_input_used;
    play->snapshots++;
    play->creatures_seen += info->creature_count;
    if (self->tick != 0 && info->tick > self->tick) {
        play->missed_ticks += info->tick - self->tick - 1;
    }
    if (self->stage == BOT_PLAYING && info->tick != self->tick) { /* also between two zones */
        histogram_add(&play->snapshot_gaps, now - self->snapshot_at);
    }
    if (used > self->last_input_used && self->last_input_sent - used < BOT_TIMED_INPUTS) {
        histogram_add(&play->input_delays, now - self->sent_at[used % BOT_TIMED_INPUTS]);
    }
}

static void read_snapshot(bot *self, double now)
{
    fray_client_info info = info_of(self);
    size_t count = 0;
    const fray_event *events = fray_client_events(self->client, &count);
    for (const fray_event *event = events; event < events + count; event++) {
        if (event->type == FRAY_EVENT_DAMAGE && event->source.id == info.self.id) {
            tactics_note_hit(&self->tactics, now);
        }
        if (self->stats->is_timing) {
            count_event(self, event, info.self);
        }
    }
    if (self->stats->is_timing) {
        count_snapshot(self, &info, now);
    }
    if (self->stage == BOT_JOINING) {
        self->stage = BOT_PLAYING;
        self->stats->connected++;
        histogram_add(&self->stats->joins, now - self->started_at);
    }
    self->tick = info.tick;
    self->snapshot_at = now;
    if (info.last_input_used > self->last_input_used) {
        self->last_input_used = info.last_input_used;
    }
}

void bot_receive(bot *self, const uint8_t *bytes, size_t size, double now)
{
    advance(self, now); /* so that a round trip is timed to this moment */
    if (fray_client_receive(self->client, bytes, size) != FRAY_OK) {
        bot_lose(self, "The server sent a message that is malformed, or does not fit the last.");
        return;
    }
    const char *kind = fray_client_received(self->client);
    if (strcmp(kind, "snapshot") == 0) {
        read_snapshot(self, now);
    } else if (strcmp(kind, "pong") == 0 && self->stats->is_timing) {
        histogram_add(&self->stats->play.round_trips, info_of(self).round_trip);
    } else if (strcmp(kind, "zone") == 0) {
        self->tick = 0;
        self->last_input_used = self->last_input_sent;
    } else if (strcmp(kind, "failure") == 0) {
        bot_lose(self, fray_message_text(fray_client_message(self->client, kind), "text", 0));
    } else if (fray_client_state_of(self->client) == FRAY_CLIENT_LOBBY) {
        join(self);
    } else {
        self->stats->signed_in += strcmp(kind, "account") == 0;
        flush(self); /* the next step of signing in */
    }
}

void bot_act(bot *self, double now)
{
    if (self->stage == BOT_JOINING && now - self->started_at > max_join_time) {
        bot_lose(self, "It was not in the game after 30 seconds.");
    } else if (self->stage == BOT_PLAYING && now - self->snapshot_at > max_snapshot_gap) {
        bot_lose(self, "No snapshot came for 20 seconds.");
    } else if (self->stage == BOT_PLAYING && now >= self->wake_at) {
        advance(self, now);
    }
}
