/* Party frames, and news of who leads. */
#include "server/sessions/party.h"

#include "net/wire.h"
#include "text/name.h"

#include <string.h>

void party_notify(const struct session_table *sessions, const struct party *party, const char *name,
                  const char *rest)
{
    for (size_t i = 0; i < party->size; i++) {
        const struct session *session =
            session_of_character(sessions, party->members[i]->character);
        if (session != NULL) {
            session_notify(session, "%s%s", name, rest);
        }
    }
}

static void announce_leader(const struct session_table *sessions, struct party *party)
{
    const struct party_member *leader = party_leader(sessions, party);
    int64_t former = party->announced_leader;
    party->announced_leader = leader->character;
    if (former != 0 && former != leader->character && party->size > 1) {
        party_notify(sessions, party, leader->name, " now leads the party.");
    }
}

void party_show(const struct session *session)
{
    const struct party_member *member = party_member_of(session->sessions, session->character);
    struct client *client = session_listener(session);
    if (client != NULL) {
        client->protocol->party(client);
    }
    if (member != NULL) {
        announce_leader(session->sessions, member->party);
    }
}

void party_touch(const struct session_table *sessions, int64_t character)
{
    struct party *party = party_of(sessions, character);
    if (party != NULL) {
        party->has_changed = true;
    }
}

static void show_to_members(const struct session_table *sessions, struct party *party)
{
    party->has_changed = false;
    for (size_t i = 0; i < party->size; i++) {
        const struct session *session =
            session_of_character(sessions, party->members[i]->character);
        if (session != NULL) {
            party_show(session);
        }
    }
}

void party_sweep(const struct session_table *sessions)
{
    for (struct session *session = NULL; (session = session_next(sessions, session)) != NULL;) {
        struct party *party = party_of(sessions, session->character);
        if (party != NULL && party->has_changed) {
            show_to_members(sessions, party);
        }
    }
}

size_t party_list(const struct session *viewer, const struct party_member *members[PARTY_MAX_SIZE])
{
    const struct party *party = party_of(viewer->sessions, viewer->character);
    if (party == NULL) {
        return 0;
    }
    size_t count = 0;
    members[count++] = party_leader(viewer->sessions, party);
    for (size_t i = 0; i < party->size; i++) {
        if (party->members[i] != members[0]) {
            members[count++] = party->members[i];
        }
    }
    return count;
}

int64_t party_find_member(const struct session *viewer, const char *name)
{
    const struct party_member *members[PARTY_MAX_SIZE];
    int64_t found = 0;
    for (size_t i = party_list(viewer, members); i-- > 0;) {
        if (strcmp(members[i]->name, name) == 0 ||
            (found == 0 && name_is_same(members[i]->name, name))) {
            found = members[i]->character;
        }
    }
    return found;
}

static void describe(const struct party_member *member, const struct session *viewer,
                     Fray__PartyMember *shown)
{
    const struct profile *profile = directory_find(viewer->sessions, member->character);
    fray__party_member__init(shown);
    shown->name = wire_text(member->name);
    shown->class_id = wire_text(member->class_id);
    if (profile == NULL) {
        return;
    }
    bool is_here =
        strcmp(profile->zone, viewer->profile->zone) == 0 && profile->copy == viewer->profile->copy;
    shown->zone_name = wire_text(zone_list_name(viewer->sessions->zones, profile->zone));
    shown->entity = is_here ? profile->vitals.entity.id : 0;
    shown->connected = profile->connection != 0;
    shown->hp_current = profile->vitals.hp;
    shown->hp_max = profile->vitals.hp_max;
    shown->mp_current = profile->vitals.mp;
    shown->mp_max = profile->vitals.mp_max;
}

void party_write(const struct session *viewer, buffer *out)
{
    const struct party_member *members[PARTY_MAX_SIZE];
    Fray__PartyMember frames[PARTY_MAX_SIZE];
    Fray__PartyMember *list[PARTY_MAX_SIZE];
    Fray__Party shown = FRAY__PARTY__INIT;
    shown.invited_by = wire_text(viewer->profile->inviter_name);
    shown.members = list;
    shown.n_members = party_list(viewer, members);
    for (size_t i = 0; i < shown.n_members; i++) {
        list[i] = &frames[i];
        describe(members[i], viewer, list[i]);
    }
    message_write(out, &shown.base);
}
