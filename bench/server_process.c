/* Starts and stops `fray serve` in a temporary folder. */
#include "server.h"

#include "server/storage/storage.h"

#include <ftw.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 32
};

static char *path_in(const char *folder, const char *name)
{
    char *path = NULL;
    bench_require(asprintf(&path, "%s/%s", folder, name) > 0, "out of memory");
    return path;
}

char *server_make_folder(void)
{
    const char *temporary = getenv("TMPDIR");
    char *folder =
        path_in(temporary != NULL && temporary[0] == '/' ? temporary : "/tmp", "fray-bench-XXXXXX");
    bench_require(mkdtemp(folder) != NULL, "cannot make a temporary folder");
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void server_remove_folder(char *folder)
{
    nftw(folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
    free(folder);
}

/* A hash states its own cost. At the server's, signing 4,000 in would take six minutes. */
static void hash_cheaply(char hash[PASSWORD_HASH_SIZE])
{
    bench_require(sodium_init() >= 0 &&
                      crypto_pwhash_str_alg(hash, SERVER_PASSWORD, strlen(SERVER_PASSWORD),
                                            crypto_pwhash_OPSLIMIT_MIN, crypto_pwhash_MEMLIMIT_MIN,
                                            crypto_pwhash_ALG_ARGON2ID13) == 0,
                  "cannot hash a password");
}

void server_make_accounts(const char *folder, int bots)
{
    char hash[PASSWORD_HASH_SIZE];
    hash_cheaply(hash);
    char *path = path_in(folder, "fray.db");
    storage store = {0};
    bool is_made = storage_open(&store, path, DATABASE_SERVE) && database_run(&store.db, "BEGIN");
    for (int number = 1; is_made && number <= bots; number++) {
        char name[TEXT_NAME_SIZE];
        (void)snprintf(name, sizeof name, SERVER_ACCOUNT_PREFIX "%d", number);
        is_made = storage_add_account(&store, name, hash) == STORAGE_OK;
    }
    bench_require(is_made && database_run(&store.db, "COMMIT"), "cannot make the bots' accounts");
    storage_close(&store);
    free(path);
}

/* From its first line, which gives the address of its page or, on a zone host, of its metrics. */
static int read_port(process child)
{
    static const char prefix[] = "http://127.0.0.1:";
    char line[128];
    const char *url = fgets(line, sizeof line, child.output) != NULL ? strstr(line, prefix) : NULL;
    return url != NULL ? (int)strtol(url + sizeof prefix - 1, NULL, 10) : 0;
}

server_process server_start(const char *folder, const char *const *more)
{
    char *file = path_in(folder, "fray.db");
    char *log = path_in(folder, "log");
    /* A sign-in counts as failed until it succeeds, and the bots' overlap. */
    /* clang-format off */
    const char *arguments[MAX_ARGUMENTS] = {
        FRAY_PROGRAM, "serve", folder, "--db", file, "--web", folder, "--port=0", "--no-telnet",
        "--seed=1", "--max-connections=10000", "--max-per-address=10000", "--max-failed-logins=10000"};
    /* clang-format on */
    for (size_t i = 0; more != NULL && *more != NULL; i++) {
        bench_require(i + 1 < MAX_ARGUMENTS, "the server has too many arguments");
        arguments[i] = arguments[i] != NULL ? arguments[i] : *more++;
    }
    server_process server = {.child = process_start(arguments, log)};
    server.port = read_port(server.child);
    if (server.port <= 0) {
        (void)fprintf(stderr, "Its log is %s\n", log);
    }
    bench_require(server.port > 0, "the server did not start");
    free(file);
    free(log);
    return server;
}

void server_stop(server_process server)
{
    bench_require(process_finish(server.child, SIGTERM) == 0, "the server did not stop cleanly");
}
