/* Listing who is playing. */
#include "server/sessions/who.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/prose.h"
#include "server/sessions/party.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_LISTED = 100
};

/* It owns the ids of its characters' zones. */
typedef struct who_job {
    struct job job;
    struct session_table *sessions;
    storage *store;
    online_character listed[MAX_LISTED];
    size_t count;
    int64_t total; /* -1 unless the database has answered */
} who_job;

static void add_name(buffer *reply, const char *name, const char *class_id)
{
    prose_add(reply, PROSE_HELP, "  %s", name);
    if (class_id[0] != '\0') {
        prose_add(reply, PROSE_PLAIN, ", %s", class_id);
    }
}

static void add_player(const struct session_table *sessions, const online_character *player,
                       buffer *reply)
{
    add_name(reply, player->label.name, player->label.class_id);
    if (player->zone[0] != '\0') {
        prose_add(reply, PROSE_PLAIN, ", in %s", zone_list_name(sessions->zones, player->zone));
    }
    if (player->is_guest || player->role > ROLE_PLAYER) {
        prose_add(reply, PROSE_DETAIL, " (%s)",
                  player->is_guest ? "guest" : role_name(player->role));
    }
    prose_line(reply, PROSE_DETAIL, "%s", player->is_away ? " (away)" : "");
}

static online_character describe(const struct profile *profile)
{
    return (online_character){profile->label, profile->zone, profile->role, profile->is_guest,
                              profile->connection == 0};
}

void who_list_party(const struct session *asker, buffer *reply)
{
    const struct party_member *members[PARTY_MAX_SIZE];
    size_t count = party_list(asker, members);
    prose_line(reply, PROSE_TITLE, "%s", count == 0 ? "You are in no party." : "Your party:");
    for (size_t i = 0; i < count; i++) {
        const struct profile *profile = directory_find(asker->sessions, members[i]->character);
        if (profile != NULL) {
            online_character player = describe(profile);
            add_player(asker->sessions, &player, reply);
        } else {
            add_name(reply, members[i]->name, members[i]->class_id);
            prose_line(reply, PROSE_DETAIL, " (offline)");
        }
    }
}

static void keep(void *context, const online_character *character)
{
    who_job *who = context;
    who->listed[who->count] = *character;
    who->listed[who->count++].zone = heap_text(character->zone);
}

static void read_database(struct job *job)
{
    who_job *who = (who_job *)job;
    who->total = storage_each_online(who->store, MAX_LISTED, keep, who);
}

static void read_directory(who_job *who)
{
    const id_map *profiles = &who->sessions->directory.profiles;
    who->total = (int64_t)profiles->count;
    for (size_t i = 0; i < profiles->count && i < MAX_LISTED; i++) {
        online_character player = describe(profiles->entries[i].value);
        keep(who, &player);
    }
}

static void write_list(who_job *who, buffer *reply)
{
    if (who->total < 0) {
        read_directory(who);
    }
    prose_line(reply, PROSE_TITLE, "%" PRId64 " playing:", who->total);
    for (size_t i = 0; i < who->count; i++) {
        add_player(who->sessions, &who->listed[i], reply);
        free((char *)who->listed[i].zone);
    }
    if (who->total > MAX_LISTED) {
        prose_line(reply, PROSE_DETAIL, "  and %" PRId64 " more.", who->total - MAX_LISTED);
    }
}

/* One reading answers all who have asked meanwhile, so players cannot keep the database busy. */
static void answer(struct job *job)
{
    struct session_table *sessions = ((who_job *)job)->sessions;
    buffer reply = {0};
    write_list((who_job *)job, &reply);
    sessions->is_listing = false;
    for (struct session *each = NULL; (each = session_next(sessions, each)) != NULL;) {
        if (each->awaits_list && !sessions->connections->is_stopping) {
            session_show_prose(each, buffer_text(&reply));
        }
        each->awaits_list = false;
    }
    buffer_free(&reply);
    free(job);
}

void who_list_everyone(struct session *asker)
{
    struct session_table *sessions = asker->sessions;
    asker->awaits_list = true;
    if (sessions->is_listing) {
        return;
    }
    sessions->is_listing = true;
    who_job *who = heap_zeroed(1, sizeof *who);
    who->job = (struct job){.run = read_database, .finish = answer};
    who->sessions = sessions;
    who->store = &sessions->persistence->store;
    who->total = -1;
    if (cluster_is_alone(sessions->cluster) || sessions->persistence->is_failing) {
        answer(&who->job);
    } else {
        worker_pool_submit(sessions->persistence->thread, &who->job);
    }
}
