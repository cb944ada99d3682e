#include "engines/job.h"

#include <stdlib.h>
#include <string.h>

#include "model/user_rows.h"

/* recorded_read() leaves the answers in the job's `shared`, and the state takes them over. */
static hm_status prepare(const hm_job *job, void **state)
{
    *state = job->shared;
    return HM_OK;
}

static hm_status run(void *state, hm_batch *batch)
{
    const struct batch *answers = state;
    if (batch->first + batch->count > answers->count)
        return HM_BAD_ARGUMENT;
    hm_batch recorded;
    batch_slice(answers, batch->first, batch->count, &recorded);
    for (size_t c = 0; c < answers->kind->answer_count; c++)
        memcpy(batch->answer[c], recorded.answer[c],
               batch->count * batch_width(answers) * column_bytes(&answers->kind->answers[c]));
    return HM_OK;
}

static void release(void *state)
{
    if (state)
        batch_free(state);
    free(state);
}

const hm_plugin recorded_engine = {.version = HM_PLUGIN_VERSION,
                                   .name = "recorded",
                                   .prepare = prepare,
                                   .run = run,
                                   .release = release};

/* An empty cell where there must be a hit or a count is kept as what an engine leaves unwritten. */
static bool fit_to_column(const struct column *column, double *value, struct error *error)
{
    if (column->type == TYPE_FLOAT) {
        *value =
            fabs(*value) > 4 * HM_MAX_COORDINATE ? copysign(4 * HM_MAX_COORDINATE, *value) : *value;
        return true;
    }
    bool is_hit = column->role == COLUMN_HIT;
    if (isnan(*value))
        *value = is_hit ? BATCH_POISON : UINT32_MAX;
    else if (*value < 0 || *value != floor(*value) || *value > (is_hit ? 1 : UINT32_MAX))
        return fail(error, "column %s: %g is not %s", column->name, *value,
                    is_hit ? "0 or 1" : "a count");
    return true;
}

static bool add_answers(struct batch *batch, const struct rows *read, const struct map *frame,
                        struct error *error)
{
    const struct kind *kind = batch->kind;
    size_t row = batch->count, width = batch_width(batch);
    if (!batch_resize(batch, row + 1, error))
        return false;
    for (size_t part = 0; part < width; part++) {
        double values[KIND_MAX_ANSWERS] = {0};
        for (size_t c = 0, k = part * kind->answer_count; c < kind->answer_count; c++, k++)
            values[c] = k < read->answer_count ? read->answers[k] : NAN;
        if (frame) /* a position among the answers is a body's, or lies on a wall */
            frame_convert_row(&frame->frame, TO_PIXELS, kind->answers, kind->answer_count, 1,
                              values);
        for (size_t c = 0; c < kind->answer_count; c++) {
            if (!fit_to_column(&kind->answers[c], &values[c], error))
                return false;
            batch_set_answer(batch, c, row * width + part, values[c]);
        }
    }
    return true;
}

static bool read_answers(struct batch *batch, struct rows *rows, const struct map *frame,
                         struct error *error)
{
    struct texts names = {0};
    for (size_t k = 0; k < batch_width(batch) * batch->kind->answer_count; k++)
        APPEND(&names, kind_answer_name(batch->kind, k));
    /* A file may leave out the normal or gradient that ends a row's answers. */
    const size_t all = names.count;
    if (all > 2 && batch->kind->answers[batch->kind->answer_count - 1].role == COLUMN_NORMAL_Y &&
        !rows_have_answer(rows, names.items[all - 2]) &&
        !rows_have_answer(rows, names.items[all - 1]))
        names.count -= 2;
    bool found = rows_find_answers(rows, names.items, names.count, error);
    double query[ROWS_MAX_COLUMNS];
    enum rows_result result = ROWS_FAILED;
    while (found && (result = rows_next(rows, query, error)) == ROWS_ROW)
        if (!add_answers(batch, rows, frame, error))
            return fail_in(error, "%s:%zu", rows->input.name, rows->input.line);
    return result == ROWS_END;
}

bool recorded_read(const struct bench_case *work, const struct map *map, struct session *session,
                   struct error *error)
{
    SCOPED_ROWS struct rows *rows = user_rows_reopen(work, map, error);
    if (!rows)
        return false;
    struct batch *answers = allocate(1, sizeof *answers);
    *answers = (struct batch){session->kind, .width = kind_width(session->kind, &session->job)};
    bool read = read_answers(answers, rows, user_frame(work, map), error);
    if (read)
        session->job.shared = answers;
    else
        release(answers);
    return read;
}
