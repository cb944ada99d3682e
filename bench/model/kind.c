#include "model/kind.h"

#include <string.h>

#include "support/memory.h"

const char *kind_shape(const struct kind *kind)
{
    return kind_has_input(kind, COLUMN_RADIUS) ? "circle" : "point";
}

const struct kind *kind_find(const char *name, const char *shape)
{
    const struct kind *found = NULL;
    for (size_t k = 0; k < kind_count; k++)
        if (kinds[k]->name[0] == name[0] && !strcmp(kinds[k]->name, name) &&
            (!found || (shape && !strcmp(kind_shape(kinds[k]), shape))))
            found = kinds[k];
    return found;
}

const struct kind *kind_of_job(const hm_job *job)
{
    for (size_t k = 0; k < kind_count; k++)
        if (same_text(kinds[k]->other_job_name, job->kind))
            return kinds[k];
    return kind_find(job->kind, job->shape);
}

const struct kind *kind_with_radius(const struct kind *kind, bool has_radius)
{
    return kind_find(kind->name, has_radius ? "circle" : "point");
}

const struct method *kind_method(const struct kind *kind, hm_method id)
{
    if (id == HM_METHOD_EXACT)
        return &kind->exact;
    return id == kind->other.id ? &kind->other : id == kind->third.id ? &kind->third : NULL;
}

const char *kind_methods_text(const struct kind *kind, const char *last_link)
{
    const char *other = method_name((int)kind->other.id);
    if (kind->third.id != HM_METHOD_EXACT)
        return textf("exact, %s %s %s", other, last_link, method_name((int)kind->third.id));
    return kind->other.id == HM_METHOD_EXACT ? "exact" : textf("exact %s %s", last_link, other);
}

bool kind_takes(const struct kind *kind, hm_method id, enum kind_option option)
{
    const struct method *method = kind_method(kind, id);
    return (kind->takes | (method ? method->takes : 0)) & option;
}

size_t kind_width(const struct kind *kind, const hm_job *job)
{
    return kind->width ? kind->width(job) : 1;
}

const char *kind_answer_name(const struct kind *kind, size_t k)
{
    const char *name = kind->answers[k % kind->answer_count].name;
    return kind->width ? internf("%s%zu", name, k / kind->answer_count) : name;
}

bool kind_has_input(const struct kind *kind, enum column_role role)
{
    for (size_t c = 0; c < kind->input_count; c++)
        if (kind->inputs[c].role == role)
            return true;
    return false;
}

const char *kind_row_fault(const struct kind *kind, const hm_job *job, const float *row)
{
    const char *fault = NULL;
    for (size_t c = 0; !fault && c < kind->input_count; c++)
        fault = kind_input_fault(kind, c, row);
    return fault || !kind->row_fault ? fault : kind->row_fault(job, row);
}

const char *method_name(int method)
{
    static const char *const names[] = {"exact",   "bounds",  "ring",  "march",
                                        "substep", "outline", "points"};
    return (size_t)method < sizeof names / sizeof *names ? names[method] : NULL;
}

bool column_is_length(const struct column *column)
{
    return column_is_size(column) || column_is_distance(column) || column->role == COLUMN_MOVE_X ||
           column->role == COLUMN_MOVE_Y;
}

const char *column_answer_fault(const struct column *column, double answer, double reach)
{
    if (answer == 0 && signbit(answer))
        return "zero must be +0";
    if (column->role == COLUMN_HIT && answer > 1)
        return "a hit must be 0 or 1";
    if (column->role == COLUMN_DISTANCE && !(answer >= 0 && answer <= reach))
        return "a distance must be from 0 to the reach";
    if (column->role == COLUMN_SIGNED_DISTANCE && !(fabs(answer) <= reach))
        return "a signed distance must be within the reach";
    if ((column->role == COLUMN_NORMAL_X || column->role == COLUMN_NORMAL_Y) && isnan(answer))
        return "a valid row's direction must be a number";
    return NULL;
}

double columns_least_size(const struct column *columns, size_t count, const double *values)
{
    double least = NAN;
    for (size_t c = 0; c < count; c++)
        if (column_is_size(&columns[c]))
            least = fmin(least, values[c]);
    return least;
}

void columns_shift(const struct column *columns, size_t count, float dx, float dy, float *values)
{
    for (size_t c = 0; c < count; c++)
        if (columns[c].role == COLUMN_X || columns[c].role == COLUMN_Y)
            values[c] += columns[c].role == COLUMN_X ? dx : dy;
}
