/* Chooses a case's setting, size and edits. */
#include "run/verify/scenario.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_TAIL 49      /* rows: three of the widest vectors, and one more */
#define WORK_PER_CASE 2.5e7  /* pixels that the classic loops may have to look at */
#define LONGEST_MARCH 100000 /* samples in one row */

const struct kind *scenario_kind(uint64_t number)
{
    return &kinds[number % kind_count];
}

static float draw_reach(struct random *random)
{
    static const float edges[] = {0.25f, 1,  2,   7.5f, 31,  32,  61,  62,
                                  63,    64, 127, 128,  254, 255, 256, HM_MAX_REACH};
    switch (random_below(random, 5)) {
    case 0:
        return 50;
    case 1:
        return (float)random_between(random, 0.01, 100);
    case 2:
        return (float)whole_between(random, 100, 1200);
    default:
        return ONE_OF(random, edges);
    }
}

static void draw_setting(struct scenario *scenario, struct random *random)
{
    static const int32_t samples[] = {1, 2, 3, 4, 6, 7, 8, 12, 16, 17, 20, 20, 20, 24, 33, 64};
    static const float steps[] = {1, 1, 1, 1, 0.5f, 0.25f, 2, 4, 0.1f, 0.7f, 3.3f, 70, HM_MIN_STEP};
    hm_job *job = &scenario->job;
    job->outside = one_in(random, 3) ? HM_SOLID : HM_FREE;
    job->method = random_below(random, 5) < 2 ? scenario->kind->other_method : HM_METHOD_EXACT;
    job->samples = ONE_OF(random, samples);
    if (one_in(random, 24))
        job->samples = one_in(random, 4) ? HM_MAX_SAMPLES : whole_between(random, 1, 400);
    job->step = ONE_OF(random, steps);
    job->reach = draw_reach(random);
    if (job->method == HM_METHOD_MARCH) {
        float directions = scenario->kind->has_directions ? (float)job->samples : 1;
        job->reach = fminf(job->reach, LONGEST_MARCH * job->step / directions);
    }
}

/* Roughly how many pixels the classic loop looks at for one row. */
static double row_cost(const struct scenario *scenario)
{
    const hm_job *job = &scenario->job;
    double directions = scenario->kind->has_directions ? job->samples : 1;
    if (job->method == HM_METHOD_MARCH)
        return directions * (30 + 2 * job->reach / job->step);
    if (job->method == HM_METHOD_RING)
        return 30 * directions;
    if (!scenario->kind->uses_reach)
        return 1;
    if (scenario->kind->inputs[scenario->kind->input_count - 1].role == COLUMN_DY)
        return 10 * job->reach;
    return fmin((double)canvas_area(&scenario->map), 4.0 * job->reach * job->reach) / 4;
}

static size_t draw_count(const struct scenario *scenario, struct random *random)
{
    if (canvas_area(&scenario->map) < 20000 && one_in(random, 5))
        return random_below(random, LONGEST_TAIL + 1);
    double most = fmax(LONGEST_TAIL, fmin(SCENARIO_MAX_ROWS, WORK_PER_CASE / row_cost(scenario)));
    if (scenario->kind->result != RESULT_PER_ROW && !one_in(random, 8))
        most = 400;
    return (size_t)whole_between(random, (int32_t)most / 2, (int32_t)most);
}

static bool draw_free_cell(const struct scenario *scenario, struct random *random, int32_t *x,
                           int32_t *y)
{
    int32_t cell = scenario->job.cell;
    for (int tries = 0; tries < 20; tries++) {
        *x = whole_between(random, 0, (scenario->map.width - 1) / cell);
        *y = whole_between(random, 0, (scenario->map.height - 1) / cell);
        if (canvas_cell_is_free(&scenario->map, cell, *x, *y))
            return true;
    }
    return false;
}

static bool draw_starts(struct scenario *scenario, struct random *random)
{
    static const float strays[] = {-1, -1, 32768, 65536, -65536, 0x1p30f, -0x1p31f, 0, 1, 2};
    struct canvas taken;
    if (!canvas_create(&taken, scenario->map.width, scenario->map.height))
        return false;
    bool has_strays = one_in(random, 6);
    size_t wanted = scenario->count;
    for (scenario->count = 0; wanted > 0; wanted--) {
        int32_t x, y;
        bool is_free = draw_free_cell(scenario, random, &x, &y);
        if (has_strays && one_in(random, 16)) {
            int32_t *coordinate = one_in(random, 2) ? &x : &y;
            *coordinate = (int32_t)ONE_OF(random, strays);
            is_free = canvas_cell_is_free(&scenario->map, scenario->job.cell, x, y);
        }
        bool on_map = x >= 0 && y >= 0 && x < taken.width && y < taken.height;
        bool is_shared = on_map && !canvas_fill(&taken, (hm_box){x, y, 1, 1}, 1);
        if ((is_free || has_strays) && !(is_shared && scenario->job.exclusive))
            scenario->rows[scenario->count++] = (struct row){{(float)x, (float)y}};
    }
    free(taken.pixels);
    return true;
}

static bool draw_crowd(struct scenario *scenario, struct random *random)
{
    hm_job *job = &scenario->job;
    job->policy = (hm_policy)random_below(random, HM_POLICY_CHASE + 1);
    job->cell = one_in(random, 3) ? whole_between(random, 2, one_in(random, 8) ? 70 : 5) : 1;
    job->directions = one_in(random, 3) ? 4 : 8;
    job->corners = one_in(random, 2) ? HM_CORNERS_BLOCK : HM_CORNERS_ALLOW;
    job->exclusive = one_in(random, 4);
    job->seed = random_bits(random) >> 33;
    scenario->ticks = (uint32_t)whole_between(random, 1, one_in(random, 8) ? 100 : 12);
    if (one_in(random, 3)) {
        scenario->first_tick = ((uint64_t)random_below(random, 3) << 32) + UINT32_MAX - 5;
        scenario->first_agent = random_below(random, 1 << 23);
    }
    if (job->policy == HM_POLICY_CHASE)
        for (int32_t n = whole_between(random, 1, SCENARIO_MAX_TARGETS); n > 0; n--)
            job->targets += draw_free_cell(scenario, random, &scenario->target_x[job->targets],
                                           &scenario->target_y[job->targets]);
    return draw_starts(scenario, random);
}

static struct edit draw_edit(const struct canvas *map, struct random *random)
{
    struct edit edit = {.shape = (enum edit_shape)random_below(random, EDIT_SPRITE + 1)};
    edit.fill = one_in(random, 2) ? HM_SOLID : HM_FREE;
    edit.repair = one_in(random, 2);
    int32_t size = one_in(random, 4) ? 300 : 20, margin = one_in(random, 4) ? size : 0;
    edit.box.x = whole_between(random, -margin, map->width - 1 + margin / 4);
    edit.box.y = whole_between(random, -margin, map->height - 1 + margin / 4);
    edit.box.width = whole_between(random, 0, size);
    edit.box.height = whole_between(random, 0, size);
    /* In quarters, so that no rounding can decide which pixels a disc holds. */
    edit.x = (float)edit.box.x + (float)random_below(random, 4) / 4;
    edit.y = (float)edit.box.y + (float)random_below(random, 4) / 4;
    edit.r = (float)whole_between(random, 0, 2 * size) / 4;
    return edit;
}

bool scenario_make(struct scenario *scenario, uint64_t seed, uint64_t number)
{
    struct random random = {seed};
    random.state = random_bits(&random) ^ number;
    random.state = random_bits(&random);

    const struct kind *kind = scenario_kind(number);
    *scenario = (struct scenario){.kind = kind, .layout = random_bits(&random)};
    scenario->job = (hm_job){sizeof(hm_job), kind->name, kind->shape, .cell = 1, .directions = 4};
    scenario->rows = calloc(SCENARIO_MAX_ROWS, sizeof *scenario->rows);
    if (!scenario->rows || !draw_sprite(&scenario->sprite, &random) ||
        !(kind->uses_map ? draw_map(&scenario->map, &random) : canvas_create(&scenario->map, 1, 1)))
        return false;
    draw_setting(scenario, &random);
    scenario->count = draw_count(scenario, &random);
    if (kind->uses_map && one_in(&random, 4))
        scenario->edit_count = (size_t)whole_between(&random, 1, SCENARIO_MAX_EDITS);
    for (size_t k = 0; k < scenario->edit_count; k++)
        scenario->edits[k] = draw_edit(&scenario->map, &random);
    if (kind->result == RESULT_STATE)
        return draw_crowd(scenario, &random);
    draw_rows(scenario, &random);
    return true;
}

bool scenario_copy(struct scenario *copy, const struct scenario *scenario)
{
    *copy = *scenario;
    copy->map.pixels = copy->sprite.pixels = NULL;
    copy->rows = malloc(SCENARIO_MAX_ROWS * sizeof *copy->rows);
    if (!copy->rows)
        return false;
    memcpy(copy->rows, scenario->rows, scenario->count * sizeof *copy->rows);
    return canvas_copy(&copy->map, &scenario->map) && canvas_copy(&copy->sprite, &scenario->sprite);
}

void scenario_free(struct scenario *scenario)
{
    free(scenario->map.pixels);
    free(scenario->sprite.pixels);
    free(scenario->rows);
}

hm_job scenario_job(const struct scenario *scenario)
{
    hm_job job = scenario->job;
    job.map = canvas_picture(&scenario->map);
    job.sprite = canvas_picture(&scenario->sprite);
    job.target_x = scenario->target_x;
    job.target_y = scenario->target_y;
    return job;
}
