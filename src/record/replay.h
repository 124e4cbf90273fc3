/* Runs a recording again, and compares every hash. */
#ifndef RECORD_REPLAY_H
#define RECORD_REPLAY_H

#include <stdbool.h>
#include <stdint.h>

typedef enum replay_verdict {
    REPLAY_MATCHES,
    REPLAY_DIFFERS,
    REPLAY_OTHER_VERSION, /* of the simulation: it can be shown, but not verified */
    REPLAY_UNREADABLE
} replay_verdict;

enum {
    REPLAY_TEXT_SIZE = 512
};

/* Its texts may hold any bytes that the file did. */
typedef struct replay_result {
    replay_verdict verdict;
    char cause[REPLAY_TEXT_SIZE]; /* unless it matches: words to follow the file's name */
    uint64_t differing_tick;
    /* What matched, whatever the verdict. */
    uint64_t ticks, last_tick, last_hash;
    uint64_t orders, arrivals, answers, reloads, keyframes;
    uint64_t missing_ticks; /* left out while the disk was slow */
    uint32_t tick_rate;
    bool has_ending; /* it was not cut off */
} replay_result;

replay_result replay_verify(const char *path);

#endif
