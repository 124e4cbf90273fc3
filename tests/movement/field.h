/* A one-zone world for movement tests, through the public API. Every failure is an assertion. */
#ifndef TESTS_MOVEMENT_FIELD_H
#define TESTS_MOVEMENT_FIELD_H

#include "fray/fray.h"
#include "space/random_ground.h"

/* Each is both a class and a mob. None can be hurt, and only FIELD_MORTAL can run out of EP. */
typedef enum field_body {
    FIELD_PLAIN = 1,
    FIELD_LARGE, /* 2 tiles to a side, or of radius 0.8 */
    FIELD_FLYER,
    FIELD_ARCHER,
    FIELD_SLOTLESS, /* uses no slots */
    FIELD_MORTAL
} field_body;

typedef struct test_field {
    fray_defs *defs;
    fray_world *world;
    bool on_tiles;
} test_field;

/* A pvp zone, all open. */
fray_zone_def field_zone(int32_t width, int32_t height, bool on_tiles);
/* It points into `ground`. */
fray_zone_def field_zone_of(const random_ground *ground, bool on_tiles);

test_field field_open(const fray_zone_def *zone, int32_t tick_rate);
void field_close(test_field *field);

/* Saves the world, and loads it as another on the same definitions. */
fray_world *field_copy(const test_field *field);

fray_entity field_player(const test_field *field, field_body body, fray_point at);
fray_entity field_npc(const test_field *field, field_body body, fray_point at);

void field_order(const test_field *field, fray_order order);
void field_step(const test_field *field, int ticks);
fray_creature field_get(const test_field *field, fray_entity entity);

/* How many events of that type the last step had. */
int field_events(const test_field *field, fray_event_type type);

#define assert_point(point, at_x, at_y) field_assert_point(point, at_x, at_y, __FILE__, __LINE__)
void field_assert_point(fray_point point, double x, double y, const char *file, int line);

#endif
