/* Finds what sampling is most likely to miss on a map: its thinnest wall and smallest obstacle. */
#pragma once

#include "input/maps/map.h"

struct map_survey {
    /* The shortest way through a wall along a row or a column, in pixels; 0 if there is no wall.
     * A crossing counts if the wall goes on, at least as thick, on both sides of it. So the tip of
     * a corner or the cap of a disc does not, and neither does a speck under three pixels long. */
    int32_t wall_thickness;
    hm_box wall; /* the pixels of that crossing */

    /* An obstacle is a set of solid pixels joined at edges or corners. The smallest has the fewest
     * pixels; among equals, it is the one whose box starts highest, then furthest left. */
    size_t obstacle_count;
    size_t obstacle_pixels; /* 0 if the map has no solid pixel */
    hm_box obstacle;        /* the box around it */
};

/* Takes time in proportion to the map's area, and memory to its side (under 6 MB). */
struct map_survey map_survey(const struct map *map);
