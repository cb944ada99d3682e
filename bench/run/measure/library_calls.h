/* The phases that time a function of the library which no kind answers with. The plug-in interface
 * has no such calls, so they fail on any other engine. */
#pragma once

#include "run/measure/trial.h"

/* Writes the distance field of the whole map. It is signed if the kind's distances are. */
bool call_field(struct trial *trial, struct error *error);

/* Finds the pixel and face that stop each ray of the next batch. A batch of one row
 * goes to hm_ray_hit_one. */
bool call_faces(struct trial *trial, struct error *error);

/* Answers the next batch with the kind's function for one row. */
bool call_singles(struct trial *trial, struct error *error);

/* Copies the map out of the mask and into new ones, by each function that does so. For chasers, it
 * copies each one's step out of the flow instead, and makes that step. */
bool call_copies(struct trial *trial, struct error *error);
