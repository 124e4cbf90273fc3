/* Tiled's two syntaxes. Both give a tree in the shape of its JSON, so that one reader serves. */
#ifndef FR_CONTENT_SYNTAX_H
#define FR_CONTENT_SYNTAX_H

#include "content/base/loader.h"
#include "content/base/node.h"

/* Each returns a table, or reports an error and returns null. From XML, every value is a string. */
fr_node *fr_tiled_parse_xml(fr_loader *loader, const fray_file *file);
fr_node *fr_tiled_parse_json(fr_loader *loader, const fray_file *file);

#endif
