/* Chooses among a file's layers or levels as they come, by the name or path that the user gave. */
#pragma once

#include "maps/reader.h"

/* An object layer is among the choices only under `shapes`. One of points and texts alone has no
 * walls, so it never makes the user choose. */
enum offer { OFFER_CELLS, OFFER_OBJECTS, OFFER_MARKERS };

/* Set the first six, and leave the rest zeros. */
struct name_choice {
    const char *option, *noun; /* as in "layer" and "tile layer" */
    const char *wanted;        /* or NULL */
    bool several;              /* `wanted` is a list with commas, and all that have a name count */
    bool takes_objects;        /* object layers are among the choices */
    bool takes_all;            /* if nothing is wanted */

    char path[512]; /* of the open groups, as in "/house/upstairs" */
    size_t path_lengths[MAX_NESTING + 1], group_depth;
    bool found_twice;         /* which matters only if one is wanted */
    uint64_t found;           /* a bit for each name in `wanted` */
    uint64_t in_longer_names; /* those that together spell a name that has commas */
    uint64_t last_places;     /* those that the last offer matched, if its name has no comma */
    size_t count;

    /* Lists, for messages. */
    char all[640], matches[256], chosen[160], objects_left_out[256];
    char wanted_objects[64]; /* an object layer in `wanted` that cannot be taken */
};

/* The caller has checked the nesting. */
void name_choice_enter_group(struct name_choice *choice, const char *name);
void name_choice_leave_group(struct name_choice *choice);

/* Notes a layer or level, and says whether to read it. */
bool name_choice_offer(struct name_choice *choice, const char *name, enum offer offer);

/* After the last offer: fails, and lists the names, unless it is clear what was meant. */
void name_choice_check(const struct name_choice *choice, struct reader *reader);

/* After the check, for each that was taken, in order: whether it was meant, given its last_places.
 * "Rocks, big" names one layer if the map has such a layer, and then it does not name "Rocks".
 * Those that were meant are listed in `chosen`. */
bool name_choice_confirm(struct name_choice *choice, const char *name, uint64_t places);

/* The choice that `layer` makes. `noun` is for the layers that have cells. */
struct name_choice layer_choice(const hm_map_options *options, const char *noun);
