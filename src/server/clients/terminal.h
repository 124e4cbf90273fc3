/* A telnet terminal, without its socket: bytes in and lines out, prose in and bytes out. */
#ifndef SERVER_CLIENTS_TERMINAL_H
#define SERVER_CLIENTS_TERMINAL_H

#include "memory/buffer.h"

#include <stdbool.h>

enum {
    TERMINAL_MAX_LINE = 4096,
    TERMINAL_MIN_COLUMNS = 20,
    TERMINAL_MAX_COLUMNS = 250,
    TERMINAL_MIN_ROWS = 5,
    TERMINAL_MAX_ROWS = 200
};

typedef struct terminal {
    /* For its owner to use. */
    buffer output; /* bytes for the socket; take them and set the size to 0 */
    uint16_t columns, rows;
    bool has_colour;
    bool has_mapper; /* it has asked for GMCP's Room module */

    void (*take_line)(void *context, char *line);
    void *context;
    struct telnet_t *codec;
    buffer line;
    buffer prompt;
    buffer rendered;
    uint8_t iac_state;
    bool is_overlong, follows_return;
    bool has_asked_type, has_gmcp, has_end_of_record, is_ascii;
    bool is_at_prompt, is_hiding;
} terminal;

/*
 * `take_line` gets each line as it was typed, or null for one that was too long. It may write to
 * the terminal, but not close it. The terminal must stay where it is.
 */
void terminal_open(terminal *term, void (*take_line)(void *context, char *line), void *context);
void terminal_close(terminal *term);

void terminal_receive(terminal *term, const void *bytes, size_t size);

/* Writes lines of prose, wrapped to its width. */
void terminal_write(terminal *term, const char *prose);

/* Keeps this prose for terminal_show_prompt, which writes it unless it is the last thing shown. */
void terminal_set_prompt(terminal *term, const char *prose);
void terminal_show_prompt(terminal *term);

/* Asks the client not to show what is typed, or to show it again. */
void terminal_hide_input(terminal *term, bool hides);

/* A package's name and its JSON. Dropped unless the client has asked for GMCP. */
void terminal_send_gmcp(terminal *term, const char *message);

#endif
