/* `where`, which keeps the tiles and objects that have a property or a class: NAME, NAME=VALUE or
 * NAME!=VALUE. */
#pragma once

#include "maps/levels/tree.h"

/* MATCH_OTHER is a class that has another name, and no default for the property. */
enum match { MATCH_UNSAID, MATCH_YES, MATCH_NO, MATCH_OTHER };

/* The parts are inherited apart. What lacks one leaves it to what it inherits from: an object to
 * its template, and that to its tile. */
struct verdict {
    enum match property;
    enum match class;  /* its default for the property, or else its name */
    enum match member; /* for "a.b", the default of b in the class that the property a has */
    bool has_default;  /* so `class` is not of the name */
    bool is_negated;
};

static inline struct verdict verdict_or(struct verdict own, struct verdict inherited)
{
    struct verdict classed = own.class ? own : inherited;
    return (struct verdict){own.property ? own.property : inherited.property, classed.class,
                            own.member ? own.member : inherited.member, classed.has_default,
                            own.is_negated};
}

/* A collision shape's class is not its tile's, so it leaves the tile its defaults. */
static inline struct verdict verdict_of_shape(struct verdict shape, struct verdict tile)
{
    if (shape.class == MATCH_OTHER && tile.has_default)
        shape.class = MATCH_UNSAID;
    return verdict_or(shape, tile);
}

/* The first part that says yes or no decides. */
static inline bool verdict_keeps(struct verdict verdict)
{
    bool class_decides = verdict.class == MATCH_YES || verdict.class == MATCH_NO;
    enum match match = verdict.property ? verdict.property
                       : class_decides  ? verdict.class
                                        : verdict.member;
    return (match == MATCH_YES) != verdict.is_negated;
}

/* `holder` is a tile or an object, or NULL. With no `where`, everything is kept. */
struct verdict where_judge(const struct reader *reader, const char *where, const json_t *holder);

/* Whether `where` keeps only what is marked. NULL and NAME!=VALUE keep what has no marks at all,
 * such as a background. */
bool where_needs_a_mark(const char *where);

/* Whether `where` keeps one of LDtk's values, which has a name and a group, or "" for none. */
bool where_keeps_value(const char *where, const char *name, const char *group);

/* The holder's class, or a property of it that is true, if its name speaks of walls; else NULL. */
const char *where_suggestion(const json_t *holder);
