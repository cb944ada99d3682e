/* Puts your own implementation of a query into the hitmask program, to be timed, scored and
 * verified like the library's. Build a shared object that defines hm_plugin_entry, and pass it
 * with --plugin. It need not link libhitmask: hitmask.h serves only for its enums.
 *
 * The program's own engines, the library and the classic loops, use this same interface.
 *
 *   kind           inputs (float)              answers
 *   "point"        x y                         hit (uint8_t)
 *   "circle-pair"  x1 y1 r1 x2 y2 r2           hit
 *   "box-pair"     x1 y1 w1 h1 x2 y2 w2 h2     hit
 *   "circle"       x y r                       hit
 *   "distance"     x y, and r for a circle     distance (float)
 *   "ray"          x y dx dy                   distance
 *   "cast"         x y r dx dy                 distance
 *   "nearest"      x y                         distance nx ny (float)
 *   "overlap"      x y                         pixels (uint32_t)
 *   "sight"        x1 y1 x2 y2                 hit
 *   "scan"         x y angle                   distance, `beams` of them
 *   "footprint"    x y angle                   hit
 *   "footprint-distance"  x y angle            distance
 *   "motion"       x1 y1 angle1 x2 y2 angle2   hit
 *   "signed"       x y                         distance gx gy (float)
 *   "normal"       x y r                       nx ny (float)
 *   "push"         x y r                       x y (float)
 *   "move"         x y r dx dy                 x y nx ny (float)
 *   "box-move"     x y w h dx dy               x y nx ny (float)
 *   "walk"         x y w h dx dy               x y nx ny (float)
 *   "contacts"     x y r                       i j (uint32_t), a list in any order
 *   "agents"       none                        x y (int32_t) heading (uint8_t), changed in place
 *   "crowd"        none                        the same, for agents that seek, yield or pay tolls
 *
 * Each answer has an array of its own, except where a setting decides how many a row has. Those
 * share one array, row by row. A loop that finds no normal or gradient leaves those two arrays
 * alone, and is scored without them.
 */
#ifndef HITMASK_PLUGIN_H
#define HITMASK_PLUGIN_H

#include "hitmask.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The program loads plug-ins of its own version only, and asks for any other to be rebuilt. */
#define HM_PLUGIN_VERSION 2

/* One byte a pixel, 1 for solid and 0 for free, row by row from the top with no padding. */
typedef struct hm_picture {
    int32_t width, height;
    const uint8_t *pixels;
} hm_picture;

/* Points around a body's origin, in pixels with y down. */
typedef struct hm_body_points {
    int32_t count;
    float x[HM_MAX_CORNERS], y[HM_MAX_CORNERS];
} hm_body_points;

/* What to get ready for. It and all that it points at stay valid until release. The fields mean
 * what they do in hitmask.h. */
typedef struct hm_job {
    uint32_t size;     /* sizeof(hm_job) in the program */
    const char *kind;  /* from the table above */
    const char *shape; /* "circle" if the rows have a radius, else "point" */
    hm_picture map;
    hm_fill outside;
    hm_picture sprite; /* for "overlap" */

    hm_method method;
    int32_t samples;
    float step, reach; /* the reach is finite, and HM_MAX_REACH where the user wants no cap */

    /* For "agents" and "crowd". */
    hm_policy policy;
    int32_t cell, directions;
    hm_corners corners;
    uint32_t exclusive; /* 1 for one agent a cell */
    uint64_t seed;
    size_t targets;
    const int32_t *target_x, *target_y;

    /* What the user asked of the library. A plug-in may follow or ignore them. */
    hm_backend backend;
    uint32_t index; /* 1 for --index on */

    /* Only for a plug-in that has `edit` and `rebuild`. */
    uint32_t editable; /* 1 if `edit` may be called */
    /* NULL, or your state for another job on the same map, which outlives this one and gets each
     * edit first. You may use its form of the map, as a game would, or ignore it. */
    void *shared;

    /* For "scan": beam k looks along angle + fov * (k / (beams - 1.0) - 0.5), and a lone beam along
     * the angle. `fov` is negative in world units, where angles turn the other way. */
    int32_t beams;
    float fov;

    int32_t slides;  /* for "move" */
    float clearance; /* for "agents" */

    /* For "footprint", "footprint-distance" and "motion": the corners of a simple polygon, and what
     * HM_METHOD_POINTS tests. */
    hm_body_points footprint, points;

    /* For "walk". The platforms have the map's size, or else NULL pixels. */
    int32_t climb;
    hm_picture platforms;

    /* For "crowd". Decline the policies, conflict rules and routes that you do not have. */
    hm_conflicts conflicts;
    hm_routes routes;
    size_t agents; /* the most in a batch; 0 for every other kind */
    size_t goals;  /* the most different goals at once, for HM_POLICY_SEEK */
} hm_job;

/* Rows to answer, as one array per column, in the order of the table above. */
typedef struct hm_batch {
    uint32_t size; /* sizeof(hm_batch) in the program */
    size_t count;
    size_t first; /* the number of row 0, where threads share a batch */
    const float *input[8];
    void *answer[4];

    /* For "agents": take `ticks` ticks, after the `first_tick` that have been taken. */
    uint64_t first_tick;
    uint32_t ticks;

    /* For "contacts": the answers have room for `capacity` pairs. Set `found` to how many there
     * are, and return HM_BUFFER_TOO_SMALL if that is more. */
    uint64_t capacity, found;

    /* What `arrange` made of these rows, or NULL. */
    void *arranged;

    /* A "crowd" always comes whole, and takes ticks as "agents" do. You may keep paths and
     * priorities from call to call, but a `first_tick` of 0 starts again, with the job's targets as
     * they then are. Between calls the program may move agents and change their goals, which are
     * NULL unless they seek. The headings are yours to use. */
    const int32_t *goal_x, *goal_y;
} hm_batch;

typedef enum hm_edit_shape {
    HM_EDIT_BOX = 0,    /* as hm_mask_fill_box */
    HM_EDIT_DISC = 1,   /* as hm_mask_fill_disc */
    HM_EDIT_PICTURE = 2 /* as hm_mask_fill_mask, with the picture lying on `box` */
} hm_edit_shape;

/* Sets the pixels of a shape to `fill`. The part beyond the map's edges is ignored. */
typedef struct hm_edit {
    hm_edit_shape shape;
    hm_fill fill;
    hm_box box;            /* of a box or a picture */
    float x, y, r;         /* of a disc */
    const uint8_t *pixels; /* of a picture: 1 inside the shape and 0 outside. Valid for the call */
    ptrdiff_t stride;      /* the bytes from one of its rows to the next */
} hm_edit;

typedef struct hm_plugin {
    uint32_t version; /* HM_PLUGIN_VERSION */
    const char *name; /* shown as the backend */

    /* Builds whatever `run` needs, and may leave it in *state. It is timed apart from `run`.
     * Returns HM_OK, HM_UNSUPPORTED for a job that this plug-in does not do, or an error. */
    hm_status (*prepare)(const hm_job *job, void **state);

    /* Answers a batch. With --threads it is called from several threads at once, on different rows
     * and one state, except for "contacts", "crowd" and exclusive agents. Only `verify` and `query`
     * pass invalid rows. */
    hm_status (*run)(void *state, hm_batch *batch);

    /* The rest may be NULL. */

    /* Frees the state. */
    void (*release)(void *state);

    /* The bytes that the state holds. */
    size_t (*memory)(const void *state);

    /* Copies a batch's inputs into the layout that your code keeps them in anyway, such as an array
     * of structs, so that the copy is not timed. Returns a block from malloc, which the program
     * passes to `run` as `arranged` and later frees; or NULL, to read the columns. */
    void *(*arrange)(void *state, const hm_batch *batch);

    /* Where one of these is NULL and the program needs it, it calls
     * `release` and `prepare` instead, with the job's map and targets as they are by then. */

    /* Builds again what you work out ahead of the queries, such as an index, or the paths to the
     * job's targets, which may have moved. HM_UNSUPPORTED if there is no such thing. */
    hm_status (*rebuild)(void *state);

    /* The part of `memory` that `rebuild` builds. */
    size_t (*index_memory)(const void *state);

    /* Changes your own copy of the map. The job's map may or may not have been changed alike. */
    hm_status (*edit)(void *state, const hm_edit *edit);

    /* Follows one or more edits, and brings what depends on the map up to date. Paths to targets
     * can wait, since `rebuild` comes next. If it is NULL, `edit` has done all that is needed. */
    hm_status (*repair)(void *state);
} hm_plugin;

/* The one function that a plug-in exports. What it returns must stay valid. */
HM_API const hm_plugin *hm_plugin_entry(void);

#ifdef __cplusplus
}
#endif

#endif
