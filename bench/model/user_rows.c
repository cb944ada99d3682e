#include "model/user_rows.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "model/input_cache.h"
#include "support/memory.h"
#include "support/words.h"

const struct map *user_frame(const struct bench_case *work, const struct map *map)
{
    return map && (work->units == UNITS_WORLD || map_is_shifted(map)) ? map : NULL;
}

/* --radius, in the units that the rows have. */
static double radius_as_in_rows(const struct bench_case *work, const struct map *map)
{
    struct length radius = work->radius[0];
    if (!map || radius.metres == (work->units == UNITS_WORLD))
        return radius.value;
    return radius.metres ? radius.value / map->frame.resolution
                         : radius.value * map->frame.resolution;
}

struct rows *user_rows_open(const struct bench_case *work, const char *path, bool either_shape,
                            struct error *error)
{
    const struct kind *kind = case_kind(work);
    const struct kind *least = either_shape ? kind_with_radius(kind, false) : kind;
    const struct kind *most = either_shape ? kind_with_radius(kind, true) : kind;
    const char *names[KIND_MAX_INPUTS];
    for (size_t c = 0; c < most->input_count; c++)
        names[c] = most->inputs[c].name;
    struct rows_columns columns = {names,
                                   most->input_count,
                                   least->input_count,
                                   case_offers_radius(work),
                                   work->recorded,
                                   .takes_log = kind->joins_poses && !work->recorded};
    return rows_open(path, input_name(work->input), columns, error);
}

bool user_rows_fit(struct rows *rows, struct bench_case *work, const struct map *map,
                   bool either_shape, struct error *error)
{
    const char *unit = rows->header.unit;
    if (work->units == UNITS_WORLD && unit && strcmp(unit, "m") != 0)
        return fail(error,
                    "%s: the columns are in %s, but world units are metres; convert them, or give "
                    "--units pixels if they count pixels",
                    rows->input.name, unit);
    if (!rows_give_radius(rows, radius_as_in_rows(work, map)) && case_offers_radius(work) &&
        !case_edits(work))
        memcpy(work->radius, default_case()->radius, sizeof work->radius);
    const struct kind *circle = kind_with_radius(case_kind(work), true);
    if (either_shape)
        case_set_kind(work,
                      kind_with_radius(circle, rows->header.column_count == circle->input_count));
    return true;
}

/* A direction may be shorter than a float can hold. */
static void lengthen(double *dx, double *dy)
{
    double longer = fmax(fabs(*dx), fabs(*dy));
    if (longer > 0 && longer < FLT_MIN) {
        *dx /= longer;
        *dy /= longer;
    }
}

bool user_rows_append(struct batch *batch, const double *values, const struct map *world,
                      float *rounded, struct error *error)
{
    const struct kind *kind = batch->kind;
    size_t row = batch->count;
    if (!batch_resize(batch, row + 1, error))
        return false;
    double pixels[KIND_MAX_INPUTS];
    memcpy(pixels, values, kind->input_count * sizeof *values);
    if (world) {
        double size = kind->needs & NEEDS_FOOTPRINT
                          ? 1
                          : columns_least_size(kind->inputs, kind->input_count, values);
        frame_convert_row(&world->frame, TO_PIXELS, kind->inputs, kind->input_count, size, pixels);
    }
    for (size_t c = 0; c < kind->input_count; c++) {
        if (kind->inputs[c].role == COLUMN_DX)
            lengthen(&pixels[c], &pixels[c + 1]);
        /* What is too large for a float stays finite, so that the message names the limit. */
        bool huge = isfinite(pixels[c]) && fabs(pixels[c]) > FLT_MAX;
        batch->input[c][row] = rounded[c] = huge ? FLT_MAX : (float)pixels[c];
    }
    return true;
}

struct strays strays_start(const struct bench_case *work, const struct map *map)
{
    return (struct strays){.map = case_needs(work, NEEDS_MAP) ? map : NULL,
                           .input = input_name(work->input),
                           .in_metres = work->units == UNITS_WORLD};
}

void strays_count(struct strays *strays, const float *row)
{
    const struct map *map = strays->map;
    double x = row[0], y = row[1];
    if (!map || isnan(x) || isnan(y))
        return;
    strays->rows++;
    if (x < 0 || y < 0 || x >= map->width || y >= map->height)
        strays->off_map++;
    else
        strays->in_walls += map->pixels[(size_t)y * (size_t)map->width + (size_t)x];
}

static const char *remedy(const struct strays *strays)
{
    if (strays->in_metres)
        return "if they are in pixels, leave out --units world";
    if (map_has_frame(strays->map))
        return "if they are in metres, give --units world";
    if (strays->off_map > strays->in_walls)
        return "if the map has a pixel for each tile, try --shapes or --scale";
    return "`hitmask info --png FILE` shows how the map was read";
}

void strays_warn(const struct strays *strays)
{
    if (strays->rows > 2 && 2 * (strays->off_map + strays->in_walls) > strays->rows)
        warning("%s: of %s rows, %s lie off %s and %s in its walls; %s", strays->input,
                spell_count((double)strays->rows), spell_count((double)strays->off_map),
                strays->map->name, spell_count((double)strays->in_walls), remedy(strays));
}

static bool copy_stream(FILE *from, FILE *to)
{
    char block[1 << 16];
    size_t size;
    while ((size = fread(block, 1, sizeof block, from)))
        if (fwrite(block, 1, size, to) != size)
            return false;
    return !ferror(from) && !fflush(to);
}

const char *user_rows_rereadable(const char *path, struct error *error)
{
    static struct {
        struct spool {
            const char *path, *copy;
        } * items;
        size_t count;
    } spools;
    if (!is_pipe(path))
        return path;
    FOR_EACH (spool, &spools)
        if (!strcmp(spool->path, path))
            return spool->copy;
    bool standard = !strcmp(path, "-");
    SCOPED_FILE FILE *named = standard ? NULL : fopen(path, "rb");
    FILE *to = standard || named ? tmpfile() : NULL;
    if (!to || !copy_stream(standard ? stdin : named, to))
        return fail_with(NULL, error, "%s: cannot keep a copy: %s", path, strerror(errno));
    APPEND_OWNED(&spools, ((struct spool){intern(path), internf("/dev/fd/%d", fileno(to))}));
    return spools.items[spools.count - 1].copy;
}

/* Whether a file's positions are named as in the world. One that cannot be read is not: its error
 * comes when a case opens it. */
static bool is_file_in_world(const char *path, const struct texts *maps)
{
    static const char *const positions[][2] = {{"x", "y"}, {"x1", "y1"}};
    struct error unread;
    SCOPED_ROWS struct rows *rows = NULL;
    const char *copy = user_rows_rereadable(path, &unread);
    for (size_t k = 0; copy && !rows && k < COUNT_OF(positions); k++)
        rows = rows_open(copy, input_name(path),
                         (struct rows_columns){positions[k], 2, .required = 2}, &unread);
    bool in_world = false;
    FOR_EACH (map, maps)
        in_world = in_world || (rows && rows_are_in_world(rows, *map));
    return in_world;
}

bool user_rows_set_units(struct grid *grid, const struct grid *beside, struct error *error)
{
    struct grid both = grid_over(beside, *grid);
    if (grid_has(&both, "units") || !grid_has(&both, "map"))
        return true;
    const char *in_world = NULL, *other = NULL;
    FOR_EACH (path, grid_values(grid, "input"))
        *(is_file_in_world(*path, grid_values(&both, "map")) ? &in_world : &other) = *path;
    if (in_world && other)
        return fail(error,
                    "the columns of %s are named as metres, but not those of %s; give --units",
                    input_name(in_world), input_name(other));
    if (in_world)
        grid_set(grid, "units", "world");
    return true;
}

struct rows *user_rows_open_copy(const struct bench_case *work, bool either_shape,
                                 struct error *error)
{
    const char *copy = user_rows_rereadable(work->input, error);
    return copy ? user_rows_open(work, copy, either_shape, error) : NULL;
}

struct rows *user_rows_reopen(const struct bench_case *work, const struct map *map,
                              struct error *error)
{
    struct bench_case reading = *work;
    struct rows *rows = user_rows_open_copy(work, false, error);
    if (rows && user_rows_fit(rows, &reading, map, false, error))
        return rows;
    rows_close(rows);
    return NULL;
}

bool user_rows_probe(struct bench_case *work, bool either_shape, struct error *error)
{
    SCOPED_ROWS struct rows *rows = user_rows_open_copy(work, either_shape, error);
    return rows && user_rows_fit(rows, work, NULL, either_shape, error);
}

bool user_rows_take(struct rows *rows, bool (*take)(void *, const double *, struct error *),
                    void *context, struct error *error)
{
    double values[ROWS_MAX_COLUMNS];
    enum rows_result result;
    size_t count = 0;
    for (; (result = rows_next(rows, values, error)) == ROWS_ROW; count++)
        if (!take(context, values, error))
            return fail_in(error, "%s:%zu", rows->input.name, rows->input.line);
    return result == ROWS_END && (count || fail(error, "%s: there are no rows", rows->input.name));
}

struct reading {
    struct batch *batch;
    const hm_job *job;
    const struct map *frame;
    struct strays strays;
};

static bool take_valid_row(void *context, const double *values, struct error *error)
{
    struct reading *reading = context;
    float row[KIND_MAX_INPUTS] = {0};
    if (!user_rows_append(reading->batch, values, reading->frame, row, error))
        return false;
    strays_count(&reading->strays, row);
    const char *fault = kind_row_fault(reading->batch->kind, reading->job, row);
    return !fault || fail(error, "%s", fault);
}

bool user_rows_read(const struct bench_case *work, const hm_job *job, const struct map *map,
                    struct batch *batch, struct error *error)
{
    struct reading reading = {batch, job, user_frame(work, map), strays_start(work, map)};
    SCOPED_ROWS struct rows *rows = user_rows_reopen(work, map, error);
    if (!rows || !user_rows_take(rows, take_valid_row, &reading, error))
        return false;
    strays_warn(&reading.strays);
    return true;
}
