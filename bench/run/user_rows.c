#include "run/user_rows.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "support/memory.h"

struct rows *user_rows_open(const char *path, const struct kind **kind, bool either_shape,
                            struct error *error)
{
    const struct kind *least = either_shape ? kind_with_radius(*kind, false) : *kind;
    const struct kind *most = either_shape ? kind_with_radius(*kind, true) : *kind;
    static const char *names[KIND_MAX_INPUTS]; /* they outlive the call */
    for (size_t c = 0; c < most->input_count; c++)
        names[c] = most->inputs[c].name;
    struct rows *rows =
        rows_open(path, (struct rows_columns){names, most->input_count, least->input_count}, error);
    if (rows)
        *kind = rows_column_count(rows) < most->input_count ? least : most;
    return rows;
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

/* Puts the name that the user knows into a message about the copy. */
static bool fail_as(const char *path, const char *copy, struct error *error)
{
    struct error about_copy = *error;
    if (copy == path || strncmp(about_copy.message, copy, strlen(copy)) != 0)
        return false;
    return fail(error, "%s%s", strcmp(path, "-") != 0 ? path : "standard input",
                about_copy.message + strlen(copy));
}

bool user_rows_probe(const char *path, const struct kind **kind, bool either_shape,
                     struct error *error)
{
    const char *copy = rereadable(path, error);
    if (!copy)
        return false;
    struct rows *rows = user_rows_open(copy, kind, either_shape, error);
    if (!rows)
        return fail_as(path, copy, error);
    rows_close(rows);
    return true;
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

bool user_rows_each(const char *path, const struct kind *kind,
                    bool (*take)(void *context, const double *values, struct error *error),
                    void *context, struct error *error)
{
    const char *copy = rereadable(path, error);
    if (!copy)
        return false;
    struct rows *rows = user_rows_open(copy, &kind, false, error);
    bool taken = rows && take_rows(rows, take, context, error);
    if (rows)
        rows_close(rows);
    return taken || fail_as(path, copy, error);
}

struct reading {
    struct batch *batch;
    const hm_job *job;
    const struct map *world;
};

static bool take_valid_row(void *context, const double *values, struct error *error)
{
    const struct reading *reading = context;
    float row[KIND_MAX_INPUTS];
    if (!user_rows_append(reading->batch, values, reading->world, row, error))
        return false;
    const char *fault = kind_row_fault(reading->batch->kind, reading->job, row);
    return !fault || fail(error, "%s", fault);
}

bool user_rows_read(const char *path, const hm_job *job, const struct map *world,
                    struct batch *batch, struct error *error)
{
    return user_rows_each(path, batch->kind, take_valid_row, &(struct reading){batch, job, world},
                          error);
}
