/* Makes a failing case smaller, one change at a time, keeping each change that still fails. */
#include <math.h>
#include <string.h>

#include "run/verify/verify.h"

/* Counted in pixels and not in seconds, so that a case always shrinks to the same one. */
#define BUDGET 4e8
#define COST_OF_TRY 5e4
#define COST_OF_ROW 300.0

struct shrinker {
    struct checker *checker;
    struct scenario *best;
    struct scenario next;
    double spent;
    bool improved;
};

/* A copy of the best scenario to change, or NULL when it is time to stop. */
static struct scenario *draft(struct shrinker *shrinker)
{
    scenario_free(&shrinker->next);
    shrinker->next = scenario_copy(shrinker->best);
    shrinker->spent += (double)canvas_area(&shrinker->best->map) / 16;
    return shrinker->spent < BUDGET ? &shrinker->next : NULL;
}

/* Keeps the draft if it fails too. */
static bool keep(struct shrinker *shrinker)
{
    struct scenario *next = &shrinker->next, best = *shrinker->best;
    shrinker->spent +=
        COST_OF_TRY + (double)canvas_area(&next->map) + COST_OF_ROW * (double)next->count;
    if (check_scenario(shrinker->checker, next) != CHECK_WRONG)
        return false;
    *shrinker->best = *next;
    *next = best;
    shrinker->improved = true;
    return true;
}

static bool drop_rows(struct shrinker *shrinker, size_t first, size_t count)
{
    struct scenario *next = draft(shrinker);
    if (!next)
        return false;
    count = count < next->count - first ? count : next->count - first;
    next->count -= count;
    memmove(next->rows + first, next->rows + first + count,
            (next->count - first) * sizeof *next->rows);
    return keep(shrinker);
}

static void shrink_rows(struct shrinker *shrinker)
{
    const struct scenario *best = shrinker->best;
    for (size_t length = best->count / 2; length > 0; length /= 2) {
        /* A fault that needs many rows is not worth a try for each. */
        if (best->count > 64 * length)
            return;
        for (size_t first = 0; first < best->count && best->count > length;)
            first += drop_rows(shrinker, first, length) ? 0 : length;
    }
}

static void shrink_edits(struct shrinker *shrinker)
{
    for (size_t k = shrinker->best->edit_count; k-- > 0;) {
        struct scenario *next = draft(shrinker);
        if (!next)
            return;
        next->edit_count--;
        memmove(next->edits + k, next->edits + k + 1, (next->edit_count - k) * sizeof *next->edits);
        keep(shrinker);
    }
}

/* Moves everything that lies on the map, which has lost this many columns and rows. */
static void shift(struct scenario *scenario, int32_t left, int32_t top)
{
    int32_t columns = left / scenario->job.cell, rows = top / scenario->job.cell;
    size_t count;
    const struct column *layout = scenario_columns(scenario, &count);
    for (size_t i = 0; i < scenario->count; i++)
        columns_shift(layout, count, (float)-columns, (float)-rows, scenario->rows[i].value);
    for (size_t k = 0; k < scenario->job.targets; k++) {
        scenario->target_x[k] -= columns;
        scenario->target_y[k] -= rows;
    }
    for (size_t k = 0; k < scenario->edit_count; k++) {
        scenario->edits[k].edit.box.x -= left;
        scenario->edits[k].edit.box.y -= top;
        scenario->edits[k].edit.x -= (float)left;
        scenario->edits[k].edit.y -= (float)top;
    }
}

static struct canvas *canvas_of(struct scenario *scenario, bool sprite)
{
    return sprite ? &scenario->sprite : &scenario->map;
}

static bool drop_refused_rows(struct scenario *scenario)
{
    const struct workload_checks *checks = checks_of(scenario->kind);
    return checks->drop_refused_rows && checks->drop_refused_rows(scenario);
}

enum side { RIGHT, BOTTOM, LEFT, TOP };

static bool crop(struct shrinker *shrinker, bool sprite, enum side side, int32_t amount)
{
    const struct canvas *old = canvas_of(shrinker->best, sprite);
    bool across = side == RIGHT || side == LEFT;
    struct scenario *next = amount < (across ? old->width : old->height) ? draft(shrinker) : NULL;
    if (!next)
        return false;
    int32_t left = side == LEFT ? amount : 0, top = side == TOP ? amount : 0;
    for (int k = 0; k < 2; k++) {
        if (k != sprite && !next->has_platforms)
            continue;
        struct canvas *canvas = canvas_of(next, k);
        *(across ? &canvas->width : &canvas->height) -= amount;
        for (int32_t y = 0; y < canvas->height; y++)
            memcpy(canvas->pixels + y * canvas->width,
                   canvas_of(shrinker->best, k)->pixels + (y + top) * old->width + left,
                   (size_t)canvas->width);
    }
    if (!sprite || next->has_platforms)
        shift(next, left, top);
    drop_refused_rows(next);
    return keep(shrinker);
}

/* Clears the box, or failing that, as much of each half as it can. */
static void clear(struct shrinker *shrinker, bool sprite, hm_box box)
{
    struct scenario *next = draft(shrinker);
    if (!next || !canvas_fill(canvas_of(next, sprite), box, 0) || keep(shrinker) ||
        box.width * box.height == 1)
        return;
    hm_box first = box, second;
    if (box.width > box.height) {
        first.width /= 2;
        second = (hm_box){box.x + first.width, box.y, box.width - first.width, box.height};
    } else {
        first.height /= 2;
        second = (hm_box){box.x, box.y + first.height, box.width, box.height - first.height};
    }
    clear(shrinker, sprite, first);
    clear(shrinker, sprite, second);
}

static void shrink_canvas(struct shrinker *shrinker, bool sprite)
{
    for (int32_t amount = HM_MAX_SIDE / 2; amount > 0; amount /= 2)
        for (enum side side = RIGHT; side <= TOP; side++)
            crop(shrinker, sprite, side, amount);
    const struct canvas *canvas = canvas_of(shrinker->best, sprite);
    clear(shrinker, sprite, (hm_box){0, 0, canvas->width, canvas->height});
}

/* Gives each number of a row as few binary digits as will do. */
static void round_row(struct shrinker *shrinker, size_t i)
{
    for (size_t c = 0; c < shrinker->best->kind->input_count; c++) {
        float value = shrinker->best->rows[i].value[c];
        for (int digits = 0; digits <= 6; digits += 2) {
            float rounded = ldexpf(roundf(ldexpf(value, digits)), -digits);
            struct scenario *next = isfinite(rounded) && rounded != value ? draft(shrinker) : NULL;
            if (!next)
                break;
            next->rows[i].value[c] = rounded + 0.0f;
            if (keep(shrinker))
                break;
        }
    }
}

static void shrink_settings(struct shrinker *shrinker)
{
    const struct scenario *best = shrinker->best;
    struct scenario *next = &shrinker->next;
    if (best->job.outside == HM_SOLID && draft(shrinker)) {
        next->job.outside = HM_FREE;
        keep(shrinker);
    }
    if ((best->first_tick || best->first_agent) && draft(shrinker)) {
        next->first_tick = next->first_agent = 0;
        keep(shrinker);
    }
    if (best->ticks > 1 && draft(shrinker)) {
        next->ticks /= 2;
        keep(shrinker);
    }
    if (draft(shrinker) && drop_refused_rows(next))
        keep(shrinker);
}

void shrink_scenario(struct checker *checker, struct scenario *scenario)
{
    struct shrinker shrinker = {checker, scenario, .improved = true};
    size_t row = checker->fault.row;
    struct scenario *alone = row < scenario->count ? draft(&shrinker) : NULL;
    if (alone) {
        alone->rows[0] = alone->rows[row];
        alone->count = 1;
        keep(&shrinker);
    }
    while (shrinker.improved && shrinker.spent < BUDGET) {
        shrinker.improved = false;
        shrink_edits(&shrinker);
        shrink_rows(&shrinker);
        shrink_settings(&shrinker);
        shrink_canvas(&shrinker, false);
        shrink_canvas(&shrinker, true);
        for (size_t i = 0; i < scenario->count && scenario->count <= 4; i++)
            round_row(&shrinker, i);
    }
    scenario_free(&shrinker.next);
    check_scenario(checker, scenario);
}
