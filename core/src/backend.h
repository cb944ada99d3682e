/* The interface between the public calls and the kernels, which are compiled once for each backend.
 */
#ifndef HM_BACKEND_H
#define HM_BACKEND_H

#include "bits.h"
#include "hitmask.h"
#include "tuning.h"

/* The queries on a mask, with their kernels for the exact method and for the others. */
#define EACH_EXACT_KERNEL(X)                                         \
    X(QUERY_POINT, HM_METHOD_EXACT, point_exact)                     \
    X(QUERY_CIRCLE, HM_METHOD_EXACT, circle_exact)                   \
    X(QUERY_DISTANCE, HM_METHOD_EXACT, distance_exact)               \
    X(QUERY_NEAREST, HM_METHOD_EXACT, distance_exact)                \
    X(QUERY_RAY, HM_METHOD_EXACT, ray_exact)                         \
    X(QUERY_RAY_HIT, HM_METHOD_EXACT, ray_exact)                     \
    X(QUERY_SIGHT, HM_METHOD_EXACT, sight_exact)                     \
    X(QUERY_CAST, HM_METHOD_EXACT, cast_exact)                       \
    X(QUERY_SCAN, HM_METHOD_EXACT, scan)                             \
    X(QUERY_SIGNED, HM_METHOD_EXACT, distance_exact)                 \
    X(QUERY_NORMAL, HM_METHOD_EXACT, normal_exact)                   \
    X(QUERY_MOVE, HM_METHOD_EXACT, move_exact)                       \
    X(QUERY_PUSH, HM_METHOD_EXACT, push_exact)                       \
    X(QUERY_BOX_MOVE, HM_METHOD_EXACT, box_move_exact)               \
    X(QUERY_WALK, HM_METHOD_EXACT, walk_exact)                       \
    X(QUERY_FOOTPRINT, HM_METHOD_EXACT, footprint)                   \
    X(QUERY_FOOTPRINT_DISTANCE, HM_METHOD_EXACT, footprint_distance) \
    X(QUERY_MOTION, HM_METHOD_EXACT, motion)                         \
    X(QUERY_OVERLAP, HM_METHOD_EXACT, overlap_exact)

#define EACH_INEXACT_KERNEL(X)                         \
    X(QUERY_POINT, HM_METHOD_BOUNDS, point_bounds)     \
    X(QUERY_CIRCLE, HM_METHOD_RING, circle_ring)       \
    X(QUERY_DISTANCE, HM_METHOD_MARCH, distance_march) \
    X(QUERY_RAY, HM_METHOD_MARCH, ray_march)           \
    X(QUERY_SIGHT, HM_METHOD_MARCH, sight_march)       \
    X(QUERY_CAST, HM_METHOD_SUBSTEP, cast_substep)     \
    X(QUERY_SCAN, HM_METHOD_MARCH, scan)               \
    X(QUERY_FOOTPRINT, HM_METHOD_OUTLINE, footprint)   \
    X(QUERY_FOOTPRINT, HM_METHOD_POINTS, footprint)    \
    X(QUERY_MOTION, HM_METHOD_SUBSTEP, motion)         \
    X(QUERY_OVERLAP, HM_METHOD_BOUNDS, overlap_bounds)

#define KIND(kind, method, name) kind,
enum query_kind { EACH_EXACT_KERNEL(KIND) QUERY_KINDS };
#undef KIND

/* One call's checked arguments. All queries on a mask have the first six. */
struct query {
    const hm_plan *plan;
    const hm_mask *mask;
    const hm_index *index; /* NULL if there is none */
    size_t count;
    const float *x, *y;

    const float *r, *dx, *dy;
    uint8_t *hit;
    float *distance, *nx, *ny;
    /* Arguments that few queries have share a union, since every call clears and copies this
     * struct. */
    union {
        struct {
            const hm_mask *sprite;
            uint32_t *pixels;
        };
        struct {
            const float *x2, *y2;
        };
        struct {
            int32_t *pixel_x, *pixel_y;
        };
        struct {
            const float *width, *height;
            float *end_x, *end_y;
            const hm_mask *platforms;
        };
        struct {
            const float *angle;
            union {
                const float *beam_angles;
                const hm_poses *to; /* where a motion ends */
            };
            size_t beams;
            union {
                const hm_polygon *polygon;
                void *scan_angles; /* the kernel's own, laid out for its backend */
            };
        };
    };
    hm_status *status; /* becomes HM_INVALID_ROWS on meeting such a row; may be NULL */
    enum query_kind kind;
    bool scattered; /* whether the rows cover more of the index than stays in cache */
};

struct crowd {
    const hm_grid *grid;
    hm_step_options options;
    size_t count;
    int32_t *x, *y;
    uint8_t *heading;
};

struct pair_list {
    uint32_t *i, *j;
    uint64_t capacity, count;
};

/* A corner of a wall, as one row sees it: on grid line `x`, and `height` above or below. */
struct field_corner {
    int32_t x;
    float height;
    int64_t power; /* 4 x (x^2 + height^2), a whole number */
};

/* What hm_distance_field hands to its kernel. */
struct field_job {
    const hm_mask *mask;
    bool is_signed;
    char *rows;
    ptrdiff_t stride;

    /* Working memory. Each has an element for every grid line, and a vector of slack. */
    float *counts;
    float *upright; /* also has an element before its first */
    float *squared;
    int32_t *lines;
    float *heights;
    struct field_corner *corners;
};

typedef void query_kernel(const struct query *query);

/* These take one valid row, and an index that has tables or NULL. */
typedef bool one_circle_kernel(const hm_mask *mask, const hm_index *index, float x, float y,
                               float r);
typedef float one_distance_kernel(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                  float x, float y, float r);
typedef hm_wall_point one_nearest_kernel(const hm_plan *plan, const hm_mask *mask,
                                         const hm_index *index, float x, float y);
typedef hm_move_end one_move_kernel(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                    float x, float y, float r, float dx, float dy);
typedef float one_cast_kernel(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                              float x, float y, float r, float dx, float dy);
/* For a point in a free pixel. */
typedef hm_gradient one_signed_kernel(const hm_plan *plan, const hm_mask *mask,
                                      const hm_index *index, float x, float y);
typedef bool one_footprint_kernel(const hm_mask *mask, const hm_polygon *polygon, float x, float y,
                                  float angle);
typedef hm_move_end one_box_kernel(const hm_mask *mask, float x, float y, float width, float height,
                                   float dx, float dy);

/* These take any row. They give a negative number for one that they leave to a batch. */
typedef float one_ray_kernel(const hm_plan *plan, const hm_mask *mask, float x, float y, float dx,
                             float dy);
typedef int one_sight_kernel(const hm_mask *mask, float x1, float y1, float x2, float y2);

/* Those that return bool say whether every row was valid. */
typedef bool circle_pair_kernel(size_t count, hm_circles a, hm_circles b, uint8_t *hit);
typedef bool box_pair_kernel(size_t count, hm_boxes a, hm_boxes b, uint8_t *hit);
typedef bool contacts_kernel(hm_workspace *workspace, size_t count, hm_circles circles,
                             struct pair_list *pairs);
typedef hm_status agents_kernel(const struct crowd *crowd);
typedef void index_kernel(hm_index *index, hm_box changed);
typedef void flow_kernel(hm_flow *flow);
typedef void field_kernel(const struct field_job *job);

#define EACH_OTHER_KERNEL(X)               \
    X(one_circle_kernel, circle_one)       \
    X(one_distance_kernel, distance_one)   \
    X(one_nearest_kernel, nearest_one)     \
    X(one_signed_kernel, signed_one)       \
    X(one_move_kernel, move_one)           \
    X(one_ray_kernel, ray_one)             \
    X(one_sight_kernel, sight_one)         \
    X(one_box_kernel, box_move_one)        \
    X(one_footprint_kernel, footprint_one) \
    X(one_cast_kernel, cast_one)           \
    X(circle_pair_kernel, circle_pair)     \
    X(box_pair_kernel, box_pair)           \
    X(contacts_kernel, contacts)           \
    X(agents_kernel, agents)               \
    X(field_kernel, distance_field)        \
    X(index_kernel, index_gaps)            \
    X(index_kernel, index_flanks)          \
    X(index_kernel, index_rays)            \
    X(flow_kernel, flow_steps)

struct kernels {
    query_kernel *queries[QUERY_KINDS][HM_METHOD_POINTS + 1]; /* NULL for a method that one lacks */
#define FIELD(type, name) type *name;
    EACH_OTHER_KERNEL(FIELD)
#undef FIELD
    bool (*rounds_as_written)(void);
};

/* Errors: HM_BAD_ARGUMENT for a number that is no backend, HM_UNSUPPORTED, HM_BAD_BUILD. */
hm_status hm_kernels_for(hm_backend backend, const struct kernels **kernels);

#endif
