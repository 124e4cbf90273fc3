/* Five players, the steps that many tests take with them, and running a test in either form. */
#ifndef TESTS_INSTANCES_CAST_H
#define TESTS_INSTANCES_CAST_H

#include "instances/realm.h"
#include "support/test.h"

/* In seconds, as in the world's file and the manual. */
enum {
    KEEP_EMPTY = 60,
    LOCKOUT = 600,
    WARNING = 30,
    A_LITTLE = 10
};

extern hero ana, bea, cy, dee, eve;
extern hero *const everyone[5];

/* Starts the realm, and logs in so many of them. */
void begin(size_t players);

void kill_mob(hero *who, const char *mob);
bool are_together(const hero *a, const hero *b);
void assert_at(const hero *who, const char *zone, int x, int y);

/* Ana and Bea form a party, and enter the crypt. */
void enter_as_party(void);

int open_alone(void **state);
int open_cluster(void **state);
int close_realm(void **state);

/* clang-format off */
#define ALONE(test) {#test, test, open_alone, close_realm, NULL}
#define IN_CLUSTER(test) {#test " (cluster)", test, open_cluster, close_realm, NULL}
/* clang-format on */
#define IN_BOTH(test) ALONE(test), IN_CLUSTER(test)

#endif
