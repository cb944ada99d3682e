/* Chooses a case's setting, size and edits. */
#include "engines/checker/scenario.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engines/checker/check.h"

#define LONGEST_TAIL 49      /* rows: three of the widest vectors, and one more */
#define LONGEST_MARCH 100000 /* samples in one row */

const struct kind *scenario_kind(uint64_t number)
{
    return kinds[number % kind_count];
}

const struct column *scenario_columns(const struct scenario *scenario, size_t *count)
{
    const struct kind *kind = scenario->kind;
    *count = kind->input_count ? kind->input_count : 2;
    return kind->input_count ? kind->inputs : kind->answers;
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
    job->method = random_below(random, 5) < 2 ? scenario->kind->other.id : HM_METHOD_EXACT;
    job->samples = ONE_OF(random, samples);
    if (one_in(random, 24))
        job->samples = one_in(random, 4) ? HM_MAX_SAMPLES : whole_between(random, 1, 400);
    job->step = ONE_OF(random, steps);
    job->reach = draw_reach(random);
    if (job->method == HM_METHOD_EXACT && random_below(random, 2) == 0)
        job->reach = INFINITY;
    if (kind_takes(scenario->kind, job->method, TAKES_STEP)) {
        float directions =
            kind_takes(scenario->kind, job->method, TAKES_SAMPLES) ? (float)job->samples : 1;
        job->reach = fminf(job->reach, LONGEST_MARCH * job->step / directions);
    }
}

/* Roughly how many pixels the classic loop looks at for one row. */
static double row_cost(const struct scenario *scenario, const hm_job *job)
{
    double directions = kind_takes(scenario->kind, job->method, TAKES_SAMPLES) ? job->samples : 1;
    if (kind_takes(scenario->kind, job->method, TAKES_STEP))
        return directions * (30 + 2 * job->reach / job->step);
    if (kind_takes(scenario->kind, job->method, TAKES_SAMPLES))
        return 30 * directions;
    return scenario->kind->classic_cost ? scenario->kind->classic_cost(job) : 1;
}

static size_t draw_count(const struct scenario *scenario, struct random *random)
{
    if (canvas_area(&scenario->map) < 20000 && one_in(random, 5))
        return random_below(random, LONGEST_TAIL + 1);
    hm_job job = scenario_job(scenario);
    double most =
        fmax(LONGEST_TAIL, fmin(SCENARIO_MAX_ROWS, SCENARIO_WORK / row_cost(scenario, &job)));
    if (!scenario->kind->workload->row_by_row && !one_in(random, 8))
        most = 400;
    return (size_t)whole_between(random, (int32_t)most / 2, (int32_t)most);
}

static struct planned_edit draw_edit(const struct canvas *map, struct random *random)
{
    static const hm_edit_shape shapes[] = {HM_EDIT_BOX, HM_EDIT_BOX, HM_EDIT_DISC, HM_EDIT_PICTURE};
    hm_edit edit = {.shape = ONE_OF(random, shapes)};
    edit.fill = one_in(random, 2) ? HM_SOLID : HM_FREE;
    int32_t size = one_in(random, 4) ? 300 : 20, margin = one_in(random, 4) ? size : 0;
    edit.box.x = whole_between(random, -margin, map->width - 1 + margin / 4);
    edit.box.y = whole_between(random, -margin, map->height - 1 + margin / 4);
    edit.box.width = whole_between(random, 0, size);
    edit.box.height = whole_between(random, 0, size);
    if (one_in(random, 2))
        edit.box.width = edit.box.height = 1;
    /* In quarters, so that no rounding can decide which pixels a disc holds. */
    edit.x = (float)edit.box.x + (float)random_below(random, 4) / 4;
    edit.y = (float)edit.box.y + (float)random_below(random, 4) / 4;
    edit.r = (float)whole_between(random, 0, 2 * size) / 4;
    return (struct planned_edit){edit, one_in(random, 2)};
}

void scenario_make(struct scenario *scenario, uint64_t seed, uint64_t number)
{
    /* Seeded by the kind's name, so that a new kind leaves the cases of the others as they are. */
    const struct kind *kind = scenario_kind(number);
    struct random random = {seed};
    for (const char *letter = kind->name; *letter; letter++)
        random.state = random_bits(&random) ^ (uint64_t)*letter ^ kind->input_count << 8;
    random.state = random_bits(&random) ^ number / kind_count;
    random.state = random_bits(&random);
    *scenario = (struct scenario){.kind = kind, .layout = random_bits(&random)};
    scenario->job =
        (hm_job){sizeof(hm_job), kind->name, kind_shape(kind), .cell = 1, .directions = 4};
    scenario->rows = allocate(SCENARIO_MAX_ROWS, sizeof *scenario->rows);
    scenario->sprite = draw_sprite(&random);
    scenario->map = kind->needs & NEEDS_MAP ? draw_map(&random) : canvas_create(1, 1);
    draw_setting(scenario, &random);
    scenario->count = draw_count(scenario, &random);
    if (kind->needs & NEEDS_MAP && one_in(&random, 4))
        scenario->edit_count = (size_t)whole_between(&random, 1, SCENARIO_MAX_EDITS);
    for (size_t k = 0; k < scenario->edit_count; k++)
        scenario->edits[k] = draw_edit(&scenario->map, &random);
    checks_of(kind)->draw(scenario, &random);
    size_t room = GUARD_MAX_ANSWERS / kind_width(kind, &scenario->job);
    scenario->count = scenario->count < room ? scenario->count : room;
}

static void *duplicate(const void *bytes, size_t size)
{
    return memcpy(allocate(size, 1), bytes, size);
}

struct scenario scenario_copy(const struct scenario *scenario)
{
    struct scenario copy = *scenario;
    copy.rows = duplicate(scenario->rows, scenario->count * sizeof *copy.rows);
    copy.map.pixels = duplicate(scenario->map.pixels, canvas_area(&scenario->map));
    copy.sprite.pixels = duplicate(scenario->sprite.pixels, canvas_area(&scenario->sprite));
    return copy;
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
    if (scenario->has_platforms)
        job.platforms = job.sprite;
    job.target_x = scenario->target_x;
    job.target_y = scenario->target_y;
    return job;
}
