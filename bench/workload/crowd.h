/* Where agents start, and what they chase. All of it is in cells. */
#ifndef WORKLOAD_CROWD_H
#define WORKLOAD_CROWD_H

#include "maps/map.h"
#include "workload/batch.h"
#include "workload/case.h"

/* The map shrunk by --cell: a pixel of `picture` is 1 where a cell is blocked. */
struct cells {
    hm_picture picture;
    uint8_t *owned;
    size_t free_count;
    const char *map_name;
};

/* The map must outlive the cells. On failure there is nothing to free. */
bool cells_create(struct cells *cells, const struct map *map, int side, struct error *error);
void cells_free(struct cells *cells);

/* Fails unless (x, y) is a free cell. `what` is the subject of the message, as in "the target". */
bool cells_check(const struct cells *cells, const char *what, double x, double y,
                 struct error *error);

/* The cell of the largest connected area that is nearest to the middle of the map. */
bool cells_heart(const struct cells *cells, int32_t *x, int32_t *y, struct error *error);

/* Fills `crowd`, an empty batch of agents, from the case's input file or at random. */
bool crowd_place(const struct bench_case *work, const struct cells *cells, struct batch *crowd,
                 struct error *error);

/* Copies the agents of one crowd over another of the same size. */
void crowd_copy(struct batch *to, const struct batch *from);

#endif
