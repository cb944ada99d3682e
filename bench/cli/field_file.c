#include "cli/field_file.h"

#include <stdlib.h>

#include "support/output.h"

/* Format 1.0: a magic string, the version, the length of the rest, and a Python dictionary that is
 * padded so that the data starts at a multiple of 64 bytes. */
static void write_npy(FILE *file, const float *values, int32_t width, int32_t height)
{
    enum { PREFIX = 10, HEADER = 128 };
    const char byte_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';
    fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER - PREFIX, 0, HEADER - PREFIX - 1,
            internf("{'descr': '%cf4', 'fortran_order': False, 'shape': (%d, %d), }", byte_order,
                    height, width));
    fwrite(values, sizeof *values, (size_t)width * (size_t)height, file);
}

static bool measure_field(const struct map *map, const struct bench_case *work, bool is_signed,
                          float *field, struct error *error)
{
    hm_field_options options = HM_FIELD_OPTIONS;
    options.backend = case_backend(work);
    options.is_signed = is_signed;
    hm_mask *mask;
    hm_status status = hm_mask_from_bytes(map->pixels, map->width, map->height, map->width,
                                          (hm_fill)work->outside, &mask);
    if (status == HM_OK)
        status = hm_distance_field(mask, &options, field, map->width * (ptrdiff_t)sizeof *field);
    hm_mask_destroy(mask);
    return status == HM_OK || fail(error, "%s cannot make the distance field: %s",
                                   hm_backend_name(options.backend), hm_status_text(status));
}

bool write_field_file(const char *path, const struct map *map, const struct bench_case *work,
                      bool is_signed, struct error *error)
{
    const bool in_metres = work->units == UNITS_WORLD;
    if (in_metres && !(map->frame.resolution > 0))
        return fail(error, "%s: --units world needs a ROS map", map->name);
    const size_t count = (size_t)map->width * (size_t)map->height;
    float *field = malloc(count * sizeof *field);
    if (!field)
        return fail_memory(error);
    struct output output;
    bool written =
        measure_field(map, work, is_signed, field, error) && output_open(&output, path, error);
    if (written) {
        for (size_t i = 0; in_metres && i < count; i++)
            field[i] = (float)(field[i] * map->frame.resolution);
        write_npy(output.file, field, map->width, map->height);
        written = output_close(&output, error);
    }
    free(field);
    return written;
}
