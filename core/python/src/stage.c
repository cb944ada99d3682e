#include "stage.h"

#include <math.h>

#include "strided.h"

/* The most that one call of a kernel gets from buffers. Kernels reach their full speed at about a
 * thousand rows. */
#define CHUNK_ROWS 2048
#define CHUNK_ANSWERS 16384

/* How many numbers are held as doubles at a time. */
#define PIECE 256

/* Any of the library's numbers fits in a slot. LINE is a cache line, in slots. */
typedef uint32_t slot;
#define LINE (64 / sizeof(slot))

/* Whether an array has the dtype, layout and units that the library uses for that column. */
static bool is_native(const struct batch *batch, const struct array *array,
                      const struct column *column)
{
    const bool replaces_cap = isinf(batch->plan->reach) && !isinf(batch->plan->cap);
    return array->element == column_element(column) && strided_is_contiguous(array) &&
           !frame_converts(batch->frame, column) && !(column_is_distance(column) && replaces_cap);
}

/* Whether every row has the same values in a group of inputs. A body's position is converted by its
 * size, which may vary. */
static bool is_group_constant(const struct batch *batch, int column, int group)
{
    const struct column *columns = batch->query->inputs;
    for (int c = column; c < column + group || (group == 2 && column_is_size(&columns[c])); c++)
        if (!strided_is_constant(&batch->inputs[c]))
            return false;
    return true;
}

/* Gives frame_convert its `sizes`, and returns how many there are. A body's radius, or its width
 * and height, are the inputs after its x and y. */
static size_t read_sizes(const struct batch *batch, size_t first, size_t count,
                         double buffers[2][PIECE], const double **sizes)
{
    const struct query *query = batch->query;
    *sizes = buffers[0];
    buffers[0][0] = 1; /* any size but 0 will do for a polygon */
    if (!column_is_size(&query->inputs[2]))
        return query->extra == WITH_POLYGON;
    if (query->inputs[2].role == COLUMN_RADIUS) {
        count = strided_is_constant(&batch->inputs[2]) ? 1 : count;
        *sizes = strided_read(&batch->inputs[2], first, count, buffers[0]);
        return count;
    }
    const double *width = strided_read(&batch->inputs[2], first, count, buffers[0]);
    const double *height = strided_read(&batch->inputs[3], first, count, buffers[1]);
    for (size_t i = 0; i < count; i++)
        buffers[0][i] = Py_MIN(width[i], height[i]);
    return count;
}

/* If the frame changes a group, this converts up to PIECE rows of it into `converted`, and points
 * `values` at them. */
static void convert(const struct batch *batch, enum conversion conversion,
                    const struct column *column, size_t first, size_t count, const double **values,
                    double converted[2][PIECE])
{
    if (!frame_converts(batch->frame, column))
        return;
    double buffers[2][PIECE];
    const double *sizes = NULL;
    const size_t size_count =
        is_float_position(column) ? read_sizes(batch, first, count, buffers, &sizes) : 0;
    frame_convert(batch->frame, conversion, column, count, sizes, size_count, values,
                  (double *[]){converted[0], converted[1]});
    values[0] = converted[0];
    values[1] = converted[1];
}

TARGET_CLONES static void narrow(enum column_type type, size_t count, const double *restrict from,
                                 void *restrict to)
{
    for (size_t i = 0; type == TYPE_FLOAT && i < count; i++)
        ((float *)to)[i] = (float)from[i];
    for (size_t i = 0; type != TYPE_FLOAT && i < count; i++)
        ((int32_t *)to)[i] = to_int32(from[i]);
}

/* A position keeps the precision of its conversion. */
static bool is_rounded(const struct column *column)
{
    return column->type == TYPE_FLOAT && !is_float_position(column);
}

static float cap_of(const struct plan *plan, const struct column *column)
{
    return column_is_distance(column) ? plan->cap : NAN;
}

/* Rounds an answer to float, as the program prints it, with +0 for zero. "Nothing found" becomes
 * the very reach that was given, however that was rounded on its way to pixels. */
static inline double round_answer(float cap, double reach, float pixels, double converted)
{
    return pixels == cap ? reach : pixels == -cap ? -reach : (float)converted + 0.0f;
}

TARGET_CLONES static void round_answers(float cap, double reach, size_t count,
                                        const float *restrict pixels, const double *from,
                                        double *to)
{
    for (size_t i = 0; i < count; i++)
        to[i] = round_answer(cap, reach, pixels[i], from[i]);
}

static void repeat_first(slot *slots, size_t count)
{
    for (size_t done = 1; done < count; done *= 2)
        memcpy(slots + done, slots, Py_MIN(done, count - done) * sizeof *slots);
}

/* Converts the group of inputs that starts at column `c`. */
static void load_group(const struct batch *batch, int c, size_t first, size_t count,
                       void *const *to)
{
    const struct column *column = &batch->query->inputs[c];
    if (is_native(batch, &batch->inputs[c], column)) {
        memcpy(to[c], batch->inputs[c].data + first * sizeof(slot), count * sizeof(slot));
        return;
    }
    const int group = frame_group(batch->frame, column);
    const size_t distinct = is_group_constant(batch, c, group) ? Py_MIN(count, 1) : count;
    for (size_t done = 0; done < distinct; done += PIECE) {
        const size_t size = Py_MIN(PIECE, distinct - done);
        double given[2][PIECE], converted[2][PIECE];
        const double *values[2];
        for (int k = 0; k < group; k++)
            values[k] = strided_read(&batch->inputs[c + k], first + done, size, given[k]);
        convert(batch, TO_PIXELS, column, first + done, size, values, converted);
        for (int k = 0; k < group; k++)
            narrow(column->type, size, values[k], (slot *)to[c + k] + done);
    }
    for (int k = 0; distinct < count && k < group; k++)
        repeat_first(to[c + k], count);
}

/* Converts the group of answers that starts at column `c`, into the caller's arrays. */
static void store_group(const struct batch *batch, int c, size_t first, size_t count,
                        void *const *from)
{
    const struct column *column = &batch->query->answers[c];
    const size_t bytes = element_size(column_element(column));
    if (is_native(batch, &batch->answers[c], column)) {
        memcpy(batch->answers[c].data + first * bytes, from[c], count * bytes);
        return;
    }
    const int group = frame_group(batch->frame, column);
    const float cap = cap_of(batch->plan, column);
    for (size_t done = 0; done < count; done += PIECE) {
        const size_t size = Py_MIN(PIECE, count - done);
        double pixels[2][PIECE], converted[2][PIECE];
        const double *values[] = {pixels[0], pixels[1]};
        for (int k = 0; k < group; k++)
            widen((char *)from[c + k] + done * bytes, column_element(column), size, pixels[k]);
        convert(batch, TO_WORLD, column, first + done, size, values, converted);
        for (int k = 0; k < group; k++) {
            if (is_rounded(column)) {
                round_answers(cap, batch->plan->reach, size, (float *)from[c + k] + done, values[k],
                              pixels[k]);
                values[k] = pixels[k];
            }
            strided_write(&batch->answers[c + k], first + done, size, values[k]);
        }
    }
}

void stage_copy_inputs(const struct batch *batch, size_t first, size_t count, void *const *to)
{
    const struct column *columns = batch->query->inputs;
    for (int c = 0; c < batch->input_count; c += frame_group(batch->frame, &columns[c]))
        load_group(batch, c, first, count, to);
}

struct stage {
    const struct batch *batch;
    size_t start; /* the first row */
    size_t width; /* answers a row */
    bool direct_in[MAX_INPUTS], direct_out[MAX_ANSWERS];
    void *in[MAX_INPUTS], *out[MAX_ANSWERS];
};

/* Decides which columns go through buffers, and returns how many slots a row takes there.
 *
 * A kernel checks a number once, and may then read it again to index the mask. So an array that
 * another thread could write to meanwhile is never used in place. Hits are safe, since a kernel
 * only writes them. */
static size_t choose_columns(struct stage *stage)
{
    const struct batch *batch = stage->batch;
    size_t slots = 0;
    for (int c = 0; c < batch->input_count; c++) {
        stage->direct_in[c] =
            !batch->is_shared && is_native(batch, &batch->inputs[c], &batch->query->inputs[c]);
        slots += !stage->direct_in[c];
    }
    for (int c = 0; c < batch->answer_count; c++) {
        const struct column *column = &batch->query->answers[c];
        const bool is_private = !batch->is_shared || !batch->has_out || column->role == COLUMN_HIT;
        stage->direct_out[c] = is_private && is_native(batch, &batch->answers[c], column);
        slots += stage->direct_out[c] ? 0 : stage->width;
    }
    return slots;
}

/* A vector that straddles two cache lines costs two loads. */
static slot *next_line(slot *place)
{
    return place + (LINE - (uintptr_t)place / sizeof *place % LINE);
}

static void assign_buffers(struct stage *stage, slot *buffer, size_t rows)
{
    for (int c = 0; c < stage->batch->input_count; c++) {
        stage->in[c] = buffer = next_line(buffer);
        buffer += stage->direct_in[c] ? 0 : rows;
    }
    for (int c = 0; c < stage->batch->answer_count; c++) {
        stage->out[c] = buffer = next_line(buffer);
        buffer += stage->direct_out[c] ? 0 : rows * stage->width;
    }
}

static hm_status run_chunk(struct stage *stage, const struct job *job, size_t first, size_t count)
{
    const struct batch *batch = stage->batch;
    const struct query *query = batch->query;
    for (int c = 0, group; c < batch->input_count; c += group) {
        group = frame_group(batch->frame, &query->inputs[c]);
        if (stage->direct_in[c])
            stage->in[c] = batch->inputs[c].data + first * sizeof(slot);
        else if (first == stage->start || !is_group_constant(batch, c, group))
            load_group(batch, c, first, count, stage->in);
    }
    first *= stage->width;
    for (int c = 0; c < batch->answer_count; c++)
        if (stage->direct_out[c])
            stage->out[c] =
                batch->answers[c].data + first * element_size(batch->answers[c].element);
    const hm_status status = query->kernel(job, count, stage->in, stage->out);
    if (status != HM_OK && status != HM_INVALID_ROWS)
        return status;
    for (int c = 0; c < batch->answer_count; c += frame_group(batch->frame, &query->answers[c]))
        if (!stage->direct_out[c])
            store_group(batch, c, first, count * stage->width, stage->out);
    return status;
}

hm_status stage_run(const struct batch *batch, const struct job *job, size_t start, size_t count,
                    struct invalid_row *invalid)
{
    struct stage stage = {batch, start, .width = Py_MAX(batch->beams, 1)};
    const size_t slots = choose_columns(&stage);
    const size_t most = Py_MIN(CHUNK_ROWS, CHUNK_ANSWERS / stage.width);
    const size_t chunk = slots ? Py_MIN(count, most) : count;
    slot small[512], *buffer = small;
    const size_t size = slots * chunk + (MAX_INPUTS + MAX_ANSWERS) * LINE;
    if (size > sizeof small / sizeof *small)
        buffer = PyMem_RawMalloc(size * sizeof *buffer);
    if (!buffer)
        return HM_NO_MEMORY;
    assign_buffers(&stage, buffer, chunk);

    hm_status worst = HM_OK;
    for (size_t first = start; first < start + count && worst <= HM_INVALID_ROWS; first += chunk) {
        const size_t rows = Py_MIN(chunk, start + count - first);
        const hm_status status = run_chunk(&stage, job, first, rows);
        if (status == HM_INVALID_ROWS)
            invalid_row_find(invalid, batch->query, first, rows, stage.in);
        worst = Py_MAX(worst, status);
    }
    if (buffer != small)
        PyMem_RawFree(buffer);
    return worst;
}

/* ---- One row of numbers --------------------------------------------------------------------- */

union number {
    float real;
    int32_t integer;
    uint32_t count;
    uint8_t byte;
};

static double widen_number(enum column_type type, const union number *number)
{
    return type == TYPE_FLOAT   ? (double)number->real
           : type == TYPE_UINT8 ? (double)number->byte
           : type == TYPE_INT32 ? (double)number->integer
                                : (double)number->count;
}

/* As read_sizes, or NaN if the row is not a body. */
static double size_of_row(const struct query *query, const double *inputs)
{
    if (!column_is_size(&query->inputs[2]))
        return query->extra == WITH_POLYGON ? 1 : NAN;
    return query->inputs[2].role == COLUMN_RADIUS ? inputs[2] : Py_MIN(inputs[2], inputs[3]);
}

hm_status stage_row(const struct job *job, const struct map_frame *frame, const struct plan *plan,
                    struct row *row)
{
    const struct query *query = job->query;
    const double size = frame ? size_of_row(query, row->inputs) : NAN;
    if (frame)
        frame_convert_row(frame, TO_PIXELS, query->inputs, (size_t)row->input_count, size,
                          row->inputs);
    union number inputs[MAX_INPUTS], answers[MAX_ANSWERS];
    void *in[MAX_INPUTS] = {0};
    for (int c = 0; c < row->input_count; c++) {
        in[c] = &inputs[c];
        if (query->inputs[c].type == TYPE_FLOAT)
            inputs[c].real = (float)row->inputs[c];
        else
            inputs[c].integer = to_int32(row->inputs[c]);
    }
    void *const out[MAX_ANSWERS] = {&answers[0], &answers[1], &answers[2], &answers[3],
                                    &answers[4]};
    const hm_status status = query->kernel(job, 1, in, out);
    if (status != HM_OK)
        return status;

    const struct column *columns = query->answers;
    for (int c = 0; c < row->answer_count; c++)
        row->answers[c] = widen_number(columns[c].type, &answers[c]);
    if (frame)
        frame_convert_row(frame, TO_WORLD, columns, (size_t)row->answer_count, size, row->answers);
    for (int c = 0; c < row->answer_count; c++)
        if (is_rounded(&columns[c]))
            row->answers[c] = round_answer(cap_of(plan, &columns[c]), plan->reach, answers[c].real,
                                           row->answers[c]);
    return HM_OK;
}
