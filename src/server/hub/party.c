/* Parties. */
#include "server/hub/party.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "net/wire.h"

#include <stdlib.h>

static const double invitation_seconds = 60;

static void show(const session *stay)
{
    if (stay->client != NULL) {
        stay->client->speech->party(stay->client);
    }
}

static void set_group(session *member, party *group)
{
    member->group = group;
    member->who.party = group == NULL ? 0 : group->id;
    member->who.party_revision++;
    session_announce(member);
    show(member);
}

/* The newest first, so that the others' zones know of it by the time they look again. */
static void tell_members(party *group, const char *name, const char *deed)
{
    for (size_t i = group->size; i-- > 0;) {
        set_group(group->members[i], group);
        session_notify(group->members[i], "%s %s the party.", name, deed);
    }
}

static void set_inviter(session *guest, session_id inviter)
{
    guest->inviter = inviter;
    guest->invitation_ends = clock_now() + invitation_seconds;
    show(guest);
}

void party_invite(session *host, session *guest)
{
    const party *group = host->group;
    if (guest == host) {
        session_notify(host, "Invite someone else.");
    } else if (guest->group != NULL) {
        session_notify(host, "%s is in a party already.", guest->label.name);
    } else if (group != NULL && group->members[0] != host) {
        session_notify(host, "Only %s, the leader, can invite.", group->members[0]->label.name);
    } else if (session_with_id(host->center, guest->inviter) != NULL) {
        session_notify(host, "%s has an invitation to answer already.", guest->label.name);
    } else {
        set_inviter(guest, host->id);
        session_notify(host, "You invite %s.", guest->label.name);
        session_notify(guest, "%s invites you to a party: accept or decline.", host->label.name);
    }
}

/* Ends the invitation, and returns whose it was. If nobody's, says so. */
static session *take_invitation(session *guest)
{
    session *host = session_with_id(guest->center, guest->inviter);
    set_inviter(guest, (session_id){0});
    if (host == NULL) {
        session_notify(guest, "You have no invitation.");
    }
    return host;
}

void party_accept(session *guest)
{
    session *host = take_invitation(guest);
    if (host == NULL) {
        return;
    }
    party *group = host->group;
    if (guest->group != NULL) {
        session_notify(guest, "Leave your own party first.");
        return;
    }
    if (group != NULL && group->size == PARTY_MAX_SIZE) {
        session_notify(guest, "That party is full: the limit is %d.", PARTY_MAX_SIZE);
        return;
    }
    if (group == NULL) {
        group = heap_zeroed(1, sizeof *group);
        *group = (party){.id = ++host->center->last_party, .members = {host}, .size = 1};
    }
    group->members[group->size++] = guest;
    tell_members(group, guest->label.name, "joins");
}

void party_decline(session *guest)
{
    const session *host = take_invitation(guest);
    if (host != NULL) {
        session_notify(guest, "You decline.");
        session_notify(host, "%s declines.", guest->label.name);
    }
}

void party_remove(session *member)
{
    party *group = member->group;
    if (group == NULL) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < group->size; i++) {
        if (group->members[i] != member) {
            group->members[kept++] = group->members[i];
        }
    }
    group->size = kept;
    set_group(member, NULL);
    tell_members(group, member->label.name, "leaves");
    if (kept == 1) {
        set_group(group->members[0], NULL);
        free(group);
    }
}

void party_touch(const session *member)
{
    if (member->group != NULL) {
        member->group->has_news = true;
    }
}

void party_sweep(hub *center, double now)
{
    for (session *stay = session_next(center, NULL); stay != NULL;
         stay = session_next(center, stay)) {
        party *group = stay->group;
        if (stay->inviter.serial != 0 && now > stay->invitation_ends) {
            set_inviter(stay, (session_id){0});
        }
        if (group != NULL && group->has_news) {
            group->has_news = false;
            for (size_t i = 0; i < group->size; i++) {
                show(group->members[i]);
            }
        }
    }
}

const char *party_zone_name(const session *stay)
{
    const fray_defs *defs = stay->center->content->defs;
    return fray_defs_name(defs, FRAY_KIND_ZONE,
                          fray_defs_find(defs, FRAY_KIND_ZONE, zone_id(stay->place)));
}

static void describe(const session *member, const session *reader, Fray__PartyMember *shown)
{
    fray__party_member__init(shown);
    shown->name = wire_text(member->label.name);
    shown->class_id = wire_text(member->label.class_id);
    shown->zone_name = wire_text(party_zone_name(member));
    shown->entity = member->place == reader->place ? member->pools.entity.id : 0;
    shown->connected = member->client != NULL;
    shown->hp_current = member->pools.hp;
    shown->hp_max = member->pools.hp_max;
    shown->mp_current = member->pools.mp;
    shown->mp_max = member->pools.mp_max;
}

void party_write(const session *reader, buffer *out)
{
    Fray__PartyMember members[PARTY_MAX_SIZE];
    Fray__PartyMember *list[PARTY_MAX_SIZE];
    const session *host = session_with_id(reader->center, reader->inviter);
    Fray__Party shown = FRAY__PARTY__INIT;
    shown.invited_by = wire_text(host == NULL ? NULL : host->label.name);
    shown.members = list;
    shown.n_members = reader->group == NULL ? 0 : reader->group->size;
    for (size_t i = 0; i < shown.n_members; i++) {
        list[i] = &members[i];
        describe(reader->group->members[i], reader, list[i]);
    }
    message_write(out, &shown.base);
}
