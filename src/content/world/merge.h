/* Lays one definition's table over another's. */
#ifndef FR_CONTENT_MERGE_H
#define FR_CONTENT_MERGE_H

#include "content/base/node.h"

/* A new table, in which tables have merged and all else is replaced. Neither input changes. */
fr_node *fr_merge(fr_arena *arena, fray_kind kind, const fr_node *lower, const fr_node *upper);

#endif
