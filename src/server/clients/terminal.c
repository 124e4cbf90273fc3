/* A telnet terminal, on libtelnet. */
#include "server/clients/terminal.h"

#include "memory/heap.h"
#include "server/base/prose.h"
#include "text/text.h"

#include <jansson.h>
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

static void end_line(terminal *term)
{
    if (term->is_hiding) {
        telnet_send(term->codec, "\r\n", 2); /* the client did not show that either */
    }
    term->is_at_prompt = false;
    term->take_line(term->context, term->is_overlong ? NULL : buffer_text(&term->line));
    sodium_memzero(term->line.data, term->line.capacity); /* it may have been a password */
    term->line.size = 0;
    term->is_overlong = false;
}

static void erase_character(buffer *line)
{
    while (line->size > 0 && (line->data[--line->size] & 0xC0) == 0x80) {
    }
}

static void take_byte(terminal *term, uint8_t byte)
{
    bool ends_same_line = term->follows_return && byte == '\n';
    term->follows_return = byte == '\r';
    if (ends_same_line || byte == '\0') {
        return;
    }
    if (byte == '\r' || byte == '\n') {
        end_line(term);
    } else if (byte == BACKSPACE || byte == DELETE) {
        erase_character(&term->line);
    } else if (term->line.size < TERMINAL_MAX_LINE) {
        buffer_add(&term->line, &byte, 1);
    } else {
        term->is_overlong = true;
    }
}

/* Zero means that the client does not know. */
static uint16_t read_size(const uint8_t *bytes, uint16_t former, uint16_t min, uint16_t max)
{
    uint16_t size = (uint16_t)(bytes[0] << 8 | bytes[1]);
    if (size == 0) {
        return former;
    }
    if (size < min) {
        return min;
    }
    return size < max ? size : max;
}

/* Whether a list such as ["Char 1", "Room 1"] has the Room module, with a version or without. */
static bool lists_rooms(const char *json)
{
    json_t *modules = json_loads(json, 0, NULL);
    bool is_listed = false;
    for (size_t i = 0; i < json_array_size(modules); i++) {
        const char *module = json_string_value(json_array_get(modules, i));
        size_t length = module == NULL ? 0 : strcspn(module, " ");
        is_listed |= (length == strlen("Room") || length == strlen("Room.Info")) &&
                     strncasecmp(module, "Room.Info", length) == 0;
    }
    json_decref(modules);
    return is_listed;
}

static void take_gmcp(terminal *term, const uint8_t *bytes, size_t size)
{
    buffer message = {0};
    buffer_add(&message, bytes, size);
    char *json = buffer_text(&message);
    const char *package = text_take_word(&json);
    if (strcasecmp(package, "Core.Ping") == 0) {
        terminal_send_gmcp(term, "Core.Ping");
    } else if (strcasecmp(package, "Core.Supports.Set") == 0) {
        term->has_mapper = lists_rooms(json);
    } else if (strcasecmp(package, "Core.Supports.Add") == 0) {
        term->has_mapper |= lists_rooms(json);
    } else if (strcasecmp(package, "Core.Supports.Remove") == 0) {
        term->has_mapper &= !lists_rooms(json);
    }
    buffer_free(&message);
}

static void take_subnegotiation(terminal *term, uint8_t option, const uint8_t *bytes, size_t size)
{
    if (option == TELNET_TELOPT_NAWS && size == 4) {
        term->columns = read_size(bytes, term->columns, TERMINAL_MIN_COLUMNS, TERMINAL_MAX_COLUMNS);
        term->rows = read_size(bytes + 2, term->rows, TERMINAL_MIN_ROWS, TERMINAL_MAX_ROWS);
    } else if (option == OPTION_CHARSET && size > 0) {
        term->is_ascii = bytes[0] == CHARSET_REJECTED;
    } else if (option == OPTION_GMCP && term->has_gmcp) {
        take_gmcp(term, bytes, size);
    }
}

static void take_answer(terminal *term, uint8_t option, bool agrees)
{
    static const char request[] = "\x01;UTF-8";
    if (option == OPTION_GMCP) {
        term->has_gmcp = agrees;
    } else if (option == TELNET_TELOPT_EOR) {
        term->has_end_of_record = agrees;
    } else if (option == OPTION_CHARSET && agrees) {
        telnet_subnegotiation(term->codec, OPTION_CHARSET, request, sizeof request - 1);
    }
}

static void take_event(telnet_t *codec, telnet_event_t *event, void *context)
{
    terminal *term = context;
    switch (event->type) {
    case TELNET_EV_DATA:
        for (size_t i = 0; i < event->data.size; i++) {
            take_byte(term, (uint8_t)event->data.buffer[i]);
        }
        break;
    case TELNET_EV_SEND:
        buffer_add(&term->output, event->data.buffer, event->data.size);
        break;
    case TELNET_EV_WILL:
        if (event->neg.telopt == TELNET_TELOPT_TTYPE && !term->has_asked_type) {
            term->has_asked_type = true;
            telnet_ttype_send(codec);
        }
        break;
    case TELNET_EV_DO:
    case TELNET_EV_DONT:
        take_answer(term, event->neg.telopt, event->type == TELNET_EV_DO);
        break;
    case TELNET_EV_SUBNEGOTIATION:
        take_subnegotiation(term, event->sub.telopt, (const uint8_t *)event->sub.buffer,
                            event->sub.size);
        break;
    case TELNET_EV_TTYPE:
        if (event->ttype.cmd == TELNET_TTYPE_IS && strcasecmp(event->ttype.name, "dumb") == 0) {
            term->has_colour = false;
        }
        break;
    default:
        break;
    }
}

void terminal_open(terminal *term, void (*take_line)(void *context, char *line), void *context)
{
    *term = (terminal){
        .columns = 80, .rows = 24, .has_colour = true, .take_line = take_line, .context = context};
    buffer_room(&term->line, 1);
    term->codec = heap_required(telnet_init(options, take_event, 0, term));
    for (const telnet_telopt_t *option = options; option->telopt >= 0; option++) {
        telnet_negotiate(term->codec, option->us == TELNET_WILL ? TELNET_WILL : TELNET_DO,
                         (uint8_t)option->telopt);
    }
}

void terminal_close(terminal *term)
{
    telnet_free(term->codec);
    buffer_free(&term->output);
    buffer_free(&term->line);
    buffer_free(&term->prompt);
    buffer_free(&term->rendered);
}

/*
 * libtelnet acts on subnegotiations that were never agreed to: one makes it inflate all that
 * follows. So it is shown only the options that are used here.
 */
static uint8_t filter_byte(terminal *term, uint8_t byte)
{
    iac_state state = term->iac_state;
    term->iac_state = IN_DATA;
    if (state == AFTER_SB) {
        bool is_used = byte == TELNET_TELOPT_NAWS || byte == TELNET_TELOPT_TTYPE ||
                       byte == OPTION_CHARSET || byte == OPTION_GMCP;
        return is_used ? byte : OPTION_UNASSIGNED;
    }
    if (state == AFTER_IAC && byte == TELNET_SB) {
        term->iac_state = AFTER_SB;
    } else if (state == IN_DATA && byte == TELNET_IAC) {
        term->iac_state = AFTER_IAC;
    } else if (state == AFTER_IAC && byte >= TELNET_WILL && byte <= TELNET_DONT) {
        term->iac_state = AFTER_VERB;
    }
    return byte;
}

void terminal_receive(terminal *term, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char byte = (char)filter_byte(term, ((const uint8_t *)bytes)[i]);
        telnet_recv(term->codec, &byte, 1);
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

static void set_tone(terminal *term, prose_tone *shown, prose_tone tone)
{
    static const char *const codes[] = {"0", "0;31", "0;32", "0;33", "0;36", "0;90", "0;1"};
    if (term->has_colour && tone != *shown) {
        buffer_print(&term->rendered, "\x1b[%sm", codes[tone - PROSE_PLAIN]);
    }
    *shown = tone;
}

static void render_row(terminal *term, const char *at, const char *end, prose_tone *shown)
{
    while (at < end) {
        const char *here = at;
        uint32_t character = text_next(&at);
        if (is_mark(*here)) {
            set_tone(term, shown, (prose_tone)character);
        } else if (character >= 0x80 && term->is_ascii) {
            buffer_add_text(&term->rendered, "?");
        } else {
            buffer_add(&term->rendered, here, (size_t)(at - here));
        }
    }
}

static void render(terminal *term, const char *prose)
{
    prose_tone shown = PROSE_PLAIN;
    term->rendered.size = 0;
    buffer_add_text(&term->rendered, term->is_at_prompt ? "\r\n" : "");
    while (*prose != '\0') {
        const char *end = end_of_row(prose, term->columns);
        render_row(term, prose, end, &shown);
        if (*end == '\n' || *end == '\0') {
            set_tone(term, &shown, PROSE_PLAIN);
        }
        buffer_add_text(&term->rendered, *end == '\0' ? "" : "\r\n");
        prose = end + (*end == '\n' || *end == ' ');
    }
    telnet_send(term->codec, buffer_text(&term->rendered), term->rendered.size);
}

void terminal_write(terminal *term, const char *prose)
{
    if (prose[0] != '\0') {
        render(term, prose);
        term->is_at_prompt = false;
    }
}

void terminal_set_prompt(terminal *term, const char *prose)
{
    term->prompt.size = 0;
    buffer_add_text(&term->prompt, prose);
}

void terminal_show_prompt(terminal *term)
{
    if (!term->is_at_prompt && term->prompt.size > 0) {
        render(term, buffer_text(&term->prompt));
        telnet_iac(term->codec, term->has_end_of_record ? TELNET_EOR : TELNET_GA);
        term->is_at_prompt = true;
    }
}

void terminal_hide_input(terminal *term, bool hides)
{
    term->is_hiding = hides;
    telnet_negotiate(term->codec, hides ? TELNET_WILL : TELNET_WONT, TELNET_TELOPT_ECHO);
}

void terminal_send_gmcp(terminal *term, const char *message)
{
    if (term->has_gmcp) {
        telnet_subnegotiation(term->codec, OPTION_GMCP, message, strlen(message));
    }
}
