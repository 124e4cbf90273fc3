/*
 * Choosing a copy of an instanced zone. A choice reads what it needs, decides, and writes under a
 * compare-and-swap on the zone's row in `instances`, so the choices for one zone are made in turn.
 *
 * A seat's `party` is the party that the copy was granted to, or 0 for a character on its own. It
 * stays when the character leaves that party, so a copy belongs to the party and not to a member.
 * Its `held_until` is 0 once it has been given up.
 */
#include "server/storage/instances.h"

#include "memory/heap.h"
#include "server/storage/tables.h"

#include <math.h>
#include <stdlib.h>

enum {
    CHOICES_PER_PURGE = 16,
    PURGE_AFTER_SECONDS = 3600, /* so that no choice that is under way has read what is deleted */
    CLOSING_MARGIN_SECONDS = 2  /* likewise, for a copy that its host is about to destroy */
};

/* SQL, in which $1 is the zone, $2 the character and $3 its party. */
#define IS_HELD " held_until > unixepoch() "
/* Long enough for its host to renew it. */
#define IS_HELD_A_WHILE " held_until > unixepoch() + 5 "
#define IS_KEPT " kept_until >= unixepoch() "
/* A copy whose lockout is over starts afresh, as soon as it is empty. */
#define KEPT_SEATS                                                                       \
    "SELECT copy FROM seats AS s WHERE zone = $1 AND" IS_KEPT                            \
    "AND (EXISTS (SELECT 1 FROM seats WHERE zone = $1 AND copy = s.copy AND" IS_HELD ")" \
    " OR (SELECT coalesce(max(ends_at), unixepoch()) FROM defeats"                       \
    " WHERE zone = $1 AND copy = s.copy) >= unixepoch())"
#define LATEST_FIRST " ORDER BY kept_until DESC, copy DESC LIMIT 1"
/* A deleted character leaves its row behind, and a lone server's guest has only that row. */
#define MEMBERS_OF(party)                                                                   \
    "SELECT m.character FROM party_members AS m WHERE m.party = " party " AND m.party <> 0" \
    " AND (m.character < 0 OR EXISTS (SELECT 1 FROM characters WHERE id = m.character))"
#define MEMBERS MEMBERS_OF("$3")
#define LOCKOUTS "FROM lockouts AS l WHERE zone = $1 AND ends_at >= unixepoch()"

static const sql_write renewal_write = {
    .columns = {{"zone", SQL_TEXT},
                {"copy", SQL_INTEGER},
                {"id", SQL_INTEGER},
                {"held_for", SQL_INTEGER},
                {"kept_for", SQL_INTEGER}},
    .key_count = 3,
    .changes = {"UPDATE seats AS s"
                " SET held_until = CASE WHEN held_for = 0 THEN 0 ELSE unixepoch() + held_for END,"
                " kept_until = unixepoch() + held_for + kept_for FROM input"
                " WHERE s.zone = input.zone AND s.copy = input.copy AND s.character = input.id"},
};

static const sql_write seat_write = {
    .columns = {{"copy", SQL_INTEGER},
                {"id", SQL_INTEGER},
                {"party", SQL_INTEGER},
                {"held_for", SQL_INTEGER},
                {"kept_for", SQL_INTEGER}},
    .changes = {"INSERT INTO seats (zone, copy, character, party, held_until, kept_until)"
                " SELECT $1, copy, id, party, unixepoch() + held_for,"
                " unixepoch() + held_for + kept_for FROM input WHERE true"
                " ON CONFLICT (zone, copy, character) DO UPDATE SET party = excluded.party,"
                " held_until = excluded.held_until, kept_until = excluded.kept_until"},
};

/* A copy that members had alone is the party's from now on. */
static const sql_write gift_write = {
    .columns = {{"copy", SQL_INTEGER}, {"to_party", SQL_INTEGER}, {"spared", SQL_INTEGER}},
    .changes = {"UPDATE seats AS s SET party = to_party FROM input"
                " WHERE s.zone = $1 AND s.copy = input.copy AND s.party = 0"
                " AND s.character <> spared AND s.character IN (" MEMBERS_OF("to_party") ")"},
};

/* An overflow copy needs no past visitors, since a new seat keeps it for longer than they do. */
static const sql_write vacated_write = {
    .columns = {{"copy", SQL_INTEGER}, {"id", SQL_INTEGER}},
    .changes = {"DELETE FROM seats WHERE zone = $1 AND copy = (SELECT copy FROM input)"
                " AND seats.character <> (SELECT id FROM input) AND held_until <= 0"},
};

/*
 * A copy that is made again has a new number, which tells a login that its old place is gone. The
 * old one keeps its defeats, since after a long outage it may in fact be running still.
 */
static const sql_write succession_write = {
    .columns = {{"former", SQL_INTEGER}, {"copy", SQL_INTEGER}},
    .changes = {"UPDATE lockouts AS l SET copy = input.copy FROM input"
                " WHERE l.zone = $1 AND l.copy = input.former",
                "INSERT INTO defeats (zone, copy, flag, deaths, ends_at)"
                " SELECT zone, input.copy, flag, deaths, ends_at FROM input, defeats AS d"
                " WHERE d.zone = $1 AND d.copy = input.former"},
};

/* $3 is whether it is alone. A lone server's guests have negative ids, which each uses anew. */
const sql_write storage_fresh_start_write = {
    .columns = {{"id", SQL_INTEGER}},
    .changes =
        {"DELETE FROM seats WHERE EXISTS (SELECT 1 FROM input) AND ($3 = 1 OR seats.character < 0)",
         "DELETE FROM lockouts WHERE EXISTS (SELECT 1 FROM input) AND character < 0",
         "DELETE FROM party_members WHERE EXISTS (SELECT 1 FROM input) AND character < 0"},
};

/* One try at a choice. After a query has failed, the rest read as 0 and nothing is written. */
typedef struct attempt {
    storage *store;
    const copy_request *request;
    const char *key;
    bool has_failed;
    int64_t version, last_copy; /* of the zone's row */
    copy_choice choice;
    int64_t party;  /* for the seat */
    int64_t gift;   /* the copy that a member had alone and that becomes the party's, or 0 */
    int64_t former; /* the copy whose defeats and lockouts a new one takes over, or 0 */
} attempt;

/* The first row of a query, or zeros. $4 is `more`. */
static const sql_value *read_row(attempt *trial, const char *sql, int64_t more)
{
    static const sql_value zeros[2] = {0};
    storage_result result =
        trial->has_failed
            ? STORAGE_FAILED
            : storage_query(trial->store, sql,
                            SQL_VALUES(sql_text(trial->key), sql_integer(trial->request->character),
                                       sql_integer(trial->request->party), sql_integer(more)));
    trial->has_failed = result == STORAGE_FAILED;
    return result == STORAGE_OK ? trial->store->db.rows.items[0] : zeros;
}

static int64_t read_number(attempt *trial, const char *sql, int64_t more)
{
    return read_row(trial, sql, more)->integer;
}

/*
 * One that it or a member had alone; that which it is inside comes first. Not one where it only
 * stayed on, bound by a lockout, among a party that it had left.
 */
static int64_t copy_had_alone(attempt *trial)
{
    return read_number(trial,
                       KEPT_SEATS
                       " AND party = 0 AND s.character IN (SELECT $2 UNION " MEMBERS ")"
                       " AND NOT EXISTS (SELECT 1 FROM seats AS o JOIN party_members AS m"
                       " ON m.character = o.character AND m.party = o.party AND o.party <> 0"
                       " WHERE zone = $1 AND copy = s.copy AND" IS_HELD ")"
                       " ORDER BY copy = $4 DESC, kept_until DESC, copy DESC LIMIT 1",
                       trial->request->inside);
}

/* Its own, or else one that a member brings along. So it does not matter who enters first. */
static int64_t copy_of_party(attempt *trial)
{
    if (trial->request->party == 0) {
        return 0;
    }
    int64_t copy = read_number(trial, KEPT_SEATS " AND party = $3" LATEST_FIRST, 0);
    if (copy == 0) {
        copy = trial->gift = copy_had_alone(trial);
    }
    return copy != 0 ? copy
                     : read_number(trial,
                                   "SELECT copy " LOCKOUTS " AND l.character IN (" MEMBERS ")"
                                   " ORDER BY ends_at DESC, copy DESC LIMIT 1",
                                   0);
}

/* The copy that it is bound to; or its party's; or one that it had alone. */
static int64_t find_party_copy(attempt *trial)
{
    int64_t of_party = copy_of_party(trial);
    const sql_value *lockout = read_row(
        trial, "SELECT copy, ends_at - unixepoch() + 1 " LOCKOUTS " AND l.character = $2", 0);
    int64_t bound = lockout[0].integer;
    if (bound != 0) {
        trial->choice.lockout_left = lockout[1].integer;
        trial->choice.is_apart = of_party != 0 && of_party != bound;
        trial->party = trial->choice.is_apart ? 0 : trial->party;
        return bound;
    }
    return trial->request->party != 0 ? of_party : copy_had_alone(trial);
}

/* The one that it is in; or its party, even if that is full; or the oldest that has room. */
static int64_t find_overflow_copy(attempt *trial)
{
    if (trial->request->inside != 0) {
        return trial->request->inside;
    }
    int64_t copy = read_number(
        trial,
        "SELECT copy FROM seats AS s WHERE zone = $1 AND s.character = $2 AND" IS_HELD LATEST_FIRST,
        0);
    if (copy == 0 && trial->request->party != 0) {
        copy = read_number(trial,
                           "SELECT copy FROM seats WHERE zone = $1 AND party = $3 AND" IS_HELD
                           "GROUP BY copy ORDER BY count(*) DESC, copy LIMIT 1",
                           0);
    }
    if (copy != 0) {
        return copy;
    }
    return read_number(trial,
                       "SELECT copy FROM seats WHERE zone = $1 AND" IS_KEPT "GROUP BY copy"
                       " HAVING count(*) FILTER (WHERE" IS_HELD ") < $4 ORDER BY copy LIMIT 1",
                       trial->request->max_players);
}

static bool is_kept(attempt *trial, int64_t copy)
{
    return read_number(trial,
                       "SELECT 1 FROM seats AS s WHERE zone = $1 AND copy = $4 AND" IS_KEPT
                       "LIMIT 1",
                       copy) != 0;
}

static bool is_full(attempt *trial, int64_t copy)
{
    const copy_request *request = trial->request;
    if (request->instance != FRAY_INSTANCE_PARTY || request->max_players == 0) {
        return false;
    }
    const sql_value *held =
        read_row(trial,
                 "SELECT count(*), count(*) FILTER (WHERE s.character = $2) FROM seats AS s"
                 " WHERE zone = $1 AND copy = $4 AND" IS_HELD,
                 copy);
    return held[0].integer >= request->max_players && held[1].integer == 0;
}

static copy_verdict open_copy(attempt *trial)
{
    int64_t own = read_number(
        trial, "SELECT count(*) FROM seats AS s WHERE zone = $1 AND s.character = $2 AND" IS_KEPT,
        0);
    int64_t all =
        read_number(trial,
                    "SELECT count(*) FROM (SELECT DISTINCT zone, copy FROM seats AS s WHERE" IS_KEPT
                    ") AS kept",
                    0);
    trial->former = trial->choice.copy;
    trial->choice.copy = ++trial->last_copy;
    if (own >= STORAGE_MAX_OWN_COPIES && trial->request->instance == FRAY_INSTANCE_PARTY) {
        return COPY_OVER_OWN_LIMIT;
    }
    return all >= trial->request->max_copies ? COPY_OVER_SERVER_LIMIT : COPY_GRANTED;
}

static copy_verdict decide(attempt *trial)
{
    const copy_request *request = trial->request;
    const sql_value *zone =
        read_row(trial, "SELECT version, last_copy FROM instances WHERE zone = $1", 0);
    trial->version = zone[0].integer;
    trial->last_copy = zone[1].integer;
    int64_t copy = trial->choice.copy = request->instance == FRAY_INSTANCE_PARTY
                                            ? find_party_copy(trial)
                                            : find_overflow_copy(trial);
    if (request->inside != 0) {
        return copy == request->inside ? COPY_GRANTED : COPY_NOT_ENTITLED;
    }
    if (copy == 0 || !is_kept(trial, copy)) {
        return open_copy(trial);
    }
    return is_full(trial, copy) ? COPY_FULL : COPY_GRANTED;
}

/* As after a handover, or the loss of its host. Then it need not wait its turn to write. */
static bool has_seat_already(attempt *trial)
{
    const sql_value *seat = read_row(trial,
                                     "SELECT 1, party FROM seats AS s WHERE zone = $1 AND copy = $4"
                                     " AND s.character = $2 AND" IS_HELD_A_WHILE,
                                     trial->choice.copy);
    return seat[0].integer != 0 && seat[1].integer == trial->party;
}

/* STORAGE_ABSENT if another choice has been made for the zone meanwhile. */
static storage_result take_seat(attempt *trial)
{
    sql_batch batches[] = {{.write = &seat_write},
                           {.write = &succession_write},
                           {.write = &vacated_write},
                           {.write = &gift_write}};
    sql_rows_add(&batches[0].rows,
                 SQL_VALUES(sql_integer(trial->choice.copy), sql_integer(trial->request->character),
                            sql_integer(trial->party), sql_integer(STORAGE_SEAT_SECONDS),
                            sql_integer((int64_t)ceil(trial->request->keep_empty))));
    if (trial->former != 0) {
        sql_rows_add(&batches[1].rows,
                     SQL_VALUES(sql_integer(trial->former), sql_integer(trial->choice.copy)));
    }
    if (trial->request->instance == FRAY_INSTANCE_OVERFLOW) {
        sql_rows_add(&batches[2].rows, SQL_VALUES(sql_integer(trial->choice.copy),
                                                  sql_integer(trial->request->character)));
    }
    if (trial->gift != 0) {
        /* No statement may change a row twice, and the first batch writes the entrant's. */
        int64_t spared = trial->gift == trial->choice.copy ? trial->request->character : 0;
        sql_rows_add(&batches[3].rows,
                     SQL_VALUES(sql_integer(trial->gift), sql_integer(trial->request->party),
                                sql_integer(spared)));
    }
    bool is_done = database_request(
        &trial->store->db,
        &(sql_request){"INSERT INTO instances (zone, version, last_copy) VALUES ($1, $2 + 1, $3)"
                       " ON CONFLICT (zone) DO UPDATE SET version = $2 + 1, last_copy = $3"
                       " WHERE instances.version = $2 RETURNING version",
                       SQL_VALUES(sql_text(trial->key), sql_integer(trial->version),
                                  sql_integer(trial->last_copy)),
                       batches, COUNT_OF(batches)});
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        sql_rows_free(&batches[i].rows);
    }
    if (!is_done) {
        return STORAGE_FAILED;
    }
    return trial->store->db.rows.count > 0 ? STORAGE_OK : STORAGE_ABSENT;
}

/* Deletes what is long over. A failure costs nothing, since the next purge makes up for it. */
static void purge(attempt *trial)
{
    static const char *const statements[] = {
        "DELETE FROM seats WHERE zone = $1 AND kept_until < unixepoch() - $4",
        "DELETE FROM lockouts WHERE zone = $1 AND ends_at < unixepoch() - $4",
        "DELETE FROM defeats AS d WHERE zone = $1 AND ends_at < unixepoch() - $4"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE zone = $1 AND copy = d.copy)"
        " AND NOT EXISTS (SELECT 1 FROM lockouts WHERE zone = $1 AND copy = d.copy)",
        "DELETE FROM zones AS z WHERE zone = $1 AND copy <> 0"
        " AND host NOT IN (SELECT id FROM nodes)"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE zone = $1 AND copy = z.copy)",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        read_row(trial, statements[i], PURGE_AFTER_SECONDS);
    }
}

static copy_choice choose(storage *store, const copy_request *request, const char *key)
{
    for (int i = 0; i < STORAGE_MAX_TRIES; i++) {
        attempt trial = {.store = store, .request = request, .key = key, .party = request->party};
        trial.choice.verdict = decide(&trial);
        bool writes =
            trial.choice.verdict == COPY_GRANTED && (trial.gift != 0 || !has_seat_already(&trial));
        storage_result result = trial.has_failed ? STORAGE_FAILED
                                : writes         ? take_seat(&trial)
                                                 : STORAGE_OK;
        if (result == STORAGE_OK && writes && (trial.version + 1) % CHOICES_PER_PURGE == 0) {
            purge(&trial);
        }
        if (result != STORAGE_ABSENT) {
            return result == STORAGE_OK ? trial.choice : (copy_choice){0};
        }
    }
    storage_give_up(store);
    return (copy_choice){0};
}

copy_choice storage_choose_copy(storage *store, const copy_request *request)
{
    char *key = storage_id_key(request->zone);
    copy_choice choice = storage_write_if_queued(store, &renewal_write) &&
                                 storage_write_lockouts(store) && storage_write_members(store)
                             ? choose(store, request, key)
                             : (copy_choice){0};
    free(key);
    return choice;
}

void storage_put_seat(storage *store, const char *zone, int64_t copy, int64_t character,
                      bool is_held, double keep_empty)
{
    char *key = storage_id_key(zone);
    storage_put_row(store, &renewal_write,
                    SQL_VALUES(sql_text(key), sql_integer(copy), sql_integer(character),
                               sql_integer(is_held ? STORAGE_SEAT_SECONDS : 0),
                               sql_integer((int64_t)ceil(keep_empty))));
    free(key);
}

bool storage_read_time_kept(storage *store, const char *zone, int64_t copy, int64_t *seconds)
{
    char *key = storage_id_key(zone);
    bool is_read = storage_write_if_queued(store, &renewal_write) &&
                   storage_query(store,
                                 "SELECT coalesce(max(kept_until), 0) - unixepoch() FROM seats"
                                 " WHERE zone = $1 AND copy = $2",
                                 SQL_VALUES(sql_text(key), sql_integer(copy))) == STORAGE_OK;
    if (is_read) {
        *seconds = store->db.rows.items[0]->integer + CLOSING_MARGIN_SECONDS;
    }
    free(key);
    return is_read;
}
