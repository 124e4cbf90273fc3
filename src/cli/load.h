/* Loading the scenario that a command is given. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "fray/scenario.h"

/*
 * Null if the source is not a valid scenario, with the reasons on standard error. Either way the
 * caller destroys `*content`. A quiet load prints no warnings unless there are errors too.
 */
const fray_scenario *cli_load_scenario(const fray_source *source, bool is_quiet,
                                       fray_content **content);

#endif
