#include "views/cells.h"

#include <stdio.h>

#include "support/words.h"

void print_cell(const struct column *column, double value, bool converted)
{
    char text[NUMBER_ROOM];
    if (column->type != TYPE_FLOAT)
        printf("%lld", (long long)value);
    else if (converted && (column->role == COLUMN_X || column->role == COLUMN_Y))
        printf("%.15g", value + 0.0); /* a float cannot hold a UTM position */
    else
        fputs(spell_float((float)value + 0.0f, text), stdout);
}
