#include "views/formats.h"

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

void print_cells(const struct column *columns, size_t count, double *values,
                 const struct map *world, double size)
{
    char text[NUMBER_ROOM];
    if (world)
        frame_convert_row(&world->frame, TO_WORLD, columns, count, size, values);
    for (size_t c = 0; c < count; c++) {
        if (c)
            putchar(',');
        if (isnan(values[c]))
            continue;
        if (columns[c].type != TYPE_FLOAT)
            printf("%lld", (long long)values[c]);
        else if (world && (columns[c].role == COLUMN_X || columns[c].role == COLUMN_Y))
            print_position(values[c] + 0.0, world);
        else
            fputs(spell_float((float)values[c] + 0.0f, text), stdout);
    }
}
