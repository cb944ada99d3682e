/* Finds the cells that lack a grid's clearance, in a time that does not grow with it. */
#ifndef HM_CLEARANCE_H
#define HM_CLEARANCE_H

#include "grid.h"

/* The bytes that a grid's sweep needs. */
uint64_t hm_clearance_size(const hm_grid *grid);
struct clearance *hm_clearance_init(const hm_grid *grid, void *memory);

/* Starts a sweep down a box of cells, which lies within the grid. */
void hm_clearance_start(const hm_grid *grid, hm_box cells);

/* Sets to 0 each cell in the box's row `y` that lacks the clearance. Rows must come in order. */
void hm_clearance_block(const hm_grid *grid, int32_t y, uint8_t *cells);

#endif
