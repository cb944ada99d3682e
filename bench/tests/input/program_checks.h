/* What the tests of the program's input add to those of the readers. */
#pragma once

#include "maps/tests/checks.h"

#include "input/maps/map.h"

/* `warnings` gets what is written on standard error between these two. */
void begin_capture(void);
void end_capture(void);

/* As `load`, through the program's map_load. */
struct map load_in_program(const char *name);
