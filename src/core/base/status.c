#include "fray/base.h"

const char *fray_status_name(fray_status status)
{
    switch (status) {
    case FRAY_OK:
        return "ok";
    case FRAY_ERROR_ARGUMENT:
        return "invalid argument";
    case FRAY_ERROR_MEMORY:
        return "out of memory";
    case FRAY_ERROR_LIMIT:
        return "limit reached";
    case FRAY_ERROR_NOT_FOUND:
        return "not found";
    case FRAY_ERROR_STALE:
        return "the entity is gone";
    case FRAY_ERROR_CONTENT:
        return "invalid content";
    case FRAY_ERROR_CORRUPT:
        return "damaged data";
    case FRAY_ERROR_VERSION:
        return "written by a newer version";
    case FRAY_ERROR_BUSY:
        return "not allowed during a step";
    case FRAY_ERROR_IO:
        return "input or output failed";
    }
    return "unknown status";
}

#define QUOTED(text) #text
#define DOTTED(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

const char *fray_version(void)
{
    return DOTTED(FRAY_VERSION_MAJOR, FRAY_VERSION_MINOR, FRAY_VERSION_PATCH);
}
