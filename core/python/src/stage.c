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

/* Whether an array has the dtype, layout and units that the library uses for its column. */
static bool is_native(const struct batch *batch, int c)
{
    const struct call *call = batch->call;
    const struct array *array = &batch->arrays[c];
    const struct column *column = batch->columns[c];
    const bool replaces_cap = isinf(call->plan->reach) && !isinf(call->plan->cap);
    return array->element == column_element(column) && strided_is_contiguous(array) &&
           !frame_converts(call->frame, column) && !(column_is_distance(column) && replaces_cap);
}

/* How many columns, from `c` on, are converted together. */
static int group_at(const struct batch *batch, int c)
{
    return frame_group(batch->call->frame, batch->columns[c]);
}

/* Whether every row has the same values in a group of inputs. A body's position is converted by its
 * size, which may vary. */
static bool is_group_constant(const struct batch *batch, int column)
{
    const int group = group_at(batch, column);
    const struct column *columns = batch->call->query->inputs;
    for (int c = column; c < column + group || (group == 2 && column_is_size(&columns[c])); c++)
        if (!strided_is_constant(&batch->arrays[c]))
            return false;
    return true;
}

/* Gives frame_convert its `sizes`, and returns how many there are. A body's radius, or its width
 * and height, are the inputs after its x and y. */
static size_t read_sizes(const struct batch *batch, size_t first, size_t count,
                         double buffers[2][PIECE], const double **sizes)
{
    const struct query *query = batch->call->query;
    *sizes = buffers[0];
    buffers[0][0] = 1; /* any size but 0 will do for a polygon */
    if (!column_is_size(&query->inputs[2]))
        return query->extra == WITH_POLYGON;
    if (query->inputs[2].role == COLUMN_RADIUS) {
        count = strided_is_constant(&batch->arrays[2]) ? 1 : count;
        *sizes = strided_read(&batch->arrays[2], first, count, buffers[0]);
        return count;
    }
    const double *width = strided_read(&batch->arrays[2], first, count, buffers[0]);
    const double *height = strided_read(&batch->arrays[3], first, count, buffers[1]);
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
    if (!frame_converts(batch->call->frame, column))
        return;
    double buffers[2][PIECE];
    const double *sizes = NULL;
    const size_t size_count =
        is_float_position(column) ? read_sizes(batch, first, count, buffers, &sizes) : 0;
    frame_convert(batch->call->frame, conversion, column, count, sizes, size_count, values,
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
    const struct column *column = batch->columns[c];
    if (is_native(batch, c)) {
        memcpy(to[c], batch->arrays[c].data + first * sizeof(slot), count * sizeof(slot));
        return;
    }
    const int group = group_at(batch, c);
    const size_t distinct = is_group_constant(batch, c) ? Py_MIN(count, 1) : count;
    for (size_t done = 0; done < distinct; done += PIECE) {
        const size_t size = Py_MIN(PIECE, distinct - done);
        double given[2][PIECE], converted[2][PIECE];
        const double *values[2];
        for (int k = 0; k < group; k++)
            values[k] = strided_read(&batch->arrays[c + k], first + done, size, given[k]);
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
    const struct column *column = batch->columns[c];
    const size_t bytes = element_size(column_element(column));
    if (is_native(batch, c)) {
        memcpy(batch->arrays[c].data + first * bytes, from[c], count * bytes);
        return;
    }
    const int group = group_at(batch, c);
    const float cap = cap_of(batch->call->plan, column);
    for (size_t done = 0; done < count; done += PIECE) {
        const size_t size = Py_MIN(PIECE, count - done);
        double pixels[2][PIECE], converted[2][PIECE];
        const double *values[] = {pixels[0], pixels[1]};
        for (int k = 0; k < group; k++)
            widen((char *)from[c + k] + done * bytes, column_element(column), size, pixels[k]);
        convert(batch, TO_WORLD, column, first + done, size, values, converted);
        for (int k = 0; k < group; k++) {
            if (is_rounded(column)) {
                round_answers(cap, batch->call->plan->reach, size, (float *)from[c + k] + done,
                              values[k], pixels[k]);
                values[k] = pixels[k];
            }
            strided_write(&batch->arrays[c + k], first + done, size, values[k]);
        }
    }
}

void stage_copy_inputs(const struct batch *batch, void *const *to)
{
    for (int c = 0; c < batch->input_count; c += group_at(batch, c))
        load_group(batch, c, 0, batch->rows, to);
}

/* Whether the kernel works in the array itself, and not in a buffer.
 *
 * A kernel checks a number once, and may then read it again to index the mask. So an array that
 * another thread could write to meanwhile is never used in place. Hits are safe, since a kernel
 * only writes them. */
static bool is_direct(const struct batch *batch, int c)
{
    const bool is_new = c >= batch->input_count && !batch->has_out;
    return (!batch->is_shared || is_new || batch->columns[c]->role == COLUMN_HIT) &&
           is_native(batch, c);
}

/* How many of an array's elements belong to each row. */
static size_t width_of(const struct batch *batch, int c)
{
    return c < batch->input_count ? 1 : Py_MAX(batch->call->job.beams, 1);
}

/* Each array has one of the `buffers`, or NULL if it is direct. They keep their constant inputs
 * from the first chunk on. */
static hm_status run_chunk(struct batch *batch, void *const *buffers, size_t first, size_t count,
                           bool is_first)
{
    const struct call *call = batch->call;
    void *columns[MAX_COLUMNS];
    for (int c = 0; c < batch->count; c++) {
        const struct array *array = &batch->arrays[c];
        columns[c] = buffers[c]
                         ? buffers[c]
                         : array->data + first * width_of(batch, c) * element_size(array->element);
    }
    for (int c = 0; c < batch->input_count; c += group_at(batch, c))
        if (buffers[c] && (is_first || !is_group_constant(batch, c)))
            load_group(batch, c, first, count, buffers);
    const hm_status status =
        call->query->kernel(&call->job, count, columns, columns + batch->input_count);
    if (status == HM_INVALID_ROWS)
        invalid_row_find(batch, first, count, columns);
    else if (status != HM_OK)
        return status;
    for (int c = batch->input_count; c < batch->count; c += group_at(batch, c))
        if (buffers[c])
            store_group(batch, c, first * width_of(batch, c), count * width_of(batch, c), buffers);
    return status;
}

hm_status stage_run(struct batch *batch, size_t start, size_t count)
{
    const size_t most =
        Py_MIN(count, Py_MIN(CHUNK_ROWS, CHUNK_ANSWERS / width_of(batch, batch->input_count)));
    size_t lines[MAX_COLUMNS], all_lines = 0;
    for (int c = 0; c < batch->count; c++) {
        lines[c] = is_direct(batch, c) ? 0 : most * width_of(batch, c) / LINE + 1;
        all_lines += lines[c];
    }
    slot small[512], *memory = small;
    if ((all_lines + 1) * LINE > Py_ARRAY_LENGTH(small))
        memory = PyMem_RawMalloc((all_lines + 1) * LINE * sizeof *memory);
    if (!memory)
        return HM_NO_MEMORY;

    /* A vector that straddles two cache lines costs two loads. */
    slot *next = memory + (LINE - (uintptr_t)memory / sizeof *memory % LINE);
    void *buffers[MAX_COLUMNS] = {0};
    for (int c = 0; c < batch->count; c++) {
        buffers[c] = lines[c] ? next : NULL;
        next += lines[c] * LINE;
    }

    const size_t chunk = all_lines ? most : count;
    hm_status worst = HM_OK;
    for (size_t done = 0; done < count && worst <= HM_INVALID_ROWS; done += chunk) {
        const hm_status status =
            run_chunk(batch, buffers, start + done, Py_MIN(chunk, count - done), done == 0);
        worst = Py_MAX(worst, status);
    }
    if (memory != small)
        PyMem_RawFree(memory);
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

hm_status stage_row(const struct call *call, struct row *row)
{
    const struct query *query = call->query;
    const struct map_frame *frame = call->frame;
    const double size = frame ? size_of_row(query, row->inputs) : NAN;
    if (frame)
        frame_convert_row(frame, TO_PIXELS, query->inputs, (size_t)row->input_count, size,
                          row->inputs);
    union number inputs[MAX_INPUTS], answers[MAX_ANSWERS];
    void *in[MAX_INPUTS];
    for (int c = 0; c < row->input_count; c++) {
        in[c] = &inputs[c];
        if (query->inputs[c].type == TYPE_FLOAT)
            inputs[c].real = (float)row->inputs[c];
        else
            inputs[c].integer = to_int32(row->inputs[c]);
    }
    void *const out[MAX_ANSWERS] = {&answers[0], &answers[1], &answers[2], &answers[3],
                                    &answers[4]};
    const hm_status status = query->kernel(&call->job, 1, in, out);
    if (status != HM_OK)
        return status;

    const struct column *columns = query->answers;
    for (int c = 0; c < row->answer_count; c++)
        row->answers[c] = widen_number(columns[c].type, &answers[c]);
    if (frame)
        frame_convert_row(frame, TO_WORLD, columns, (size_t)row->answer_count, size, row->answers);
    for (int c = 0; c < row->answer_count; c++)
        if (is_rounded(&columns[c]))
            row->answers[c] = round_answer(cap_of(call->plan, &columns[c]), call->plan->reach,
                                           answers[c].real, row->answers[c]);
    return HM_OK;
}
