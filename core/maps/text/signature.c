#include "maps/text/signature.h"

#include "maps/list.h"

/* clang-format off */
#define AT(offset, bytes) offset, {bytes, sizeof(bytes) - 1}
#define PICTURE(what) {what, "save it as PNG", true}
#define PACKED(what) {what, "unpack it first", false}
#define LEVEL(what) {what, LEVEL_REMEDY, false}
#define SPACE(what) {what, "save a 2-D map of it, as ROS's map_saver does", false}
#define LOG(what) {what, "save its map with map_saver, or its poses as CSV", false}
#define TABLE(what) {what, "save it as CSV", false}
/* clang-format on */

static const struct {
    size_t offset;
    struct span bytes;
    struct signature signature;
} known[] = {
    {AT(0, PNG_SIGNATURE), PICTURE("a PNG picture")},
    {AT(0, JPEG_SIGNATURE), PICTURE("a JPEG picture")},
    {AT(0, "GIF87a"), PICTURE("a GIF picture")},
    {AT(0, "GIF89a"), PICTURE("a GIF picture")},
    {AT(0, "II*\0"), PICTURE("a TIFF picture")},
    {AT(0, "MM\0*"), PICTURE("a TIFF picture")},
    {AT(8, "WEBPVP8"), PICTURE("a WebP picture")},
    {AT(4, "ftypavif"), PICTURE("an AVIF picture")},
    {AT(4, "ftypheic"), PICTURE("a HEIC picture")},
    {AT(0, "qoif"), PICTURE("a QOI picture")},
    {AT(0, "DDS |"), PICTURE("a DDS texture")},
    {AT(0, "v/1\x01"), PICTURE("an OpenEXR picture")},
    {AT(0, "P7\n"), PICTURE("a PAM (P7) picture")},
    {AT(0, "8BPS"), PICTURE("a Photoshop document")},
    {AT(0, "gimp xcf"), PICTURE("a GIMP document")},
    {AT(3, "\0\xe0\xa5"), {"an Aseprite document", "export it as PNG", false}},
    {AT(0, "[gd_scene"), LEVEL("a Godot scene")},
    {AT(0, "[gd_resource"), LEVEL("a Godot resource")},
    {AT(0, "RSRC\0"), LEVEL("a Godot resource")},
    {AT(10, "%TAG !u!"), LEVEL("a Unity scene or asset")},
    {AT(11, "%TAG !u!"), LEVEL("a Unity scene or asset")}, /* after CR LF */
    {AT(0, "tile_set: \""), LEVEL("a Defold tile map")},
    {AT(0, "pico-8 cartridge"), LEVEL("a PICO-8 cartridge")},
    {AT(0, "return {"), {"a Lua table, such as Tiled exports", "give the TMX or JSON map", false}},
    {AT(0, "# Octomap"), SPACE("an OctoMap")},
    {AT(0, "# .PCD"), SPACE("a PCD point cloud")},
    {AT(0, "ply\nformat"), SPACE("a PLY point cloud or mesh")},
    {AT(0, "#ROSBAG"), LOG("a ROS bag")},
    {AT(0, "\x89MCAP"), LOG("an MCAP recording")},
    {AT(0, "SQLite format"), LOG("an SQLite database or ROS 2 bag")},
    {AT(0, "\x89HDF"), TABLE("an HDF5 file")},
    {AT(0, "MATLAB 5.0 MAT"), TABLE("a MATLAB file")},
    {AT(0, "%PDF-"), {"a PDF document", "save a map as PNG, or a table as CSV", false}},
    {AT(0, "PK\x03\x04"),
     {"a ZIP archive or a workbook (.xlsx, .ods)", "unpack it, or save the sheet as CSV", false}},
    {AT(0, "\xd0\xcf\x11\xe0"), TABLE("an Excel workbook (.xls)")},
    {AT(0, NUMPY_SIGNATURE), TABLE("a NumPy array")},
    {AT(0, "PAR1\x15"), TABLE("a Parquet table")},
    {AT(0, "\x1f\x8b"), PACKED("a gzip file")},
    {AT(0, "\x28\xb5\x2f\xfd"), PACKED("a Zstandard file")},
    {AT(0, "\3757zXZ"), PACKED("an xz file")},
    {AT(4, "1AY&SY"), PACKED("a bzip2 file")},
    {AT(0, "7z\xbc\xaf"), PACKED("a 7-Zip archive")},
    {AT(0, "version https://git-lfs"), {"a Git LFS pointer", "run git lfs pull", false}},
};

static bool has_at(struct span head, size_t offset, struct span bytes)
{
    return head.length >= offset + bytes.length &&
           memcmp(head.start + offset, bytes.start, bytes.length) == 0;
}

/* A title may start with "BM" too, but has no reserved zeros after it. */
bool has_bmp_signature(struct span head)
{
    return has_at(head, 0, span_of("BM")) && has_at(head, 6, (struct span){"\0\0\0", 4});
}

/* A ZIP archive's first name is at byte 30, and its length at byte 26. */
static bool is_npz(struct span head)
{
    return has_at(head, 0, span_of("PK\x03\x04")) && head.length > 26 &&
           has_at(head, 26 + (size_t)(unsigned char)head.start[26], span_of(".npy"));
}

struct signature signature_of(struct span head)
{
    if (is_npz(head))
        return (struct signature){"an archive of NumPy arrays (.npz)",
                                  "save one array with numpy.save or numpy.savetxt", false};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (has_at(head, known[i].offset, known[i].bytes))
            return known[i].signature;
    if (has_bmp_signature(head))
        return (struct signature)PICTURE("a BMP picture");
    return (struct signature){0};
}
