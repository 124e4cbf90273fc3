/* Invitations to a party. The invitee's gateway keeps each, in the invitee's profile. */
#ifndef SERVER_SESSIONS_INVITATION_H
#define SERVER_SESSIONS_INVITATION_H

#include "server/sessions/session.h"

/* Each tells those concerned what came of it. */
void invitation_send(const struct session *inviter, const struct profile *invitee);
void invitation_receive(struct session *invitee, int64_t inviter);
void invitation_accept(struct session *invitee);
void invitation_decline(struct session *invitee);

/* Tells it of the invitation that it has, if any. */
void invitation_announce(const struct session *invitee);

/* Ends one that has expired or cannot be taken up, and tells both. True if it did. */
bool invitation_end_if_lapsed(struct session *invitee, double now);

/* The invitee has left the world. */
void invitation_abandon(const struct session_table *sessions, const struct profile *invitee);

/* Only sets the profile's members. An inviter of 0 is none. */
void invitation_record(struct profile *invitee, int64_t inviter, const char *inviter_name);

#endif
