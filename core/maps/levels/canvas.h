/* Draws a level's shapes as a mask: a pixel is solid if its centre is inside one. A centre on a
 * left or upper edge is inside, so shapes that share an edge leave no crack. */
#pragma once

#include "maps/levels/vector.h"
#include "maps/reader.h"

/* Takes (x, y) to origin + x * x_axis + y * y_axis. */
struct transform {
    struct vector origin, x_axis, y_axis;
};

static inline struct transform transform_shift(struct vector by)
{
    return (struct transform){by, {1, 0}, {0, 1}};
}

/* Turns clockwise, as y points down, and then shifts. Quarter turns are exact. */
struct transform transform_turn(double degrees, struct vector shift);

/* `inner` first, and then `outer`. */
struct transform transform_within(struct transform outer, struct transform inner);

enum shape_form {
    SHAPE_NONE,
    SHAPE_RECTANGLE,
    SHAPE_ELLIPSE,
    SHAPE_CAPSULE,
    SHAPE_POLYGON,
    SHAPE_POLYLINE
};

/* A polygon or a polyline has corners. The others fill the box from (0, 0) to `size`. */
struct shape {
    enum shape_form form;
    struct transform place;
    struct vector size;
    struct ITEMS_OF(struct vector) corners;
};

struct canvas;

/* Makes the reader's map from what `draw` draws. It is called twice and must do the same each time:
 * first to find the box around it all and to check the limits, and then to paint. */
void canvas_make_map(struct reader *reader, void (*draw)(struct canvas *canvas, void *context),
                     void *context);

/* Has the mask cover a box, whether or not anything is drawn there. */
void canvas_cover(struct canvas *canvas, struct vector corner, struct vector size);

/* Draws the shape at its place within `outer`. Unless it is solid, the mask only covers it. */
void canvas_draw(struct canvas *canvas, const struct shape *shape, struct transform outer,
                 bool is_solid);

/* Has the mask cover what `draw` would draw, and paints none of it. If `draw` fails, the mask
 * covers none of it either, and the load goes on. */
void canvas_reserve(struct canvas *canvas, reader_step *draw, void *argument);
