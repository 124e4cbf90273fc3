/* A fresh server on the simulated machine, for the targets that are its client. */
#ifndef TESTS_FUZZ_CLIENTS_H
#define TESTS_FUZZ_CLIENTS_H

#include "fuzz/fuzz.h"
#include "machine/network.h"

/* Starts it on the world of tests/server, with the admin "root" whose password is "password". */
test_pipe *clients_connect(client_kind kind, uint64_t splitting);

/* Lets it answer, and stops it. Returns whether the client was playing by then. */
bool clients_finish(void);

#endif
