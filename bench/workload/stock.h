/* The maps and rows that cases ask for, each loaded or generated once and then shared. */
#ifndef WORKLOAD_STOCK_H
#define WORKLOAD_STOCK_H

#include "maps/map.h"
#include "workload/batch.h"
#include "workload/case.h"

/* A case's rows: batches of one size, end to end. For agents, one batch of their starts. */
struct workload {
    struct batch rows;
    size_t batch_size, batch_count;
    size_t free_cells, cells_wide, cells_high; /* for agents */
};

/* Starts as zeros. What it hands out stays valid until stock_clear. */
struct stock {
    struct stock_item **items;
    size_t count;
};

void stock_clear(struct stock *stock);

/* Sets *map to the case's map, or to NULL if it uses none. */
bool stock_map(struct stock *stock, const struct bench_case *work, const struct map **map,
               struct error *error);

bool stock_sprite(struct stock *stock, const struct bench_case *work, hm_picture *sprite,
                  struct error *error);

/* NULL on failure. */
struct workload *stock_workload(struct stock *stock, const struct bench_case *work,
                                struct error *error);

/* The case's settings for reading its map. */
struct map_options case_map_options(const struct bench_case *work);

#endif
