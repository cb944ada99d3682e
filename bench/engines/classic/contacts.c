/* All overlapping circles, from a uniform grid with cells as wide as the largest of them. */
#include <stdlib.h>
#include <string.h>

#include "engines/classic/classic.h"

#define CELLS_PER_ROW 4

struct layout {
    double left, top, per_pixel;
    int columns, rows;
};

static size_t cell_limit(size_t rows)
{
    return CELLS_PER_ROW * rows + 1;
}

size_t bins_memory(const struct bins *bins)
{
    return bins->head ? (cell_limit(bins->rows) + bins->rows) * sizeof *bins->head : 0;
}

static bool reserve(struct bins *bins, size_t rows)
{
    if (bins->head && rows <= bins->rows)
        return true;
    int32_t *block = malloc((cell_limit(rows) + rows) * sizeof *block);
    if (!block)
        return false;
    free(bins->head);
    *bins = (struct bins){rows, block, block + cell_limit(rows)};
    return true;
}

static struct layout lay_out(const hm_batch *batch)
{
    const float *x = batch->input[0], *y = batch->input[1], *r = batch->input[2];
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY, largest = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (!valid_circle(x[i], y[i], r[i]))
            continue;
        left = lesser(left, x[i]);
        right = greater(right, x[i]);
        top = lesser(top, y[i]);
        bottom = greater(bottom, y[i]);
        largest = greater(largest, r[i]);
    }
    double width = greater(0, right - left), height = greater(0, bottom - top);
    double side = greater(2.000001 * largest, 0x1p-10);
    while ((floor(width / side) + 1) * (floor(height / side) + 1) >
           (double)cell_limit(batch->count))
        side *= 1.125;
    return (struct layout){left, top, 1 / side, (int)(width / side) + 1, (int)(height / side) + 1};
}

static int cell_along(double offset, double per_pixel, int cells)
{
    int cell = (int)(offset * per_pixel);
    return cell < cells ? cell : cells - 1;
}

hm_status classic_contacts(struct classic *classic, hm_batch *batch)
{
    if (batch->count > HM_MAX_CIRCLES)
        return HM_OVER_LIMIT;
    if (!reserve(&classic->bins, batch->count))
        return HM_NO_MEMORY;
    const float *xs = batch->input[0], *ys = batch->input[1], *rs = batch->input[2];
    uint32_t *first = batch->answer[0], *second = batch->answer[1];
    int32_t *head = classic->bins.head, *next = classic->bins.next;
    struct layout grid = lay_out(batch);
    memset(head, 0xff, (size_t)grid.columns * (size_t)grid.rows * sizeof *head);

    hm_status status = HM_OK;
    uint64_t found = 0, capacity = batch->capacity;
    /* Each circle meets the earlier ones in the nine cells around it, then joins its own. */
    for (int32_t j = 0; j < (int32_t)batch->count; j++) {
        if (!valid_circle(xs[j], ys[j], rs[j])) {
            status = HM_INVALID_ROWS;
            continue;
        }
        double x = xs[j], y = ys[j], r = rs[j];
        int column = cell_along(x - grid.left, grid.per_pixel, grid.columns);
        int row = cell_along(y - grid.top, grid.per_pixel, grid.rows);
        for (int v = row - (row > 0); v <= row + (row < grid.rows - 1); v++) {
            for (int u = column - (column > 0); u <= column + (column < grid.columns - 1); u++) {
                for (int32_t i = head[v * grid.columns + u]; i >= 0; i = next[i]) {
                    if (!circles_hit(xs[i] - x, ys[i] - y, rs[i] + r))
                        continue;
                    if (found < capacity) {
                        first[found] = (uint32_t)i;
                        second[found] = (uint32_t)j;
                    }
                    found++;
                }
            }
        }
        next[j] = head[row * grid.columns + column];
        head[row * grid.columns + column] = j;
    }
    batch->found = found;
    return found > capacity ? HM_BUFFER_TOO_SMALL : status;
}
