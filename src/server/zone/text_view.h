/* What a MUD client has been told so far: the counterpart of a browser's snapshot stream. */
#ifndef SERVER_ZONE_TEXT_VIEW_H
#define SERVER_ZONE_TEXT_VIEW_H

#include "net/view.h"

enum {
    TEXT_VIEW_DISTANCE = 12 /* tiles: less than a browser sees, since prose cannot show a crowd */
};

typedef struct text_view {
    struct view visible;
    char **names; /* by view slot, to name creatures that are gone by the time they are mentioned */
    size_t name_capacity;
    buffer prompt, vitals, room, level, quests; /* as last sent */
    uint64_t sheet_read; /* one more than the sheet's revision when the last two were worked out */
} text_view;

text_view text_view_open(fray_entity owner, double view_distance);
void text_view_close(text_view *text);

#endif
