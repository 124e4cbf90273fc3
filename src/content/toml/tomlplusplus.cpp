/* Compiles toml++ from the system's headers. CMakeLists.txt says when and why. */

/*
 * Some invalid files, such as a header with no key, break toml++'s assertions just before it
 * reports them properly. Those would abort or, under NDEBUG, become assumptions for the optimiser.
 * So they do nothing.
 */
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)

#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
