/* Applying parties' rows, and telling this gateway's players what they change. */
#include "server/sessions/party_table.h"

#include "memory/heap.h"
#include "server/base/log.h"
#include "server/sessions/party.h"

#include <stdlib.h>

struct party_member *party_member_of(const struct session_table *sessions, int64_t character)
{
    return id_map_find(&sessions->parties.members, character);
}

struct party *party_of(const struct session_table *sessions, int64_t character)
{
    const struct party_member *member = party_member_of(sessions, character);
    return member != NULL && member->party->size > 1 ? member->party : NULL;
}

int64_t party_id_of(const struct session_table *sessions, int64_t character)
{
    const struct party_member *member = party_member_of(sessions, character);
    return member != NULL ? member->party->id : 0;
}

const struct party_member *party_leader(const struct session_table *sessions,
                                        const struct party *party)
{
    for (size_t i = 0; i < party->size; i++) {
        if (directory_find(sessions, party->members[i]->character) != NULL) {
            return party->members[i];
        }
    }
    return party->members[0];
}

static void insert(struct party_member *member)
{
    struct party *party = member->party;
    size_t at = party->size++;
    for (; at > 0 && party->members[at - 1]->seniority > member->seniority; at--) {
        party->members[at] = party->members[at - 1];
    }
    party->members[at] = member;
}

static void take_out(const struct party_member *member)
{
    struct party *party = member->party;
    size_t kept = 0;
    for (size_t i = 0; i < party->size; i++) {
        if (party->members[i] != member) {
            party->members[kept++] = party->members[i];
        }
    }
    party->size = kept;
}

static void free_member(struct party_member *member)
{
    free(member->name);
    free(member->class_id);
    free(member);
}

/* Adds to `concerned` the sessions that its members have here. */
static void gather(const struct session_table *sessions, const struct party *party,
                   id_map *concerned)
{
    for (size_t i = 0; i < party->size; i++) {
        struct session *session = session_of_character(sessions, party->members[i]->character);
        if (session != NULL) {
            id_map_put(concerned, session->character, session);
        }
    }
}

static void remove_member(struct session_table *sessions, struct party_member *member)
{
    struct party *party = member->party;
    take_out(member);
    id_map_remove(&sessions->parties.members, member->character);
    party_notify(sessions, party, member->name, " leaves the party.");
    free_member(member);
    if (party->size == 1) {
        party_notify(sessions, party, "", "The party has ended.");
    } else if (party->size == 0) {
        id_map_remove(&sessions->parties.parties, party->id);
        free(party);
    }
}

static struct party *find_or_add(struct party_table *table, int64_t id)
{
    struct party *party = id_map_find(&table->parties, id);
    if (party == NULL) {
        party = heap_zeroed(1, sizeof *party);
        party->id = id;
        id_map_put(&table->parties, id, party);
    }
    return party;
}

static void add_member(struct session_table *sessions, struct party *party, const party_row *row)
{
    struct party_member *member = heap_zeroed(1, sizeof *member);
    *member = (struct party_member){.party = party,
                                    .character = row->character,
                                    .seniority = row->seniority,
                                    .name = heap_text(row->label.name),
                                    .class_id = heap_text(row->label.class_id),
                                    .is_guest = row->is_guest};
    id_map_put(&sessions->parties.members, member->character, member);
    insert(member);
    if (party->size > 1) {
        party_notify(sessions, party, member->name, " joins the party.");
    }
}

static void seat(struct session_table *sessions, const party_row *row, id_map *concerned)
{
    struct party_member *member = party_member_of(sessions, row->character);
    struct party *party = find_or_add(&sessions->parties, row->party);
    if (member != NULL) {
        take_out(member);
        member->seniority = row->seniority;
        insert(member);
    } else if (party->size < PARTY_MAX_SIZE) {
        add_member(sessions, party, row);
    } else {
        log_line(LOG_LEVEL_WARNING, "the database has %s in a party that is full", row->label.name);
    }
    gather(sessions, party, concerned);
}

/* Those whose party differs go first, so their zones know it before the others' views are reset. */
static void tell_hosts(const struct session_table *sessions, const id_map *concerned)
{
    for (size_t i = 0; i < concerned->count; i++) {
        struct session *session = concerned->entries[i].value;
        if (session->info.party != party_id_of(sessions, session->character)) {
            session_sync(session);
        }
    }
    for (size_t i = 0; i < concerned->count; i++) {
        struct session *session = concerned->entries[i].value;
        session->info.party_revision++;
        session_sync(session);
        party_show(session);
    }
}

/* All who leave go first, as the rows may span several changes to a party that is full. */
void party_table_apply(struct session_table *sessions, int64_t version, const party_row *rows,
                       size_t count)
{
    if (version <= sessions->parties.version) {
        return;
    }
    sessions->parties.version = version;
    id_map concerned = {0};
    for (size_t i = 0; i < count; i++) {
        struct party_member *member = party_member_of(sessions, rows[i].character);
        if (member != NULL && member->party->id != rows[i].party) {
            gather(sessions, member->party, &concerned);
            remove_member(sessions, member);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (rows[i].party != 0) {
            seat(sessions, &rows[i], &concerned);
        }
    }
    tell_hosts(sessions, &concerned);
    id_map_free(&concerned);
}

void party_table_update(struct session_table *sessions, const party_update *update)
{
    party_table_apply(sessions, update->version, (const party_row *)update->rows.data,
                      update->rows.size / sizeof(party_row));
}

static int compare_characters(const void *a, const void *b)
{
    int64_t first = ((const party_row *)a)->character;
    int64_t second = ((const party_row *)b)->character;
    return (first > second) - (first < second);
}

/* Both maps are filled by rising id, since any other order takes quadratic time. */
static void load(struct session_table *sessions, party_update *update)
{
    party_row *rows = (party_row *)update->rows.data;
    size_t count = update->rows.size / sizeof *rows;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].party != 0) {
            find_or_add(&sessions->parties, rows[i].party);
        }
    }
    if (count > 0) {
        qsort(rows, count, sizeof *rows, compare_characters);
    }
    party_table_update(sessions, update);
}

bool party_table_open(struct session_table *sessions)
{
    storage *store = &sessions->persistence->store;
    if ((sessions->options->roles & NODE_GATEWAY) == 0) {
        return true;
    }
    party_update update = {0};
    bool is_read = storage_purge_parties(store) && storage_read_parties(store, 0, &update);
    if (is_read) {
        load(sessions, &update);
    } else {
        log_line(LOG_LEVEL_ERROR, "cannot read the parties: %s", store->db.error);
    }
    buffer_free(&update.rows);
    return is_read;
}

void party_table_close(struct party_table *table)
{
    for (size_t i = 0; i < table->members.count; i++) {
        free_member(table->members.entries[i].value);
    }
    for (size_t i = 0; i < table->parties.count; i++) {
        free(table->parties.entries[i].value);
    }
    id_map_free(&table->members);
    id_map_free(&table->parties);
    queue_free(&table->requests);
}
