/* Feeds the output of record.c to libfray-client, and prints all that the client sees and sends. */
#include "fray/client.h"
#include "fray/fray.h"
#include "support/require.h"

#include <stdio.h>

enum {
    MAX_LOOKS = 64
};

static void print_view(const fray_client *client)
{
    fray_look looks[MAX_LOOKS];
    size_t count = fray_client_looks(client, looks, MAX_LOOKS);
    for (size_t i = 0; i < count && i < MAX_LOOKS; i++) {
        fray_creature seen = FRAY_CREATURE_INIT;
        REQUIRE(fray_client_creature(client, looks[i].entity, &seen) == FRAY_OK);
        /* In whole thousandths, since C libraries round printed decimals differently. */
        printf("sees %s at %ld, %ld with %ld HP\n", seen.name, (long)(seen.position.x * 1000),
               (long)(seen.position.y * 1000), (long)seen.hp);
    }
    const fray_event *events = fray_client_events(client, &count);
    for (size_t i = 0; i < count; i++) {
        printf("event %s\n", fray_event_name(events[i].type));
    }
    fray_client_info info = FRAY_INIT(fray_client_info);
    REQUIRE(fray_client_get(client, &info) == FRAY_OK);
    printf("%s\n", info.predictor ? "predicts" : "does not predict");
}

static void print_packets(fray_client *client)
{
    size_t size = 0;
    for (const uint8_t *bytes; (bytes = fray_client_next_packet(client, &size)) != NULL;) {
        fputs("sends ", stdout);
        for (size_t i = 0; i < size; i++) {
            printf("%02x", bytes[i]);
        }
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    REQUIRE(file != NULL);
    fray_client_def def = fray_client_defaults();
    fray_join join = fray_join_defaults();
    fray_client *client = NULL;
    REQUIRE(fray_client_create(&def, &client) == FRAY_OK);
    REQUIRE(fray_client_join(client, &join) == FRAY_OK && fray_client_opened(client) == FRAY_OK);
    static uint8_t message[UINT16_MAX];
    for (uint8_t header[2]; fread(header, 1, sizeof header, file) == sizeof header;) {
        size_t size = header[0] | (size_t)header[1] << 8;
        REQUIRE(fread(message, 1, size, file) == size);
        REQUIRE(fray_client_receive(client, message, size) == FRAY_OK);
        fray_client_steer(client, (fray_point){0.6, 0.8}, false);
        REQUIRE(fray_client_advance(client, 0.1) == FRAY_OK);
        print_view(client);
        print_packets(client);
    }
    fray_client_destroy(client);
    return fclose(file);
}
