/* Which scenes `stress` plays: those of its command line, or of a suite. */
#pragma once

#include "run/stress/scene.h"

struct scene_choices {
    json_t *defaults, *given; /* grids, as in workload/cases.h */
    const char *suite;        /* or NULL */
    const char *stages;       /* their names, with commas between */
    int craters;              /* in each frame; above 0 turns their stage on */
    double crater_radius, speed;
    bool sorted;
    bool soaks; /* so only the library, or the plug-in, plays unless backends are named */
};

struct crowd_sizes {
    int *items; /* rising */
    size_t count;
};

/* Starts as zeros. Scenes that differ only in their engines lie side by side. */
struct scenes {
    struct planned_scene {
        struct scene scene;
        struct crowd_sizes sizes; /* those that were asked for; none leaves them to a search */
    } * items;
    size_t count;
};

/* Each case of agents makes a scene. In a suite, the first cases of circle and of distance set
 * those stages. Free the scenes even if this fails. */
bool scenes_gather(struct scenes *scenes, const struct scene_choices *choices, struct error *error);
void scenes_free(struct scenes *scenes);
