/*
 * An intrusive FIFO queue of structs that begin with a queue_link, and a mailbox: a queue that
 * threads can share.
 */
#ifndef SERVER_BASE_QUEUE_H
#define SERVER_BASE_QUEUE_H

#include <pthread.h>
#include <stddef.h>

typedef struct queue_link {
    struct queue_link *next;
} queue_link;

/* Start from all zeros. */
typedef struct queue {
    queue_link *first, *last;
    size_t count;
} queue;

void queue_push(queue *items, queue_link *item);

/* Null if it is empty. */
void *queue_pop(queue *items);

/* Frees every item with free(). */
void queue_free(queue *items);

typedef struct mailbox {
    pthread_mutex_t lock;
    queue items;
    double filled_at;            /* when the first of them was posted */
    void (*wake)(void *context); /* called after each post; may be null */
    void *context;
} mailbox;

void mailbox_open(mailbox *box, void (*wake)(void *context), void *context);
void mailbox_close(mailbox *box);
void mailbox_post(mailbox *box, queue_link *item);

/* Moves all of `items` in, which is left empty. */
void mailbox_post_all(mailbox *box, queue *items);

/* Wakes its owner, as a post would. */
void mailbox_wake(mailbox *box);
queue mailbox_collect(mailbox *box);

/* The seconds that its oldest item has waited to be collected; 0 if it is empty. */
double mailbox_delay(mailbox *box);

#endif
