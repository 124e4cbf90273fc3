#include "mind/ward.h"

#include "combat/fighter.h"
#include "combat/interception.h"
#include "mind/extra.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/senses.h"

fr_index fr_ward_of(fray_world *world, fr_index npc)
{
    fr_index ward = fr_owner_of(world, npc);
    if (!fr_is_active(world, ward)) {
        fr_index target = fr_target_of(world, npc);
        ward = target == FR_NOBODY ? FR_NOBODY : fr_target_of(world, target);
    }
    if (ward == npc || !fr_is_ally(world, npc, ward)) {
        ward = fr_group_support(world, npc);
    }
    return ward == npc || !fr_is_active(world, ward) ? FR_NOBODY : ward;
}

static bool intercepts(const fray_world *world, fr_index index)
{
    return fr_def_of(world, index)->tactics->intercepts && !world->entities[index].is_player;
}

void fr_ward_start(fray_world *world, fr_index index)
{
    const fr_mind_extra *extra = intercepts(world, index) ? world->minds[index].extra : NULL;
    if (extra && extra->ward.id) {
        fr_interceptor_add(world, index, extra->ward);
    }
}

void fr_ward_update(fray_world *world, fr_index npc)
{
    if (!intercepts(world, npc)) {
        return;
    }
    fray_entity ward = fr_entity_at(world, fr_ward_of(world, npc));
    fr_mind_extra *extra = ward.id ? fr_extra_edit(world, npc) : world->minds[npc].extra;
    if (extra && ward.id != extra->ward.id) {
        fr_ward_clear(world, npc);
        extra->ward = ward;
        fr_ward_start(world, npc);
    }
}

void fr_ward_clear(fray_world *world, fr_index index)
{
    fr_mind_extra *extra = world->minds[index].extra;
    if (extra && extra->ward.id) {
        fr_interceptor_remove(world, index, extra->ward);
        extra->ward = (fray_entity){0};
    }
}
