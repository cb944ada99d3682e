/* Proves that verify can fail: each engine here is the classic one with a single flaw. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "engines/engine.h"
#include "run/verify/verify.h"
#include "workloads/queries/classic_bodies.h"
#undef fail /* cmocka has its own */
#include <cmocka.h>

struct flawed {
    hm_job job;
    struct terrain terrain;
    void *classic;
};

struct flaw {
    const char *name, *kind;
    hm_method method;
    const char *complaint;
    void (*misread)(hm_job *job);                          /* changes the job, or */
    void (*spoil)(const struct flawed *, hm_batch *batch); /* changes the batch's answers, or */
    double (*answer)(const struct flawed *, const float *row, double right); /* changes one */
    void (*answers)(const struct flawed *, const float *row,
                    float *answers); /* or a row's floats */
};

static const struct flaw *flaw;
static const char *folder;

static void change_floats(const struct flawed *flawed, const float *row, size_t count,
                          hm_batch *batch, size_t i)
{
    float answers[KIND_MAX_ANSWERS] = {0};
    for (size_t c = 0; c < count; c++)
        answers[c] = ((float *)batch->answer[c])[i];
    flaw->answers(flawed, row, answers);
    for (size_t c = 0; c < count; c++)
        ((float *)batch->answer[c])[i] = answers[c] + 0.0f;
}

static void change_answers(const struct flawed *flawed, hm_batch *batch)
{
    const struct kind *kind = kind_find(flawed->job.kind, flawed->job.shape);
    uint8_t *hit = batch->answer[0];
    float *distance = batch->answer[0];
    for (size_t i = 0; i < batch->count; i++) {
        float row[KIND_MAX_INPUTS] = {0};
        for (size_t c = 0; c < kind->input_count; c++)
            row[c] = batch->input[c][i];
        if (kind_row_fault(kind, &flawed->job, row))
            continue;
        if (flaw->answers)
            change_floats(flawed, row, kind->answer_count, batch, i);
        else if (kind->answers[0].role == COLUMN_HIT)
            hit[i] = flaw->answer(flawed, row, hit[i]) != 0;
        else
            distance[i] = (float)flaw->answer(flawed, row, distance[i]);
    }
}

static hm_status prepare(const hm_job *job, void **state)
{
    if (strcmp(job->kind, flaw->kind) != 0 || job->method != flaw->method)
        return HM_UNSUPPORTED;
    struct flawed *flawed = malloc(sizeof *flawed);
    if (!flawed)
        return HM_NO_MEMORY;
    *flawed = (struct flawed){*job, terrain_of(job->map, job->outside), NULL};
    if (flaw->misread)
        flaw->misread(&flawed->job);
    hm_status status = classic_engine.prepare(&flawed->job, &flawed->classic);
    if (status == HM_OK)
        *state = flawed;
    else
        free(flawed);
    return status;
}

static hm_status run(void *state, hm_batch *batch)
{
    struct flawed *flawed = state;
    hm_status status = classic_engine.run(flawed->classic, batch);
    if (flaw->spoil)
        flaw->spoil(flawed, batch);
    if (flaw->answer || flaw->answers)
        change_answers(flawed, batch);
    return status;
}

static void release(void *state)
{
    classic_engine.release(((struct flawed *)state)->classic);
    free(state);
}

static const hm_plugin flawed_engine = {HM_PLUGIN_VERSION, "flawed", prepare, run,
                                        .release = release};

#define ANSWER(name, expression)                                                    \
    static double name(const struct flawed *flawed, const float *row, double right) \
    {                                                                               \
        const struct terrain *map = &flawed->terrain;                               \
        double x = row[0], y = row[1], reach = flawed->job.reach;                   \
        (void)map, (void)x, (void)y, (void)reach, (void)right;                      \
        return (expression);                                                        \
    }

ANSWER(truncates, terrain_pixel(map, (int)x, (int)y))
ANSWER(counts_touching, hypot(x - row[3], y - row[4]) <= row[2] + row[5])
ANSWER(ignores_touching, (right != 0 && x + row[2] != row[4]))
ANSWER(is_a_hair_wide, classic_circle(map, x, y, row[2] * (1 + 0x1p-12)))
ANSWER(drifts, (right < reach ? right * (1 - 0x1p-14) : right))
ANSWER(gives_up_past_62, (right > 62 && right < 63 ? reach : right))
ANSWER(signs_zero, (right == 0 ? -0.0 : right))
ANSWER(skips_a_step, fmin(reach, right == 3 ? 4 + flawed->job.step : right))
ANSWER(skips_to_the_next_wall,
       (right != 3 ? right
                   : classic_march_along(map, &(struct march){1, flawed->job.step, reach}, x, y,
                                         unit_vector(row[2], row[3]), 0, 3 + flawed->job.step)))
ANSWER(leaves_no_clearance, fabs(classic_contact(map, x, y, row[2], row[3], row[4], reach)))
ANSWER(stops_early, (right < reach ? fmax(0, right - 0.01) : right))

/* On the lattice the tie rules would catch these two, so they keep off it. */
static bool off_lattice(const float *row)
{
    return 4 * row[0] != floorf(4 * row[0]);
}

static double leaks_at_corners(const struct flawed *flawed, const float *row, double right)
{
    struct vector way = unit_vector(row[2], row[3]);
    double x = row[0] + (right + 1e-3) * way.x, y = row[1] + (right + 1e-3) * way.y;
    double reach = flawed->job.reach;
    if (!off_lattice(row) || right == 0 || terrain_point(&flawed->terrain, x, y))
        return right;
    return fmin(reach, right + 1e-3 + classic_ray(&flawed->terrain, x, y, row[2], row[3], reach));
}

static double sticks(const struct flawed *flawed, const float *row, double right)
{
    double skin = 0x1p-20 * (fmaxf(fabsf(row[0]), fabsf(row[1])) + row[2]);
    bool touches = classic_circle(&flawed->terrain, row[0], row[1], row[2] + skin);
    return off_lattice(row) && touches ? 0 : right;
}

/* It looks along all of the line but its last hundredth of a pixel. */
static double stops_before_the_far_end(const struct flawed *flawed, const float *row, double right)
{
    double dx = row[2] - row[0], dy = row[3] - row[1], reach = hypot(dx, dy) - 0.01;
    if (!off_lattice(row) || dy <= 0 || reach <= 0 || reach > 1000)
        return right;
    return classic_ray(&flawed->terrain, row[0], row[1], dx, dy, reach) < reach;
}

static double tests_only_the_edges(const struct flawed *flawed, const float *row, double right)
{
    struct posed_polygon polygon;
    pose_polygon(&flawed->job, row, &polygon);
    for (int k = 0; k < polygon.count; k++) {
        struct posed_polygon edge = {
            2, {polygon.corners[k], polygon.corners[k + 1], polygon.corners[k]}};
        if (classic_footprint(&flawed->terrain, &edge, 0.01))
            return right;
    }
    return 0;
}

static double pads_the_footprint(const struct flawed *flawed, const float *row, double right)
{
    struct posed_polygon polygon;
    pose_polygon(&flawed->job, row, &polygon);
    return off_lattice(row) ? classic_footprint(&flawed->terrain, &polygon, 0.002) : right;
}

static double measures_from_the_corners(const struct flawed *flawed, const float *row, double right)
{
    struct posed_polygon polygon;
    pose_polygon(&flawed->job, row, &polygon);
    double least = flawed->job.reach;
    for (int k = 0; k < polygon.count; k++)
        least = classic_nearest(&flawed->terrain, polygon.corners[k].x, polygon.corners[k].y, least,
                                &(struct vector){0});
    return right > 0 ? least : 0;
}

static bool an_end_hits(const struct flawed *flawed, const float *row, double margin)
{
    struct posed_polygon from, to;
    pose_polygon(&flawed->job, row, &from);
    pose_polygon(&flawed->job, row + 3, &to);
    return classic_footprint(&flawed->terrain, &from, margin) ||
           classic_footprint(&flawed->terrain, &to, margin);
}

static double tests_only_the_ends(const struct flawed *flawed, const float *row, double right)
{
    return right != 0 && an_end_hits(flawed, row, 0.01);
}

static double keeps_a_tenth_clear(const struct flawed *flawed, const float *row, double right)
{
    return right != 0 || an_end_hits(flawed, row, 0.1);
}

static bool box_is_sunk(const struct flawed *flawed, const float *row)
{
    return classic_box_hits(&flawed->terrain,
                            (struct body_box){{row[0], row[1]}, {row[2], row[3]}});
}

#define ANSWERS_IF(name, condition, change)                                         \
    static void name(const struct flawed *flawed, const float *row, float *answers) \
    {                                                                               \
        (void)flawed, (void)row;                                                    \
        if (condition)                                                              \
            (change);                                                               \
    }

ANSWERS_IF(points_inward, off_lattice(row) && answers[0] < 0, (answers[1] *= -1, answers[2] *= -1))
ANSWERS_IF(is_shallow, answers[0] < -1, answers[0] += 0.002f)
ANSWERS_IF(overshoots,
           off_lattice(row) && answers[1] == row[1] && answers[0] > row[0] &&
               !classic_circle(&flawed->terrain, answers[0] + 0.02f, row[1], row[2]),
           answers[0] += 0.02f)
ANSWERS_IF(gives_up_when_buried, terrain_point(&flawed->terrain, row[0], row[1]),
           answers[0] = answers[1] = NAN)
ANSWERS_IF(names_the_floor, answers[2] != 0 && flawed->job.slides == 0,
           (answers[2] = 0, answers[3] = -1))
ANSWERS_IF(hides_its_contact, off_lattice(row), answers[2] = answers[3] = 0)
ANSWERS_IF(stops_a_hair_short,
           off_lattice(row) && answers[2] < 0 && answers[0] > row[0] + 1 &&
               !box_is_sunk(flawed, row),
           answers[0] -= 0.002f)

static void leaves_out_the_rim(const struct flawed *flawed, const float *row, float *answers)
{
    float r = row[2] * (off_lattice(row) ? 0.999f : 1);
    hm_batch one = {
        .count = 1, .input = {&row[0], &row[1], &r}, .answer = {&answers[0], &answers[1]}};
    classic_engine.run(flawed->classic, &one);
}

/* It looks only at where the move would end, and claims a contact to explain it. */
static void tunnels(const struct flawed *flawed, const float *row, float *answers)
{
    float x = row[0] + 0.9f * row[3], y = row[1] + 0.9f * row[4];
    bool was_stopped =
        hypotf(answers[0] - row[0], answers[1] - row[1]) < 0.1f * hypotf(row[3], row[4]);
    if (was_stopped && flawed->job.slides == 1 &&
        !classic_circle(&flawed->terrain, row[0], row[1], row[2]) &&
        !classic_circle(&flawed->terrain, x, y, row[2])) {
        answers[0] = x;
        answers[1] = y;
    }
}

static void move_from(const struct flawed *flawed, struct vector at, const float *row, int slides,
                      float *answers)
{
    struct moved moved = classic_move(&flawed->terrain, at, row[2], (struct vector){row[3], row[4]},
                                      slides, flawed->job.reach);
    answers[0] = (float)moved.end.x;
    answers[1] = (float)moved.end.y;
    answers[2] = (float)moved.normal.x;
    answers[3] = (float)moved.normal.y;
}

/* It frees a circle as `push` does, wherever that leads. */
static void teleports(const struct flawed *flawed, const float *row, float *answers)
{
    struct vector from = {row[0], row[1]};
    struct vector at =
        classic_push(&flawed->terrain, from, row[2], lesser(2 * row[2], flawed->job.reach));
    if (!isnan(at.x) && !terrain_point(&flawed->terrain, from.x, from.y))
        move_from(flawed, at, row, flawed->job.slides, answers);
}

ANSWERS_IF(never_slides, row[3] != 0 && row[4] != 0,
           move_from(flawed, (struct vector){row[0], row[1]}, row, 0, answers))

static void stay(const float *row, float *answers)
{
    answers[0] = row[0];
    answers[1] = row[1];
    answers[2] = answers[3] = 0;
}

ANSWERS_IF(digs_itself_out,
           terrain_point(&flawed->terrain, row[0], row[1]) &&
               classic_depth(&flawed->terrain, row[0], row[1], 1, &(struct vector){0}) > 0.1,
           answers[0] += 2)
ANSWERS_IF(freezes_when_too_wide, classic_circle(&flawed->terrain, answers[0], answers[1], row[2]),
           stay(row, answers))
ANSWERS_IF(hangs_at_doors,
           row[4] == 0 && row[2] == roundf(row[2]) && fabsf(answers[3]) > 0.999f &&
               answers[2] != 0 && answers[1] == roundf(answers[1]) && flawed->job.slides > 1,
           (answers[0] = row[0], answers[1] = row[1]))
ANSWERS_IF(freezes_in_a_wall, off_lattice(row) && box_is_sunk(flawed, row), stay(row, answers))

/* A box on a floor is stopped by the next pixel of that floor. */
static void snags_on_seams(const struct flawed *flawed, const float *row, float *answers)
{
    float seam = ceilf(row[0] + row[2]) - row[2];
    if (off_lattice(row) && answers[3] != 0 && answers[1] == row[1] && answers[0] > seam + 1 &&
        !box_is_sunk(flawed, row)) {
        answers[0] = seam;
        answers[2] = -1;
    }
    (void)flawed;
}

static void climbs_higher(hm_job *job)
{
    job->climb += job->climb < HM_MAX_CLIMB;
}

static void forgets_the_platforms(hm_job *job)
{
    job->platforms = (hm_picture){0};
}

/* It leaves the ground on its way down a slope. */
static void bounces_downhill(const struct flawed *flawed, const float *row, float *answers)
{
    if (off_lattice(row) && row[5] > 0 && answers[1] > row[1] + row[5] + 0.5f &&
        !box_is_sunk(flawed, row)) {
        answers[1] = row[1];
        answers[3] = 0;
    }
}

static void loses_a_point(hm_job *job)
{
    job->points.count -= job->points.count > 1;
}

static void narrows_the_fan(hm_job *job)
{
    job->fov *= 0.9999f;
}

static void loses_a_sample(hm_job *job)
{
    job->samples -= job->samples > 1;
}

static void strides(hm_job *job)
{
    job->step *= 1.01f;
}

static void forgets_the_outside(hm_job *job)
{
    job->outside = HM_FREE;
}

static void cuts_corners(hm_job *job)
{
    job->corners = HM_CORNERS_ALLOW;
}

static void squeezes_through(hm_job *job)
{
    job->clearance *= 0.9f;
}

static void draws_evenly(hm_job *job)
{
    job->policy = job->policy == HM_POLICY_RANDOM ? HM_POLICY_UNIFORM : job->policy;
}

static void shares_cells(hm_job *job)
{
    job->exclusive = 0;
}

static void never_yields(hm_job *job)
{
    if (job->policy >= HM_POLICY_CHASE) {
        job->conflicts = HM_CONFLICTS_PASS;
        job->exclusive = 0;
    }
}

static void forgets_its_targets(hm_job *job)
{
    job->targets = 0;
}

static void reads_past_the_end(const struct flawed *flawed, hm_batch *batch)
{
    (void)flawed;
    (void)((const volatile float *)batch->input[0])[batch->count];
}

static void writes_past_the_end(const struct flawed *flawed, hm_batch *batch)
{
    (void)flawed;
    ((uint8_t *)batch->answer[0])[batch->count] = 0;
}

static void botches_a_tail(const struct flawed *flawed, hm_batch *batch)
{
    (void)flawed;
    if (batch->count == 47)
        ((uint8_t *)batch->answer[0])[46] = 0;
}

static void hits_on_nan(const struct flawed *flawed, hm_batch *batch)
{
    (void)flawed;
    for (size_t i = 0; i < batch->count; i++)
        ((uint8_t *)batch->answer[0])[i] |= isnan(batch->input[0][i]) != 0;
}

static void mirrors_ties(const struct flawed *flawed, hm_batch *batch)
{
    float *nx = batch->answer[1], *ny = batch->answer[2];
    for (size_t i = 0; i < batch->count; i++) {
        float mirrored = 2 * batch->input[0][i] - nx[i];
        if (fabsf(mirrored) < 200 && terrain_point(&flawed->terrain, mirrored, ny[i]))
            nx[i] = mirrored + 0.0f;
    }
}

static void repeats_a_pair(const struct flawed *flawed, hm_batch *batch)
{
    (void)flawed;
    uint32_t *i = batch->answer[0], *j = batch->answer[1];
    if (batch->found > 1 && batch->found <= batch->capacity) {
        i[0] = i[1];
        j[0] = j[1];
    }
}

static void shrinks_circles(const struct flawed *flawed, hm_batch *batch)
{
    float *radii = calloc(batch->count + 1, sizeof *radii);
    hm_batch smaller = *batch;
    for (size_t i = 0; radii && i < batch->count; i++)
        radii[i] = batch->input[2][i] * (fabsf(batch->input[2][i] - 4) < 3 ? 0.99f : 1);
    smaller.input[2] = radii;
    if (radii && batch->found <= batch->capacity)
        classic_engine.run(flawed->classic, &smaller);
    free(radii);
}

static struct flaw flaws[] = {
    {"truncates", "point", .complaint = "it gave", .answer = truncates},
    {"reads past the end", "point", .complaint = "beyond the end", .spoil = reads_past_the_end},
    {"writes past the end", "point", .complaint = "beyond the end", .spoil = writes_past_the_end},
    {"botches a tail", "point", .complaint = "FAILED: point", .spoil = botches_a_tail},
    {"hits on NaN", "circle", .complaint = "an invalid row", .spoil = hits_on_nan},
    {"counts touching", "circle-pair", .complaint = "a false hit", .answer = counts_touching},
    {"ignores touching", "box-pair", .complaint = "no rounding", .answer = ignores_touching},
    {"is a hair wide", "circle", .complaint = "it gave 1", .answer = is_a_hair_wide},
    {"loses a sample", "circle", HM_METHOD_RING, " hit:", .misread = loses_a_sample},
    {"drifts", "distance", .complaint = "no wall that near", .answer = drifts},
    {"gives up past 62", "distance", .complaint = "a nearer wall", .answer = gives_up_past_62},
    {"signs zero", "distance", .complaint = "+0", .answer = signs_zero},
    {"skips a step", "distance", HM_METHOD_MARCH, "past a solid sample", .answer = skips_a_step},
    {"skips a ray's step", "ray", HM_METHOD_MARCH, "past a solid sample",
     .answer = skips_to_the_next_wall},
    {"leaks at corners", "ray", .complaint = "through a wall", .answer = leaks_at_corners},
    {"leaves no clearance", "cast", .complaint = "lands in a wall", .answer = leaves_no_clearance},
    {"stops early", "cast", .complaint = "the circle st", .answer = stops_early},
    {"sticks", "cast", .complaint = "sticks", .answer = sticks},
    {"mirrors ties", "nearest", .complaint = "no rounding", .spoil = mirrors_ties},
    {"forgets the outside", "overlap", .complaint = "too few", .misread = forgets_the_outside},
    {"stops before the far end", "sight", .complaint = "a missed hit",
     .answer = stops_before_the_far_end},
    {"strides", "sight", HM_METHOD_MARCH, " hit:", .misread = strides},
    {"strides in substeps", "cast", HM_METHOD_SUBSTEP, "sample", .misread = strides},
    {"narrows the fan", "scan", .complaint = "the ray ", .misread = narrows_the_fan},
    {"narrows the marched fan", "scan", HM_METHOD_MARCH, "sample", .misread = narrows_the_fan},
    {"tests only the edges", "footprint", .complaint = "it gave 0", .answer = tests_only_the_edges},
    {"pads the footprint", "footprint", .complaint = "a false hit", .answer = pads_the_footprint},
    {"strides round the outline", "footprint", HM_METHOD_OUTLINE, "it gave", .misread = strides},
    {"measures from the corners", "footprint-distance", .complaint = "a nearer wall",
     .answer = measures_from_the_corners},
    {"tests only the ends", "motion", .complaint = "a missed hit", .answer = tests_only_the_ends},
    {"keeps a tenth clear", "motion", .complaint = "a false hit", .answer = keeps_a_tenth_clear},
    {"takes no substeps", "motion", HM_METHOD_SUBSTEP, "a missed hit",
     .answer = tests_only_the_ends},
    {"points inward", "signed", .complaint = "(gx, gy)", .answers = points_inward},
    {"is shallow", "signed", .complaint = "not at that distance", .answers = is_shallow},
    {"leaves out the rim", "normal", .complaint = "do not lie that way",
     .answers = leaves_out_the_rim},
    {"overshoots", "push", .complaint = "nearer", .answers = overshoots},
    {"gives up when buried", "push", .complaint = "a free place", .answers = gives_up_when_buried},
    {"never slides", "move", .complaint = "did not slide", .answers = never_slides},
    {"names the floor", "move", .complaint = "normal", .answers = names_the_floor},
    {"hides its contact", "move", .complaint = "no wall stopped it", .answers = hides_its_contact},
    {"tunnels", "move", .complaint = "through a wall", .answers = tunnels},
    {"teleports", "move", .complaint = "through a wall", .answers = teleports},
    {"digs itself out", "move", .complaint = "must stay", .answers = digs_itself_out},
    {"freezes when too wide", "move", .complaint = "no wall stopped it",
     .answers = freezes_when_too_wide},
    {"hangs at doors", "move", .complaint = "hangs", .answers = hangs_at_doors},
    {"freezes in a wall", "box-move", .complaint = "FAILED: box-move",
     .answers = freezes_in_a_wall},
    {"climbs too high", "walk", .complaint = "FAILED: walk", .misread = climbs_higher},
    {"falls through platforms", "walk", .complaint = "--platforms",
     .misread = forgets_the_platforms},
    {"bounces downhill", "walk", .complaint = "FAILED: walk", .answers = bounces_downhill},
    {"loses a hot spot", "footprint", HM_METHOD_POINTS, "--points", .misread = loses_a_point},
    {"snags on seams", "box-move", .complaint = "no wall faces it", .answers = snags_on_seams},
    {"stops a hair short", "box-move", .complaint = "no wall faces it",
     .answers = stops_a_hair_short},
    {"repeats a pair", "contacts", .complaint = "listed twice", .spoil = repeats_a_pair},
    {"shrinks circles", "contacts", .complaint = "the pair", .spoil = shrinks_circles},
    {"cuts corners", "agents", .complaint = "does not allow", .misread = cuts_corners},
    {"squeezes through", "agents", .complaint = "FAILED: agents", .misread = squeezes_through},
    {"shares cells", "agents", .complaint = "does not allow", .misread = shares_cells},
    {"draws evenly", "agents", .complaint = "policy's odds", .misread = draws_evenly},
    {"never yields", "crowd", .complaint = "another agent", .misread = never_yields},
    {"cuts corners in a crowd", "crowd", .complaint = "do not allow", .misread = cuts_corners},
    {"forgets its targets", "crowd", .complaint = "nothing hindered",
     .misread = forgets_its_targets},
};

static char printed[1 << 16];

static enum verify_result check(const hm_plugin *plugin, const char *kind, uint64_t cases)
{
    struct verify_options options = {.seed = 1, .cases = cases, .kind = kind, .plugin = plugin};
    options.plugin_path = "my plug-in's.so";
    options.program = "hitmask";
    options.folder = folder;
    FILE *out = fmemopen(printed, sizeof printed, "w");
    struct error error;
    enum verify_result result = verify(&options, out, &error);
    fclose(out);
    return result;
}

static void expect_printed(const char *text)
{
    if (!strstr(printed, text))
        fail_msg("\"%s\" is not in:\n%s", text, printed);
}

static void is_caught(void **state)
{
    flaw = *state;
    const char *kind = kind_of_job(&(hm_job){.kind = flaw->kind})->name;
    assert_int_equal(check(&flawed_engine, kind, 1000), VERIFY_FAILED);
    expect_printed(flaw->complaint);
}

static void a_failure_is_shrunk_and_quoted(void **unused)
{
    (void)unused;
    flaw = &flaws[0];
    assert_int_equal(check(&flawed_engine, "point", 100), VERIFY_FAILED);
    expect_printed("Map, 1 x 1:\n");
    expect_printed("Row:\n  x,y\n");
    expect_printed("hitmask verify --plugin 'my plug-in'\\''s.so' --seed 1 --first-case ");
}

static hm_status ignore_discs(void *state, const hm_edit *edit)
{
    return edit->shape == HM_EDIT_DISC ? HM_OK : classic_engine.edit(state, edit);
}

static void a_plug_ins_edits_are_checked(void **unused)
{
    (void)unused;
    hm_plugin forgetful = classic_engine;
    forgetful.edit = ignore_discs;
    assert_int_equal(check(&forgetful, "point", 200), VERIFY_FAILED);
    expect_printed("after edits");
}

static void checking_nothing_is_no_pass(void **unused)
{
    (void)unused;
    flaw = &flaws[0];
    assert_int_equal(check(&flawed_engine, "ray", 20), VERIFY_NOT_RUN);
}

static void classic_keeps_every_promise(void **unused)
{
    (void)unused;
    if (check(&classic_engine, NULL, 300) != VERIFY_PASSED)
        fail_msg("%s", printed);
}

static void the_plain_loops_keep_the_rounding_rule(void **unused)
{
    (void)unused;
    static const char *const sampled[] = {"cast", "scan", "footprint", "motion"};
    for (size_t k = 0; k < sizeof sampled / sizeof *sampled; k++)
        if (check(&plain_engine, sampled[k], 40) != VERIFY_PASSED)
            fail_msg("%s", printed);
}

#define FLAWS (sizeof flaws / sizeof *flaws)

int main(int count, char **arguments)
{
    folder = count > 1 ? arguments[1] : NULL;
    struct CMUnitTest tests[5 + FLAWS] = {
        cmocka_unit_test(a_failure_is_shrunk_and_quoted),
        cmocka_unit_test(a_plug_ins_edits_are_checked),
        cmocka_unit_test(the_plain_loops_keep_the_rounding_rule),
        cmocka_unit_test(checking_nothing_is_no_pass),
        cmocka_unit_test(classic_keeps_every_promise),
    };
    for (size_t k = 0; k < FLAWS; k++)
        tests[5 + k] = (struct CMUnitTest){flaws[k].name, is_caught, .initial_state = &flaws[k]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
