/* The classic geometry of bodies, in the manner of terrain.h. The judges use it too, on shapes that
 * they grow or shrink by what rounding allows. */
#pragma once

#include "engines/terrain.h"

/* ---- Footprints ---- */

/* A job's footprint, turned and put in place. The first corner is repeated after the last. */
struct posed_polygon {
    int count;
    struct vector corners[HM_MAX_CORNERS + 1];
};

/* A body's own point, once the body is turned to a unit vector and put at a place. */
static inline struct vector placed(struct vector point, struct vector at, struct vector turn)
{
    return (struct vector){at.x + (point.x * turn.x - point.y * turn.y),
                           at.y + (point.x * turn.y + point.y * turn.x)};
}

/* How far the footprint's furthest corner is from its origin. */
double furthest_corner(const hm_job *job);

void place_polygon(const hm_job *job, struct vector at, double angle,
                   struct posed_polygon *polygon);

/* The same, where `pose` is x, y and the angle. */
void pose_polygon(const hm_job *job, const float *pose, struct posed_polygon *polygon);

void polygon_bounds(const struct posed_polygon *polygon, struct vector *low, struct vector *high);

/* The pixels of the solid box that lie within `margin` of the box around the polygon. */
struct pixel_box polygon_area(const struct terrain *terrain, const struct posed_polygon *polygon,
                              double margin);

bool polygon_contains(const struct posed_polygon *polygon, struct vector point);

/* Whether its inside overlaps a solid pixel that is grown by `margin`, or shrunk if that is
 * negative. */
bool classic_footprint(const struct terrain *terrain, const struct posed_polygon *polygon,
                       double margin);

/* No point of the body goes further in a row of `motion`. */
double motion_travel(const hm_job *job, const float *row);

/* ---- Circles ---- */

/* How much room a pixel corner must leave around a circle for `push` to count it, and how far
 * `move` may keep from a wall. In pixels. */
#define BODY_CLEARANCE 0.01

/* The nearest pixel corner, closer than `limit`, at which the circle is free; NaN if there is none.
 */
struct vector classic_free_corner(const struct terrain *terrain, struct vector from, double r,
                                  double limit);

/* Rounds a place to floats at which the circle is free. False if none of the nearest will do. */
bool classic_settle(const struct terrain *terrain, struct vector *at, double r);

/* NaN if there is no free place within the reach. */
struct vector classic_push(const struct terrain *terrain, struct vector from, double r,
                           double reach);

/* Where a moving circle first presses on a wall. A wall that it only touches, or is leaving, does
 * not count. */
struct contact {
    double distance; /* along its way; infinite if there is no contact */
    struct vector normal;
};

/* The circle's centre is in a free pixel, and r is above 0. */
struct contact classic_first_contact(const struct terrain *terrain, struct vector from, double r,
                                     struct vector move);

struct moved {
    struct vector end, normal;
};

/* Whether a circle of radius r only just fits a gap that is a whole number of pixels wide. The
 * middle of such a gap is a multiple of a half. */
static inline bool fits_snugly(double r)
{
    return ceil(2 * r) / 2 - r < 0.004;
}

struct moved classic_move(const struct terrain *terrain, struct vector from, double r,
                          struct vector move, int slides, double reach);

/* ---- Upright boxes ---- */

/* A box with no width or height lies in one column or row, as one of this size does. */
#define LEAST_SIZE 0x1p-27

#define NO_PLATFORMS ((hm_picture){0})

static inline bool is_upper_face(hm_picture platforms, int i, int j)
{
    return i >= 0 && i < platforms.width && j >= 0 && j < platforms.height &&
           platforms.pixels[j * platforms.width + i] &&
           !(j > 0 && platforms.pixels[(j - 1) * platforms.width + i]);
}

/* Its top-left corner and its size, which a judge may shrink below 0. */
struct body_box {
    struct vector at, size;
};

bool classic_box_hits(const struct terrain *terrain, struct body_box box);

/* The ways in which a box may be shifted out of a wall. Among equals, the first wins. */
enum box_shift { SHIFT_UP, SHIFT_DOWN, SHIFT_LEFT, SHIFT_RIGHT, BOX_SHIFTS };

/* How far the box goes that way until its trailing face is on the next grid line. */
double box_shift_to_line(struct body_box box, enum box_shift way);

struct body_box box_shifted(struct body_box box, enum box_shift way, double distance);

/* The least shift that frees a box, up to half its size plus `extra`, and in *freed the box after
 * it. It is 0 for a free box, and infinite if there is none. */
double classic_free_box(const struct terrain *terrain, struct body_box box, double extra,
                        struct body_box *freed);

/* The share of a move after which the box first enters a wall, and which way that pushes back. */
struct contact classic_box_contact(const struct terrain *terrain, hm_picture platforms,
                                   struct body_box box, struct vector move);

/* How far rounding may have moved a face, as when a caller stores the box's centre. */
double face_rounding(double place, double size);

/* Gives a box at least LEAST_SIZE, and shifts it out of its wall. False if it is buried. */
bool classic_box_start(const struct terrain *terrain, struct body_box *box);

/* Moves a free box along the walls that it meets. */
struct moved classic_box_slide(const struct terrain *terrain, hm_picture platforms,
                               struct body_box box, struct vector move, bool until_it_lands);

/* Takes its end to the nearest floats at which the box covers no further pixel. */
struct moved rounded_inward(struct moved moved, struct vector size);

struct moved classic_box_move(const struct terrain *terrain, struct body_box box,
                              struct vector move);

/* The job gives the climb and the platforms. */
struct moved classic_walk(const struct terrain *terrain, const hm_job *job, struct body_box box,
                          struct vector move);

/* Whether ground touches the box's lower face, which is on a grid line. */
bool classic_has_ground(const struct terrain *terrain, hm_picture platforms, struct body_box box);
