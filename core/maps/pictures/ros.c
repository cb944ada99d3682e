/* A ROS map: a picture, and a YAML file that says what its greys mean and where it lies. */
#include "maps/pictures/ros.h"

#include "maps/format.h"
#include "maps/pictures/picture.h"

/* A pixel has these by the mean of its colours, and again, shifted up, by its luma. */
enum { OCCUPIED = 1, UNKNOWN = 2, BY_LUMA = 2 };
enum { SEE_THROUGH = 16 };

/* Where the two thresholds are equal, Nav2 calls a value on them free. */
static uint8_t classify(const struct ros_yaml *yaml, double grey)
{
    double occupancy = yaml->mode == ROS_RAW ? grey / 100
                       : yaml->negate        ? grey / 255
                                             : (255 - grey) / 255;
    if (occupancy > 1)
        return UNKNOWN;
    if (occupancy <= yaml->free_threshold)
        return 0;
    if (occupancy >= yaml->occupied_threshold)
        return OCCUPIED;
    return yaml->mode == ROS_SCALE ? 0 : UNKNOWN;
}

static void decode_image(struct reader *reader, void *picture)
{
    const struct map_format *format = format_identify(reader, false);
    if (!format->decode)
        reader_fail(reader, "this is not a PNG, Netpbm, BMP or JPEG picture");
    format->decode(picture);
}

/* A pixel that is not opaque is unknown, however dark it is. */
static bool is_solid(unsigned flags, bool unknown_is_free)
{
    return flags & (UNKNOWN | SEE_THROUGH) ? !unknown_is_free : flags & OCCUPIED;
}

/* Versions of Nav2 differ in how they grey a colour, and in what they make of alpha. None heeds
 * an Exif orientation. */
static void warn_of_other_readings(const struct picture *picture, const struct ros_yaml *yaml)
{
    struct reader *reader = picture->reader;
    bool unknown_is_free = reader->options->unknown_is_free;
    size_t by_luma = 0, without_alpha = 0;
    for (unsigned flags = 0; flags < COUNT_OF(picture->counts); flags++) {
        unsigned luma_flags = (flags >> BY_LUMA & (OCCUPIED | UNKNOWN)) | (flags & SEE_THROUGH);
        bool solid = is_solid(flags, unknown_is_free);
        if (solid != is_solid(luma_flags, unknown_is_free))
            by_luma += picture->counts[flags];
        if (solid != is_solid(flags & (OCCUPIED | UNKNOWN), unknown_is_free))
            without_alpha += picture->counts[flags];
    }
    if (picture->orientation > 1)
        reader_warn(
            reader,
            "the image is read as it is stored, as in ROS, though its Exif data has viewers "
            "turn or mirror it");
    if (by_luma)
        reader_warn(reader,
                    "colours are greyed by their mean, but current Nav2 takes their luma, which "
                    "would change %zu px; save the picture in grey",
                    by_luma);
    if (without_alpha && yaml->mode == ROS_RAW)
        reader_warn(reader,
                    "what is not opaque is read as unknown, but in raw mode Nav2 ignores alpha, "
                    "which would change %zu px; save the picture without alpha",
                    without_alpha);
}

void read_ros(struct reader *reader)
{
    const struct ros_yaml yaml = ros_yaml_read(reader);
    struct picture picture = {.reader = reader, .marked_colour = UNKNOWN_COLOUR};
    for (int sum = 0; sum <= PICTURE_MAX_SUM; sum++)
        picture.sum_flags[sum] = classify(&yaml, sum / 3.0);
    for (int luma = 0; luma < 256; luma++)
        picture.luma_flags[luma] = (uint8_t)(classify(&yaml, luma) << BY_LUMA);
    memset(picture.alpha_flags, SEE_THROUGH, 255);
    reader->input->line = yaml.image_line;
    size_t outer = reader_enter(reader, "image: ");
    linked_read(reader, yaml.image, decode_image, &picture);
    reader_leave(reader, outer);
    if (yaml.image_has_moved)
        reader_warn_at(reader, yaml.image_line,
                       "the image is not where this line says, so %s is read in its place",
                       yaml.image);

    bool unknown_is_free = reader->options->unknown_is_free;
    uint8_t *pixels = reader->map->pixels;
    for (size_t i = 0, area = map_area(reader->map); i < area; i++)
        pixels[i] = is_solid(pixels[i], unknown_is_free);
    uint8_t not_free = OCCUPIED | UNKNOWN | SEE_THROUGH;
    if (!unknown_is_free &&
        is_much_unknown(&picture, picture_count(&picture, PICTURE_MARKED, not_free)))
        reader_warn(reader,
                    "grey 205, the usual \"unknown\", reads as free; if it means unknown here, use "
                    "free_thresh: 0.196 and mode: trinary");
    warn_of_other_readings(&picture, &yaml);
    reader->map->resolution = yaml.resolution;
    reader->map->x = yaml.origin[0];
    reader->map->y = yaml.origin[1];
    reader->map->yaw = yaml.origin[2];
    reader_rule(reader, "occupancy of at least %g%s", yaml.occupied_threshold,
                unknown_is_free ? "" : ", and what is unknown");
    bool has_unknown = picture_count(&picture, 0, UNKNOWN | SEE_THROUGH) < map_area(reader->map);
    reader_advise(reader, has_unknown && !unknown_is_free
                              ? "{unknown free}"
                              : "another negate, mode or occupied_thresh in the YAML");
}
