/* What the JavaScript package adds to the library. JavaScript can pass only numbers and addresses,
 * so these files take plain values where the library takes structs. write-header.js reads the
 * signature of each function that is marked EXPORT. */
#pragma once

#include "bindings/scene.h"

#define EXPORT __attribute__((visibility("default")))

/* The index, or NULL, for a call that it would make quicker by `saving`. It may be built first. */
EXPORT const hm_index *scene_index(struct scene *scene, double saving, bool uses_rays);
