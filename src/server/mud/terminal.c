/* A telnet terminal, on libtelnet. */
#include "server/mud/terminal.h"

#include "memory/heap.h"
#include "server/base/prose.h"
#include "text/text.h"

#include <libtelnet.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    OPTION_CHARSET = 42,
    OPTION_GMCP = 201,
    OPTION_UNASSIGNED = 254,
    CHARSET_REJECTED = 3,
    BACKSPACE = 0x08,
    DELETE = 0x7F
};

typedef enum iac_state {
    IN_DATA,
    AFTER_IAC,
    AFTER_VERB,
    AFTER_SB
} iac_state;

/* What a client may ask for. Echo is not here: the server only ever offers it, to hide input. */
static const telnet_telopt_t options[] = {
    {TELNET_TELOPT_NAWS, TELNET_WONT, TELNET_DO},  {TELNET_TELOPT_TTYPE, TELNET_WONT, TELNET_DO},
    {TELNET_TELOPT_EOR, TELNET_WILL, TELNET_DONT}, {OPTION_CHARSET, TELNET_WILL, TELNET_DONT},
    {OPTION_GMCP, TELNET_WILL, TELNET_DONT},       {-1, 0, 0},
};

static void end_line(terminal *screen)
{
    if (screen->is_hiding) {
        telnet_send(screen->codec, "\r\n", 2); /* the client did not show that either */
    }
    screen->is_at_prompt = false;
    screen->take_line(screen->context, screen->is_overlong ? NULL : buffer_text(&screen->line));
    sodium_memzero(screen->line.data, screen->line.capacity); /* it may have been a password */
    screen->line.size = 0;
    screen->is_overlong = false;
}

static void erase_character(buffer *line)
{
    while (line->size > 0 && (line->data[--line->size] & 0xC0) == 0x80) {
    }
}

static void take_byte(terminal *screen, uint8_t byte)
{
    bool ends_same_line = screen->follows_return && byte == '\n';
    screen->follows_return = byte == '\r';
    if (ends_same_line || byte == '\0') {
        return;
    }
    if (byte == '\r' || byte == '\n') {
        end_line(screen);
    } else if (byte == BACKSPACE || byte == DELETE) {
        erase_character(&screen->line);
    } else if (screen->line.size < TERMINAL_MAX_LINE) {
        buffer_add(&screen->line, &byte, 1);
    } else {
        screen->is_overlong = true;
    }
}

/* Zero means that the client does not know. */
static uint16_t read_size(const uint8_t *bytes, uint16_t former, uint16_t least, uint16_t most)
{
    uint16_t size = (uint16_t)(bytes[0] << 8 | bytes[1]);
    if (size == 0) {
        return former;
    }
    if (size < least) {
        return least;
    }
    return size < most ? size : most;
}

static void take_subnegotiation(terminal *screen, uint8_t option, const uint8_t *bytes, size_t size)
{
    if (option == TELNET_TELOPT_NAWS && size == 4) {
        screen->columns =
            read_size(bytes, screen->columns, TERMINAL_LEAST_COLUMNS, TERMINAL_MOST_COLUMNS);
        screen->rows = read_size(bytes + 2, screen->rows, TERMINAL_LEAST_ROWS, TERMINAL_MOST_ROWS);
    } else if (option == OPTION_CHARSET && size > 0) {
        screen->is_ascii = bytes[0] == CHARSET_REJECTED;
    }
}

static void take_answer(terminal *screen, uint8_t option, bool agrees)
{
    static const char request[] = "\x01;UTF-8";
    if (option == OPTION_GMCP) {
        screen->has_gmcp = agrees;
    } else if (option == TELNET_TELOPT_EOR) {
        screen->has_end_of_record = agrees;
    } else if (option == OPTION_CHARSET && agrees) {
        telnet_subnegotiation(screen->codec, OPTION_CHARSET, request, sizeof request - 1);
    }
}

static void take_event(telnet_t *codec, telnet_event_t *event, void *context)
{
    terminal *screen = context;
    switch (event->type) {
    case TELNET_EV_DATA:
        for (size_t i = 0; i < event->data.size; i++) {
            take_byte(screen, (uint8_t)event->data.buffer[i]);
        }
        break;
    case TELNET_EV_SEND:
        buffer_add(&screen->output, event->data.buffer, event->data.size);
        break;
    case TELNET_EV_WILL:
        if (event->neg.telopt == TELNET_TELOPT_TTYPE && !screen->has_asked_type) {
            screen->has_asked_type = true;
            telnet_ttype_send(codec);
        }
        break;
    case TELNET_EV_DO:
    case TELNET_EV_DONT:
        take_answer(screen, event->neg.telopt, event->type == TELNET_EV_DO);
        break;
    case TELNET_EV_SUBNEGOTIATION:
        take_subnegotiation(screen, event->sub.telopt, (const uint8_t *)event->sub.buffer,
                            event->sub.size);
        break;
    case TELNET_EV_TTYPE:
        if (event->ttype.cmd == TELNET_TTYPE_IS && strcasecmp(event->ttype.name, "dumb") == 0) {
            screen->has_colour = false;
        }
        break;
    default:
        break;
    }
}

void terminal_open(terminal *screen, void (*take_line)(void *context, char *line), void *context)
{
    *screen = (terminal){
        .columns = 80, .rows = 24, .has_colour = true, .take_line = take_line, .context = context};
    buffer_room(&screen->line, 1);
    screen->codec = heap_required(telnet_init(options, take_event, 0, screen));
    for (const telnet_telopt_t *option = options; option->telopt >= 0; option++) {
        telnet_negotiate(screen->codec, option->us == TELNET_WILL ? TELNET_WILL : TELNET_DO,
                         (uint8_t)option->telopt);
    }
}

void terminal_close(terminal *screen)
{
    telnet_free(screen->codec);
    buffer_free(&screen->output);
    buffer_free(&screen->line);
    buffer_free(&screen->prompt);
    buffer_free(&screen->rendered);
}

/*
 * libtelnet acts on subnegotiations that were never agreed to: one makes it inflate all that
 * follows. So it is shown only the options that are used here.
 */
static uint8_t screened(terminal *screen, uint8_t byte)
{
    iac_state state = screen->iac_state;
    screen->iac_state = IN_DATA;
    if (state == AFTER_SB) {
        bool is_used =
            byte == TELNET_TELOPT_NAWS || byte == TELNET_TELOPT_TTYPE || byte == OPTION_CHARSET;
        return is_used ? byte : OPTION_UNASSIGNED;
    }
    if (state == AFTER_IAC && byte == TELNET_SB) {
        screen->iac_state = AFTER_SB;
    } else if (state == IN_DATA && byte == TELNET_IAC) {
        screen->iac_state = AFTER_IAC;
    } else if (state == AFTER_IAC && byte >= TELNET_WILL && byte <= TELNET_DONT) {
        screen->iac_state = AFTER_VERB;
    }
    return byte;
}

void terminal_receive(terminal *screen, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char byte = (char)screened(screen, ((const uint8_t *)bytes)[i]);
        telnet_recv(screen->codec, &byte, 1);
    }
}

static bool is_mark(char byte)
{
    return byte >= PROSE_PLAIN && byte < PROSE_END_OF_TONES;
}

/* Where to break a line that is too wide: at its last space that fits, or else at the edge. */
static const char *end_of_row(const char *start, int columns)
{
    const char *space = NULL;
    const char *at = start;
    for (int width = 0; *at != '\0' && *at != '\n';) {
        const char *here = at;
        uint32_t character = text_next(&at);
        bool is_wide = character >= 0x2E80 && character <= 0xD7A3;
        width += is_mark(*here) ? 0 : 1 + is_wide;
        space = *here == ' ' && width > 2 ? here : space;
        if (width > columns) {
            return space != NULL ? space : here;
        }
    }
    return at;
}

static void set_tone(terminal *screen, prose_tone *shown, prose_tone tone)
{
    static const char *const codes[] = {"0", "0;31", "0;32", "0;33", "0;36", "0;90", "0;1"};
    if (screen->has_colour && tone != *shown) {
        buffer_print(&screen->rendered, "\x1b[%sm", codes[tone - PROSE_PLAIN]);
    }
    *shown = tone;
}

static void render_row(terminal *screen, const char *at, const char *end, prose_tone *shown)
{
    while (at < end) {
        const char *here = at;
        uint32_t character = text_next(&at);
        if (is_mark(*here)) {
            set_tone(screen, shown, (prose_tone)character);
        } else if (character >= 0x80 && screen->is_ascii) {
            buffer_add_text(&screen->rendered, "?");
        } else {
            buffer_add(&screen->rendered, here, (size_t)(at - here));
        }
    }
}

static void render(terminal *screen, const char *prose)
{
    prose_tone shown = PROSE_PLAIN;
    screen->rendered.size = 0;
    buffer_add_text(&screen->rendered, screen->is_at_prompt ? "\r\n" : "");
    while (*prose != '\0') {
        const char *end = end_of_row(prose, screen->columns);
        render_row(screen, prose, end, &shown);
        if (*end == '\n' || *end == '\0') {
            set_tone(screen, &shown, PROSE_PLAIN);
        }
        buffer_add_text(&screen->rendered, *end == '\0' ? "" : "\r\n");
        prose = end + (*end == '\n' || *end == ' ');
    }
    telnet_send(screen->codec, buffer_text(&screen->rendered), screen->rendered.size);
}

void terminal_write(terminal *screen, const char *prose)
{
    if (prose[0] != '\0') {
        render(screen, prose);
        screen->is_at_prompt = false;
    }
}

void terminal_set_prompt(terminal *screen, const char *prose)
{
    screen->prompt.size = 0;
    buffer_add_text(&screen->prompt, prose);
}

void terminal_show_prompt(terminal *screen)
{
    if (!screen->is_at_prompt && screen->prompt.size > 0) {
        render(screen, buffer_text(&screen->prompt));
        telnet_iac(screen->codec, screen->has_end_of_record ? TELNET_EOR : TELNET_GA);
        screen->is_at_prompt = true;
    }
}

void terminal_hide_input(terminal *screen, bool hides)
{
    screen->is_hiding = hides;
    telnet_negotiate(screen->codec, hides ? TELNET_WILL : TELNET_WONT, TELNET_TELOPT_ECHO);
}

void terminal_send_gmcp(terminal *screen, const char *message)
{
    if (screen->has_gmcp) {
        telnet_subnegotiation(screen->codec, OPTION_GMCP, message, strlen(message));
    }
}
