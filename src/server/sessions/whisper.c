/* Whispers, and their receipts. */
#include "server/sessions/whisper.h"

#include "memory/heap.h"
#include "server/sessions/chat.h"
#include "server/sessions/relay.h"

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

static void show(struct session_table *sessions, int64_t reader, const struct whisper *whisper,
                 const struct profile *recipient, uint32_t receipt_id)
{
    chat_deliver(sessions, reader,
                 &(chat_line){.channel = FRAY__CHANNEL__CHANNEL_TELL,
                              .from = whisper->sender_name,
                              .to = recipient->label.name,
                              .text = whisper->text,
                              .receipt_id = receipt_id});
}

/* Only the gateway that keeps the whisper knows its id. */
void whisper_confirm(const struct session *recipient, uint32_t receipt_id)
{
    if (receipt_id != 0) {
        relay_broadcast(recipient->sessions,
                        relay_message(ZONE_MESSAGE_RECEIPT, recipient->character, receipt_id));
    }
}

void whisper_read_receipt(struct session_table *sessions, const zone_message *receipt)
{
    struct profile *recipient = directory_find(sessions, receipt->character);
    if (recipient == NULL) {
        return;
    }
    struct whisper **link = &recipient->whispers;
    while (*link != NULL && (*link)->receipt_id != receipt->id) {
        link = &(*link)->next;
    }
    struct whisper *whisper = *link;
    if (whisper != NULL) {
        *link = whisper->next;
        if (whisper->sender != recipient->character) {
            show(sessions, whisper->sender, whisper, recipient, 0);
        }
        free(whisper);
    }
}

void whisper_send(const struct session *sender, struct profile *recipient, const char *text)
{
    size_t waiting = 0;
    struct whisper **end = &recipient->whispers;
    for (; *end != NULL; end = &(*end)->next) {
        waiting++;
    }
    if (recipient->connection == 0 || waiting == MAX_UNCONFIRMED) {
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
    show(sender->sessions, recipient->character, whisper, recipient, whisper->receipt_id);
}

/* Showing one may confirm it at once, which frees it. */
void whisper_resend(struct session_table *sessions, const struct profile *recipient)
{
    for (struct whisper *whisper = recipient->whispers, *next; whisper != NULL; whisper = next) {
        next = whisper->next;
        show(sessions, recipient->character, whisper, recipient, whisper->receipt_id);
    }
}

void whisper_sweep(struct session_table *sessions, const struct profile *recipient, double now)
{
    for (struct whisper *whisper = recipient->whispers; whisper != NULL; whisper = whisper->next) {
        if (!whisper->is_overdue && now - whisper->sent_at > overdue_seconds) {
            whisper->is_overdue = true;
            chat_notify(sessions, whisper->sender,
                        "%s is not answering. Your whisper waits for them.", recipient->label.name);
        }
    }
}

void whisper_abandon(struct session_table *sessions, const struct profile *recipient)
{
    for (struct whisper *whisper = recipient->whispers; whisper != NULL; whisper = whisper->next) {
        chat_notify(sessions, whisper->sender, "%s has left, and may not have got your whisper.",
                    recipient->label.name);
    }
}

void whisper_free_all(struct profile *recipient)
{
    while (recipient->whispers != NULL) {
        struct whisper *whisper = recipient->whispers;
        recipient->whispers = whisper->next;
        free(whisper);
    }
}
