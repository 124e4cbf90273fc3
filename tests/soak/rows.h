/*
 * Watches the rows of a cluster's database as they change, through triggers. A write that the rules
 * of ownership forbid fails a check at once, and other checks can ask who owns what at no cost.
 */
#ifndef TESTS_SOAK_ROWS_H
#define TESTS_SOAK_ROWS_H

#include "server/base/node.h"

void rows_open(void);
void rows_close(void);

/* Whether its row has been deleted, by itself or by another. */
bool rows_node_is_gone(node_id node);

node_id rows_owner_of(const char *character);
node_id rows_host_of(const char *zone, int64_t copy);

#endif
