/* The classic engine: the baseline for speed and the reference for answers. Each loop is the one
 * that a competent programmer writes first, and does no needless work. */
#include "engines/classic/classic.h"

#include <stdlib.h>
#include <string.h>

#include "engines/aid.h"
#include "engines/engine.h"

struct loop {
    const char *kind;
    hm_method other_method;
    bool uses_terrain;
    hm_status (*run)(struct classic *classic, hm_batch *batch);
    void *(*arrange)(const hm_batch *batch);
};

static bool valid_point(float x, float y)
{
    return valid_number(x) && valid_number(y);
}

static bool valid_direction(float dx, float dy)
{
    return valid_point(dx, dy) && (dx != 0 || dy != 0);
}

/* Whether the box from (left, top) to (right, bottom) is in or on the pixels of `area`. */
static bool touches(struct pixel_box area, double left, double top, double right, double bottom)
{
    return right >= area.left && left <= area.right + 1 && bottom >= area.top &&
           top <= area.bottom + 1 && !pixel_box_is_empty(area);
}

static hm_status run_point(struct classic *classic, hm_batch *batch)
{
    const struct terrain terrain = classic->terrain;
    const float *xs = batch->input[0], *ys = batch->input[1];
    uint8_t *hit = batch->answer[0];
    bool bounds = classic->job->method == HM_METHOD_BOUNDS;
    hm_status status = HM_OK;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        float x = xs[i], y = ys[i];
        if (valid_point(x, y)) {
            hit[i] = bounds ? touches(terrain.solid, x, y, x, y) : terrain_point(&terrain, x, y);
        } else {
            hit[i] = 0;
            status = HM_INVALID_ROWS;
        }
    }
    return status;
}

static hm_status run_circle(struct classic *classic, hm_batch *batch)
{
    const float *x = batch->input[0], *y = batch->input[1], *r = batch->input[2];
    uint8_t *hit = batch->answer[0];
    hm_status status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        if (!valid_circle(x[i], y[i], r[i])) {
            hit[i] = 0;
            status = HM_INVALID_ROWS;
        } else if (classic->job->method == HM_METHOD_RING) {
            hit[i] = classic_ring(&classic->terrain, x[i], y[i], r[i], classic->job->samples);
        } else {
            hit[i] = classic_circle(&classic->terrain, x[i], y[i], r[i]);
        }
    }
    return status;
}

static double exact_distance(const struct classic *classic, double x, double y, double r)
{
    struct vector closest;
    double reach = classic->job->reach;
    double gap = classic_nearest(&classic->terrain, x, y, reach + r, &closest);
    return isnan(closest.x) ? reach : lesser(greater(0, gap - r), reach);
}

static hm_status run_distance(struct classic *classic, hm_batch *batch)
{
    const struct terrain *terrain = &classic->terrain;
    const float *x = batch->input[0], *y = batch->input[1];
    const float *radii = classic->job->shape[0] == 'c' ? batch->input[2] : NULL;
    float *distance = batch->answer[0];
    hm_status status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        float r = radii ? radii[i] : 0;
        if (!valid_circle(x[i], y[i], r)) {
            distance[i] = NAN;
            status = HM_INVALID_ROWS;
        } else if (classic->job->method == HM_METHOD_EXACT) {
            distance[i] = (float)exact_distance(classic, x[i], y[i], r);
        } else if (!radii && terrain_point(terrain, x[i], y[i])) {
            distance[i] = 0;
        } else {
            distance[i] = (float)classic_march(terrain, &classic->march, x[i], y[i], r, !radii);
        }
    }
    return status;
}

static hm_status run_nearest(struct classic *classic, hm_batch *batch)
{
    const float *x = batch->input[0], *y = batch->input[1];
    float *distance = batch->answer[0], *nx = batch->answer[1], *ny = batch->answer[2];
    hm_status status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        struct vector closest = {NAN, NAN};
        double gap = NAN;
        if (valid_point(x[i], y[i]))
            gap = classic_nearest(&classic->terrain, x[i], y[i], classic->job->reach, &closest);
        else
            status = HM_INVALID_ROWS;
        distance[i] = (float)gap;
        nx[i] = (float)closest.x + 0.0f; /* turns -0 into 0 */
        ny[i] = (float)closest.y + 0.0f;
    }
    return status;
}

static hm_status run_ray(struct classic *classic, hm_batch *batch)
{
    const struct terrain *terrain = &classic->terrain;
    const float *x = batch->input[0], *y = batch->input[1];
    const float *dx = batch->input[2], *dy = batch->input[3];
    float *distance = batch->answer[0];
    hm_status status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        if (!valid_point(x[i], y[i]) || !valid_direction(dx[i], dy[i])) {
            distance[i] = NAN;
            status = HM_INVALID_ROWS;
        } else if (classic->job->method == HM_METHOD_MARCH) {
            distance[i] = (float)classic_march_along(terrain, &classic->march, x[i], y[i],
                                                     unit_vector(dx[i], dy[i]), 0, 0);
        } else {
            distance[i] =
                (float)classic_ray(terrain, x[i], y[i], dx[i], dy[i], classic->job->reach);
        }
    }
    return status;
}

static hm_status run_cast(struct classic *classic, hm_batch *batch)
{
    const float *x = batch->input[0], *y = batch->input[1], *r = batch->input[2];
    const float *dx = batch->input[3], *dy = batch->input[4];
    float *distance = batch->answer[0];
    hm_status status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        if (valid_circle(x[i], y[i], r[i]) && valid_direction(dx[i], dy[i])) {
            distance[i] = (float)classic_cast(&classic->terrain, x[i], y[i], r[i], dx[i], dy[i],
                                              classic->job->reach);
        } else {
            distance[i] = NAN;
            status = HM_INVALID_ROWS;
        }
    }
    return status;
}

static bool bounds_overlap(const struct classic *classic, int x, int y)
{
    struct pixel_box box = classic->sprite.solid;
    return !pixel_box_is_empty(box) && touches(classic->terrain.solid, x + box.left, y + box.top,
                                               x + box.right + 1, y + box.bottom + 1);
}

static hm_status run_overlap(struct classic *classic, hm_batch *batch)
{
    const float *x = batch->input[0], *y = batch->input[1];
    uint32_t *pixels = batch->answer[0];
    hm_status status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        if (!valid_point(x[i], y[i]) || (float)(int)x[i] != x[i] || (float)(int)y[i] != y[i]) {
            pixels[i] = 0;
            status = HM_INVALID_ROWS;
        } else if (classic->job->method == HM_METHOD_BOUNDS) {
            pixels[i] = bounds_overlap(classic, (int)x[i], (int)y[i]);
        } else {
            pixels[i] = classic_overlap(&classic->terrain, &classic->sprite, (int)x[i], (int)y[i]);
        }
    }
    return status;
}

static const struct loop loops[] = {
    {"point", HM_METHOD_BOUNDS, true, run_point, NULL},
    {"circle-pair", HM_METHOD_EXACT, false, classic_circle_pairs, classic_arrange_circles},
    {"box-pair", HM_METHOD_EXACT, false, classic_box_pairs, classic_arrange_boxes},
    {"circle", HM_METHOD_RING, true, run_circle, NULL},
    {"distance", HM_METHOD_MARCH, true, run_distance, NULL},
    {"ray", HM_METHOD_MARCH, true, run_ray, NULL},
    {"cast", HM_METHOD_EXACT, true, run_cast, NULL},
    {"nearest", HM_METHOD_EXACT, true, run_nearest, NULL},
    {"overlap", HM_METHOD_BOUNDS, true, run_overlap, NULL},
    {"contacts", HM_METHOD_EXACT, false, classic_contacts, NULL},
    {"agents", HM_METHOD_EXACT, false, classic_agents, NULL},
};

static hm_status check_settings(const struct loop *loop, const hm_job *job)
{
    if (job->method != HM_METHOD_EXACT && job->method != loop->other_method)
        return HM_UNSUPPORTED;
    if (job->samples < 1 || !(job->step > 0) || !(job->reach > 0))
        return HM_BAD_ARGUMENT;
    if (job->samples > HM_MAX_SAMPLES || job->step < HM_MIN_STEP || job->reach > HM_MAX_REACH)
        return HM_OVER_LIMIT;
    bool marches_all_round = job->method == HM_METHOD_MARCH && loop->run == run_distance;
    if (marches_all_round && (double)job->samples * job->reach / job->step > HM_MAX_MARCH)
        return HM_OVER_LIMIT;
    return HM_OK;
}

static void release(void *state)
{
    struct classic *classic = state;
    if (!classic)
        return;
    board_free(&classic->board);
    free(classic->bins.head);
    free(classic);
}

static hm_status prepare(const hm_job *job, void **state)
{
    const struct loop *loop = loops, *end = loops + sizeof loops / sizeof *loops;
    while (loop < end && strcmp(loop->kind, job->kind) != 0)
        loop++;
    if (loop == end)
        return HM_UNSUPPORTED;

    struct classic *classic = malloc(sizeof *classic);
    if (!classic)
        return HM_NO_MEMORY;
    *classic = (struct classic){job, loop, .march = {job->samples, job->step, job->reach}};
    hm_status status =
        loop->run == classic_agents ? board_build(&classic->board, job) : check_settings(loop, job);
    if (status != HM_OK) {
        release(classic);
        return status;
    }
    if (loop->uses_terrain)
        classic->terrain = terrain_of(job->map, job->outside);
    if (loop->run == run_overlap)
        classic->sprite = terrain_of(job->sprite, HM_FREE);
    *state = classic;
    return HM_OK;
}

static hm_status run(void *state, hm_batch *batch)
{
    struct classic *classic = state;
    return classic->loop->run(classic, batch);
}

static void *arrange(void *state, const hm_batch *batch)
{
    const struct classic *classic = state;
    return classic->loop->arrange ? classic->loop->arrange(batch) : NULL;
}

hm_status classic_rebuild_aid(void *state)
{
    struct classic *classic = state;
    return classic->board.ways ? board_find_ways(&classic->board, classic->job) : HM_UNSUPPORTED;
}

size_t classic_aid_memory(const void *state)
{
    const struct classic *classic = state;
    const struct board *board = &classic->board;
    if (!board->ways)
        return 0;
    return board_cells(board) * (1 + sizeof *board->lengths) +
           board->heap.capacity * sizeof *board->heap.routes;
}

/* The byte a pixel counts, though it is borrowed, as these loops cannot run without it. */
static size_t memory(const void *state)
{
    const struct classic *classic = state;
    const struct terrain *map = &classic->terrain, *sprite = &classic->sprite;
    size_t pixels =
        (size_t)map->width * (size_t)map->height + (size_t)sprite->width * (size_t)sprite->height;
    return pixels + board_cells(&classic->board) * (classic->board.held ? 2 : 1) +
           bins_memory(&classic->bins) + classic_aid_memory(classic);
}

const hm_plugin classic_engine = {HM_PLUGIN_VERSION, "classic", prepare, run,
                                  release,           memory,    arrange};
