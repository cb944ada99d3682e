/* The workload of whole frames, which `stress` plays. A frame is made of the other workloads'
 * cases, and so starts from a scene where they start from a case. */
#pragma once

#include "engines/trial.h"
#include "model/cases.h"

/* The parts of a frame, in the order in which they run. */
enum stage {
    STAGE_CRATERS,
    STAGE_FLOW,
    STAGE_STEP,
    STAGE_MOVE, /* in place of the step */
    STAGE_WALLS,
    STAGE_DISTANCE,
    STAGE_CONTACTS,
    STAGE_COUNT
};

/* The metrics: the time of each stage, and then these. */
enum { FRAME_DENSITY = STAGE_COUNT, FRAME_PAIRS, FRAME_ARRIVALS, FRAME_BYTES, FRAME_METRIC_COUNT };

/* A step plays a frame, and its score then has that frame's figures. */
extern const struct workload frames_workload;

static inline const char *stage_name(int stage)
{
    return frames_workload.metrics[stage].name;
}

/* What happens in a frame, and on which engine, at any size of crowd. */
struct scene {
    /* Settled cases of agents, move, circle, distance and contacts, on one map. Each is there even
     * if its stage is off. The library has those that a plug-in does not do. The agents' radii are
     * those of `walls`. */
    struct bench_case crowd, move, walls, distance, contacts;
    unsigned stages; /* a bit for each enum stage */
    bool indexed;    /* whether the library builds its index */
    double coverage; /* the percentage of a growing map's area that the circles add up to */
    bool sorted;     /* whether agents are numbered by where they start, not as they were placed */
    int craters;     /* in each frame */
    double crater_radius;
    double speed;    /* of a body that moves, in pixels a frame */
    int lifetime;    /* the frames after which an agent starts again; 0 for never */
    bool roams;      /* whether each agent goes on from goal to goal of its own */
    bool needs_room; /* whether more bodies than the map has room for are refused */
    bool soaks;      /* whether frames_audit() may be called */
    /* The crowds that were asked for, rising. None leaves them to a search. */
    struct ITEMS_OF(double) sizes;
};

/* Makes the cases from a settled one of agents, and from `walls` and `distance` as the user chose
 * them. The flow stage follows from the policy. */
void scene_set_crowd(struct scene *scene, const struct bench_case *crowd);

static inline bool scene_has(const struct scene *scene, enum stage stage)
{
    return scene->stages >> stage & 1;
}

static inline bool scene_moves(const struct scene *scene)
{
    return scene_has(scene, STAGE_STEP) || scene_has(scene, STAGE_MOVE);
}

/* The case of a stage. The flow's is the crowd's, and the craters' is that of the walls. */
const struct bench_case *scene_case(const struct scene *scene, enum stage stage);

/* The scene for one crowd, on a map of the side that keeps the coverage if it grows. */
struct scene scene_sized(const struct scene *scene, int agents);

/* A stable name made of all that sets the work but the engine; and the same in words. Interned. */
const char *scene_name(const struct scene *scene);
const char *scene_title(const struct scene *scene);

/* "classic", the library's backend, a plug-in's name, or "NAME+BACKEND" where the library plays the
 * stages that a plug-in does not. Interned. */
const char *scene_backend(const struct scene *scene);

/* Whether the map is a built-in one that nothing ties to a size. */
bool scene_map_grows(const struct scene *scene);

/* The largest crowd that the limits on agents and on a growing map allow. */
int scene_most_agents(const struct scene *scene);

/* Opens a trial of the scene, and plays a first frame, in which buffers are sized and pages are
 * touched. The cache must outlive the trial. Close the trial even if this fails. */
bool frames_open(struct trial *trial, const struct scene *scene, int agents,
                 struct input_cache *cache, struct error *error);

/* Whether enough frames have been played that their load no longer depends on how many. */
bool frames_are_steady(const struct trial *trial);

/* What was checked during --duration. */
struct stress_soak {
    double seconds;     /* NaN unless the series is a soak */
    double checks;      /* frames after which every agent's cell was looked at */
    double answers;     /* compared with classic's */
    double heap_growth; /* bytes; NaN if the allocator does not say */
    const char *fault;  /* the first check that failed, or NULL */
};

/* Checks the frame that has just been played: that no agent is in a wall or has broken a rule, that
 * a sample of the answers agree with classic's, and that the heap has grown only by the room that
 * more contacts took. Returns what the checks have found so far, with no time. */
struct stress_soak frames_audit(struct trial *trial);

/* ---- Which scenes to play ---- */

struct scene_choices {
    struct grid defaults, given;
    const char *suite;   /* or NULL */
    const char *stages;  /* their names, with commas between */
    struct scene common; /* its craters, speed, lifetime, `sorted` and `soaks` */
};

/* Starts as zeros. Scenes that differ only in their engines lie side by side. */
struct scenes ITEMS_OF(struct scene);

/* Each case of agents makes a scene. In a suite, the first cases of circle and of distance set
 * those stages. */
bool scenes_gather(struct scenes *scenes, struct scene_choices choices, struct error *error);
