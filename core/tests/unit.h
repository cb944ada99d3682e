/* cmocka, and what it needs included first. */
#ifndef UNIT_H
#define UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "fixtures.h"

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define assert_ok(call) assert_int_equal(call, HM_OK)

#endif
