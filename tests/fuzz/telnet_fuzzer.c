/* What a MUD client sends to a running server, from its first byte, in pieces of any size. */
#include "fuzz/clients.h"

#include "machine/machine.h"
#include "server/commands/commands.h"

#include <string.h>

enum {
    PIECE_SIZE = 24,
    MAX_PIECES = 50 /* after which all the rest comes at once */
};

bool fuzz_one(const uint8_t *data, size_t size)
{
    test_pipe *line = clients_connect(CLIENT_MUD, size);
    for (size_t at = 0, count = 0; at < size; count++) {
        size_t length = size - at < PIECE_SIZE || count == MAX_PIECES ? size - at : PIECE_SIZE;
        pipe_send(line, data + at, length);
        machine_run(0.1);
        at += length;
    }
    return clients_finish();
}

static void sow(const char *start, const char *command)
{
    static const char *const arguments[] = {"", "rat", "jab 2.rat", "tonic me", "3 4 cave", "1"};
    buffer seed = {0};
    buffer_add_text(&seed, start);
    for (size_t i = 0; i < sizeof arguments / sizeof *arguments; i++) {
        buffer_print(&seed, "%.*s %s\r\n", (int)strcspn(command, " "), command, arguments[i]);
    }
    fuzz_add_seed(seed.data, seed.size);
    buffer_free(&seed);
}

void fuzz_sow(void)
{
    static const char admin[] = "root\r\npassword\r\nAna\r\nfighter\r\ntalk trader\r\n";
    static const char negotiating[] = "\xff\xfb\x1f\xff\xfb\x18\xff\xfd\xc9\xff\xfd\x2a\xff\xfd\x19"
                                      "\xff\xfa\x1f\x01\xff\xff\x01\x18\xff\xf0"
                                      "\xff\xfa\x2a\x03\xff\xf0"
                                      "guest Zo\xc3\xabx\x08\r\n2\n";
    static const char *const others[] = {"say",    "tell", "shout", "who",    "party",   "invite",
                                         "accept", "help", "leave", "colour", "announce"};
    for (size_t i = 0; command_usage(i) != NULL; i++) {
        sow(admin, command_usage(i)->names);
    }
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        sow(i % 2 == 0 ? admin : negotiating, others[i]);
    }
    sow("new\r\nbea\r\nlong enough\r\nlong enough\r\nBea\r\nmage\r\n", "reload");
}
