/* A fresh server for each input. */
#include "fuzz/clients.h"

#include "machine/machine.h"

static void hear_message(void *context, const uint8_t *bytes, size_t size)
{
    (void)context;
    /* The catalog and the zone are large, and no client has a say in them. */
    if (bytes != NULL && size < 1024) {
        Fray__ServerMessage *message = fray__server_message__unpack(NULL, size, bytes);
        REQUIRE(message != NULL);
        fray__server_message__free_unpacked(message, NULL);
    }
}

static void hear_text(void *context, const uint8_t *bytes, size_t size)
{
    (void)context;
    if (bytes != NULL) {
        REQUIRE(network_has_only_colours(bytes, size));
    }
}

test_pipe *clients_connect(client_kind kind, uint64_t splitting)
{
    char hash[PASSWORD_HASH_SIZE];
    machine_open((machine_setup){.seed = 1});
    machine.options.world = FRAY_SOURCE_DIR "/tests/server/world";
    machine_start_server();
    storage *store = &machine.hub->persistence.store;
    REQUIRE(password_hash("password", hash));
    REQUIRE(storage_add_account(store, "root", hash) == STORAGE_OK);
    REQUIRE(storage_set_role(store, "root", ROLE_ADMIN) == STORAGE_OK);
    return network_connect((pipe_setup){.kind = kind,
                                        .splitting = splitting,
                                        .receive = kind == CLIENT_WEB ? hear_message : hear_text});
}

bool clients_finish(void)
{
    machine_run(0.3);
    const struct client *client = (const struct client *)machine.hub->connections.first;
    bool is_playing = client != NULL && client->session != NULL;
    REQUIRE(machine_stop_server());
    machine_close();
    return is_playing;
}
