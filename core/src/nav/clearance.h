/* Finds the cells that lack a grid's clearance, in a time that does not grow with it. */
#ifndef HM_CLEARANCE_H
#define HM_CLEARANCE_H

#include "grid.h"
#include "memory.h"

/* Adds a grid's sweep to a layout. NULL if that has no block. */
struct clearance *hm_clearance_lay_out(const hm_grid *grid, struct layout *layout);

/* Starts a sweep down a box of cells, which lies within the grid. */
void hm_clearance_start(const hm_grid *grid, hm_box cells);

/* Sets to 0 each cell in the box's row `y` that lacks the clearance. Rows must come in order. */
void hm_clearance_block(const hm_grid *grid, int32_t y, uint8_t *cells);

#endif
