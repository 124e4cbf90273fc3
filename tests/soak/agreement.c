/* Whether the gateways agree on who is playing, and with the database and the hosts on parties. */
#include "soak/cluster.h"

#include "machine/database_server.h"
#include "server/host/resident.h"

static const struct session_table *sessions_of(size_t node)
{
    return &cluster.nodes[node].process.hub->sessions;
}

/* A guest's row reads as gone once the guest is, a while before its party is told. */
static bool has_the_rows(const struct session_table *sessions, const party_update *stored)
{
    const party_row *rows = (const party_row *)stored->rows.data;
    size_t members = 0;
    for (size_t i = 0; i < stored->rows.size / sizeof *rows; i++) {
        const struct party_member *member = party_member_of(sessions, rows[i].character);
        bool is_lost_guest = member != NULL && member->is_guest && rows[i].label.name[0] == '\0';
        members += member != NULL;
        if (party_id_of(sessions, rows[i].character) != rows[i].party && !is_lost_guest) {
            return false;
        }
    }
    return members == sessions->parties.members.count;
}

static bool knows_the_players(const struct session_table *sessions)
{
    size_t known = 0;
    for (struct profile *each = NULL; (each = directory_next(sessions, each)) != NULL;) {
        known += each->gateway != 0;
    }
    for (size_t i = 0; i < cluster.node_count; i++) {
        for (struct session *each = NULL; (each = session_next(sessions_of(i), each)) != NULL;) {
            const struct profile *profile = directory_find(sessions, each->character);
            if (profile == NULL || profile->gateway != each->info.gateway ||
                profile->connection != each->profile->connection) {
                return false;
            }
            known--;
        }
    }
    return known == 0;
}

static bool has_told_the_hosts(const struct session_table *sessions)
{
    for (size_t i = 0; i < cluster.node_count; i++) {
        for (struct session *each = NULL; (each = session_next(sessions, each)) != NULL;) {
            const struct resident *resident =
                resident_find(&cluster.nodes[i].process.hub->host, each->character);
            if (resident != NULL && resident->state == RESIDENT_PLAYING &&
                resident->info.party != party_id_of(sessions, each->character)) {
                return false;
            }
        }
    }
    return true;
}

static void count_parties_that_span_gateways(const struct session_table *sessions)
{
    for (struct session *each = NULL; (each = session_next(sessions, each)) != NULL;) {
        const struct party *party = party_of(sessions, each->character);
        const struct profile *leader =
            party != NULL ? directory_find(sessions, party_leader(sessions, party)->character)
                          : NULL;
        simulation.counters[COUNTER_SPREAD_PARTY] +=
            leader != NULL && leader->gateway != 0 && leader->gateway != each->info.gateway;
    }
}

const char *agreement_find_fault(void)
{
    const char *fault = NULL;
    party_update stored = {0};
    REQUIRE(storage_read_parties(database_server_store(), 0, &stored));
    for (size_t i = 0; i < cluster.node_count; i++) {
        if ((cluster.nodes[i].options.roles & NODE_GATEWAY) == 0) {
            continue;
        }
        count_parties_that_span_gateways(sessions_of(i));
        if (!has_the_rows(sessions_of(i), &stored)) {
            fault = "a gateway's copy of the parties";
        } else if (!knows_the_players(sessions_of(i))) {
            fault = "a gateway's directory";
        } else if (!has_told_the_hosts(sessions_of(i))) {
            fault = "a character's party at its host";
        }
    }
    buffer_free(&stored.rows);
    return fault;
}
