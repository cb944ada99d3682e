/* Jansson would refuse numbers such as .25, which Nav2 takes. The numbers are read by strtod. */
#include "support/corners.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "support/words.h"

/* Moves past `word` and the space before it, if it comes next. */
static bool take(const char **cursor, const char *word)
{
    *cursor += strspn(*cursor, " \t\r\n");
    if (strncmp(*cursor, word, strlen(word)) != 0)
        return false;
    *cursor += strlen(word);
    return true;
}

static bool take_number(const char **cursor, double *number)
{
    char *end;
    *number = strtod(*cursor, &end) + 0.0; /* which turns -0 into 0 */
    if (end == *cursor || !isfinite(*number))
        return false;
    *cursor = end;
    return true;
}

static bool misspelled(const char *rest, struct error *error)
{
    return fail(error, "a list of points is written [[x,y],[x,y],...], and this one %s",
                *rest ? internf("goes wrong at '%.20s'", rest) : "ends too soon");
}

bool corners_parse(const char *text, struct corners *corners, struct error *error)
{
    corners->count = 0;
    if (!take(&text, "["))
        return misspelled(text, error);
    for (bool last = false; !last;) {
        double x, y;
        if (!take(&text, "[") || !take_number(&text, &x) || !take(&text, ",") ||
            !take_number(&text, &y) || !take(&text, "]"))
            return misspelled(text, error);
        last = !take(&text, ",");
        if (last && corners->count && x == corners->x[0] && y == corners->y[0])
            break;
        if (corners->count == CORNERS_MAX)
            return fail(error, "it has more points than the limit of %d", CORNERS_MAX);
        corners->x[corners->count] = x;
        corners->y[corners->count++] = y;
    }
    if (!take(&text, "]"))
        return misspelled(text, error);
    corners->metres = !take(&text, "px") && take(&text, "m");
    if (take(&text, "") && *text)
        return misspelled(text, error);
    return true;
}

const char *corners_text(const struct corners *corners)
{
    char text[CORNERS_MAX * (2 * NUMBER_ROOM + 4)] = "", x[NUMBER_ROOM], y[NUMBER_ROOM];
    for (size_t k = 0, used = 0; k < corners->count; k++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s[%s,%s]", k ? "," : "",
                                 spell_double(corners->x[k], x), spell_double(corners->y[k], y));
    return internf("[%s]%s", text, corners->metres ? "m" : "");
}
