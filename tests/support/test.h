/* cmocka, after the headers that it expects. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Opens a test function, none of which use cmocka's state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
