/* Chooses among a file's layers or levels as they come, by the name or path that the user gave. */
#pragma once

#include "input/maps/reader.h"

/* An object layer is among the choices only under --shapes. One of points and texts alone has no
 * walls, so it never makes the user choose. */
enum offer { OFFER_CELLS, OFFER_OBJECTS, OFFER_MARKERS };

/* Set the first five, and leave the rest zeros. */
struct name_choice {
    const char *option, *noun; /* as in "--layer" and "tile layer" */
    const char *wanted;        /* or NULL */
    bool several;              /* `wanted` is a list with commas, and may name object layers */
    bool takes_all;            /* if nothing is wanted */

    char path[512]; /* of the open groups, as in "/house/upstairs" */
    size_t path_lengths[MAP_MAX_NESTING + 1], group_depth;
    uint64_t found, found_twice; /* a bit for each name in `wanted` */
    bool wants_objects;          /* `wanted` names an object layer that cannot be taken */
    size_t count, match_count;

    /* Lists, for messages. */
    char all[640], matches[256], chosen[160], objects_left_out[256];
};

/* The caller has checked the nesting. */
void name_choice_enter_group(struct name_choice *choice, const char *name);
void name_choice_leave_group(struct name_choice *choice);

/* Notes a layer or level, and says whether to read it. */
bool name_choice_offer(struct name_choice *choice, const char *name, enum offer offer);

/* After the last offer: fails, and lists the names, unless it is clear what was meant. */
bool name_choice_check(const struct name_choice *choice, struct error *error);

/* The choice that --layer makes. `noun` is for the layers that have cells. */
struct name_choice layer_choice(const struct map_options *options, const char *noun);
