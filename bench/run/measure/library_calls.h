/* The phases that time a function of the library which no kind answers with. The plug-in interface
 * has no such calls, so they fail on any other engine. */
#pragma once

#include "run/measure/trial.h"

/* Writes the distance field of the whole map. It is signed if the kind's distances are. */
bool call_field(struct trial *trial, struct error *error);

/* Finds the pixel and face that stop each ray of the next batch. */
bool call_faces(struct trial *trial, struct error *error);
