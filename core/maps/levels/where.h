/* `where` NAME[=VALUE], which keeps the tiles and objects that have a property or a class. */
#pragma once

#include "maps/levels/tree.h"

enum match { MATCH_UNSAID, MATCH_YES, MATCH_NO };

/* The property and the class are inherited apart. What lacks one leaves it to what it inherits
 * from: an object to its template, and that to its tile. */
struct verdict {
    enum match property, class;
};

static inline struct verdict verdict_or(struct verdict own, struct verdict inherited)
{
    return (struct verdict){own.property ? own.property : inherited.property,
                            own.class ? own.class : inherited.class};
}

/* The class decides only where nothing has the property. */
static inline bool verdict_keeps(struct verdict verdict)
{
    return (verdict.property ? verdict.property : verdict.class) == MATCH_YES;
}

/* `holder` is a tile or an object, or NULL. With no `where`, everything is kept. */
struct verdict where_judge(const char *where, const json_t *holder);

/* Whether `where` keeps what has only this class. */
bool where_keeps_class(const char *where, const char *class);

/* The holder's class, or a property of it that is true, if its name speaks of walls; else NULL. */
const char *where_suggestion(const json_t *holder);
