#include "tools/stand_in_host.h"

#include "fray/creature.h"

#include <math.h>
#include <stdlib.h>

void stand_in_host_free(stand_in_host *host)
{
    free(host->wishes);
    *host = (stand_in_host){0};
}

static fray_placement carry_out(const fray_world *world, const fray_wish *wish)
{
    fray_creature now = FRAY_CREATURE_INIT;
    fray_creature_get(world, wish->entity, &now);
    fray_point_3d way = {wish->x - now.position.x, wish->y - now.position.y,
                         wish->height - now.height};
    double length = sqrt(way.x * way.x + way.y * way.y + way.height * way.height);
    double stride =
        fmin((double)wish->speed / fray_world_tick_rate(world), length - wish->stop_distance);
    double share = stride > 0 ? stride / length : 0;
    if (wish->type == FRAY_WISH_SHOVE || wish->type == FRAY_WISH_TELEPORT) {
        share = 1;
    }
    return (fray_placement){.entity = wish->entity,
                            .x = (float)(now.position.x + way.x * share),
                            .y = (float)(now.position.y + way.y * share),
                            .height = (float)(now.height + way.height * share)};
}

fray_status stand_in_host_move(stand_in_host *host, recorder *recording, fray_world *world)
{
    size_t count = fray_world_wishes(world, NULL, 0);
    if (count > host->capacity) {
        stand_in_host_free(host);
        host->wishes = calloc(2 * count, sizeof *host->wishes);
        if (!host->wishes) {
            return FRAY_ERROR_MEMORY;
        }
        host->capacity = 2 * count;
    }
    fray_world_wishes(world, host->wishes, count);
    fray_status status = FRAY_OK;
    for (size_t i = 0; i < count && status == FRAY_OK; i++) {
        if (host->wishes[i].type != FRAY_WISH_NONE) {
            fray_placement placement = carry_out(world, &host->wishes[i]);
            status = recorder_place(recording, world, &placement, 1);
        }
    }
    return status;
}
