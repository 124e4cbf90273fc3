/* The profiles of players, and finding one by name. */
#include "server/sessions/directory.h"

#include "memory/heap.h"
#include "server/base/digest.h"
#include "server/sessions/invitation.h"
#include "server/sessions/party.h"
#include "server/sessions/whisper.h"
#include "text/name.h"

#include <stdlib.h>
#include <string.h>

struct profile *directory_find(const struct session_table *sessions, int64_t character)
{
    return id_map_find(&sessions->directory.profiles, character);
}

struct profile *directory_next(const struct session_table *sessions, const struct profile *previous)
{
    return id_map_after(&sessions->directory.profiles,
                        previous == NULL ? INT64_MIN : previous->character);
}

static bool is_equal(const buffer *a, const buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

static int64_t index_id(const buffer *form)
{
    return (int64_t)(digest_of(form->data, form->size) >> 1);
}

/* Two names from an older release may share a key. Then the exact spelling decides. */
struct profile *directory_named(const struct session_table *sessions, const char *name)
{
    buffer key = {0};
    name_add_key(&key, name);
    id_range matches = id_map_find_all(&sessions->directory.by_key, index_id(&key));
    struct profile *found = NULL;
    for (const id_entry *match = matches.first; match != matches.end; match++) {
        struct profile *each = match->value;
        if (is_equal(&each->name_key, &key) &&
            (found == NULL || strcmp(each->label.name, name) == 0)) {
            found = each;
        }
    }
    buffer_free(&key);
    return found;
}

struct profile *directory_resembling(const struct session_table *sessions, const char *name)
{
    buffer skeleton = {0};
    name_add_skeleton(&skeleton, name);
    id_range matches = id_map_find_all(&sessions->directory.by_skeleton, index_id(&skeleton));
    struct profile *found = NULL;
    for (const id_entry *match = matches.first; match != matches.end; match++) {
        struct profile *each = match->value;
        found = is_equal(&each->name_skeleton, &skeleton) ? each : found;
    }
    buffer_free(&skeleton);
    return found;
}

struct profile *directory_add(struct session_table *sessions, int64_t character,
                              const character_label *label)
{
    struct profile *profile = directory_find(sessions, character);
    if (profile == NULL) {
        profile = heap_zeroed(1, sizeof *profile);
        *profile = (struct profile){.character = character, .label = *label, .zone = heap_text("")};
        name_add_key(&profile->name_key, label->name);
        name_add_skeleton(&profile->name_skeleton, label->name);
        id_map_put(&sessions->directory.profiles, character, profile);
        id_map_add(&sessions->directory.by_key, index_id(&profile->name_key), profile);
        id_map_add(&sessions->directory.by_skeleton, index_id(&profile->name_skeleton), profile);
    }
    return profile;
}

void directory_set_connection(struct session_table *sessions, struct profile *profile,
                              node_id gateway, uint32_t connection)
{
    bool is_new = gateway != profile->gateway || connection != profile->connection;
    profile->gateway = gateway;
    profile->connection = connection;
    if (is_new && connection != 0) {
        whisper_resend(sessions, profile);
    }
}

void directory_orphan(struct session_table *sessions, struct profile *profile)
{
    directory_set_connection(sessions, profile, 0, 0);
    profile->orphan_ends = clock_now() + sessions->options->grace;
    party_touch(sessions, profile->character);
}

static void free_profile(struct profile *profile)
{
    whisper_free_all(profile);
    buffer_free(&profile->name_key);
    buffer_free(&profile->name_skeleton);
    free(profile->zone);
    free(profile);
}

void directory_remove(struct session_table *sessions, struct profile *profile)
{
    id_map_remove(&sessions->directory.profiles, profile->character);
    id_map_remove_one(&sessions->directory.by_key, index_id(&profile->name_key), profile);
    id_map_remove_one(&sessions->directory.by_skeleton, index_id(&profile->name_skeleton), profile);
    invitation_abandon(sessions, profile);
    whisper_abandon(sessions, profile);
    party_touch(sessions, profile->character);
    free_profile(profile);
}

void directory_sweep(struct session_table *sessions, double now)
{
    for (struct profile *profile = directory_next(sessions, NULL), *next = NULL; profile != NULL;
         profile = next) {
        next = directory_next(sessions, profile);
        whisper_sweep(sessions, profile, now);
        if (profile->gateway == 0 && now >= profile->orphan_ends) {
            directory_remove(sessions, profile);
        } else if (profile->gateway != 0 && cluster_has_left(sessions->cluster, profile->gateway)) {
            directory_orphan(sessions, profile);
        }
    }
}

void directory_close(struct directory *directory)
{
    for (size_t i = 0; i < directory->profiles.count; i++) {
        free_profile(directory->profiles.entries[i].value);
    }
    id_map_free(&directory->profiles);
    id_map_free(&directory->by_key);
    id_map_free(&directory->by_skeleton);
    id_map_free(&directory->informed);
}
