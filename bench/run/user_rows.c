#include "run/user_rows.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "input/maps/frame.h"
#include "run/strays.h"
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
    return (radius.metres ? length_to_pixels : length_to_world)(map, radius.value);
}

/* `path` is the case's input, or a copy of it. */
static struct rows *open_rows(const char *path, struct bench_case *work, const struct map *map,
                              bool either_shape, struct error *error)
{
    const struct kind *kind = case_kind(work);
    const struct kind *least = either_shape ? kind_with_radius(kind, false) : kind;
    const struct kind *most = either_shape ? kind_with_radius(kind, true) : kind;
    const char *names[KIND_MAX_INPUTS];
    for (size_t c = 0; c < most->input_count; c++)
        names[c] = most->inputs[c].name;
    bool offers_radius = case_offers_radius(work);
    double radius = radius_as_in_rows(work, map);
    struct rows_columns columns = {names, most->input_count, least->input_count,
                                   offers_radius ? &radius : NULL, work->recorded};
    struct rows *rows = rows_open_as(path, input_name(work->input), columns, error);
    if (!rows)
        return NULL;
    case_set_kind(work, rows_column_count(rows) < most->input_count ? least : most);
    if (offers_radius && !rows_use_given_radius(rows) && !case_edits(work))
        memcpy(work->radius, default_case.radius, sizeof work->radius);
    return rows;
}

struct rows *user_rows_open(struct bench_case *work, const struct map *map, bool either_shape,
                            struct error *error)
{
    return open_rows(work->input, work, map, either_shape, error);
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
    if (world)
        columns_convert(kind->inputs, kind->input_count, world, TO_PIXELS, pixels);
    for (size_t c = 0; c < kind->input_count; c++) {
        if (kind->inputs[c].role == COLUMN_DX)
            lengthen(&pixels[c], &pixels[c + 1]);
        /* What is too large for a float stays finite, so that the message names the limit. */
        bool huge = isfinite(pixels[c]) && fabs(pixels[c]) > FLT_MAX;
        batch->input[c][row] = rounded[c] = huge ? FLT_MAX : (float)pixels[c];
    }
    return true;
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

/* A name under which the file can be read again and again. A pipe is copied to a nameless file,
 * which lasts as long as the program. */
static const char *rereadable(const char *path, struct error *error)
{
    static struct {
        struct spool {
            const char *path, *copy;
        } * items;
        size_t count;
    } spools;
    struct stat file;
    bool standard = !strcmp(path, "-");
    if (!standard && (stat(path, &file) || !S_ISFIFO(file.st_mode)))
        return path;
    for (size_t k = 0; k < spools.count; k++)
        if (!strcmp(spools.items[k].path, path))
            return spools.items[k].copy;
    FILE *from = standard ? stdin : fopen(path, "rb"), *to = from ? tmpfile() : NULL;
    bool copied = to && copy_stream(from, to);
    if (!copied)
        error_set(error, "%s: cannot keep a copy: %s", path, strerror(errno));
    if (from && !standard)
        fclose(from);
    if (!copied)
        return NULL;
    APPEND(&spools, ((struct spool){intern(path), internf("/dev/fd/%d", fileno(to))}));
    return spools.items[spools.count - 1].copy;
}

struct rows *user_rows_reopen(const struct bench_case *work, const struct map *map,
                              struct error *error)
{
    struct bench_case reading = *work;
    const char *copy = rereadable(work->input, error);
    return copy ? open_rows(copy, &reading, map, false, error) : NULL;
}

bool user_rows_probe(struct bench_case *work, bool either_shape, struct error *error)
{
    const char *copy = rereadable(work->input, error);
    struct rows *rows = copy ? open_rows(copy, work, NULL, either_shape, error) : NULL;
    bool opened = rows;
    rows_close(rows);
    return opened;
}

static bool take_rows(struct rows *rows, bool (*take)(void *, const double *, struct error *),
                      void *context, struct error *error)
{
    double values[ROWS_MAX_COLUMNS];
    enum rows_result result;
    size_t count = 0;
    for (; (result = rows_next(rows, values, error)) == ROWS_ROW; count++)
        if (!take(context, values, error))
            return fail_in(error, "%s:%zu", rows_name(rows), rows_line(rows));
    return result == ROWS_END && (count || fail(error, "%s: there are no rows", rows_name(rows)));
}

bool user_rows_each(const struct bench_case *work, const struct kind *kind, const struct map *map,
                    bool (*take)(void *context, const double *values, struct error *error),
                    void *context, struct error *error)
{
    struct bench_case reading = *work;
    case_set_kind(&reading, kind);
    struct rows *rows = user_rows_reopen(&reading, map, error);
    bool taken = rows && take_rows(rows, take, context, error);
    rows_close(rows);
    return taken;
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
    float row[KIND_MAX_INPUTS];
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
    if (!user_rows_each(work, batch->kind, map, take_valid_row, &reading, error))
        return false;
    strays_warn(&reading.strays);
    return true;
}
