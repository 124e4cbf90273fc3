/* Finds the files that come with the program, wherever it was built or installed. */
#ifndef CLI_SHARE_H
#define CLI_SHARE_H

/*
 * The path of `name`, such as "web" or "demo", in ../share/fray from the program's own folder, or
 * in $FRAY_SHARE if that is set. The caller frees it. Null, with the reason reported, if it is
 * absent.
 */
char *cli_share_path(const char *name);

#endif
