/* --where NAME[=VALUE], which keeps the tiles and objects that have a property or a class. */
#pragma once

#include "input/maps/levels/tree.h"

/* What says nothing leaves it to what it inherits from: an object to its template, and that to its
 * tile. If they all say nothing, it is not kept. */
enum verdict { VERDICT_UNSAID, VERDICT_KEEP, VERDICT_DROP };

static inline enum verdict verdict_or(enum verdict own, enum verdict inherited)
{
    return own == VERDICT_UNSAID ? inherited : own;
}

/* `holder` is a tile or an object, or NULL. With no --where, everything is kept. */
enum verdict where_judge(const char *where, const json_t *holder);

/* The same for what has only a class. */
enum verdict where_judge_class(const char *where, const char *class);

/* The holder's class, or a property of it that is true, if its name speaks of walls; else NULL. */
const char *where_suggestion(const json_t *holder);
