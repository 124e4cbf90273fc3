/* Serves one recording, and the page that shows it, to this machine alone. */
#ifndef SERVER_VIEWER_H
#define SERVER_VIEWER_H

#include "record/chapter_index.h"

/* Prints the address and serves until the program is ended: it returns only if it cannot. */
void viewer_serve(chapter_index *chapters, const char *web_folder, int port);

#endif
