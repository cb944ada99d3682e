#include "stage.h"

#include <math.h>

#include "walk.h"

/* The rows of a chunk. Kernels reach their full speed at about a thousand. */
#define CHUNK_ROWS 2048
#define CHUNK_ANSWERS 16384

/* How many numbers are held as doubles at a time. */
#define PIECE 256

/* Every element of the library's fits in this. */
typedef uint32_t slot;
#define LINE (64 / sizeof(slot))

/* Whether an array is just as the library has that column. */
static bool is_native(const struct batch *batch, const struct array *array, enum role role)
{
    return array->element == role_element(role) && walk_is_packed(array) &&
           !frame_converts(batch->frame, role) &&
           !(role == DISTANCE && isinf(batch->plan->reach) && !isinf(batch->plan->cap));
}

/* How many radii, widths and heights follow a position that a frame converts. */
static int count_sizes(const struct batch *batch, int column)
{
    const struct column *position = &batch->query->inputs[column];
    int count = 0;
    while (batch->frame && position->role == POINT_X && position[2 + count].role == LENGTH)
        count++;
    return count;
}

static bool is_group_repeated(const struct batch *batch, int column, int group)
{
    for (int c = column; c < column + group + count_sizes(batch, column); c++)
        if (!walk_is_repeated(&batch->inputs[c]))
            return false;
    return true;
}

/* Whether the body whose position is in `column` has a size of 0 in row `first`, and so is
 * converted as a point. `count`, at most PIECE, is cut down to the rows of which the same is true.
 */
static bool has_no_size(const struct batch *batch, int column, size_t first, size_t *count)
{
    bool is_point = false;
    for (int k = 0; k < count_sizes(batch, column); k++) {
        const struct array *array = &batch->inputs[column + 2 + k];
        const size_t distinct = walk_is_repeated(array) ? 1 : *count;
        double room[PIECE];
        const double *sizes = walk_read(array, first, distinct, room);
        size_t same = 1;
        while (same < distinct && (sizes[same] == 0) == (sizes[0] == 0))
            same++;
        *count = same < distinct ? same : *count;
        is_point |= sizes[0] == 0;
    }
    return is_point;
}

static void repeat_first(slot *slots, size_t count)
{
    for (size_t done = 1; done < count; done *= 2)
        memcpy(slots + done, slots, Py_MIN(done, count - done) * sizeof *slots);
}

/* Converts the inputs from `column` on that go together. */
static void load_group(const struct batch *batch, int column, size_t first, size_t count,
                       void *const *to)
{
    const enum role role = batch->query->inputs[column].role;
    if (is_native(batch, &batch->inputs[column], role)) {
        memcpy(to[column], batch->inputs[column].data + first * sizeof(slot), count * sizeof(slot));
        return;
    }
    const int group = frame_group(batch->frame, role);
    const size_t distinct = is_group_repeated(batch, column, group) ? Py_MIN(count, 1) : count;
    const bool is_body = count_sizes(batch, column) || batch->query->extra == WITH_POLYGON;
    for (size_t done = 0, size; done < distinct; done += size) {
        size = Py_MIN(PIECE, distinct - done);
        const bool are_points = !is_body || has_no_size(batch, column, first + done, &size);
        double room[2][PIECE];
        const double *values[2];
        void *converted[2];
        for (int k = 0; k < group; k++) {
            values[k] = walk_read(&batch->inputs[column + k], first + done, size, room[k]);
            converted[k] = (slot *)to[column + k] + done;
        }
        group_to_pixels(batch->frame, role, are_points, size, values, converted);
    }
    for (int k = 0; distinct < count && k < group; k++)
        repeat_first(to[column + k], count);
}

static void store_group(const struct batch *batch, int column, size_t first, size_t count,
                        void *const *from)
{
    const enum role role = batch->query->answers[column].role;
    const int group = frame_group(batch->frame, role);
    const size_t bytes = element_size(role_element(role));
    if (is_native(batch, &batch->answers[column], role)) {
        memcpy(batch->answers[column].data + first * bytes, from[column], count * bytes);
        return;
    }
    for (size_t done = 0, size; done < count; done += size) {
        size = Py_MIN(PIECE, count - done);
        const bool are_points = role == POINT_X && has_no_size(batch, 0, first + done, &size);
        double room[2][PIECE];
        void *const answers[] = {(char *)from[column] + done * bytes,
                                 (char *)from[column + group - 1] + done * bytes};
        group_from_pixels(batch->frame, batch->plan, role, are_points, size, answers,
                          (double *[]){room[0], room[1]});
        for (int k = 0; k < group; k++)
            walk_write(&batch->answers[column + k], first + done, size, room[k]);
    }
}

void stage_copy_inputs(const struct batch *batch, size_t first, size_t count, void *const *to)
{
    const struct column *columns = batch->query->inputs;
    for (int c = 0; c < batch->input_count; c += frame_group(batch->frame, columns[c].role))
        load_group(batch, c, first, count, to);
}

struct stage {
    const struct batch *batch;
    size_t start; /* the first row */
    size_t width; /* answers a row */
    bool direct_in[MAX_INPUTS], direct_out[MAX_ANSWERS];
    void *in[MAX_INPUTS], *out[MAX_ANSWERS];
};

/* Finds the columns that need room, and says how many slots a row takes there.
 *
 * A kernel checks a number once, and then trusts it when it reads it again. So an array that
 * another thread could write to meanwhile is never used in place. Hits are only written. */
static size_t choose_columns(struct stage *stage)
{
    const struct batch *batch = stage->batch;
    size_t slots = 0;
    for (int c = 0; c < batch->input_count; c++) {
        const enum role role = batch->query->inputs[c].role;
        stage->direct_in[c] = !batch->is_shared && is_native(batch, &batch->inputs[c], role);
        slots += !stage->direct_in[c];
    }
    for (int c = 0; c < batch->answer_count; c++) {
        const enum role role = batch->query->answers[c].role;
        const bool is_private = !batch->is_shared || !batch->has_out || role == HIT;
        stage->direct_out[c] = is_private && is_native(batch, &batch->answers[c], role);
        slots += stage->direct_out[c] ? 0 : stage->width;
    }
    return slots;
}

/* A vector that straddles two cache lines costs two loads. */
static slot *next_line(slot *place)
{
    return place + (LINE - (uintptr_t)place / sizeof *place % LINE);
}

static void share_room(struct stage *stage, slot *room, size_t rows)
{
    for (int c = 0; c < stage->batch->input_count; c++) {
        stage->in[c] = room = next_line(room);
        room += stage->direct_in[c] ? 0 : rows;
    }
    for (int c = 0; c < stage->batch->answer_count; c++) {
        stage->out[c] = room = next_line(room);
        room += stage->direct_out[c] ? 0 : rows * stage->width;
    }
}

static hm_status run_chunk(struct stage *stage, const struct job *job, size_t first, size_t count)
{
    const struct batch *batch = stage->batch;
    const struct query *query = batch->query;
    for (int c = 0, group; c < batch->input_count; c += group) {
        group = frame_group(batch->frame, query->inputs[c].role);
        if (stage->direct_in[c])
            stage->in[c] = batch->inputs[c].data + first * sizeof(slot);
        else if (first == stage->start || !is_group_repeated(batch, c, group))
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
    for (int c = 0; c < batch->answer_count; c += frame_group(batch->frame, query->answers[c].role))
        if (!stage->direct_out[c])
            store_group(batch, c, first, count * stage->width, stage->out);
    return status;
}

hm_status stage_run(const struct batch *batch, const struct job *job, size_t start, size_t count,
                    struct fault *fault)
{
    struct stage stage = {batch, start, .width = Py_MAX(batch->beams, 1)};
    const size_t slots = choose_columns(&stage);
    const size_t most = Py_MIN(CHUNK_ROWS, CHUNK_ANSWERS / stage.width);
    const size_t chunk = slots ? Py_MIN(count, most) : count;
    slot small[512], *room = small;
    const size_t size = slots * chunk + (MAX_INPUTS + MAX_ANSWERS) * LINE;
    if (size > sizeof small / sizeof *small)
        room = PyMem_RawMalloc(size * sizeof *room);
    if (!room)
        return HM_NO_MEMORY;
    share_room(&stage, room, chunk);

    hm_status worst = HM_OK;
    for (size_t first = start; first < start + count && worst <= HM_INVALID_ROWS; first += chunk) {
        const size_t rows = Py_MIN(chunk, start + count - first);
        const hm_status status = run_chunk(&stage, job, first, rows);
        if (status == HM_INVALID_ROWS)
            fault_find(fault, batch->query, first, rows, stage.in);
        worst = Py_MAX(worst, status);
    }
    if (room != small)
        PyMem_RawFree(room);
    return worst;
}
