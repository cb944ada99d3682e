/* hitmask: batched 2D collision on bit-packed occupancy masks.
 *
 * Space. Units are pixels. x grows right and y grows down. Pixel (i, j) is the square
 * [i, i+1) x [j, j+1). A point's *gap* is its Euclidean distance to the nearest solid square,
 * and 0 on or inside one.
 *
 * Batches. A query takes `count` rows as one array per column and writes one array per answer.
 * The caller owns them all. They may have any length and need only their type's own alignment;
 * answers must not overlap inputs. With a count of 0 they may be NULL. Every backend gives the
 * same bits, with or without an index, however a batch is split.
 *
 * Rounding. An answer is what exact arithmetic gives once each position, sample, radius and the
 * answer itself may move by epsilon = 2^-20 x (max(|x|, |y|) + r + distance + 2^-40). Calls need
 * the default floating-point environment, which rounds to nearest and traps nothing.
 *
 * Angles are in radians, and turn from +x toward +y. One may be off by 2^-20 x (1 + |angle|).
 *
 * Invalid rows. A row is invalid if a number in it is NaN, infinite or beyond
 * +-HM_MAX_COORDINATE, a radius or size is negative, or a direction is (0, 0). It gets hit 0, NaN
 * for each float, no pixels or no pairs; the other rows are answered, and the call returns
 * HM_INVALID_ROWS.
 *
 * Errors. Any call may return HM_BAD_ARGUMENT for a NULL handle or array, or a value outside its
 * documented range. A call that returns neither HM_OK nor HM_INVALID_ROWS has changed nothing
 * unless its comment says so, and a failed *_create leaves NULL in its last argument. A call that
 * makes a mask or takes a backend returns HM_BAD_BUILD if the library was compiled with an option
 * that would change its answers, such as clang's -ffp-contract=fast.
 *
 * Threads. The library starts no threads and has no global state. Any number of threads may use
 * an object through const pointers at once; a call that takes it as non-const needs it alone.
 * Only *_create, hm_mask_from_*, hm_distance_field, hm_contacts and a change of cell costs
 * allocate; in an optimised build, a call takes up to 64 KiB of stack. Each *_destroy accepts NULL.
 *
 * Options. Start each options struct from its HM_*_OPTIONS initialiser, which fills in `size` and
 * the defaults; NULL options mean the defaults. Options of another size than the library's own
 * are refused with HM_WRONG_VERSION: rebuild the program with the library's header.
 */
#ifndef HITMASK_H
#define HITMASK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* HM_BUILDING_DLL is for the library's own build. A program on Windows defines nothing, whether it
 * links the DLL or the static library. */
#if defined(_WIN32) && defined(HM_BUILDING_DLL)
#define HM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HM_API __attribute__((visibility("default")))
#else
#define HM_API
#endif

/* ---- Version, limits and status ------------------------------------------------------------- */

#define HM_VERSION_MAJOR 2
#define HM_VERSION_MINOR 0
#define HM_VERSION_PATCH 0

/* The linked library's version, such as "2.0.0". The string is static. */
HM_API const char *hm_version(void);

#define HM_MAX_SIDE 32768             /* a mask's width or height */
#define HM_MAX_PIXELS (1 << 28)       /* width x height */
#define HM_MAX_COORDINATE 16777216.0f /* the magnitude of any number in a row */
#define HM_MAX_SAMPLES 4096
#define HM_MIN_STEP (1.0f / 64)
#define HM_MAX_REACH 65536.0f
#define HM_MAX_MARCH (1 << 24)   /* directions x reach / step, in one march */
#define HM_MAX_CIRCLES (1 << 24) /* rows in one hm_contacts call */
#define HM_MAX_SLIDES 64
#define HM_MAX_CLIMB 1024
#define HM_MAX_CORNERS 64 /* of an hm_polygon, and the points of a plan */
#define HM_MAX_BEAMS 8192 /* in one hm_scan row */
#define HM_MAX_NORMAL_RADIUS 1024.0f

typedef enum hm_status {
    HM_OK = 0,
    HM_INVALID_ROWS = 1, /* some rows were invalid; the rest are answered */
    HM_BAD_ARGUMENT = 2,
    HM_OVER_LIMIT = 3, /* beyond an HM_MAX_* or HM_MIN_* limit */
    HM_NO_MEMORY = 4,
    HM_UNSUPPORTED = 5,      /* this CPU lacks the backend, or this query lacks the method */
    HM_STALE = 6,            /* the mask or cell costs changed since this object last saw them */
    HM_BUFFER_TOO_SMALL = 7, /* the call reports the size that it needs */
    HM_BLOCKED = 8,          /* a cell is blocked, outside the grid or held by another agent */
    HM_BAD_BUILD = 9,        /* the compiler was told to round floats in another way */
    HM_WRONG_VERSION = 10    /* the options come from another version of this header */
} hm_status;

/* A short phrase for a status, such as "out of memory". Static, and never NULL. */
HM_API const char *hm_status_text(hm_status status);

/* ---- Backends ------------------------------------------------------------------------------- */

typedef enum hm_backend {
    HM_BACKEND_AUTO = 0, /* the fastest that this CPU runs */
    HM_BACKEND_SCALAR = 1,
    HM_BACKEND_AVX2 = 2,
    HM_BACKEND_NEON = 3,
    HM_BACKEND_AVX512 = 4,
    HM_BACKEND_SIMD128 = 5 /* WebAssembly, built with -msimd128 */
} hm_backend;

/* "auto", "scalar", "avx2", "neon", "avx512" or "simd128", as a static string. NULL past the last
 * backend, so a loop from 0 lists them all. */
HM_API const char *hm_backend_name(hm_backend backend);

/* Whether this build has the backend and this CPU can run it. */
HM_API bool hm_backend_available(hm_backend backend);

/* The backend that HM_BACKEND_AUTO stands for on this CPU. */
HM_API hm_backend hm_backend_best(void);

/* ---- Masks ---------------------------------------------------------------------------------- */

/* One bit a pixel, solid or free, and a small summary of where the empty space is. */
typedef struct hm_mask hm_mask;

typedef enum hm_fill { HM_FREE = 0, HM_SOLID = 1 } hm_fill;

/* Which bit of a byte holds the leftmost of its eight pixels. PBM and PNG use HM_MSB_FIRST. */
typedef enum hm_bit_order { HM_LSB_FIRST = 0, HM_MSB_FIRST = 1 } hm_bit_order;

/* The pixels from (x, y) up to, but without, (x + width, y + height). */
typedef struct hm_box {
    int32_t x, y, width, height;
} hm_box;

/* Makes a mask of free pixels. `outside` is what lies beyond its edges. Sides are at least 1.
 * The caller destroys it. Errors: HM_OVER_LIMIT, HM_NO_MEMORY. */
HM_API hm_status hm_mask_create(int32_t width, int32_t height, hm_fill outside, hm_mask **mask);

/* As hm_mask_create, copying one byte a pixel: any value but 0 is solid. `rows` points at the top
 * row, and `stride` is the distance in bytes from one row to the next (negative for a picture
 * that is stored bottom-up). Rows must not overlap. */
HM_API hm_status hm_mask_from_bytes(const void *rows, int32_t width, int32_t height,
                                    ptrdiff_t stride, hm_fill outside, hm_mask **mask);

/* As hm_mask_from_bytes, with eight pixels a byte: 1 is solid. Each row starts on a byte. */
HM_API hm_status hm_mask_from_bits(const void *rows, int32_t width, int32_t height,
                                   ptrdiff_t stride, hm_bit_order order, hm_fill outside,
                                   hm_mask **mask);

/* Destroy a mask's indexes and grids first. */
HM_API void hm_mask_destroy(hm_mask *mask);

/* These five give 0, HM_FREE or an empty box for a NULL mask. */
HM_API int32_t hm_mask_width(const hm_mask *mask);
HM_API int32_t hm_mask_height(const hm_mask *mask);
/* The bytes that the mask holds. */
HM_API size_t hm_mask_memory(const hm_mask *mask);
/* One pixel; beyond the edges, the mask's outside. */
HM_API hm_fill hm_mask_pixel(const hm_mask *mask, int32_t x, int32_t y);
/* The tight box around the mask's own solid pixels; all zeros if it has none. */
HM_API hm_box hm_mask_bounds(const hm_mask *mask);

/* Writes the pixels of `box` as bytes: 1 for solid and 0 for free, with the outside beyond the
 * mask's edges. `rows` and `stride` are as in hm_mask_from_bytes, for a picture of the box's size,
 * which must not be negative. For the whole mask, the box is {0, 0, width, height}. */
HM_API hm_status hm_mask_to_bytes(const hm_mask *mask, hm_box box, void *rows, ptrdiff_t stride);

/* ---- Editing a mask -------------------------------------------------------------------------
 *
 * Each edit sets the pixels of a shape to `fill`, and ignores the part beyond the mask's edges.
 * If a pixel changes, the mask's indexes and grids answer HM_STALE until hm_index_update or
 * hm_grid_update, and its flows until hm_flow_build.
 */

HM_API hm_status hm_mask_fill_pixel(hm_mask *mask, int32_t x, int32_t y, hm_fill fill);

/* The box's width and height must not be negative. */
HM_API hm_status hm_mask_fill_box(hm_mask *mask, hm_box box, hm_fill fill);

/* The pixels whose centres lie within `r` of (x, y), the rim included. The three numbers must
 * make a valid row. */
HM_API hm_status hm_mask_fill_disc(hm_mask *mask, float x, float y, float r, hm_fill fill);

/* The pixels under the solid pixels of `shape`, another mask, with its top-left corner at
 * (x, y). */
HM_API hm_status hm_mask_fill_mask(hm_mask *mask, const hm_mask *shape, int32_t x, int32_t y,
                                   hm_fill fill);

/* The pixels whose centres lie inside a polygon of 3 or more corners, by the even-odd rule, so its
 * edges may cross. A centre on a left or top edge is inside, and one on a right or bottom edge is
 * not. Each corner must make a valid row. */
HM_API hm_status hm_mask_fill_polygon(hm_mask *mask, size_t corners, const float *x, const float *y,
                                      hm_fill fill);

/* Sets each pixel of `box`, solid or free, to what `source` has there when its top-left corner is
 * at (x, y). That is another mask, such as the level as it was loaded, and beyond its edges it has
 * its outside. The box's width and height must not be negative. */
HM_API hm_status hm_mask_copy_box(hm_mask *mask, hm_box box, const hm_mask *source, int32_t x,
                                  int32_t y);

/* ---- The index ------------------------------------------------------------------------------ */

/* An optional aid that makes queries on one mask faster and changes no bit of any answer. It takes
 * about 3.1 bytes a pixel, and 1 more with `rays`. */
typedef struct hm_index hm_index;

typedef struct hm_index_options {
    uint32_t size;
    hm_backend backend; /* builds and repairs it; a plan with any backend can use it */
    uint32_t rays;      /* 1 adds tables for exact rays, sight and scans. Default 0 */
} hm_index_options;

/* clang-format off */
#define HM_INDEX_OPTIONS {sizeof(hm_index_options), HM_BACKEND_AUTO, 0}
/* clang-format on */

/* Builds an index of `mask`, which must outlive it. The caller destroys it.
 * Errors: HM_UNSUPPORTED, HM_NO_MEMORY. */
HM_API hm_status hm_index_create(const hm_mask *mask, const hm_index_options *options,
                                 hm_index **index);
HM_API void hm_index_destroy(hm_index *index);

/* Brings the index up to date with its mask, repairing only the surroundings of the edits unless
 * they are so many that a rebuild is cheaper. */
HM_API hm_status hm_index_update(hm_index *index);

/* The bytes that the index holds; 0 for NULL. */
HM_API size_t hm_index_memory(const hm_index *index);

/* ---- Plans ---------------------------------------------------------------------------------- */

/* Settings, checked and prepared once. A plan never changes, and serves any mask. */
typedef struct hm_plan hm_plan;

typedef enum hm_method {
    HM_METHOD_EXACT = 0,   /* every query has it */
    HM_METHOD_BOUNDS = 1,  /* hm_point, hm_overlap */
    HM_METHOD_RING = 2,    /* hm_circle */
    HM_METHOD_MARCH = 3,   /* hm_distance, hm_ray, hm_sight, hm_scan */
    HM_METHOD_SUBSTEP = 4, /* hm_cast, hm_motion */
    HM_METHOD_OUTLINE = 5, /* hm_footprint */
    HM_METHOD_POINTS = 6   /* hm_footprint */
} hm_method;

/* The reach caps every distance, and is the answer when nothing is found. It is one of:
 *
 *   HM_DEFAULT_REACH   Exact distances have no cap, and are INFINITY when nothing is found.
 *                      Sampled methods and hm_push look as far as HM_SAMPLED_REACH.
 *   up to HM_MAX_REACH That many pixels, for every query.
 *   INFINITY           No cap either, and hm_push looks as far as HM_MAX_REACH. A plan for a ring,
 *                      march, substep, outline or points refuses it with HM_OVER_LIMIT.
 */
#define HM_DEFAULT_REACH 0.0f
#define HM_SAMPLED_REACH 50.0f

typedef struct hm_plan_options {
    uint32_t size;
    hm_backend backend; /* default HM_BACKEND_AUTO */
    hm_method method;   /* default HM_METHOD_EXACT */
    int32_t samples;    /* directions of a ring or march, at angles 2 pi k / samples. Default 20 */
    float step;         /* pixels between a march's, substep's or outline's samples. Default 1 */
    float reach;        /* see above. Default HM_DEFAULT_REACH */
    int32_t slides;     /* how many times hm_move slides on; 0 stops at the first wall. Default 4 */
    int32_t climb;      /* the highest step that hm_walk takes, in pixels. Default 2 */
    /* For HM_METHOD_POINTS: 1 to HM_MAX_CORNERS points, each within +-HM_MAX_SIDE pixels of a
     * body's origin. The plan copies them. Default none */
    int32_t points;
    const float *point_x, *point_y;
} hm_plan_options;

/* clang-format off */
#define HM_PLAN_OPTIONS \
    {sizeof(hm_plan_options), HM_BACKEND_AUTO, HM_METHOD_EXACT, 20, 1.0f, HM_DEFAULT_REACH, 4, \
     2, 0, NULL, NULL}
/* clang-format on */

/* The caller destroys the plan. Errors: HM_OVER_LIMIT, HM_UNSUPPORTED, HM_NO_MEMORY. */
HM_API hm_status hm_plan_create(const hm_plan_options *options, hm_plan **plan);
HM_API void hm_plan_destroy(hm_plan *plan);

/* ---- Queries --------------------------------------------------------------------------------
 *
 * A hit is 1 or 0. `index` is NULL or an index of `mask`. Directions may have any length but 0.
 * Errors: HM_INVALID_ROWS; HM_UNSUPPORTED if the query lacks the plan's method; HM_STALE if the
 * index is out of date.
 */

/* Exact: the point's pixel is solid. Bounds: the point is in or on hm_mask_bounds. */
HM_API hm_status hm_point(const hm_plan *plan, const hm_mask *mask, size_t count, const float *x,
                          const float *y, uint8_t *hit);

/* Exact: the centre's pixel is solid, or gap < r. Ring: one of `samples` points on the rim is in a
 * solid pixel, which misses whatever lies between them or inside the ring. */
HM_API hm_status hm_circle(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                           size_t count, const float *x, const float *y, const float *r,
                           uint8_t *hit);

/* How far the nearest wall is from a point (`r` is NULL) or from a circle's rim.
 * Exact: gap, or max(0, gap - r).
 * March, from a point: 0 in a solid pixel, else the least d = 1, 1 + step, ... at which the sample
 * in any direction is solid. From a circle: the least d = 0, step, ... at which a sample at r + d
 * is. A march returns HM_OVER_LIMIT if samples x reach / step exceeds HM_MAX_MARCH. */
HM_API hm_status hm_distance(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                             size_t count, const float *x, const float *y, const float *r,
                             float *distance);

/* The gap, and the closest solid point (nx, ny): the point itself inside a solid, and among equals
 * the least ny, then nx. Where the distance is above 0, (x - nx, y - ny) / distance is the contact
 * normal. With gap >= reach, and for an invalid row, nx and ny are NaN. */
HM_API hm_status hm_nearest(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                            size_t count, const float *x, const float *y, float *distance,
                            float *nx, float *ny);

/* Exact: how far the ray goes before it enters a solid pixel; 0 if it starts in one. Through an
 * exact corner it stops if the pixel ahead is solid or both beside it are. From a pixel's centre,
 * rounding never makes it stop at a corner that it only touches.
 * March: the least d = 0, step, ... at which the sample is solid, which can step over a wall. */
HM_API hm_status hm_ray(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                        size_t count, const float *x, const float *y, const float *dx,
                        const float *dy, float *distance);

#define HM_NO_PIXEL INT32_MIN

/* The columns of hm_ray_hit's answers. */
typedef struct hm_ray_hits {
    float *distance;
    int32_t *pixel_x, *pixel_y;
    float *nx, *ny;
} hm_ray_hits;

/* Exact hm_ray, with the solid pixel that stopped it and the unit normal (nx, ny) of the edge that
 * it crossed. That is the horizontal edge at an exact corner, and (0, 0) for a ray that starts in
 * a solid pixel. With no wall within the reach, the pixel is HM_NO_PIXEL twice and the normal is
 * (0, 0). An invalid row has HM_NO_PIXEL too. */
HM_API hm_status hm_ray_hit(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                            size_t count, const float *x, const float *y, const float *dx,
                            const float *dy, const hm_ray_hits *hits);

/* Whether a wall blocks the line between two points, which may be the same: either end's pixel is
 * solid, or hm_ray from the end with the lesser y (then x) stops short of the other. So swapping
 * the ends changes nothing. The reach plays no part. Between two pixel centres the exact method
 * does not round, so mirroring or transposing the mask changes nothing either. For a march, a row
 * that is longer than HM_MAX_MARCH steps is invalid. */
HM_API hm_status hm_sight(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                          size_t count, const float *x1, const float *y1, const float *x2,
                          const float *y2, uint8_t *hit);

/* Exact: how far the circle can move along the direction before exact hm_circle would hit; 0 if it
 * hits already. Sliding along a wall is no hit. It leaves at most epsilon of clearance, so that the
 * moved circle is free however the move is rounded, and can be cast away again.
 * Substep: the least d = 0, step, ... at which exact hm_circle hits, which can jump a wall. */
HM_API hm_status hm_cast(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                         size_t count, const float *x, const float *y, const float *r,
                         const float *dx, const float *dy, float *distance);

/* `sprite` is put with its top-left pixel on the pixel that holds (x, y). Its own outside plays no
 * part.
 * Exact: how many of its solid pixels lie on solid pixels of `mask`.
 * Bounds: 1 if hm_box_pair calls the two masks' bounds a hit, else 0; an empty mask has none. */
HM_API hm_status hm_overlap(const hm_plan *plan, const hm_mask *mask, const hm_mask *sprite,
                            size_t count, const float *x, const float *y, uint32_t *pixels);

/* The columns of a batch of circles: centre and radius. */
typedef struct hm_circles {
    const float *x, *y, *r;
} hm_circles;

/* The columns of a batch of axis-aligned boxes: top-left corner and size. */
typedef struct hm_boxes {
    const float *x, *y, *width, *height;
} hm_boxes;

/* Row by row, whether two circles overlap: dx^2 + dy^2 < (r1 + r2)^2. Touching is no hit. */
HM_API hm_status hm_circle_pair(const hm_plan *plan, size_t count, const hm_circles *a,
                                const hm_circles *b, uint8_t *hit);

/* Row by row, whether two boxes share a point. Touching is a hit. */
HM_API hm_status hm_box_pair(const hm_plan *plan, size_t count, const hm_boxes *a,
                             const hm_boxes *b, uint8_t *hit);

/* ---- Bodies ---------------------------------------------------------------------------------
 *
 * These are queries too, with the same errors. (dx, dy) is a body's whole displacement: it may be
 * (0, 0), and the reach does not cap it. To move bodies in place, pass the very arrays of their x
 * and y for the answers' x and y.
 */

/* The columns of a move's answers: where each body ends, and which way a wall pushed back. */
typedef struct hm_moves {
    float *x, *y, *nx, *ny;
} hm_moves;

/* Moves circles, sliding along walls. A circle that starts in a wall is first freed as by hm_push,
 * if that takes its centre no further than 2r (or the plan's reach, if one was set) and over no
 * solid pixel. Otherwise it moves as the largest circle that fits where it stands, and with its
 * centre in a solid pixel it stays: only hm_push may jump a wall.
 * It moves until it meets a wall, then goes on with the part of the remaining move that lies along
 * the wall, up to `slides` times, but never against (dx, dy). If it was free, it ends free. It
 * never passes through a wall, and it enters a straight gap of exactly its own width from within
 * 3r/4 of the gap's middle. It may keep up to 0.01 pixels from a wall that it meets.
 * (nx, ny) is the unit normal of the last contact that stopped it, not of a wall that it was only
 * touching, and (0, 0) if there was none. */
HM_API hm_status hm_move(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                         size_t count, const hm_circles *circles, const float *dx, const float *dy,
                         const hm_moves *moves);

/* Finds a place where exact hm_circle is no hit. A free circle stays. Another goes straight away
 * from the nearest solid point by r - gap if that frees it, and in any case no further than the
 * nearest pixel corner at which it would have 0.01 pixels to spare. That may be beyond a thin wall.
 * Both answers are NaN if it finds no place within the reach, which is HM_SAMPLED_REACH by default.
 */
HM_API hm_status hm_push(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                         size_t count, const float *x, const float *y, const float *r,
                         float *free_x, float *free_y);

/* Moves upright boxes. Each moves until a face meets a wall, and goes on along the other axis with
 * what remains. Touching is no hit. nx and ny are each -1, 0 or 1: which way a wall pushed back on
 * that axis. A box that meets a convex corner exactly is stopped in y. One that starts in a wall is
 * first shifted by the least amount along one axis that frees it (among equals: up, down, left,
 * right), if that is at most half its size on that axis. Otherwise it stays, with (0, 0). A box
 * with no width or height lies in one column or row, as a point does. */
HM_API hm_status hm_box_move(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                             size_t count, const hm_boxes *boxes, const float *dx, const float *dy,
                             const hm_moves *moves);

/* hm_box_move for a platformer's characters. A box *stands* if dy >= 0 and ground touches its lower
 * face. From where it first stands, it follows the ground at its full speed in x, up and down any
 * step of at most the plan's `climb` where it has room. Past a higher ledge it stays level for the
 * rest of the move. ny is -1 exactly when it ends standing.
 * `platforms` is NULL, or a mask of the same size with a free outside. It is only ground: its upper
 * faces stop a box that comes from above, and nothing else does. An index would gain nothing. */
HM_API hm_status hm_walk(const hm_plan *plan, const hm_mask *mask, const hm_mask *platforms,
                         size_t count, const hm_boxes *boxes, const float *dx, const float *dy,
                         const hm_moves *moves);

/* A body's outline around its own origin, checked and prepared once. It never changes. */
typedef struct hm_polygon hm_polygon;

/* Copies 3 to HM_MAX_CORNERS corners, each within +-HM_MAX_SIDE pixels, in either winding. The
 * polygon need not be convex, but its edges must not cross or touch, so do not repeat the first
 * corner at the end. The caller destroys it. Errors: HM_OVER_LIMIT, HM_NO_MEMORY. */
HM_API hm_status hm_polygon_create(size_t corners, const float *x, const float *y,
                                   hm_polygon **polygon);
HM_API void hm_polygon_destroy(hm_polygon *polygon);

/* `polygon` is turned by the angle and put with its origin at (x, y). In epsilon, r is the distance
 * of its furthest corner.
 * Exact: its inside overlaps a solid pixel's. Touching is no hit.
 * Outline: one of the samples at 0, step, ... short of the end of each edge is in a solid pixel,
 * which misses whatever lies between them or inside. It returns HM_OVER_LIMIT if the perimeter is
 * longer than HM_MAX_MARCH steps.
 * Points: one of the plan's points, turned and placed likewise, is in a solid pixel. `polygon`
 * plays no part, and may be NULL. */
HM_API hm_status hm_footprint(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                              const hm_polygon *polygon, size_t count, const float *x,
                              const float *y, const float *angle, uint8_t *hit);

/* The least distance between the polygon, placed as in hm_footprint, and a solid square; 0 if they
 * touch or overlap. */
HM_API hm_status hm_footprint_distance(const hm_plan *plan, const hm_mask *mask,
                                       const hm_index *index, const hm_polygon *polygon,
                                       size_t count, const float *x, const float *y,
                                       const float *angle, float *distance);

/* The columns of a batch of poses. */
typedef struct hm_poses {
    const float *x, *y, *angle;
} hm_poses;

/* Whether the polygon hits a wall between two poses, as its origin goes straight and its angle
 * turns evenly the shorter way round. For a path, `to` is `from` with each pointer advanced by one.
 * Exact: exact hm_footprint hits somewhere on the way. It never misses, and may also hit where the
 * body touches a wall or passes within 1/16 pixel of one.
 * Substep: exact hm_footprint hits at an end, or at one of the n - 1 poses evenly between. n is
 * (distance + |turn| x R) / step, rounded up, and R is the distance of the furthest corner. A row
 * with n above HM_MAX_MARCH is invalid. */
HM_API hm_status hm_motion(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                           const hm_polygon *polygon, size_t count, const hm_poses *from,
                           const hm_poses *to, uint8_t *hit);

/* ---- Sensors --------------------------------------------------------------------------------
 *
 * These are queries too, with the same errors.
 */

/* For each row, hm_ray at angle + beam_angles[k] for each of 1 to HM_MAX_BEAMS beams. `distance`
 * has count x beams elements: all of row 0's, then all of row 1's. A beam angle that would make a
 * row invalid is HM_BAD_ARGUMENT. Other errors: HM_OVER_LIMIT. */
HM_API hm_status hm_scan(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                         size_t beams, const float *beam_angles, size_t count, const float *x,
                         const float *y, const float *angle, float *distance);

/* The gap in a free pixel; in a solid one, minus the distance to the nearest free square. It is
 * capped at +-reach. (gx, gy) is the unit direction in which it grows, with ties as in hm_nearest,
 * and (0, 0) where it is 0 or capped. */
HM_API hm_status hm_signed(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                           size_t count, const float *x, const float *y, float *distance, float *gx,
                           float *gy);

/* The direction that a surface faces, smoothed over its pixel steps: the unit vector to (x, y) from
 * the mean of the solid pixels' centres within r, the rim included. It is (0, 0) if there are none,
 * or they balance. A row with r above HM_MAX_NORMAL_RADIUS is invalid. */
HM_API hm_status hm_normal(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                           size_t count, const float *x, const float *y, const float *r, float *nx,
                           float *ny);

/* ---- One query at a time --------------------------------------------------------------------
 *
 * Each of these answers one row of the query that it is named after, with the same bits, and takes
 * and returns plain values. `status` is NULL, or is set to how the call went:
 *
 *   HM_OK      The answer is right.
 *   HM_STALE   The answer is right too. The index is out of date, so the mask alone gave it.
 *   any other  As for the batch. The answer is an invalid row's: false, 0, NaN or HM_NO_PIXEL.
 */

/* A place or a direction. */
typedef struct hm_vector {
    float x, y;
} hm_vector;

/* hm_nearest's answer: the gap, and the closest solid point. */
typedef struct hm_wall_point {
    float distance, x, y;
} hm_wall_point;

/* One row of hm_ray_hits. */
typedef struct hm_ray_stop {
    float distance;
    int32_t pixel_x, pixel_y;
    float nx, ny;
} hm_ray_stop;

/* One row of hm_moves. */
typedef struct hm_move_end {
    float x, y, nx, ny;
} hm_move_end;

/* hm_signed's answer. */
typedef struct hm_gradient {
    float distance, gx, gy;
} hm_gradient;

HM_API bool hm_point_one(const hm_plan *plan, const hm_mask *mask, float x, float y,
                         hm_status *status);
HM_API bool hm_circle_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                          float y, float r, hm_status *status);
/* With an r of 0 it measures from a point. */
HM_API float hm_distance_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                             float x, float y, float r, hm_status *status);
HM_API hm_wall_point hm_nearest_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                    float x, float y, hm_status *status);
HM_API float hm_ray_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                        float y, float dx, float dy, hm_status *status);
HM_API hm_ray_stop hm_ray_hit_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                  float x, float y, float dx, float dy, hm_status *status);
/* True if a wall blocks the line. */
HM_API bool hm_sight_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x1,
                         float y1, float x2, float y2, hm_status *status);
HM_API float hm_cast_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                         float y, float r, float dx, float dy, hm_status *status);
HM_API uint32_t hm_overlap_one(const hm_plan *plan, const hm_mask *mask, const hm_mask *sprite,
                               float x, float y, hm_status *status);
HM_API hm_move_end hm_move_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                               float x, float y, float r, float dx, float dy, hm_status *status);
HM_API hm_vector hm_push_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                             float x, float y, float r, hm_status *status);
HM_API hm_move_end hm_box_move_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                   float x, float y, float width, float height, float dx, float dy,
                                   hm_status *status);
HM_API hm_move_end hm_walk_one(const hm_plan *plan, const hm_mask *mask, const hm_mask *platforms,
                               float x, float y, float width, float height, float dx, float dy,
                               hm_status *status);
HM_API bool hm_footprint_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                             const hm_polygon *polygon, float x, float y, float angle,
                             hm_status *status);
HM_API float hm_footprint_distance_one(const hm_plan *plan, const hm_mask *mask,
                                       const hm_index *index, const hm_polygon *polygon, float x,
                                       float y, float angle, hm_status *status);
HM_API bool hm_motion_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                          const hm_polygon *polygon, float x1, float y1, float angle1, float x2,
                          float y2, float angle2, hm_status *status);
HM_API hm_gradient hm_signed_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                 float x, float y, hm_status *status);
HM_API hm_vector hm_normal_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                               float x, float y, float r, hm_status *status);

/* ---- The distance field --------------------------------------------------------------------- */

typedef struct hm_field_options {
    uint32_t size;
    hm_backend backend; /* default HM_BACKEND_AUTO */
    uint32_t is_signed; /* 1 gives solid pixels minus their depth, in place of 0. Default 0 */
} hm_field_options;

/* clang-format off */
#define HM_FIELD_OPTIONS {sizeof(hm_field_options), HM_BACKEND_AUTO, 0}
/* clang-format on */

/* Writes the gap, or hm_signed's distance, at the centre of every pixel. No reach caps it, and it
 * is infinite where there is nothing to find. Up to 2,048 pixels it has the very bits that those
 * queries give. `rows` points at the top row's floats, and `stride` is the distance in bytes from
 * one row to the next: a multiple of 4, and negative for bottom-up. Rows must not overlap. It
 * borrows 36 bytes a column. Errors: HM_UNSUPPORTED, HM_NO_MEMORY. */
HM_API hm_status hm_distance_field(const hm_mask *mask, const hm_field_options *options,
                                   float *rows, ptrdiff_t stride);

/* ---- Contacts ------------------------------------------------------------------------------- */

/* Working memory for hm_contacts. Keep it from frame to frame. */
typedef struct hm_workspace hm_workspace;

/* Reserves room for calls with up to `circles` rows; a larger call grows it. The caller destroys
 * it. Errors: HM_OVER_LIMIT, HM_NO_MEMORY. */
HM_API hm_status hm_workspace_create(size_t circles, hm_workspace **workspace);
HM_API void hm_workspace_destroy(hm_workspace *workspace);

/* The bytes that the workspace holds; 0 for NULL. */
HM_API size_t hm_workspace_memory(const hm_workspace *workspace);

/* Finds every pair of rows i[k] < j[k] that hm_circle_pair calls a hit. That takes time near
 * count + pairs, unless many small circles lie just beside a deep pile of large ones. Their order
 * is repeatable but not sorted. `i` and `j` have room for `capacity` pairs (they may be NULL if
 * that is 0). `*pairs` is how many there are. If that is over `capacity`, the first `capacity` are
 * written and the status is HM_BUFFER_TOO_SMALL, ahead of HM_INVALID_ROWS. Other errors:
 * HM_OVER_LIMIT, HM_NO_MEMORY. */
HM_API hm_status hm_contacts(const hm_plan *plan, hm_workspace *workspace, size_t count,
                             const hm_circles *circles, uint64_t capacity, uint32_t *i, uint32_t *j,
                             uint64_t *pairs);

/* ---- Grid agents ---------------------------------------------------------------------------- */

/* The cells of a mask and the moves between them. Beyond its edge is always blocked. */
typedef struct hm_grid hm_grid;

/* In the order in which policies try them. */
typedef enum hm_direction {
    HM_RIGHT = 0,      /* (+1, 0) */
    HM_LEFT = 1,       /* (-1, 0) */
    HM_DOWN = 2,       /* (0, +1) */
    HM_UP = 3,         /* (0, -1) */
    HM_DOWN_RIGHT = 4, /* (+1, +1) */
    HM_UP_LEFT = 5,    /* (-1, -1) */
    HM_DOWN_LEFT = 6,  /* (-1, +1) */
    HM_UP_RIGHT = 7,   /* (+1, -1) */
    HM_NO_DIRECTION = 255
} hm_direction;

typedef enum hm_corners {
    HM_CORNERS_ALLOW = 0, /* a diagonal move needs only its destination free */
    HM_CORNERS_BLOCK = 1  /* and both cells beside it */
} hm_corners;

typedef struct hm_grid_options {
    uint32_t size;
    hm_backend backend; /* moves agents and builds flows. Default HM_BACKEND_AUTO */
    int32_t cell;       /* a cell's side in pixels; any solid pixel blocks it. Default 1 */
    int32_t directions; /* 4 or 8. Default 4 */
    hm_corners corners; /* default HM_CORNERS_ALLOW */
    /* Pixels. A cell is also blocked if exact hm_circle of this radius hits at its centre, which
     * keeps a body out of gaps that are too narrow for it. Default 0 */
    float clearance;
} hm_grid_options;

/* clang-format off */
#define HM_GRID_OPTIONS {sizeof(hm_grid_options), HM_BACKEND_AUTO, 1, 4, HM_CORNERS_ALLOW, 0.0f}
/* clang-format on */

/* Builds a grid over `mask`, which must outlive it. The caller destroys it.
 * Errors: HM_UNSUPPORTED, HM_NO_MEMORY. */
HM_API hm_status hm_grid_create(const hm_mask *mask, const hm_grid_options *options,
                                hm_grid **grid);

/* Destroy a grid's flows first. */
HM_API void hm_grid_destroy(hm_grid *grid);

/* Brings the grid up to date with its mask, as hm_index_update does an index. */
HM_API hm_status hm_grid_update(hm_grid *grid);

/* Sets what it costs to enter each cell, for mud and roads: a byte from 1 to 255, which multiplies
 * the length of the move. `rows` and `stride` are as in hm_mask_from_bytes, for a picture of the
 * grid's size, and are copied. NULL makes every cost 1, as it is at first. The grid's flows are
 * then stale until hm_flow_build. Errors: HM_BAD_ARGUMENT if a cost is 0; HM_NO_MEMORY. */
HM_API hm_status hm_grid_set_costs(hm_grid *grid, const uint8_t *rows, ptrdiff_t stride);

/* The grid's size in cells, and the bytes that it holds; 0 for NULL. */
HM_API int32_t hm_grid_width(const hm_grid *grid);
HM_API int32_t hm_grid_height(const hm_grid *grid);
HM_API size_t hm_grid_memory(const hm_grid *grid);

/* Whether an agent may stand on the cell. It reads the mask, so it is never out of date. */
HM_API bool hm_grid_is_free(const hm_grid *grid, int32_t x, int32_t y);

/* Moves one agent, such as the player, by one cell. Errors: HM_BLOCKED if its cell or the way is
 * blocked; HM_BAD_ARGUMENT for a diagonal on a grid of 4 directions; HM_STALE. */
HM_API hm_status hm_grid_move(const hm_grid *grid, hm_direction direction, int32_t *x, int32_t *y);

/* For every cell, the first steps of the shortest paths to the nearest target. A straight step
 * costs 1 and a diagonal one the square root of 2, times the cost of the cell that it enters. One
 * flow serves any number of chasers. It takes 14 bytes a cell, or 19 with 8 directions. */
typedef struct hm_flow hm_flow;

/* Makes a flow with no targets over `grid`, which must outlive it. The caller destroys it.
 * Errors: HM_NO_MEMORY. */
HM_API hm_status hm_flow_create(const hm_grid *grid, hm_flow **flow);
HM_API void hm_flow_destroy(hm_flow *flow);

/* Points the flow at `count` target cells, in place of any earlier ones. A target on a blocked
 * cell stands on its free neighbours among the grid's directions, if it has any. Call it on every
 * tick: while the grid is unchanged, unmoved targets cost nothing, and those that moved a few cells
 * are followed by a repair, which has the same answers as a whole search.
 * Errors: HM_BLOCKED if a target is outside the grid; HM_STALE if the grid is out of date. */
HM_API hm_status hm_flow_build(hm_flow *flow, size_t count, const int32_t *x, const int32_t *y);

/* For each of `count` cells: the hm_direction that a chaser takes, and the cost of its path in
 * cells. On a target they are HM_NO_DIRECTION and 0, and with no path HM_NO_DIRECTION and infinity.
 * A cell that is blocked or outside is led out to the free neighbour, among the grid's directions,
 * through which its path is shortest. Either answer may be NULL. Errors: HM_STALE. */
HM_API hm_status hm_flow_read(const hm_flow *flow, size_t count, const int32_t *x, const int32_t *y,
                              uint8_t *direction, float *cost);

/* The bytes that the flow holds; 0 for NULL. */
HM_API size_t hm_flow_memory(const hm_flow *flow);

typedef enum hm_policy {
    HM_POLICY_FIRST_FREE = 0, /* the first free direction */
    HM_POLICY_RANDOM = 1,     /* a drawn direction or, if blocked, the next free one after it */
    HM_POLICY_PERSISTENT = 2, /* the last move's direction while it is free, else as RANDOM */
    HM_POLICY_UNIFORM = 3,    /* drawn evenly from the free directions */
    HM_POLICY_CHASE = 4,      /* along `flow`; stays on arrival, or if there is no path */
    HM_POLICY_CHOSEN = 5,     /* the caller's, in `heading`; stays if that way is blocked */
    HM_POLICY_SEEK = 6        /* toward a goal of its own; only in an hm_crowd */
} hm_policy;

/* A draw depends only on the seed, the agent's number and the tick, so a crowd can be split over
 * calls and threads, and its ticks grouped, with the same result. */
typedef struct hm_step_options {
    uint32_t size;
    hm_policy policy;     /* default HM_POLICY_RANDOM */
    uint64_t seed;        /* default 1 */
    uint64_t first_tick;  /* how many ticks the crowd has taken before this call. Default 0 */
    uint32_t ticks;       /* how many to take now. Default 1 */
    uint32_t first_agent; /* the number of the agent in row 0. Default 0 */
    const hm_flow *flow;  /* a flow over the same grid, for HM_POLICY_CHASE. Default NULL */
    /* NULL, the default, lets agents pass through each other. Otherwise there is one agent a cell,
     * and they move one by one in order, so pass the whole crowd in one call. It points at
     * hm_grid_width x hm_grid_height bytes of the caller's, row by row. They are 0, except that 1
     * keeps agents from entering a cell (the player's, say); the call leaves them as they were. */
    uint8_t *exclusive;
} hm_step_options;

/* clang-format off */
#define HM_STEP_OPTIONS {sizeof(hm_step_options), HM_POLICY_RANDOM, 1, 0, 1, 0, NULL, NULL}
/* clang-format on */

/* Moves each agent, in place, to a free neighbour once a tick; one that has none stays. (x, y) are
 * in cells. `heading` is each agent's last move, as an hm_direction: start it at HM_NO_DIRECTION.
 * HM_POLICY_PERSISTENT reads and writes it. HM_POLICY_CHOSEN only reads it, as the direction to
 * take on each tick, and stays on any value that is not one of the grid's directions. With the
 * other policies it may be NULL. An agent on a cell that is blocked or outside stays there, the
 * others move, and the status is HM_INVALID_ROWS. Other errors: HM_BLOCKED if two exclusive agents
 * start on one cell; HM_STALE if the grid or flow is out of date. */
HM_API hm_status hm_agents_step(const hm_grid *grid, const hm_step_options *options, size_t count,
                                int32_t *x, int32_t *y, uint8_t *heading);

/* ---- Crowds --------------------------------------------------------------------------------- */

/* Agents on a grid, numbered from 0, with their goals and the paths to those. A run depends only on
 * the options and the calls made. */
typedef struct hm_crowd hm_crowd;

/* With PASS and WAIT, a crowd makes the moves that hm_agents_step would. */
typedef enum hm_conflicts {
    HM_CONFLICTS_PASS = 0, /* agents go through each other */
    HM_CONFLICTS_WAIT = 1, /* one by one in order of their numbers; a held cell is blocked */
    /* All at once. No two end in one cell, change places or cross diagonally, but one may enter a
     * cell that another leaves. Those in the way step aside, or back out of a dead end. Whoever has
     * been longest on its way to a goal goes first. Without goals, agents go in order of their
     * numbers, which is reversed every 32 ticks. A seeker that is stuck at a dead end roams for up
     * to 64 ticks, even past its goal, and tries again. */
    HM_CONFLICTS_YIELD = 2
} hm_conflicts;

/* What SEEK and CHASE count as the best way. Tolls make paths longer, and jams rarer. */
typedef enum hm_routes {
    HM_ROUTES_SHORTEST = 0,
    HM_ROUTES_LANES = 1,  /* rows and columns run one way by turns, with a toll against that */
    HM_ROUTES_TRAFFIC = 2 /* tolls where agents have lately come the other way, or stood */
} hm_routes;

typedef struct hm_crowd_options {
    uint32_t size;
    hm_policy policy;       /* default HM_POLICY_SEEK */
    hm_conflicts conflicts; /* default HM_CONFLICTS_YIELD */
    hm_routes routes;       /* default HM_ROUTES_SHORTEST */
    /* The most different goals at once, for SEEK. Each takes a bit a cell, or two with lanes; or a
     * byte with traffic, 8 directions or cell costs. Default 0, which is one for each agent */
    uint32_t goals;
    uint64_t seed; /* default 1 */
} hm_crowd_options;

/* clang-format off */
#define HM_CROWD_OPTIONS \
    {sizeof(hm_crowd_options), HM_POLICY_SEEK, HM_CONFLICTS_YIELD, HM_ROUTES_SHORTEST, 0, 1}
/* clang-format on */

/* Makes a crowd over `grid`, which must outlive it, with room for `agents` agents. All are away
 * until they are placed. The caller destroys it.
 * Errors: HM_OVER_LIMIT past HM_MAX_PIXELS agents, HM_STALE, HM_NO_MEMORY. */
HM_API hm_status hm_crowd_create(const hm_grid *grid, size_t agents,
                                 const hm_crowd_options *options, hm_crowd **crowd);
HM_API void hm_crowd_destroy(hm_crowd *crowd);

/* The bytes that a crowd holds, or would hold; 0 for NULL, or for arguments that are refused. */
HM_API size_t hm_crowd_memory(const hm_crowd *crowd);
HM_API uint64_t hm_crowd_memory_for(const hm_grid *grid, size_t agents,
                                    const hm_crowd_options *options);

/* Sends every agent away, and forgets goals, targets, traffic and ticks, so that the same calls
 * repeat a run. */
HM_API void hm_crowd_reset(hm_crowd *crowd);

/* Follows hm_grid_update or hm_grid_set_costs. Until then, hm_crowd_place, _set_targets, _step and
 * _windows return HM_STALE. If anything changed, every path is found afresh. An agent whose cell
 * was blocked stays there. It allocates only if the grid has gained or lost its cell costs.
 * Errors: HM_STALE if the grid is out of date; HM_NO_MEMORY. */
HM_API hm_status hm_crowd_update(hm_crowd *crowd);

/* In the calls below, `agent` lists `count` different numbers, or is NULL for 0 to count - 1. */

/* Puts agents on cells. Those that were away join, and the others jump. All keep their goals.
 * Errors: HM_BLOCKED if a cell is blocked or outside, or would hold two that do not pass. */
HM_API hm_status hm_crowd_place(hm_crowd *crowd, size_t count, const uint32_t *agent,
                                const int32_t *x, const int32_t *y);

/* Sends agents away, and drops their goals. */
HM_API hm_status hm_crowd_remove(hm_crowd *crowd, size_t count, const uint32_t *agent);

/* Gives goals to agents that SEEK, on any tick; an x of HM_NO_PIXEL gives none. Giving an agent the
 * goal that it has changes nothing. Agents with one goal share its paths. A goal on a blocked cell
 * stands on its free neighbours. An agent that is at its goal, has none or cannot reach it stays,
 * but gives way. Errors: HM_BLOCKED if a goal is outside; HM_OVER_LIMIT past `goals`. */
HM_API hm_status hm_crowd_set_goals(hm_crowd *crowd, size_t count, const uint32_t *agent,
                                    const int32_t *x, const int32_t *y);

/* Points a crowd that CHASEs at the nearest of `count` targets, as hm_flow_build does a flow.
 * Errors: HM_OVER_LIMIT for more targets than cells. */
HM_API hm_status hm_crowd_set_targets(hm_crowd *crowd, size_t count, const int32_t *x,
                                      const int32_t *y);

/* Takes one tick, and finds the paths that it needs. `chosen` is read only by HM_POLICY_CHOSEN: an
 * hm_direction for every agent, where any other value, or a blocked way, means to stay. With YIELD
 * an agent does as it chose or stays, unless another takes its cell: then it steps aside, even if
 * it chose to stay. `moved` says what happened. */
HM_API hm_status hm_crowd_step(hm_crowd *crowd, const uint8_t *chosen);

/* The arrays are the crowd's own, by agent number. They stay current as long as the crowd lasts. */
typedef struct hm_crowd_state {
    uint64_t tick;                  /* how many have been taken */
    const int32_t *x, *y;           /* HM_NO_PIXEL for an agent that is away */
    const int32_t *goal_x, *goal_y; /* HM_NO_PIXEL for none */
    const uint8_t *moved; /* the hm_direction of its move in the last tick, or HM_NO_DIRECTION */
    /* The numbers, in order, of the `arrivals` agents that ended the last tick on their goals for
     * the first time, or came to be on a target. */
    const uint32_t *arrived;
    size_t arrivals;
    size_t unreachable; /* how many had no path to their goal, or to a target, in the last tick */
} hm_crowd_state;

/* All zero for NULL. */
HM_API hm_crowd_state hm_crowd_read(const hm_crowd *crowd);

/* Writes the (2 radius + 1)^2 cells around each agent, row by row: 1 in `walls` where a cell is
 * blocked or outside, 1 in `others` where another agent stands, and 0 elsewhere. Either may be
 * NULL. An agent that is away sees only walls. `radius` is from 0 to HM_MAX_SIDE / 2. */
HM_API hm_status hm_crowd_windows(const hm_crowd *crowd, size_t count, const uint32_t *agent,
                                  int32_t radius, uint8_t *walls, uint8_t *others);

#ifdef __cplusplus
}
#endif

#endif
