/* Whispers, and their receipts. */
#include "server/sessions/whisper.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_UNCONFIRMED = 32 /* to one recipient */
};

static const double overdue_seconds = 3;

struct whisper {
    struct whisper *next; /* a later one */
    uint32_t receipt_id;
    double sent_at;
    bool is_overdue;
    int64_t sender; /* a character */
    char sender_name[TEXT_NAME_SIZE];
    char text[];
};

static void show(const struct session *reader, const struct whisper *whisper,
                 const struct session *recipient, uint32_t receipt_id)
{
    if (reader != NULL && reader->client != NULL) {
        reader->client->protocol->chat(reader->client,
                                       &(chat_line){.channel = FRAY__CHANNEL__CHANNEL_TELL,
                                                    .from = whisper->sender_name,
                                                    .to = recipient->label.name,
                                                    .text = whisper->text,
                                                    .receipt_id = receipt_id});
    }
}

static struct session *sender_of(const struct whisper *whisper, const struct session *recipient)
{
    return session_of_character(recipient->sessions, whisper->sender);
}

void whisper_confirm(struct session *recipient, uint32_t receipt_id)
{
    struct whisper **link = &recipient->whispers;
    while (*link != NULL && (*link)->receipt_id != receipt_id) {
        link = &(*link)->next;
    }
    struct whisper *whisper = *link;
    if (whisper != NULL) {
        const struct session *sender = sender_of(whisper, recipient);
        *link = whisper->next;
        show(sender == recipient ? NULL : sender, whisper, recipient, 0);
        free(whisper);
    }
}

/* A client that sends no receipts is taken to have got it. */
static void transmit(struct session *recipient, const struct whisper *whisper)
{
    if (recipient->client == NULL) {
        return;
    }
    bool sends_receipts = recipient->client->sends_receipts;
    show(recipient, whisper, recipient, sends_receipts ? whisper->receipt_id : 0);
    if (!sends_receipts) {
        whisper_confirm(recipient, whisper->receipt_id);
    }
}

void whisper_send(const struct session *sender, struct session *recipient, const char *text)
{
    size_t waiting = 0;
    struct whisper **end = &recipient->whispers;
    for (; *end != NULL; end = &(*end)->next) {
        waiting++;
    }
    if (recipient->client == NULL || waiting == MAX_UNCONFIRMED) {
        session_notify(sender, "%s is not connected, so your whisper was not delivered.",
                       recipient->label.name);
        return;
    }
    size_t size = strlen(text) + 1;
    struct whisper *whisper = heap_zeroed(1, sizeof *whisper + size);
    /* Random, so that a client does not take it for a repeat of one from before a restart. */
    whisper->receipt_id = randombytes_random() | 1U;
    whisper->sent_at = clock_now();
    whisper->sender = sender->character;
    memcpy(whisper->sender_name, sender->label.name, sizeof whisper->sender_name);
    memcpy(whisper->text, text, size);
    *end = whisper;
    transmit(recipient, whisper);
}

void whisper_resend(struct session *recipient)
{
    for (struct whisper *whisper = recipient->whispers, *next; whisper != NULL; whisper = next) {
        next = whisper->next;
        transmit(recipient, whisper);
    }
}

void whisper_sweep(const struct session *recipient, double now)
{
    for (struct whisper *whisper = recipient->whispers; whisper != NULL; whisper = whisper->next) {
        const struct session *sender = sender_of(whisper, recipient);
        if (sender != NULL && !whisper->is_overdue && now - whisper->sent_at > overdue_seconds) {
            whisper->is_overdue = true;
            session_notify(sender, "%s is not answering. Your whisper waits for them.",
                           recipient->label.name);
        }
    }
}

void whisper_drop_all(struct session *recipient)
{
    while (recipient->whispers != NULL) {
        struct whisper *whisper = recipient->whispers;
        const struct session *sender = sender_of(whisper, recipient);
        if (sender != NULL) {
            session_notify(sender, "%s has left, and may not have got your whisper.",
                           recipient->label.name);
        }
        recipient->whispers = whisper->next;
        free(whisper);
    }
}
