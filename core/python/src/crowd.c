/* Crowds as Python holds them. A crowd keeps its grid alive, and catches up with its edits when it
 * is next used. It has a lock of its own, which is taken before the mask's, so that crowds on one
 * mask step side by side.
 *
 * Every array here is one that _crowd.py has made for the call, of the right type and size. The
 * calls return the library's status, and Python finds the agent that caused an error. */
#include "aside.h"
#include "grid.h"

/* About the most nanoseconds that these take. */
#define TIME_TO_SURVEY_A_CELL 100.0 /* when a crowd is made, or follows an edit */
#define TIME_TO_MOVE_AN_AGENT 200.0

struct crowd {
    PyObject base;
    hm_crowd *agents;
    struct grid *grid;
    struct rwlock lock;
    size_t count;
    hm_crowd_options options;
    uint64_t edits_seen;
    size_t strangers; /* agents that have a new goal or cell, and so a search, in the next step */
    bool is_small;    /* any call is over too soon to be worth releasing the GIL */
};

/* ---- Making --------------------------------------------------------------------------------- */

static void destroy_crowd(PyObject *object)
{
    struct crowd *crowd = (struct crowd *)object;
    hm_crowd_destroy(crowd->agents);
    Py_DECREF(crowd->grid);
    PyObject_Free(crowd);
}

static PyTypeObject crowd_type = HANDLE_TYPE(crowd, destroy_crowd);

struct recipe {
    struct grid *grid;
    unsigned count;
    hm_crowd_options options;
};

static bool parse_recipe(PyObject *arguments, struct recipe *recipe)
{
    hm_crowd_options *options = &recipe->options;
    *options = (hm_crowd_options)HM_CROWD_OPTIONS;
    return PyArg_ParseTuple(arguments, "O!IIIIIK", &grid_type, &recipe->grid, &recipe->count,
                            &options->policy, &options->conflicts, &options->routes,
                            &options->goals, &options->seed);
}

static PyObject *crowd_bytes(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct recipe recipe;
    if (!parse_recipe(arguments, &recipe))
        return NULL;
    rwlock_lock_read(&recipe.grid->mask->lock);
    const uint64_t bytes = hm_crowd_memory_for(recipe.grid->cells, recipe.count, &recipe.options);
    rwlock_unlock_read(&recipe.grid->mask->lock);
    return PyLong_FromUnsignedLongLong(bytes);
}

static PyObject *new_crowd(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct recipe recipe;
    if (!parse_recipe(arguments, &recipe) || !grid_update_if_long(recipe.grid, NULL))
        return NULL;
    if (is_long(TIME_TO_SURVEY_A_CELL * (grid_area(recipe.grid) + recipe.count)))
        return call_aside("new_crowd", arguments);
    struct crowd *crowd = handle_new(&crowd_type);
    if (!crowd)
        return NULL;
    Py_INCREF(recipe.grid);
    crowd->grid = recipe.grid;
    crowd->count = recipe.count;
    crowd->options = recipe.options;
    crowd->is_small = crowd->count < 64 && grid_area(crowd->grid) <= 256 * 256;

    grid_lock_read(crowd->grid, NULL);
    crowd->edits_seen = crowd->grid->edits_seen;
    PyThreadState *thread = PyEval_SaveThread();
    const hm_status status =
        hm_crowd_create(crowd->grid->cells, crowd->count, &recipe.options, &crowd->agents);
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&crowd->grid->mask->lock);
    return handle_or_raise(crowd, status, "Crowd");
}

/* ---- Calls that need the grid --------------------------------------------------------------- */

/* _crowd.py has the same numbers. */
enum action { STEP, PLACE, REMOVE, SET_GOALS, SET_TARGETS, RESET, WINDOWS };

/* `data` is the chosen directions; or every x and then every y; or room for every window of walls
 * and then every window of others. It needs no GIL. */
static hm_status act(hm_crowd *crowd, enum action action, size_t count, const uint32_t *numbers,
                     void *data, int32_t radius)
{
    const int32_t *x = data;
    const size_t side = 2 * (size_t)radius + 1;
    switch (action) {
    case STEP:
        return hm_crowd_step(crowd, data);
    case PLACE:
        return hm_crowd_place(crowd, count, numbers, x, x + count);
    case REMOVE:
        return hm_crowd_remove(crowd, count, numbers);
    case SET_GOALS:
        return hm_crowd_set_goals(crowd, count, numbers, x, x + count);
    case SET_TARGETS:
        return hm_crowd_set_targets(crowd, count, x, x + count);
    case RESET:
        hm_crowd_reset(crowd);
        return HM_OK;
    case WINDOWS:
        return hm_crowd_windows(crowd, count, numbers, radius, data,
                                (uint8_t *)data + count * side * side);
    }
    return HM_BAD_ARGUMENT;
}

/* How many searches of the whole grid an action may make. */
static size_t count_searches(const struct crowd *crowd, enum action action, bool is_behind)
{
    const hm_crowd_options *options = &crowd->options;
    const bool replans = action == STEP && options->routes == HM_ROUTES_TRAFFIC;
    if (options->policy == HM_POLICY_CHASE)
        return is_behind || replans || action == SET_TARGETS || action == RESET;
    if (options->policy != HM_POLICY_SEEK || action != STEP)
        return 0;
    const size_t goals = options->goals ? options->goals : crowd->count;
    return Py_MIN(goals, is_behind ? crowd->count : crowd->strangers + replans);
}

static double time_to_act(const struct crowd *crowd, enum action action)
{
    const bool is_behind = crowd->edits_seen != crowd->grid->mask->edits;
    const double per_cell =
        (is_behind ? TIME_TO_SURVEY_A_CELL : 0) +
        TIME_TO_SEARCH_A_CELL * (double)count_searches(crowd, action, is_behind);
    return per_cell * grid_area(crowd->grid) + TIME_TO_MOVE_AN_AGENT * (double)crowd->count;
}

/* What `strangers` will be after an action, as `act` takes it. */
static size_t count_strangers(const struct crowd *crowd, enum action action, size_t count,
                              const uint32_t *numbers, const int32_t *x)
{
    if (action == STEP || action == RESET)
        return 0;
    size_t strangers =
        crowd->edits_seen == crowd->grid->edits_seen ? crowd->strangers : crowd->count;
    const hm_crowd_state state = hm_crowd_read(crowd->agents);
    const int32_t *old_x = action == PLACE ? state.x : state.goal_x;
    const int32_t *old_y = action == PLACE ? state.y : state.goal_y;
    for (size_t i = 0; (action == PLACE || action == SET_GOALS) && i < count; i++)
        strangers += x[i] != old_x[numbers[i]] || x[count + i] != old_y[numbers[i]];
    return Py_MIN(strangers, crowd->count);
}

static PyObject *call_crowd(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct crowd *crowd;
    enum action action;
    int radius;
    const uint32_t *numbers;
    void *data;
    Py_ssize_t count, bytes;
    if (!PyArg_ParseTuple(arguments, "O!inz#z#i", &crowd_type, &crowd, &action, &count, &numbers,
                          &bytes, &data, &bytes, &radius) ||
        !grid_update_if_long(crowd->grid, NULL))
        return NULL;
    if (is_long(time_to_act(crowd, action)))
        return call_aside("call_crowd", arguments);
    rwlock_lock_upgradable(&crowd->lock);
    grid_lock_read(crowd->grid, NULL);
    crowd->strangers = count_strangers(crowd, action, (size_t)count, numbers, data);
    crowd->edits_seen = crowd->grid->edits_seen;
    PyThreadState *thread = crowd->is_small ? NULL : writer_release_gil();
    hm_status status = hm_crowd_update(crowd->agents);
    if (status == HM_OK)
        status = act(crowd->agents, action, (size_t)count, numbers, data, radius);
    if (thread)
        writer_take_gil(thread);
    rwlock_unlock_read(&crowd->grid->mask->lock);
    rwlock_unlock(&crowd->lock);
    return PyLong_FromLong(status);
}

/* ---- Reading -------------------------------------------------------------------------------- */

/* _crowd.py has the same numbers. */
enum part { CELLS, GOALS, MOVES, ARRIVALS };

static void copy_part(const hm_crowd_state *state, enum part part, size_t count, uint8_t *out)
{
    if (part == MOVES) {
        memcpy(out, state->moved, count);
    } else if (part == ARRIVALS) {
        memset(out, 0, count);
        for (size_t i = 0; i < state->arrivals; i++)
            out[state->arrived[i]] = 1;
    } else {
        const size_t bytes = count * sizeof *state->x;
        memcpy(out, part == CELLS ? state->x : state->goal_x, bytes);
        memcpy(out + bytes, part == CELLS ? state->y : state->goal_y, bytes);
    }
}

static PyObject *read_crowd(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct crowd *crowd;
    int part = CELLS;
    Py_buffer out = {0};
    if (!PyArg_ParseTuple(arguments, "O!|iw*", &crowd_type, &crowd, &part, &out))
        return NULL;
    rwlock_lock_upgradable(&crowd->lock);
    const hm_crowd_state state = hm_crowd_read(crowd->agents);
    const size_t bytes = hm_crowd_memory(crowd->agents);
    if (out.len > 0)
        copy_part(&state, (enum part)part, crowd->count, out.buf);
    rwlock_unlock(&crowd->lock);
    PyBuffer_Release(&out);
    return Py_BuildValue("Knn", (unsigned long long)state.tick, (Py_ssize_t)state.unreachable,
                         (Py_ssize_t)bytes);
}

PyMethodDef crowd_functions[] = {
    {"crowd_bytes", crowd_bytes, METH_VARARGS, NULL},
    {"new_crowd", new_crowd, METH_VARARGS, NULL},
    {"call_crowd", call_crowd, METH_VARARGS, NULL},
    {"read_crowd", read_crowd, METH_VARARGS, NULL},
    {0},
};
