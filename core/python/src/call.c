#include "call.h"

#include "stage.h"
#include "strided.h"

/* A call with fewer answers keeps the GIL, since taking it again can take 5 ms. */
#define ANSWERS_WORTH_A_RELEASE 64

#define SECONDS_BETWEEN_SIGNAL_CHECKS 0.1

/* The library traces fewer rays than this without the index, so they gain nothing from it. */
#define RAYS_THAT_USE_TABLES 8

static void open_handles(struct call *call, PyObject *handle, PyObject *extra)
{
    const struct polygon *polygon = as_handle(extra, &polygon_type);
    struct mask *other = as_handle(extra, &mask_type);
    call->flow = as_handle(handle, &flow_type);
    call->grid = call->flow ? call->flow->grid : as_handle(handle, &grid_type);
    call->mask = call->grid ? call->grid->mask : as_handle(handle, &mask_type);
    call->other = other == call->mask ? NULL : other;
    call->job = (struct job){.plan = call->plan->prepared,
                             .mask = call->mask ? call->mask->scene.mask : NULL,
                             .other = other ? other->scene.mask : NULL,
                             .polygon = polygon ? polygon->prepared : NULL,
                             .grid = call->grid ? call->grid->cells : NULL,
                             .flow = call->flow ? call->flow->paths : NULL};
}

/* Two masks are locked in the order of their addresses, which rules out deadlock. */
static inline void lock(struct call *call)
{
    struct mask *mask = call->mask, *other = call->other;
    const bool other_first = (uintptr_t)other < (uintptr_t)mask;
    if (other && other_first)
        rwlock_lock_read(&other->lock);
    if (call->grid)
        grid_lock_read(call->grid, call->flow);
    else if (mask && call->query->edits)
        mask_lock_write(mask);
    else if (mask)
        rwlock_lock_read(&mask->lock);
    if (other && !other_first)
        rwlock_lock_read(&other->lock);
    if (call->holds_off_forks)
        rwlock_lock_read(&fork_lock);
    call->job.index = mask ? scene_current_index(&mask->scene) : NULL;
}

static inline void unlock(struct call *call)
{
    if (call->holds_off_forks)
        rwlock_unlock_read(&fork_lock);
    if (call->other)
        rwlock_unlock_read(&call->other->lock);
    if (call->mask && call->query->edits)
        rwlock_unlock(&call->mask->lock);
    else if (call->mask)
        rwlock_unlock_read(&call->mask->lock);
}

static inline enum index_need index_need(const struct call *call, size_t answers)
{
    const struct query *query = call->query;
    const bool uses_rays = query->uses_rays && call->plan->method == HM_METHOD_EXACT;
    const bool gains = call->mask && query->saving > 0 && call->plan->method != HM_METHOD_RING &&
                       answers >= (uses_rays ? RAYS_THAT_USE_TABLES : 1);
    if (!gains)
        return NEEDS_NOTHING;
    return scene_note_query(&call->mask->scene, query->saving * (double)answers, uses_rays);
}

/* Brings up to date what the call reads, and locks it. False if a signal handler has raised. */
static inline bool begin(struct call *call, size_t answers)
{
    if (call->grid && !grid_update_if_long(call->grid, call->flow))
        return false;
    lock(call);
    const enum index_need need = index_need(call, answers);
    if (need == NEEDS_NOTHING)
        return true;
    unlock(call);
    PyObject *built =
        PyObject_CallMethod(imports.core, "prepare", "Oi", call->mask, need == NEEDS_RAYS);
    if (!built && !PyErr_ExceptionMatches(PyExc_MemoryError))
        return false;
    PyErr_Clear(); /* With no memory for the index, the query goes on without it. */
    Py_XDECREF(built);
    lock(call);
    return true;
}

/* Runs Python's signal handlers, such as Ctrl-C's, and is false if one raises. They may use the
 * mask, so it is unlocked for them, and stays so on failure. Unless a handler runs, the GIL is held
 * throughout, and so no other thread can take the lock. */
static bool handle_signals(struct call *call)
{
    const uint64_t taken = rwlock_acquisitions();
    unlock(call);
    if (PyErr_CheckSignals() < 0)
        return false;
    if (rwlock_acquisitions() != taken) {
        lock(call);
        return true;
    }
    if (call->holds_off_forks)
        rwlock_relock(&fork_lock, false);
    if (call->other)
        rwlock_relock(&call->other->lock, false);
    if (call->mask)
        rwlock_relock(&call->mask->lock, call->query->edits);
    return true;
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A long call is answered a slice of rows at a time, so that it can stop for signals. */
struct progress {
    size_t done, slice; /* rows */
    hm_status status;
};

/* One row of an edit, a sampled method, an overlap or a normal may take milliseconds. One
 * that covers a large mask may take a tenth of a second. */
static size_t first_slice(const struct call *call)
{
    const struct query *query = call->query;
    if ((query->edits || query->extra == WITH_MASK) && call->mask &&
        scene_area(&call->mask->scene) > 1 << 24)
        return 1;
    const bool may_be_slow = call->plan->method != HM_METHOD_EXACT || query->max_radius > 0 ||
                             query->extra == WITH_MASK || query->edits;
    return Py_MAX((may_be_slow ? 64 : 16384) / Py_MAX(call->job.beams, 1), 1);
}

/* Answers rows until it is time to look for signals, and says whether any are left. Slices grow
 * while they are quick. */
static bool answer_some(struct batch *batch, struct progress *progress)
{
    const size_t rows = batch->rows;
    double now = rows - progress->done > progress->slice ? seconds_now() : 0;
    for (const double end = now + SECONDS_BETWEEN_SIGNAL_CHECKS; now < end;) {
        const size_t count = Py_MIN(progress->slice, rows - progress->done);
        const hm_status status = stage_run(batch, progress->done, count);
        progress->status = Py_MAX(progress->status, status);
        progress->done += count;
        if (progress->done == rows || status > HM_INVALID_ROWS)
            return false;
        const double before = now;
        now = seconds_now();
        if (now - before < SECONDS_BETWEEN_SIGNAL_CHECKS / 16)
            progress->slice *= 16;
    }
    return true;
}

static bool is_only_thread(void)
{
    PyThreadState *thread = PyThreadState_Get();
    return PyInterpreterState_ThreadHead(PyThreadState_GetInterpreter(thread)) == thread &&
           !PyThreadState_Next(thread);
}

static uint64_t edits_so_far(const struct call *call)
{
    return (call->mask ? call->mask->edits : 0) + (call->other ? call->other->edits : 0);
}

/* False if a signal handler has raised. */
static bool answer_all(struct call *call, struct batch *batch, struct progress *progress)
{
    const bool writes = call->query->edits;
    const size_t answers = batch->rows * Py_MAX(call->job.beams, 1);
    const bool keeps_gil = answers < ANSWERS_WORTH_A_RELEASE;
    call->holds_off_forks = writes && !keeps_gil;
    if (!begin(call, answers))
        return false;
    for (;;) {
        batch->is_shared = !is_only_thread();
        PyThreadState *thread = keeps_gil ? NULL : PyEval_SaveThread();
        const bool has_more = answer_some(batch, progress);
        if (thread)
            PyEval_RestoreThread(thread);
        if (!has_more)
            break;
        const uint64_t edits = edits_so_far(call);
        if (!handle_signals(call))
            return false;
        /* A handler may have let an edit in. All of a query's rows must see the same mask, so it
         * starts again, and runs to the end this time. */
        if (!writes && edits_so_far(call) != edits)
            *progress = (struct progress){.slice = batch->rows};
    }
    unlock(call);
    return true;
}

static PyObject *run(struct call *call, struct batch *batch)
{
    const struct query *query = call->query;
    struct progress progress = {.slice = first_slice(call)};
    if (!answer_all(call, batch, &progress))
        return NULL;
    const hm_status status = progress.status;
    if (status == HM_OK)
        return batch_result(batch);
    if (status == HM_INVALID_ROWS)
        return invalid_row_raise(batch, batch_result(batch));
    if (status == HM_BAD_ARGUMENT && call->job.beams)
        return raise_status(status, "beams", "an angle is not finite, or is beyond 16777216");
    return raise_status(status, query->name, status == HM_OVER_LIMIT ? query->limit : NULL);
}

static PyObject *answer_batch(struct call *call, PyObject *const *inputs, PyObject *out)
{
    struct batch batch;
    const bool opened = batch_open(&batch, call, inputs) && batch_open_answers(&batch, out);
    PyObject *result = opened ? run(call, &batch) : NULL;
    batch_close(&batch);
    return result;
}

/* Gives the job its beams, and returns their memory, or NULL. */
static void *read_beams(struct call *call, struct array *beams)
{
    if (beams->view.ndim != 1)
        return PyErr_Format(PyExc_ValueError, "beams must be a count, or a 1-D array of angles");
    const size_t count = (size_t)beams->view.shape[0];
    if (count == 0 || count > HM_MAX_BEAMS)
        return raise_status(count ? HM_OVER_LIMIT : HM_BAD_ARGUMENT, "beams",
                            "a scan has from 1 to " Py_STRINGIFY(HM_MAX_BEAMS));
    double *buffer = PyMem_Malloc(count * (sizeof(double) + sizeof(float)));
    if (!buffer)
        return PyErr_NoMemory();
    float *angles = (float *)(buffer + count);
    strided_prepare(beams, 1, beams->view.shape);
    const double *given = strided_read(beams, 0, count, buffer);
    const double turn = call->frame && call->frame->resolution > 0 ? -1 : 1;
    for (size_t k = 0; k < count; k++)
        angles[k] = (float)(turn * given[k]);
    call->job.beam_angles = angles;
    call->job.beams = count;
    return buffer;
}

static PyObject *answer_scan(struct call *call, PyObject *angles, PyObject *const *inputs,
                             PyObject *out)
{
    struct array beams;
    void *memory =
        array_open_input(&beams, angles, "beams", false) ? read_beams(call, &beams) : NULL;
    array_close(&beams);
    PyObject *result = memory ? answer_batch(call, inputs, out) : NULL;
    PyMem_Free(memory);
    return result;
}

static bool is_row(const struct column *columns, PyObject *const *inputs, int *count)
{
    for (*count = 0; columns[*count].name; ++*count)
        if (!is_number(inputs[*count], columns[*count].type != TYPE_FLOAT))
            return false;
    return true;
}

PyObject *call_query(struct call *call, PyObject *handle, PyObject *extra, PyObject *const *inputs,
                     PyObject *out)
{
    open_handles(call, handle, extra);
    if (call->query->extra == WITH_BEAMS)
        return answer_scan(call, extra, inputs, out);
    struct row row;
    if (out != Py_None || !is_row(call->query->inputs, inputs, &row.input_count))
        return answer_batch(call, inputs, out);
    for (int c = 0; c < row.input_count; c++)
        if (!read_number(inputs[c], &row.inputs[c]))
            return NULL;
    const struct column *columns = call->query->answers;
    row.answer_count = count_columns(columns);

    if (!begin(call, 1))
        return NULL;
    const hm_status status = stage_row(call, &row);
    unlock(call);
    if (status != HM_OK) /* Nothing has changed, and a batch finds the cause. */
        return answer_batch(call, inputs, out);
    PyObject *answers[MAX_ANSWERS];
    for (int c = 0; c < row.answer_count; c++)
        answers[c] = number_object(column_element(&columns[c]), row.answers[c]);
    return join_answers(row.answer_count, answers);
}
