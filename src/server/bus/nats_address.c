/*
 * Splitting the URL of NATS. libnats could, but it decodes no %XX, and quotes a URL that it cannot
 * read, password and all.
 */
#include "server/bus/nats_address.h"

#include "memory/heap.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const char PLAIN_SCHEME[] = "nats://";
static const char TLS_SCHEME[] = "tls://";

static size_t scheme_length(const char *url)
{
    if (strncasecmp(url, PLAIN_SCHEME, strlen(PLAIN_SCHEME)) == 0) {
        return strlen(PLAIN_SCHEME);
    }
    return strncasecmp(url, TLS_SCHEME, strlen(TLS_SCHEME)) == 0 ? strlen(TLS_SCHEME) : 0;
}

/* Cuts the first URL off the list. A comma that no scheme follows may be part of a password. */
static char *take_url(char **list)
{
    char *url = *list;
    *list = NULL;
    for (char *comma = strchr(url, ','); comma != NULL; comma = strchr(comma + 1, ',')) {
        char *next = comma + 1 + strspn(comma + 1, " ");
        if (scheme_length(next) > 0) {
            *comma = '\0';
            *list = next;
            break;
        }
    }
    return url;
}

static void set_decoded(buffer *out, const char *text)
{
    out->size = 0;
    for (const char *at = text; *at != '\0'; at++) {
        uint8_t byte = (uint8_t)*at;
        uint8_t escaped = 0;
        if (byte == '%' && strnlen(at, 3) == 3 &&
            sodium_hex2bin(&escaped, 1, at + 1, 2, NULL, NULL, NULL) == 0) {
            byte = escaped;
            at += 2;
        }
        buffer_add(out, &byte, 1);
    }
}

static void read_credentials(nats_address *address, char *text)
{
    char *colon = strchr(text, ':');
    if (colon != NULL) {
        *colon = '\0';
        set_decoded(&address->password, colon + 1);
    }
    set_decoded(&address->user, text);
}

/* A port that is no number is likely a password, before a host that was left out. */
static bool is_server(const char *text)
{
    const char *bracket = text[0] == '[' ? strchr(text, ']') : NULL;
    const char *host_end = bracket != NULL ? bracket + 1 : text + strcspn(text, ":/, ");
    if (host_end == text || *host_end != ':') {
        return host_end != text && *host_end == '\0';
    }
    size_t digits = strspn(host_end + 1, "0123456789");
    return digits > 0 && host_end[1 + digits] == '\0' &&
           strtol(host_end + 1, NULL, 10) <= UINT16_MAX;
}

static const char *read_url(nats_address *address, char *url)
{
    size_t scheme = scheme_length(url);
    if (scheme == 0) {
        return "it must begin with nats:// or tls://";
    }
    address->needs_tls |= scheme == strlen(TLS_SCHEME);
    char *server = url + scheme;
    char *at = strrchr(server, '@');
    if (at != NULL) {
        *at = '\0';
        read_credentials(address, server);
        server = at + 1;
    }
    size_t length = strlen(server);
    if (length > 0 && server[length - 1] == '/') {
        server[length - 1] = '\0';
    }
    if (!is_server(server)) {
        return "it must be like nats://HOST:PORT or nats://USER:PASSWORD@HOST:PORT";
    }
    buffer_print(&address->servers, "%s%s", address->servers.size > 0 ? "," : "", server);
    return NULL;
}

const char *nats_address_read(nats_address *address, const char *url)
{
    char *copy = heap_text(url);
    const char *problem = NULL;
    for (char *rest = copy; rest != NULL && problem == NULL;) {
        problem = read_url(address, take_url(&rest));
    }
    free(copy);
    return problem;
}

void nats_address_free(nats_address *address)
{
    buffer_free(&address->servers);
    buffer_free(&address->user);
    buffer_free(&address->password);
}
