#include "cli/reference_cases.h"

#include <math.h>

#include "engines/job.h"

static double nearer(double best, double candidate, double usual)
{
    return fabs(candidate - usual) >= fabs(best - usual) ? best : candidate;
}

/* Adds nothing if the backend lacks the method. */
static void add_on_backend(struct cases *cases, struct bench_case work, int backend)
{
    work.backend = backend;
    if (case_settle(&work, &(struct error){""}))
        cases_add(cases, &work);
}

void add_references(struct cases *cases)
{
    size_t asked = cases->count;
    double samples = NAN, step = NAN;
    for (size_t k = 0; k < asked; k++) {
        const struct bench_case *work = &cases->items[k];
        if (case_uses(work, &samples_setting))
            samples = nearer(samples, work->samples, default_case()->samples);
        if (case_uses(work, &step_setting))
            step = nearer(step, work->step.value, default_case()->step.value);
    }
    for (size_t k = 0; k < asked; k++) {
        struct bench_case work = cases->items[k];
        if (!case_is_library(&work))
            continue;
        add_on_backend(cases, work, BACKEND_PLAIN);
        if ((case_uses(&work, &samples_setting) && work.samples != samples) ||
            (case_uses(&work, &step_setting) && work.step.value != step))
            continue;
        add_on_backend(cases, work, BACKEND_OF(HM_BACKEND_SCALAR));
        add_on_backend(cases, work, BACKEND_CLASSIC);
    }
}

bool add_plugins(struct cases *cases, json_t *paths, struct error *error)
{
    size_t asked = cases->count;
    for (size_t p = 0; p < grid_count(paths); p++) {
        const char *path = intern(json_string_value(grid_item(paths, p)));
        if (!plugin_load(path, error))
            return false;
        bool used = false;
        for (size_t k = 0; k < asked; k++) {
            struct bench_case work = cases->items[k];
            work.plugin = path;
            work.index = default_case()->index;
            if (case_is_possible(&work)) {
                add_on_backend(cases, work, default_case()->backend);
                used = true;
            }
        }
        if (!used)
            warning("%s does none of these cases", path);
    }
    return true;
}
