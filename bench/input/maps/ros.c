/* A ROS map: a picture, and a YAML file that says what its greys mean and where it lies. */
#include "input/maps/ros.h"

#include <sys/stat.h>

#include "input/maps/format.h"
#include "input/maps/picture.h"
#include "support/output.h"

enum { OCCUPIED = 1, UNKNOWN = 2, USUAL_UNKNOWN_IS_FREE = 4, USUAL_UNKNOWN_GREY = 205 };

static uint8_t classify(const struct ros_yaml *yaml, double grey)
{
    double occupancy = yaml->mode == ROS_RAW ? grey / 100
                       : yaml->negate        ? grey / 255
                                             : (255 - grey) / 255;
    if (occupancy > 1)
        return UNKNOWN;
    if (occupancy > yaml->occupied_threshold)
        return OCCUPIED;
    return occupancy < yaml->free_threshold || yaml->mode == ROS_SCALE ? 0 : UNKNOWN;
}

static bool decode_image(struct picture *picture)
{
    struct reader *reader = picture->reader;
    const struct map_format *format = format_identify(reader->input, reader->error);
    if (!format)
        return false;
    if (format->read == read_png)
        return decode_png(picture);
    if (format->read == read_netpbm)
        return decode_netpbm(picture);
    return fail(reader->error, "this is not a PNG or Netpbm picture");
}

static bool read_image(struct picture *picture, const char *path)
{
    struct reader *reader = picture->reader;
    struct input image, *yaml = reader->input;
    struct stat status;
    /* Opening a pipe or a terminal would wait for ever. */
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail(reader->error, "%s: this is not a file", path);
    if (!input_open(&image, path, MAP_MAX_FILE_GIB, reader->error))
        return false;
    output_spare(path);
    reader->input = &image;
    bool done = decode_image(picture) && !image.failed;
    if (!done)
        input_explain(&image, reader->error);
    reader->input = yaml;
    input_close(&image);
    return done;
}

/* A pixel that is not opaque is unknown, however dark it is. */
static void apply_unknown(struct picture *picture, bool unknown_is_free)
{
    uint8_t *pixels = picture->reader->map->pixels;
    for (size_t i = 0, area = map_area(picture->reader->map); i < area; i++)
        pixels[i] = pixels[i] & UNKNOWN ? !unknown_is_free : pixels[i] & OCCUPIED;
}

bool read_ros(struct reader *reader)
{
    struct ros_yaml yaml;
    if (!ros_yaml_read(reader, &yaml))
        return false;
    struct picture picture = {.reader = reader, .tone_is_sum = true};
    for (int sum = 0; sum <= PICTURE_MAX_SUM; sum++)
        picture.tone_flags[sum] = classify(&yaml, sum / 3.0);
    memset(picture.alpha_flags, UNKNOWN, 255);
    if (picture.tone_flags[3 * USUAL_UNKNOWN_GREY] == 0)
        picture.tone_flags[3 * USUAL_UNKNOWN_GREY] = USUAL_UNKNOWN_IS_FREE;
    reader->input->line = yaml.image_line;
    if (!read_image(&picture, yaml.image))
        return fail_in(reader->error, "image");

    bool unknown_is_free = reader->options->unknown_is_free;
    apply_unknown(&picture, unknown_is_free);
    if (picture.seen & USUAL_UNKNOWN_IS_FREE && !unknown_is_free)
        warning("%s: grey 205, the usual \"unknown\", reads as free; if it means unknown here, use "
                "free_thresh: 0.196 and mode: trinary",
                reader->input->name);
    reader->map->frame = yaml.frame;
    reader->map->frame.cell_metres = yaml.frame.resolution;
    reader_rule(reader, "occupancy above %g%s", yaml.occupied_threshold,
                unknown_is_free ? "" : ", and what is unknown");
    reader->advice = picture.seen & UNKNOWN && !unknown_is_free
                         ? "--unknown free"
                         : "another negate, mode or occupied_thresh in the YAML";
    return true;
}
