/*
 * Keeps the folder of recordings within its limits on size and age, by deleting the oldest. A zone
 * whose file is deleted while it writes it begins another.
 */
#ifndef SERVER_ZONES_PRUNER_H
#define SERVER_ZONES_PRUNER_H

#include "server/base/worker_pool.h"
#include "server/zone/recording.h"

struct pruner {
    struct job job; /* one scan of the folder */
    const recording_folder *folder;
    worker_pool *thread; /* null if there is no limit */
    bool is_scanning;
    double next_scan;
    int error; /* of the last scan, so that one that lasts is logged once */
};

void pruner_start(struct pruner *pruner, const recording_folder *folder, mailbox *finished_jobs);
void pruner_stop(struct pruner *pruner);

/* Starts a scan if one is due. */
void pruner_poll(struct pruner *pruner, double now);

#endif
