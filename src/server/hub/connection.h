/* One client's socket, of either kind: its limits, and its bounded queue of output. */
#ifndef SERVER_HUB_CONNECTION_H
#define SERVER_HUB_CONNECTION_H

#include "net/messages.h"
#include "server/hub/hub.h"
#include "server/hub/outlet.h"

typedef struct connection connection;

typedef struct chat_line {
    Fray__Channel channel;
    const char *from, *to, *text;
    fray_entity speaker;
} chat_line;

/* How one kind of client is spoken to. */
typedef struct dialect {
    client_kind kind;
    size_t size; /* of its own struct, which begins with a connection */
    void (*open)(connection *client);
    void (*close)(connection *client);
    void (*receive)(connection *client, const uint8_t *bytes, size_t size, bool ends_message);

    void (*signed_in)(connection *client, const stored_account *account);
    void (*joined)(connection *client, const char *token);
    void (*fail)(connection *client, Fray__FailureCode code, const char *text, bool closing);
    void (*chat)(connection *client, const chat_line *line);
    void (*prose)(connection *client, const char *prose);
    void (*party)(connection *client);
    void (*deliver)(connection *client, letter *note); /* a zone's; it takes the letter */
} dialect;

extern const dialect web_dialect, mud_dialect;

struct connection {
    hub *center;
    const dialect *speech;
    outlet *socket;
    address *peer;
    connection *next, *previous;

    int64_t account;         /* 0 until it has signed in */
    struct attempt *attempt; /* the login that it is waiting for */
    struct session *playing;
    double deadline; /* by which it must have got further; none while it is playing */
    allowance messages;

    queue output; /* letters */
    size_t output_size;
    bool predicts, is_behind, is_closing;
    double behind_since;
    uint16_t columns, rows;
};

/* One that is over a limit is told so, and closed. */
connection *connection_open(hub *center, outlet *socket, address *peer, const dialect *speech);

/* Only when the socket has closed: nothing else frees a connection. */
void connection_free(connection *client);

/* Takes the letter, whose bytes are one message. */
void connection_send(connection *client, letter *note);
void connection_send_buffer(connection *client, const buffer *bytes);

/* When the socket has room. False if it should now be closed. */
bool connection_drain(connection *client);

/* Lets go of its session at once, and closes the socket when what is queued has been sent. */
void connection_close(connection *client);

/* The same, after telling the client why. */
__attribute__((format(printf, 3, 4))) void
connection_expel(connection *client, Fray__FailureCode code, const char *format, ...);

/* From one that is closing they are dropped, and it is given longer to stop and read why. */
void connection_receive(connection *client, const uint8_t *bytes, size_t size, bool ends_message);

/* Counts a message against its rate. If that is exceeded it is expelled, and this is false. */
bool connection_admit_message(connection *client);

/* Gives it some minutes more to choose a character. */
void connection_extend_deadline(connection *client);

/* Closes those that have been silent or slow for too long. */
void connection_sweep(hub *center, double now);

#endif
