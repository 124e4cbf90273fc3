/* NPCs that fight together. A group's members are walked at most a few times in any tick. */
#include "mind/group.h"

#include "combat/fighter.h"
#include "mind/home.h"
#include "mind/mind.h"
#include "mind/senses.h"
#include "mind/shared.h"
#include "movement/movement.h"

static fr_group *group_of(const fray_world *world, fr_index npc)
{
    fr_name name = world->minds[npc].group;
    fr_minds_shared *shared = world->minds_shared;
    return name && name < shared->groups.count ? &shared->groups.items[name] : NULL;
}

/* Where the member is in the list, or would be. */
static uint32_t position_in(const fr_group *group, fr_index npc)
{
    uint32_t low = 0;
    uint32_t high = group->members.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (group->members.items[middle] < npc) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void fr_group_join(fray_world *world, fr_index npc)
{
    fr_minds_shared *shared = world->minds_shared;
    fr_name name = world->minds[npc].group;
    while (name && shared->groups.count <= name) {
        if (!FR_PUSH(&world->store, shared->groups, (fr_group){.summarized = -1, .called = -1})) {
            return;
        }
    }
    fr_group *group = group_of(world, npc);
    if (group) {
        uint32_t position = position_in(group, npc);
        (void)FR_INSERT(&world->store, group->members, position, npc);
    }
}

void fr_group_leave(fray_world *world, fr_index npc)
{
    fr_group *group = group_of(world, npc);
    uint32_t position = group ? position_in(group, npc) : 0;
    if (group && position < group->members.count && group->members.items[position] == npc) {
        FR_REMOVE(group->members, position);
    }
}

void fr_group_change(fray_world *world, fr_index npc, fr_name group)
{
    fr_group_leave(world, npc);
    world->minds[npc].group = group;
    fr_group_join(world, npc);
}

static void keep_first(fr_index *first, fr_index member, bool qualifies)
{
    if (qualifies && *first == FR_NOBODY) {
        *first = member;
    }
}

static void summarize(const fray_world *world, fr_group *group)
{
    fr_index first = FR_NOBODY;
    group->leader = FR_NOBODY;
    group->tank = FR_NOBODY;
    group->support = FR_NOBODY;
    group->fighter = FR_NOBODY;
    FR_EACH (const fr_index, member, group->members) {
        if (fr_is_active(world, *member)) {
            uint8_t role = world->minds[*member].role;
            bool has_target = world->fighters[*member].target.id != 0;
            keep_first(&first, *member, true);
            keep_first(&group->leader, *member, role == FRAY_ROLE_TANK);
            keep_first(&group->tank, *member, role == FRAY_ROLE_TANK && has_target);
            keep_first(&group->support, *member, role == FRAY_ROLE_SUPPORT);
            keep_first(&group->fighter, *member, has_target);
        }
    }
    keep_first(&group->leader, first, true);
}

static fr_group *summarized_group_of(fray_world *world, fr_index npc)
{
    fr_group *group = group_of(world, npc);
    if (group && group->summarized != world->ticks) {
        group->summarized = world->ticks;
        summarize(world, group);
    }
    return group;
}

static bool will_join(const fray_world *world, fr_index member, fr_index enemy)
{
    uint8_t activity = world->minds[member].activity;
    bool is_at_peace = activity == FR_ACTIVITY_ROUTINE || activity == FR_ACTIVITY_WATCHING ||
                       activity == FR_ACTIVITY_RETURNING;
    return is_at_peace && fr_is_enemy(world, member, enemy) &&
           fr_leash_allows(world, member, fr_position_of(world, enemy));
}

void fr_group_call(fray_world *world, fr_index npc, fr_index enemy)
{
    fr_group *group = group_of(world, npc);
    if (!group || group->called == world->ticks || enemy == FR_NOBODY) {
        return;
    }
    group->called = world->ticks;
    FR_EACH (const fr_index, member, group->members) {
        if (*member != npc && will_join(world, *member, enemy)) {
            fr_mind_wake(world, *member);
            fr_notice_call(world, *member, enemy);
            /* The caller's reaction time counts for all of them. */
            world->minds[*member].react_at = world->begin;
            fr_think_soon(world, *member);
        }
    }
}

void fr_group_lead(fray_world *world, fr_index npc)
{
    fr_group *group = summarized_group_of(world, npc);
    if (!group || (group->tank != npc && group->tank != FR_NOBODY)) {
        return;
    }
    group->tank = npc;
    FR_EACH (const fr_index, member, group->members) {
        fr_mind *mind = &world->minds[*member];
        bool follows = mind->role == FRAY_ROLE_DPS || mind->role == FRAY_ROLE_SUPPORT;
        if (follows && mind->activity == FR_ACTIVITY_FIGHTING) {
            mind->retarget_at = world->begin;
            fr_think_soon(world, *member);
        }
    }
}

static fr_index target_of_member(const fray_world *world, fr_index member)
{
    return member == FR_NOBODY ? FR_NOBODY : fr_target_of(world, member);
}

fr_index fr_group_tank_target(fray_world *world, fr_index npc)
{
    const fr_group *group = summarized_group_of(world, npc);
    return target_of_member(world, group ? group->tank : FR_NOBODY);
}

fr_index fr_group_target(fray_world *world, fr_index npc)
{
    const fr_group *group = summarized_group_of(world, npc);
    return target_of_member(world, group ? group->fighter : FR_NOBODY);
}

fr_index fr_group_support(fray_world *world, fr_index npc)
{
    const fr_group *group = summarized_group_of(world, npc);
    return group ? group->support : FR_NOBODY;
}

fr_index fr_group_leader(fray_world *world, fr_index npc)
{
    const fr_group *group = summarized_group_of(world, npc);
    return group ? group->leader : FR_NOBODY;
}
