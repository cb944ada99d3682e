/* Every pair of circles in a batch that overlap. */
#include <stdlib.h>
#include <string.h>

#include "engines/classic.h"
#include "engines/library.h"
#include "workloads/common/generate.h"
#include "workloads/common/hostile.h"
#include "workloads/contacts/contacts.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_contacts(library->plan, library->workspace, batch->count,
                       &(hm_circles){in[0], in[1], in[2]}, batch->capacity, batch->answer[0],
                       batch->answer[1], &batch->found);
}

/* Counts the pairs among a random 1 / 2^halvings of the circles. `spare` has room for all. */
static uint64_t count_among_some(const hm_plan *plan, hm_workspace *workspace,
                                 const hm_batch *batch, int halvings, float *spare)
{
    float *x = spare, *y = x + batch->count, *r = y + batch->count;
    struct random random = {0};
    size_t count = 0;
    for (size_t row = 0; row < batch->count; row++) {
        if (random_bits(&random) >> (64 - halvings))
            continue;
        x[count] = batch->input[0][row];
        y[count] = batch->input[1][row];
        r[count++] = batch->input[2][row];
    }
    uint64_t pairs = 0;
    hm_contacts(plan, workspace, count, &(hm_circles){x, y, r}, 0, NULL, NULL, &pairs);
    return pairs;
}

/* A pile of a million circles has 5 x 10^11 pairs, which take minutes to count. But twice as many
 * of them, drawn at random, have about four times the pairs. So samples that double in size pass
 * `enough` before any has many more. Without memory the bound is 0. */
static uint64_t least_pairs(const hm_batch *batch, uint64_t enough)
{
    int halvings = 0;
    while (pow((double)(batch->count >> halvings), 2) / 2 > (double)enough)
        halvings++;
    if (!halvings)
        return 0;
    uint64_t pairs = 0;
    hm_plan *plan = NULL;
    hm_workspace *workspace = NULL;
    float *spare = malloc(3 * batch->count * sizeof *spare);
    if (spare && hm_plan_create(NULL, &plan) == HM_OK &&
        hm_workspace_create(0, &workspace) == HM_OK)
        for (; halvings > 0 && pairs <= enough; halvings--)
            pairs = count_among_some(plan, workspace, batch, halvings, spare);
    hm_workspace_destroy(workspace);
    hm_plan_destroy(plan);
    free(spare);
    return pairs;
}

#define CELLS_PER_ROW 4

struct layout {
    double left, top, per_pixel;
    int columns, rows;
};

static bool valid_circle(float x, float y, float r)
{
    return valid_number(x) && valid_number(y) && r >= 0 && r <= HM_MAX_COORDINATE;
}

static size_t cell_limit(size_t rows)
{
    return CELLS_PER_ROW * rows + 1;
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

/* A uniform grid, with cells as wide as the largest circle and a linked list of rows for each. */
static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    if (batch->count > HM_MAX_CIRCLES)
        return HM_OVER_LIMIT;
    struct arena *arena = &classic->arena; /* has one array, which is kept from call to call */
    size_t links = cell_limit(batch->count) + batch->count;
    if (arena->failed || arena->bytes < links * sizeof(int32_t)) {
        arena_free(arena);
        arena_take(arena, links, sizeof(int32_t));
    }
    int32_t *head = arena->items[0];
    if (!head)
        return HM_NO_MEMORY;
    const float *xs = batch->input[0], *ys = batch->input[1], *rs = batch->input[2];
    uint32_t *first = batch->answer[0], *second = batch->answer[1];
    int32_t *next = head + cell_limit(batch->count);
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

/* Circles that cover `coverage` of a square. Each batch is the next frame of the same circles, so a
 * row of the first is drawn for all. They go round at a pixel a frame, and the last frame leads
 * back to the first. */
static void draw_orbit(struct generator *generator, struct batch *rows, size_t circle)
{
    const struct vector turn = {0.9238795325112867, 0.3826834323650898}; /* by 1 / LIST_FRAMES */
    const struct bench_case *work = generator->work;
    if (circle >= (size_t)work->queries)
        return;
    double low = generator->least_radius, high = generator->most_radius;
    double mean_area = M_PI * (low * low + low * high + high * high) / 3;
    double side = sqrt(fmax(mean_area, 1) * work->queries * 100 / work->coverage);
    struct vector at = generate_in_square(generator, fmin(side, HM_MAX_COORDINATE / 2));
    struct vector heading = generate_direction(generator);
    float radius = (float)generate_radius(generator);
    for (size_t row = circle; row < rows->count; row += (size_t)work->queries) {
        put_vector(rows, 0, row, at);
        rows->input[2][row] = radius;
        at = along(at, heading, 1);
        heading = (struct vector){heading.x * turn.x - heading.y * turn.y,
                                  heading.x * turn.y + heading.y * turn.x};
    }
}

/* Even, mixed, in one spot, in a line or far from the origin; with a few outliers if wild. */
static void draw_hostile(struct hostile *source)
{
    struct row *rows = source->scenario->rows;
    size_t count = source->scenario->count;
    struct random *random = source->random;
    double r = one_in(random, 2) ? 4 : any_scale(random, -6, 8);
    double mix = one_in(random, 2) ? 0 : random_between(random, 0, 10);
    double width = r * sqrt((double)count) * any_scale(random, count > 400 ? 0 : -4, 4);
    double height = one_in(random, 8) && count <= 400 ? 0 : width;
    double centre = one_in(random, 4) ? either_way(random, any_scale(random, 0, 23)) : 0;
    bool whole = one_in(random, 3), stacked = count <= 400 && one_in(random, 12);
    for (size_t i = 0; i < count; i++) {
        float *row = rows[i].value;
        row[0] = (float)(centre + (stacked ? 0 : spread(random, width)));
        row[1] = (float)(stacked ? 0 : spread(random, height));
        row[2] = (float)(r * any_scale(random, -mix, 0));
        for (int c = 0; whole && c < 3; c++)
            row[c] = roundf(row[c]);
        if (source->wildness && one_in(random, 8 * source->wildness)) {
            float *value = &row[random_below(random, 3)];
            *value = one_in(random, 4) ? 0 : (float)any_scale(random, 4, 24);
        } else if (i > 0 && !stacked && one_in(random, 4)) {
            const float *other = rows[random_below(random, (uint32_t)i)].value;
            hostile_neighbour(random, other, row[2], row);
        }
    }
}

const struct kind contacts_kind = {
    .name = "contacts",
    .summary = "every pair of circles that overlap",
    .workload = &contacts_workload,
    INPUTS(POSITION("x", "y"), RADIUS("r")),
    ANSWERS(COUNT("i"), COUNT("j")),
    .least_length = least_pairs,
    .needs = NEEDS_WORKSPACE,
    .library = run_library,
    .classic = run_classic,
    .generate = draw_orbit,
    .hostile_case = draw_hostile,
};
