#include "instances/cast.h"

#include "memory/heap.h"

hero ana, bea, cy, dee, eve;
hero *const everyone[] = {&ana, &bea, &cy, &dee, &eve};

void begin(size_t players)
{
    realm_start();
    for (size_t i = 0; i < players; i++) {
        hero_log_in(everyone[i]);
    }
}

void kill_mob(hero *who, const char *mob)
{
    hero_do(who, "cast smite", mob);
    assert_int_equal(hero_count_mobs(who, mob), 0);
    machine_run(2); /* to be out of combat */
}

bool are_together(const hero *a, const hero *b)
{
    return realm_zone_of(a) == realm_zone_of(b);
}

void assert_at(const hero *who, const char *zone, int x, int y)
{
    assert_string_equal(who->client.zone, zone);
    assert_int_equal(who->client.x, x);
    assert_int_equal(who->client.y, y);
}

void enter_as_party(void)
{
    hero_invite(&ana, &bea);
    hero_enter(&ana, "crypt");
    hero_enter(&bea, "crypt");
    assert_true(are_together(&ana, &bea));
}

static int open_realm(bool is_cluster)
{
    static const char *const names[] = {"Ana", "Bea", "Cyril", "Dee", "Eve"};
    for (size_t i = 0; i < COUNT_OF(everyone); i++) {
        *everyone[i] = (hero){.name = names[i]};
    }
    realm_open(is_cluster);
    return 0;
}

int open_alone(void **state)
{
    (void)state;
    return open_realm(false);
}

int open_cluster(void **state)
{
    (void)state;
    return open_realm(true);
}

int close_realm(void **state)
{
    (void)state;
    realm_close();
    for (size_t i = 0; i < COUNT_OF(everyone); i++) {
        buffer_free(&everyone[i]->client.heard);
    }
    return 0;
}
