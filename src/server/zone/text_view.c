/* Opening and closing a text view. */
#include "server/zone/text_view.h"

#include <math.h>
#include <stdlib.h>

text_view text_view_open(fray_entity owner, double view_distance)
{
    return (text_view){.visible = view_make(owner, fmin(view_distance, TEXT_VIEW_DISTANCE))};
}

void text_view_close(text_view *text)
{
    for (size_t i = 0; i < text->name_capacity; i++) {
        free(text->names[i]);
    }
    free(text->names);
    view_free(&text->visible);
    buffer_free(&text->prompt);
    buffer_free(&text->vitals);
    buffer_free(&text->room);
    buffer_free(&text->level);
    buffer_free(&text->quests);
    *text = (text_view){0};
}
