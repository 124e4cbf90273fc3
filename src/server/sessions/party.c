/* Parties. */
#include "server/sessions/party.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "net/wire.h"

#include <stdlib.h>
#include <string.h>

static const double invitation_seconds = 60;

static void show(const struct session *session)
{
    if (session->client != NULL) {
        session->client->protocol->party(session->client);
    }
}

static void set_party(struct session *member, struct party *party)
{
    member->party = party;
    member->info.party = party == NULL ? 0 : party->id;
    member->info.party_revision++;
    session_sync(member);
    show(member);
}

/*
 * The newest member goes first, so that its zone knows its party before the others' views are
 * reset.
 */
static void tell_members(struct party *party, const char *name, const char *verb)
{
    for (size_t i = party->size; i-- > 0;) {
        set_party(party->members[i], party);
        session_notify(party->members[i], "%s %s the party.", name, verb);
    }
}

/* A null inviter ends the invitation. */
static void set_inviter(struct session *invitee, const struct session *inviter)
{
    invitee->inviter = inviter == NULL ? 0 : inviter->character;
    snprintf(invitee->inviter_name, sizeof invitee->inviter_name, "%s",
             inviter == NULL ? "" : inviter->label.name);
    invitee->invitation_ends = clock_now() + invitation_seconds;
    show(invitee);
}

static bool may_invite(const struct session *inviter)
{
    return inviter != NULL && (inviter->party == NULL || inviter->party->members[0] == inviter);
}

static void announce_invitation(const struct session *invitee)
{
    session_notify(invitee, "%s invites you to a party: accept or decline.", invitee->inviter_name);
}

/* Ends an invitation that has expired or cannot be taken up, and tells both. True if it did. */
static bool end_if_lapsed(struct session *invitee, double now)
{
    const struct session *inviter = session_of_character(invitee->sessions, invitee->inviter);
    bool has_expired = now > invitee->invitation_ends;
    if (invitee->inviter_name[0] == '\0' ||
        (may_invite(inviter) && invitee->party == NULL && !has_expired)) {
        return false;
    }
    const char *verb = has_expired ? "expired" : "ended";
    session_notify(invitee, "%s's invitation has %s.", invitee->inviter_name, verb);
    if (inviter != NULL) {
        session_notify(inviter, "Your invitation to %s has %s.", invitee->label.name, verb);
    }
    set_inviter(invitee, NULL);
    return true;
}

void party_invite(struct session *inviter, struct session *invitee)
{
    end_if_lapsed(invitee, clock_now());
    const struct session *earlier = session_of_character(inviter->sessions, invitee->inviter);
    if (invitee == inviter) {
        session_notify(inviter, "Invite someone else.");
    } else if (invitee->party != NULL) {
        session_notify(inviter, "%s is in a party already.", invitee->label.name);
    } else if (!may_invite(inviter)) {
        session_notify(inviter, "Only %s, the leader, can invite.",
                       inviter->party->members[0]->label.name);
    } else if (earlier != NULL && earlier != inviter) {
        session_notify(inviter, "%s has an invitation to answer already.", invitee->label.name);
    } else {
        set_inviter(invitee, inviter);
        session_notify(inviter, "You invite %s.", invitee->label.name);
        announce_invitation(invitee);
    }
}

/* Ends the invitation, and returns whose it was. If it has none that holds, says so. */
static struct session *take_invitation(struct session *invitee)
{
    if (end_if_lapsed(invitee, clock_now())) {
        return NULL;
    }
    struct session *inviter = session_of_character(invitee->sessions, invitee->inviter);
    set_inviter(invitee, NULL);
    if (inviter == NULL) {
        session_notify(invitee, "You have no invitation.");
    }
    return inviter;
}

void party_accept(struct session *invitee)
{
    struct session *inviter = take_invitation(invitee);
    if (inviter == NULL) {
        return;
    }
    struct party *party = inviter->party;
    if (party != NULL && party->size == PARTY_MAX_SIZE) {
        session_notify(invitee, "That party is full: the limit is %d.", PARTY_MAX_SIZE);
        session_notify(inviter, "%s cannot join: your party is full.", invitee->label.name);
        return;
    }
    if (party == NULL) {
        party = heap_zeroed(1, sizeof *party);
        *party =
            (struct party){.id = ++inviter->sessions->last_party, .members = {inviter}, .size = 1};
    }
    party->members[party->size++] = invitee;
    tell_members(party, invitee->label.name, "joins");
}

void party_decline(struct session *invitee)
{
    const struct session *inviter = take_invitation(invitee);
    if (inviter != NULL) {
        session_notify(invitee, "You decline.");
        session_notify(inviter, "%s declines.", invitee->label.name);
    }
}

void party_remove(struct session *member)
{
    struct party *party = member->party;
    if (party == NULL) {
        return;
    }
    bool was_leader = party->members[0] == member;
    size_t kept = 0;
    for (size_t i = 0; i < party->size; i++) {
        if (party->members[i] != member) {
            party->members[kept++] = party->members[i];
        }
    }
    party->size = kept;
    set_party(member, NULL);
    tell_members(party, member->label.name, "leaves");
    if (kept == 1) {
        set_party(party->members[0], NULL);
        session_notify(party->members[0], "The party has ended.");
        free(party);
        return;
    }
    for (size_t i = 0; was_leader && i < kept; i++) {
        session_notify(party->members[i], "%s now leads the party.", party->members[0]->label.name);
    }
}

void party_end_session(struct session *session)
{
    const struct session *inviter = session_of_character(session->sessions, session->inviter);
    if (inviter != NULL) {
        session_notify(inviter, "%s has left, so your invitation has ended.", session->label.name);
    }
    party_remove(session);
}

void party_show_again(const struct session *session)
{
    show(session);
    if (session->inviter_name[0] != '\0') {
        announce_invitation(session);
    }
}

void party_touch(const struct session *member)
{
    if (member->party != NULL) {
        member->party->has_changed = true;
    }
}

void party_sweep(struct session_table *sessions, double now)
{
    for (struct session *session = session_next(sessions, NULL); session != NULL;
         session = session_next(sessions, session)) {
        struct party *party = session->party;
        end_if_lapsed(session, now);
        if (party != NULL && party->has_changed) {
            party->has_changed = false;
            for (size_t i = 0; i < party->size; i++) {
                show(party->members[i]);
            }
        }
    }
}

const char *party_zone_name(const struct session *session)
{
    const fray_defs *defs = session->sessions->zones->content->defs;
    fray_def zone = fray_defs_find(defs, FRAY_KIND_ZONE, session->zone);
    return zone != 0 ? fray_defs_name(defs, FRAY_KIND_ZONE, zone) : session->zone;
}

static void describe(const struct session *member, const struct session *viewer,
                     Fray__PartyMember *shown)
{
    fray__party_member__init(shown);
    shown->name = wire_text(member->label.name);
    shown->class_id = wire_text(member->label.class_id);
    shown->zone_name = wire_text(party_zone_name(member));
    shown->entity = strcmp(member->zone, viewer->zone) == 0 && member->copy == viewer->copy
                        ? member->vitals.entity.id
                        : 0;
    shown->connected = member->client != NULL;
    shown->hp_current = member->vitals.hp;
    shown->hp_max = member->vitals.hp_max;
    shown->mp_current = member->vitals.mp;
    shown->mp_max = member->vitals.mp_max;
}

void party_write(const struct session *viewer, buffer *out)
{
    Fray__PartyMember members[PARTY_MAX_SIZE];
    Fray__PartyMember *list[PARTY_MAX_SIZE];
    Fray__Party shown = FRAY__PARTY__INIT;
    shown.invited_by = wire_text(viewer->inviter_name);
    shown.members = list;
    shown.n_members = viewer->party == NULL ? 0 : viewer->party->size;
    for (size_t i = 0; i < shown.n_members; i++) {
        list[i] = &members[i];
        describe(viewer->party->members[i], viewer, list[i]);
    }
    message_write(out, &shown.base);
}
