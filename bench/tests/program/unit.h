/* cmocka, with the headers that it needs before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#undef fail /* support/error.h has its own */

#include "model/cases.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_has(text, part) assert_string_equal(strstr(text, part) ? (part) : (text), part)

/* JSON with ' for ", which the caller releases. */
static inline json_t *json_of(const char *text)
{
    char copy[1024] = "";
    for (size_t k = 0; text[k] && k + 1 < sizeof copy; k++)
        copy[k] = (char)(text[k] == '\'' ? '"' : text[k]);
    json_t *value = json_loads(copy, 0, NULL);
    assert_non_null(value);
    return value;
}

static inline struct bench_case case_of(const char *text)
{
    struct bench_case work;
    struct error error = {""};
    json_t *form = json_of(text);
    case_from_json(form, &work, &error);
    json_decref(form);
    assert_string_equal(error.message, "");
    return work;
}
