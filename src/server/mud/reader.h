/* What a MUD player is told each tick: arrivals, departures and events in prose, and a prompt. */
#ifndef SERVER_MUD_READER_H
#define SERVER_MUD_READER_H

#include "net/view.h"

enum {
    READER_SIGHT = 12 /* tiles: less than a browser sees, since prose cannot show a crowd */
};

struct zone;
struct player;

typedef struct reader {
    view sight;
    char **names; /* by slot, for those who are gone by the time they are spoken of */
    size_t name_capacity;
    buffer prompt, vitals, room; /* as last sent */
    bool is_walking;
    fray_point goal;
} reader;

reader reader_open(fray_entity owner, double view_distance);
void reader_close(reader *mud);

/* After the zone's scene has been read. */
void reader_tell(struct zone *place, struct player *someone);

#endif
