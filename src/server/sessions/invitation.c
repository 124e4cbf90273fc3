/* Inviting, answering, and the ways in which an invitation ends. */
#include "server/sessions/invitation.h"

#include "server/sessions/chat.h"
#include "server/sessions/party.h"
#include "server/sessions/party_request.h"
#include "server/sessions/relay.h"

static const double invitation_seconds = 60;

void invitation_record(struct profile *invitee, int64_t inviter, const char *inviter_name)
{
    invitee->inviter = inviter;
    snprintf(invitee->inviter_name, sizeof invitee->inviter_name, "%s", inviter_name);
    invitee->invitation_ends = clock_now() + invitation_seconds;
}

static void set_inviter(struct session *invitee, int64_t inviter, const char *name)
{
    invitation_record(invitee->profile, inviter, name);
    directory_publish(invitee->sessions, invitee->profile, PROFILE_CHANGED);
    party_show(invitee);
}

static bool may_invite(const struct session_table *sessions, int64_t inviter)
{
    const struct party *party = party_of(sessions, inviter);
    return directory_find(sessions, inviter) != NULL &&
           (party == NULL || party_leader(sessions, party)->character == inviter);
}

void invitation_announce(const struct session *invitee)
{
    if (invitee->profile->inviter != 0) {
        session_notify(invitee, "%s invites you to a party: accept or decline.",
                       invitee->profile->inviter_name);
    }
}

bool invitation_end_if_lapsed(struct session *invitee, double now)
{
    struct session_table *sessions = invitee->sessions;
    const struct profile *profile = invitee->profile;
    bool has_expired = now > profile->invitation_ends;
    if (profile->inviter == 0 || (may_invite(sessions, profile->inviter) &&
                                  party_of(sessions, invitee->character) == NULL && !has_expired)) {
        return false;
    }
    const char *verb = has_expired ? "expired" : "ended";
    session_notify(invitee, "%s's invitation has %s.", profile->inviter_name, verb);
    chat_notify(sessions, profile->inviter, "Your invitation to %s has %s.", invitee->label.name,
                verb);
    set_inviter(invitee, 0, "");
    return true;
}

void invitation_send(const struct session *inviter, const struct profile *invitee)
{
    struct session_table *sessions = inviter->sessions;
    if (invitee == inviter->profile) {
        session_notify(inviter, "Invite someone else.");
    } else if (party_of(sessions, invitee->character) != NULL) {
        session_notify(inviter, "%s is in a party already.", invitee->label.name);
    } else if (!may_invite(sessions, inviter->character)) {
        session_notify(inviter, "Only %s, the leader, can invite.",
                       party_leader(sessions, party_of(sessions, inviter->character))->name);
    } else if (!relay_send(sessions, relay_message(ZONE_MESSAGE_INVITE, invitee->character,
                                                   inviter->character))) {
        session_notify(inviter, "%s is not connected.", invitee->label.name);
    }
}

void invitation_receive(struct session *invitee, int64_t inviter)
{
    struct session_table *sessions = invitee->sessions;
    const struct profile *sender = directory_find(sessions, inviter);
    invitation_end_if_lapsed(invitee, clock_now());
    if (invitee->profile->inviter != 0 && invitee->profile->inviter != inviter) {
        chat_notify(sessions, inviter, "%s has an invitation to answer already.",
                    invitee->label.name);
    } else if (sender != NULL && sender != invitee->profile) {
        set_inviter(invitee, inviter, sender->label.name);
        chat_notify(sessions, inviter, "You invite %s.", invitee->label.name);
        invitation_announce(invitee);
    }
}

/* Ends the invitation, and returns whose it was. If it has none that holds, says so. */
static int64_t take_invitation(struct session *invitee)
{
    if (invitation_end_if_lapsed(invitee, clock_now())) {
        return 0;
    }
    int64_t inviter = invitee->profile->inviter;
    set_inviter(invitee, 0, "");
    if (inviter == 0) {
        session_notify(invitee, "You have no invitation.");
    }
    return inviter;
}

void invitation_accept(struct session *invitee)
{
    int64_t inviter = take_invitation(invitee);
    if (inviter != 0) {
        party_request(invitee->sessions, PARTY_JOIN, invitee->character, inviter);
    }
}

void invitation_decline(struct session *invitee)
{
    int64_t inviter = take_invitation(invitee);
    if (inviter != 0) {
        session_notify(invitee, "You decline.");
        chat_notify(invitee->sessions, inviter, "%s declines.", invitee->label.name);
    }
}

/* Every gateway sees it leave, and the inviter's own tells the inviter. */
void invitation_abandon(const struct session_table *sessions, const struct profile *invitee)
{
    const struct session *inviter = session_of_character(sessions, invitee->inviter);
    if (inviter != NULL) {
        session_notify(inviter, "%s has left, so your invitation has ended.", invitee->label.name);
    }
}
