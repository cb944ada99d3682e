#include "views/cells.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/words.h"

/* A float cannot hold a UTM position. Fifteen digits hide a double's rounding, but they will do
 * only if the position comes back to the same float in pixels. */
static void print_position(double value, const struct map *world)
{
    char text[NUMBER_ROOM];
    double slack = world->frame.quantum / 16 * frame_pixel(&world->frame);
    snprintf(text, sizeof text, "%.15g", value);
    fputs(fabs(strtod(text, NULL) - value) <= slack ? text : spell_double(value, text), stdout);
}

void print_cell(const struct column *column, double value, const struct map *world)
{
    char text[NUMBER_ROOM];
    if (column->type != TYPE_FLOAT)
        printf("%lld", (long long)value);
    else if (world && (column->role == COLUMN_X || column->role == COLUMN_Y))
        print_position(value + 0.0, world);
    else
        fputs(spell_float((float)value + 0.0f, text), stdout);
}
