#include <math.h>

#include "cli/file_case.h"
#include "cli/selection.h"
#include "engines/job.h"
#include "model/user_rows.h"
#include "support/output.h"
#include "views/formats.h"

enum { CHUNK_ANSWERS = 8192 };

/* Fewer rows than this are someone probing the walls on purpose. */
enum { ROWS_OF_A_LOG = 20 };

struct stream {
    struct rows *rows;
    struct batch batch;
    struct session session;
    const struct map *world; /* from user_frame */
    size_t chunk;            /* rows to read before answering */
    bool uncapped;           /* so a distance at the job's reach means that there is no wall */
    struct strays strays;
    size_t invalid_count;
    struct error first_invalid;
    struct error failure; /* of catch_up, which is no fault of the line being read */
};

/* The size of the body that a row asks about; NaN if there is none. */
static double size_of_body(const struct batch *batch, size_t row)
{
    const struct kind *kind = batch->kind;
    if (kind_gives_list(kind))
        return NAN;
    double inputs[KIND_MAX_INPUTS];
    for (size_t c = 0; c < kind->input_count; c++)
        inputs[c] = batch->input[c][row];
    return columns_least_size(kind->inputs, kind->input_count, inputs);
}

static void write_answers(const struct stream *stream, size_t row)
{
    const struct batch *batch = &stream->batch;
    const struct kind *kind = batch->kind;
    float inputs[KIND_MAX_INPUTS];
    bool valid = true;
    if (stream->invalid_count && !kind_gives_list(kind)) {
        batch_row(batch, row, inputs);
        valid = !kind_row_fault(kind, &stream->session.job, inputs);
    }
    for (size_t part = 0; part < batch_width(batch); part++) {
        double values[KIND_MAX_ANSWERS] = {0};
        for (size_t c = 0; c < kind->answer_count; c++)
            values[c] = batch_answer(batch, c, row * batch_width(batch) + part);
        if (stream->world && kind->fit_to_world) {
            batch_row(batch, row, inputs);
            values[0] = kind->fit_to_world(&stream->world->frame, inputs, (float)values[0]);
        }
        if (stream->uncapped && column_is_length(kind->answers) &&
            fabs(values[0]) == stream->session.job.reach)
            values[0] *= (double)INFINITY;
        for (size_t c = 0; !valid && c < kind->answer_count; c++)
            values[c] = NAN;
        print_cells(kind->answers, kind->answer_count, values, stream->world,
                    stream->world ? size_of_body(batch, row) : (double)NAN);
        putchar(part + 1 < batch_width(batch) ? ',' : '\n');
    }
}

static bool answer_chunk(struct stream *stream, struct error *error)
{
    struct batch *batch = &stream->batch;
    if (!batch->count)
        return output_flush(error);
    if (!session_answer(&stream->session, batch, &(struct call){.count = batch->count}, error) ||
        (kind_gives_list(batch->kind) && !batch_sort_list(batch, error)))
        return false;
    for (size_t row = 0; row < batch_answers(batch) / batch_width(batch) && !ferror(stdout); row++)
        write_answers(stream, row);
    batch->count = 0;
    return output_flush(error);
}

/* The program at the other end of a pipe may send no more until it has these answers. */
static bool catch_up(void *context, struct error *error)
{
    struct stream *stream = context;
    return answer_chunk(stream, &stream->failure) || fail(error, "%s", stream->failure.message);
}

static bool take_row(struct stream *stream, const double *values, struct error *error)
{
    float row[KIND_MAX_INPUTS];
    if (!user_rows_append(&stream->batch, values, stream->world, row, error))
        return fail_in(error, "%s:%zu", stream->rows->input.name, stream->rows->input.line);
    strays_count(&stream->strays, row);
    const char *fault = kind_row_fault(stream->batch.kind, &stream->session.job, row);
    if (fault && !stream->invalid_count++)
        error_set(&stream->first_invalid, "%s:%zu: %s", stream->rows->input.name,
                  stream->rows->input.line, fault);
    return stream->batch.count < stream->chunk || answer_chunk(stream, error);
}

static bool answer_all(struct stream *stream, struct error *error)
{
    const struct kind *kind = stream->batch.kind;
    for (size_t k = 0, count = kind->answer_count * batch_width(&stream->batch); k < count; k++)
        printf("%s%c", kind_answer_name(kind, k), k + 1 < count ? ',' : '\n');
    double values[ROWS_MAX_COLUMNS];
    enum rows_result result;
    while ((result = rows_next(stream->rows, values, error)) == ROWS_ROW)
        if (!take_row(stream, values, error))
            return false;
    if (*stream->failure.message)
        return fail(error, "%s", stream->failure.message);
    /* The rows before an unreadable one keep their answers, unless those depend on all rows. */
    if ((result == ROWS_END || !kind_gives_list(kind)) && !answer_chunk(stream, error))
        return false;
    if (stream->strays.rows >= ROWS_OF_A_LOG)
        strays_warn(&stream->strays);
    if (stream->invalid_count && result == ROWS_FAILED)
        error_print(&stream->first_invalid);
    if (result == ROWS_FAILED || !stream->invalid_count)
        return result == ROWS_END;
    return fail(error, "%s (%zu invalid row%s in all)", stream->first_invalid.message,
                stream->invalid_count, stream->invalid_count > 1 ? "s" : "");
}

static bool open_stream(struct stream *stream, const struct invocation *invocation,
                        struct input_cache *cache, struct error *error)
{
    struct bench_case work;
    const struct map *map;
    if (!file_case(invocation, false, &work, error) || !input_cache_map(cache, &work, &map, error))
        return false;
    /* A bad option is refused before waiting for input, unless the header may change its unit. */
    if (!(map && map_has_frame(map) && !invocation_has(invocation, "units")) &&
        !case_check(&work, error))
        return false;
    bool either_shape = !invocation_has(invocation, "shape");
    stream->rows = user_rows_open(&work, work.input, either_shape, error);
    if (!stream->rows || !file_case_set_units(invocation, stream->rows, &work, error) ||
        !input_cache_map(cache, &work, &map, error) ||
        !user_rows_fit(stream->rows, &work, map, either_shape, error) || !case_check(&work, error))
        return false;
    warn_of_idle_settings(invocation, &work, 1, PARTS_WARNED_OF);
    const struct kind *kind = case_kind(&work);
    stream->uncapped = !invocation_has(invocation, "reach") && case_uses(&work, &reach_setting) &&
                       work.method == HM_METHOD_EXACT && !kind->always_capped;
    /* A plug-in may look for as long as its reach says, so that must be finite. */
    if (stream->uncapped)
        work.reach = (struct length){work.plugin ? HM_MAX_REACH : INFINITY, false};
    stream->world = user_frame(&work, map);
    stream->strays = strays_start(&work, map);
    if (!case_open_session(&work, cache, NULL, &stream->session, error))
        return false;
    stream->batch = (struct batch){.kind = kind, .width = kind_width(kind, &stream->session.job)};
    stream->chunk =
        kind_gives_list(kind) ? SIZE_MAX : (CHUNK_ANSWERS - 1) / stream->batch.width + 1;
    if (!kind_gives_list(kind))
        stream->rows->input.before_wait = (struct before_wait){catch_up, stream};
    return true;
}

static enum exit_status query(const struct invocation *invocation, struct error *error)
{
    SCOPED(input_cache_clear) struct input_cache cache = {0};
    struct stream stream = {0};
    bool done = open_stream(&stream, invocation, &cache, error) && answer_all(&stream, error);
    session_close(&stream.session);
    rows_close(stream.rows);
    batch_free(&stream.batch);
    return exit_unless(done);
}

const struct command query_command = {
    .name = "query",
    .arguments = "KIND [FILE]",
    .least_arguments = 1,
    .most_arguments = 2,
    .summary = "the answers to your own queries, from CSV to CSV",
    .description =
        "Reads rows from FILE or standard input, and prints a header and a row of answers for "
        "each. Columns are found by their names in the header; with no header they are taken in "
        "the order below. An invalid row gets empty cells, the others are answered, and the status "
        "is 2. Without --reach, an exact distance has no cap. Rows on a pipe are answered as they "
        "come, except for contacts.",
    .examples = "echo 100,200,8 | hitmask query circle --map rooms\n"
                "hitmask query ray rays.csv --map warehouse.yaml --units world --reach 12",
    .takes = QUESTION_SETTINGS | INPUT_SETTINGS | SIZES_SETTINGS | SEED_SETTINGS | ENGINE_SETTINGS,
    .except = CHOICES("coverage"),
    .run = query,
};
