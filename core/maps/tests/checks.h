/* What the tests of maps and tables share. A drawing is a map written as "#../.#.". */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

/* The library has a `fail` of its own. */
#undef fail

#include "hitmask_maps.h"
#include "maps/text/error.h"
#include "scratch.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* What every file in seeds/maps shows. */
#define SEED_DRAWING "#...#/.##../...##"

/* The options for the checks below. Each check puts them back to the defaults. */
extern hm_map_options options;

/* Those of the last load, a line each. Options are spelled as the program's flags. */
extern char warnings[4096];

/* Paths under seeds/ and data/, which last until the next call. */
const char *seed_path(const char *name);
const char *data_path(const char *name);

/* Formats text that lasts until the next call. */
struct span formatted(const char *format, ...) PRINTF_LIKE(1, 2);

/* The caller frees these two. */
struct span read_whole_file(const char *path);
struct span repeated(const char *before, const char *middle, size_t count, const char *after);
void free_span(struct span span);

void expect_text(const char *text, const char *part);
hm_map load(const char *name);
uint32_t checksum(const hm_map *map);
void expect_drawing(const char *name, const char *drawing);
void expect_load_fails(const char *name, const char *message);

/* The same for a file named "map" with this content. */
void expect_map(struct span content, const char *drawing);
void expect_refusal(struct span content, const char *message);
