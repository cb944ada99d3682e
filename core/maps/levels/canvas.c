#include "maps/levels/canvas.h"

#include <math.h>

/* A small file can ask for the same large shape a million times. A step takes a few nanoseconds:
 * it is a row that an edge crosses, a quarter of a corner, or 16 pixels of a shape's box. */
#define MAX_STEPS 0x1p28
#define STEPS_A_CORNER 4
#define PIXELS_A_STEP 16

/* While a polygon is filled, this bit marks the pixels at which a row enters or leaves it. */
enum { CROSSING = 2 };

struct canvas {
    struct reader *reader;
    bool is_painting, is_reserving;
    bool is_solid; /* the shape in hand will be painted */
    struct box box;
    double steps;
};

static struct vector apply(struct transform transform, struct vector point)
{
    return (struct vector){
        transform.origin.x + (point.x * transform.x_axis.x + point.y * transform.y_axis.x),
        transform.origin.y + (point.x * transform.x_axis.y + point.y * transform.y_axis.y)};
}

struct transform transform_turn(double degrees, struct vector shift)
{
    double angle = fmod(degrees, 360) * (M_PI / 180), cosine = cos(angle), sine = sin(angle);
    if (fmod(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    return (struct transform){shift, {cosine, sine}, {-sine, cosine}};
}

struct transform transform_within(struct transform outer, struct transform inner)
{
    struct transform axes = {{0, 0}, outer.x_axis, outer.y_axis};
    return (struct transform){apply(outer, inner.origin), apply(axes, inner.x_axis),
                              apply(axes, inner.y_axis)};
}

/* The first pixel whose centre is at or after `place`. */
static double first_pixel(double place)
{
    return ceil(place - 0.5);
}

static double clamp(double value, double least, double most)
{
    return value > most ? most : value > least ? value : least;
}

static void check_place(const struct canvas *canvas, struct vector place)
{
    if (!(fabs(place.x) <= 0x1p24 && fabs(place.y) <= 0x1p24))
        reader_fail(canvas->reader, "(%g, %g) is beyond the limit of 2^24 pixels", place.x,
                    place.y);
}

static void spend(struct canvas *canvas, double steps)
{
    canvas->steps += steps;
    if (!(canvas->steps <= MAX_STEPS))
        reader_fail(canvas->reader, "the shapes are over the limit of 2^28 steps to draw");
}

static void grow(struct canvas *canvas, struct box box)
{
    if (box.left >= box.right || box.top >= box.bottom)
        return;
    box = canvas->box = box_join(canvas->box, box);
    reader_check_size(canvas->reader, (long long)(box.right - box.left),
                      (long long)(box.bottom - box.top));
}

static void measure_fill(struct canvas *canvas, struct box box, double steps)
{
    double area = (box.right - box.left) * (box.bottom - box.top);
    grow(canvas, box);
    spend(canvas, canvas->is_solid ? steps + area / PIXELS_A_STEP : 0);
}

static uint8_t *pixel_at(const struct canvas *canvas, double x, double y)
{
    return map_row(canvas->reader->map, (int32_t)(y - canvas->box.top)) +
           (size_t)(x - canvas->box.left);
}

/* Always from the upper end, so that two shapes with this edge agree on where it is. */
static void mark_crossings(struct canvas *canvas, struct box box, struct vector a, struct vector b)
{
    struct vector upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
    for (int y = (int)first_pixel(upper.y), end = (int)first_pixel(lower.y); y < end; y++) {
        double x = upper.x + (y + 0.5 - upper.y) * (lower.x - upper.x) / (lower.y - upper.y);
        x = clamp(first_pixel(x), box.left, box.right);
        if (x < box.right)
            *pixel_at(canvas, x, y) ^= CROSSING;
    }
}

static void fill_between_crossings(struct canvas *canvas, struct box box)
{
    size_t width = (size_t)(box.right - box.left);
    for (int y = (int)box.top; y < box.bottom && width > 0; y++) {
        uint8_t *row = pixel_at(canvas, box.left, y), inside = 0;
        for (size_t x = 0; x < width; x++) {
            inside ^= row[x] / CROSSING;
            row[x] = (row[x] & 1) | inside;
        }
    }
}

/* By the even-odd rule, as Tiled shows it. */
static void draw_polygon(struct canvas *canvas, const struct vector *corners, size_t count,
                         struct transform place)
{
    struct box box = NO_BOX;
    double steps = 0, last_y = apply(place, corners[count - 1]).y;
    for (size_t i = 0; i < count; i++) {
        struct vector corner = apply(place, corners[i]);
        check_place(canvas, corner);
        double x = first_pixel(corner.x), y = first_pixel(corner.y);
        box = box_join(box, (struct box){x, y, x, y});
        steps += STEPS_A_CORNER + fabs(corner.y - last_y);
        last_y = corner.y;
    }
    if (!canvas->is_painting) {
        measure_fill(canvas, box, steps);
        return;
    }
    for (size_t i = 0, before = count - 1; i < count; before = i++)
        mark_crossings(canvas, box, apply(place, corners[before]), apply(place, corners[i]));
    fill_between_crossings(canvas, box);
}

static void draw_rectangle(struct canvas *canvas, struct vector from, struct vector to,
                           struct transform place)
{
    const struct vector corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    draw_polygon(canvas, corners, COUNT_OF(corners), place);
}

static void draw_ellipse(struct canvas *canvas, struct vector middle, struct vector radii,
                         struct transform place)
{
    /* It is the unit circle under this transform, and each row cuts a chord from it. */
    place = transform_within(place, (struct transform){middle, {radii.x, 0}, {0, radii.y}});
    struct vector centre = place.origin, u = place.x_axis, v = place.y_axis;
    struct vector half = {hypot(u.x, v.x), hypot(u.y, v.y)};
    check_place(canvas, centre);
    check_place(canvas, half);
    struct box box = {first_pixel(centre.x - half.x), first_pixel(centre.y - half.y),
                      first_pixel(centre.x + half.x), first_pixel(centre.y + half.y)};
    if (!canvas->is_painting) {
        measure_fill(canvas, box, 4 * STEPS_A_CORNER + 4 * half.y);
        return;
    }
    double squared = half.y * half.y, lean = (u.x * u.y + v.x * v.y) / squared;
    double girth = fabs(u.x * v.y - v.x * u.y) / squared;
    for (int y = (int)box.top; y < box.bottom; y++) {
        double dy = y + 0.5 - centre.y, x = centre.x + lean * dy;
        double chord = girth * sqrt(fmax(squared - dy * dy, 0));
        double from = clamp(first_pixel(x - chord), box.left, box.right);
        double to = clamp(first_pixel(x + chord), box.left, box.right);
        if (from < to)
            memset(pixel_at(canvas, from, y), 1, (size_t)(to - from));
    }
}

static void draw_capsule(struct canvas *canvas, struct vector size, struct transform place)
{
    double r = fmin(size.x, size.y) / 2;
    struct vector radii = {r, r}, inset = {size.x > size.y ? r : 0, size.x > size.y ? 0 : r};
    draw_ellipse(canvas, radii, radii, place);
    draw_ellipse(canvas, (struct vector){size.x - r, size.y - r}, radii, place);
    draw_rectangle(canvas, inset, (struct vector){size.x - inset.x, size.y - inset.y}, place);
}

static struct vector transposed(struct vector point, bool swap)
{
    return swap ? (struct vector){point.y, point.x} : point;
}

/* A pixel for each column, or for each row if the line is steep. Each touches the next, at least at
 * a corner, which is enough to stop a ray. */
static void paint_line(struct canvas *canvas, struct vector from, struct vector to)
{
    bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    from = transposed(from, steep);
    to = transposed(to, steep);
    struct vector a = from.x < to.x ? from : to, b = from.x < to.x ? to : from;
    double top = floor(fmin(a.y, b.y)), bottom = floor(fmax(a.y, b.y)), row = floor(a.y);
    for (int x = (int)floor(a.x); x <= b.x && a.x < b.x; x++) {
        double y = a.y + (clamp(x + 0.5, a.x, b.x) - a.x) * (b.y - a.y) / (b.x - a.x);
        /* Rounding must not make a line at 45 degrees skip a row. */
        row = clamp(clamp(floor(y), row - 1, row + 1), top, bottom);
        struct vector pixel = transposed((struct vector){x, row}, steep);
        *pixel_at(canvas, pixel.x, pixel.y) = 1;
    }
}

static void draw_polyline(struct canvas *canvas, const struct shape *shape, struct transform place)
{
    struct vector last = apply(place, shape->corners.items[0]);
    for (size_t i = 0; i < shape->corners.count; i++) {
        struct vector corner = apply(place, shape->corners.items[i]);
        double x = floor(corner.x), y = floor(corner.y);
        if (canvas->is_painting) {
            *pixel_at(canvas, x, y) = 1;
            paint_line(canvas, last, corner);
        } else {
            check_place(canvas, corner);
            measure_fill(canvas, (struct box){x, y, x + 1, y + 1},
                         STEPS_A_CORNER + fabs(x - last.x) + fabs(y - last.y));
        }
        last = corner;
    }
}

void canvas_draw(struct canvas *canvas, const struct shape *shape, struct transform outer,
                 bool is_solid)
{
    canvas->is_solid = is_solid && !canvas->is_reserving;
    if (!canvas->is_solid && canvas->is_painting)
        return;
    if (!canvas->is_solid)
        spend(canvas, 1 + (double)shape->corners.count);
    struct transform place = transform_within(outer, shape->place);
    struct vector half = {shape->size.x / 2, shape->size.y / 2};
    if (shape->form == SHAPE_RECTANGLE)
        draw_rectangle(canvas, ZERO_VECTOR, shape->size, place);
    else if (shape->form == SHAPE_ELLIPSE)
        draw_ellipse(canvas, half, half, place);
    else if (shape->form == SHAPE_CAPSULE)
        draw_capsule(canvas, shape->size, place);
    else if (shape->form == SHAPE_POLYGON)
        draw_polygon(canvas, shape->corners.items, shape->corners.count, place);
    else if (shape->form == SHAPE_POLYLINE)
        draw_polyline(canvas, shape, place);
}

void canvas_reserve(struct canvas *canvas, reader_step *draw, void *argument)
{
    struct box before = canvas->box;
    canvas->is_reserving = true;
    if (!canvas->is_painting && !reader_try(canvas->reader, draw, argument))
        canvas->box = before;
    canvas->is_reserving = false;
}

void canvas_cover(struct canvas *canvas, struct vector corner, struct vector size)
{
    struct vector end = {corner.x + size.x, corner.y + size.y};
    check_place(canvas, corner);
    check_place(canvas, end);
    if (!canvas->is_painting)
        grow(canvas, (struct box){first_pixel(corner.x), first_pixel(corner.y), first_pixel(end.x),
                                  first_pixel(end.y)});
}

void canvas_make_map(struct reader *reader, void (*draw)(struct canvas *canvas, void *context),
                     void *context)
{
    struct canvas canvas = {.reader = reader, .box = NO_BOX};
    struct box *box = &canvas.box;
    draw(&canvas, context);
    if (box->left > box->right)
        reader_fail(reader, "the map has no size, and nothing is drawn");
    double cell = fmax(reader->options->cell, 1), scale = reader->options->scale;
    box->left = floor(box->left / cell) * cell;
    box->top = floor(box->top / cell) * cell;
    check_place(&canvas, (struct vector){box->left * scale, box->top * scale});
    reader_allocate(reader, (long long)(box->right - box->left),
                    (long long)(box->bottom - box->top));
    reader->map->left = (int32_t)box->left;
    reader->map->top = (int32_t)box->top;
    canvas.is_painting = true;
    draw(&canvas, context);
}
