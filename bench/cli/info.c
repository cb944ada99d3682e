#include <math.h>
#include <stdlib.h>

#include "cli/command.h"
#include "input/maps/draw.h"
#include "input/maps/survey.h"
#include "model/input_cache.h"
#include "model/picture.h"
#include "support/output.h"
#include "support/words.h"

static struct {
    const char *json, *png, *field;
    bool is_signed;
} own;

static const struct field own_fields[] = {
    {OPTION("json", FIELD_PATH, own, json, "FILE", "write the facts as JSON")},
    {OPTION("png", FIELD_PATH, own, png, "FILE", "draw the map as it was read, solid in black")},
    {OPTION("distance-field", FIELD_PATH, own, field, "FILE",
            "write the gap at each pixel's centre, as a NumPy .npy array")},
    {OPTION("signed", FIELD_FLAG, own, is_signed, NULL,
            "give the distance field minus the depth in solid pixels, in place of 0")},
};

/* What the library's mask of this map holds; NaN if there is no room for one. */
static double mask_bytes(const struct map *map)
{
    hm_mask *mask;
    if (hm_mask_create(map->width, map->height, HM_FREE, &mask) != HM_OK)
        return NAN;
    double bytes = (double)hm_mask_memory(mask);
    hm_mask_destroy(mask);
    return bytes;
}

static json_t *backend_names(void)
{
    json_t *names = or_exit(json_array());
    for (hm_backend backend = HM_BACKEND_SCALAR; hm_backend_name(backend); backend++)
        if (hm_backend_available(backend))
            json_array_append_new(names, json_string(hm_backend_name(backend)));
    return names;
}

static json_t *box_json(const char *key, double size, hm_box box)
{
    if (size == 0)
        return json_null();
    return json_pack("{s:o, s:i, s:i, s:i, s:i}", key, json_figure(size), "x", box.x, "y", box.y,
                     "width", box.width, "height", box.height);
}

static json_t *numbers_json(const struct map *map)
{
    json_t *list = or_exit(json_array());
    for (const hm_map_number *number = map->source.numbers;
         number < map->source.numbers + map->source.number_count; number++)
        json_array_append_new(list, json_pack("{s:o, s:I, s:b}", "number",
                                              json_figure(number->value), "cells",
                                              (json_int_t)number->cells, "solid", number->solid));
    return list;
}

static json_t *info_json(const struct map *map, const struct map_survey *survey)
{
    const struct map_frame *frame = &map->frame;
    json_t *document = or_exit(json_pack(
        "{s:s, s:i, s:o, s:s, s:o, s:i, s:i, s:I, s:s, s:o, s:I, s:o, s:o}", "format",
        "hitmask-info", "version", 1, "map", json_text(map->name), "map_format", map->source.format,
        "rule", json_text(map->source.rule), "width", map->width, "height", map->height, "solid",
        (json_int_t)map->solid, "crc32", internf("%08x", map->crc32), "thinnest_wall",
        box_json("thickness", survey->wall_thickness, survey->wall), "obstacles",
        (json_int_t)survey->obstacle_count, "smallest_obstacle",
        box_json("pixels", (double)survey->obstacle_pixels, survey->obstacle), "backends",
        backend_names()));
    json_object_set_new(document, "mask_bytes", json_figure(mask_bytes(map)));
    if (map->source.number_count > 0) {
        json_put(document, "numbers", numbers_json(map));
        json_put(document, "unlisted_cells", json_figure((double)map->source.unlisted_cells));
    }
    if (map_is_shifted(map)) {
        json_object_set_new(document, "left", json_integer(frame->left));
        json_object_set_new(document, "top", json_integer(frame->top));
    }
    if (frame->resolution > 0) {
        json_object_set_new(document, "metres_per_pixel", json_figure(frame->resolution));
        json_object_set_new(document, "origin", json_pack("[fff]", frame->x, frame->y, frame->yaw));
    }
    return document;
}

static void print_survey(const struct map_survey *survey)
{
    if (survey->wall_thickness)
        printf("thinnest wall      %d px, at (%d, %d); a march with a longer step can pass it\n",
               survey->wall_thickness, survey->wall.x, survey->wall.y);
    printf("obstacles          %s\n", spell_count((double)survey->obstacle_count));
    if (survey->obstacle_count)
        printf("smallest obstacle  %s px in a box of %d x %d, at (%d, %d)\n",
               spell_count((double)survey->obstacle_pixels), survey->obstacle.width,
               survey->obstacle.height, survey->obstacle.x, survey->obstacle.y);
}

/* Shows up pellets, doors and the like that were taken for walls. */
static void print_numbers(const struct map *map)
{
    for (size_t k = 0; k < map->source.number_count; k++) {
        const hm_map_number *number = &map->source.numbers[k];
        printf("%-19s%.9g is %s in %s cell%s\n", k == 0 ? "numbers" : "", number->value,
               number->solid ? "solid" : "free", spell_count((double)number->cells),
               number->cells == 1 ? "" : "s");
    }
    if (map->source.unlisted_cells > 0)
        printf("%-19sother numbers are in %s more\n", "",
               spell_count((double)map->source.unlisted_cells));
}

static void print_info(const struct map *map, const struct map_survey *survey)
{
    const struct map_frame *frame = &map->frame;
    printf("map                %s\n", printable(map->name));
    printf("format             %s\n", map->source.format);
    printf("size               %d x %d px\n", map->width, map->height);
    if (map_is_shifted(map))
        printf("first pixel        at (%d, %d) in the map's coordinates\n", frame->left,
               frame->top);
    if (frame->resolution > 0)
        printf("world              %g m a pixel, origin (%.15g, %.15g), yaw %g\n",
               frame->resolution, frame->x, frame->y, frame->yaw);
    printf("solid              %s px (%s): %s\n", spell_count((double)map->solid),
           spell_percent((double)map->solid / map->width / map->height),
           printable(map->source.rule));
    if (map->source.number_count > 1)
        print_numbers(map);
    printf("crc32              %08x\n", map->crc32);
    double bytes = mask_bytes(map);
    printf("mask               %s, %s bits a pixel\n", spell_bytes(bytes),
           spell_figure(8 * bytes / map->width / map->height));
    print_survey(survey);
    json_auto_t *names = backend_names();
    printf("backends          ");
    for (size_t k = 0; k < json_array_size(names); k++)
        printf(" %s", json_string_value(json_array_get(names, k)));
    printf(" (auto is %s)\n", hm_backend_name(hm_backend_best()));
}

static bool write_png(const struct map *map, struct error *error)
{
    SCOPED(output_discard) struct output output;
    return output_open(&output, own.png, error) &&
           (map_write_png(map, output.file, error) || ferror(output.file) ||
            fail_in(error, "%s", own.png)) &&
           output_close(&output, error);
}

/* Format 1.0: a magic string, the version, the length of the rest, and a Python dictionary that is
 * padded so that the data starts at a multiple of 64 bytes. */
static void write_npy(FILE *file, const float *values, int32_t width, int32_t height)
{
    enum { PREFIX = 10, HEADER = 128 };
    const char byte_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';
    fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER - PREFIX, 0, HEADER - PREFIX - 1,
            textf("{'descr': '%cf4', 'fortran_order': False, 'shape': (%d, %d), }", byte_order,
                  height, width));
    fwrite(values, sizeof *values, (size_t)width * (size_t)height, file);
}

static bool measure_field(const struct map *map, const struct bench_case *work, float *field,
                          struct error *error)
{
    hm_field_options options = HM_FIELD_OPTIONS;
    options.backend = case_backend(work);
    options.is_signed = own.is_signed;
    hm_mask *mask;
    hm_status status = picture_mask(map_picture(map), (hm_fill)work->outside, &mask);
    if (status == HM_OK)
        status = hm_distance_field(mask, &options, field, map->width * (ptrdiff_t)sizeof *field);
    hm_mask_destroy(mask);
    return status == HM_OK || fail(error, "%s cannot make the distance field: %s",
                                   hm_backend_name(options.backend), hm_status_text(status));
}

/* The array is float32, with the map's top row first. `work` gives the outside, the units and the
 * backend. */
static bool write_field(const struct map *map, const struct bench_case *work, struct error *error)
{
    const bool in_metres = work->units == UNITS_WORLD;
    if (in_metres && !(map->frame.resolution > 0))
        return fail(error, "%s: --units world needs a ROS map", map->name);
    const size_t count = (size_t)map->width * (size_t)map->height;
    struct output output;
    float *field = scratch_adopt(malloc(count * sizeof *field));
    if (!field)
        return fail_memory(error);
    if (!measure_field(map, work, field, error) || !output_open(&output, own.field, error))
        return false;
    for (size_t i = 0; in_metres && i < count; i++)
        field[i] = (float)(field[i] * map->frame.resolution);
    write_npy(output.file, field, map->width, map->height);
    return output_close(&output, error);
}

static bool check_outputs(struct error *error)
{
    if (!output_claim("json", own.json, error) || !output_claim("png", own.png, error) ||
        !output_claim("distance-field", own.field, error))
        return false;
    return own.field || !own.is_signed || fail(error, "--signed needs --distance-field FILE");
}

static hm_box in_map_coordinates(const struct map *map, hm_box box)
{
    return (hm_box){box.x + map->frame.left, box.y + map->frame.top, box.width, box.height};
}

static bool describe(const struct map *map, const struct bench_case *work, struct error *error)
{
    struct map_survey survey = map_survey(map);
    survey.wall = in_map_coordinates(map, survey.wall);
    survey.obstacle = in_map_coordinates(map, survey.obstacle);
    struct output json;
    if ((own.field && !write_field(map, work, error)) || (own.png && !write_png(map, error)) ||
        (own.json && !output_open(&json, own.json, error)))
        return false;
    if (own.json) {
        json_print(info_json(map, &survey), json.file);
        if (!output_close(&json, error))
            return false;
    }
    if (!output_stdout_is_claimed())
        print_info(map, &survey);
    return true;
}

static enum exit_status info(const struct invocation *invocation, struct error *error)
{
    SCOPED(map_free) struct map map = {0};
    hm_map_options options = case_map_options(&invocation->work);
    return exit_unless(check_outputs(error) &&
                       map_load(invocation->work.map, &options, &map, error) &&
                       describe(&map, &invocation->work, error));
}

const struct command info_command = {
    .name = "info",
    .summary = "how a map was read, and which backends this CPU runs",
    .description =
        "Says what was taken as solid, and finds what sampling is most likely to miss: "
        "the thinnest wall and the smallest obstacle. It accepts the options that choose "
        "an engine, so that one set of options serves every command.",
    .examples = "hitmask info --map thin-walls --png thin-walls.png\n"
                "hitmask info --map level.png --solid dark --json -\n"
                "hitmask info --map rooms --distance-field rooms.npy --signed",
    .takes = MAP_SETTINGS | SPACE_SETTINGS | SEED_SETTINGS | LIBRARY_SETTINGS,
    .groups = {OPTION_GROUP(own_fields, own)},
    .run = info,
};
