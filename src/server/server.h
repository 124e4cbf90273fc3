/* The game server: browsers and MUD clients in one world, saved in one SQLite file. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/base/options.h"

/* Serves until SIGTERM or SIGINT. False if it could not start, or could not save everyone. */
bool server_run(const server_options *options);

#endif
