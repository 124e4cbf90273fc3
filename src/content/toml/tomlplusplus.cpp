/* Compiles toml++ from the system's headers. CMakeLists.txt says when and why. */
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
