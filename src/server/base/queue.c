/* Queues and mailboxes. */
#include "server/base/queue.h"

#include "server/base/clock.h"

#include <stdlib.h>

static void append(queue *items, queue more)
{
    *(items->last == NULL ? &items->first : &items->last->next) = more.first;
    items->last = more.last;
    items->count += more.count;
}

void queue_push(queue *items, queue_link *item)
{
    item->next = NULL;
    append(items, (queue){item, item, 1});
}

void *queue_pop(queue *items)
{
    queue_link *item = items->first;
    if (item != NULL) {
        items->first = item->next;
        items->last = items->first == NULL ? NULL : items->last;
        items->count--;
    }
    return item;
}

void queue_free(queue *items)
{
    while (items->first != NULL) {
        free(queue_pop(items));
    }
}

void mailbox_open(mailbox *box, void (*wake)(void *context), void *context)
{
    *box = (mailbox){.wake = wake, .context = context};
    pthread_mutex_init(&box->lock, NULL);
}

void mailbox_close(mailbox *box)
{
    pthread_mutex_destroy(&box->lock);
}

void mailbox_post(mailbox *box, queue_link *item)
{
    queue one = {0};
    queue_push(&one, item);
    mailbox_post_all(box, &one);
}

void mailbox_post_all(mailbox *box, queue *items)
{
    if (items->first == NULL) {
        return;
    }
    pthread_mutex_lock(&box->lock);
    if (box->items.count == 0) {
        box->filled_at = clock_now();
    }
    append(&box->items, *items);
    pthread_mutex_unlock(&box->lock);
    *items = (queue){0};
    mailbox_wake(box);
}

void mailbox_wake(mailbox *box)
{
    if (box->wake != NULL) {
        box->wake(box->context);
    }
}

queue mailbox_collect(mailbox *box)
{
    pthread_mutex_lock(&box->lock);
    queue items = box->items;
    box->items = (queue){0};
    pthread_mutex_unlock(&box->lock);
    return items;
}

double mailbox_delay(mailbox *box)
{
    pthread_mutex_lock(&box->lock);
    double delay = box->items.count > 0 ? clock_now() - box->filled_at : 0;
    pthread_mutex_unlock(&box->lock);
    return delay;
}
