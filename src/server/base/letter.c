/* Making and freeing letters. */
#include "server/base/letter.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

typedef struct envelope {
    letter note;
    max_align_t tail[];
} envelope;

letter *letter_make(letter_type type, session_id session, const void *bytes, size_t size)
{
    envelope *whole = heap_resize(NULL, sizeof(envelope) + LETTER_HEADROOM + size + 1, 1);
    letter *note = &whole->note;
    memset(note, 0, sizeof *note);
    note->type = type;
    note->session = session;
    note->size = size;
    note->bytes = (uint8_t *)whole->tail + LETTER_HEADROOM;
    if (size > 0) {
        memcpy(note->bytes, bytes, size);
    }
    note->bytes[size] = 0;
    return note;
}

letter *letter_make_text(letter_type type, session_id session, const char *text)
{
    return letter_make(type, session, text, strlen(text));
}

void letter_free(letter *note)
{
    if (note->type == LETTER_ARRIVE || note->type == LETTER_LEFT) {
        free(note->journey.zone);
    }
    edition_release(note->content);
    free(note);
}

void letter_free_all(queue *letters)
{
    while (letters->first != NULL) {
        letter_free(queue_pop(letters));
    }
}
