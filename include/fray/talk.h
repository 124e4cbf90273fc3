/* A player's view of a conversation. FRAY_ORDER_TALK starts one, and FRAY_ORDER_REPLY answers. */
#ifndef FRAY_TALK_H
#define FRAY_TALK_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

#define FRAY_MAX_CHOICES 32

/* Its strings last until the next step or reload. Without `${...}`, they are the definitions' own.
 */
typedef struct fray_talk {
    fray_entity npc;
    uint32_t turn; /* differs for each node shown, so that a late reply can be refused */
    const char *node;
    const char *text;
    size_t choice_count;
    const char *choices[FRAY_MAX_CHOICES]; /* those on offer; reply 1 is choices[0] */
    uint64_t reserved[2];
} fray_talk;

/* False if it is not talking. */
FRAY_API bool fray_talk_get(const fray_world *world, fray_entity player, fray_talk *talk);

FRAY_END_DECLS

#endif
